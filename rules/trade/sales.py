"""Selling a lot: an offer, taking it, and being paid when the lot lands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from rules.core import characters, formatting, parsing
from rules.core.choices import Choice, Option, Prompt
from rules.core.controls import Answer
from rules.core.frozen import replace
from rules.core.refusal import Refusal
from rules.core.rights import PLAY
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.money import Bill
from rules.core.state.people import Character
from rules.core.state.trade import Sale
from rules.core.state.vessel import Lot
from rules.core.state.world import World
from rules.core.steps import Modifier
from rules.law import advice
from rules.money import bills, purse
from rules.ship import cargo
from rules.trade import classes, prices
from rules.worlds import ports

BROKER_PERCENT_A_LEVEL = 5


@dataclass(frozen=True)
class Request:
    lot: str
    broker: int = 0
    who: str | None = None
    price: int | None = None  # makes it a typed deal


def standing(game: Campaign, lot: Lot) -> Sale | None:
    sale = lot.sale
    return sale if sale and (sale.stage != "offered" or game.day < sale.lapses) else None


def obstacle(game: Campaign, lot: Lot) -> str | None:
    """Why the lot cannot be sold on this visit, if it cannot."""
    if lot.to is not None:
        return f"{lot.name} is freight, so it is not the ship's to sell. It is paid at {game.world_name(lot.to)}."
    if lot.sale and lot.sale.stage == "paid":
        return f"{lot.name} is sold already. `/cargo list` shows the other lots."
    if lot.purchase and game.here is not None and lot.purchase.world == game.here:
        return f"{lot.name} was bought here, and sells only on another world. `/trade next` compares them."
    if lot.where == "blocked":
        return f"Customs blocked {lot.name}, so it gets no offer on this visit. Try another world."
    if lot.where in ("dockside", "impounded"):
        return f"{lot.name} is {lot.where}{game.at_world(lot.left_at)}. Only what is aboard or has landed can be sold."
    if lot.where == "aboard" and lot.cleared:
        return f"{lot.name} was loaded on this visit, so it cannot land here. Sell it on another world."
    return None


def skill(member: Character) -> int:
    return max(member.admin, member.bribery)


def best_seller(game: Campaign) -> Character | None:
    return max(game.aboard, key=skill, default=None)


def modifiers(lot: Lot, world: World | None, seller: Character | None, broker: int = 0) -> list[Modifier]:
    found = [*classes.modifiers_at(world, lot.purchase.resale if lot.purchase else ()), ("broker", broker)]
    if seller:
        found.append((f"{seller.name}'s {'Admin' if seller.admin >= seller.bribery else 'Bribery'}", skill(seller)))
    return found


def profit(lot: Lot, price: int) -> int:
    return price - lot.brokers - (lot.purchase.paid if lot.purchase else 0)


def _profit_in_words(lot: Lot, price: int) -> str:
    costs = [f"{formatting.credits(lot.purchase.paid)} paid"] if lot.purchase else []
    if lot.brokers:
        costs.append(f"{formatting.credits(lot.brokers)} to brokers")
    after = f", after {formatting.listing(costs)}" if costs else ", with no cost on the books"
    return prices.profit_in_words(profit(lot, price)) + after


def sell(game: Campaign, scene: Scene, request: Request) -> Campaign:
    game.require_books("Selling goods")
    ports.require_in_system(game)
    lot = parsing.find(game.cargo, request.lot, "lot", "/cargo list")
    if reason := obstacle(game, lot):
        raise Refusal(reason)
    if request.price is not None:
        game, lot, typed = _with_offer(game, scene, lot, request.price, request.broker)
        return take(game, scene, lot, typed)
    if sale := standing(game, lot):
        return _repeat(game, scene, lot, sale, request.broker)
    prices.require_traders(game)
    if lot.value is None:
        raise Refusal(
            f"{lot.name} has no value to base an offer on. Give it one with `/cargo edit`, or type a `price`."
        )
    seller = characters.find(game, request.who) if request.who else best_seller(game)
    if seller and not characters.at_hand(game, seller):
        raise Refusal(f"{seller.name} is {characters.whereabouts(game, seller)}. Name someone here with `who`.")
    scene.stake(cargo.describe(game, lot), lot.name)
    thrown, percent = prices.throw_price(scene.dice, "Offer", *modifiers(lot, game.world, seller, request.broker))
    scene.show(thrown)
    scene.cite("selling")
    price = prices.percent_of(lot.value, percent)
    scene.headline(f"{formatting.credits(price)} is offered for {lot.name}")
    scene.suggest("offer")
    game, _, _ = _with_offer(game, scene, lot, price, request.broker)
    return game


def _with_offer(game: Campaign, scene: Scene, lot: Lot, price: int, broker: int) -> tuple[Campaign, Lot, Sale]:
    fee = prices.percent_of(price, BROKER_PERCENT_A_LEVEL * broker)
    sale = Sale("offered", price, scene.position, game.day + prices.STANDS, broker)
    lot = replace(lot, sale=sale, brokers=lot.brokers + fee)
    return bills.charge(game.with_lot(lot), scene, Bill(f"Broker for {lot.name}", fee, "broker")), lot, sale


def _repeat(game: Campaign, scene: Scene, lot: Lot, sale: Sale, broker: int) -> Campaign:
    if broker and broker != sale.broker:
        again = "It is taken." if sale.stage == "taken" else f"Another can be had on {formatting.date(sale.lapses)}."
        raise Refusal(f"The offer for {lot.name} is thrown already, so it is too late for a broker. {again}")
    if sale.stage == "offered":
        scene.repost(f"{formatting.credits(sale.price)} is offered for {lot.name}", sale.opened)
        return game
    scene.kind = "repost"
    return take(game, scene, lot, sale)


def take(game: Campaign, scene: Scene, lot: Lot, sale: Sale) -> Campaign:
    price, lot = sale.price, replace(lot, sale=replace(sale, stage="taken"))
    if lot.where == "landed":
        scene.headline(f"Sold {lot.name} for {formatting.credits(price)}", "good")
        scene.kind = "change"
        scene.suggest("offer", "resupply", "market")
        return _be_paid(game, scene, lot, sale)
    scene.headline(f"{lot.name} is sold for {formatting.credits(price)}, once it lands")
    scene.say(_profit_in_words(lot, price), "Profit")
    scene.say(advice.odds_with(game, lot), "Import customs")
    scene.suggest("customs", "offer")
    return game.with_lot(lot)


def _be_paid(game: Campaign, scene: Scene, lot: Lot, sale: Sale) -> Campaign:
    game = purse.earn(game, scene, sale.price, f"Sold {lot.name}", "sales")
    scene.say(_profit_in_words(lot, sale.price), f"Profit on {lot.name}")
    return game.with_lot(replace(lot, sale=replace(sale, stage="paid")))


def after_customs(game: Campaign, scene: Scene) -> Campaign:
    for lot in game.cargo if game.open_books else ():
        if lot.sale and lot.sale.stage == "taken" and lot.where == "landed":
            game = _be_paid(game, scene, lot, lot.sale)
        elif lot.sale and lot.where == "blocked":
            scene.warn(f"The sale of {lot.name} is off, and it gets no other offer on this visit.")
            game = game.with_lot(replace(lot, sale=None))
    return game


@dataclass(frozen=True)
class OpenOffer(Choice):
    """An offer for a lot."""

    rights: ClassVar = {"sell": PLAY}
    lot: Lot
    sale: Sale

    waits = False

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        offers = [(lot, standing(game, lot)) for lot in game.cargo if lot.sale and game.open_books]
        return [
            cls(sale.opened, lot, sale)
            for lot, sale in offers
            if sale and sale.stage == "offered" and not obstacle(game, lot)
        ]

    def prompt(self, game: Campaign) -> Prompt:
        lot, price = self.lot, self.sale.price
        customs = "it has landed, so it is paid at once" if lot.where == "landed" else advice.odds_with(game, lot)
        stakes = f"{formatting.credits(price)}. Profit: {_profit_in_words(lot, price)}. Customs: {customs}"
        option = Option(
            "sell",
            "Sell",
            self.sell,
            stakes,
            style="usual",
            terms=f"{formatting.credits(price)} for {lot.name}, {formatting.tons(lot.tons)}",
        )
        notes = [f"Plainly illegal here: {lot.name}."] if game.world and cargo.illegal_at([lot], game.world) else []
        return Prompt(
            f"{lot.name}: the offer stands until {formatting.date(self.sale.lapses - 1)}",
            [option],
            notes=notes,
            about=lot.name,
        )

    def sell(self, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        return take(game, scene, self.lot, self.sale)
