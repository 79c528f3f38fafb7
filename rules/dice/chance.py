"""Find exact odds by running a real rule against every way that its dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import factorial, prod
from typing import TypeVar

from rules.dice.sources import Dice

Result = TypeVar("Result", bound=Hashable)
Faces = tuple[int, ...]
Reading = Callable[[Faces], int]  # how a throw's faces make its result, such as `sum`
FACES = range(1, 7)


class _AnotherThrow(Exception):
    """Signal that the rule wants one more throw than the replay holds."""

    def __init__(self, count: int, reading: Reading) -> None:
        self.count, self.reading = count, reading


class _Replay:
    """Act as dice that show a fixed series of throws."""

    def __init__(self, throws: tuple[Faces, ...]) -> None:
        self._throws = iter(throws)

    def roll(self, count: int, reading: Reading = sum) -> Faces:
        faces = next(self._throws, None)
        if faces is None:
            raise _AnotherThrow(count, reading)
        return faces


def roll_and_read(dice: Dice, count: int, reading: Reading) -> Faces:
    """Throw dice that are not simply added, such as D66. Use this for them, so that their odds come out right."""
    return dice.roll(count, reading) if isinstance(dice, _Replay) else dice.roll(count)


def _ways_to_fall(count: int) -> Iterable[tuple[Faces, int]]:
    """List the ways that `count` dice can fall, each with the number of orderings that it stands for.

    Order can matter only for two dice, as in D66, so the falls of three or more are listed once, sorted.
    """
    if count <= 2:
        return ((faces, 1) for faces in product(FACES, repeat=count))
    sorted_falls = combinations_with_replacement(FACES, count)
    return ((faces, factorial(count) // prod(map(factorial, Counter(faces).values()))) for faces in sorted_falls)


@lru_cache(maxsize=256)
def _one_throw_per_result(count: int, reading: Reading) -> list[tuple[Faces, Fraction]]:
    """List one throw for each result that the dice can give, with the chance of that result."""
    ways: Counter[int] = Counter()
    examples = {}
    for faces, orderings in _ways_to_fall(count):
        ways[reading(faces)] += orderings
        examples[reading(faces)] = faces
    return [(faces, Fraction(ways[result], 6**count)) for result, faces in examples.items()]


def outcomes(rule: Callable[[Dice], Result]) -> dict[Result, Fraction]:
    """Return each result that a rule can give, with its chance."""
    found: dict[Result, Fraction] = defaultdict(Fraction)
    branches: list[tuple[tuple[Faces, ...], Fraction]] = [((), Fraction(1))]
    while branches:
        throws, weight = branches.pop()
        try:
            result = rule(_Replay(throws))
        except _AnotherThrow as needed:
            branches += [
                ((*throws, faces), weight * share)
                for faces, share in _one_throw_per_result(needed.count, needed.reading)
            ]
        else:
            found[result] += weight
    return dict(found)


def chance(rule: Callable[[Dice], bool]) -> Fraction:
    """Return the chance that a rule gives True."""
    return outcomes(rule).get(True, Fraction(0))


@lru_cache(maxsize=128)
def of_2d(least: int) -> Fraction:
    """Return the chance that 2D show this much or more."""
    return chance(lambda dice: sum(dice.roll(2)) >= least)


def sum_of(parts: Iterable[Mapping[int, Fraction]]) -> dict[int, float]:
    """Return the chance of each sum of independent results. This is far quicker than throwing them all together."""
    found = {0: 1.0}
    for part in parts:
        before, found = found, defaultdict(float)
        for (total, share), (result, result_share) in product(before.items(), part.items()):
            found[total + result] += share * float(result_share)
    return dict(found)


def mean(weights: Mapping[int, int] | Mapping[int, Fraction] | Mapping[int, float]) -> float:
    """Return the weighted average of the keys of `weights`."""
    return float(sum(value * weight for value, weight in weights.items()) / sum(weights.values()))


@lru_cache(maxsize=8)
def expected_2d(throws: int) -> dict[int, float]:
    """Return how often fair dice give each total in this many throws of 2D."""
    return {total: float(share * throws) for total, share in outcomes(lambda dice: sum(dice.roll(2))).items()}
