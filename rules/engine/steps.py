"""Define the steps that a rule reports, such as throws and lines. The log stores them, and cards are made from them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from annotated_types import Interval
from pydantic import Discriminator

from rules.basics import formatting
from rules.basics.records import quick, replace
from rules.dice.throws import Throw

Tone = Literal["good", "bad", "warning", "plain"]
NEXT = "Next"  # the label of a hint


@quick
class Line:
    """Hold one line of text for a card, with an optional label."""

    text: str
    label: str = ""
    style: Literal["plain", "warning", "aside", "ruling", "struck", "detail", "vital", "levels"] = "plain"
    kind: Literal["line"] = "line"


@quick
class Gauge:
    """Show a quantity against its capacity. Both are whole numbers of parts, such as sevenths of an LSU."""

    label: str
    stores: Annotated[int, Interval(ge=0, le=10**12)]  # the quantity held
    capacity: Annotated[int, Interval(ge=1, le=10**12)]
    unit: str = "LSU"
    parts: Annotated[int, Interval(ge=1)] = 7  # in one unit
    kind: Literal["gauge"] = "gauge"


@quick
class Heading:
    text: str
    kind: Literal["heading"] = "heading"


Step = Annotated[Throw | Line | Gauge | Heading, Discriminator("kind")]


def warning(text: str) -> Line:
    return Line(text, style="warning")


def aside(text: str) -> Line:
    """Make a line for a passing remark, which a card shows in italics."""
    return Line(text, style="aside")


def vital(text: str, label: str = "") -> Line:
    """Make a line that is never left off a card to make it fit."""
    return Line(text, label, "vital")


def levels(text: str, label: str = "") -> Line:
    """Make a line of skills or scores, which never wraps between a name and its figure."""
    return Line(text, label, "levels")


def changes(was: Mapping[str, object], now: Mapping[str, object]) -> list[Line]:
    """Make a line for each value that differs, under its label."""
    changed = [label for label in now if was[label] != now[label]]
    return [Line(f"{formatting.value(was[label])} → {formatting.value(now[label])}", label) for label in changed]


def is_for_why(step: Step) -> bool:
    """Tell whether a step stays off its card, to be shown by the Why button and the log."""
    return step.style == "detail" if isinstance(step, Line) else isinstance(step, Throw) and not step.on_card


def with_typed_faces(steps: Iterable[Step], count: int) -> list[Step]:
    """Mark the first `count` faces that these steps' throws show as typed by a user."""
    marked = []
    for step in steps:
        if count and isinstance(step, Throw):
            step = replace(step, typed=min(count, len(step.faces)))
            count -= step.typed
        marked.append(step)
    return marked
