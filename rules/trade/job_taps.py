"""Declare the decisions about a job, and their buttons: to take or pass on it, and to say that it is done."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self, get_args

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.engine.actions import Action, Control, Tap, always, plain
from rules.engine.controls import Field, Item, Viewer
from rules.engine.decisions import Decision, Prompt
from rules.engine.rights import REFEREE, TRUSTED
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.money import deadlines
from rules.state.campaign import Campaign
from rules.state.money import Job, Late
from rules.trade import jobs


@dataclass(frozen=True)
class JobDecision(Decision):
    """Represent a decision about one job. The game does not wait for it, and `/job list` has it again."""

    job: Job
    waits = False


class JobOffer(JobDecision):
    """Ask the crew whether to take a job."""

    risks_the_ship = True

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        return [cls(job.opened, job) for job in game.jobs if not job.taken]

    def prompt(self, game: Campaign) -> Prompt:
        return Prompt(f"Take the job {self.job.name}?", about=self.job.name, lead=self.job.reason)


class JobInHand(JobDecision):
    """Ask the referee whether a job that carries nothing is done, while the ship is at its world if it has one."""

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        return [
            cls(job.opened, job) for job in game.jobs if job.taken and not job.carries and job.to in (None, game.here)
        ]

    @property
    def token(self) -> str:
        return f"{self.opened}.0"  # so that taking the job closes the offer's buttons

    def prompt(self, game: Campaign) -> Prompt:
        heading = f"The referee says when {self.job.name} is done"
        if self.job.to is None:
            return Prompt(heading, about=self.job.name)
        reminder = f"the ship is at the world of the job {self.job.name}"
        return Prompt(heading, game.first_referee, about=self.job.name, reminder=reminder)


@dataclass(frozen=True)
class Taking(Terms):
    """State the job that is to be taken, and whether it is late already."""

    job: Job
    is_late: bool

    def require(self, game: Campaign, scene: Scene) -> None:
        jobs.require_able_to_take(game, self.job)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        return jobs.take(game, scene, self.job)

    def sums(self) -> Sequence[Sum]:
        return [Sum("Advance", self.job.advance)]

    def prospect(self, game: Campaign) -> str:
        return deadlines.in_words(game, self.job)

    def deed(self, game: Campaign) -> str:
        return f"to take the job {self.job.name}"


def _take(game: Campaign, scene: Scene, tap: Tap[JobOffer]) -> Terms:
    """Take a job, with its advance and its load."""
    return Taking(tap.about.job, tap.about.job.is_late_on(game.day))


@dataclass(frozen=True)
class Dropping(Terms):
    """State the job that is to be dropped or turned down, and the advance that is then returned."""

    id: int
    advance: int
    job: Job = field(compare=False)

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        return jobs.drop(game, scene, self.job)

    def sums(self) -> Sequence[Sum]:
        return [Sum("Advance returned", -self.advance)]

    def details(self, game: Campaign) -> Sequence[Line]:
        load = [Line("Its load is put off.")] if self.job.taken and self.job.carries else []
        return [Line(deadlines.in_words(game, self.job), self.job.name), *load]

    def deed(self, game: Campaign) -> str:
        return f"to {'drop' if self.job.taken else 'pass on'} the job {self.job.name}"


def plan_to_drop(game: Campaign, scene: Scene, job: Job) -> Terms:
    """Plan to end a job that is not done."""
    jobs.require_clear_of_customs(game, job)
    return Dropping(job.id, job.advance * job.taken, job)


def _drop(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Drop a job, return its advance and put off its load."""
    return plan_to_drop(game, scene, jobs.with_id(game, int(tap.token)))


def _pass(game: Campaign, scene: Scene, tap: Tap[JobOffer]) -> Terms:
    """Turn a job down."""
    return plan_to_drop(game, scene, tap.about.job)


_MORE_TERMS = (
    Field("tons", "Tons of freight to carry", required=False),
    Field("people", "People to carry", required=False),
    Field("patron", "Who offers it", required=False),
    Field("late", "What it pays if late", required=False, items=tuple(Item(each, each) for each in get_args(Late))),
)


def _add_terms(game: Campaign, scene: Scene, tap: Tap[JobOffer]) -> Campaign:
    """Give a job on offer its load, its patron, or what it pays if late."""
    job, typed = tap.about.job, tap.answer.field
    job = replace(
        job,
        tons=parsing.whole(typed("tons") or str(job.tons), "The tons", 0, limits.TONS),
        people=parsing.whole(typed("people") or str(job.people), "The number of people", 0, limits.HEADS),
        patron=parsing.name(typed("patron") or "") if typed("patron") else job.patron,
        late=parsing.choice(typed("late") or job.late, get_args(Late), "`late`"),
    )
    scene.facts.recalled.append(job.opened)
    return jobs.put_on_offer(game, scene, job)


@dataclass(frozen=True)
class Finishing(Terms):
    """State what a job pays now that it is done."""

    pays: int
    job: Job = field(compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        return jobs.finish(game, scene, self.job, self.pays)

    def sums(self) -> Sequence[Sum]:
        return [Sum("Payment", self.pays)]

    def prospect(self, game: Campaign) -> str:
        return f"pays {formatting.credits(self.pays)}{', as it is late' if self.job.is_late_on(game.day) else ''}"


def _done(game: Campaign, scene: Scene, tap: Tap[JobInHand]) -> Terms:
    """Say that a job is done, and have it paid."""
    return Finishing(tap.about.job.still_to_pay(game.day), tap.about.job)


_NEW_JOB = (
    Field("name", "The job", "Find the heir"),
    Field("pays", "What it pays in all", "Cr60,000"),
    Field("to", "Its world, if it has one", required=False, world=True),
    Field("due", "Its deadline, if it has one", "14 days, or 120-1105", required=False),
    Field("advance", "The advance, if there is one", required=False),
)


def _post(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Campaign:
    """Put a job on offer."""
    typed = tap.answer.field
    offer = jobs.Offer(typed("name") or "", typed("pays") or "", tap.world, typed("due"), typed("advance"))
    return jobs.post(game, scene, offer)


TAKE = Action("take", "Take it", TRUSTED, _take, always(Control(style="usual")), JobOffer)
PASS = Action("pass", "Pass", TRUSTED, _pass, decision=JobOffer)
ADD_TERMS = Action("terms", "More terms", REFEREE, plain(_add_terms), always(Control(form=_MORE_TERMS)), JobOffer)
DONE = Action("done", "Done", REFEREE, _done, decision=JobInHand)
DROP = Action("drop", "Drop it", TRUSTED, _drop, always(Control(style="grave")), lasting=True)
POST = Action("post", "Post a job", REFEREE, plain(_post), always(Control(form=_NEW_JOB)), lasting=True)
