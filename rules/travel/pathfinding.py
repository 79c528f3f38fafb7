"""Find a route from hex to hex, within what the life support stores and the fuel tanks allow."""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import count
from math import ceil
from typing import NamedTuple

from rules.basics.refusal import Refusal
from rules.ship import fuel, life_support, tanks
from rules.ship.life_support import SEVENTHS
from rules.state.campaign import Campaign
from rules.state.world import Place, World
from rules.worlds import hexes, ports
from rules.worlds.hexes import Chart, Point

Atlas = Mapping[str, Mapping[str, World]]  # the known worlds, by sector and then by hex
MOST_STEPS = 400_000  # the moves that one plan may try, which take about a second


class _Port(NamedTuple):
    """Hold what the search needs to know about a world."""

    red: bool = False  # a red zone, other than the start or the goal
    has_stores: bool = False
    has_fuel: bool = False


class _Path(NamedTuple):
    """Hold one path to a hex, with the stores and the fuel that the ship could leave that hex with."""

    cost: tuple[int, int, int]  # the numbers of jumps, red zones and empty hexes so far
    point: Point
    stores: int
    fuel: int
    before: "_Path | None"  # the path up to the previous stop


def sells_stores(game: Campaign, place: Place) -> bool:
    """Tell whether the ship can buy life support at a place."""
    return isinstance(place, World) and not ports.life_support_obstacle(game, place)


def fuel_at(game: Campaign, place: Place) -> fuel.Kind | None:
    """Return the best kind of fuel that the ship can get at a place, or None if it can get none."""
    return next(iter(fuel.kinds_at(game, place)), None) if isinstance(place, World) else None


def topped_up(game: Campaign, stores: int) -> int:
    """Return the stores, in sevenths of an LSU, after buying as many whole LSUs as fit."""
    full = life_support.full_stores(game.require_ship())
    return stores + (full - stores) // SEVENTHS * SEVENTHS


class Pathfinder:
    """Search for the route with the fewest jumps, then the fewest red zones, then the fewest empty hexes."""

    def __init__(self, game: Campaign, chart: Chart, start: Point, goal: Point, atlas: Atlas) -> None:
        self.game, self.chart, self.start, self.goal, self.atlas = game, chart, start, goal, atlas
        self.ship = game.require_ship()
        self.counts_fuel = tanks.fuel_aboard(game) is not None
        self.worlds = {point for sector, worlds in atlas.items() for point in chart.points(sector, worlds)}
        if not game.world:
            self.worlds.discard(start)  # from deep space, a world in the same hex is out of reach
        self.moves = sorted(
            (tanks.needed(self.ship, length) if self.counts_fuel else 0, move)
            for move, length in hexes.steps_within(self.ship.design.jump or 0)
        )
        self.full_tanks, self.full_stores = tanks.capacity(self.ship), life_support.full_stores(self.ship)
        self.steps = 0
        self._ports: dict[Point, _Port] = {}

    def search(self, stores_a_jump: int, through_red: bool) -> list[Place] | None:
        """Return the best route, found by A* search, or None if there is none.

        A `stores_a_jump` of 0 ignores life support. A hex is visited again only by a path that is cheaper, or that
        has more stores or fuel aboard.
        """
        stores = self.ship.stores if stores_a_jump else self.full_stores
        first = self._arrive(
            _Path((-1, 0, 0), self.start, stores, tanks.fuel_aboard(self.game) or 0, None), self.start, 0, 0
        )
        queue, order = [((0, 0, 0, 0, 0), first._replace(before=None))], count(1)
        ways: dict[Point, list[_Path]] = {self.start: [first]}
        closed: set[Point] = set()  # reached by the best path with full stores and tanks, so not worth revisiting
        while queue:
            _, way = heappop(queue)
            if way.point == self.goal:
                return self._route_to(way)
            if way.point in closed or way.stores < stores_a_jump:
                continue
            if way.stores == self.full_stores and (way.fuel == self.full_tanks or not self.counts_fuel):
                closed.add(way.point)
            for point, burnt in self._stops_from(way, closed):
                onward, known = self._arrive(way, point, stores_a_jump, burnt), ways.setdefault(point, [])
                jumps, reds, empties = onward.cost
                if (through_red or not reds) and not _is_beaten(onward, known):
                    known.append(onward)
                    parsecs_left = hexes.parsecs(point, self.goal)
                    fewest_jumps = jumps + ceil(parsecs_left / (self.ship.design.jump or 1))
                    heappush(queue, ((fewest_jumps, reds, empties, parsecs_left, next(order)), onward))
        return None

    def _stops_from(self, way: _Path, closed: set[Point]) -> Iterator[tuple[Point, int]]:
        """Yield each stop within one jump, with the fuel that it takes to get there.

        An empty hex, unless it is the goal, is a stop only if the tanks are known to hold enough for another jump.
        """
        self.steps += len(self.moves)
        if self.steps > MOST_STEPS:
            raise Refusal(
                "That route is too long or too tangled to plan at once. Plan to a world on the way.",
                code="route_too_hard",
            )
        column, half_row = way.point
        spare_fuel = way.fuel - self.moves[0][0] if self.counts_fuel else -1
        for burnt, (across, down) in self.moves:
            if burnt > way.fuel:
                return
            point = column + across, half_row + down
            if point in self.worlds:
                if point not in closed:
                    yield point, burnt
            elif point == self.goal or (burnt <= spare_fuel and self.chart.covers(point)):
                yield point, burnt

    def _arrive(self, way: _Path, point: Point, used: int, burnt: int) -> _Path:
        """Extend a path by one jump, taking on stores and fuel if the stop has them."""
        (jumps, reds, empties), stores, fuel_left = way.cost, way.stores - used, way.fuel - burnt
        if point not in self.worlds:
            return _Path((jumps + 1, reds, empties + 1), point, stores, fuel_left, way)
        port = self._ports.get(point) or self._look_up_port(point)
        if port.has_stores and stores < self.full_stores:
            stores = topped_up(self.game, stores)
        cost = jumps + 1, reds + 1 if port.red else reds, empties
        return _Path(cost, point, stores, self.full_tanks if port.has_fuel else fuel_left, way)

    def _place(self, point: Point) -> Place:
        """Return the world at a point, or else the empty hex."""
        spot = self.chart.spot(point)
        return self.atlas[spot.sector][spot.hex] if point in self.worlds else spot

    def _look_up_port(self, point: Point) -> _Port:
        """Work out what the world at a point offers, and cache it."""
        world = self._place(point)
        self._ports[point] = _Port(
            red=isinstance(world, World) and world.red and point not in (self.start, self.goal),
            has_stores=sells_stores(self.game, world),
            has_fuel=self.counts_fuel and fuel_at(self.game, world) is not None,
        )
        return self._ports[point]

    def _route_to(self, last: _Path) -> list[Place]:
        """List the places along a path, from the start to its end."""
        points = [last.point]
        while last.before:
            last = last.before
            points.append(last.point)
        return list(map(self._place, reversed(points)))


def _is_beaten(way: _Path, others: list[_Path]) -> bool:
    """Tell whether another path to the same hex costs no more, and has at least as much fuel and life support."""
    return any(other.cost <= way.cost and other.stores >= way.stores and other.fuel >= way.fuel for other in others)
