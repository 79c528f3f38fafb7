"""The passengers and freight on offer for one destination."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.core import formatting, limits, notation
from rules.core.clock import WEEK
from rules.core.formulas import Formula
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.trade import Traffic, TrafficRow
from rules.core.state.world import World
from rules.core.steps import Modifier
from rules.trade import tables
from rules.worlds import ports
from rules.worlds.hexes import distance

STANDS = WEEK
LOT_TONS = {"major": 10, "minor": 5, "incidental": 1}  # times 1D
SMALL, LARGE = 4, 8  # a destination's population


@dataclass(frozen=True)
class Count:
    """One cell of the table, for one destination."""

    dice: Formula
    modifiers: tuple[Modifier, ...]


def obstacle(game: Campaign, to: World) -> str | None:
    """Why there is no traffic to ask about, if there is none."""
    drive, parsecs = game.require_ship().jump, distance(game, to)
    if not game.world:
        return "Traffic starts at a world, and the ship is at none. The referee places it with `/world edit`."
    if to.id == game.here:
        return f"The ship is at {to.label} already. Name where it is bound; `/trade next` compares the worlds in range."
    if drive == 0 or (drive and parsecs and parsecs > drive):
        return f"{to.label} is beyond the ship's jump {drive}. `/trade next` lists the worlds in range."
    if game.world.population is None:
        return f"The population of {game.world.label} is unknown. The referee gives its profile with `/world edit`."
    return None


def counts(game: Campaign, here: World, to: World) -> dict[str, Count]:
    """By column. An empty or barred cell is left out."""
    population = min(here.population or 0, tables.POPULATIONS[-1])
    row = next((row for row in tables.traffic(game) if row.population == population), TrafficRow(population))
    small = to.population is not None and to.population <= SMALL
    large = to.population is not None and to.population >= LARGE
    tech = ("tech", 0 if here.tech is None or to.tech is None else here.tech - to.tech)
    for_passengers = _applying(
        ("population", -3, small), ("population", 3, large), ("amber", -6, to.amber), ("red", -12, to.red)
    )
    for_freight = _applying(("population", -4, small), ("population", 1, large))
    modifiers = dict.fromkeys(tables.FREIGHT_COLUMNS, for_freight) | dict.fromkeys(
        tables.PASSENGER_COLUMNS, for_passengers
    )
    return {
        column: Count(notation.read(getattr(row, column)), (*modifiers[column], tech))
        for column in modifiers
        if getattr(row, column) and column not in _barred(to)
    }


def _applying(*modifiers: tuple[str, int, bool]) -> tuple[Modifier, ...]:
    return tuple((name, value) for name, value, applies in modifiers if applies)


def _barred(to: World) -> tuple[str, ...]:
    if to.red:
        return ("middle", "low", *tables.FREIGHT_COLUMNS)
    return ("major",) if to.amber else ()


def standing(game: Campaign, to: int) -> Traffic | None:
    return next((each for each in game.visit.traffic if each.to == to and game.day < each.lapses), None)


def with_traffic(game: Campaign, traffic: Traffic) -> Campaign:
    others = [each for each in game.visit.traffic if each.to != traffic.to and game.day < each.lapses]
    return game.with_visit(replace(game.visit, traffic=(*others, traffic)))


def require(game: Campaign, to: World) -> World:
    """Gives the ship's own world."""
    game.require_books("Traffic")
    ports.require_in_system(game)
    reason = obstacle(game, to)
    if reason or not game.world:
        raise Refusal(reason or "", code="no_traffic")
    others = [each for each in game.visit.traffic if each.to != to.id and game.day < each.lapses]
    limits.require_room(len(others) + 1, limits.TRAFFIC, "destinations' traffic at once", "Each lapses in 7 days.")
    return game.world


def throw(game: Campaign, scene: Scene, here: World, to: World) -> Traffic:
    cells = counts(game, here, to)

    def count(column: str, label: str) -> int:
        if column not in cells:
            return 0
        thrown = cells[column].dice.throw(scene.dice, label, *cells[column].modifiers).among("Traffic")
        scene.show(thrown if thrown.total >= 0 else thrown.meaning("none"))
        return max(thrown.total, 0)

    numbers = {column: count(column, f"{column.capitalize()} lots") for column in LOT_TONS}
    lots = [tons for column, number in numbers.items() if number for tons in _weigh(scene, column, number)]
    high, middle, low = (count(column, column.capitalize()) for column in tables.PASSENGER_COLUMNS)
    scene.cite("traffic")
    return Traffic(to=to.id, lapses=game.day + STANDS, high=high, middle=middle, low=low, lots=tuple(lots))


def _weigh(scene: Scene, column: str, number: int) -> list[int]:
    thrown = scene.throw(f"{column.capitalize()} tons (each 1Dx{LOT_TONS[column]})", count=number)
    tons = [face * LOT_TONS[column] for face in thrown.faces]
    scene.show(replace(thrown, worth=sum(tons), group="Traffic"))
    return tons


def in_words(high: int, middle: int, low: int, lots: Sequence[int]) -> str:
    parts = [f"{count:,} {kind}" for kind, count in (("high", high), ("middle", middle), ("low", low)) if count]
    if lots:
        parts.append(f"{formatting.tons(sum(lots))} of freight")
    return formatting.listing(parts) if parts else "nothing"
