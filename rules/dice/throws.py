"""Define a throw of the dice, as a card and the log show it."""

import re
from operator import itemgetter
from typing import Annotated, Literal

from annotated_types import Interval

from rules.basics.records import quick, replace
from rules.dice.sources import Dice

Modifier = tuple[str, int]  # a name and a value, such as ("Admin", 2)


@quick
class Throw:
    """Record one throw of the dice, with its modifiers and what it meant."""

    label: str
    faces: tuple[Annotated[int, Interval(ge=1, le=6)], ...]
    modifiers: tuple[Modifier, ...] = ()
    needs: str = ""  # the target in words, such as "8+"
    verdict: str = ""  # what the result means, such as "passed"
    passed: bool = False
    worth: int | None = None  # the result of dice that are not simply added, such as D66
    kind: Literal["throw"] = "throw"
    risk: bool = False  # meeting the target is the bad outcome, as with a misjump
    group: str = ""  # throws of one group can share a line
    on_card: bool = True  # if not, only Why and the log show it
    typed: Annotated[int, Interval(ge=0)] = 0  # how many of its first faces a user threw, and gave with `/dice`
    against: str = ""  # what the target is, such as "law"

    @property
    def natural(self) -> int:
        """Return the result of the dice, before any modifier."""
        return sum(self.faces) if self.worth is None else self.worth

    @property
    def total(self) -> int:
        return self.natural + sum(map(itemgetter(1), self.modifiers))

    @property
    def target(self) -> int | None:
        """Return the number that the total was compared with, or None if there was no target."""
        found = re.search(r"-?\d+", self.needs)
        return int(found[0]) if found else None

    @property
    def is_2d(self) -> bool:
        """Tell whether this is two dice, simply added."""
        return len(self.faces) == 2 and self.worth is None

    def at_least(self, target: int, success: str = "passed", failure: str = "failed") -> "Throw":
        """Return this throw with a verdict, passing on `target` or more."""
        passed = self.total >= target
        return replace(self, needs=f"{target}+", passed=passed, verdict=success if passed else failure)

    def at_most(self, target: int, success: str = "passed", failure: str = "failed") -> "Throw":
        """Return this throw with a verdict, passing on `target` or less."""
        passed = self.total <= target
        return replace(self, needs=f"{target} or less", passed=passed, verdict=success if passed else failure)

    def risking(self, target: int, happens: str, does_not: str) -> "Throw":
        """Return this throw with a verdict, where `target` or more means that something bad happens."""
        return replace(self.at_least(target, happens, does_not), risk=True)

    def with_effect(self, target: int, at_most: bool = False) -> "Throw":
        """Return this throw as a success or a failure, with its Effect, which is how far it beat the target."""
        judged = self.at_most(target) if at_most else self.at_least(target)
        effect = target - self.total if at_most else self.total - target
        return judged.meaning(f"{'success' if judged.passed else 'failure'}, Effect {effect:+}")

    def among(self, group: str) -> "Throw":
        """Return this throw as one of a group, which a card can show on one line."""
        return replace(self, group=group)

    def meaning(self, verdict: str) -> "Throw":
        """Return this throw with `verdict` as the words for its result."""
        return replace(self, verdict=verdict)


def throw(dice: Dice, label: str, *modifiers: Modifier, count: int = 2) -> Throw:
    """Throw `count` dice. Modifiers of 0 are left out, so that a card names only those that counted."""
    return Throw(label, dice.roll(count), tuple(filter(itemgetter(1), modifiers)))
