"""Provide six-sided dice, either random or scripted."""

import random  # noqa: TID251 (this is where dice are made)
import re
import secrets
from collections import deque
from collections.abc import Iterable, Sequence
from typing import Protocol

from rules.basics.refusal import Refusal


class Dice(Protocol):
    """Define what a rule needs of the dice that are passed to it."""

    def roll(self, count: int) -> tuple[int, ...]:
        """Throw `count` dice together, and return their faces."""


class RandomDice:
    """Throw fair dice, using the operating system's source of randomness."""

    def roll(self, count: int) -> tuple[int, ...]:
        number = secrets.randbelow(6**count)  # whose digits in base 6 are the faces, for one call in place of many
        return tuple([number // 6**place % 6 + 1 for place in range(count)])


class SeededDice:
    """Throw dice that fall the same way for the same seed, for an estimate that must draw none of the game's own."""

    def __init__(self, seed: int | str) -> None:
        self._random = random.Random(seed)

    def roll(self, count: int) -> tuple[int, ...]:
        return tuple([int(6 * self._random.random()) + 1 for _ in range(count)])

    def shuffled(self, results: Sequence[int]) -> list[int]:
        return sorted(results, key=lambda _: self._random.random())


class ScriptedDice:
    """Show the given faces in order, and after them those of `then` (random ones by default)."""

    def __init__(self, faces: Iterable[int] = (), then: Dice | None = None) -> None:
        self.waiting = deque(faces)  # the scripted faces that are still to come
        self.drawn: list[int] = []  # every face shown so far
        self._then = then or RandomDice()

    def roll(self, count: int) -> tuple[int, ...]:
        scripted = tuple(self.waiting.popleft() for _ in range(min(count, len(self.waiting))))
        faces = scripted + self._then.roll(count - len(scripted))
        self.drawn += faces
        return faces


class NoDice:
    """Take the place of the dice wherever none may be thrown, such as while an action is planned."""

    def roll(self, count: int) -> tuple[int, ...]:
        raise RuntimeError("Dice were thrown before the action was agreed. Throw them in `carry_out`.")


def read_faces(typed: str) -> list[int]:
    """Parse the faces of dice, with spaces or commas between them."""
    faces = re.findall(r"[^\s,;+]+", typed)
    if not faces or not all(re.fullmatch("[1-6]", face) for face in faces):
        raise Refusal("Dice show 1 to 6. Type the faces with spaces between them, as in 6 5 4.", code="bad_dice_faces")
    return list(map(int, faces))
