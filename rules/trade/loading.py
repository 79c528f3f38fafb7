"""Pick the best load from the passengers and freight on offer, and take it aboard."""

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
from rules.ship import cargo, life_support, low_berths, passengers
from rules.trade import traffic
from rules.worlds.hexes import distance

CLASSES: tuple[Passage, ...] = ("high", "middle", "low")


@dataclass(frozen=True)
class LoadCaps:
    """Hold the most of each kind that the user wants to take. None means as much as fits."""

    high: int | None = None
    middle: int | None = None
    low: int | None = None
    tons: int | None = None


@dataclass(frozen=True)
class Load:
    """Hold the passengers of each class and the lots of freight that the ship would take."""

    high: int
    middle: int
    low: int
    lots: tuple[int, ...]  # the tons of each

    def __str__(self) -> str:
        return traffic.in_words(self.high, self.middle, self.low, self.lots)

    def __bool__(self) -> bool:
        return bool(self.high or self.middle or self.low or self.lots)


def room(game: Campaign, most: LoadCaps) -> Room:
    """Return how many more passengers and tons of freight the ship can take, within the user's limits."""
    ship = game.require_ship()
    with_cabins = [member for member in game.crew if _keeps_a_cabin(game, member)]
    cabins = len(with_cabins) if game.house.crew_cabins == "single" else ceil(len(with_cabins) / 2)
    high, middle = passengers.berthed(game, "high"), passengers.berthed(game, "middle")
    low = None if ship.low_berths is None else ship.low_berths - passengers.low_berths_used(game)
    hold = cargo.room_for_more(game)
    return Room(
        staterooms=max(ship.staterooms - cabins - high - middle, 0),
        high=_allowance(editions.of(game).high_passengers(game) - high, most.high),
        middle=_allowance(ship.staterooms, most.middle),
        low=_allowance(low, most.low),
        tons=_allowance(None if hold is None else floor(hold), most.tons),
    )


def _keeps_a_cabin(game: Campaign, member: Character) -> bool:
    """Return whether a character needs a cabin: they are at this world, and neither in prison nor a stand-in."""
    if member.case and not member.free:
        return not member.imprisoned and not member.stand_in and member.case.world == game.here
    return not member.stand_in and game.is_here(member)


def _allowance(free: int | None, wanted: int | None) -> int:
    """Return the lesser of the free room and the user's limit. If the room is unknown, take only what was typed."""
    return max(min((limit for limit in (free, wanted) if limit is not None), default=0), 0)


def cabins_taken(space: Room, high: int, middle: int) -> tuple[int, int]:
    """Return how many of the high and middle passengers on offer get a stateroom. High passengers go first."""
    high = min(high, space.high, space.staterooms)
    return high, min(middle, space.middle, space.staterooms - high)


def most_that_fits(lots: Iterable[int], tons: int) -> int:
    """Return the most tons that some of the lots add up to, without going over `tons`."""
    # Bit n of `sums` is set if some of the lots so far come to exactly n tons.
    sums, mask = 1, (2 << tons) - 1
    for lot in lots:
        sums = (sums | sums << lot) & mask
    return sums.bit_length() - 1


def fullest(lots: Sequence[int], tons: int) -> tuple[int, ...]:
    """Pick the lots that best fill `tons`, taking large ones first so that small ones are left to fill gaps."""
    rest = sorted(lots, reverse=True)
    wanted, taken = most_that_fits(rest, min(tons, sum(rest))), []
    while wanted:
        lot = rest.pop(0)
        if lot <= wanted and most_that_fits(rest, wanted - lot) == wanted - lot:
            taken.append(lot)
            wanted -= lot
    return tuple(taken)


def best(offered: Traffic, space: Room) -> Load:
    """Return the largest load of the traffic on offer that the ship has room for."""
    high, middle = cabins_taken(space, offered.high, offered.middle)
    return Load(high, middle, min(offered.low, space.low), fullest(offered.lots, space.tons))


def fare(game: Campaign, kind: Passage, to: World) -> int:
    """Return the fare of one passenger of this class to a world."""
    return rates.price(game, f"{kind.capitalize()} passage", distance(game, to))


def freight_rate(game: Campaign, to: World) -> int:
    """Return what a ton of freight to a world pays."""
    return rates.price(game, "Freight", distance(game, to))


def takings(game: Campaign, load: Load, to: World) -> int:
    """Return what the ship keeps of a load's fares and freight."""
    fares = sum(getattr(load, kind) * mortgage.ships_share(game, fare(game, kind, to)) for kind in CLASSES)
    return fares + mortgage.ships_share(game, sum(load.lots) * freight_rate(game, to))


def show_traffic(game: Campaign, scene: Scene, to: World) -> Campaign:
    """Show the traffic for a destination, throwing it first if need be, and the best load that it allows."""
    here, offered = traffic.require_origin(game, to), traffic.standing(game, to.id)
    if offered:
        scene.kind = "repost"
    else:
        offered = editions.of(game).throw_traffic(game, scene, here, to)
    game = traffic.with_traffic(game, offered)  # stored last, so that the card's button loads for this world
    scene.headline(f"{scene.doer} finds {_headcount(offered)} bound for {to.label}")
    scene.explain(_classes_in_words(game, offered))
    if offered.lots:
        scene.say(f"{', '.join(map(str, offered.lots))} tons, each taken whole", "Lots of freight")
    load = best(offered, room(game, LoadCaps()))
    scene.say(f"{load}, for {formatting.credits(takings(game, load, to))}" if load else "nothing fits", "Best load")
    _explain_stewards(game, scene, offered)
    scene.say(f"until {formatting.date(offered.lapses - 1)}", "On offer")
    return game


def _headcount(load: Load | Traffic) -> str:
    """Sum up a load for a title, as in "9 passengers and 70 tons of freight"."""
    people = sum(getattr(load, kind) for kind in CLASSES)
    parts = [formatting.count(people, "passenger")] if people else []
    parts += [f"{formatting.tons(sum(load.lots))} of freight"] if load.lots else []
    return formatting.listing(parts) if parts else "nothing"


def _classes_in_words(game: Campaign, load: Load | Traffic) -> str:
    """Say how many go by each class of passage, and what each class means."""
    meanings = {"high": "first class", "middle": "second class"}
    meanings["low"] = f"frozen, each at {low_berths.risk_in_words(game)}" if load.low else ""
    parts = [f"{count:,} {kind} ({meanings[kind]})" for kind in CLASSES if (count := getattr(load, kind))]
    return f"By class of passage: {formatting.listing(parts)}." if parts else ""


def _explain_stewards(game: Campaign, scene: Scene, offered: Traffic) -> None:
    """Explain that high passengers need a steward, if some are on offer and no steward is aboard."""
    if offered.high and all("steward" not in member.roles for member in game.aboard):
        scene.say("High passengers need a steward aboard. `/crew edit` gives the role.")


def take_load(game: Campaign, scene: Scene, to: World, most: LoadCaps) -> Campaign:
    """Take on the best load for a destination within the user's limits, and leave the rest on offer."""
    here, standing = traffic.require_origin(game, to), traffic.standing(game, to.id)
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
        scene.headline(f"{scene.doer} books {_headcount(load)} for {to.label}", "good")
        scene.explain(_classes_in_words(game, load))
        game = _embark(game.with_world_name(to), scene, load, to)
    else:
        scene.headline(f"{scene.doer} books nothing for {to.label}", "warning")
        scene.kind = "repost" if standing else "change"
    scene.say(traffic.in_words(left.high, left.middle, left.low, left.lots), "Still on offer")
    _explain_stewards(game, scene, left)
    life_support.warn_if_low(game, scene)
    return traffic.with_traffic(game, left) if load or not standing else game


def _embark(game: Campaign, scene: Scene, load: Load, to: World) -> Campaign:
    """Board a load's passengers as a group for each class, and stow all of its freight as one lot."""
    for kind in CLASSES:
        if count := getattr(load, kind):
            name = parsing.unused_name(f"{kind.capitalize()} for {to.label}", game.passengers)
            game = passengers.board(game, scene, Passengers(name, kind, count, to=to.id), fare(game, kind, to))
    if load.lots:
        tons, name = sum(load.lots), parsing.unused_name(f"Freight for {to.label}", game.cargo)
        game, id = game.next_id()
        lot = Lot(id, name, tons, through=True, to=to.id, pays=tons * freight_rate(game, to))
        game = cargo.with_new_lot(game, scene, lot)
        scene.say(f"{formatting.credits(mortgage.ships_share(game, lot.pays))} on delivery", name)
        scene.detail(cargo.hold_in_words(game), "Hold")
    return game
