"""Build the cards that show the log."""

from typing import Literal

from bot.cards import brevity, buttons, text
from bot.cards.card import Card
from bot.cards.paging import page_buttons, require_page
from bot.cards.text import Timed
from bot.storage.documents import Entry
from rules.basics import formatting, parsing
from rules.basics.records import replace
from rules.engine.controls import Item
from rules.engine.steps import aside
from rules.money import ledger, purse
from rules.state.campaign import Campaign
from rules.state.people import Person

PAGE = 8  # entries on a page


def _number(entry: Entry) -> str:
    return "Secret" if entry.secret else f"#{entry.number}"


def _undone_suffix(entry: Entry) -> str:
    return " (undone)" if entry.undone else ""


def title(entry: Entry) -> str:
    """Return an entry's title with its number, marked if the entry was undone."""
    return f"{_number(entry)} {entry.report.title}{ledger.net_in_words(entry.report.postings)}{_undone_suffix(entry)}"


def actor(entry: Entry) -> str:
    """Return the name of the user who made an entry, or "someone" if they have been forgotten."""
    return entry.actor.name if entry.actor else "someone"


def who(entry: Entry) -> str:
    """Name the user who made an entry and, if it settled a request, the user who asked."""
    return f"{actor(entry)}, asked by {entry.asker.name}" if entry.asker else actor(entry)


def _who_and_for_whom(entry: Entry) -> str:
    """Name the user who made an entry, and the character that they acted for, if any."""
    return who(entry) + (f" for {entry.report.acting_for}" if entry.report.acting_for else "")


def byline(entry: Entry) -> str:
    """Return a line with an entry's game date, who made it, and the real time."""
    return f"{formatting.date(entry.day)} · {_who_and_for_whom(entry)} · {text.real_time(entry.at)} UTC"


def remark(entry: Entry, matching: str = "") -> str:
    """Return what is worth quoting from an entry: a note, a roll, a typed memo, or the line that a search found."""
    report, wanted = entry.report, parsing.fold(matching).split()
    lines = (text.plain(step) for step in report.steps if not text.is_ruling(step))
    if entry.kind == "note":
        rolled = (f"{throw.label} {text.faces([throw])}" for throw in report.throws)
        return next(rolled, "") or next(lines, "")
    memos = [
        posting.memo
        for posting in report.postings
        if posting.category in ("other", "capital") and posting.memo != purse.NO_MEMO
    ]
    found = (line for line in lines if any(word in parsing.fold(line) for word in wanted))
    return next(found, "") if wanted and not memos else next(iter(memos), "")


def in_brief(entry: Entry, matching: str = "") -> Timed:
    """Sum up an entry in one line, for a page of the log."""
    quoted = formatting.shorten(remark(entry, matching), 300 if entry.written_note else 100)
    net = ledger.net_in_words(entry.report.postings)
    what = ": ".join(filter(None, (formatting.shorten(entry.report.title, 70) + net + _undone_suffix(entry), quoted)))
    style: Literal["struck", "plain"] = "struck" if entry.undone else "plain"
    return Timed(
        f"{what} · {_who_and_for_whom(entry)},", f"{_number(entry)} {formatting.date(entry.day)}", style, at=entry.at
    )


def list_of(heading: str, entries: list[Entry], matching: str = "") -> Card:
    """Make a card that lists these entries, with a select to open any one of them."""
    items = tuple(Item(str(entry.position), title(entry)) for entry in entries)
    opener = [replace(buttons.OPEN_AN_ENTRY, items=items)] if items else []
    return Card(heading, [in_brief(entry, matching) for entry in entries], buttons=opener)


def in_full(entry: Entry) -> Card:
    """Make the card for one entry, with every throw and the reasons for its rulings."""
    steps = [aside(byline(entry)), *brevity.explained(entry.report.steps)]
    return Card(title(entry), steps, entry.report.tone, is_view=True)


def notice_of_a_secret(game: Campaign, roller: Person) -> Card:
    """Make the public card that pings the referee about a secret roll. It says only who rolled."""
    return Card(f"A secret roll by {roller.name} waits for the referee", buttons=[buttons.SECRETS], ping=game.referees)


def secrets(found: list[Entry], page: int, total: int) -> Card:
    """Make one page of the unrevealed secrets, each with a Reveal button."""
    pages = require_page(page, total, PAGE, "list")
    title = f"{formatting.count(total, 'secret')} to reveal" if total else "No secrets to reveal"
    controls = [replace(buttons.REVEAL.about(entry.position), label=f"Reveal: {entry.report.title}") for entry in found]
    controls += page_buttons(buttons.SECRET_PAGES, page, page < pages)
    return replace(list_of(title, found).offering(*controls), footer=f"page {page:,} of {pages:,}")
