"""Work out what a jump to a world would mean for the jobs: which it would be paid for, and which it would make late."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from rules.state.campaign import Campaign
from rules.state.world import Place, World
from rules.travel import stays
from rules.travel.jumps import JUMP_DAYS
from rules.worlds import hexes


@dataclass(frozen=True)
class JobOutlook:
    """Hold what a jump to one world does for the jobs."""

    pay: int = 0  # of the jobs in hand for that world
    lost: int = 0  # off other jobs, whose deadlines can be met from here but not by way of that world
    missed: tuple[str, ...] = ()  # the names of the jobs that would be late
    offered: tuple[str, ...] = ()  # the names of the jobs for that world that are not taken yet


def of_a_jump(game: Campaign, to: World, of_jobs: Sequence[World]) -> JobOutlook:
    """Weigh up a jump to a world. `of_jobs` has the worlds that jobs are for."""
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
    jumps = max(ceil(hexes.parsecs(around[1], goal) / (game.require_ship().jump or 1)), 1) if around and goal else 1
    return day + stay + jumps * JUMP_DAYS + (jumps - 1) * stays.least_days(game)
