"""What a rule reports, as data. The log stores these, and one renderer turns them into cards."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from annotated_types import Interval
from pydantic import Discriminator

from rules.core.dice import Dice

Tone = Literal["good", "bad", "warning", "plain"]
Modifier = tuple[str, int]
NEXT = "Next"  # the label of a hint


@dataclass(frozen=True)
class Throw:
    label: str
    faces: tuple[Annotated[int, Interval(ge=1, le=6)], ...]
    modifiers: tuple[Modifier, ...] = ()
    needs: str = ""
    verdict: str = ""
    passed: bool = False
    worth: int | None = None  # for dice that are not simply added, such as D66
    kind: Literal["throw"] = "throw"
    risk: bool = False  # meeting the target is the bad outcome, as with a misjump
    group: str = ""  # throws of one group can share a line

    @property
    def natural(self) -> int:
        return sum(self.faces) if self.worth is None else self.worth

    @property
    def total(self) -> int:
        return self.natural + sum(value for _, value in self.modifiers)

    @property
    def target(self) -> int | None:
        """Return the number that the total was compared with, or None if it was only read."""
        found = re.search(r"-?\d+", self.needs)
        return int(found[0]) if found else None

    @property
    def is_2d(self) -> bool:
        return len(self.faces) == 2 and self.worth is None

    def at_least(self, target: int, success: str = "passed", failure: str = "failed") -> "Throw":
        passed = self.total >= target
        return replace(self, needs=f"{target}+", passed=passed, verdict=success if passed else failure)

    def at_most(self, target: int, success: str = "passed", failure: str = "failed") -> "Throw":
        passed = self.total <= target
        return replace(self, needs=f"{target} or less", passed=passed, verdict=success if passed else failure)

    def risking(self, target: int, happens: str, does_not: str) -> "Throw":
        return replace(self.at_least(target, happens, does_not), risk=True)

    def among(self, group: str) -> "Throw":
        return replace(self, group=group)

    def meaning(self, verdict: str) -> "Throw":
        return replace(self, verdict=verdict)


def throw(dice: Dice, label: str, *modifiers: Modifier, count: int = 2) -> Throw:
    """Modifiers of 0 are left out, so that a card names only those that counted."""
    return Throw(label, dice.roll(count), tuple(modifier for modifier in modifiers if modifier[1]))


@dataclass(frozen=True)
class Line:
    text: str
    label: str = ""
    style: Literal["plain", "warning", "aside", "ruling", "struck"] = "plain"
    kind: Literal["line"] = "line"


@dataclass(frozen=True)
class Gauge:
    """Any quantity against its capacity. Both are whole numbers of parts, such as sevenths of an LSU."""

    label: str
    stores: Annotated[int, Interval(ge=0, le=10**12)]
    capacity: Annotated[int, Interval(ge=1, le=10**12)]
    unit: str = "LSU"
    parts: Annotated[int, Interval(ge=1)] = 7  # in one unit
    kind: Literal["gauge"] = "gauge"


@dataclass(frozen=True)
class Heading:
    text: str
    kind: Literal["heading"] = "heading"


Step = Annotated[Throw | Line | Gauge | Heading, Discriminator("kind")]


def warning(text: str) -> Line:
    return Line(text, style="warning")


def aside(text: str) -> Line:
    return Line(text, style="aside")
