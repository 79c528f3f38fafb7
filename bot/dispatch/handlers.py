"""Define the job, which is a command or a button that is ready to run."""

import json
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import field
from typing import Any

from bot.cards.card import Card
from bot.cards.controls import Button, Press
from bot.dispatch.turn import Turn
from rules.basics.records import quick
from rules.engine.actions import AnyAction
from rules.engine.reports import SavedCommand
from rules.engine.rights import Right

LONGEST_TOKEN = 80  # characters, of the 100 that Discord allows an id


@quick
class Job:
    """Hold a command or a button's handler, with the right that it needs and what the user gave it."""

    name: str
    run: Callable[[Turn], Awaitable[Card]]
    right: Right
    action: AnyAction | None = None  # the action of the rules that the job does, if any
    buttons: tuple[Button, ...] = ()  # the buttons that it handles
    pressed: Press | None = None
    control: Button | None = None  # the button or the select's line that was used, with the stamp of its card
    saved: SavedCommand = field(default_factory=SavedCommand)  # what a request keeps, to run the job again
    options: Mapping[str, Any] = field(default_factory=dict)
    read_first: "Callable[[], Awaitable[Job]] | None" = None  # reads its file or text, and gives the job to run
    about: str = ""  # what it does, for a request's card and the manual
    costly: bool = False  # it is slow work, such as a picture, an import or an export
    private: bool = False  # only the caller sees the reply
    own_thread: bool = False  # in a thread, it works on the thread's own campaign and not the channel's
    if_unreadable: bool = False  # it works even on a campaign that cannot be read
    any_edition: bool = False  # it works even on a campaign whose edition is not installed, as the ones above do

    @property
    def deed(self) -> str:
        """Name the job for a refusal, after "Only the referee can"."""
        return "press that" if self.pressed else f"use `{self.name}`"

    @property
    def stamp(self) -> str | None:
        """Return the stamp of the control that was used, or None for what was typed in a command or a form."""
        is_form = self.pressed is not None and self.pressed.answer.fields is not None
        return self.control.stamp if self.control and not is_form else None

    def as_a_token(self, more_options: Mapping[str, str]) -> str:
        """Write the job so that a button can run it again, or return "" if that would not fit a button's id."""
        saved = self.saved
        asked = [saved.button, *saved.values] if saved.button else [saved.command, {**saved.options, **more_options}]
        token = json.dumps(asked, ensure_ascii=False, separators=(",", ":"), default=str)
        return token if len(token.encode("utf-16-le")) <= 2 * LONGEST_TOKEN else ""
