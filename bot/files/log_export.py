"""The log as Markdown, and as a CSV ledger."""

import io
from collections.abc import Collection, Iterator, Mapping

from bot.cards import log, text
from bot.cards.card import File
from bot.files import sheets
from bot.storage.documents import Entry
from bot.storage.entries import Log
from bot.storage.worlds import Worlds
from rules.core import formatting
from rules.core.postings import Posting
from rules.core.steps import Line
from rules.money import ledger
from rules.ship import life_support

HEADER = (
    "Entry",
    "Date",
    "Time (UTC)",
    "Who",
    "For",
    "What",
    "Details",
    "Dice",
    "LSU",
    "Account",
    "Credits",
    "Memo",
    "Undone",
)


async def export(name: str, entries: Log, worlds: Worlds, with_secrets: bool) -> list[File]:
    story, sheet = io.BytesIO(), io.BytesIO()
    story.write(f"# {text.escape(name)}\n".encode())
    sheet.write(sheets.write([HEADER]).encode("utf-8-sig"))
    accounts: dict[str, str] = {}
    async for chunk in entries.chunks(with_secrets):
        for posting in (posting for entry in chunk for posting in entry.report.postings):
            if posting.key not in accounts:
                accounts[posting.key] = await _account_name(posting, worlds, accounts.values())
        story.write("".join(map(_markdown, chunk)).encode())
        sheet.write(sheets.write(row for entry in chunk for row in _rows(entry, accounts)).encode())
    return [File("log.md", story.getvalue()), File("ledger.csv", sheet.getvalue())]


async def _account_name(posting: Posting, worlds: Worlds, taken: Collection[str]) -> str:
    """One name for the whole life of an account: its present one, and no other account's."""
    id = ledger.world_of(posting.key)
    world = await worlds.get(id) if id else None
    name = ledger.world_account(world.id, world.label).shown if world else posting.account
    if name not in taken:
        return name
    return f"{name} ({world.hex})" if world and f"{name} ({world.hex})" not in taken else f"{name} ({posting.key})"


def _markdown(entry: Entry) -> str:
    heading = text.markdown(Line(log.title(entry), style="struck" if entry.undone else "plain"))
    steps = "".join(f"- {text.markdown(step)}\n" for step in entry.report.steps)
    return f"\n## {heading}\n\n{text.escape(log.byline(entry))}\n{chr(10) if steps else ''}{steps}"


def _rows(entry: Entry, accounts: Mapping[str, str]) -> Iterator[list[object]]:
    """A row for each posting, or one for an entry without any. Undone money is left out, so Credits adds up."""
    report = entry.report
    about = {
        "Entry": entry.number or "secret",
        "Date": formatting.date(entry.day),
        "Time (UTC)": log.real_time(entry),
        "Who": log.actor(entry),
        "For": report.acting_for,
        "What": report.title,
        "Undone": "yes" if entry.undone else "",
    }
    lines = [step for step in report.steps if isinstance(step, Line) and step.style != "ruling"]
    only_once = {
        "Details": "; ".join(map(text.plain, lines)),
        "Dice": text.faces(report.throws),
        "LSU": "" if entry.stores is None else round(entry.stores / life_support.SEVENTHS, 3),
    }
    rows: list[dict[str, object]] = [
        {
            **about,
            "Date": formatting.date(posting.day),
            "Account": accounts[posting.key],
            "Credits": posting.amount,
            "Memo": posting.memo,
        }
        for posting in report.postings
        if not entry.undone
    ] or [dict(about)]
    rows[0] |= only_once
    return ([row.get(column, "") for column in HEADER] for row in rows)
