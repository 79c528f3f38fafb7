"""Export the log as Markdown, and as a CSV ledger."""

import asyncio
import io
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from bot.cards import text
from bot.cards.card import File
from bot.files import sheets
from bot.storage.documents import Entry
from bot.storage.entries import Log
from bot.storage.worlds import Worlds
from bot.views import log
from rules.basics import formatting
from rules.engine.steps import Line
from rules.engine.sums import Posting
from rules.money import ledger
from rules.ship import life_support
from rules.state.campaign import Campaign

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
    "Category",
    "World",
    "Balance",
)


@dataclass
class _Books:
    """Track the names of accounts and worlds, and the running balances, while the ledger is written."""

    accounts: dict[str, str] = field(default_factory=dict)  # each account's name by its key
    worlds: dict[int | None, str] = field(default_factory=dict)  # each world's name by its id
    balances: Counter[str] = field(default_factory=Counter)

    def post(self, posting: Posting) -> dict[str, object]:
        """Add a posting to its account's balance, and return its cells for the ledger."""
        self.balances[posting.key] += posting.amount
        return {
            "Date": formatting.date(posting.day),
            "Account": self.accounts[posting.key],
            "Credits": posting.amount,
            "Memo": posting.memo,
            "Category": posting.category,
            "World": self.worlds.get(posting.world, ""),
            "Balance": self.balances[posting.key],
        }


async def export(game: Campaign, entries: Log, worlds: Worlds, with_secrets: bool) -> list[File]:
    """Return the whole log as two files: log.md to read, and ledger.csv for a spreadsheet."""
    story, sheet = io.BytesIO(), io.BytesIO()
    story.write(f"# {text.escape(game.name or 'Log')}\n".encode())
    sheet.write(sheets.write([HEADER]).encode("utf-8-sig"))
    books = _Books()

    def write(chunk: list[Entry]) -> None:
        story.write("".join(map(_markdown, chunk)).encode())
        sheet.write(sheets.write(row for entry in chunk for row in _rows(entry, books)).encode())

    async for unparsed in entries.chunks(with_secrets):
        chunk = await asyncio.to_thread(list, unparsed)
        for posting in (posting for entry in chunk for posting in entry.report.postings):
            if posting.key not in books.accounts:
                books.accounts[posting.key] = await _account_name(game, posting, worlds, books.accounts.values())
            if posting.world and posting.world not in books.worlds:
                world = await worlds.get(posting.world)
                books.worlds[posting.world] = world.label if world else ""
        await asyncio.to_thread(write, chunk)
    return [File("log.md", story.getvalue()), File("ledger.csv", sheet.getvalue())]


async def _account_name(game: Campaign, posting: Posting, worlds: Worlds, taken: Collection[str]) -> str:
    """Return the name that an account has throughout the ledger: its present one, made unique if it is taken."""
    id = ledger.world_of(posting.key)
    world = await worlds.get(id) if id else None
    present = [ledger.wallet(member) for member in game.crew]
    if world:
        present.append(ledger.world_account(world.id, world.label))
    name = next((account.shown for account in present if account.key == posting.key), posting.account)
    if name not in taken:
        return name
    return f"{name} ({world.hex})" if world and f"{name} ({world.hex})" not in taken else f"{name} ({posting.key})"


def _markdown(entry: Entry) -> str:
    heading = text.markdown(Line(log.title(entry), style="struck" if entry.undone else "plain"))
    steps = "".join(f"- {text.markdown(step)}\n" for step in entry.report.steps)
    return f"\n## {heading}\n\n{text.escape(log.byline(entry))}\n{chr(10) if steps else ''}{steps}"


def _rows(entry: Entry, books: _Books) -> Iterator[list[object]]:
    """Return a row for each posting, or one for an entry with none. Undone money is left out, so Credits adds up."""
    report = entry.report
    shared: dict[str, object] = {
        "Entry": entry.number or "secret",
        "Date": formatting.date(entry.day),
        "Time (UTC)": text.real_time(entry.at),
        "Who": log.who(entry),
        "For": report.acting_for,
        "What": report.title,
        "Undone": "yes" if entry.undone else "",
    }
    lines = [step for step in report.steps if isinstance(step, Line) and step.style != "ruling"]
    first_row_only = {
        "Details": "; ".join(map(text.plain, lines)),
        "Dice": text.faces(report.throws),
        "LSU": "" if entry.stores is None else round(entry.stores / life_support.SEVENTHS, 3),
    }
    postings = () if entry.undone else report.postings
    rows = [shared | books.post(posting) for posting in postings] or [shared]
    rows[0] |= first_row_only
    return ([row.get(column, "") for column in HEADER] for row in rows)
