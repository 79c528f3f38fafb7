"""Get an offer for a lot, with or without a broker, and take it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from math import ceil
from typing import Self

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.dice import chance
from rules.engine import editions
from rules.engine.actions import Action, Control, Tap, always
from rules.engine.controls import Field
from rules.engine.decisions import Decision, Prompt
from rules.engine.edition_parts import Selling
from rules.engine.rights import BUSINESS
from rules.engine.scene import Rule, Scene
from rules.engine.steps import Line, warning
from rules.engine.sums import Sum
from rules.engine.terms import Plain, Terms
from rules.law import advice, declarations
from rules.money import bills
from rules.people import characters
from rules.ship import cargo
from rules.state.campaign import Campaign
from rules.state.money import Bill
from rules.state.people import Character
from rules.state.trade import Sale
from rules.state.vessel import Lot
from rules.trade import parts, prices, sales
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


@dataclass(frozen=True)
class Haggling(Terms):
    """State which goods are to get an offer, and what the broker may cost."""

    lot: int
    tons: float
    value: int | None
    part: int | None  # the units, if it is not the whole lot
    money: tuple[Sum, ...]
    rule: Rule = field(compare=False)  # throws the offer, or else repeats it

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        scene.reach("offer")
        return self.rule(game, scene)

    def sums(self) -> Sequence[Sum]:
        return self.money

    def details(self, game: Campaign) -> Sequence[Line]:
        return [Line(cargo.describe(game, lot), lot.name) for lot in game.cargo if lot.id == self.lot]


@dataclass(frozen=True)
class Deal(Terms):
    """State which goods are to be sold, their price, and the broker's fee that is still to be paid."""

    id: int  # of the lot
    whole: tuple[float, int | None] | None  # the tons and the value of the lot, unless only a part is sold
    part: float | None
    price: int
    fee: int
    replaces: int | None  # the price of a sale that is agreed already
    lot: Lot = field(compare=False)
    rule: Rule = field(compare=False)

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        return self.rule(game, scene)

    def sums(self) -> Sequence[Sum]:
        return Sum("Price, once it has landed", self.price), Sum("Broker", -self.fee)

    def prospect(self, game: Campaign) -> str:
        lot = self.lot
        profit = sales.outlook_in_words(game, parts.part_of(lot, self.part) if self.part else lot, self.price, self.fee)
        return f"{formatting.credits(self.price)}. Profit: {profit}"

    def details(self, game: Campaign) -> Sequence[Line]:
        lines = [Line(cargo.describe(game, self.lot), self.lot.name), Line(self.prospect(game), "Price")]
        lines += _at_customs(game, self.lot)
        if self.replaces is not None:
            lines.append(warning(f"This replaces the sale that is agreed for {formatting.credits(self.replaces)}."))
        return lines

    def deed(self, game: Campaign) -> str:
        return f"to sell {_offered_in_words(self.lot, self.part)}"


def _at_customs(game: Campaign, lot: Lot) -> list[Line]:
    if lot.where == "landed" or declarations.is_exempt(game, lot):
        return [Line("none to face, so it is paid at once", "Customs")]
    return advice.odds_with(game, lot)


def _deal(lot: Lot, part: float | None, price: int, fee: int, rule: Rule) -> Deal:
    agreed = lot.sale.price if lot.sale and lot.sale.is_agreed else None
    return Deal(lot.id, None if part else (lot.tons, lot.value), part, price, fee, agreed, lot, rule)


def plan(game: Campaign, scene: Scene, order: Order) -> Terms:
    """Plan to throw an offer for a lot, to repeat the offer that stands, or to sell at a price that was typed."""
    game.require_books("Selling goods")
    ports.require_in_system(game)
    lot = cargo.find(game, order.lot)
    if reason := sales.obstacle(game, lot):
        raise Refusal(reason, code="cannot_sell")
    part = parts.require_part(game, lot, order.units)
    if order.broker > (best := editions.of(game).market.best_broker(game)):
        raise Refusal(
            f"The best broker{game.at_this_world()} is of level {best}. Hire that one, or none.", code="no_such_broker"
        )
    if order.price is not None:
        rule = partial(_sell_at_a_typed_price, lot=lot, part=part, price=order.price, broker=order.broker)
        return _deal(lot, part, order.price, _broker_fee(order.price, order.broker), rule)
    if sale := sales.standing(game, lot):
        money = _plan_to_repeat(game, lot, sale, part, order.broker)
        rule = partial(_repeat_offer, lot=lot, sale=sale, part=part)
    else:
        selling = Selling(lot, _require_a_seller(game, lot, order.who), order.broker)
        money, rule = _brokers_fees(game, selling, part), partial(_throw_offer, selling=selling, part=part)
    haggling = Haggling(lot.id, lot.tons, lot.value, part, money, rule)
    return haggling if money else Plain(haggling.carry_out)


def _require_a_seller(game: Campaign, lot: Lot, who: str | None) -> Character | None:
    """Return the named seller, or None for the best aboard. Refuse if no offer can be thrown for the lot."""
    prices.require_traders(game)
    if lot.value is None:
        raise Refusal(
            f"The lot {lot.name} has no value to base an offer on. Give it one with `/cargo edit`, or type a `price`.",
            code="lot_has_no_value",
        )
    seller = characters.find(game, who) if who else None
    if seller and not characters.at_hand(game, seller):
        raise Refusal(
            f"{seller.name} is {characters.whereabouts(game, seller)}. Name someone here with `who`.",
            code="out_of_reach",
        )
    return seller


def _new_sale(game: Campaign, selling: Selling, percent: int, position: int) -> Sale:
    whole = selling.lot.size
    return Sale("thrown", 0, position, game.day + prices.STANDS, selling.broker, percent, unbrokered=whole)


def _brokers_fees(game: Campaign, selling: Selling, part: int | None) -> tuple[Sum, ...]:
    """State the lowest and the highest fee that the throw can give a broker."""
    if not selling.broker:
        return ()
    percents = chance.outcomes(lambda dice: editions.of(game).market.throw_offer(game, dice, selling)[1])
    fees = [_not_yet_offered(game, selling.lot, _new_sale(game, selling, each, 0), part)[1] for each in percents]
    return (Sum("Broker", -max(fees), least=min(fees)),)


def _throw_offer(game: Campaign, scene: Scene, selling: Selling, part: int | None) -> Campaign:
    thrown, percent = editions.of(game).market.throw_offer(game, scene.dice, selling)
    scene.show_behind_why(thrown)
    scene.cite(editions.of(game).market.ruling_on_offers)
    return _announce_offer(game, scene, selling.lot, _new_sale(game, selling, percent, scene.position), part)


def price_of(lot: Lot, sale: Sale, units: float | None) -> int:
    """Return what the lot's throw gives for some of its units, or with None for all of them."""
    return ceil((lot.value or 0) * parts.share(lot, units) * (sale.percent or 0) / 100)


def _offered_in_words(lot: Lot, part: float | None) -> str:
    return lot.name if part is None else f"{parts.in_words(lot, part)} of {lot.name}"


def _announce_offer(game: Campaign, scene: Scene, lot: Lot, sale: Sale, part: int | None) -> Campaign:
    """Put all or a part of a lot on offer, and announce the price."""
    game, lot, sale = _put_on_offer(game, scene, lot, sale, part)
    scene.explain(f"That is {sale.percent}% of the goods' base value.")
    scene.headline(f"{scene.doer} is offered {formatting.credits(sale.price)} for {_offered_in_words(lot, part)}")
    return game


def _not_yet_offered(game: Campaign, lot: Lot, sale: Sale, part: int | None) -> tuple[float, int]:
    """Return how many of the units have not been on offer before, and the broker's fee for them."""
    whole = lot.size
    units = max(round((part or whole) - (whole - sale.unbrokered), 6), 0)
    return units, _broker_fee(price_of(lot, sale, units), sale.broker)


def _put_on_offer(game: Campaign, scene: Scene, lot: Lot, sale: Sale, part: int | None) -> tuple[Campaign, Lot, Sale]:
    """Offer all or a part of a lot at its thrown percent, and pay the broker for units not offered before."""
    new_units, fee = _not_yet_offered(game, lot, sale, part)
    sale = replace(
        sale,
        stage="offered",
        price=price_of(lot, sale, part),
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
    sale = Sale("offered", price, scene.position, game.day + prices.STANDS, broker)
    return sales.accept_offer(game, scene, lot, sale)


def _plan_to_repeat(game: Campaign, lot: Lot, sale: Sale, part: int | None, broker: int) -> tuple[Sum, ...]:
    """State the money that repeating an offer may move. Refuse a different broker."""
    if broker and broker != sale.broker:
        again = "It is taken." if sale.stage == "taken" else f"Another can be had on {formatting.date(sale.lapses)}."
        raise Refusal(
            f"The offer for {lot.name} is thrown already, so it is too late for a broker. {again}",
            code="offer_already_thrown",
        )
    if sale.stage == "taken":
        return (Sum("Price, once it has landed", sale.price),)
    _, fee = _not_yet_offered(game, lot, sale, part)
    return (Sum("Broker", -fee),) if fee else ()


def _repeat_offer(game: Campaign, scene: Scene, lot: Lot, sale: Sale, part: int | None) -> Campaign:
    """Repeat an offer that is thrown already, repricing it if another part is wanted."""
    if sale.stage == "taken":
        scene.kind = "repost"
        return sales.accept_offer(game, scene, lot, sale)
    if sale.stage == "thrown" or part != sale.part:
        return _announce_offer(game, scene, lot, sale, part)
    scene.repost(
        f"{scene.doer} is offered {formatting.credits(sale.price)} for {_offered_in_words(lot, part)}",
        sale.opened,
    )
    return game


@dataclass(frozen=True)
class OpenOffer(Decision):
    """Ask whether to take an offer that stands for a lot."""

    lot: Lot
    sale: Sale

    waits = False

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        offers = [(lot, sales.standing(game, lot)) for lot in game.cargo if lot.sale and game.open_books]
        return [
            cls(sale.opened, lot, sale)
            for lot, sale in offers
            if sale and sale.stage == "offered" and not sales.obstacle(game, lot)
        ]

    def prompt(self, game: Campaign) -> Prompt:
        lot, sale = self.lot, self.sale
        notes = [f"Plainly illegal here: {lot.name}."] if game.world and cargo.illegal_at([lot], game.world) else []
        heading = f"{_offered_in_words(lot, sale.part)}: the offer stands until {formatting.date(sale.lapses - 1)}"
        return Prompt(heading, notes=notes, about=lot.name, shared=_at_customs(game, lot))


def _take_the_offer(game: Campaign, scene: Scene, tap: Tap[OpenOffer]) -> Terms:
    """Take the offer for a lot or a part of it. It is paid now if it has landed, or else when it lands."""
    lot, sale = tap.about.lot, tap.about.sale
    return _deal(lot, sale.part, sale.price, 0, partial(sales.accept_offer, lot=lot, sale=sale))


def _form_for_a_part(game: Campaign, offer: OpenOffer) -> list[Control]:
    """Return the button that asks how many units to sell. It is hidden unless the lot has more than one."""
    lot, whole = offer.lot, offer.lot.size
    each = price_of(lot, offer.sale, 1)
    box = Field("units", f"How many, at {formatting.credits(each)} each", f"Up to {parts.in_words(lot, whole)}")
    return [Control(form=(box,), shown=whole > 1, quoted=(lot.id, each))]


def _sell_a_part(game: Campaign, scene: Scene, tap: Tap[OpenOffer]) -> Terms:
    """Take the offer for only a part of a lot."""
    lot, sale = tap.about.lot, tap.about.sale
    part = parts.require_part(game, lot, parsing.whole(tap.answer.field("units") or "", "The number", 1, limits.UNITS))
    _, fee = _not_yet_offered(game, lot, sale, part)
    rule = partial(_reprice_and_accept, lot=lot, sale=sale, part=part)
    return _deal(lot, part, price_of(lot, sale, part), fee, rule)


def _reprice_and_accept(game: Campaign, scene: Scene, lot: Lot, sale: Sale, part: int | None) -> Campaign:
    game, lot, sale = _put_on_offer(game, scene, lot, sale, part)
    return sales.accept_offer(game, scene, lot, sale)


SELL = Action("sell", "Sell", BUSINESS, _take_the_offer, always(Control(style="usual")), OpenOffer)
SELL_A_PART = Action("portion", "Sell a part", BUSINESS, _sell_a_part, _form_for_a_part, OpenOffer)
