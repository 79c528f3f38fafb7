"""What a patrol's boarding and a customs inspection share while they wait for a choice."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import ClassVar, Self

from rules.core import characters
from rules.core.controls import Answer
from rules.core.decisions import Decision, Option, Prompt
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character
from rules.core.state.vessel import Inspection
from rules.law import advice, bribery
from rules.law.bribery import BribeOrder
from rules.law.throws import Bribe


@dataclass(frozen=True)
class InspectionDecision(Decision):
    inspection: Inspection

    stage: ClassVar[str]
    name: ClassVar[str]
    holds_clock = True

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        inspection = game.inspection
        return [cls(inspection.pause, inspection)] if inspection and inspection.stage == cls.stage else []

    def require_clock_free(self, scene: Scene, force: bool) -> None:
        if not force:
            raise Refusal(
                f"{self.name} is open, so the clock cannot move. "
                "`/status` has its buttons; the referee can also force it.",
                code="inspection_open",
            )
        scene.cite("open-inspection")

    def presenter(self, game: Campaign) -> Character:
        return game.character(self.inspection.presenter)

    def ask_presenter(self, game: Campaign, options: Sequence[Option], notes: Sequence[str] = ()) -> Prompt:
        presenter = self.presenter(game)
        return Prompt(f"{presenter.name}, your call", options, presenter.player or game.first_referee, notes)


class BribeDecision(InspectionDecision):
    """An officer or a patrol will hear an offer."""

    def bribes(self, game: Campaign, briber: Character) -> list[Bribe]:
        return bribery.worth_offering(game, briber, self.inspection.law or 0, self.inspection.mood)

    @abstractmethod
    def weigh(self, game: Campaign, bribe: Bribe) -> tuple[str, tuple[Fraction, ...]]:
        """Its prospect in words, and its merits."""

    @abstractmethod
    def offer(self, game: Campaign, scene: Scene, briber: Character, bribe: Bribe, answer: Answer) -> Campaign: ...

    def bribe_options(self, game: Campaign) -> list[Option]:
        """The presenter's, and those of whoever aboard is better at it."""
        presenter, best = self.presenter(game), advice.best_briber(game)
        better = best if best and best.bribery > presenter.bribery else None
        options = []
        for key, briber, answer in (("bribe", presenter, self.bribe), ("briber", better, self.best_bribes)):
            offers = {}
            for bribe in self.bribes(game, briber) if briber else ():
                prospect, merits = self.weigh(game, bribe)
                label = f"{better.name} bribes {bribe.level}" if better and briber is better else f"Bribe {bribe.level}"
                offers[bribe.level] = Option(
                    f"{key}:{bribe.level}", label, partial(answer, bribe.level), prospect, merits=merits
                )
            lowest = Bribe(1, (briber or presenter).bribery, self.inspection.law or 0, self.inspection.mood)
            options += bribery.options(offers, answer, lowest, key)
        return options

    def bribe(self, level: int, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        return self.offer(game, scene, *self.pressed_bribe(game, scene, level), answer)

    def best_bribes(self, level: int, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        briber = advice.best_briber(game)
        if not briber or briber.bribery < level:
            raise Refusal(
                "Nobody aboard has that much Bribery now. `/status` shows what can be done.", code="nobody_can_bribe"
            )
        bribe = bribery.bribe_for(scene, briber, BribeOrder(level), self.inspection.law or 0, self.inspection.mood)
        return self.offer(game, scene, briber, bribe, answer)

    def notes_on_bribes(self, game: Campaign, if_refused: str) -> list[str]:
        return [if_refused if self.bribes(game, self.presenter(game)) else "The purse cannot cover a bribe."]

    def pressed_bribe(self, game: Campaign, scene: Scene, level: int) -> tuple[Character, Bribe]:
        """The button is the presenter's, unless another player with a character aboard presses it."""
        briber = presenter = self.presenter(game)
        if not scene.referee and not presenter.played_by(scene.actor):
            briber = next((member for member in characters.own(game, scene) if member.where == "aboard"), presenter)
        if briber.bribery < level <= presenter.bribery:
            raise Refusal(
                f"Those odds are {presenter.name}'s, and level {level} is beyond {briber.name}'s skill. "
                f"To try it anyway, use `/bribe level:{level}`.",
                code="bribe_beyond_skill",
            )
        return briber, bribery.bribe_for(
            scene, briber, BribeOrder(level), self.inspection.law or 0, self.inspection.mood
        )
