"""Sell a lot: get an offer for it, take the offer, and be paid when the lot lands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Self

from rules.core import characters, editions, formatting, limits, parsing
from rules.core.actions import Action, Control, Tap
from rules.core.controls import Field
from rules.core.decisions import Decision, Prompt
from rules.core.editions import Selling
from rules.core.refusal import Refusal
from rules.core.rights import BUSINESS
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.money import Bill
from rules.core.state.trade import Sale
from rules.core.state.vessel import Lot
from rules.core.terms import Sum
from rules.law import advice, declarations
from rules.money import bills, purse
from rules.ship import cargo
from rules.trade import parts, prices
from rules.worlds import ports

BROKER_PERCENT_A_LEVEL = 5


@dataclass(frozen=True)
class Order:
    """Hold what a user has asked to sell, and how."""

    lot: str  # its name
    broker: int = 0  # the level of the broker to hire; 0 for none
    who: str | None = None  # the name of the seller; None for the best aboard
    price: int | None = None  # of a deal that was struck in play; None to throw for an offer
    units: int | None = None  # None for the whole lot


def standing(game: Campaign, lot: Lot) -> Sale | None:
    """Return the lot's offer or agreed sale, or None if it has neither or the offer has lapsed."""
    sale = lot.sale
    return sale if sale and (sale.is_agreed or game.day < sale.lapses) else None


def obstacle(game: Campaign, lot: Lot) -> str | None:
    """Return the reason that the lot cannot be sold on this visit, or None if it can be."""
    if lot.to is not None:
        return (
            f"The lot {lot.name} is freight, so it is not the ship's to sell. It is paid at {game.world_name(lot.to)}."
        )
    if lot.sale and lot.sale.stage == "paid":
        return f"The lot {lot.name} is sold already. `/cargo list` shows the other lots."
    if lot.purchase and game.here is not None and lot.purchase.world == game.here:
        return f"The lot {lot.name} was bought here, and sells only on another world. `/trade next` compares them."
    if lot.where == "blocked":
        return f"Customs blocked {lot.name}, so it gets no offer on this visit. Try another world."
    if parts.has_a_blocked_part(game, lot):
        return f"Customs blocked a part of {lot.name}, so the rest gets no offer on this visit. Try another world."
    if lot.where in ("dockside", "impounded"):
        return f"The lot {lot.name} is {lot.where}{game.at_world(lot.left_at)}. It must be aboard or landed."
    if lot.where == "aboard" and lot.cleared:
        return f"The lot {lot.name} was loaded on this visit, so it cannot land here. Sell it on another world."
    return None


def profit(lot: Lot, price: int) -> int:
    """Return the profit on a lot at this price, after what was paid for it and to brokers."""
    return price - lot.brokers - (lot.purchase.paid if lot.purchase else 0)


def _profit_in_words(lot: Lot, price: int) -> str:
    costs = [f"{formatting.credits(lot.purchase.paid)} paid"] if lot.purchase else []
    if lot.brokers:
        costs.append(f"{formatting.credits(lot.brokers)} to brokers")
    after = f", after {formatting.listing(costs)}" if costs else ", with no cost on the books"
    return prices.profit_in_words(profit(lot, price)) + after


def sell(game: Campaign, scene: Scene, order: Order) -> Campaign:
    """Throw an offer for a lot, repeat the offer that stands, or sell at a price that was typed."""
    game.require_books("Selling goods")
    ports.require_in_system(game)
    lot = parsing.find(game.cargo, order.lot, "lot", "/cargo list")
    if reason := obstacle(game, lot):
        raise Refusal(reason, code="cannot_sell")
    part = parts.require_part(game, lot, order.units)
    if order.price is not None:
        return _sell_at_a_typed_price(game, scene, lot, part, order.price, order.broker)
    if sale := standing(game, lot):
        return _repeat_offer(game, scene, lot, sale, part, order.broker)
    prices.require_traders(game)
    if lot.value is None:
        raise Refusal(
            f"The lot {lot.name} has no value to base an offer on. Give it one with `/cargo edit`, or type a `price`.",
            code="lot_has_no_value",
        )
    seller = characters.find(game, order.who) if order.who else None
    if seller and not characters.at_hand(game, seller):
        raise Refusal(
            f"{seller.name} is {characters.whereabouts(game, seller)}. Name someone here with `who`.",
            code="out_of_reach",
        )
    scene.stake(cargo.describe(game, lot), lot.name)
    thrown, percent = editions.of(game).throw_offer(game, scene.dice, Selling(lot, seller, order.broker))
    scene.show_behind_why(thrown)
    scene.cite("buyers" if editions.of(game).has_suppliers else "selling")
    lapses, whole = game.day + prices.STANDS, parts.size(game, lot)
    sale = Sale("thrown", 0, scene.position, lapses, order.broker, percent, unbrokered=whole)
    return _announce_offer(game, scene, lot, sale, part)


def price_of(game: Campaign, lot: Lot, sale: Sale, units: float | None) -> int:
    """Return what the lot's throw gives for some of its units, or with None for all of them."""
    return ceil((lot.value or 0) * parts.share(game, lot, units) * _offer_percent(lot, sale) / 100)


def _offer_percent(lot: Lot, sale: Sale) -> int:
    """Return the offer as a percent of the lot's value. An offer saved by release 1.1 has only its price."""
    return sale.percent or round(100 * sale.price / (lot.value or 1))


def _offered_in_words(game: Campaign, lot: Lot, part: float | None) -> str:
    return lot.name if part is None else f"{parts.in_words(game, lot, part)} of {lot.name}"


def _announce_offer(game: Campaign, scene: Scene, lot: Lot, sale: Sale, part: int | None) -> Campaign:
    """Put all or a part of a lot on offer, and announce the price."""
    game, lot, sale = _put_on_offer(game, scene, lot, sale, part)
    scene.explain(f"That is {sale.percent}% of the goods' base value.")
    scene.headline(f"{scene.doer} is offered {formatting.credits(sale.price)} for {_offered_in_words(game, lot, part)}")
    return game


def _put_on_offer(game: Campaign, scene: Scene, lot: Lot, sale: Sale, part: int | None) -> tuple[Campaign, Lot, Sale]:
    """Offer all or a part of a lot at its thrown percent, and pay the broker for units not offered before."""
    whole = parts.size(game, lot)
    new_units = max(round((part or whole) - (whole - sale.unbrokered), 6), 0)
    fee = _broker_fee(price_of(game, lot, sale, new_units), sale.broker)
    sale = replace(
        sale,
        stage="offered",
        price=price_of(game, lot, sale, part),
        percent=_offer_percent(lot, sale),
        opened=scene.position,
        part=part,
        unbrokered=max(round(sale.unbrokered - new_units, 6), 0),
    )
    game, lot = _pay_broker(game, scene, replace(lot, sale=sale), fee)
    return game, lot, sale


def _broker_fee(price: int, broker: int) -> int:
    return prices.percent_of(price, BROKER_PERCENT_A_LEVEL * broker)


def _pay_broker(game: Campaign, scene: Scene, lot: Lot, fee: int) -> tuple[Campaign, Lot]:
    """Charge a broker's fee, and add it to the lot's costs. Return the campaign and the lot."""
    lot = replace(lot, brokers=lot.brokers + fee)
    return bills.charge(game.with_lot(lot), scene, Bill(f"Broker for {lot.name}", fee, "broker")), lot


def _sell_at_a_typed_price(
    game: Campaign, scene: Scene, lot: Lot, part: int | None, price: int, broker: int
) -> Campaign:
    """Sell all or a part of a lot at a price that was struck in play, with no throw."""
    if part:
        game, lot = parts.split(game, scene, lot, part)
    game, lot = _pay_broker(game, scene, lot, _broker_fee(price, broker))
    return accept_offer(game, scene, lot, Sale("offered", price, scene.position, game.day + prices.STANDS, broker))


def _repeat_offer(game: Campaign, scene: Scene, lot: Lot, sale: Sale, part: int | None, broker: int) -> Campaign:
    """Repeat an offer that is thrown already, repricing it if another part is wanted. Refuse a different broker."""
    if broker and broker != sale.broker:
        again = "It is taken." if sale.stage == "taken" else f"Another can be had on {formatting.date(sale.lapses)}."
        raise Refusal(
            f"The offer for {lot.name} is thrown already, so it is too late for a broker. {again}",
            code="offer_already_thrown",
        )
    if sale.stage == "taken":
        scene.kind = "repost"
        return accept_offer(game, scene, lot, sale)
    if sale.stage == "thrown" or part != sale.part:
        return _announce_offer(game, scene, lot, sale, part)
    scene.repost(
        f"{scene.doer} is offered {formatting.credits(sale.price)} for {_offered_in_words(game, lot, part)}",
        sale.opened,
    )
    return game


def accept_offer(game: Campaign, scene: Scene, lot: Lot, sale: Sale) -> Campaign:
    """Accept an offer, splitting the lot if only a part is sold. It is paid now if it has landed, or else later."""
    if sale.part and sale.part < parts.size(game, lot):
        game, lot = parts.split(game, scene, lot, sale.part)
    sale = replace(sale, stage="taken", part=None, unbrokered=0)
    price, lot = sale.price, replace(lot, sale=sale)
    if lot.where == "aboard" and declarations.is_exempt(game, lot):
        lot = replace(lot, where="landed", cleared=True)
        scene.cite("customs")
    if lot.where == "landed":
        scene.headline(f"{scene.doer} sells {lot.name}", "good")
        scene.kind = "change"
        return _collect_payment(game, scene, lot, sale)
    scene.headline(f"{scene.doer} agrees to sell {lot.name} for {formatting.credits(price)}")
    scene.explain("The buyer pays once the goods have landed through customs.")
    scene.say(_profit_in_words(lot, price), "Profit")
    scene.say(advice.odds_with(game, lot), "Import customs")
    return game.with_lot(lot)


def _collect_payment(game: Campaign, scene: Scene, lot: Lot, sale: Sale) -> Campaign:
    """Put the price of a landed lot in the purse, report the profit, and mark the sale as paid."""
    game = purse.earn(game, scene, sale.price, f"Sold {lot.name}", "sales")
    scene.say(_profit_in_words(lot, sale.price), f"Profit on {lot.name}")
    return game.with_lot(replace(lot, sale=replace(sale, stage="paid")))


def after_customs(game: Campaign, scene: Scene) -> Campaign:
    """Collect payment for the sold lots that have landed, and call off the sale of any that customs blocked."""
    for lot in game.cargo if game.open_books else ():
        if lot.sale and lot.sale.stage == "taken" and lot.where == "landed":
            game = _collect_payment(game, scene, lot, lot.sale)
        elif lot.sale and lot.where == "blocked":
            unsold = "neither it nor the rest of its lot gets another" if lot.split_from else "it gets no other"
            scene.warn(f"The sale of {lot.name} is off, and {unsold} offer on this visit.")
            game = game.with_lot(replace(lot, sale=None))
    return game


def sums_after_customs(game: Campaign, lots: Sequence[Lot]) -> list[Sum]:
    """State what the lots that are sold already will pay if they land."""
    sold = [(lot, lot.sale) for lot in lots if lot.sale and lot.sale.stage == "taken" and game.open_books]
    return [Sum(f"Sale of {lot.name}, if it lands", sale.price) for lot, sale in sold]


@dataclass(frozen=True)
class OpenOffer(Decision):
    """Ask whether to take an offer that stands for a lot."""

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
        lot, sale = self.lot, self.sale
        notes = [f"Plainly illegal here: {lot.name}."] if game.world and cargo.illegal_at([lot], game.world) else []
        heading = (
            f"{_offered_in_words(game, lot, sale.part)}: the offer stands until {formatting.date(sale.lapses - 1)}"
        )
        return Prompt(heading, notes=notes, about=lot.name)


def _price_and_profit(game: Campaign, offer: OpenOffer) -> list[Control]:
    """Return the Sell button, with the price, the profit and the odds at customs."""
    lot, sale = offer.lot, offer.sale
    offered, price = _offered_in_words(game, lot, sale.part), formatting.credits(sale.price)
    is_free = lot.where == "landed" or declarations.is_exempt(game, lot)
    customs = "none to face, so it is paid at once" if is_free else advice.odds_with(game, lot)
    profit_text = _profit_in_words(parts.part_of(game, lot, sale.part) if sale.part else lot, sale.price)
    terms = f"{price} for {offered}" + ("" if sale.part else f", {formatting.tons(lot.tons)}")
    return [Control(prospect=f"{price}. Profit: {profit_text}. Customs: {customs}", style="usual", terms=terms)]


def _take_the_offer(game: Campaign, scene: Scene, tap: Tap[OpenOffer]) -> Campaign:
    """Take the offer for a lot or a part of it. It is paid now if it has landed, or else when it lands."""
    return accept_offer(game, scene, tap.about.lot, tap.about.sale)


def _form_for_a_part(game: Campaign, offer: OpenOffer) -> list[Control]:
    """Return the button that asks how many units to sell. It is hidden unless the lot has more than one."""
    lot, whole = offer.lot, parts.size(game, offer.lot)
    each = formatting.credits(price_of(game, lot, offer.sale, 1))
    box = Field("units", f"How many of {parts.in_words(game, lot, whole)}, at {each} each")
    return [Control(form=(box,), shown=whole > 1, terms=f"{lot.name} at {each} each")]


def _sell_a_part(game: Campaign, scene: Scene, tap: Tap[OpenOffer]) -> Campaign:
    """Take the offer for only a part of a lot."""
    units = parsing.whole(tap.answer.field("units") or "", "The number", 1, limits.UNITS)
    part = parts.require_part(game, tap.about.lot, units)
    game, lot, sale = _put_on_offer(game, scene, tap.about.lot, tap.about.sale, part)
    return accept_offer(game, scene, lot, sale)


SELL = Action("sell", "Sell", BUSINESS, _take_the_offer, _price_and_profit, OpenOffer)
SELL_A_PART = Action("portion", "Sell a part", BUSINESS, _sell_a_part, _form_for_a_part, OpenOffer)
