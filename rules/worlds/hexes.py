"""Locate hexes, and measure the distances between them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import product

from rules.basics import parsing
from rules.basics.records import remembered
from rules.basics.refusal import Refusal
from rules.state.campaign import Campaign
from rules.state.world import COLUMNS, ROWS, Place, Spot, World, is_hex

Point = tuple[int, int]  # a column and a half row, since even columns sit half a hex lower

# A move of one parsec in each direction, clockwise.
DIRECTIONS: dict[str, Point] = {
    "coreward": (0, -2),
    "coreward and trailing": (1, -1),
    "rimward and trailing": (1, 1),
    "rimward": (0, 2),
    "rimward and spinward": (-1, 1),
    "coreward and spinward": (-1, -1),
}


def parsecs(one: Point, other: Point) -> int:
    """Return the distance between two points."""
    columns, half_rows = abs(one[0] - other[0]), abs(one[1] - other[1])
    return columns + max(0, (half_rows - columns) // 2)


def _point(column: int, row: int) -> Point:
    return column, 2 * row + (1 if column % 2 == 0 else 0)


@cache
def _hex_point(hex: str) -> Point:
    return _point(int(hex[:2]), int(hex[2:]))


@dataclass(frozen=True)
class Window:
    """Describe a rectangle of hexes within one sector."""

    sector: str
    first: str  # the top left hex
    last: str  # the bottom right hex


class Chart:
    """Lay out sectors on a single grid: the home sector and, if it has a place on the map, all others that have one."""

    def __init__(self, game: Campaign, home: str) -> None:
        self.home = home
        self.offsets = {home: (0, 0)}  # how many sectors across and down from home each one is
        if own := next((sector for sector in game.sectors if sector.name == home), None):
            self.offsets = {sector.name: (sector.x - own.x, sector.y - own.y) for sector in game.sectors}
        self._names = {offset: name for name, offset in self.offsets.items()}

    def point(self, place: Place | None) -> Point | None:
        """Return the point of a world or a spot, or None if it is not on this chart."""
        spot = spot_of(place)
        return self.locate(spot.sector, spot.column, spot.row) if spot and spot.sector in self.offsets else None

    def locate(self, sector: str, column: int, row: int) -> Point:
        """Return the point of a column and a row in a sector."""
        across, down = self.offsets[sector]
        return _point(across * COLUMNS + column, down * ROWS + row)

    def points(self, sector: str, hexes: Iterable[str]) -> list[Point]:
        """Return the points of several hexes in one sector."""
        across, down = self.offsets[sector]
        return [(column + across * COLUMNS, half + 2 * down * ROWS) for column, half in map(_hex_point, hexes)]

    def offset(self, point: Point) -> tuple[int, int]:
        """Return how many sectors across and down from the home sector a point lies."""
        return (point[0] - 1) // COLUMNS, (point[1] // 2 - 1) // ROWS

    def covers(self, point: Point) -> bool:
        """Tell whether a point lies in one of the chart's sectors."""
        return self.offset(point) in self._names

    def spot(self, point: Point) -> Spot:
        """Return the spot at a point. Outside the chart's sectors, it is counted from the home sector."""
        name = self._names.get(self.offset(point), self.home)
        across, down = self.offsets[name]
        return Spot(name, point[0] - across * COLUMNS, point[1] // 2 - down * ROWS)

    def windows(self, centre: Point, reach: int) -> list[Window]:
        """Return the square of hexes that holds everything within `reach` parsecs, as one window for each sector."""
        found = []
        for name, (across, down) in self.offsets.items():
            column, row = centre[0] - across * COLUMNS, centre[1] // 2 - down * ROWS
            left, right = max(column - reach, 1), min(column + reach, COLUMNS)
            top, bottom = max(row - reach, 1), min(row + reach, ROWS)
            if left <= right and top <= bottom:
                found.append(Window(name, f"{left:02}{top:02}", f"{right:02}{bottom:02}"))
        return found


def spot_of(place: Place | None) -> Spot | None:
    """Return the spot of a place, or None if it has no hex."""
    return place.spot if isinstance(place, World) else place


def chart_around(game: Campaign, place: Place | None) -> tuple[Chart, Point] | None:
    """Return a chart whose home is the place's sector, and the place's point on it. Return None if it has no hex."""
    spot = spot_of(place)
    if not spot:
        return None
    chart = Chart(game, spot.sector)
    return chart, chart.locate(spot.sector, spot.column, spot.row)


def ship_spot(game: Campaign) -> Spot | None:
    """Return the ship's spot, in the sector that it really lies in, which may have been charted since it arrived."""
    around = chart_around(game, game.place)
    return around[0].spot(around[1]) if around else None


@remembered
def distance(game: Campaign, to: Place) -> int | None:
    """Return the parsecs from the ship, or None if unknown."""
    return between(game, game.place, to)


def between(game: Campaign, start: Place | None, to: Place) -> int | None:
    """Return the parsecs between two places, or None if unknown. Between sectors, both need a place on the map."""
    around = chart_around(game, start)
    there = around[0].point(to) if around else None
    return parsecs(around[1], there) if around and there else None


def moved(game: Campaign, direction: str, length: int) -> Spot | None:
    """Return where the ship would be after `length` parsecs in a direction, or None if its hex is unknown."""
    around = chart_around(game, game.place)
    if not around:
        return None
    chart, (column, half_row) = around
    across, down = DIRECTIONS[direction]
    return chart.spot((column + across * length, half_row + down * length))


def steps_within(reach: int) -> list[tuple[Point, int]]:
    """List each move of up to `reach` parsecs, with its length."""
    moves = product(range(-reach, reach + 1), range(-2 * reach, 2 * reach + 1))
    lengths = [(move, parsecs((0, 0), move)) for move in moves if sum(move) % 2 == 0]
    return [(move, length) for move, length in lengths if 0 < length <= reach]


def enclosing(points: list[Point]) -> tuple[Point, int]:
    """Return the middle of some points, and how many columns and rows from it (at least 2) take them all in."""
    columns, rows = [point[0] for point in points], [point[1] // 2 for point in points]
    middle = _point((min(columns) + max(columns)) // 2, (min(rows) + max(rows)) // 2)
    reach = max(max(abs(column - middle[0]), (abs(half_row - middle[1]) + 1) // 2) for column, half_row in points)
    return middle, max(reach, 2)


def read_hex(text: str) -> str:
    """Parse a hex number, such as 1910, or refuse.

    Spreadsheets drop its leading zero, or guard it with a quote. People may separate the column from the row.
    """
    typed = re.sub(r"['=\"]|(?<=\d{3})[.,]0+$", "", parsing.fold(text)).strip()
    if separated := re.fullmatch(r"(\d{1,2}) ?[-/,: ] ?(\d{1,2})", typed):
        typed = separated[1].zfill(2) + separated[2].zfill(2)
    if len(typed) < 3 or not is_hex(typed.zfill(4)):
        raise Refusal(
            f"{parsing.quote(text)} is not a hex.",
            f"Type the column (01-{COLUMNS}) and row (01-{ROWS}), like 1910.",
            code="bad_hex",
        )
    return typed.zfill(4)
