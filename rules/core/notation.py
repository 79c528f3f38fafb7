"""Dice as the tables of the books write them, such as 3D-2D, 1D+4 or 2Dx10."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from rules.core import limits, parsing
from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.core.steps import Modifier, Throw

_TERM = re.compile(r"(?P<sign>[-+]?)(?:(?P<dice>\d{0,3})d6?|(?P<number>\d{1,6}))(?:[x×*](?P<times>\d{1,6}))?")


@dataclass(frozen=True)
class Formula:
    text: str
    dice: tuple[tuple[int, int], ...]  # how many, and what their sum is multiplied by
    constant: int

    @property
    def most(self) -> int:
        return self.constant + sum(count * times * (6 if times > 0 else 1) for count, times in self.dice)

    def throw(self, dice: Dice, label: str, *modifiers: Modifier) -> Throw:
        thrown = [(dice.roll(count), times) for count, times in self.dice]
        return Throw(
            label=f"{label} ({self.text})",
            faces=tuple(face for faces, _ in thrown for face in faces),
            modifiers=tuple(modifier for modifier in (("", self.constant), *modifiers) if modifier[1]),
            worth=sum(sum(faces) * times for faces, times in thrown),
        )


@lru_cache(maxsize=256)
def read(text: str) -> Formula:
    typed = parsing.fold(text).replace(" ", "")
    terms = [_TERM.fullmatch(term) for term in re.split(r"(?<=.)(?=[-+])", typed)]
    dice, constant = [], 0
    for term in terms:
        if not term:
            raise Refusal(f"{parsing.quote(text)} is not dice. Type them like 3D-1D, 1D+4 or 2Dx10.")
        times = int(term["times"] or 1) * (-1 if term["sign"] == "-" else 1)
        if term["number"]:
            constant += int(term["number"]) * times
        else:
            dice.append((int(term["dice"] or 1), times))
    if sum(count for count, _ in dice) > limits.TABLE_DICE:
        raise Refusal(f"A cell can throw at most {limits.TABLE_DICE} dice, and {parsing.quote(text)} has more.")
    return Formula(re.sub("[X×*]", "x", typed.upper().replace("D6", "D")), tuple(dice), constant)


@lru_cache(maxsize=256)
def chances(formula: Formula) -> dict[int, float]:
    """Of each result."""
    found = {formula.constant: 1.0}
    for count, times in formula.dice:
        for _ in range(count):
            before, found = found, defaultdict(float)
            for (total, share), face in product(before.items(), range(1, 7)):
                found[total + face * times] += share / 6
    return dict(found)
