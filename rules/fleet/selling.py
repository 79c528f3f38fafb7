"""Get a buyer's offer for a ship that is laid up, and sell it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Self

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.actions import Action, Control, Tap, always
from rules.engine.controls import Viewer
from rules.engine.decisions import Prompt, Question
from rules.engine.rights import APPROVED, DECISION, TRUSTED, Options, When
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import Repost, Terms
from rules.fleet import boarding
from rules.money import bills, mortgage, purse
from rules.ship import damage, fleet
from rules.state.campaign import Campaign
from rules.state.money import Bill
from rules.state.people import Person
from rules.state.vessel import Ship
from rules.worlds import ports

PERCENT_A_POINT, ADDED_TO_THE_THROW = 5, 5
PRIZES_PART = Fraction(1, 10)  # of the usual offer, since a prize has no papers
PAY_OFF_PART = Fraction(2, 5)  # of the mortgage's payments that are left


def _percent(ship: Ship, thrown: int) -> int:
    return PERCENT_A_POINT * max(thrown + ADDED_TO_THE_THROW - len(damage.failed_on(ship)), 1)


def _offer(ship: Ship, thrown: int) -> int:
    usual = Fraction((ship.design.value or 0) * _percent(ship, thrown), 100)
    return int(usual * PRIZES_PART if ship.origin == "prize" else usual)


def usual_offer(ship: Ship) -> int:
    return _offer(ship, 7)


def pay_off(ship: Ship) -> int:
    """Return what it costs to end a ship's mortgage."""
    return ceil(bills.total(mortgage.bills_of(ship)) * ship.mortgage.payments * PAY_OFF_PART)


class ShipOffer(Question):
    """Ask whether to sell a ship. Its `about` is any typed price, a bar, and the ship's name."""

    kind = "ship-offer"
    waits = False
    risks_the_ship = True

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        """List only an offer of this visit, for a ship that is still laid up."""
        laid_up = [other.name for other in game.fleet if not other.in_company]
        return [each for each in super().open_in(game) if each.opened > game.visit.opened and each.name in laid_up]

    @property
    def name(self) -> str:
        return self.question.about.partition("|")[2]

    def price(self, game: Campaign) -> int:
        typed = self.question.about.partition("|")[0]
        return int(typed) if typed else _offer(fleet.find(game, self.name).ship, game.visit.ship_offers[self.name])

    def prompt(self, game: Campaign) -> Prompt:
        is_a_prize = fleet.find(game, self.name).ship.origin == "prize"
        notes = ["Selling a prize needs the referee's approval."] if is_a_prize else []
        return Prompt(f"Sell the {self.name}?", notes=notes)


@dataclass(frozen=True)
class Enquiry(Terms):
    """State the ship for which a buyer is to make an offer, and any typed price that takes the place of the throw."""

    name: str
    price: int | None

    lists_options = False

    @property
    def question(self) -> str:
        return f"{'' if self.price is None else self.price}|{self.name}"

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        ship, offers = fleet.find(game, self.name).ship, game.visit.ship_offers
        scene.headline(f"A buyer{game.at_this_world()} makes an offer for the {self.name}")
        scene.cite("ship-prices")
        if self.price is None and self.name not in offers:
            thrown = scene.throw("Offer")
            scene.show_behind_why(thrown.meaning(f"{_percent(ship, thrown.total)}% of its value"))
            offers = offers | {self.name: thrown.total}
        if self.price is None:
            tenth = ", and a prize fetches a tenth of that" if ship.origin == "prize" else ""
            worth = formatting.credits(ship.design.value or 0)
            scene.explain(f"The offer is {_percent(ship, offers[self.name])}% of its value of {worth}{tenth}.")
        return ShipOffer.ask(
            ShipOffer.withdraw(game.with_visit(replace(game.visit, ship_offers=offers))), scene, self.question
        )

    def details(self, game: Campaign) -> Sequence[Line]:
        return [] if self.price is None else [Line(formatting.credits(self.price), "Price")]

    def deed(self, game: Campaign) -> str:
        return f"for an offer for the {self.name}" if self.price is None else f"to name the price of the {self.name}"


def plan_an_offer(game: Campaign, scene: Scene, name: str, price: int | None = None) -> Terms:
    """Plan to get an offer for a ship that is laid up here."""
    other = fleet.find_here(game, name)
    if other.in_company:
        raise Refusal(f"The {other.name} is in company. Lay it up first, with `/ship list`.", code="ship_in_company")
    ports.require(game, ports.MAIN_PORTS, "Selling a ship")
    if price is None and other.ship.design.value is None:
        raise Refusal(f"The {other.name}'s value is unknown. Name its `price`.", code="ship_value_unknown")
    enquiry = Enquiry(other.name, price)
    for standing in [each for each in ShipOffer.open_in(game) if each.question.about == enquiry.question]:
        return Repost(f"The offer for the {other.name} stands", standing.opened)
    return enquiry


def _ask_a_buyer(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Get a buyer's offer for a ship, at port A or B."""
    return plan_an_offer(game, scene, tap.require_pick().value)


@dataclass(frozen=True)
class Selling(Terms):
    """State the ship that is to be sold, its price, and what it costs to end its mortgage."""

    name: str
    price: int
    pay_off: int

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        is_a_prize = fleet.find(game, self.name).ship.origin == "prize"
        scene.headline(f"{scene.doer} sells the {self.name}{game.at_this_world()}", "good")
        scene.facts.news.append(scene.title)
        game = purse.collect(game, scene, self.price, f"Sold the {self.name}", "prizes" if is_a_prize else "capital")
        game = purse.pay(game, scene, min(self.price, self.pay_off), "Paying off its mortgage", "capital")
        shortfall = Bill(f"Shortfall on the {self.name}'s mortgage", max(self.pay_off - self.price, 0), "capital")
        return bills.charge(game, scene, shortfall).without_other_ship(self.name)

    def sums(self) -> Sequence[Sum]:
        return Sum("Price", self.price), Sum("Paying off its mortgage", -self.pay_off)

    def prospect(self, game: Campaign) -> str:
        price, left = formatting.credits(self.price), self.price - self.pay_off
        rest = f"{formatting.credits(abs(left))} {'is left' if left >= 0 else 'is still to pay'}"
        return (
            f"{price}. Paying off its mortgage takes {formatting.credits(self.pay_off)}, so {rest}"
            if self.pay_off
            else price
        )

    def deed(self, game: Campaign) -> str:
        return f"to sell the {self.name}"


def _sell(game: Campaign, scene: Scene, tap: Tap[ShipOffer]) -> Terms:
    """Sell a ship, and pay off its mortgage."""
    return Selling(tap.about.name, tap.about.price(game), pay_off(fleet.find(game, tap.about.name).ship))


def _is_for_a_prize(game: Campaign, person: Person, options: Options) -> bool:
    return DECISION in options and fleet.find(game, options[DECISION].name).ship.origin == "prize"


def strike_off(game: Campaign, scene: Scene, name: str) -> Campaign:
    """Take a ship out of the campaign with its mortgage, on the referee's word."""
    other = fleet.find(game, name)
    scene.headline(f"The {other.name} is no longer the crew's")
    scene.facts.news.append(scene.title)
    return game.without_other_ship(other.name)


ASK_A_BUYER = Action("buyer", "Get an offer for…", TRUSTED, _ask_a_buyer, boarding.ships_select, lasting=True)
SELL = Action(
    "sell",
    "Sell",
    TRUSTED.but(When("for a prize", APPROVED, _is_for_a_prize)),
    _sell,
    always(Control(style="grave")),
    ShipOffer,
)
