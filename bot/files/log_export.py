"""The log as Markdown, and as a CSV ledger."""

import io
from collections.abc import AsyncIterator, Iterator

from bot.cards import log, text
from bot.cards.card import File
from bot.files import sheets
from bot.storage.documents import Entry
from rules.core import formatting
from rules.core.steps import Line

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


async def export(name: str, chunks: AsyncIterator[list[Entry]]) -> list[File]:
    story, ledger = io.BytesIO(), io.BytesIO()
    story.write(f"# {text.escape(name)}\n".encode())
    ledger.write(sheets.write([HEADER]).encode("utf-8-sig"))
    async for chunk in chunks:
        story.write("".join(map(_markdown, chunk)).encode())
        ledger.write(sheets.write(row for entry in chunk for row in _rows(entry)).encode())
    return [File("log.md", story.getvalue()), File("ledger.csv", ledger.getvalue())]


def _markdown(entry: Entry) -> str:
    heading = text.markdown(Line(log.title(entry), style="struck" if entry.undone else "plain"))
    steps = "".join(f"- {text.markdown(step)}\n" for step in entry.report.steps)
    return f"\n## {heading}\n\n{text.escape(log.byline(entry))}\n{chr(10) if steps else ''}{steps}"


def _rows(entry: Entry) -> Iterator[tuple[object, ...]]:
    """A row for each posting, or one for an entry without any. Undone money is left out, so Credits adds up."""
    report = entry.report
    about = (
        entry.number or "secret",
        formatting.date(entry.day),
        log.real_time(entry),
        log.actor(entry),
        report.acting_for,
        report.title,
    )
    details = "; ".join(text.plain(step) for step in report.steps if isinstance(step, Line) and step.style != "ruling")
    stores = "" if entry.stores is None else round(entry.stores / 7, 3)
    figures: tuple[object, ...] = (details, text.faces(report.throws), stores)
    postings: list[tuple[object, ...]] = (
        [] if entry.undone else [(posting.account, posting.amount, posting.memo) for posting in report.postings]
    )
    for posting in postings or [("", "", "")]:
        yield (*about, *figures, *posting, "yes" if entry.undone else "")
        figures = ("", "", "")
