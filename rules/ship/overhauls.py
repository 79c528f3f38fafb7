"""Price and carry out the ship's yearly overhaul, and warn when it is due."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import clock, editions
from rules.engine.actions import Action, Control, Tap
from rules.engine.controls import Viewer
from rules.engine.rights import CLOCK
from rules.engine.scene import Event, Scene
from rules.engine.steps import Line, warning
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.money import delays, purse
from rules.money.delays import Delay
from rules.ship import damage, drives, life_support, waiting
from rules.state.campaign import Campaign
from rules.worlds import ports

DAYS = 14  # that an overhaul takes


def price(game: Campaign) -> int | None:
    """Return the price of an overhaul, or None if the ship needs none."""
    return (
        ceil((game.require_ship().design.value or 0) * editions.of(game).upkeep.overhaul_part)
        if drives.need_overhauls(game)
        else None
    )


@dataclass(frozen=True)
class Overhaul(Terms):
    """State the price of an overhaul, and what its days cost."""

    price: int
    delay: Delay

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        """Pay for the overhaul, let its days pass, mend any damage and set the date of the next one."""
        scene.headline(
            f"{scene.doer} has the ship overhauled, which takes until {formatting.date(game.day + DAYS)}", "good"
        )
        game = purse.pay(game, scene, self.price, "Overhaul", "upkeep")
        next_due = game.day + DAYS + formatting.DAYS_A_YEAR
        game = clock.advance(game.with_books(replace(game.require_books(), overhaul=next_due)), scene, DAYS)
        parts, points = damage.to_mend(game), damage.points_lost(game)
        if parts or points:
            scene.say(damage.work_in_words(parts, points), "Mended")
            scene.cite("overhaul-mends")
        scene.say(formatting.date(next_due), "Next overhaul")
        scene.reach("repair")
        life_support.warn_if_low(game, scene)
        return damage.mended(game, parts, points)

    def sums(self) -> Sequence[Sum]:
        return Sum("Overhaul", -self.price), *self.delay.sums

    def label(self, game: Campaign) -> str:
        return f"Overhaul, for {formatting.credits(self.price)} and {DAYS} days"

    def details(self, game: Campaign) -> Sequence[Line]:
        return self.delay.details(game)


def plan(game: Campaign, scene: Scene, force: bool) -> Overhaul:
    """Plan an overhaul."""
    game.require_books("An overhaul")
    game.require_ship()
    if not editions.of(game).upkeep.overhaul_part:
        raise Refusal(
            f"{editions.of(game).title} has no overhaul. Maintenance is one of each month's bills; see `/books show`.",
            code="wrong_edition",
        )
    cost = price(game)
    if cost is None:
        raise Refusal(
            "An overhaul is priced by the ship's value. The referee gives it with `/ship edit`.",
            code="ship_value_unknown",
        )
    ports.require(game, ports.MAIN_PORTS, "An overhaul")
    purse.require(game, cost, "An overhaul")
    waiting.require_time(game, scene, DAYS, force, "An overhaul", "the referee can force it")
    return Overhaul(cost, delays.of(game, scene, DAYS))


def warnings(game: Campaign) -> list[Line]:
    """Return a warning if the overhaul is due or overdue, in a list that is otherwise empty."""
    books = game.open_books
    if not books or price(game) is None or game.day < books.overhaul:
        return []
    risk = f"From {formatting.date(books.overhaul + game.month)} each jump risks the drives."
    if drives.months_overdue(game):
        risk = drives.risk_in_words(game)
    return [warning(f"The overhaul was due on {formatting.date(books.overhaul)}. {risk}")]


def _due_days(game: Campaign) -> list[int]:
    """List the day of the next overhaul for the clock, if that day is still to come."""
    books = game.open_books
    return [books.overhaul] if books and books.overhaul > game.day and drives.need_overhauls(game) else []


def _announce_due(game: Campaign, scene: Scene) -> Campaign:
    scene.say("The overhaul is due: `/ship overhaul` at a port A or B.", formatting.date(game.day))
    return game


OVERHAUL_DUE = Event(_due_days, _announce_due)


def _button_when_due(game: Campaign, viewer: Viewer) -> list[Control]:
    return [Control(shown=bool(warnings(game)))]


def _overhaul(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Have the yearly overhaul."""
    return plan(game, scene, force=False)


OVERHAUL = Action("overhaul", "Overhaul", CLOCK, _overhaul, _button_when_due, lasting=True)
