"""Declare the decisions about a job, and their buttons: to take or pass on it, and to say that it is done."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, get_args

from rules.core import formatting, limits, parsing
from rules.core.actions import Action, Control, Tap, always
from rules.core.controls import Field, Item
from rules.core.decisions import Decision, Prompt
from rules.core.rights import REFEREE, TRUSTED
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.money import Job, Late
from rules.money import deadlines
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
        return Prompt(f"Take the job {self.job.name}?", about=self.job.name)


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
        return Prompt(f"The referee says when {self.job.name} is done", about=self.job.name)


def _take_button(game: Campaign, offer: JobOffer) -> list[Control]:
    # The days left change without changing the deal, so they are no part of the terms.
    terms = deadlines.in_words(game, replace(offer.job, due=None)) + _due_date(game, offer.job)
    return [Control(prospect=deadlines.in_words(game, offer.job), style="usual", terms=terms)]


def _due_date(game: Campaign, job: Job) -> str:
    if job.due is None:
        return ""
    tense = "was" if job.is_late_on(game.day) else "is"
    return f"; {tense} due on {formatting.date(job.due)}, and pays {job.late} if late"


def _take(game: Campaign, scene: Scene, tap: Tap[JobOffer]) -> Campaign:
    """Take a job, with its advance and its load."""
    return jobs.take(game, scene, tap.about.job)


def _pass(game: Campaign, scene: Scene, tap: Tap[JobOffer]) -> Campaign:
    """Turn a job down."""
    return jobs.drop(game, scene, tap.about.job)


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


def _done_button(game: Campaign, in_hand: JobInHand) -> list[Control]:
    late = ", as it is late" if in_hand.job.is_late_on(game.day) else ""
    return [Control(prospect=f"pays {formatting.credits(in_hand.job.still_to_pay(game.day))}{late}")]


def _done(game: Campaign, scene: Scene, tap: Tap[JobInHand]) -> Campaign:
    """Say that a job is done, and have it paid."""
    return jobs.finish(game, scene, tap.about.job)


TAKE = Action("take", "Take it", TRUSTED, _take, _take_button, JobOffer)
PASS = Action("pass", "Pass", TRUSTED, _pass, always(Control(terms="")), JobOffer)
ADD_TERMS = Action("terms", "More terms", REFEREE, _add_terms, always(Control(form=_MORE_TERMS)), JobOffer)
DONE = Action("done", "Done", REFEREE, _done, _done_button, JobInHand)
