"""State what it costs to let days pass: the bills that fall due, and the jobs that become late."""

from collections import Counter
from collections.abc import Callable
from dataclasses import field
from functools import partial

from rules.basics import formatting
from rules.basics.records import quick, remembered, replace
from rules.dice.sources import NoDice
from rules.engine import clock
from rules.engine.scene import Hooks, Scene
from rules.engine.steps import Line, warning
from rules.engine.sums import ELSEWHERE, PURSE, Account, Sum
from rules.money import deadlines, ledger, purse
from rules.state.campaign import Campaign
from rules.state.people import Person

BOTTOMLESS = 10**18  # a purse that covers any bill, so that those which would go unpaid are counted too


@quick
class Delay:
    """Hold the part of an action's terms that comes of the time that it takes."""

    days: int
    late_jobs: tuple[int, ...]
    foresee: Callable[[], tuple[Sum, ...]] = field(compare=False)

    @property
    def sums(self) -> tuple[Sum, ...]:
        """Return the money of those days. It is worked out only now, since a typed command never shows it."""
        return self.foresee()

    def details(self, game: Campaign) -> list[Line]:
        lines = [Line(formatting.count(self.days, "day"), "Takes")] if self.days else []
        lines += [warning(f"The job {job.name} would be late.") for job in game.jobs if job.id in self.late_jobs]
        if not purse.covers(game, -sum(each.amount for each in self.sums if each.account == PURSE)):
            lines.append(warning("The purse does not cover the bills of those days, so some would be owed."))
        return lines


def of(game: Campaign, scene: Scene, days: int) -> Delay:
    """Work out what letting these days pass would cost."""
    late = tuple(job.id for job in deadlines.missed_by(game, game.day + days))
    return Delay(days, late, partial(_sums, game, scene.hooks, scene.actor, scene.position, days))


@remembered  # since each line of a select of worlds asks the same
def _sums(game: Campaign, hooks: Hooks, actor: Person, position: int, days: int) -> tuple[Sum, ...]:
    scene = Scene(hooks, NoDice(), actor, position)
    coming = clock.foresee_money(replace(game, cash=BOTTOMLESS), scene, days) if game.cash is not None else []
    amounts: Counter[tuple[str, Account]] = Counter()
    for posting in coming:
        if posting.key == PURSE:
            amounts["Bills of those days" if posting.amount < 0 else "Income of those days", PURSE] += posting.amount
        elif ledger.world_of(posting.key):
            amounts[f"{posting.account}, by courier", ELSEWHERE] += posting.amount
    return tuple(Sum(what, amount, account) for (what, account), amount in amounts.items())
