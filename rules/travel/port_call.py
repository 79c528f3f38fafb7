"""The usual next steps of a port call, to save typing on a phone."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar, Self

from rules.core import characters
from rules.core.choices import Choice, Option, Prompt
from rules.core.controls import Answer, Item, Viewer
from rules.core.frozen import replace
from rules.core.refusal import Refusal
from rules.core.rights import APPROVED, PLAY, REFEREE, Options, When
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Person
from rules.core.state.vessel import Direction
from rules.core.state.world import World
from rules.encounters import meetings
from rules.law import advice, customs, declarations, odds
from rules.travel import placing
from rules.worlds import hexes


def encounter_is_next(game: Campaign) -> bool:
    return not game.visit.encountered


def customs_is_next(game: Campaign) -> bool:
    return not game.visit.leaving and bool(declarations.waiting(game, "import"))


def _picks_another(game: Campaign, person: Person, options: Options) -> bool:
    return not any(str(member.id) in options["values"] and member.played_by(person) for member in game.crew)


_PRESENTING = PLAY.but(characters.AS_ANOTHER)
_PICKING = PLAY.but(When(characters.AS_ANOTHER.says, APPROVED.if_open("asks"), _picks_another))
_PRESENTERS: dict[str, Direction] = {"presenter": "import", "exporter": "export"}


def _in_the_same_hex(game: Campaign, nearby: Sequence[World]) -> World | None:
    return next((world for world in nearby if hexes.distance(game, world) == 0), None)


class PortCall(Choice):
    """The next steps of a port call."""

    rights: ClassVar = {
        "encounter": PLAY,
        "customs": _PRESENTING,
        "export": _PRESENTING,
        "presenter": _PICKING,
        "exporter": _PICKING,
        "place": REFEREE,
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
            Option("place", "Place the ship", self.place, offered=game.visit.spot is not None, needs_worlds=True),
        ]
        return Prompt("", options)

    def offers(self, game: Campaign, options: Sequence[Option], viewer: Viewer) -> Sequence[Option]:
        """Of the presenters, only those who would do better than the one that the button sends for this user."""
        found = []
        for option in options:
            if option.key in _PRESENTERS:
                lots = declarations.waiting(game, _PRESENTERS[option.key])
                items = tuple(
                    Item(str(member.id), member.name, odds.prospect_in_words(prospect))
                    for member, prospect in advice.better_presenters(game, viewer.user, lots)
                )
                found += [replace(option, items=items)] if items else []
            elif option.key == "place":
                world = _in_the_same_hex(game, viewer.nearby)
                found += [replace(option, label=f"Place the ship at {world.label}")] if world else []
            else:
                found.append(option)
        return found

    def place(self, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        world = _in_the_same_hex(game, answer.nearby)
        if not world:
            raise Refusal("No world is in the ship's hex now. `/world edit name:World here:True` places it anywhere.")
        return placing.edit_world(game, scene, world, world, here=True, similar=[])

    def encounter(self, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        if game.visit.encountered:
            raise Refusal("That encounter has been rolled. Use `/encounter` for another leg.")
        return meetings.encounter(game, scene, meetings.Request())

    def present(self, direction: Direction, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        who = next((member.name for member in game.aboard if str(member.id) in answer.values), None)
        if answer.values and not who:
            raise Refusal("They are no longer aboard. `/crew list` shows where everyone is.")
        return customs.present(game, scene, declarations.Request(direction, who))
