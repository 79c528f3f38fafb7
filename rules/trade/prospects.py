"""Estimate what a jump to each world in range would earn and cost on average, without throwing any dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rules.basics.refusal import Refusal
from rules.engine import editions
from rules.engine.clock import WEEK
from rules.engine.edition_parts import MeanLoad, Selling
from rules.law import advice
from rules.money import berthing, mortgage
from rules.ship import cargo, fleet, fuel, life_support, resupply, tanks
from rules.ship.fuel import Kind
from rules.state.campaign import Campaign
from rules.state.vessel import Lot
from rules.state.world import Place, World
from rules.trade import classes, loading, traffic
from rules.travel import stays
from rules.travel.jumps import JUMP_DAYS
from rules.worlds import hexes, ports
from rules.worlds.hexes import distance


@dataclass(frozen=True)
class JobOutlook:
    """Hold what a jump to one world does for the jobs."""

    pay: int = 0  # of the jobs in hand for that world
    lost: int = 0  # off other jobs, whose deadlines can be met from here but not by way of that world
    missed: tuple[str, ...] = ()  # the names of the jobs that would be late
    offered: tuple[str, ...] = ()  # the names of the jobs for that world that are not taken yet


def _job_outlook(game: Campaign, to: World, of_jobs: Sequence[World]) -> JobOutlook:
    """Work out what a jump to a world means for the jobs in hand. `of_jobs` has the worlds that jobs are for."""
    arrival = game.day + stays.days_still_to_stay(game) + JUMP_DAYS
    pay, lost, missed = 0, 0, []
    for job in [job for job in game.jobs if job.taken]:
        world = next((each for each in of_jobs if each.id == job.to), None)
        from_here = _earliest(game, game.place, game.day, stays.days_still_to_stay(game), world)
        by_way_of = _earliest(game, to, arrival, stays.least_days(game), world)
        if job.to == to.id:
            pay += job.still_to_pay(arrival)
        else:
            lost += max(job.still_to_pay(from_here) - job.still_to_pay(by_way_of), 0)
        if job.is_late_on(by_way_of) and not job.is_late_on(game.day if job.to == to.id else from_here):
            missed.append(job.name)
    offered = tuple(job.name for job in game.jobs if job.to == to.id and not job.taken)
    return JobOutlook(pay, lost, tuple(missed), offered)


def _earliest(game: Campaign, start: Place | None, day: int, stay: int, world: World | None) -> int:
    """Return the first day on which a ship that is at `start` on a day could be at a world, by the fewest jumps."""
    if not world or (isinstance(start, World) and start.id == world.id):
        return day
    around = hexes.chart_around(game, start)
    goal = around[0].point(world) if around else None
    jumps = (
        max(ceil(hexes.parsecs(around[1], goal) / (game.require_ship().design.jump or 1)), 1) if around and goal else 1
    )
    return day + stay + jumps * JUMP_DAYS + (jumps - 1) * stays.least_days(game)


@dataclass(frozen=True)
class Destination:
    """Describe what a jump to one world would earn, cost and risk. Amounts are in credits."""

    world: World
    load: int  # the fares and freight of the best load
    deliveries: int  # what the freight that is already aboard for it pays
    sales: int  # the average offers for the goods aboard and on this dock, with no broker, after the risk at customs
    fuel: int
    life_support: int
    berthing: int
    # The chance of trouble at its customs with those goods, or with one lot if there are none.
    trouble: Fraction | None  # None if its law level is unknown
    arrest: Fraction  # the chance of an arrest there
    records: list[str]  # the names of the characters who have a record there
    refuels: Kind | None  # the best kind of fuel that the ship could get there
    unsafe_fuel: bool  # that fuel is unsafe for this ship
    resupplies: bool  # it sells life support for this ship
    can_leave: bool  # the ship could jump on, by refuelling there or on what would be left of the fuel aboard
    supplied: bool  # the stores cover the jump with that load, and another if none are sold there
    can_reach: bool  # the fuel now in the tanks is enough to get there
    jobs: JobOutlook
    ships_left: tuple[str, ...]  # those in company that could not follow
    ships_there: list[str]  # those that are laid up there

    @property
    def costs(self) -> int:
        return self.fuel + self.life_support + self.berthing

    @property
    def net(self) -> int:
        return self.load + self.deliveries + self.sales + self.jobs.pay - self.jobs.lost - self.costs


def compare(game: Campaign, worlds: Sequence[World], of_jobs: Sequence[World] = ()) -> list[Destination]:
    """Estimate a jump to each of the worlds, most profitable first. `of_jobs` has the worlds of the jobs."""
    game.require_books("Comparing markets")
    ship = game.require_ship()
    ports.require_in_system(game)
    if not game.world or not game.world.hex or not ship.design.jump:
        raise Refusal(
            "That needs the ship's jump number, and a hex for its world. "
            "The referee gives them with `/ship edit` and `/world edit`.",
            code="no_jump_range",
        )
    loads, offers = _expected_loads(game, game.world, worlds), _mean_offers(game, worlds)
    found = [_destination(game, of_jobs, *each) for each in zip(worlds, loads, offers, strict=True)]
    return sorted(found, key=lambda destination: -destination.net)


def _destination(game: Campaign, of_jobs: Sequence[World], to: World, load: MeanLoad, sales: float) -> Destination:
    """Work out the takings, costs and risks of a jump to one world."""
    ship, freight = game.require_ship(), [lot for lot in cargo.in_hold(game) if lot.to == to.id]
    weekly = life_support.weekly_use(game)
    if life_support.is_counted(game):
        weekly += sum(
            getattr(load, kind) * life_support.WEEKLY_USE[kind] for kind in editions.of(game).traffic.passages
        )
    weeks = 1 + stays.days_still_to_stay(game) / WEEK
    fuel_held, fuel_kinds = tanks.fuel_aboard(game), fuel.kinds_at(game, to)
    burnt = 0 if fuel_held is None else tanks.needed(ship, distance(game, to))
    presented = [lot for lot in _own_goods(game) if _sells_at(lot, to)]
    presented += [lot for lot in freight if cargo.illegal_at([lot], to)]
    prospect = None if to.law is None else advice.best_prospect(game, to, to.law, presented or [Lot(0, "")])[1]
    resupplies = not ports.life_support_obstacle(game, to) or not life_support.is_counted(game)
    convoy = fleet.convoy(game, distance(game, to))
    return Destination(
        world=to,
        load=loading.takings(game, load, to),
        deliveries=sum(_mean_pay(game, lot, to) for lot in freight),
        sales=round(sales),
        fuel=fuel.cost(game, fuel_kinds[0] if fuel_kinds else "refined", burnt) + convoy.cost,
        life_support=round(weekly * weeks * resupply.MEAN_PRICE),
        berthing=berthing.mean_fee(game, to, days=stays.least_days(game)),
        trouble=1 - prospect.all_clear if prospect else None,
        arrest=prospect.arrest if prospect else Fraction(0),
        records=[member.name for member in game.crew if member.record_on(to.id)],
        refuels=fuel_kinds[0] if fuel_kinds else None,
        unsafe_fuel=bool(fuel_kinds) and not fuel.is_safe(game, fuel_kinds[0]),
        resupplies=resupplies,
        can_leave=fuel.could_jump_on(game, to, distance(game, to)),
        supplied=ship.stores >= weekly * WEEK * (weeks if resupplies else 2 * weeks),
        can_reach=fuel_held is None or burnt <= fuel_held,
        jobs=_job_outlook(game, to, of_jobs),
        ships_left=convoy.left,
        ships_there=fleet.at(game, to.id),
    )


def _mean_pay(game: Campaign, freight: Lot, to: World) -> int:
    """Return what freight pays on average. It faces customs only where it is plainly illegal."""
    lands = advice.chance_to_clear(game, to, freight) if cargo.illegal_at([freight], to) else 1
    return round(mortgage.ships_share(game, freight.pays) * lands)


def _expected_loads(game: Campaign, here: World, worlds: Sequence[World]) -> list[MeanLoad]:
    """Return for each world the best load of the traffic that is thrown already, or else the average one."""
    space = loading.room(game, loading.LoadCaps())
    thrown = [traffic.standing(game, to.id) for to in worlds]
    means = editions.of(game).traffic.mean_loads(game, here, worlds, space)
    return [
        loading.as_a_mean(loading.best(standing, space)) if standing else mean
        for standing, mean in zip(thrown, means, strict=True)
    ]


def _own_goods(game: Campaign) -> list[Lot]:
    """List the ship's own goods, aboard or on this dock, that have a value."""
    return [lot for lot in (*cargo.in_hold(game), *cargo.on_the_dock(game)) if lot.to is None and lot.value is not None]


def _sells_at(lot: Lot, to: World) -> bool:
    return to.population != 0 and not (lot.purchase and lot.purchase.world == to.id)


def _mean_offers(game: Campaign, worlds: Sequence[World]) -> list[float]:
    """Return for each world the average offers for the ship's goods, with no broker, after the risk at customs."""
    edition, sums = editions.of(game), [0.0] * len(worlds)
    at = [classes.of(edition.market.classes(game), world) for world in worlds]
    for lot in _own_goods(game):
        loads = advice.chance_to_clear(game, game.world, lot) if lot.where == "dockside" else 1
        for place, percent in enumerate(edition.market.mean_offers(game, Selling(lot), at)):
            if _sells_at(lot, worlds[place]):
                lands = advice.chance_to_clear(game, worlds[place], lot)
                sums[place] += (lot.value or 0) * percent / 100 * loads * lands
    return sums
