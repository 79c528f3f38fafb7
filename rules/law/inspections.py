"""Define what the decisions of a patrol's boarding and of a customs inspection have in common."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.actions import Action, Control, Tap
from rules.engine.decisions import Decision, Prompt
from rules.engine.rights import PLAY
from rules.engine.scene import Scene
from rules.engine.situations import BOARDING, INSPECTION
from rules.engine.terms import Terms
from rules.law import advice, bribery
from rules.law.bribery import BribeOrder
from rules.law.throws import Bribe
from rules.people import characters
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.vessel import Inspection
from rules.state.world import World


@dataclass(frozen=True)
class InspectionDecision(Decision):
    """Represent an inspection or a boarding that waits for a tap."""

    inspection: Inspection

    stage: ClassVar[str]  # the `Inspection.stage` in which this decision is open

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        inspection = game.inspection
        return [cls(inspection.pause, inspection)] if inspection and inspection.stage == cls.stage else []

    def presenter(self, game: Campaign) -> Character:
        """Return the character who deals with the officer or the patrol."""
        return game.character(self.inspection.presenter)

    def ask_presenter(self, game: Campaign, notes: Sequence[str] = ()) -> Prompt:
        """Return a prompt for the presenter's player, or for the referee if the presenter has no player."""
        presenter = self.presenter(game)
        return Prompt(f"{presenter.name}, your call", presenter.player or game.first_referee, notes)


class BribeDecision(InspectionDecision):
    """Represent a decision in which an officer or a patrol will hear the offer of a bribe."""

    @abstractmethod
    def weigh(self, game: Campaign, bribe: Bribe) -> Control:
        """Return the control for a bribe, with its merits and its colour."""

    @abstractmethod
    def terms_of(self, game: Campaign, scene: Scene, briber: Character, bribe: Bribe, base: World | None) -> Terms:
        """State the terms of a bribe. `base` is the navy base to which a naval arrest would lead."""

    def bribes(self, game: Campaign, briber: Character) -> list[Bribe]:
        """List the bribes that are worth offering for this briber."""
        return bribery.worth_offering(game, briber, self.inspection.law or 0, self.inspection.mood)

    def plan(self, game: Campaign, scene: Scene, briber: Character, order: BribeOrder, base: World | None) -> Terms:
        """Plan this briber's offer, checking that the user may act for them."""
        bribe = bribery.bribe_for(game, scene, briber, order, self.inspection.law or 0, self.inspection.mood)
        return self.terms_of(game, scene, briber, bribe, base)

    def better_briber(self, game: Campaign) -> Character | None:
        """Return whoever aboard has the most Bribery, if that is more than the presenter has."""
        best = advice.best_briber(game)
        return (
            best if best and characters.bribery(game, best) > characters.bribery(game, self.presenter(game)) else None
        )

    def bribe_controls(self, game: Campaign, briber: Character | None, label: str) -> list[Control]:
        """Return a control for each bribe level, showing only those that are worth a try for this briber.

        With no briber all are hidden, and serve only to answer the buttons of earlier cards.
        """
        worthwhile = {bribe.level: self.weigh(game, bribe) for bribe in self.bribes(game, briber)} if briber else {}
        return bribery.controls(worthwhile, label)

    def ask_about_bribes(self, game: Campaign, if_refused: str) -> Prompt:
        """Ask the presenter, and the player of any better briber, with a warning of what a refused bribe costs."""
        if not self.bribes(game, self.presenter(game)):
            return self.ask_presenter(game, ["The purse cannot cover a bribe."])
        prompt = self.ask_presenter(game, [if_refused])
        if not (better := self.better_briber(game)):
            return prompt
        player = better.player
        whose = f"{better.name}'s bribes are for {player.name if player else 'the referee'} to offer."
        return replace(prompt, notes=[*prompt.notes, whose], others=[player] if player else [])


def _presenter_bribe_controls(game: Campaign, decision: BribeDecision) -> list[Control]:
    return decision.bribe_controls(game, decision.presenter(game), "Bribe")


def _bribe(game: Campaign, scene: Scene, tap: Tap[BribeDecision]) -> Terms:
    """Bribe the officer or the patrol, as the presenter."""
    return tap.about.plan(game, scene, tap.about.presenter(game), BribeOrder(tap.control.variant or 1), tap.navy_base)


def _best_briber_controls(game: Campaign, decision: BribeDecision) -> list[Control]:
    """Return the bribe controls of the best briber aboard, which are shown only if they beat the presenter."""
    better = decision.better_briber(game)
    return decision.bribe_controls(game, better, f"{better.name} bribes" if better else "Bribe")


def _bribe_as_the_best(game: Campaign, scene: Scene, tap: Tap[BribeDecision]) -> Terms:
    """Have whoever aboard is best at Bribery make the offer."""
    briber, level = advice.best_briber(game), tap.control.variant or 1
    if not briber or characters.bribery(game, briber) < level:
        raise Refusal(
            "Nobody aboard has that much Bribery now. `/status` shows what can be done.", code="nobody_can_bribe"
        )
    return tap.about.plan(game, scene, briber, BribeOrder(level), tap.navy_base)


_BRIBING = PLAY.even_in(BOARDING, INSPECTION).but(replace(characters.AS_ANOTHER, only_typed=True))
BRIBE = Action("bribe", "Bribe", _BRIBING, _bribe, _presenter_bribe_controls, BribeDecision)
BRIBE_AS_THE_BEST = Action("briber", "Bribe", _BRIBING, _bribe_as_the_best, _best_briber_controls, BribeDecision)
