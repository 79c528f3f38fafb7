"""What a user can be offered besides a plain button, and what comes back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.core import limits, parsing
from rules.core.state.people import Person
from rules.core.state.world import World

Style = Literal["usual", "plain", "grave"]  # the likely choice, any other, and one that is hard to take back


@dataclass(frozen=True)
class Item:
    """One line of a select."""

    value: str
    label: str
    detail: str = ""
    shown: bool = True  # a line that is not shown can still be picked on an earlier card


@dataclass(frozen=True)
class Field:
    """One box of a form."""

    name: str
    label: str
    example: str = ""
    required: bool = True
    long: bool = False
    items: tuple[Item, ...] = ()  # makes it a select
    file: bool = False
    longest: int = limits.NAME  # in characters


YES_OR_NO = (Item("yes", "Yes"), Item("no", "No"))


@dataclass(frozen=True)
class Viewer:
    """Whom a card is made for."""

    user: Person
    referee: bool
    nearby: Sequence[World] = ()  # within one jump and nearest first, for an action that `needs_worlds`


@dataclass(frozen=True)
class Answer:
    """What comes with a press."""

    values: tuple[str, ...] = ()  # picked in a select
    fields: Mapping[str, str] | None = None  # typed in a form

    def field(self, name: str) -> str | None:
        """None if it was left empty."""
        return (self.fields or {}).get(name, "").strip() or None

    def says_yes(self, name: str, otherwise: bool) -> bool:
        typed = self.field(name)
        return (
            otherwise
            if typed is None
            else parsing.choice(typed, ("yes", "true", "no", "false"), name) in ("yes", "true")
        )
