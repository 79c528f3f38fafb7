"""Finding the way from hex to hex, within what the stores and the tanks allow."""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import count
from math import ceil
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.core.state.campaign import Campaign
from rules.core.state.world import Place, World
from rules.ship import fuel, life_support, tanks
from rules.ship.life_support import SEVENTHS
from rules.worlds import hexes, ports
from rules.worlds.hexes import Chart, Point

Atlas = Mapping[str, Mapping[str, World]]  # by sector and hex
MOST_STEPS = 400_000  # that one plan may look at, which takes about a second


class _Port(NamedTuple):
    red: bool = False
    has_stores: bool = False
    has_fuel: bool = False


class _Way(NamedTuple):
    """One way to a hex, with what the ship could leave it with."""

    cost: tuple[int, int, int]  # jumps, red zones and empty hexes
    point: Point
    stores: int
    fuel: int
    before: "_Way | None"


def sells_stores(game: Campaign, place: Place) -> bool:
    return isinstance(place, World) and not ports.life_support_obstacle(game, place)


def fuel_at(game: Campaign, place: Place) -> fuel.Kind | None:
    """The best that the ship can get."""
    return next(iter(fuel.kinds_at(game, place)), None) if isinstance(place, World) else None


def topped_up(game: Campaign, stores: int) -> int:
    full = life_support.full_stores(game.require_ship())
    return stores + (full - stores) // SEVENTHS * SEVENTHS


class Pathfinder:
    def __init__(self, game: Campaign, chart: Chart, start: Point, goal: Point, atlas: Atlas) -> None:
        self.game, self.chart, self.start, self.goal, self.atlas = game, chart, start, goal, atlas
        self.ship = game.require_ship()
        self.counts_fuel = tanks.held(game) is not None
        self.worlds = {point for sector, worlds in atlas.items() for point in chart.points(sector, worlds)}
        if not game.world:
            self.worlds.discard(start)  # from deep space, a world in the same hex is out of reach
        self.moves = sorted(
            (tanks.needed(self.ship, length) if self.counts_fuel else 0, move)
            for move, length in hexes.steps_within(self.ship.jump or 0)
        )
        self.full_tanks, self.full_stores = tanks.capacity(self.ship), life_support.full_stores(self.ship)
        self.steps = 0
        self._ports: dict[Point, _Port] = {}

    def search(self, stores_a_jump: int, through_red: bool) -> list[Place] | None:
        """A*. A hex is worth a second visit only by a cheaper way, or with more aboard."""
        stores = self.ship.stores if stores_a_jump else self.full_stores
        first = self._arrive(_Way((-1, 0, 0), self.start, stores, tanks.held(self.game) or 0, None), self.start, 0, 0)
        queue, order = [((0, 0, 0, 0, 0), first._replace(before=None))], count(1)
        ways: dict[Point, list[_Way]] = {self.start: [first]}
        closed: set[Point] = set()  # reached by the best way, with all that the ship can carry
        while queue:
            _, way = heappop(queue)
            if way.point == self.goal:
                return self._places(way)
            if way.point in closed or way.stores < stores_a_jump:
                continue
            if way.stores == self.full_stores and (way.fuel == self.full_tanks or not self.counts_fuel):
                closed.add(way.point)
            for point, burnt in self._stops_from(way, closed):
                onward, known = self._arrive(way, point, stores_a_jump, burnt), ways.setdefault(point, [])
                jumps, reds, empties = onward.cost
                if (through_red or not reds) and not _is_beaten(onward, known):
                    known.append(onward)
                    left = hexes.parsecs(point, self.goal)
                    at_best = jumps + ceil(left / (self.ship.jump or 1))
                    heappush(queue, ((at_best, reds, empties, left, next(order)), onward))
        return None

    def _stops_from(self, way: _Way, closed: set[Point]) -> Iterator[tuple[Point, int]]:
        """With the fuel that each takes. An empty hex is a stop only where the tanks are known to do another jump."""
        self.steps += len(self.moves)
        if self.steps > MOST_STEPS:
            raise Refusal(
                "That route is too long or too tangled to plan at once. Plan to a world on the way.",
                code="route_too_hard",
            )
        column, half_row = way.point
        to_spare = way.fuel - self.moves[0][0] if self.counts_fuel else -1
        for burnt, (across, down) in self.moves:
            if burnt > way.fuel:
                return
            point = column + across, half_row + down
            if point in self.worlds:
                if point not in closed:
                    yield point, burnt
            elif point == self.goal or (burnt <= to_spare and self.chart.covers(point)):
                yield point, burnt

    def _arrive(self, way: _Way, point: Point, used: int, burnt: int) -> _Way:
        (jumps, reds, empties), stores, fuel_left = way.cost, way.stores - used, way.fuel - burnt
        if point not in self.worlds:
            return _Way((jumps + 1, reds, empties + 1), point, stores, fuel_left, way)
        port = self._ports.get(point) or self._port(point)
        if port.has_stores and stores < self.full_stores:
            stores = topped_up(self.game, stores)
        cost = jumps + 1, reds + 1 if port.red else reds, empties
        return _Way(cost, point, stores, self.full_tanks if port.has_fuel else fuel_left, way)

    def _place(self, point: Point) -> Place:
        spot = self.chart.spot(point)
        return self.atlas[spot.sector][spot.hex] if point in self.worlds else spot

    def _port(self, point: Point) -> _Port:
        world = self._place(point)
        self._ports[point] = _Port(
            red=isinstance(world, World) and world.red and point not in (self.start, self.goal),
            has_stores=sells_stores(self.game, world),
            has_fuel=self.counts_fuel and fuel_at(self.game, world) is not None,
        )
        return self._ports[point]

    def _places(self, last: _Way) -> list[Place]:
        points = [last.point]
        while last.before:
            last = last.before
            points.append(last.point)
        return list(map(self._place, reversed(points)))


def _is_beaten(way: _Way, others: list[_Way]) -> bool:
    return any(other.cost <= way.cost and other.stores >= way.stores and other.fuel >= way.fuel for other in others)
