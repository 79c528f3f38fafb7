"""The usual steps of a port call, as controls. A card shows those that its rule suggests, if they can work."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, Self

from rules.core import characters, formatting
from rules.core.controls import Answer, Item, Viewer
from rules.core.decisions import Decision, Option, Prompt
from rules.core.dice import DiceNeeded
from rules.core.refusal import Refusal
from rules.core.rights import APPROVED, CLOCK, PLAY, REFEREE, Options, When
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Person
from rules.core.state.vessel import Direction
from rules.core.state.world import World
from rules.encounters import meetings
from rules.law import advice, customs, declarations, odds
from rules.ship import topping_up
from rules.travel import jumps, placing, visits
from rules.worlds import hexes

AFTER_A_DECISION = ("customs", "resupply", "market", "jump")
_PRESENTERS: dict[str, Direction] = {"presenter": "import", "exporter": "export"}
_DIRECTIONS: dict[str, Direction] = {"customs": "import", "export": "export"}


def customs_is_next(game: Campaign) -> bool:
    """On the way out, only for a lot that is sold."""
    return any(lot.sale or not game.visit.leaving for lot in declarations.waiting(game, "import"))


def _picks_another(game: Campaign, person: Person, options: Options) -> bool:
    return not any(str(member.id) in options["values"] and member.played_by(person) for member in game.crew)


_PRESENTING = PLAY.but(characters.AS_ANOTHER)


_PICKING = PLAY.but(When(characters.AS_ANOTHER.says, APPROVED.if_open("asks"), _picks_another))


class InPort(Decision):
    """Open for as long as a visit lasts."""

    route = "port"
    waits = False
    on_request = True
    stale = "That button is from another port call, or its offer has lapsed. `/status` shows this one."

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        return [cls(game.visit.opened)]


def picked_world(scene: Scene, answer: Answer) -> World:
    for world in answer.nearby:
        if str(world.id) in answer.values:
            scene.picked = world.label
            return world
    raise Refusal("That world is no longer in range. `/status` shows those that are.", code="out_of_jump_range")


def destinations(game: Campaign, nearby: Sequence[World]) -> tuple[Item, ...]:
    """Those with passengers or freight aboard first."""
    bound = visits.bound_for(game)
    labels, items = Counter(world.label for world in nearby), []
    for world in sorted(nearby, key=lambda world: world.id not in bound):
        facts = ["passengers or freight aboard"] if world.id in bound else []
        facts += [formatting.count(hexes.distance(game, world) or 0, "parsec"), visits.summary(game, world)]
        label = world.label if labels[world.label] == 1 else f"{world.label} ({world.hex})"
        items.append(Item(str(world.id), label, ", ".join(facts)))
    return tuple(items)


def why_no_jump(game: Campaign, scene: Scene, nearby: Sequence[World]) -> str:
    """Empty if the nearest world can be reached, or if there is no telling."""
    if not nearby:
        adrift = game.ship and game.visit.in_deep_space
        return (
            "No world is within one jump. The referee can put the ship anywhere with `/world edit`." if adrift else ""
        )
    try:
        jumps.jump(game, scene.rehearsal(), nearby[0], force=False, inside=None)
    except DiceNeeded:
        pass
    except Refusal as reason:
        return str(reason)
    return ""


class PortCall(InPort):
    """The next steps of a port call."""

    rights: ClassVar = {
        "encounter": PLAY,
        "outbound": PLAY,
        "customs": _PRESENTING,
        "export": _PRESENTING,
        "presenter": _PICKING,
        "exporter": _PICKING,
        "resupply": PLAY,
        "place": REFEREE,
        "jump": CLOCK,
    }

    def prompt(self, game: Campaign) -> Prompt:
        anyone, free = tuple(Item(str(member.id), member.name) for member in game.aboard), not game.inspection
        lands, loads = free and customs_is_next(game), free and bool(declarations.waiting(game, "export"))
        land, load = partial(self.present, "import"), partial(self.present, "export")
        is_new, way_out = free and not game.visit.encountered, free and not meetings.is_rolled(game, "outbound")
        options = [
            Option("encounter", "Encounter", partial(self.encounter, "inbound"), style="usual", offered=is_new),
            Option("outbound", "Encounter on the way out", partial(self.encounter, "outbound"), offered=way_out),
            Option("customs", "Customs", land, style="usual", offered=lands),
            Option("export", "Export customs", load, style="usual", offered=loads),
            Option(
                "presenter", "Someone with better odds presents…", land, items=anyone, offered=lands, follows="customs"
            ),
            Option(
                "exporter", "Someone with better odds exports…", load, items=anyone, offered=loads, follows="export"
            ),
            Option("resupply", "Resupply", self.resupply, offered=game.ship is not None),
            Option("place", "Place the ship", self.place, offered=game.visit.spot is not None, needs_worlds=True),
            Option("jump", "Jump to…", self.jump, needs_worlds=True, follows="departure" if game.visit.leaving else ""),
        ]
        return Prompt("", options)

    def offers(self, game: Campaign, options: Sequence[Option], viewer: Viewer) -> Sequence[Option]:
        return [fitted for option in options if (fitted := _fitted(game, option, viewer))]

    def encounter(self, leg: meetings.Leg, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        if game.visit.encountered if leg == "inbound" else meetings.is_rolled(game, leg):
            raise Refusal("That encounter has been rolled. Use `/encounter` for another leg.", code="encounter_rolled")
        return meetings.encounter(game, scene, meetings.Circumstances(leg))

    def present(self, direction: Direction, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        who = next((member.name for member in game.aboard if str(member.id) in answer.values), None)
        if answer.values and not who:
            raise Refusal("They are no longer aboard. `/crew list` shows where everyone is.", code="not_aboard")
        return customs.present(game, scene, declarations.Presentation(direction, who))

    def resupply(self, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        return topping_up.top_up(game, scene)

    def place(self, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        world = _in_the_same_hex(game, answer.nearby)
        if not world:
            raise Refusal(
                "No world is in the ship's hex now. `/world edit` can put the ship anywhere.", code="no_world_in_hex"
            )
        scene.stake(world.label, "The ship is placed at")
        return placing.edit_world(game, scene, world, world, here=True, similar=[])

    def jump(self, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        return jumps.jump(game, scene, picked_world(scene, answer), force=False, inside=None, asks="always")


def _in_the_same_hex(game: Campaign, nearby: Sequence[World]) -> World | None:
    return next((world for world in nearby if hexes.distance(game, world) == 0), None)


def _fitted(game: Campaign, option: Option, viewer: Viewer) -> Option | None:
    """For this user, and these worlds. None leaves it out."""
    if option.key in _DIRECTIONS:
        usual = advice.usual_prospect(game, viewer.user, declarations.waiting(game, _DIRECTIONS[option.key]))
        return replace(option, style=odds.style_for(usual.arrest)) if usual else option
    if option.key == "resupply":
        return replace(option, label=topping_up.label(game))
    if option.key == "place":
        world = _in_the_same_hex(game, viewer.nearby)
        return replace(option, label=f"Place the ship at {world.label}") if world else None
    if direction := _PRESENTERS.get(option.key):
        items = tuple(
            Item(str(member.id), member.name, odds.prospect_in_words(prospect, direction))
            for member, prospect in advice.better_presenters(game, viewer.user, declarations.waiting(game, direction))
        )
    elif option.key == "jump":
        items = destinations(game, viewer.nearby)
    else:
        return option
    return replace(option, items=items) if items else None
