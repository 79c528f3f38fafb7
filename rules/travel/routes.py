"""Planning a voyage: the route, and the life support that it needs."""

from collections.abc import Callable
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise

from rules.core.refusal import Refusal
from rules.core.state.campaign import Campaign
from rules.core.state.world import World
from rules.ship import life_support, provisions
from rules.ship.life_support import SEVENTHS
from rules.ship.provisions import Modules
from rules.travel.jumps import JUMP_DAYS
from rules.worlds import ports
from rules.worlds.hexes import distance, parsecs


@dataclass(frozen=True)
class Stop:
    world: World
    day: int
    stores: int  # on arrival, in sevenths; below 0 where they do not last
    buy: int  # whole LSUs to take on before leaving


@dataclass(frozen=True)
class Voyage:
    stops: list[Stop]  # the first is where the ship is
    jumps: int
    units: int  # of life support
    supplied: bool
    modules: Modules | None  # that would keep it supplied


def summarise(game: Campaign, stops: list[Stop]) -> Voyage:
    weekly, jumps = life_support.weekly_use(game), len(stops) - 1
    return Voyage(
        stops=stops,
        jumps=jumps,
        units=weekly * jumps,
        supplied=all(stop.stores >= 0 for stop in stops),
        modules=provisions.modules_for(game, weekly * _longest_dry_run(game, stops)),
    )


def _longest_dry_run(game: Campaign, stops: list[Stop]) -> int:
    longest = run = 0
    for stop in stops[1:]:
        run += 1
        longest = max(longest, run)
        run = run if ports.life_support_obstacle(game, stop.world) else 0
    return longest


def plan(game: Campaign, to: World, sector: list[World]) -> list[Stop]:
    """The fewest jumps that the stores allow, outside red zones if possible; else the fewest jumps at all."""
    ship, start = game.require_ship(), game.world
    if not start:
        raise Refusal(
            "A route starts where the ship is, and it is at no world. Place it with `/world edit name:World here:True`."
        )
    if to.id == start.id:
        raise Refusal(f"The ship is at {to.label} already. Name another world.")
    if distance(start, to) is None:
        raise Refusal(
            f"A route needs {start.label} and {to.label} to have hexes in the same sector. "
            "Set them with `/world edit`, or plan by `weeks`."
        )
    if not ship.jump:
        raise Refusal("A route needs the ship's jump number. The referee gives it with `/ship edit`.")
    reach = _reach(sector, ship.jump)
    for supplied, through_red in ((True, False), (True, True), (False, False), (False, True)):
        if route := _search(game, start, to, reach, supplied, through_red):
            return _provision(game, route)
    raise Refusal(f"No chain of known worlds reaches {to.label} at jump {ship.jump}. `/world map` shows the gaps.")


def _reach(sector: list[World], jump: int) -> Callable[[World], list[World]]:
    by_hex = {world.hex: world for world in sector if world.hex}
    steps = range(-jump, jump + 1)

    def neighbours(world: World) -> list[World]:
        column, row = int(world.hex[:2]), int(world.hex[2:])
        near = (f"{column + across:02}{row + down:02}" for across in steps for down in steps)
        return [by_hex[hex] for hex in near if hex in by_hex and 0 < parsecs(world.hex, hex) <= jump]

    return neighbours


def _topped_up(game: Campaign, world: World, stores: int) -> int:
    if ports.life_support_obstacle(game, world):
        return stores
    full = life_support.full_stores(game.require_ship())
    return stores + (full - stores) // SEVENTHS * SEVENTHS


def _search(
    game: Campaign, start: World, to: World, reach: Callable[[World], list[World]], supplied: bool, through_red: bool
) -> list[World] | None:
    """Best first by jumps and then red zones. A world is worth a second visit only with fuller stores."""
    a_jump = JUMP_DAYS * life_support.weekly_use(game) if supplied else 0
    fullest: dict[int, int] = {}
    routes = [[start]]
    queue = [(0, 0, -_topped_up(game, start, game.require_ship().stores), 0)]
    while queue:
        jumps, reds, emptiness, index = heappop(queue)
        route, stores = routes[index], -emptiness
        if route[-1].id == to.id:
            return route
        if stores <= fullest.get(route[-1].id, -1) or stores < a_jump:
            continue
        fullest[route[-1].id] = stores
        for world in reach(route[-1]):
            left = _topped_up(game, world, stores - a_jump) if a_jump else stores
            if left > fullest.get(world.id, -1) and (through_red or not world.red or world.id == to.id):
                routes.append([*route, world])
                heappush(queue, (jumps + 1, reds + world.red, -left, len(routes) - 1))
    return None


def _provision(game: Campaign, route: list[World]) -> list[Stop]:
    """Fills up only where the stores would not reach the next port that sells them."""
    a_jump, stores = JUMP_DAYS * life_support.weekly_use(game), game.require_ship().stores
    sellers = [index for index, world in enumerate(route) if not ports.life_support_obstacle(game, world)]
    jumps_to_next = {here: there - here for here, there in pairwise([*sellers, len(route) - 1])}
    stops = []
    for index, world in enumerate(route):
        on_hand = max(stores, 0)
        short = index in jumps_to_next and on_hand < a_jump * jumps_to_next[index]
        buy = (_topped_up(game, world, on_hand) - on_hand) // SEVENTHS if short else 0
        stops.append(Stop(world, game.day + JUMP_DAYS * index, stores, buy))
        stores = (on_hand + SEVENTHS * buy if buy else stores) - a_jump
    return stops


def forecast(game: Campaign, stops: list[Stop]) -> tuple[list[tuple[int, int]], int | None]:
    """The stores (in sevenths) by day, along a route or until they run out; and their last day, if that comes."""
    weekly = life_support.weekly_use(game)
    points = [(game.day, game.require_ship().stores)]
    for stop in stops:
        if stop.stores < 0:
            break
        points += [(stop.day, stop.stores), (stop.day, stop.stores + SEVENTHS * stop.buy)]
    day, stores = points[-1]
    if not weekly:
        return [*points, (day + life_support.LOW_STORES_DAYS, stores)], None
    if day == game.day and not stores:
        return [*points, (day, 0)], life_support.last_supplied_day(game)
    return [*points, (day + stores // weekly, stores % weekly)], day + stores // weekly
