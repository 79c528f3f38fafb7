"""Cards that show the log."""

from datetime import UTC, datetime

from bot.cards import text
from bot.cards.card import Card
from bot.storage.documents import Entry
from rules.core import formatting, parsing
from rules.core.steps import Heading, Line, Step, aside

PAGE = 8


def _number(entry: Entry) -> str:
    return "Secret" if entry.secret else f"#{entry.number}"


def _headline(entry: Entry) -> str:
    return f"{entry.report.title} (undone)" if entry.undone else entry.report.title


def title(entry: Entry) -> str:
    return f"{_number(entry)} {_headline(entry)}"


def actor(entry: Entry) -> str:
    return entry.actor.name if entry.actor else "someone"


def real_time(entry: Entry) -> str:
    return f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M}"


def who(entry: Entry) -> str:
    """An approved request names both."""
    return f"{actor(entry)}, asked by {entry.asker.name}" if entry.asker else actor(entry)


def _game_byline(entry: Entry) -> str:
    acting_for = f" for {entry.report.acting_for}" if entry.report.acting_for else ""
    return f"{formatting.date(entry.day)} · {who(entry)}{acting_for}"


def byline(entry: Entry) -> str:
    return f"{_game_byline(entry)} · {real_time(entry)} UTC"


def in_brief(entry: Entry, matching: str = "") -> list[Step]:
    """Who and when, the headline, a note's text or the lines that a search found, and the dice."""
    report, wanted = entry.report, parsing.fold(matching).split()
    found = [
        step
        for step in report.steps
        if entry.written_note or any(word in parsing.fold(text.plain(step)) for word in wanted)
    ]
    excerpts = [Line(formatting.shorten(text.plain(step), 400)) for step in found[:2]]
    headline = Line(_headline(entry), style="struck" if entry.undone else "plain")
    dice = formatting.shorten(text.faces(report.throws), 80)
    small_print = aside(" · ".join(filter(None, (f"{real_time(entry)} UTC", dice))))
    return [Heading(f"{_number(entry)} · {_game_byline(entry)}"), headline, *excerpts, small_print]


def page(heading: str, entries: list[Entry], matching: str = "") -> Card:
    return Card(heading, [step for entry in entries for step in in_brief(entry, matching)])


def in_full(entry: Entry) -> Card:
    steps = [aside(byline(entry)), *entry.report.steps]
    return Card(title(entry), steps, entry.report.tone)
