"""Define buttons, selects and forms as data, and what comes back when one is used."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.basics.records import quick, replace
from rules.engine.controls import Answer, Field, Item, Style

ANY_CAMPAIGN = -1  # in place of a campaign's id, for a control that works on whichever one its channel has


_STAMPED = re.compile("(.*)~([0-9a-z]{7,8})")


@quick
class Button:
    """Describe a control: a button or, if it has `items`, a select with the label as its placeholder."""

    kind: str  # which handler takes it
    key: str  # what `press` and `pick` take in the terminal
    label: str = ""
    token: str = ""  # what it is about, such as the log position of a decision
    campaign: int = 0  # the campaign's id, filled in by the dispatcher
    style: Style = "plain"
    items: tuple[Item, ...] = ()
    tucked: bool = False  # Discord shows it as a line of the "More choices" select, and not as a button
    detail: str = ""  # the title of a request to use it
    caption: str = ""  # its whole label, for a line of the card, if that is too wide for a phone
    holds: str = ""  # the decision or visit that it belongs to; its card loses its buttons when those are over

    stamp: str = ""  # a hash of the terms that its card shows; see rules/engine/terms.py

    def about(self, token: object) -> "Button":
        """Return this button for one thing, such as the log position of a request."""
        return replace(self, token=str(token))

    @property
    def id(self) -> str:
        """Return the id that comes back with a press, which holds all that is needed to handle it."""
        return stamped(f"{self.kind}|{self.campaign}|{self.key}|{self.token}", self.stamp)


def stamped(text: str, stamp: str) -> str:
    """Add a stamp to a button's id, or to the value of a select's line."""
    return f"{text}~{stamp}" if stamp else text


def without_stamp(text: str) -> tuple[str, str]:
    """Split the stamp off an id or a value. It is "" if there is none."""
    found = _STAMPED.fullmatch(text)
    return (found[1], found[2]) if found else (text, "")


@quick
class Press:
    """Hold a used control as it comes back: the parts of its id, and what was picked or typed."""

    kind: str
    key: str
    token: str
    answer: Answer
    uploads: Mapping[str, Any] = field(default_factory=dict)  # a form's files

    def is_of(self, button: Button) -> bool:
        """Tell whether this is a press of that button, whatever its token."""
        return (self.kind, self.key) == (button.kind, button.key)


@dataclass(frozen=True)
class Form:
    """Describe a form. What is typed in it goes to the handler of the `submit` button."""

    submit: Button
    fields: tuple[Field, ...]
