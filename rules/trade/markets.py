"""Send `/trade market` and `/trade buy` to the kind of market that the edition has."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from rules.basics import formatting
from rules.basics.refusal import Refusal
from rules.engine import editions
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import Plain, Terms
from rules.state.campaign import Campaign
from rules.state.trade import Market, Supplier
from rules.state.world import World
from rules.trade import prices, purchases, suppliers, weekly_lot


def show(game: Campaign, scene: Scene, nearby: Sequence[World], black: bool = False) -> Campaign:
    """Show a market of the edition's kind, throwing it first if need be."""
    scene.reach("black market" if black else "market")
    return editions.of(game).market.show(game, scene, nearby, black)


def buy(game: Campaign, scene: Scene, goods: str | None, units: int | None) -> Campaign:
    """Buy from the edition's kind of market, at its own price."""
    return editions.of(game).market.buy(game, scene, goods, units)


@dataclass(frozen=True)
class Purchase(Terms):
    """State how many units of the goods on offer are to be bought, and their price."""

    goods: str
    units: int
    price: int
    supplier: Supplier | None = field(compare=False)  # None for the weekly lot
    label_reads: str = field(compare=False)  # its button's label, with places for the units, the goods and the price

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        if self.supplier:
            return suppliers.buy(game, scene, self.goods, self.units, self.supplier)
        return weekly_lot.buy(game, scene, self.units)

    def sums(self) -> Sequence[Sum]:
        return [Sum("Price", -self.price)]

    def label(self, game: Campaign) -> str:
        return self.label_reads.format(units=f"{self.units:,}", goods=self.goods, price=formatting.credits(self.price))

    def details(self, game: Campaign) -> Sequence[Line]:
        return [Line(f"{self.units:,} for {formatting.credits(self.price)}", self.goods)]


def plan_a_purchase(
    game: Campaign, offer: Market, units: int | None, supplier: Supplier | None = None, label: str = ""
) -> Purchase:
    """Plan to buy some units of goods that are on offer, or with None as many as the hold and the purse allow."""
    purchases.require_room_to_buy(game)
    prices.require_traders(game)
    if not offer.goods or not (most := purchases.can_take(game, offer)):
        raise Refusal(
            "The free hold or the purse does not cover any of that now. `/trade market` shows the offer.",
            code="cannot_buy",
        )
    units = units or most
    return Purchase(offer.goods.name, units, purchases.cost(game, offer, offer.goods, units), supplier, label)


def plan_to_show(game: Campaign, nearby: Sequence[World], black: bool = False) -> Terms:
    """Plan to show a market, or refuse if there is none here."""
    game.require_books("The market")
    prices.require_traders(game)
    return Plain(partial(show, nearby=nearby, black=black))
