"""Dice and numbers that are added up, such as 3D-2D, 1D+4 or 2Dx10."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import factorial, prod
from typing import Literal

from rules.core.dice import Dice
from rules.core.steps import Modifier, Throw

Kind = Literal["six", "three", "tens", "d66", "flux"]
FACES = range(1, 7)


@dataclass(frozen=True)
class Group:
    """Dice that are thrown together."""

    count: int
    kind: Kind = "six"
    highest: int | None = None  # how many are kept
    lowest: int | None = None
    times: int = 1

    def worth(self, faces: Sequence[int]) -> int:
        if self.kind == "d66":
            return (10 * faces[0] + faces[1]) * self.times
        if self.kind == "flux":
            return (faces[0] - faces[1]) * self.times
        kept = sorted(faces, reverse=self.highest is not None)[: self.highest or self.lowest]
        if self.kind == "three":
            return sum((face + 1) // 2 for face in kept) * self.times
        return sum(kept) * (10 if self.kind == "tens" else 1) * self.times

    @property
    def most(self) -> int:
        return max(self.worth([first, *[rest] * (self.count - 1)]) for first, rest in product((1, 6), repeat=2))


@dataclass(frozen=True)
class Formula:
    text: str  # as it was read
    dice: tuple[Group, ...] = ()
    constant: int = 0

    @property
    def most(self) -> int:
        return self.constant + sum(group.most for group in self.dice)

    @property
    def count(self) -> int:
        return sum(group.count for group in self.dice)

    def plus(self, other: "Formula") -> "Formula":
        return Formula(self.text + other.text, self.dice + other.dice, self.constant + other.constant)

    def times(self, factor: int, text: str) -> "Formula":
        dice = tuple(replace(group, times=group.times * factor) for group in self.dice)
        return Formula(text, dice, self.constant * factor)

    def throw(self, dice: Dice, label: str, *modifiers: Modifier) -> Throw:
        thrown = [(group, dice.roll(group.count)) for group in self.dice]
        return Throw(
            label=f"{label} ({self.text})" if label else self.text,
            faces=tuple(face for _, faces in thrown for face in faces),
            modifiers=tuple(modifier for modifier in (("", self.constant), *modifiers) if modifier[1]),
            worth=sum(group.worth(faces) for group, faces in thrown),
        )


@lru_cache(maxsize=256)
def chances(formula: Formula) -> dict[int, float]:
    """Of each result."""
    found = {formula.constant: 1.0}
    for part in (part for group in formula.dice for part in _independent_parts(group)):
        before, found = found, defaultdict(float)
        for (total, share), (worth, chance) in product(before.items(), part.items()):
            found[total + worth] += share * chance
    return dict(found)


def _independent_parts(group: Group) -> list[dict[int, float]]:
    part: dict[int, float] = defaultdict(float)
    if group.highest or group.lowest:
        for faces in combinations_with_replacement(FACES, group.count):
            orders = factorial(group.count) // prod(map(factorial, Counter(faces).values()))
            part[group.worth(faces)] += orders / 6**group.count
        return [part]
    together = 2 if group.kind in ("d66", "flux") else 1
    for faces in product(FACES, repeat=together):
        part[group.worth(faces)] += 1 / 6**together
    return [part] * (group.count // together)
