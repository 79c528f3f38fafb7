"""Estimate what the best load would come to on average, without throwing the game's dice."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import permutations, product
from operator import mul

from rules.dice import formulas
from rules.engine.edition_parts import MeanLoad, Room
from rules.trade import loading, trade_tables, traffic
from rules.trade.traffic import TrafficDice

# Trying every size of every lot would take too long. So each mix of lots is tried six times, with each lot's die
# showing each face once, and only for these numbers of lots; a number between two of them counts partly as each.
# That is exact while all of the lots fit, and within a percent or two otherwise.
NUMBERS_TRIED = (0, 1, 2, 3, 4, 6, 9, 14, 22, 36, 60, 120)
FEW_LOTS = 3  # with this many lots or fewer, every combination of sizes is tried
_FACE_ORDERS = list(permutations(range(1, 7)))

Chances = tuple[tuple[int, float], ...]  # each result of a throw, with its probability
NONE: Chances = ((0, 1.0),)


def of_outcomes(found: Mapping[int, Fraction | float]) -> Chances:
    return tuple((result, float(share)) for result, share in sorted(found.items()))


def mixed(parts: Iterable[tuple[Iterable[tuple[int, float]], float]]) -> Chances:
    """Combine the chances of several throws, of which one is made. Each comes with the chance that it is the one."""
    found: dict[int, float] = defaultdict(float)
    for chances, weight in parts:
        for result, share in chances:
            found[result] += share * weight
    return of_outcomes(found)


@lru_cache(maxsize=512)
def of_cell(cell: TrafficDice | None) -> Chances:
    """Return the chance of each count that a cell can give. A result below 0 counts as 0, as does an empty cell."""
    if not cell:
        return NONE
    modifier = sum(value for _, value in cell.modifiers)
    return mixed([([(max(result + modifier, 0), share) for result, share in formulas.chances(cell.dice).items()], 1)])


def of_cells(cells: Mapping[str, TrafficDice], mail: int) -> dict[str, Chances]:
    """Return the chances for each column of a table of traffic, with a number of containers of mail that is certain."""
    return {column: of_cell(cell) for column, cell in cells.items()} | {"mail": ((mail, 1.0),)}


def weighted_sum(loads: Sequence[tuple[MeanLoad, float]]) -> MeanLoad:
    """Add up loads, each multiplied by its chance."""
    shares = [share for _, share in loads]
    return MeanLoad(
        *(sum(map(mul, column, shares)) for column in zip(*(vars(load).values() for load, _ in loads), strict=True))
    )


def mean_load(offered: Mapping[str, Chances], space: Room) -> MeanLoad:
    """Estimate the average best load, from the chances of each kind of traffic and from the ship's room."""
    high, middle, basic = _mean_cabins(*(offered.get(kind, NONE) for kind in ("high", "middle", "basic")), space)
    mail = [(loading.mail_taken(space, count), share) for count, share in offered.get("mail", NONE)]
    containers, with_mail = _mean(mail), sum(share for count, share in mail if count)
    tons = (1 - with_mail) * _mean_freight(offered, space.tons) if with_mail < 1 else 0
    if with_mail:  # the freight then has the room that the average number of containers leaves
        tons += with_mail * _mean_freight(offered, loading.room_for_freight(space, round(containers / with_mail)))
    low = _mean((min(count, space.low), share) for count, share in offered.get("low", NONE))
    return MeanLoad(high, middle, low, tons, basic, containers)


def _mean(chances: Iterable[tuple[int, float]]) -> float:
    return sum(result * share for result, share in chances)


@lru_cache(maxsize=256)
def _mean_cabins(high: Chances, middle: Chances, basic: Chances, space: Room) -> tuple[float, ...]:
    """Return the average numbers of high, middle and basic passengers that the ship would take."""
    means, free = [], {space.staterooms: 1.0}  # the chance of each number of staterooms being left
    for kind, offered in (("high", high), ("middle", middle), ("basic", basic)):
        mean, left = 0.0, defaultdict[int, float](float)
        for rooms, rooms_share in free.items():
            most = loading.most_in_cabins(space, kind, rooms)
            for count, share in offered:
                mean += min(count, most) * share * rooms_share
                left[rooms - min(count, most)] += share * rooms_share
        means.append(mean)
        free = left
    return tuple(means)


def _mean_freight(offered: Mapping[str, Chances], tons: int) -> float:
    """Return the average tons of freight that would fit, in bulk or in lots."""
    in_bulk = _mean((min(count, tons), share) for count, share in offered.get("bulk", NONE))
    return in_bulk + _mean_of_lots(*(offered.get(column, NONE) for column in trade_tables.FREIGHT_COLUMNS), tons)


@lru_cache(maxsize=256)
def _mean_of_lots(major: Chances, minor: Chances, incidental: Chances, tons: int) -> float:
    """Return the average tons that would fit, over every mix of major, minor and incidental lots."""
    smallest = dict(_among_those_tried(incidental))
    shares = [smallest.get(number, 0) for number in NUMBERS_TRIED]
    return sum(
        share * other_share * sum(map(mul, shares, _by_incidental_lots(majors, minors, tons)))
        for (majors, share), (minors, other_share) in product(_among_those_tried(major), _among_those_tried(minor))
    )


@lru_cache(maxsize=512)
def _among_those_tried(chances: Chances) -> Chances:
    """Share the chance of each number of lots between the two nearest that are tried, which keeps the average."""
    parts = []
    for number, share in chances:
        above = min(bisect(NUMBERS_TRIED, number), len(NUMBERS_TRIED) - 1)
        lower, upper = NUMBERS_TRIED[above - 1], NUMBERS_TRIED[above]
        part = min((number - lower) / (upper - lower), 1)
        parts.append(([(lower, 1 - part), (upper, part)], share))
    return tuple(each for each in mixed(parts) if each[1])


@lru_cache(maxsize=2048)
def _by_incidental_lots(major: int, minor: int, tons: int) -> list[float]:
    """Return the average tons that would fit of these lots, with each number of incidental ones that is tried."""
    means: list[float] = []
    for incidental in NUMBERS_TRIED:
        is_full = means and means[-1] == tons
        means.append(tons if is_full else _mean_of_mix((major, minor, incidental), tons))
    return means


def _mean_of_mix(numbers: tuple[int, ...], tons: int) -> float:
    """Return the average tons that would fit, given the `numbers` of major, minor and incidental lots."""
    sizes = [
        size
        for size, number in zip(traffic.LOT_TONS.values(), numbers, strict=True)
        if size <= tons
        for _ in range(number)
    ]
    if 6 * sum(sizes) <= tons:
        return 3.5 * sum(sizes)
    if len(sizes) <= FEW_LOTS:
        trials = list(product(*(range(size, 7 * size, size) for size in sizes)))
    else:
        orders = _orders_by_size()
        start = hash(numbers)  # a tuple of whole numbers has the same hash in every run
        trials = list(
            zip(
                *(orders[size][(start + 271 * lot * lot) % len(_FACE_ORDERS)] for lot, size in enumerate(sizes)),
                strict=True,
            )
        )
    return sum(loading.most_that_fits(lots, tons) for lots in trials) / len(trials)


@cache
def _orders_by_size() -> dict[int, list[tuple[int, ...]]]:
    """Return, for each kind of lot, every order in which its six possible sizes can come up."""
    return {
        size: [tuple(size * face for face in order) for order in _FACE_ORDERS] for size in traffic.LOT_TONS.values()
    }
