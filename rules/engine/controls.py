"""Describe selects and forms, the user who sees them, and the answers that come back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.basics import limits, parsing
from rules.basics.records import Remembers, quick
from rules.state.people import Person
from rules.state.world import World

SELECT_LINES = 25  # the most that Discord allows
Style = Literal["usual", "plain", "grave"]  # for the likely action, any other, and one that is hard to take back


@quick
class Item(Remembers):
    """Describe one line of a select."""

    value: str
    label: str
    detail: str = ""
    shown: bool = True  # a line that is not shown can still be picked on an earlier card
    record: str = ""  # that of the terms of picking it, if known, which spares a card planning each line


@dataclass(frozen=True)
class Field:
    """Describe one box of a form."""

    name: str
    label: str
    example: str = ""
    required: bool = True
    long: bool = False  # takes several lines of text
    items: tuple[Item, ...] = ()  # makes it a select
    file: bool = False  # makes it a file upload
    world: bool = False  # takes the name of a world, which the action is given as `Tap.world`
    longest: int = limits.NAME  # in characters


YES_OR_NO = (Item("yes", "Yes"), Item("no", "No"))


@quick
class Viewer:
    """Describe the user for whom a card is made."""

    user: Person
    referee: bool
    nearby: Sequence[World] = ()  # within one jump and nearest first, for an action that `needs_worlds`
    about: str = ""  # what a lasting action is for, such as the id of the character whose sheet it is on


@quick
class Answer:
    """Hold what the user picked or typed along with a tap."""

    values: tuple[str, ...] = ()  # picked in a select
    fields: Mapping[str, str] | None = None  # typed in a form

    def field(self, name: str) -> str | None:
        """Return what was typed in a box of the form, or None if it was left empty."""
        return (self.fields or {}).get(name, "").strip() or None

    def says_yes(self, name: str, otherwise: bool) -> bool:
        """Read a box of the form as yes or no. Return `otherwise` if it was left empty."""
        typed = self.field(name)
        return otherwise if typed is None else parsing.is_yes(typed, name)
