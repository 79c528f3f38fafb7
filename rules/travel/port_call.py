"""The usual next steps of a port call, to save typing on a phone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, Self

from rules.core import characters
from rules.core.choices import Choice, Option, Prompt
from rules.core.controls import Answer, Item
from rules.core.refusal import Refusal
from rules.core.rights import APPROVED, PLAY, Options, When
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Person
from rules.core.state.vessel import Direction
from rules.encounters import meetings
from rules.law import advice, customs, declarations, odds


def encounter_is_next(game: Campaign) -> bool:
    return not game.visit.encountered


def customs_is_next(game: Campaign) -> bool:
    return not game.visit.leaving and bool(declarations.waiting(game, "import"))


def _picks_another(game: Campaign, person: Person, options: Options) -> bool:
    return not any(str(member.id) in options["values"] and member.played_by(person) for member in game.crew)


_PRESENTING = PLAY.but(characters.AS_ANOTHER)
_PICKING = PLAY.but(When(characters.AS_ANOTHER.says, APPROVED.if_open("asks"), _picks_another))
_PRESENTERS: dict[str, Direction] = {"presenter": "import", "exporter": "export"}


class PortCall(Choice):
    """The next steps of a port call."""

    rights: ClassVar = {
        "encounter": PLAY,
        "customs": _PRESENTING,
        "export": _PRESENTING,
        "presenter": _PICKING,
        "exporter": _PICKING,
    }
    route = "port"
    waits = False
    on_request = True
    stale = "That button is from another port call. `/status` shows this one."

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        return [cls(game.visit.opened)]

    def prompt(self, game: Campaign) -> Prompt:
        anyone = tuple(Item(str(member.id), member.name) for member in game.aboard)
        can_export = bool(declarations.waiting(game, "export"))
        options = [
            Option("encounter", "Roll an encounter", self.encounter, style="usual", offered=encounter_is_next(game)),
            Option(
                "customs",
                "Go to customs",
                partial(self.present, "import"),
                style="usual",
                offered=customs_is_next(game),
            ),
            Option(
                "export", "Load through customs", partial(self.present, "export"), style="usual", offered=can_export
            ),
            Option(
                "presenter",
                "Someone with better odds presents",
                partial(self.present, "import"),
                items=anyone,
                offered=customs_is_next(game),
                follows="customs",
            ),
            Option(
                "exporter",
                "Someone with better odds exports",
                partial(self.present, "export"),
                items=anyone,
                offered=can_export,
                follows="export",
            ),
        ]
        return Prompt("", options)

    def offers(self, game: Campaign, user: Person) -> Sequence[Option]:
        """Of the presenters, only those who would do better than the one that the button sends for this user."""
        found = []
        for option in self.prompt(game).options:
            if option.offered and option.key in _PRESENTERS:
                better = advice.better_presenters(game, user, declarations.waiting(game, _PRESENTERS[option.key]))
                items = tuple(
                    Item(str(member.id), member.name, odds.prospect_in_words(prospect)) for member, prospect in better
                )
                option = replace(option, items=items, offered=bool(items))
            found.append(option)
        return found

    def encounter(self, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        if game.visit.encountered:
            raise Refusal("That encounter has been rolled. Use `/encounter` for another leg.")
        return meetings.encounter(game, scene, meetings.Request())

    def present(self, direction: Direction, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        who = next((member.name for member in game.aboard if str(member.id) in answer.values), None)
        if answer.values and not who:
            raise Refusal("They are no longer aboard. `/crew list` shows where everyone is.")
        return customs.present(game, scene, declarations.Request(direction, who))
