"""Exact chances, found by running a real rule against every way its dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from typing import TypeVar

from rules.core.dice import Dice

Result = TypeVar("Result", bound=Hashable)
Faces = tuple[int, ...]


class _OutOfThrows(Exception):
    def __init__(self, count: int) -> None:
        self.count = count


class _Replay:
    def __init__(self, throws: tuple[Faces, ...]) -> None:
        self._throws = iter(throws)

    def roll(self, count: int) -> Faces:
        faces = next(self._throws, None)
        if faces is None:
            raise _OutOfThrows(count)
        return faces


@cache
def _totals(count: int) -> list[tuple[Faces, Fraction]]:
    """One throw for each total, with the chance of that total: the rules never look at single faces."""
    throws = list(product(range(1, 7), repeat=count))
    ways = Counter(map(sum, throws))
    examples = {sum(faces): faces for faces in throws}
    return [(faces, Fraction(ways[total], len(throws))) for total, faces in examples.items()]


def outcomes(rule: Callable[[Dice], Result]) -> dict[Result, Fraction]:
    """Each result that `rule` can give, with its chance."""
    found: dict[Result, Fraction] = defaultdict(Fraction)
    branches: list[tuple[tuple[Faces, ...], Fraction]] = [((), Fraction(1))]
    while branches:
        throws, weight = branches.pop()
        try:
            result = rule(_Replay(throws))
        except _OutOfThrows as wanted:
            branches += [((*throws, faces), weight * share) for faces, share in _totals(wanted.count)]
        else:
            found[result] += weight
    return dict(found)


def chance(rule: Callable[[Dice], bool]) -> Fraction:
    return outcomes(rule).get(True, Fraction(0))


def mean(weights: Mapping[int, int] | Mapping[int, Fraction]) -> float:
    return float(sum(value * weight for value, weight in weights.items()) / sum(weights.values()))


def expected_2d(throws: int) -> dict[int, float]:
    """How often fair dice give each total."""
    return {total: float(share * throws) for total, share in outcomes(lambda dice: sum(dice.roll(2))).items()}
