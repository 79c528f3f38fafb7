"""Let time pass, as far as the stores and the open decisions allow."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.basics import formatting
from rules.basics.refusal import Refusal
from rules.engine import clock
from rules.engine.actions import Action, Tap
from rules.engine.clock import WEEK
from rules.engine.controls import Viewer
from rules.engine.rights import CLOCK
from rules.engine.scene import Scene, Supply
from rules.engine.steps import Heading, Line, warning
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.money import delays, months
from rules.money.delays import Delay
from rules.ship import life_support
from rules.state.campaign import Campaign


@dataclass(frozen=True)
class Waiting(Terms):
    """State how many days will pass, and what falls due in them."""

    wanted: int  # more days than those of the delay, if time stops early
    delay: Delay
    runs_out: Supply | None = field(compare=False)  # what stops time early, if it is a supply
    awaited: str = field(compare=False)  # what is due on the last day, such as "a trial"

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        passed, supply = self.delay.days, self.runs_out
        later = clock.advance_idly(game, scene, passed)

        verb = "passes" if passed in (1, WEEK) else "pass"
        title = f"{formatting.span(passed)} {verb}: it is {formatting.date(later.day)}"
        stopped_early = passed < self.wanted
        if supply:
            title += f", stopped early as {supply.name} runs out"
            scene.cite("running-out")
            scene.hint(f"{supply.remedy(game)}, or the referee can force time to go on without.")
        elif self.awaited:
            title += f", stopped early for {self.awaited}" if stopped_early else f", and {self.awaited} is due"
        scene.headline(title, "warning" if stopped_early else scene.tone)

        if game.ship and life_support.is_counted(game):
            _report_use(game, later, scene)
        elif not game.ship:
            remedy = "`/ship edit`" if game.started else "`/setup`"
            scene.hint(f"There is no ship to use life support. {remedy} sets one up.")
        return later

    @property
    def is_slow(self) -> bool:
        return self.delay.days > formatting.DAYS_A_YEAR

    def sums(self) -> Sequence[Sum]:
        return self.delay.sums

    def details(self, game: Campaign) -> Sequence[Line]:
        stops = [warning(f"Time would stop there, as {self.runs_out.name} runs out.")] if self.runs_out else []
        return self.delay.details(game) + stops

    def deed(self, game: Campaign) -> str:
        return f"to let {formatting.count(self.wanted, 'day')} pass"


def plan(game: Campaign, scene: Scene, days: int, force: bool) -> Waiting:
    """Plan to let days pass, for `/lsu week` and `/wait`.

    Time stops early at an event that waits for someone, such as a trial, and, unless forced, when a supply runs out.
    """
    clock.require_running(game, scene, force)
    awaited = {day: event.awaits for day, event in clock.calendar(game, scene.hooks) if event.awaits}
    until_awaited = min([days, *(day - game.day for day in awaited if day > game.day)])
    _require_span(game, until_awaited)
    short = None if force else clock.first_to_run_out(game, scene, until_awaited)
    passed, supply = short or (until_awaited, None)
    if supply and not passed:
        raise Refusal(
            f"{supply.name.capitalize()} cannot last another day. {supply.remedy(game)}, or have the referee force it.",
            code="stores_empty",
        )
    return Waiting(days, delays.of(game, scene, passed), supply, awaited.get(game.day + passed, ""))


def _wait_a_week(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Let a week pass."""
    return plan(game, scene, WEEK, force=False)


WAIT_A_WEEK = Action("week", "Wait a week", CLOCK, _wait_a_week, lasting=True)


def _report_use(before: Campaign, after: Campaign, scene: Scene) -> None:
    """Show how much life support was used between two states, who used it, and how long the rest will last."""
    was, now = before.require_ship(), after.require_ship()
    scene.say(f"{formatting.lsu(was.stores - now.stores)} LSU", "Used")
    scene.steps += [life_support.gauge("Before", was), life_support.gauge("After", now)]
    life_support.report_outlook(after, scene)
    if now.ran_out is None and life_support.days_left(after) == 0:
        scene.reach("empty stores")
    uses = life_support.uses(before)
    if uses:
        scene.steps += [Heading("Weekly use"), *life_support.describe_uses(uses)]
    for ruling in life_support.rulings_behind(uses):
        scene.cite(ruling)
    if (after.day - before.day) % WEEK:
        scene.cite("part-weeks")


def _require_span(game: Campaign, days: int) -> None:
    """Refuse more days than the calendar or the monthly bills can take."""
    clock.require_calendar(game, days)
    months.require_bills_fit_the_log(game, days)


def require_time(game: Campaign, scene: Scene, days: int, force: bool, what: str, remedy: str) -> None:
    """Refuse if anything would keep `days` from passing. Call it before any die is thrown.

    The refusal names the deed that takes the time with `what`, and offers `remedy` as another way than resupplying.
    """
    clock.require_running(game, scene, force)
    _require_span(game, days)
    if not force and (short := clock.first_to_run_out(game, scene, days)):
        supplied, supply = short
        raise Refusal(
            f"{what} takes {formatting.count(days, 'day')}, and {supply.name} lasts only "
            f"{formatting.count(supplied, 'day')}. {supply.remedy(game)}, or {remedy}.",
            code="not_enough_stores",
        )
