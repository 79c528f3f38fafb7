"""Help a ship that is stranded: its outlook, cold sleep, and the referee's rescue."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from math import ceil

from rules.basics import formatting, limits, parsing
from rules.basics.refusal import Refusal
from rules.engine import clock
from rules.engine.actions import Action, Control, Tap, plain
from rules.engine.controls import Field, Item, Viewer
from rules.engine.rights import PLAY, REFEREE
from rules.engine.scene import Scene
from rules.engine.steps import NEXT, Line, Step, warning
from rules.engine.sums import Sum
from rules.engine.terms import Plain, Terms
from rules.money import berthing, bills
from rules.people import characters
from rules.ship import cold_sleep, crew, crew_edits, damage, fuel, life_support, tanks, waiting
from rules.state.campaign import Campaign
from rules.state.money import Bill
from rules.state.world import World
from rules.travel import visits
from rules.travel.jumps import JUMP_DAYS
from rules.worlds import hexes

WORLDS_NAMED = 3


def outlook(game: Campaign, nearest: Sequence[World]) -> list[Step]:
    """Say what runs out first, and what it would take to reach the nearest worlds."""
    if not game.ship:
        return [Line("The ship is lost. The referee gives the campaign a new one with `/ship edit`.", NEXT)]
    by_distance = groupby(nearest, key=lambda world: hexes.distance(game, world) or 0)
    worlds = [
        Line(_way_over(game, parsecs), formatting.listing(world.label for world in same))
        for parsecs, same in by_distance
    ]
    return [*_supplies(game), *(worlds or [Line("The distance to any world is unknown.")])]


def _supplies(game: Campaign) -> list[Step]:
    days_left = {"Fuel for the power plant": tanks.PLANT.days_left(game), "Life support": life_support.days_left(game)}
    lines: list[Step] = []
    for days, supply in sorted((days, supply) for supply, days in days_left.items() if days is not None):
        lasts = f"lasts {formatting.count(days, 'day')}, until {formatting.date(game.day + days)}"
        told = f"{supply} {lasts if days else 'has run out'}."
        lines.append(Line(told) if lines else warning(told))
    return lines


def _way_over(game: Campaign, parsecs: int) -> str:
    """Give a distance, with the jumps, days and fuel that it would take."""
    ship = game.require_ship()
    away = formatting.count(parsecs, "parsec") if parsecs else "in this hex"
    if ship.design.jump == 0:
        return f"{away}, and the ship has no jump drive"
    jumps = max(ceil(parsecs / ship.design.jump), 1) if ship.design.jump else 1
    told = f"{away}; {formatting.count(jumps, 'jump')}, {jumps * JUMP_DAYS} days"
    if (aboard := tanks.fuel_aboard(game)) is None:
        return told
    fuel = tanks.jump_burn(ship, parsecs) + tanks.plant_burn(ship, jumps * JUMP_DAYS)
    enough = f"{tanks.in_tons(fuel - aboard)} more than is aboard" if fuel > aboard else "which the tanks hold"
    return f"{told} and {tanks.in_tons(fuel)} of fuel, {enough}"


def _freeze_button(game: Campaign, viewer: Viewer) -> list[Control]:
    has_a_player = any(member.player for member in game.aboard) or not any(member.player for member in game.crew)
    return [Control(shown=game.visit.in_deep_space and has_a_player and cold_sleep.has_a_free_berth(game))]


def _freeze(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Campaign:
    """Put your own character into a low berth."""
    for member in game.aboard:
        if member.played_by(scene.actor):
            return crew_edits.plan(game, scene, member.name, crew.Details(), "frozen").carry_out(game, scene)
    raise Refusal(
        "You play nobody who is awake and aboard. The referee freezes anyone with `/crew edit where:frozen`.",
        code="nobody_aboard",
    )


def _sleepers_select(game: Campaign, viewer: Viewer) -> list[Control]:
    frozen = [member for member in game.crew if member.frozen]
    return [Control.select([Item(str(member.id), member.name) for member in frozen])]


def _wake(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Wake a character from cold sleep, which they may not survive."""
    sleeper = characters.with_id(game, int(tap.require_pick().value))
    return crew_edits.plan(game, scene, sleeper.name, crew.Details(), "aboard")


FREEZE = Action(
    "freeze",
    "Freeze my character",
    PLAY,
    plain(_freeze),
    _freeze_button,
    offered_at=("anywhere", "deep space"),
    prominence=62,
)
WAKE = Action(
    "wake",
    "Wake from cold sleep…",
    PLAY,
    _wake,
    _sleepers_select,
    offered_at=("anywhere", "held up", "arrival"),
    prominence=60,
)


def plan(game: Campaign, scene: Scene, to: World, days: int, cost: int) -> Terms:
    """Plan a rescue, whose days pass whatever the stores."""
    game.require_ship()
    if to.id == game.here:
        raise Refusal(f"The ship is at {to.label} already. Name another world.", code="already_there")
    waiting.require_time(game, scene, days, True, "A rescue", "")
    due = *berthing.sums(game, 0), *scene.hooks.due_on_arrival(game, to.id, game.day + days), Sum("Rescue", -cost)
    return Plain(partial(_rescue, to=to, days=days, cost=cost), due)


def _rescue(game: Campaign, scene: Scene, to: World, days: int, cost: int) -> Campaign:
    """Let the days pass, have the ship arrive at a world, and then bill the cost."""
    scene.headline(f"The {game.name} is rescued, and reaches {to.label} on {formatting.date(game.day + days)}", "good")
    game = visits.depart(berthing.charge(game, scene), scene)
    scene.reach("arrival")
    game = visits.arrive(clock.advance(game, scene, days), scene, to)
    game = bills.charge(game, scene, Bill("Rescue", cost, "losses"))
    scene.steps += damage.warnings(game)
    life_support.warn_if_low(game, scene)
    return game


def _form_when_stranded(game: Campaign, viewer: Viewer) -> list[Control]:
    form = (
        Field("to", "The world that it is brought to", viewer.nearby[0].label if viewer.nearby else "", world=True),
        Field("days", "How many days pass", "30"),
        Field("cost", "What it costs, if anything", "Cr50,000", required=False),
    )
    return [Control(form=form)] if game.ship and (game.visit.in_deep_space or _is_out_of_fuel(game)) else []


def _is_out_of_fuel(game: Campaign) -> bool:
    return game.world is not None and game.world.port != "?" and not fuel.could_jump_on(game, game.world)


def _rescue_as_typed(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Bring a stranded ship to a world."""
    days = parsing.whole(tap.answer.field("days") or "", "A number of days", 0, limits.DAYS)
    cost = parsing.price(tap.answer.field("cost") or "0", "A rescue's cost")
    return plan(game, scene, tap.require_world(), days, cost)


RESCUE = Action(
    "rescue", "Rescue (referee)", REFEREE, _rescue_as_typed, _form_when_stranded, needs_worlds=True, lasting=True
)
