"""Turn a card's steps into text. Each front end only decides how to style each role, such as a label or a verdict."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Literal

from bot.cards.card import Card
from rules.basics import formatting
from rules.basics.records import quick
from rules.dice.throws import Throw
from rules.engine.steps import Gauge, Heading, Line, Step

Role = Literal["text", "label", "code", "verdict", "time"]
Span = tuple[str, Role]  # a piece of text, and the part that it plays in its line

BAR_WIDTH = 10
MARKS = {True: "✅", False: "❌"}
_COMMAND = re.compile(r"`(/?[a-z][a-zA-Z0-9 :+_-]{0,60}|[\[\]()1-6 ]{3,200})`")  # a command or dice, in backticks
# Discord reads no markup inside a link, and a backslash would break it.
_LINK = r"(?<!\w)https?://(?:[\w.~:/?#!$&'()+,;=%-]|@(?!everyone|here))+"
_MARKUP = re.compile(rf"[\\*_~|`<>\[\]@]|(?P<link>{_LINK})")
_BEFORE_A_LEVEL = re.compile(r"(?<![,;:*]) (?=[\d(])")
_LIST_OR_HEADING = re.compile(r"[-#]|\d+\. ")


@quick
class Timed(Line):
    """Hold a line that ends in a real time, which Discord shows as "3 days ago"."""

    at: int = 0  # Unix time


def real_time(at: int) -> str:
    """Format a Unix time as a date and time in UTC."""
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M}"


def mark(throw: Throw) -> str:
    """Return a tick if a throw went well and a cross if it went badly, or nothing if it had no target."""
    return f"{MARKS[throw.passed != throw.risk]} " if throw.needs else ""


def faces(throws: Iterable[Throw]) -> str:
    """Show the dice of these throws, as in "[3][4] [6][1]". A face that a user typed has round brackets."""
    return " ".join(
        "".join(f"({face})" if place < throw.typed else f"[{face}]" for place, face in enumerate(throw.faces))
        for throw in throws
    )


def spans(step: Step) -> list[Span]:
    """Split a step into pieces of text, each with the role that decides its style."""
    match step:
        case Heading():
            return [(step.text, "label")]
        case Gauge():
            held, capacity = formatting.tenths(step.stores, step.parts), formatting.tenths(step.capacity, step.parts)
            return [(_bar(step), "code"), (f" {step.label}: {held} of {capacity} {step.unit}", "text")]
        case Throw():
            verdict: list[Span] = [(" → ", "text"), (step.verdict, "verdict")] if step.verdict else []
            return [
                (mark(step), "text"),
                (f"{step.label}:", "label"),
                (" ", "text"),
                (faces([step]), "code"),
                (_arithmetic(step), "text"),
                *verdict,
            ]
        case Line():
            found: list[Span] = [("⚠️ ", "text")] if step.style == "warning" else []
            if step.label:
                found += (f"{step.label}:", "label"), (" ", "text")
            for index, part in enumerate(_COMMAND.split(step.text)):
                found.append((part, "code" if index % 2 else "text"))
            if isinstance(step, Timed):
                found.append((f" {real_time(step.at)} UTC", "time"))
            return found


def _arithmetic(throw: Throw) -> str:
    """Tell what follows a throw's dice, as in ", +2 for Admin: 9, and it needs 8"."""
    told = "".join(f", {value:+} for {name}" if name else f", {value:+}" for name, value in throw.modifiers)
    told += f": {throw.total}" if told else f" = {throw.total}" if throw.faces != (throw.total,) else ""
    if not throw.needs:
        return told
    return told + (f", and it happens on {throw.needs}" if throw.risk else f", and it needs {throw.needs.rstrip('+')}")


def _bar(gauge: Gauge) -> str:
    filled = min(gauge.stores * BAR_WIDTH // gauge.capacity, BAR_WIDTH)
    if gauge.stores and not filled:
        filled = 1  # so that only a gauge at zero looks empty
    return ("█" * filled).ljust(BAR_WIDTH, "░")


def plain(step: Step) -> str:
    """Return a step as text with no markup."""
    return "".join(text for text, _ in spans(step))


def unbroken(step: Step, words: str) -> str:
    """Keep each skill or score of a sheet's line together with its figure, so that a phone does not wrap there."""
    return _BEFORE_A_LEVEL.sub("\u00a0", words) if isinstance(step, Line) and step.style == "levels" else words


def escape(text: str) -> str:
    """Escape Discord's markup. All text passes through here, so no name can ever become markup or a mention."""
    return _MARKUP.sub(_escape_match, text)


def _escape_match(mark: re.Match[str]) -> str:
    """Escape one markup character, or break up a mention. A link is left as it is."""
    if mark["link"]:
        return mark[0]
    return "@\u200b" if mark[0] == "@" else "\\" + mark[0]


_MARKDOWN_BY_STYLE = {"struck": "~~", "aside": "*", "ruling": "*"}


@lru_cache(maxsize=1024)  # most lines of a card were on an earlier one
def markdown(step: Step) -> str:
    """Return a step as a line of Discord's Markdown."""
    line = ""
    for text, role in spans(step):
        if role == "time" and isinstance(step, Timed):
            line += f" <t:{step.at}:R>"
            continue
        line += f"`{text}`" if role == "code" else f"**{escape(text)}**" if role == "label" else escape(text)
    if start := _LIST_OR_HEADING.match(line):
        at = len(start[0].rstrip()) - 1
        line = f"{line[:at]}\\{line[at:]}"
    mark = _MARKDOWN_BY_STYLE.get(step.style, "") if isinstance(step, Line) else ""
    return f"{mark}{unbroken(step, line)}{mark}"


def is_ruling(step: Step) -> bool:
    return isinstance(step, Line) and step.style == "ruling"


def sections(steps: Sequence[Step]) -> list[tuple[str, list[Step]]]:
    """Group steps under their headings, and leave out rulings and empty sections. The first has no heading."""
    found: list[tuple[str, list[Step]]] = [("", [])]
    for step in steps:
        if isinstance(step, Heading):
            found.append((step.text, []))
        elif not is_ruling(step):
            found[-1][1].append(step)
    return [section for section in found if section[1] or not section[0]]


def whole_card(card: Card) -> str:
    """Return a card's title, steps and footer as plain text."""
    blocks = [[heading or card.title, *map(plain, steps)] for heading, steps in sections(card.steps)]
    return "\n\n".join("\n".join(block) for block in [*blocks, [card.footer]] if any(block))
