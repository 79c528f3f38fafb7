"""What a patrol's boarding and a customs inspection share while they wait for a choice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from rules.core import characters
from rules.core.choices import Choice, Option, Prompt
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character
from rules.core.state.vessel import Inspection
from rules.law import advice, bribery, odds
from rules.law.bribery import Offer
from rules.law.throws import Bribe


@dataclass(frozen=True)
class InspectionChoice(Choice):
    inspection: Inspection

    stage: ClassVar[str]
    name: ClassVar[str]

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        inspection = game.inspection
        return [cls(inspection.pause, inspection)] if inspection and inspection.stage == cls.stage else []

    def require_clock_free(self, scene: Scene, force: bool) -> None:
        if not force:
            raise Refusal(
                f"{self.name} is open, so the clock cannot move. "
                "`/status` has its buttons; the referee can also add `force:True`."
            )
        scene.cite("open-inspection")

    def presenter(self, game: Campaign) -> Character:
        return game.character(self.inspection.presenter)

    def ask_presenter(self, game: Campaign, options: Sequence[Option], notes: Sequence[str] = ()) -> Prompt:
        presenter = self.presenter(game)
        return Prompt(f"{presenter.name}, your call", options, presenter.player or game.first_referee, notes)

    def bribes(self, game: Campaign, briber: Character) -> list[Bribe]:
        return bribery.worth_offering(game, briber, self.inspection.law or 0, self.inspection.mood)

    def notes_on_bribes(self, game: Campaign, if_refused: str) -> list[str]:
        presenter = self.presenter(game)
        notes = [if_refused if self.bribes(game, presenter) else "The purse cannot cover a bribe."]
        best = advice.best_briber(game) or presenter
        if best.bribery > presenter.bribery and (better := self.bribes(game, best)):
            chances = odds.bribe_in_words(better[0])
            notes.append(f"{best.name} (Bribery {best.bribery}) could `/bribe` instead: level 1 is {chances}.")
        return notes

    def pressed_bribe(self, game: Campaign, scene: Scene, level: int) -> tuple[Character, Bribe]:
        """The button is the presenter's, unless another player with a character aboard presses it."""
        briber = presenter = self.presenter(game)
        if not scene.referee and not presenter.played_by(scene.actor):
            briber = next((member for member in characters.own(game, scene) if member.where == "aboard"), presenter)
        if briber.bribery < level <= presenter.bribery:
            raise Refusal(
                f"Those odds are {presenter.name}'s, and level {level} is beyond {briber.name}'s skill. "
                f"To try it anyway, use `/bribe level:{level}`."
            )
        return briber, bribery.terms(scene, briber, Offer(level), self.inspection.law or 0, self.inspection.mood)
