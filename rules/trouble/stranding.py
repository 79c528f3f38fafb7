"""Tell a crew in deep space what runs out first, and what it would take to reach a world."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from rules.basics import formatting
from rules.engine.steps import NEXT, Line, Step, warning
from rules.ship import life_support, tanks
from rules.state.campaign import Campaign
from rules.state.world import World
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
    if ship.jump == 0:
        return f"{away}, and the ship has no jump drive"
    jumps = max(ceil(parsecs / ship.jump), 1) if ship.jump else 1
    told = f"{away}; {formatting.count(jumps, 'jump')}, {jumps * JUMP_DAYS} days"
    if (aboard := tanks.fuel_aboard(game)) is None:
        return told
    fuel = tanks.jump_burn(ship, parsecs) + tanks.plant_burn(ship, jumps * JUMP_DAYS)
    enough = f"{tanks.in_tons(fuel - aboard)} more than is aboard" if fuel > aboard else "which the tanks hold"
    return f"{told} and {tanks.in_tons(fuel)} of fuel, {enough}"
