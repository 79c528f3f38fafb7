"""Represent sums of dice and numbers, such as 3D-2D, 1D+4 or 2Dx10."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Literal

from rules.basics.records import replace
from rules.dice import chance
from rules.dice.sources import Dice
from rules.dice.throws import Modifier, Throw

Kind = Literal["six", "three", "tens", "d66", "flux"]  # D6, D3, DD (the total times 10), D66, and one die less another


@dataclass(frozen=True)
class Group:
    """Describe dice that are thrown together."""

    count: int
    kind: Kind = "six"
    highest: int | None = None  # keep only this many of the highest dice
    lowest: int | None = None  # or this many of the lowest
    times: int = 1  # multiplies the result; below 0 for dice that are subtracted

    def worth(self, faces: Sequence[int]) -> int:
        """Return the result that these faces give."""
        if self.kind == "d66":
            return (10 * faces[0] + faces[1]) * self.times
        if self.kind == "flux":
            return (faces[0] - faces[1]) * self.times
        kept = sorted(faces, reverse=self.highest is not None)[: self.highest or self.lowest]
        if self.kind == "three":
            return sum((face + 1) // 2 for face in kept) * self.times
        return sum(kept) * (10 if self.kind == "tens" else 1) * self.times

    def roll(self, dice: Dice) -> tuple[int, ...]:
        """Throw the dice, and return their faces."""
        return chance.roll_and_read(dice, self.count, self.worth)

    def result(self, dice: Dice) -> int:
        """Throw the dice, and return their result."""
        return self.worth(self.roll(dice))

    @property
    def independent_parts(self) -> "list[Group]":
        """Split the group into single dice, unless they are read together."""
        is_read_together = self.highest or self.lowest or self.kind in ("d66", "flux")
        return [self] if is_read_together else [replace(self, count=1)] * self.count

    @property
    def most(self) -> int:
        """Return the highest possible result."""
        return max(self.worth([first, *[rest] * (self.count - 1)]) for first, rest in product((1, 6), repeat=2))


EDGES = {"boon": Group(3, highest=2), "bane": Group(3, lowest=2)}  # the dice that each throws in place of 2D


@dataclass(frozen=True)
class Formula:
    """Hold some groups of dice and a constant, which are added up."""

    text: str  # how it is written on a card
    dice: tuple[Group, ...] = ()
    constant: int = 0

    @property
    def most(self) -> int:
        """Return the highest possible result."""
        return self.constant + sum(group.most for group in self.dice)

    @property
    def count(self) -> int:
        """Return how many dice the formula throws."""
        return sum(group.count for group in self.dice)

    def plus(self, other: "Formula") -> "Formula":
        return Formula(self.text + other.text, self.dice + other.dice, self.constant + other.constant)

    def times(self, factor: int, text: str) -> "Formula":
        """Return this formula multiplied by `factor`, and written as `text`."""
        dice = tuple(replace(group, times=group.times * factor) for group in self.dice)
        return Formula(text, dice, self.constant * factor)

    def throw(self, dice: Dice, label: str, *modifiers: Modifier) -> Throw:
        """Throw the formula. Its constant becomes a modifier with no name."""
        thrown = [(group, group.roll(dice)) for group in self.dice]
        return Throw(
            label=f"{label} ({self.text})" if label else self.text,
            faces=tuple(face for _, faces in thrown for face in faces),
            modifiers=tuple(modifier for modifier in (("", self.constant), *modifiers) if modifier[1]),
            worth=sum(group.worth(faces) for group, faces in thrown),
        )


@lru_cache(maxsize=256)
def chances(formula: Formula) -> dict[int, float]:
    """Return the chance of each result of a formula."""
    parts = [chance.outcomes(part.result) for group in formula.dice for part in group.independent_parts]
    return {total + formula.constant: share for total, share in chance.sum_of(parts).items()}


@dataclass(frozen=True)
class Part:
    """Hold one parsed piece of a line of dice, and where it is in the text."""

    kind: str  # a terminal of the grammar; or "opening" (a roll's first dice) or "term" (a signed part of a sum)
    start: int
    end: int
    formula: Formula = Formula("")
