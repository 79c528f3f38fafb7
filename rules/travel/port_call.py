"""Declare the actions of a port call that every campaign has: the encounters, customs and the jump."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from rules.basics import formatting
from rules.basics.records import remembered, replace
from rules.basics.refusal import Refusal
from rules.encounters import meetings
from rules.engine import clock
from rules.engine.actions import Action, Control, Tap
from rules.engine.controls import Item, Viewer
from rules.engine.reports import Moment
from rules.engine.rights import APPROVED, CLOCK, FORCE, PICKED, PLAY, REFEREE, SECRET, Options, When, given
from rules.engine.scene import Scene
from rules.engine.situations import BOARDING, INSPECTION
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.law import advice, customs, declarations, odds
from rules.people import characters
from rules.ship import fuel
from rules.state.campaign import Campaign
from rules.state.money import Job
from rules.state.people import Person
from rules.state.vessel import Direction
from rules.state.world import World
from rules.travel import jumps, placing, stays, visits
from rules.worlds import hexes

# Encounters.


def _is_rolled_already(game: Campaign, person: Person, options: Options) -> bool:
    """Tell whether the leg would be thrown again. During a boarding, the command only shows that."""
    return not game.inspection and meetings.is_rolled(game, options.get("leg") or "inbound")


def _names_another(game: Campaign, person: Person, options: Options) -> bool:
    """Tell whether `who` was typed, and names a character who is not the user's own."""
    return bool(options.get("who")) and characters.AS_ANOTHER.applies(game, person, options)


_ENCOUNTER_RIGHT = PLAY.even_in(BOARDING).but(
    SECRET,
    given(REFEREE, "ship"),
    When("again on the same leg", APPROVED, _is_rolled_already, only_typed=True),
    replace(characters.AS_ANOTHER, applies=_names_another, only_typed=True),
)


def _inbound_controls(game: Campaign, viewer: Viewer) -> list[Control]:
    return [Control(style="usual", shown=not game.inspection and not game.visit.encountered)]


def _meet_inbound(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Roll the encounter on the way in."""
    _require_unrolled(game.visit.encountered)
    return meetings.plan(game, scene, meetings.Circumstances("inbound"))


def _outbound_controls(game: Campaign, viewer: Viewer) -> list[Control]:
    return [Control(shown=not game.inspection and not meetings.is_rolled(game, "outbound"))]


def _meet_outbound(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Roll the encounter on the way out."""
    _require_unrolled(meetings.is_rolled(game, "outbound"))
    return meetings.plan(game, scene, meetings.Circumstances("outbound"))


def _require_unrolled(is_rolled: bool) -> None:
    if is_rolled:
        raise Refusal("That encounter has been rolled. Use `/encounter` for another leg.", code="encounter_rolled")


ENCOUNTER = Action(
    "encounter",
    "Encounter",
    _ENCOUNTER_RIGHT,
    _meet_inbound,
    _inbound_controls,
    keeps_dice=False,
    offered_at=("in port", "beginning", "arrival"),
    prominence=95,
)
OUTBOUND = Action(
    "outbound",
    "Encounter on the way out",
    _ENCOUNTER_RIGHT,
    _meet_outbound,
    _outbound_controls,
    keeps_dice=False,
    offered_at=("booking",),
    prominence=90,
)

# Customs.


def customs_is_next(game: Campaign) -> bool:
    """Tell whether lots wait to be landed. Once the ship is on its way out, only a lot that is sold counts."""
    return any(lot.sale or not game.visit.leaving for lot in declarations.waiting(game, "import"))


def _is_customs_due(game: Campaign, direction: Direction) -> bool:
    if game.inspection:
        return False
    return customs_is_next(game) if direction == "import" else bool(declarations.waiting(game, "export"))


def _customs_controls(direction: Direction, game: Campaign, viewer: Viewer) -> list[Control]:
    """Return the customs button, shown while lots wait and coloured by the risk for the viewer's usual presenter."""
    if not _is_customs_due(game, direction):
        return [Control(shown=False)]
    usual = advice.usual_prospect(game, viewer.user, declarations.waiting(game, direction))
    return [Control(style=odds.style_for(usual.arrest) if usual else "usual")]


def _presenter_controls(direction: Direction, game: Campaign, viewer: Viewer) -> list[Control]:
    """Return a select of those aboard whose odds beat those of the viewer's usual presenter.

    Everyone else aboard is a hidden item, since another user's card may have offered them.
    """
    lots = declarations.waiting(game, direction)
    better = advice.better_presenters(game, viewer.user, lots) if _is_customs_due(game, direction) else []
    items = [Item(str(member.id), member.name, odds.prospect_in_words(each, direction)) for member, each in better]
    listed = {member.id for member, _ in better}
    others = [member for member in game.hands if member.id not in listed]
    return [Control.select(items + [Item(str(member.id), member.name, shown=False) for member in others])]


def _import(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Take the lots that are to land through customs."""
    return customs.plan(game, scene, declarations.Presentation("import", tap.picked.label if tap.picked else None))


def _export(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Take the lots on the dock through customs, and load them."""
    return customs.plan(game, scene, declarations.Presentation("export", tap.picked.label if tap.picked else None))


def _picks_another(game: Campaign, person: Person, options: Options) -> bool:
    """Tell whether the picked presenter is someone other than the user's own character."""
    return not any(str(member.id) in options[PICKED] and member.played_by(person) for member in game.crew)


_TO_LAND: tuple[Moment, ...] = (
    "in port",
    "beginning",
    "arrival",
    "encounter",
    "answer",
    "new lot",
    "agreed sale",
    "import",
    "staying",
)

_TO_LOAD: tuple[Moment, ...] = ("in port", "on the dock", "staying")

_CUSTOMS_RIGHT = PLAY.even_in(BOARDING, INSPECTION).but(characters.AS_ANOTHER)
_PICK_PRESENTER_RIGHT = PLAY.but(When(characters.AS_ANOTHER.says, APPROVED, _picks_another))
CUSTOMS = Action(
    "customs",
    "Customs",
    _CUSTOMS_RIGHT,
    _import,
    partial(_customs_controls, "import"),
    offered_at=_TO_LAND,
    prominence=85,
)
EXPORT = Action(
    "export",
    "Export customs",
    _CUSTOMS_RIGHT,
    _export,
    partial(_customs_controls, "export"),
    offered_at=_TO_LOAD,
    prominence=80,
)
PRESENTER = Action(
    "presenter",
    "Someone with better odds presents…",
    _PICK_PRESENTER_RIGHT,
    _import,
    partial(_presenter_controls, "import"),
    offered_at=_TO_LAND,
    prominence=76,
)
EXPORTER = Action(
    "exporter",
    "Someone with better odds exports…",
    _PICK_PRESENTER_RIGHT,
    _export,
    partial(_presenter_controls, "export"),
    offered_at=_TO_LOAD,
    prominence=75,
)

# Leaving.


def destinations(game: Campaign, viewer: Viewer) -> Sequence[Control]:
    """Return a select of the worlds within one jump, starting with those of passengers, freight or a job."""
    return _destinations(game, tuple(viewer.nearby))


@remembered
def _destinations(game: Campaign, nearby: tuple[World, ...]) -> Sequence[Control]:
    bound, left = visits.bound_for(game), [member.name for member in visits.crew_left_behind(game)]
    labels, items = Counter(world.label for world in nearby), []
    arrival = game.day + stays.days_still_to_stay(game) + jumps.JUMP_DAYS
    with_business = bound | {job.to for job in game.jobs if job.taken}
    for world in sorted(nearby, key=lambda world: world.id not in with_business):
        facts = [f"leaves {formatting.shorten(formatting.listing(left), 30)} behind"] if left else []
        facts += [_job_in_a_few_words(job, arrival) for job in game.jobs if job.to == world.id][:2]
        facts += ["passengers or freight aboard"] if world.id in bound else []
        facts += [formatting.count(hexes.distance(game, world) or 0, "parsec"), visits.summary(game, world)]
        label = world.label if labels[world.label] == 1 else f"{world.label} ({world.hex})"
        items.append(Item(str(world.id), label, ", ".join(facts)))
    return [Control.select(items)]


def _job_in_a_few_words(job: Job, arrival: int) -> str:
    name = formatting.shorten(job.name, 20)
    return f"job {name}{'' if job.taken else ' on offer'}{' (late)' if job.is_late_on(arrival) else ''}"


def picked_world(tap: Tap[Viewer]) -> World:
    """Return the world that was picked from `destinations`."""
    id = int(tap.require_pick().value)
    return next(world for world in tap.about.nearby if world.id == id)


def _jump(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Jump to a world in range."""
    return jumps.plan(game, scene, picked_world(tap), jumps.Order(), is_a_tap=True)


def why_no_jump(game: Campaign, scene: Scene, nearby: Sequence[World]) -> str:
    """Plan a jump to the nearest world, and return why it is refused, or "" if it is not."""
    if not nearby:
        adrift = game.ship and game.visit.in_deep_space
        return "No world is within one jump." if adrift else ""
    try:
        jumps.plan(game, scene, nearby[0], jumps.Order()).require(game, scene)
    except Refusal as reason:
        if reason.code == "not_enough_fuel" and game.world:
            return _how_to_get_fuel(game, game.world)
        return f"The ship cannot reach even {nearby[0].label}, the nearest world. {reason}"
    return ""


def _how_to_get_fuel(game: Campaign, here: World) -> str:
    if fuel.kinds_at(game, here):
        return "The ship must take on fuel before it can jump."
    return f"The ship is stranded: {here.label} has no fuel for it. If help comes, the referee says so."


def _world_in_the_hex(game: Campaign, viewer: Viewer) -> World | None:
    return next((world for world in viewer.nearby if hexes.distance(game, world) == 0), None)


def _place_controls(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return a button that is shown only to a ship in deep space with a world in its hex."""
    return [Control(shown=bool(game.visit.spot and _world_in_the_hex(game, viewer)))]


@dataclass(frozen=True)
class Placing(Terms):
    """State the world at which a ship in deep space is to be put, and what is paid on arriving there."""

    to: int
    due: tuple[Sum, ...]
    world: World = field(compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        return placing.edit_world(game, scene, self.world, self.world, here=True, similar=[])

    def sums(self) -> Sequence[Sum]:
        return self.due

    def label(self, game: Campaign) -> str:
        return f"Place the ship at {self.world.label}"


def _place(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Put a ship in deep space at the world that has turned out to be in its hex."""
    world = _world_in_the_hex(game, tap.about)
    if not world:
        raise Refusal(
            "No world is in the ship's hex now. `/world edit` can put the ship anywhere.", code="no_world_in_hex"
        )
    clock.require_running(game, scene)
    return Placing(world.id, scene.hooks.due_on_arrival(game, world.id, game.day), world)


JUMP = Action(
    "jump",
    "Jump to…",
    CLOCK.but(FORCE),
    _jump,
    destinations,
    needs_worlds=True,
    offered_at=("anywhere", "deep space", "answer", "in the hold", "booking", "resupply", "rig", "repair", "leaving"),
    prominence=50,
)
PLACE = Action(
    "place",
    "Place the ship",
    REFEREE,
    _place,
    _place_controls,
    needs_worlds=True,
    offered_at=("anywhere", "deep space"),
    prominence=52,
)
