"""Taking the best load of what is on offer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor

from rules.core import editions, formatting, limits, parsing
from rules.core.editions import Room
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.money import Passage
from rules.core.state.people import Character
from rules.core.state.trade import Traffic
from rules.core.state.vessel import Lot, Passengers
from rules.core.state.world import World
from rules.money import mortgage, rates
from rules.ship import cargo, life_support, passengers
from rules.trade import traffic
from rules.worlds.hexes import distance

CLASSES: tuple[Passage, ...] = ("high", "middle", "low")


@dataclass(frozen=True)
class Limits:
    """The most that the user wants of each; None is as much as fits."""

    high: int | None = None
    middle: int | None = None
    low: int | None = None
    tons: int | None = None


@dataclass(frozen=True)
class Load:
    high: int
    middle: int
    low: int
    lots: tuple[int, ...]

    def __str__(self) -> str:
        return traffic.in_words(self.high, self.middle, self.low, self.lots)

    def __bool__(self) -> bool:
        return bool(self.high or self.middle or self.low or self.lots)


def room(game: Campaign, most: Limits) -> Room:
    ship = game.require_ship()
    with_cabins = [member for member in game.crew if _keeps_a_cabin(game, member)]
    cabins = len(with_cabins) if game.house.crew_cabins == "single" else ceil(len(with_cabins) / 2)
    high, middle = passengers.berthed(game, "high"), passengers.berthed(game, "middle")
    low = None if ship.low_berths is None else ship.low_berths - passengers.frozen(game)
    hold = cargo.room_for_more(game)
    return Room(
        staterooms=max(ship.staterooms - cabins - high - middle, 0),
        high=_least(editions.of(game).high_passengers(game) - high, most.high),
        middle=_least(ship.staterooms, most.middle),
        low=_least(low, most.low),
        tons=_least(None if hold is None else floor(hold), most.tons),
    )


def _keeps_a_cabin(game: Campaign, member: Character) -> bool:
    if member.case and not member.free:
        return not member.imprisoned and not member.stand_in and member.case.world == game.here
    return not member.stand_in and game.is_here(member)


def _least(free: int | None, wanted: int | None) -> int:
    """Where the ship's figure is unknown, only what is typed is taken."""
    return max(min((limit for limit in (free, wanted) if limit is not None), default=0), 0)


def cabins_taken(space: Room, high: int, middle: int) -> tuple[int, int]:
    high = min(high, space.high, space.staterooms)
    return high, min(middle, space.middle, space.staterooms - high)


def most_that_fits(lots: Iterable[int], tons: int) -> int:
    """The largest sum of whole lots within `tons`. Bit n of `sums` says whether some of them come to n tons."""
    sums, within = 1, (2 << tons) - 1
    for lot in lots:
        sums = (sums | sums << lot) & within
    return sums.bit_length() - 1


def fullest(lots: Sequence[int], tons: int) -> tuple[int, ...]:
    """The lots that fill the most, taking large ones first so that the small are left to fill gaps."""
    rest = sorted(lots, reverse=True)
    wanted, taken = most_that_fits(rest, min(tons, sum(rest))), []
    while wanted:
        lot = rest.pop(0)
        if lot <= wanted and most_that_fits(rest, wanted - lot) == wanted - lot:
            taken.append(lot)
            wanted -= lot
    return tuple(taken)


def best(offered: Traffic, space: Room) -> Load:
    high, middle = cabins_taken(space, offered.high, offered.middle)
    return Load(high, middle, min(offered.low, space.low), fullest(offered.lots, space.tons))


def fare(game: Campaign, kind: Passage, to: World) -> int:
    return rates.price(game, f"{kind.capitalize()} passage", distance(game, to))


def freight_rate(game: Campaign, to: World) -> int:
    return rates.price(game, "Freight", distance(game, to))


def takings(game: Campaign, load: Load, to: World) -> int:
    fares = sum(getattr(load, kind) * mortgage.kept(game, fare(game, kind, to)) for kind in CLASSES)
    return fares + mortgage.kept(game, sum(load.lots) * freight_rate(game, to))


def show_traffic(game: Campaign, scene: Scene, to: World) -> Campaign:
    here, offered = traffic.require(game, to), traffic.standing(game, to.id)
    if offered:
        scene.kind = "repost"
    else:
        offered = editions.of(game).throw_traffic(game, scene, here, to)
    game = traffic.with_traffic(game, offered)  # which puts it last, so the card's button loads for this world
    scene.headline(f"For {to.label}: {traffic.in_words(offered.high, offered.middle, offered.low, offered.lots)}")
    if offered.lots:
        scene.say(f"{', '.join(map(str, offered.lots))} tons", "Lots")
    load = best(offered, room(game, Limits()))
    scene.say(f"{load}, for {formatting.credits(takings(game, load, to))}" if load else "nothing fits", "Best load")
    _explain_stewards(game, scene, offered)
    scene.say(f"until {formatting.date(offered.lapses - 1)}", "On offer")
    return game


def _explain_stewards(game: Campaign, scene: Scene, offered: Traffic) -> None:
    if offered.high and all(member.skill_as("steward") is None for member in game.aboard):
        scene.say("High passengers need a steward aboard. `/crew edit` gives the role.")


def take_load(game: Campaign, scene: Scene, to: World, most: Limits) -> Campaign:
    here, standing = traffic.require(game, to), traffic.standing(game, to.id)
    cargo.require_room_for_lots(game, 1)
    limits.require_room(
        len(game.passengers) + len(CLASSES), limits.PASSENGER_GROUPS, "passenger groups", "Put some off."
    )
    offered = standing or editions.of(game).throw_traffic(game, scene, here, to)
    load = best(offered, room(game, most))
    left = replace(
        offered,
        high=offered.high - load.high,
        middle=offered.middle - load.middle,
        low=offered.low - load.low,
        lots=tuple((Counter(offered.lots) - Counter(load.lots)).elements()),
    )
    if load:
        scene.headline(f"Loaded for {to.label}: {load}", "good")
        game = _embark(game.naming(to), scene, load, to)
    else:
        scene.headline(f"Nothing loaded for {to.label}", "warning")
        scene.kind = "repost" if standing else "change"
    scene.say(traffic.in_words(left.high, left.middle, left.low, left.lots), "Still on offer")
    _explain_stewards(game, scene, left)
    life_support.report_outlook(game, scene)
    return traffic.with_traffic(game, left) if load or not standing else game


def _embark(game: Campaign, scene: Scene, load: Load, to: World) -> Campaign:
    for kind in CLASSES:
        if count := getattr(load, kind):
            name = parsing.unused_name(f"{kind.capitalize()} for {to.label}", game.passengers)
            game = passengers.board(game, scene, Passengers(name, kind, count, to=to.id), fare(game, kind, to))
    if load.lots:
        tons, name = sum(load.lots), parsing.unused_name(f"Freight for {to.label}", game.cargo)
        game, id = game.next_id()
        lot = Lot(id, name, tons, through=True, to=to.id, pays=tons * freight_rate(game, to))
        game = cargo.with_new_lot(game, scene, lot)
        scene.say(f"{formatting.credits(mortgage.kept(game, lot.pays))} on delivery", name)
        scene.say(cargo.hold_in_words(game), "Hold")
    return game
