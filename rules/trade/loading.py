"""Pick the best load from the passengers and freight on offer, and take it aboard."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, floor

from rules.basics import formatting, limits, parsing
from rules.basics.records import remembered, replace
from rules.engine import editions
from rules.engine.clock import WEEK
from rules.engine.edition_parts import MeanLoad, Room
from rules.engine.scene import Scene
from rules.money import mortgage, rates
from rules.ship import cargo, life_support, low_berths, passengers
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.trade import Traffic
from rules.state.vessel import Lot, PassengerClass, Passengers
from rules.state.world import World
from rules.trade import traffic
from rules.travel import stays
from rules.worlds import ports
from rules.worlds.hexes import distance

BASIC_A_STATEROOM = 2
LOTS_NAMED = 6  # the sizes of more lots than this are behind Why


@dataclass(frozen=True)
class LoadCaps:
    """Hold the most of each kind that the user wants to take. None means as much as fits."""

    high: int | None = None
    middle: int | None = None
    low: int | None = None
    tons: int | None = None  # of freight
    basic: int | None = None
    mail: bool | None = None


@remembered
def room(game: Campaign, most: LoadCaps) -> Room:
    """Return how many more passengers and tons of freight the ship can take, within the user's limits."""
    ship = game.require_ship()
    with_cabins = [member for member in game.crew if _keeps_a_cabin(game, member)]
    cabins = len(with_cabins) if game.house.crew_cabins == "single" else ceil(len(with_cabins) / 2)
    high, middle = passengers.berthed(game, "high"), passengers.berthed(game, "middle")
    low = None if ship.design.low_berths is None else ship.design.low_berths - passengers.low_berths_used(game)
    free, basic = cargo.room_for_more(game), passengers.berthed(game, "basic")
    hold = None if free is None else max(floor(free), 0)
    # With a hold of unknown size, mail is taken only if it is asked for. It also needs a lot of its own.
    wants_mail = most.mail or (most.mail is None and hold is not None)
    edition = editions.of(game)
    staterooms = max(ship.design.staterooms - cabins - high - middle - ceil(basic / BASIC_A_STATEROOM), 0)
    more_high = _allowance(edition.traffic.high_passengers(game, middle) - high, most.high)
    served = [
        edition.traffic.middle_passengers(game, high + more) - middle for more in range(min(more_high, staterooms) + 1)
    ]
    return Room(
        staterooms=staterooms,
        high=more_high,
        middle=tuple(_allowance(each, most.middle) for each in served),
        low=_allowance(low, most.low),
        tons=_allowance(hold, most.tons),
        basic=_allowance(BASIC_A_STATEROOM * ship.design.staterooms, most.basic),
        spare_beds=-basic % BASIC_A_STATEROOM,
        hold=limits.TONS if hold is None else hold,
        takes_mail=wants_mail and len(game.cargo) + 2 <= limits.LOTS,
    )


def _keeps_a_cabin(game: Campaign, member: Character) -> bool:
    """Tell whether a character needs a cabin: they are alive, here, and neither in prison nor a stand-in."""
    return not (member.stand_in or member.dead or member.imprisoned) and game.is_here(member)


def _allowance(free: int | None, wanted: int | None) -> int:
    """Return the lesser of the free room and the user's limit. If the room is unknown, take only what was typed."""
    return max(min((limit for limit in (free, wanted) if limit is not None), default=0), 0)


def most_in_cabins(space: Room, kind: str, staterooms: int) -> int:
    """Return how many high, middle or basic passengers fit in the staterooms that the classes before them leave."""
    if kind == "basic":
        return min(BASIC_A_STATEROOM * staterooms + space.spare_beds, space.basic)
    return min(staterooms, space.high if kind == "high" else space.middle[space.staterooms - staterooms])


def mail_taken(space: Room, containers: int) -> int:
    """Return how many of the containers on offer are taken, which is all of them or none."""
    return containers if space.takes_mail and containers * traffic.MAIL_TONS <= space.hold else 0


def room_for_freight(space: Room, mail: int) -> int:
    """Return the tons of freight that the ship can take after these containers of mail."""
    return min(space.tons, space.hold - mail * traffic.MAIL_TONS)


def most_that_fits(lots: Iterable[int], tons: int) -> int:
    """Return the most tons that some of the lots add up to, without going over `tons`."""
    # Bit n of `sums` is set if some of the lots so far come to exactly n tons.
    sums, mask = 1, (2 << tons) - 1
    for lot in lots:
        sums = (sums | sums << lot) & mask
        if sums >> tons:
            break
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


@remembered
def best(offered: Traffic, space: Room) -> Traffic:
    """Return the largest load of the traffic on offer that the ship has room for."""
    high = min(offered.high, most_in_cabins(space, "high", space.staterooms))
    middle = min(offered.middle, most_in_cabins(space, "middle", space.staterooms - high))
    basic = min(offered.basic, most_in_cabins(space, "basic", space.staterooms - high - middle))
    mail = mail_taken(space, offered.mail)
    tons = room_for_freight(space, mail)
    lots, bulk = fullest(offered.lots, tons), min(offered.bulk, tons)
    return Traffic(offered.to, offered.lapses, high, middle, min(offered.low, space.low), lots, basic, bulk, mail)


def caps_within_stores(game: Campaign, offered: Traffic, to: World) -> LoadCaps:
    """Cap the passengers at those whom the stores can carry to a world, dropping the hungriest classes first.

    Where that world sells no life support, enough is kept back for those aboard to make two more jumps.
    """
    days, weekly = stays.days_still_to_stay(game) + WEEK, life_support.weekly_use(game)
    onward = 2 * (stays.least_days(game) + WEEK) if ports.life_support_obstacle(game, to) else 0
    spare = max(game.require_ship().stores - weekly * (days + onward), 0) // days  # in LSU a week
    most, caps = LoadCaps(), dict[str, int]()
    for kind in ("middle", "high", "basic") if life_support.is_counted(game) else ():
        load = best(offered, room(game, most))
        excess = (
            sum(getattr(load, each) * life_support.WEEKLY_USE[each] for each in ("high", "middle", "basic")) - spare
        )
        if excess > 0:
            caps[kind] = max(getattr(load, kind) - ceil(excess / life_support.WEEKLY_USE[kind]), 0)
            most = LoadCaps(high=caps.get("high"), middle=caps.get("middle"), basic=caps.get("basic"))
    return most


def as_a_mean(load: Traffic) -> MeanLoad:
    """Return a load that is known in the form of an average one, so that both can be priced alike."""
    return MeanLoad(load.high, load.middle, load.low, load.freight, load.basic, load.mail)


def rate(game: Campaign, item: str, to: World) -> int:
    """Return what one passage or one ton of freight to a world pays."""
    return rates.price(game, item, distance(game, to) or editions.of(game).traffic.unknown_distance)


def fare(game: Campaign, kind: PassengerClass, to: World) -> int:
    """Return the fare of one passenger of this class to a world."""
    return rate(game, f"{kind.capitalize()} passage", to)


def takings(game: Campaign, load: MeanLoad, to: World) -> int:
    """Return what the ship keeps of a load's fares, freight and mail."""
    passages = editions.of(game).traffic.passages
    fares = sum(getattr(load, kind) * mortgage.ships_share(game, fare(game, kind, to)) for kind in passages)
    freight, mail = load.tons * rate(game, "Freight", to), load.mail * rates.price(game, "Mail")
    return round(float(fares)) + sum(mortgage.ships_share(game, round(pay)) for pay in (freight, mail))


def show_traffic(game: Campaign, scene: Scene, to: World) -> Campaign:
    """Show the traffic for a destination, throwing it first if need be, and the best load that it allows."""
    here, offered = traffic.require_origin(game, to), traffic.standing(game, to.id)
    if offered:
        scene.kind = "repost"
    else:
        offered = editions.of(game).traffic.throw_traffic(game, scene, here, to)
    game = traffic.with_traffic(game, offered)  # stored last, so that the card's button loads for this world
    scene.headline(f"{scene.doer} finds {_headcount(offered)} bound for {to.label}")
    scene.explain(_classes_in_words(game, offered))
    scene.reach("traffic")
    if offered.lots:
        tell = scene.say if len(offered.lots) <= LOTS_NAMED else scene.detail
        tell(f"{', '.join(map(str, offered.lots))} tons, each taken whole", "Lots of freight")
    if len(offered.lots) > LOTS_NAMED:
        sizes = f"{min(offered.lots)} to {max(offered.lots)}" if len(set(offered.lots)) > 1 else offered.lots[0]
        scene.say(f"{len(offered.lots)} lots of {sizes} tons, each taken whole", "Freight")
    load = best(offered, room(game, LoadCaps()))
    pay = formatting.credits(takings(game, as_a_mean(load), to))
    scene.say("nothing fits" if load.is_empty else f"{traffic.in_words(load)}, for {pay}", "Best load")
    if best(offered, room(game, caps_within_stores(game, offered, to))) != load:
        scene.warn(
            "With that load the life support could run out before the ship can buy more. Resupply, or take less."
        )
    _explain_stewards(game, scene, offered)
    scene.say(f"until {formatting.date(offered.lapses - 1)}", "On offer")
    return game


def _headcount(load: Traffic) -> str:
    """Sum up a load for a title, as in "9 passengers and 70 tons of freight"."""
    people = [formatting.count(load.people, "passenger")] if load.people else []
    return "nothing" if load.is_empty else formatting.listing(people + traffic.goods_in_words(load))


def _classes_in_words(game: Campaign, load: Traffic) -> str:
    """Say how many go by each class of passage, and what each class means."""
    meanings = {"high": "first class", "middle": "second class", "basic": "two to a stateroom"}
    meanings["low"] = f"frozen, each at {low_berths.risk_in_words(game)}" if load.low else ""
    parts = [f"{count:,} {kind} ({meanings[kind]})" for kind in meanings if (count := getattr(load, kind))]
    return f"By class of passage: {formatting.listing(parts)}." if parts else ""


def _explain_stewards(game: Campaign, scene: Scene, offered: Traffic) -> None:
    """Explain what passengers need of a steward, if some are on offer and nobody aboard could serve them."""
    edition = editions.of(game)
    if (offered.high and not edition.traffic.high_passengers(game, 0)) or (
        offered.middle and not edition.traffic.middle_passengers(game, 0)
    ):
        scene.say(edition.traffic.stewards_rule)


def require_room_for_a_load(game: Campaign) -> None:
    """Refuse unless the books have room for one more lot, and for a group of each class."""
    cargo.require_room_for_lots(game, 1)
    limits.require_room(
        len(game.passengers) + len(editions.of(game).traffic.passages),
        limits.PASSENGER_GROUPS,
        "passenger groups",
        "Put some off.",
    )


def take_load(game: Campaign, scene: Scene, to: World, most: LoadCaps) -> Campaign:
    """Take on the best load for a destination within the user's limits, and leave the rest on offer."""
    here, standing = traffic.require_origin(game, to), traffic.standing(game, to.id)
    require_room_for_a_load(game)
    offered = standing or editions.of(game).traffic.throw_traffic(game, scene, here, to)
    load = best(offered, room(game, most))
    left = replace(
        offered,
        high=offered.high - load.high,
        middle=offered.middle - load.middle,
        low=offered.low - load.low,
        lots=tuple((Counter(offered.lots) - Counter(load.lots)).elements()),
        basic=offered.basic - load.basic,
        bulk=offered.bulk - load.bulk,
        mail=offered.mail - load.mail,
    )
    if not load.is_empty:
        scene.headline(f"{scene.doer} books {_headcount(load)} for {to.label}", "good")
        scene.explain(_classes_in_words(game, load))
        game = _embark(game.with_world_name(to), scene, load, to)
    else:
        scene.headline(f"{scene.doer} books nothing for {to.label}", "warning")
        scene.kind = "repost" if standing else "change"
    scene.reach("booking")
    scene.say(traffic.in_words(left), "Still on offer")
    _explain_stewards(game, scene, left)
    life_support.warn_if_low(game, scene)
    return traffic.with_traffic(game, left) if not (load.is_empty and standing) else game


def _embark(game: Campaign, scene: Scene, load: Traffic, to: World) -> Campaign:
    """Board a load's passengers as a group for each class, and stow its mail and its freight as a lot each."""
    for kind in editions.of(game).traffic.passages:
        if count := getattr(load, kind):
            name = parsing.unused_name(f"{kind.capitalize()} for {to.label}", game.passengers)
            game = passengers.board(game, scene, Passengers(name, kind, count, to=to.id), fare(game, kind, to))
    if load.mail:
        game = _stow(game, scene, "Mail", load.mail * traffic.MAIL_TONS, load.mail * rates.price(game, "Mail"), to)
    if load.freight:
        game = _stow(game, scene, "Freight", load.freight, load.freight * rate(game, "Freight", to), to)
    return game


def _stow(game: Campaign, scene: Scene, what: str, tons: int, pays: int, to: World) -> Campaign:
    game, id = game.next_id()
    lot = Lot(id, parsing.unused_name(f"{what} for {to.label}", game.cargo), tons, through=True, to=to.id, pays=pays)
    game = cargo.with_new_lot(game, scene, lot)
    scene.say(f"{formatting.credits(mortgage.ships_share(game, pays))} on delivery", lot.name)
    scene.detail(cargo.hold_in_words(game), "Hold")
    return game
