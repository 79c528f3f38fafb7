"""What a user can be offered besides a plain button, and what comes back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.core import limits, parsing
from rules.core.refusal import Refusal
from rules.core.state.people import Person
from rules.core.state.world import World

Style = Literal["usual", "plain", "grave"]  # the likely choice, any other, and one that is hard to take back


@dataclass(frozen=True)
class Item:
    """One line of a select."""

    value: str
    label: str
    detail: str = ""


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
    nearby: Sequence[World] = ()  # within one jump and nearest first, if any option `needs_worlds`


@dataclass(frozen=True)
class Answer:
    """What comes with a press."""

    values: tuple[str, ...] = ()  # picked in a select
    fields: Mapping[str, str] | None = None  # typed in a form
    navy_base: World | None = None  # the closest, where the answer could end in a naval arrest
    world: World | None = None  # the one that the option names
    nearby: Sequence[World] = ()  # for an option that `needs_worlds`

    def require_world(self) -> World:
        if not self.world:
            raise Refusal("That world is gone. `/world list` shows those that there are.", code="world_gone")
        return self.world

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
