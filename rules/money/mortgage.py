"""The mortgage, the subsidy that can take its place, and skipping."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import Self

from rules.core.actions import Action, Control, Tap, always
from rules.core.decisions import Prompt, Question
from rules.core.rights import REFEREE
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.money import Bill

PAYMENTS_TO_VALUE = 240
SKIPPED_AT = 3  # payments owed


def payment(game: Campaign) -> int | None:
    """None where the ship's value is unknown."""
    if game.books and game.books.payment is not None:
        return game.books.payment
    if not game.ship or game.ship.value is None:
        return None
    return ceil(Fraction(game.ship.value, PAYMENTS_TO_VALUE))


def bills(game: Campaign) -> list[Bill]:
    books, amount = game.require_books(), payment(game)
    return [Bill("Mortgage", amount, "mortgage")] if amount and books.payments and not books.subsidized else []


def kept(game: Campaign, takings: int) -> int:
    """What the ship keeps of one fare or freight payment."""
    return ceil(Fraction(takings, 2)) if game.require_books().subsidized else takings


def has_skipped(game: Campaign) -> bool:
    """By the bank's count, and the referee has not yet marked it."""
    owed = [bill for bill in game.open_books.arrears if bill.category == "mortgage"] if game.open_books else []
    return len(owed) >= SKIPPED_AT and game.ship is not None and not game.ship.wanted


class Skipping(Question):
    """The bank is owed three payments."""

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
MARK_WANTED = Action("wanted", "Mark it wanted", REFEREE, _mark_wanted, always(_WANTED), Skipping)
OVERLOOK = Action("overlook", "Not yet", REFEREE, _overlook, always(_NOT_YET), Skipping)
