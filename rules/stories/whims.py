"""Let 1D decide what otherwise waits for a referee's whim, under the house rule solo."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from rules.basics import formatting
from rules.basics.records import replace
from rules.battles import settlements
from rules.battles.settlements import Boarded
from rules.careers import joining
from rules.engine.actions import Action, AnyAction, AnyTap, Control, Tap, plain
from rules.engine.decisions import Decision
from rules.engine.rights import REFEREE, TRUSTED
from rules.engine.scene import Scene
from rules.engine.situations import HOSTILE_SHIP
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.law import sentences
from rules.money import mortgage
from rules.state.campaign import Campaign
from rules.trade import job_taps, jobs
from rules.trade.job_taps import JobInHand
from rules.travel import misjumps

Faces = Sequence[tuple[int, str, AnyAction]]  # for each answer: how many faces of the die give it, and its name


@dataclass(frozen=True)
class Whim(Terms):
    """State the answers that 1D chooses among, each with its number of faces and the record of its own terms."""

    records: tuple[tuple[int, str], ...]
    answers: tuple[tuple[int, str, Terms], ...] = field(compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        thrown = scene.throw("The dice decide", count=1)
        name, terms = [(name, terms) for faces, name, terms in self.answers for _ in range(faces)][thrown.total - 1]
        scene.show(thrown.meaning(name))
        return terms.carry_out(game, scene)

    def sums(self) -> Sequence[Sum]:
        return list(dict.fromkeys(each for _, _, terms in self.answers for each in terms.sums()))

    def prospect(self, game: Campaign) -> str:
        return ", ".join(f"{formatting.percent(Fraction(faces, 6))} {name}" for faces, name, _ in self.answers)

    def deed(self, game: Campaign) -> str:
        return "to let the dice decide"


def _by_the_dice(kind: type[Decision], what: str, faces: Callable[[Any], Faces]) -> AnyAction:
    def plan(game: Campaign, scene: Scene, tap: AnyTap) -> Terms:
        answers = tuple(
            (count, name, replace(tap, action=action).terms(game, scene)) for count, name, action in faces(tap.about)
        )
        return Whim(tuple((count, terms.record) for count, _, terms in answers), answers)

    def controls(game: Campaign, decision: Decision) -> list[Control]:
        return [Control(style="usual")] if game.house.solo == "on" and not decision.is_live else []

    plan.__doc__ = f"With the house rule solo, let 1D decide {what}."
    return Action("dice", "Let the dice decide", _RIGHT, plan, controls, kind)


def _what_they_take(boarded: Boarded) -> Faces:
    if boarded.standoff.foe.is_patrol:
        return (1, "spared", settlements.SPARE), (3, "plundered", settlements.PLUNDER), (2, "seized", settlements.SEIZE)
    return (3, "spared", settlements.SPARE), (3, "plundered", settlements.PLUNDER)  # to be stripped would end the game


def _fail(game: Campaign, scene: Scene, tap: Tap[JobInHand]) -> Campaign:
    """End a task that the crew could not do."""
    scene.headline(f"The crew cannot finish the job {tap.about.job.name}", "warning")
    return jobs.fail(game, scene, tap.about.job)


_FAIL = Action("fail", "Failed", REFEREE, plain(_fail), decision=JobInHand)
_RIGHT = TRUSTED.even_in(HOSTILE_SHIP, misjumps.LOST_IN_JUMP)
_SENTENCES = (5, "a fine", sentences.FINE_AS_A_DEBT), (1, "prison", sentences.IMPRISON)
_TASKS = (2, "it fails", _FAIL), (4, "it succeeds", job_taps.DONE)
_MISJUMPS = (1, "lost", misjumps.LOSE_THE_SHIP), (5, "spared", misjumps.SPARE_THE_SHIP)
_BANKS = (3, "wanted", mortgage.MARK_WANTED), (3, "the bank waits", mortgage.OVERLOOK)
_GRANTS = (2, "withheld", joining.WITHHOLD), (4, "granted", joining.GRANT)
ACTIONS = (
    _by_the_dice(sentences.Sentencing, "between a fine and prison", lambda _: _SENTENCES),
    _by_the_dice(Boarded, "what a hostile ship takes", _what_they_take),
    _by_the_dice(JobInHand, "whether a task is done", lambda _: _TASKS),
    _by_the_dice(misjumps.LostShip, "whether the ship is lost", lambda _: _MISJUMPS),
    _by_the_dice(mortgage.Skipping, "whether the ship has skipped", lambda _: _BANKS),
    _by_the_dice(joining.Grant, "whether a career's ship or membership is granted", lambda _: _GRANTS),
)
