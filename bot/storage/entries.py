"""The log. Every query leaves secrets out unless it says otherwise."""

import json
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass

from bot.storage.database import Database, Reader, Row
from bot.storage.documents import REPORT, Entry
from rules.core import formatting, parsing
from rules.core.state.people import Person
from rules.core.steps import Line, Throw

CHUNK = 100
_SELECT = """SELECT position, number, kind, day, at, actor_id, actor_name, report, stores, answers, undone
             FROM entries WHERE campaign = ?"""
_UNREVEALED = """number IS NULL AND NOT undone AND kind != 'undo' AND NOT EXISTS (
    SELECT 1 FROM entries AS reveal
    WHERE reveal.campaign = entries.campaign AND reveal.answers = entries.position AND NOT reveal.undone)"""


def row(campaign: int, entry: Entry, interaction: int | None = None) -> Row:
    """In the order of the table's columns."""
    report = entry.report
    actor = (entry.actor.id, entry.actor.name) if entry.actor else (None, None)
    throws = "".join(f"{throw.natural:x}" for throw in report.throws if throw.is_2d)
    text = [formatting.date(entry.day), report.title, report.acting_for]
    text += [f"{step.label} {step.verdict}" for step in report.steps if isinstance(step, Throw)]
    text += [f"{step.label} {step.text}" for step in report.steps if isinstance(step, Line) and step.style != "ruling"]
    return (
        *(campaign, entry.position, entry.number, entry.kind, entry.day, entry.at, *actor),
        *(entry.stores, entry.answers, int(entry.undone), report.mark[0] if report.mark else None),
        *(throws, parsing.fold(" ".join(text)), REPORT.dump_json(report).decode(), interaction),
    )


async def insert(db: Database, rows: list[Row]) -> None:
    if rows:
        columns = ", ".join(f"value ->> {index}" for index in range(len(rows[0])))
        await db.write(f"INSERT INTO entries SELECT {columns} FROM json_each(?)", (json.dumps(rows),))


@dataclass(frozen=True)
class Log:
    db: Reader
    campaign: int

    async def _select(self, condition: str, *values: object) -> list[Entry]:
        rows = await self.db.rows(f"{_SELECT} AND {condition}", (self.campaign, *values))
        return [
            Entry(
                position,
                number,
                kind,
                day,
                at,
                Person(id, name) if id else None,
                REPORT.validate_json(report),
                stores,
                answers,
                bool(undone),
            )
            for position, number, kind, day, at, id, name, report, stores, answers, undone in rows
        ]

    async def at(self, position: int) -> Entry | None:
        """Secret or not."""
        return next(iter(await self._select("position = ?", position)), None)

    async def answer_to(self, position: int) -> Entry | None:
        return next(iter(await self._select("answers = ? AND NOT undone", position)), None)

    async def numbered(self, first: int, last: int) -> list[Entry]:
        return await self._select("number BETWEEN ? AND ? ORDER BY number", first, last)

    async def secrets(self, limit: int, offset: int) -> list[Entry]:
        """Those still to be revealed, newest first."""
        return await self._select(f"{_UNREVEALED} ORDER BY number, position DESC LIMIT ? OFFSET ?", limit, offset)

    async def search(self, text: str, limit: int, offset: int) -> list[Entry]:
        """Entries with every word of `text`, newest first."""
        wanted = parsing.fold(text).split()
        matches = " AND ".join(["(instr(folded, ?) OR instr(lower(actor_name), ?))"] * len(wanted))
        condition = f"number IS NOT NULL AND {matches} ORDER BY number DESC LIMIT ? OFFSET ?"
        return await self._select(condition, *(word for word in wanted for _ in range(2)), limit, offset)

    async def about_world(self, world: int, limit: int) -> list[Entry]:
        return await self._select("world = ? AND NOT undone ORDER BY position DESC LIMIT ?", world, limit)

    async def chunks(self, with_secrets: bool) -> AsyncIterator[list[Entry]]:
        """The whole log, in pieces small enough that other channels get their turn in between."""
        after = 0
        while chunk := await self._select("position > ? ORDER BY position LIMIT ?", after, CHUNK):
            yield [entry for entry in chunk if with_secrets or not entry.secret]
            after = chunk[-1].position

    async def tally_2d(self) -> Counter[int]:
        query = "SELECT group_concat(throws, '') FROM entries WHERE campaign = ? AND number IS NOT NULL"
        digits: str = await self.db.value(query, (self.campaign,)) or ""
        return Counter({total: digits.count(f"{total:x}") for total in range(2, 13)})

    async def stores_since(self, day: int) -> list[tuple[int, int]]:
        """The day and the stores after each of the latest changes, oldest first."""
        query = """SELECT day, stores FROM entries WHERE campaign = ? AND kind = 'change' AND NOT undone
                   AND stores IS NOT NULL AND number IS NOT NULL ORDER BY number DESC LIMIT 2000"""
        return [(when, stores) for when, stores in reversed(await self.db.rows(query, (self.campaign,))) if when >= day]
