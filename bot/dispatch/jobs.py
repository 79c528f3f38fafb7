"""A command or a button, ready to run."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.cards.card import Card
from bot.cards.controls import Button, Press
from bot.dispatch.turn import Turn
from rules.core.actions import AnyAction
from rules.core.reports import SavedCommand
from rules.core.rights import Right


@dataclass(frozen=True)
class Job:
    name: str
    run: Callable[[Turn], Awaitable[Card]]
    right: Right
    action: AnyAction | None = None  # of the rules, if the job does one
    buttons: tuple[Button, ...] = ()  # those that it handles
    pressed: Press | None = None
    control: Button | None = None  # the button or the select's line that was used, with the stamp of its card
    saved: SavedCommand = field(default_factory=SavedCommand)  # how to run it again
    options: Mapping[str, Any] = field(default_factory=dict)
    about: str = ""  # what it does, for a request's card and the manual
    costly: bool = False  # a picture, an import or an export
    private: bool = False
    own_thread: bool = False  # in a thread, leaves the parent's campaign alone
    if_unreadable: bool = False  # works on a campaign that cannot be read, too

    @property
    def deed(self) -> str:
        """Name the job for a refusal, after "Only the referee can"."""
        return "press that" if self.pressed else f"use `{self.name}`"
