"""Buttons, selects and forms as data, and what comes back when one is used."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rules.campaign import terms
from rules.core.controls import Answer, Field, Item, Style

ANY_CAMPAIGN = -1


_STAMPED = re.compile(f"(.*)~({terms.STAMP})")


@dataclass(frozen=True)
class Button:
    """With `items` it is a select, and its label the placeholder."""

    kind: str  # which handler takes it
    key: str  # what `press` and `pick` take in the terminal
    label: str = ""
    token: str = ""  # what it is about, such as the log position of a choice
    campaign: int = 0  # filled in by the dispatcher
    style: Style = "plain"
    items: tuple[Item, ...] = ()
    tucked: bool = False  # Discord shows it in a select, and not as a button
    detail: str = ""  # for its line there
    holds: str = ""  # the open choice or visit that it belongs to; its card loses its buttons when those are over

    stamp: str = ""  # of the terms that its card shows; see rules/campaign/terms.py

    def about(self, token: object) -> "Button":
        """Return this button for one thing, such as the log position of a request."""
        return replace(self, token=str(token))

    @property
    def id(self) -> str:
        return stamped(f"{self.kind}|{self.campaign}|{self.key}|{self.token}", self.stamp)


def stamped(text: str, stamp: str) -> str:
    """Add a stamp to a button's id, or to the value of a select's line."""
    return f"{text}~{stamp}" if stamp else text


def without_stamp(text: str) -> tuple[str, str]:
    """Split the stamp off an id or a value. The cards of release 1.1 and earlier have none."""
    found = _STAMPED.fullmatch(text)
    return (found[1], found[2]) if found else (text, "")


@dataclass(frozen=True)
class Press:
    """A button as it comes back: the parts of its id, and what was picked or typed."""

    kind: str
    key: str
    token: str
    answer: Answer
    uploads: Mapping[str, Any] = field(default_factory=dict)  # a form's files

    def is_of(self, button: Button) -> bool:
        return (self.kind, self.key) == (button.kind, button.key)


@dataclass(frozen=True)
class Form:
    """What is typed goes to the handler of `submit`."""

    submit: Button
    fields: tuple[Field, ...]
