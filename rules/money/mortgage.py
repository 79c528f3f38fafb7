"""Handle the ship's mortgage, the subsidy that can take its place, and skipping out on the payments."""

from collections.abc import Sequence
from typing import Any, Self

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.rounding import divided_up
from rules.engine.actions import Action, Control, Tap, always, plain
from rules.engine.decisions import Prompt, Question
from rules.engine.rights import REFEREE
from rules.engine.scene import Scene
from rules.state.campaign import Campaign
from rules.state.money import Bill
from rules.state.vessel import Mortgage, Ship

PAYMENTS_TO_VALUE = 240  # a monthly payment is the ship's value divided by this
SKIPPED_AT = 3  # with this many payments owed, the referee is asked whether the ship has skipped


def terms(game: Campaign) -> Mortgage:
    """Return the mortgage of the crew's ship. With no ship, nothing is owed."""
    return game.ship.mortgage if game.ship else Mortgage()


def with_terms(game: Campaign, **changed: Any) -> Campaign:
    ship = game.require_ship()
    return game.with_ship(replace(ship, mortgage=replace(ship.mortgage, **changed)))


def payment(ship: Ship) -> int | None:
    """Return the monthly payment: the one that was typed, or else a share of the ship's value, or None if unknown."""
    if ship.mortgage.payment is not None or ship.design.value is None:
        return ship.mortgage.payment
    return divided_up(ship.design.value, PAYMENTS_TO_VALUE)


def bills_of(ship: Ship | None, memo: str = "Mortgage") -> list[Bill]:
    """List a ship's mortgage bill: none if it is paid off or subsidised, or if the payment is unknown."""
    if not ship or not ship.mortgage.payments or ship.mortgage.subsidized or not (amount := payment(ship)):
        return []
    return [Bill(memo, amount, "mortgage", payments=ship.mortgage.payments)]


def in_words(ship: Ship) -> str:
    """Describe a mortgage, as in "Cr154,500 a month, for 480 more months"."""
    each = "".join(f"{formatting.credits(bill.amount)} a month, " for bill in bills_of(ship))
    return f"{each}for {formatting.count(ship.mortgage.payments, 'more month')}"


def count_a_month(game: Campaign, scene: Scene) -> Campaign:
    """Count one payment on each ship as made, or as owed."""
    for name, ship in [(game.name, game.ship), *((other.name, other.ship) for other in game.fleet)]:
        if ship and ship.mortgage.payments == 1:
            scene.say(f"That was the last payment on the {name}.", formatting.date(game.day))
    return game.with_each_ship(_a_month_on)


def _a_month_on(ship: Ship) -> Ship:
    left = ship.mortgage.payments
    return replace(ship, mortgage=replace(ship.mortgage, payments=left - 1)) if left else ship


def ships_share(game: Campaign, takings: int) -> int:
    """Return what the ship keeps of one fare or freight payment: half if it is subsidised, and otherwise all."""
    return divided_up(takings, 2) if terms(game).subsidized else takings


def has_skipped(game: Campaign) -> bool:
    """Tell whether the bank is owed enough payments to call it skipping, while the ship is not yet marked wanted."""
    arrears = game.open_books.arrears if game.open_books else ()
    months_owed = {bill.since for bill in arrears if bill.category == "mortgage"}
    return len(months_owed) >= SKIPPED_AT and game.ship is not None and not game.ship.wanted


class Skipping(Question):
    """Ask the referee whether the ship has skipped, once the bank is owed three payments."""

    kind = "skipping"

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        return super().open_in(game) if game.questions and has_skipped(game) else []

    def prompt(self, game: Campaign) -> Prompt:
        return Prompt("Referee, the bank is owed three payments or more. Has the ship skipped?", game.first_referee)


def _mark_wanted(game: Campaign, scene: Scene, tap: Tap[Skipping]) -> Campaign:
    """Rule that the ship has skipped its mortgage."""
    scene.headline(f"The {game.name} has skipped, and is wanted", "bad")
    scene.cite("skipping")
    scene.hint("`/books open` can stop the mortgage, and `/ship edit` can clear the ship's name.")
    return game.with_ship(replace(game.require_ship(), wanted=True))


def _overlook(game: Campaign, scene: Scene, tap: Tap[Skipping]) -> Campaign:
    """Have the bank wait for its missed payments."""
    scene.headline("The bank waits a little longer")
    return game


_WANTED = Control(prospect="any patrol will try to seize the ship", style="grave")
_NOT_YET = Control(prospect="you are asked again at the next missed payment")
MARK_WANTED = Action("wanted", "Mark it wanted", REFEREE, plain(_mark_wanted), always(_WANTED), Skipping)
OVERLOOK = Action("overlook", "Not yet", REFEREE, plain(_overlook), always(_NOT_YET), Skipping)
