"""Look for a patron, and make up a job that fits the ship and the map."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.dice import chance, notation
from rules.dice.sources import SeededDice
from rules.dice.throws import Modifier
from rules.engine.actions import Action, Control, Tap
from rules.engine.controls import Viewer
from rules.engine.rights import PLAY
from rules.engine.scene import Scene
from rules.engine.terms import Repost, Terms
from rules.money import purse, rates
from rules.people import skill_checks
from rules.ship import cargo, fuel, tanks
from rules.state.campaign import Campaign
from rules.state.money import Job
from rules.state.stories import Twist
from rules.state.table_rows import PatronRow
from rules.state.vessel import Lot
from rules.state.world import World
from rules.stories import cells, names, story_tables
from rules.trade import loading
from rules.travel import stays
from rules.travel.jumps import JUMP_DAYS
from rules.worlds import hexes

FINDS_ON, STANDS_DAYS = 8, 7
RISKY = 2  # times the pay, for a load that is illegal where it is going
SPARE_DAYS = 7  # before the deadline, besides 1D more


@dataclass(frozen=True)
class Way:
    """Hold a world that the ship can reach, with the parsecs of each jump there."""

    world: World
    legs: tuple[int, ...]
    stop: World | None = None  # between two jumps


def _ways(game: Campaign, region: Sequence[World]) -> list[Way]:
    """List the inhabited worlds within two jumps that the ship has, or can get, the fuel to reach and to leave."""
    ship = game.ship
    if not ship or not ship.design.jump:
        return []

    def can_fly(*legs: int | None) -> bool:
        in_range = all(leg and leg <= (ship.design.jump or 0) for leg in legs)
        return in_range and not 0 < tanks.capacity(ship) < sum(tanks.needed(ship, leg) for leg in legs)

    safe = [world for world in region if not world.red and world.id != game.here]
    direct = [Way(world, (leg,)) for world in safe if (leg := hexes.distance(game, world)) and can_fly(leg)]
    ways = {way.world.id: way for way in direct}
    for stop, world in product(direct, [world for world in safe if world.id not in ways]):
        leg = None if world.id in ways else hexes.between(game, stop.world, world)
        if leg and can_fly(leg) and (fuel.kinds_at(game, stop.world) or can_fly(*stop.legs, leg)):
            ways[world.id] = Way(world, (*stop.legs, leg), stop.world)
    there_and_away = (way for way in ways.values() if fuel.kinds_at(game, way.world) or can_fly(*way.legs, 1))
    return sorted((way for way in there_and_away if way.world.population != 0), key=lambda way: way.world.id)


def _room(game: Campaign, has_a_way: bool) -> dict[str, int]:
    """Return the most that the ship has room for, of each kind of job that it could do."""
    if not (has_a_way and game.open_books and game.ship):
        return {"task": limits.TABLE_TONS}
    space = loading.room(game, loading.LoadCaps())
    load = space.hold if len(game.cargo) < limits.LOTS else 0
    people = space.staterooms if len(game.passengers) < limits.PASSENGER_GROUPS else 0
    return {kind: most for kind, most in {"load": load, "people": people, "task": limits.TABLE_TONS}.items() if most}


def _least(row: PatronRow) -> int:
    """Return the room that a job needs at the least, since "two reporters" cannot be one."""
    formula = notation.read(row.size)
    return max(formula.count + formula.constant, 1)


def _pay(game: Campaign, scene: Scene, row: PatronRow, size: int, way: Way) -> int:
    """Throw what a job pays, which for a load is 1.5 to 4 times what its room would earn on the way."""
    if row.kind == "task":
        return 1_000 * size * max(len(way.legs), 1)
    thrown = scene.throw("Pay", count=1)
    times = Fraction(thrown.total + 2, 2)
    scene.show_behind_why(thrown.meaning(f"{float(times):g} times the usual"))
    usual = sum(rates.price(game, "Freight" if row.kind == "load" else "Middle passage", leg) for leg in way.legs)
    return int(size * usual * times) * (RISKY if _is_risky(row, way.world) else 1)


def _is_risky(row: PatronRow, to: World) -> bool:
    return row.kind == "load" and cargo.plainly_illegal(Lot(0, row.job, banned_at=row.banned_at), to.law, to)


def offer(game: Campaign, scene: Scene, region: Sequence[World]) -> Campaign:
    """Put a job on offer, from a patron who suits this world. With no world in reach, it is a task here."""
    ways, here = _ways(game, region), game.world
    room = _room(game, bool(ways))
    with_room = (row for row in story_tables.PATRONS.in_force(game) if _least(row) <= room.get(row.kind, 0))
    rows = story_tables.fitting(game, with_room, here)
    if not (here and rows and game.cash is not None and len(game.jobs) < limits.JOBS):
        scene.say("Nobody has any work that the crew could take.")
        return game
    row = rows[story_tables.pick(scene, "Which patron", len(rows))]
    way = ways[story_tables.pick(scene, "Which world", len(ways))] if ways else Way(here, ())
    formula = notation.read(row.size)
    size = scene.show_behind_why(formula.throw(scene.dice, "Size")).total if formula.dice else formula.constant
    size = min(max(size, 1), room[row.kind])
    pays = _pay(game, scene, row, size, way)
    days = stays.days_still_to_stay(game) + len(way.legs) * JUMP_DAYS + len(way.legs[1:]) * stays.least_days(game)
    days += SPARE_DAYS + scene.show_behind_why(scene.throw("Spare days", count=1)).total
    game, id = game.with_world_name(way.world).next_id()
    patron = names.stranger(names.seed_of(game, scene))
    job = Job(
        id=id,
        opened=scene.position,
        name=parsing.unused_name(row.job, game.jobs),
        pays=min(pays, limits.CREDITS),
        to=way.world.id,
        due=game.day + days,
        tons=size if row.kind == "load" else 0,
        people=size if row.kind == "people" else 0,
        patron=patron,
        reason=f"{patron}, {row.patron}: {cells.filled(row.reason, {'world': way.world.label})}",
        ending=cells.filled(row.ending, {"world": way.world.label, "patron": patron}),
        banned_at=row.banned_at,
    )
    if way.stop:
        scene.say(f"{way.world.label} is two jumps away, by way of {way.stop.label}.")
    if _is_risky(row, way.world):
        scene.warn(f"The load is illegal at {way.world.label}, and must get past customs there.")
    scene.facts.news.append(f"{patron} offers a job: {job.name}")
    return _with_a_twist(story_tables.as_told(game.with_job(job), row), scene, job, row.kind, way.world)


def _with_a_twist(game: Campaign, scene: Scene, job: Job, kind: str, to: World) -> Campaign:
    rows = story_tables.fitting(
        game, (row for row in story_tables.TWISTS.in_force(game) if row.when in (kind, "any")), to
    )
    if not rows:
        return game
    row = rows[SeededDice(names.seed_of(game, scene)).shuffled(range(len(rows)))[0]]
    twists = (*game.stories.twists, Twist(job, row.title))[-2 * limits.JOBS :]
    return story_tables.as_told(replace(game, stories=replace(game.stories, twists=twists)), row)


def _best_at_asking(game: Campaign) -> Modifier:
    return skill_checks.crews_best(game, ("Carouse", "Streetwise"), ("SOC",))


@dataclass(frozen=True)
class Search(Terms):
    """State the chance of finding a patron."""

    chance: Fraction
    region: Sequence[World] = field(compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        if game.visit.searched is not None:
            game = _without_found_offers(game, scene)
        game = game.with_visit(replace(game.visit, searched=game.day))
        scene.cite("patrons")
        thrown = scene.throw("Looking for work", _best_at_asking(game))
        if not scene.show_behind_why(thrown.at_least(FINDS_ON, "finds a patron", "finds nobody")).passed:
            scene.headline(f"Nobody{game.at_this_world()} has work for the crew")
            scene.explain(f"They can look again on {formatting.date(game.day + STANDS_DAYS)}, or at the next port.")
            scene.reach("answer")
            scene.facts.is_minor = True
            return game
        after = offer(game, scene, self.region)
        found = after.jobs[len(game.jobs) :]
        scene.headline(f"A patron{game.at_this_world()}: {found[0].name}" if found else "No patron has the right work")
        return after

    def label(self, game: Campaign) -> str:
        return f"Find work ({formatting.percent(self.chance)})"


def _look_for_work(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Look for a patron, on an inhabited world. The result stands for 7 days."""
    if not game.world or game.world.population == 0:
        raise Refusal("Patrons are found on inhabited worlds, and the ship is at none.", code="not_inhabited")
    purse.require_tracked(game)
    if _has_searched(game):
        again = formatting.date((game.visit.searched or 0) + STANDS_DAYS)
        offers = [job.opened for job in game.jobs if job.reason and not job.taken]
        return Repost(f"The search{game.at_this_world()} stands until {again}", next(reversed(offers), None))
    if not game.hands:
        raise Refusal("Nobody is aboard to look for work. `/crew list` shows where everyone is.", code="nobody_aboard")
    limits.require_room(len(game.jobs) + 1, limits.JOBS, "open jobs", "End one with `/job done` or `/job drop`.")
    return Search(chance.of_2d(FINDS_ON - _best_at_asking(game)[1]), tap.region)


def _has_searched(game: Campaign) -> bool:
    return game.visit.searched is not None and game.day < game.visit.searched + STANDS_DAYS


def are_wanted(game: Campaign) -> bool:
    """Tell whether cards offer stories. A table that keeps only life support and customs meets none."""
    return game.open_books is not None or game.house.solo == "on"


def _find_button(game: Campaign, viewer: Viewer) -> list[Control]:
    return [Control(shown=are_wanted(game) and not _has_searched(game))]


def _without_found_offers(game: Campaign, scene: Scene) -> Campaign:
    if lapsed := [job for job in game.jobs if job.reason and not job.taken]:
        scene.say(formatting.listing(job.name for job in lapsed), "No longer on offer")
    return replace(game, jobs=tuple(job for job in game.jobs if job not in lapsed))


def on_departure(game: Campaign, scene: Scene) -> Campaign:
    """Let the offers that were found here lapse, with the twists of all jobs that have ended."""
    if not game.jobs and not game.stories.twists:
        return game
    game = _without_found_offers(game, scene)
    twists = tuple(twist for twist in game.stories.twists if any(job.id == twist.job.id for job in game.jobs))
    return replace(game, stories=replace(game.stories, twists=twists))


FIND = Action(
    "find",
    "Find work",
    PLAY,
    _look_for_work,
    _find_button,
    offered_at=("in port",),
    prominence=11,
    command="job find",
    needs_region=True,
)
