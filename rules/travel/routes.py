"""Plan a voyage: the route, where to take on life support and fuel, and what it all costs."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import ceil

from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.money import berthing, bills, months
from rules.ship import drives, fleet, fuel, life_support, provisions, resupply, tanks
from rules.ship.life_support import SEVENTHS
from rules.ship.provisions import Modules
from rules.state.campaign import Campaign
from rules.state.world import Place, World
from rules.travel import stays
from rules.travel.jumps import JUMP_DAYS
from rules.travel.pathfinding import Atlas, Pathfinder, fuel_at, sells_stores, topped_up
from rules.worlds import hexes
from rules.worlds.hexes import Chart


@dataclass(frozen=True)
class Stop:
    """Describe one stop on a route. The fields from `burnt` onwards are set only if the campaign counts fuel."""

    place: Place
    day: int
    stores: int  # on arrival, in sevenths of an LSU; below 0 if they run out on the way
    buy: int  # whole LSUs to take on before leaving
    burnt: int = 0  # the fuel used on the way here
    fuel_left: int | None = None  # on arrival
    refuel: fuel.Kind | None = None  # the kind to fill up with before leaving
    unsafe: bool = False  # the ship leaves on unsafe fuel


@dataclass(frozen=True)
class Voyage:
    """Hold a planned route with its totals."""

    stops: list[Stop]  # the first is where the ship is
    jumps: int
    units: int  # the LSUs used on the way
    supplied: bool  # life support lasts the whole way
    modules: Modules | None  # the extra life support modules that the route needs
    costs: dict[str, int]  # by category; empty unless the books are open
    can_leave: bool  # the ship has, or can get, the fuel to leave the last stop

    @property
    def cost(self) -> int:
        return sum(self.costs.values())


def plan(game: Campaign, to: Place, atlas: Atlas) -> list[Stop]:
    """Return the route with the fewest jumps on which life support lasts, avoiding red zones if possible.

    If it lasts on no route, return the one with the fewest jumps regardless.
    """
    finder = _pathfinder(game, to, atlas)
    stores_a_jump = (JUMP_DAYS + stays.least_days(game)) * life_support.weekly_use(game)
    unsupplied = None
    for through_red in (False, True):
        # Most routes are supplied anyway, and a search that need not count the stores is much shorter.
        if not (route := finder.search(0, through_red)):
            continue
        if _life_support_lasts(_plan_resupply(game, route)):
            return _plan_refuelling(game, finder.chart, _plan_resupply(game, route))
        if supplied := finder.search(stores_a_jump, through_red):
            return _plan_refuelling(game, finder.chart, _plan_resupply(game, supplied))
        unsupplied = unsupplied or route
    if unsupplied:
        return _plan_refuelling(game, finder.chart, _plan_resupply(game, unsupplied))
    fuel_clause = " with fuel for every jump" if finder.counts_fuel else ""
    raise Refusal(
        f"No chain of known worlds reaches {to.label} at jump {finder.ship.design.jump}{fuel_clause}. "
        "`/world map` shows the gaps.",
        code="no_route",
    )


def _pathfinder(game: Campaign, to: Place, atlas: Atlas) -> Pathfinder:
    """Set up the search for a route. Refuse if there is no start, no hex, no jump number or nowhere to go."""
    ship, start = game.require_ship(), game.place
    if not start:
        raise Refusal(
            "A route starts where the ship is, and it is at no world. The referee places it with `/setup`.",
            code="not_at_a_world",
        )
    around = hexes.chart_around(game, start)
    goal = around[0].point(to) if around else None
    if to == start or (around and goal == around[1]):
        raise Refusal(f"The ship is at {to.label} already, or in its hex. Name another world.", code="already_there")
    if not around or not goal:
        raise Refusal(
            f"A route needs {start.label} and {to.label} to have hexes, in the same sector or in two that have a "
            "place. The referee sets those with `/world edit` and `/world sector`; or plan by `weeks`.",
            code="world_has_no_hex",
        )
    if not ship.design.jump:
        raise Refusal(
            "A route needs the ship's jump number. The referee gives it with `/ship edit`.", code="no_jump_range"
        )
    return Pathfinder(game, *around, goal, atlas)


def _life_support_lasts(stops: list[Stop]) -> bool:
    return all(stop.stores >= 0 for stop in stops)


def _plan_resupply(game: Campaign, route: list[Place]) -> list[Stop]:
    """Turn a route into stops, buying life support only where it would not last to the next port that sells it."""
    weekly, stores = life_support.weekly_use(game), game.require_ship().stores
    in_port = [stays.least_days(game) if isinstance(place, World) else 0 for place in route[1:]]
    days = list(accumulate((stay + JUMP_DAYS for stay in [stays.days_still_to_stay(game), *in_port]), initial=game.day))
    sellers = [index for index, place in enumerate(route) if sells_stores(game, place)]
    days_to_next = {here: days[there] - days[here] for here, there in pairwise([*sellers, len(route) - 1])}
    stops = []
    for index, place in enumerate(route):
        on_hand = max(stores, 0)
        short = index in days_to_next and on_hand < weekly * days_to_next[index]
        buy = (topped_up(game, on_hand) - on_hand) // SEVENTHS if short else 0
        stops.append(Stop(place, days[index], stores, buy))
        stores = (on_hand + SEVENTHS * buy if buy else stores) - weekly * (days[index + 1] - days[index])
    return stops


def _plan_refuelling(game: Campaign, chart: Chart, stops: list[Stop]) -> list[Stop]:
    """Add refuelling to the stops: wherever the fuel is safe, and elsewhere only if needed to reach the next source."""
    ship, held = game.require_ship(), tanks.fuel_aboard(game)
    if held is None:
        return stops
    points = [point for stop in stops if (point := chart.point(stop.place))]
    legs = [tanks.needed(ship, hexes.parsecs(*pair)) for pair in pairwise(points)]
    kinds = [fuel_at(game, stop.place) for stop in stops[:-1]]
    sources = [index for index, kind in enumerate(kinds) if kind]
    needed = {here: sum(legs[here:there]) for here, there in pairwise([*sources, len(legs)])}
    unsafe, fuelled = drives.unsafe_fuel(game), []
    for index, (stop, kind, burnt) in enumerate(zip(stops, kinds, [0, *legs], strict=False)):
        stop = replace(stop, burnt=burnt, fuel_left=held)
        if kind and (held < needed[index] or (fuel.is_safe(game, kind) and (unsafe or held < tanks.capacity(ship)))):
            stop, held, unsafe = replace(stop, refuel=kind), tanks.capacity(ship), not fuel.is_safe(game, kind)
        fuelled.append(replace(stop, unsafe=unsafe))
        held -= legs[index]
    return [*fuelled, replace(stops[-1], burnt=legs[-1], fuel_left=held)]


def summarise(game: Campaign, stops: list[Stop]) -> Voyage:
    """Total a route's jumps, life support and costs, and check that the ship could leave its last stop."""
    weekly, jumps, last = life_support.weekly_use(game), len(stops) - 1, stops[-1]
    units = ceil(weekly * (last.day - game.day) / SEVENTHS)
    stranded = last.fuel_left is not None and last.fuel_left < tanks.needed(game.require_ship(), 1)
    return Voyage(
        stops=stops,
        jumps=jumps,
        units=units,
        supplied=_life_support_lasts(stops),
        modules=provisions.modules_for(game, ceil(weekly * _longest_dry_run(game, stops) / SEVENTHS)),
        costs=_costs(game, stops, units),
        can_leave=not stranded or fuel_at(game, last.place) is not None,
    )


def _costs(game: Campaign, stops: list[Stop], units: int) -> dict[str, int]:
    """Price everything that is used on the way, whether or not it is aboard already."""
    if not game.open_books:
        return {}
    kind: fuel.Kind = "unrefined" if game.require_ship().unrefined else "refined"
    fuel_cost = 0
    for stop, onward in pairwise(stops):
        kind = stop.refuel or kind
        fuel_cost += fuel.cost(game, kind, onward.burnt)
    legs = [(one.place, other.place) for one, other in pairwise(stops)]
    fuel_cost += sum(fleet.convoy(game, hexes.between(game, *leg)).cost for leg in legs) if game.fleet else 0
    later_ports = [stop.place for stop in stops[1:-1] if isinstance(stop.place, World)]
    berthing_fees = [berthing.mean_fee(game, port, stays.least_days(game)) for port in later_ports]
    stay_here = game.day - game.visit.since + stays.days_still_to_stay(game)
    pay_days = range(game.open_books.due, stops[-1].day + 1, game.month)
    return {
        "fuel": fuel_cost,
        "life support": units * resupply.MEAN_PRICE,
        "berthing": berthing.mean_fee(game, game.world, stay_here) + sum(berthing_fees),
        "bills": len(pay_days) * bills.total(months.bills_due(game)),
    }


def _longest_dry_run(game: Campaign, stops: list[Stop]) -> int:
    """Return the most days in a row that the ship goes without a chance to buy life support."""
    longest = run = 0
    for earlier, stop in pairwise(stops):
        run += stop.day - earlier.day
        longest = max(longest, run)
        run = 0 if sells_stores(game, stop.place) else run
    return longest


def forecast(game: Campaign, stops: list[Stop]) -> tuple[list[tuple[int, int]], int | None]:
    """Return (day, stores) points for a chart, and the last day that the stores cover (None if none are used).

    The points follow any stops, and go on until the stores run out. Stores are in sevenths of an LSU.
    """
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
