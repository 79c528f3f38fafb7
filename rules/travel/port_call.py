"""The usual next steps of a port call, to save typing on a phone."""

from collections.abc import Sequence
from typing import Self

from rules.core.choices import Choice, Option, Prompt
from rules.core.controls import Answer
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.encounters import meetings
from rules.law import customs, declarations


def encounter_is_next(game: Campaign) -> bool:
    return not game.visit.encountered


def customs_is_next(game: Campaign) -> bool:
    return not game.visit.leaving and bool(declarations.waiting(game, "import"))


class PortCall(Choice):
    """Open for the whole of each visit."""

    route = "port"
    waits = False
    on_request = True
    stale = "That button is from another port call. `/status` shows this one."

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        return [cls(game.visit.opened)]

    def prompt(self, game: Campaign) -> Prompt:
        options = [
            Option("encounter", "Roll an encounter", self.encounter, style="usual", offered=encounter_is_next(game)),
            Option("customs", "Go to customs", self.customs, style="usual", offered=customs_is_next(game)),
        ]
        return Prompt("", options)

    def encounter(self, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        if game.visit.encountered:
            raise Refusal("That encounter has been rolled. Use `/encounter` for another leg.")
        return meetings.encounter(game, scene, meetings.Request())

    def customs(self, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        return customs.present(game, scene, declarations.Request())
