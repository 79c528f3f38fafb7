"""Define what every stage of a criminal case has in common, including the referee's power to overrule it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

from rules.basics.records import replace
from rules.engine.actions import Action, Control, Tap
from rules.engine.decisions import Decision, Prompt
from rules.engine.rights import REFEREE
from rules.engine.scene import Scene
from rules.engine.sums import Sum
from rules.engine.terms import Plain, Terms
from rules.money import purse
from rules.state.campaign import Campaign
from rules.state.people import Case, Character


@dataclass(frozen=True)
class CaseDecision(Decision):
    """Represent a decision about one character's case."""

    suspect_id: int
    case: Case

    stages: ClassVar[tuple[str, ...]]  # the values of `Case.stage` in which this decision is open

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        cases = [(member.id, member.case) for member in game.crew if member.case]
        return [cls(case.pause, id, case) for id, case in cases if case.stage in cls.stages]

    def suspect(self, game: Campaign) -> Character:
        return game.character(self.suspect_id)


class DecidedCase(CaseDecision):
    """Represent a case that is over, but that the referee can still overrule."""

    stages = ("prison", "brig", "closed")
    waits = False

    def prompt(self, game: Campaign) -> Prompt:
        return Prompt("", about=self.suspect(game).name)


def _overrule_controls(game: Campaign, decision: CaseDecision) -> list[Control]:
    """Return a button that is tied to the arrest, so that it keeps working through every stage of the case."""
    return [Control(token=str(decision.case.opened))]


def _overrule(game: Campaign, scene: Scene, tap: Tap[CaseDecision]) -> Terms:
    """Dismiss an arrest or a sentence, and refund what the case cost."""
    suspect, case = tap.about.suspect(game), tap.about.case
    refund = (Sum("Refund, if it is overruled", case.paid),) if case.paid else ()
    return Plain(partial(_dismiss, suspect=suspect, case=case), refund)


def _dismiss(game: Campaign, scene: Scene, suspect: Character, case: Case) -> Campaign:
    scene.headline(f"The referee dismisses {suspect.name}'s {'sentence' if case.sentence else 'arrest'}", "good")
    records = tuple(record for record in suspect.records if not (case.left_record and record.world == case.world))
    free = replace(suspect, case=None, records=records)
    if not suspect.free:
        left_at = None if case.opened > game.vessel.departed else case.world
        free = free.moved("ashore", left_at) if case.taken_ashore else free.moved("aboard")
    cleared = ", with no record from this case" if case.left_record else ""
    scene.say(f"{free.name} is {free.where}{cleared}.")
    scene.say("Flags and lots stand, and the dice stay in the log.")
    if case.paid:
        game = purse.receive(game, scene, case.paid, f"Refund in {suspect.name}'s case", "law")
    return game.with_character(free)


OVERRULE = Action("overrule", "Overrule", REFEREE, _overrule, _overrule_controls, CaseDecision)
