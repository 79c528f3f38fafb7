"""Six-sided dice, random or scripted."""

import secrets
from collections import deque
from collections.abc import Iterable
from typing import Protocol


class Dice(Protocol):
    def roll(self, count: int) -> tuple[int, ...]:
        """The faces of `count` dice thrown together."""


class RandomDice:
    def roll(self, count: int) -> tuple[int, ...]:
        return tuple(secrets.randbelow(6) + 1 for _ in range(count))


class ScriptedDice:
    """Shows the given faces in order, and after them those of `then` (random ones by default)."""

    def __init__(self, faces: Iterable[int] = (), then: Dice | None = None) -> None:
        self.waiting = deque(faces)
        self.drawn: list[int] = []
        self._then = then or RandomDice()

    def roll(self, count: int) -> tuple[int, ...]:
        scripted = tuple(self.waiting.popleft() for _ in range(min(count, len(self.waiting))))
        faces = scripted + self._then.roll(count - len(scripted))
        self.drawn += faces
        return faces


class DiceNeeded(Exception):
    """A rehearsal came to a throw."""


class NoDice:
    """The dice of a rehearsal, which must not be able to draw any."""

    def roll(self, count: int) -> tuple[int, ...]:
        raise DiceNeeded
