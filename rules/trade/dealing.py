"""Traffic, the market and offers, as controls."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, Self

from rules.core import formatting, limits, parsing
from rules.core.controls import Answer, Field, Item, Viewer
from rules.core.decisions import Option, Prompt
from rules.core.rights import PLAY
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.vessel import Lot
from rules.money import bills
from rules.ship import cargo
from rules.trade import loading, market, prices, sales
from rules.travel.port_call import InPort, destinations, picked_world

BROKERS = tuple(
    Item(
        str(level), f"Level {level}", f"+{level} on the throw, for {sales.BROKER_PERCENT_A_LEVEL * level}% of the offer"
    )
    for level in range(1, 5)
)


class Dealing(InPort):
    """The business of a port call, with the books open."""

    rights: ClassVar = dict.fromkeys(("market", "buy", "part", "offer", "broker", "traffic", "load", "pay"), PLAY)

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        return super().open_in(game) if game.open_books and game.ship else []

    def owns(self, token: str) -> bool:
        """A token goes on with the lot or the traffic that its button is for."""
        return token.partition(".")[0] == str(self.opened)

    def prompt(self, game: Campaign) -> Prompt:
        for_sale = _for_sale(game)
        lots, fresh = _items(game, for_sale), _items(game, [lot for lot in for_sale if not sales.standing(game, lot)])
        asking = (
            Field("lot", "The lot", items=fresh),
            Field("broker", "The broker, who is paid either way", items=BROKERS),
            Field("units", "How many units or tons (all unless given)", required=False),
        )
        options = [
            *self.loads(game),
            *self.purchases(game),
            Option("market", "Market", self.show_market),
            Option(
                "pay",
                f"Pay {formatting.credits(bills.payable(game))} of arrears",
                self.pay,
                offered=bills.owed(game) > 0,
            ),
            Option("broker", "Hire a broker", self.offer, form=asking, offered=bool(fresh), follows="offer"),
            Option("offer", "Get an offer for…", self.offer, items=lots, offered=bool(lots)),
            Option("traffic", "Passengers and freight for…", self.show_traffic, needs_worlds=True),
        ]
        return Prompt("", options)

    def loads(self, game: Campaign) -> list[Option]:
        return [
            Option(
                "load",
                "Take the best load",
                partial(self.load, offered.to),
                style="usual",
                offered=bool(loading.best(offered, loading.room(game, loading.Limits()))),
                needs_worlds=True,
                follows=f"load {offered.to}",
                token=f"{self.opened}.{offered.to}.{offered.lapses}",
            )
            for offered in game.visit.traffic
            if game.day < offered.lapses
        ]

    def purchases(self, game: Campaign) -> list[Option]:
        lot = market.standing(game)
        if not lot or not lot.goods:
            return []
        most, token = market.can_take(game, lot), f"{self.opened}.{lot.lapses}"
        price = formatting.credits(market.cost(lot, lot.goods, most))
        label = f"Buy for {price}" if most == lot.units else f"Buy {most:,} for {price}"
        part = (Field("units", f"How many, up to {most:,}"),)
        each = (
            f"{lot.goods.name} at {formatting.credits(market.price_each(lot, lot.goods))} each, and 1% more for a part"
        )
        return [
            Option("buy", label, self.buy, style="usual", offered=most > 0, token=token),
            Option("part", "Buy a part", self.buy, form=part, offered=most > 1, follows="buy", token=token, terms=each),
        ]

    def offers(self, game: Campaign, options: Sequence[Option], viewer: Viewer) -> Sequence[Option]:
        worlds = destinations(game, viewer.nearby)
        fitted = [replace(option, items=worlds) if option.key == "traffic" else option for option in options]
        can_sell = prices.has_traders(game)
        return [
            option for option in fitted if (worlds or option.key != "traffic") and (can_sell or option.key != "broker")
        ]

    def show_market(self, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        return market.show(game, scene)

    def buy(self, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        return market.buy(game, scene, _units(answer))

    def pay(self, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        return bills.pay_arrears(game, scene)

    def offer(self, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        broker = parsing.whole(answer.field("broker") or "0", "A broker's level", 0, len(BROKERS))
        return sales.sell(
            game, scene, sales.Order(answer.field("lot") or "".join(answer.values), broker, units=_units(answer))
        )

    def show_traffic(self, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        return loading.show_traffic(game, scene, picked_world(scene, answer))

    def load(self, to: int, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        world = picked_world(scene, replace(answer, values=(str(to),)))
        return loading.take_load(game, scene, world, loading.Limits())


def _units(answer: Answer) -> int | None:
    typed = answer.field("units")
    return parsing.whole(typed, "The number", 1, limits.UNITS) if typed else None


def _for_sale(game: Campaign) -> list[Lot]:
    """Without those that are sold but for their landing."""
    lots = {lot.name: lot for lot in game.cargo}.values()  # a name means the latest lot that has it
    return [
        lot
        for lot in lots
        if lot.value is not None and not sales.obstacle(game, lot) and not (lot.sale and lot.sale.stage == "taken")
    ]


def _items(game: Campaign, lots: list[Lot]) -> tuple[Item, ...]:
    return tuple(Item(lot.name, lot.name, cargo.describe(game, lot)) for lot in lots)
