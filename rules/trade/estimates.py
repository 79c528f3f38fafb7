"""Estimate what the best load would come to on average, without throwing the game's dice."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import accumulate, permutations, product

from rules.core import formulas
from rules.core.editions import MeanLoad, Room
from rules.trade import loading, tables, traffic
from rules.trade.traffic import TrafficDice

# Trying every size of every lot would take too long. So each mix of lots is tried six times, with each lot's die
# showing each face once. That is exact while all of the lots fit, and within a percent or two otherwise.
_FACE_ORDERS = list(permutations(range(1, 7)))
MOST_OUTCOMES = 12  # a throw for the number of lots that has more results than this is sampled
FEW_LOTS = 3  # with this many lots or fewer, every combination of sizes is tried

Chances = tuple[tuple[int, float], ...]  # each result of a throw, with its probability


def mean_load(cells: Mapping[str, TrafficDice], space: Room) -> MeanLoad:
    """Estimate the average best load, from the traffic table's dice for each column and the ship's room."""
    high, middle, low = (_chances(cells.get(column)) for column in tables.PASSENGER_COLUMNS)
    major, minor, incidental = (_chances(cells.get(column)) for column in tables.FREIGHT_COLUMNS)
    return MeanLoad(
        *_mean_cabins(high, middle, space),
        low=sum(min(count, space.low) * share for count, share in low),
        tons=_mean_tons(major, minor, incidental, space.tons),
    )


def _chances(cell: TrafficDice | None) -> Chances:
    """Return the chance of each count that a cell can give. A result below 0 counts as 0, as does an empty cell."""
    if not cell:
        return ((0, 1.0),)
    modifier = sum(value for _, value in cell.modifiers)
    found: dict[int, float] = defaultdict(float)
    for result, share in formulas.chances(cell.dice).items():
        found[max(result + modifier, 0)] += share
    return tuple(sorted(found.items()))


@lru_cache(maxsize=256)
def _mean_cabins(high: Chances, middle: Chances, space: Room) -> tuple[float, float]:
    """Return the average numbers of high and middle passengers that the ship would take."""
    highs = middles = 0.0
    for (offered_high, share), (offered_middle, other_share) in product(high, middle):
        taken_high, taken_middle = loading.cabins_taken(space, offered_high, offered_middle)
        highs += taken_high * share * other_share
        middles += taken_middle * share * other_share
    return highs, middles


@lru_cache(maxsize=256)
def _mean_tons(major: Chances, minor: Chances, incidental: Chances, tons: int) -> float:
    """Return the average tons of freight that would fit, over every mix of major, minor and incidental lots."""
    mixes = product(_thinned(major), _thinned(minor), _thinned(incidental))
    return sum(a[1] * b[1] * c[1] * _mean_of_mix((a[0], b[0], c[0]), tons) for a, b, c in mixes)


def _thinned(chances: Chances) -> Chances:
    """Cut a long list of results down to evenly spaced quantiles, for a referee's table that throws many dice."""
    if len(chances) <= MOST_OUTCOMES:
        return chances
    cumulative = list(accumulate(share for _, share in chances))
    picks = [bisect(cumulative, (step + 0.5) / MOST_OUTCOMES) for step in range(MOST_OUTCOMES)]
    return tuple((chances[pick][0], times / MOST_OUTCOMES) for pick, times in Counter(picks).items())


@lru_cache(maxsize=8192)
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
