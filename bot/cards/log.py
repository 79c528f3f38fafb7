"""Cards that show the log."""

from dataclasses import replace
from typing import Literal

from bot.cards import brevity, buttons, text
from bot.cards.card import Card
from bot.cards.text import Timed
from bot.storage.documents import Entry
from rules.core import formatting, parsing
from rules.core.controls import Item
from rules.core.steps import aside

PAGE = 8


def _number(entry: Entry) -> str:
    return "Secret" if entry.secret else f"#{entry.number}"


def _undone(entry: Entry) -> str:
    return " (undone)" if entry.undone else ""


def title(entry: Entry) -> str:
    return f"{_number(entry)} {entry.report.title}{_undone(entry)}"


def actor(entry: Entry) -> str:
    return entry.actor.name if entry.actor else "someone"


def who(entry: Entry) -> str:
    """An approved request names both."""
    return f"{actor(entry)}, asked by {entry.asker.name}" if entry.asker else actor(entry)


def _for_whom(entry: Entry) -> str:
    return who(entry) + (f" for {entry.report.acting_for}" if entry.report.acting_for else "")


def byline(entry: Entry) -> str:
    return f"{formatting.date(entry.day)} · {_for_whom(entry)} · {text.real_time(entry.at)} UTC"


def remark(entry: Entry, matching: str = "") -> str:
    """A note's text, a roll's dice and comment, a typed memo, or the line that a search found."""
    report, wanted = entry.report, parsing.fold(matching).split()
    lines = (text.plain(step) for step in report.steps if not text.is_ruling(step))
    if entry.kind == "note":
        rolled = (f"{throw.label} {text.faces([throw])}" for throw in report.throws)
        return next(rolled, "") or next(lines, "")
    typed = [posting.memo for posting in report.postings if posting.category == "other"]
    found = (line for line in lines if any(word in parsing.fold(line) for word in wanted))
    return next(found, "") if wanted and not typed else next(iter(typed), "")


def in_brief(entry: Entry, matching: str = "") -> Timed:
    said = formatting.shorten(remark(entry, matching), 300 if entry.written_note else 100)
    what = ": ".join(filter(None, (formatting.shorten(entry.report.title, 70) + _undone(entry), said)))
    style: Literal["struck", "plain"] = "struck" if entry.undone else "plain"
    return Timed(f"{what} · {_for_whom(entry)},", f"{_number(entry)} {formatting.date(entry.day)}", style, at=entry.at)


def page(heading: str, entries: list[Entry], matching: str = "") -> Card:
    items = tuple(Item(str(entry.position), title(entry)) for entry in entries)
    opener = [replace(buttons.OPEN_AN_ENTRY, items=items)] if items else []
    return Card(heading, [in_brief(entry, matching) for entry in entries], buttons=opener)


def in_full(entry: Entry) -> Card:
    steps = [aside(byline(entry)), *brevity.explained(entry.report.steps)]
    return Card(title(entry), steps, entry.report.tone)
