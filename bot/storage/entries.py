"""Read and write a campaign's log. Every query leaves secrets out unless it says otherwise."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from functools import lru_cache

from bot.storage.database import Columns, Database, Reader, Row
from bot.storage.documents import Entry, checked_json, form_of
from rules.basics import formatting, parsing
from rules.basics.records import quick
from rules.dice.throws import Throw
from rules.engine.reports import VISITED, Report
from rules.engine.steps import Line
from rules.engine.sums import Posting
from rules.money.ledger import PURSE
from rules.money.reports import NOT_PROFIT
from rules.state.campaign import Campaign
from rules.state.people import Person

CHUNK, CHUNK_BYTES = 500, 300_000  # what is read, written or removed in one go

SHORT_REPORT = 20_000  # characters
_SELECT = """SELECT position, number, kind, day, at, actor_id, actor_name, report, stores, answers, undone, settles,
             iif(settles, (SELECT json_array(actor_id, actor_name) FROM entries AS request
                           WHERE request.campaign = entries.campaign AND request.position = entries.settles), NULL)
             FROM entries WHERE campaign = ?"""
_REPORT = 7  # the index of the report in a row of _SELECT
_UNSETTLED = """kind = 'request' AND NOT EXISTS (
    SELECT 1 FROM entries AS later
    WHERE later.campaign = entries.campaign AND later.settles = entries.position AND NOT later.undone)"""
_UNANSWERED = """NOT EXISTS (
    SELECT 1 FROM entries AS later
    WHERE later.campaign = entries.campaign AND later.answers = entries.position AND NOT later.undone)"""
_UNREVEALED = f"number IS NULL AND NOT undone AND kind != 'undo' AND {_UNANSWERED}"


_folded = lru_cache(256)(parsing.fold)  # cached, since most lines repeat from earlier entries


def row(campaign: int, entry: Entry, interaction: int | None = None) -> Columns:
    """Turn an entry into a row of the `entries` table."""
    report = entry.report
    return {
        "campaign": campaign,
        "position": entry.position,
        "number": entry.number,
        "kind": entry.kind,
        "day": entry.day,
        "at": entry.at,
        "actor_id": entry.actor.id if entry.actor else None,
        "actor_name": entry.actor.name if entry.actor else None,
        "stores": entry.stores,
        "answers": entry.answers,
        "undone": int(entry.undone),
        "world": report.mark[0] if report.mark else None,
        "throws": "".join(f"{throw.natural:x}" for throw in report.throws if throw.is_2d and not throw.typed),
        "folded": _searchable(entry),
        "report": checked_json(form_of(Report), report),
        "interaction": interaction,
        "settles": entry.settles,
        "pinned": int(report.pinned),
    }


def _searchable(entry: Entry) -> str:
    """Return the text that a search of the log matches, without capitals or accents."""
    report = entry.report
    text = [formatting.date(entry.day), report.title, report.acting_for]
    text += [f"{step.label} {step.verdict}" for step in report.steps if isinstance(step, Throw)]
    text += [f"{step.label} {step.text}" for step in report.steps if isinstance(step, Line) and step.style != "ruling"]
    return " ".join([line.lower() if line.isascii() else _folded(line) for line in text])


@lru_cache(maxsize=256)
def _short_report(document: str) -> Report:
    """Parse a report only once, since each tap of a port call reads the same few again."""
    return form_of(Report).validate_json(document)


def _entry(found: Row) -> Entry:
    """Build an entry from a row of _SELECT."""
    position, number, kind, day, at, actor_id, actor_name, report, stores, answers, undone, settles, asker = found
    asker_id, asker_name = json.loads(asker) if asker else ("", "")
    return Entry(
        position=position,
        number=number,
        kind=kind,
        day=day,
        at=at,
        actor=Person(actor_id, actor_name) if actor_id else None,
        report=_short_report(report) if len(report) < SHORT_REPORT else form_of(Report).validate_json(report),
        stores=stores,
        answers=answers,
        undone=bool(undone),
        settles=settles,
        asker=Person(asker_id, asker_name) if asker_id else None,
    )


async def insert(db: Database, rows: list[Columns]) -> None:
    if rows:
        await db.insert("entries", rows)


@quick
class Log:
    """Query one campaign's log."""

    db: Reader
    campaign: int

    async def _select(self, condition: str, *values: object) -> list[Entry]:
        """Return the entries that meet an SQL condition. A large result is parsed on a thread."""
        rows = await self.db.rows(f"{_SELECT} AND {condition}", (self.campaign, *values))
        if sum(len(row[_REPORT]) for row in rows) > CHUNK_BYTES:
            return await asyncio.to_thread(list, map(_entry, rows))
        return list(map(_entry, rows))

    async def at(self, position: int) -> Entry | None:
        """Return the entry at a position, even if it is a secret."""
        return next(iter(await self._select("position = ?", position)), None)

    async def times(self, positions: list[int]) -> dict[int, int]:
        """Return the Unix time of the entry at each of these positions, secret or not."""
        query = "SELECT position, at FROM entries WHERE campaign = ? AND position IN (SELECT value FROM json_each(?))"
        return dict(await self.db.rows(query, (self.campaign, json.dumps(positions))))

    async def pinned(self, limit: int) -> list[Entry]:
        """Return the notes for the home card, newest first. A note is left out once a later entry answers it."""
        return await self._select(f"pinned AND {_UNANSWERED} ORDER BY position DESC LIMIT ?", limit)

    async def answer_to(self, position: int) -> Entry | None:
        """Return the entry that closed the decision, secret or note at a position, unless it was undone."""
        return next(iter(await self._select("answers = ? AND NOT undone", position)), None)

    async def answers_to(self, position: int) -> list[Entry]:
        """Return the public entries that stand, and that answered any of the decisions opened at a position."""
        return await self._select("answers = ? AND NOT undone AND +number IS NOT NULL ORDER BY position", position)

    async def settlement_of(self, position: int) -> Entry | None:
        """Return the entry that approved or declined the request at a position, unless it was undone."""
        return next(iter(await self._select("settles = ? AND NOT undone", position)), None)

    async def open_requests(self, since: int) -> list[Entry]:
        """Return the unsettled requests after position `since`, oldest first, except those of forgotten users."""
        return await self._select(f"{_UNSETTLED} AND position > ? AND actor_id IS NOT NULL ORDER BY position", since)

    async def opinions(self, since: int) -> list[Entry]:
        """Return the entries after position `since` in which a user agreed or objected, oldest first."""
        condition = "position > ? AND kind = 'note' AND actor_id IS NOT NULL AND report ->> 'opinion' IS NOT NULL"
        return await self._select(f"{condition} ORDER BY position", since)

    async def latest_changes(self, limit: int, before: int) -> list[Entry]:
        """Return the latest public changes that stand and come before a position, newest first."""
        condition = "position < ? AND kind = 'change' AND NOT undone AND +number IS NOT NULL"
        return await self._select(f"{condition} ORDER BY position DESC LIMIT ?", before, limit)

    async def arrivals(self, limit: int) -> list[tuple[int, int]]:
        """Return the world and the day of the latest arrivals, oldest first."""
        query = """SELECT world, day FROM entries WHERE campaign = ? AND world IS NOT NULL
                   AND NOT undone AND report ->> '$.mark[1]' = ? ORDER BY position DESC LIMIT ?"""
        return list(reversed(await self.db.rows(query, (self.campaign, VISITED, limit))))

    async def numbered(self, first: int, last: int) -> list[Entry]:
        """Return the entries numbered from `first` to `last`, inclusive."""
        return await self._select("number BETWEEN ? AND ? ORDER BY number", first, last)

    async def secrets(self, limit: int, offset: int) -> list[Entry]:
        """Return a page of the secrets that are still to be revealed, newest first."""
        return await self._select(f"{_UNREVEALED} ORDER BY number, position DESC LIMIT ? OFFSET ?", limit, offset)

    async def count_secrets(self) -> int:
        """Count the secrets that are still to be revealed."""
        return int(
            await self.db.value(f"SELECT count(*) FROM entries WHERE campaign = ? AND {_UNREVEALED}", (self.campaign,))
        )

    async def search(self, text: str, limit: int, offset: int) -> list[Entry]:
        """Return a page of the entries that have every word of `text` in them or in their user's name, newest first."""
        query = "SELECT DISTINCT actor_name FROM entries WHERE campaign = ? AND actor_name IS NOT NULL"
        users = {name: parsing.fold(name) for (name,) in await self.db.rows(query, (self.campaign,))}
        matches, values = ["number IS NOT NULL"], []
        for word in parsing.fold(text).split():
            matches.append("(instr(folded, ?) OR actor_name IN (SELECT value FROM json_each(?)))")
            values += [word, json.dumps([name for name in users if word in users[name]])]
        return await self._select(
            f"{' AND '.join(matches)} ORDER BY number DESC LIMIT ? OFFSET ?", *values, limit, offset
        )

    async def about_world(self, world: int, limit: int) -> list[Entry]:
        """Return the latest entries of a world's record, newest first."""
        return await self._select("world = ? AND NOT undone ORDER BY position DESC LIMIT ?", world, limit)

    async def end_of_chunk(self, start: int, backwards: bool = False) -> int:
        """Return the last position of a chunk that begins at `start`, limited by CHUNK entries and CHUNK_BYTES."""
        query = """WITH RECURSIVE chunk (next, bytes) AS (
                       SELECT :start, 0 UNION ALL
                       SELECT next + :step, bytes + length(report) FROM chunk CROSS JOIN entries
                       WHERE campaign = :id AND position = next AND bytes < :bytes LIMIT :most + 1)
                   SELECT :start + :step * max(count(*) - 2, 0) FROM chunk"""
        values = {
            "id": self.campaign,
            "start": start,
            "step": -1 if backwards else 1,
            "most": CHUNK,
            "bytes": CHUNK_BYTES,
        }
        return int(await self.db.value(query, values))

    async def chunks(self, with_secrets: bool, start: int = 1) -> AsyncIterator[Iterator[Entry]]:
        """Yield the log in small chunks. Each is parsed as it is iterated, so iterate it on a thread."""
        query = f"{_SELECT} AND position BETWEEN ? AND ? ORDER BY position"
        while rows := await self.db.rows(query, (self.campaign, start, end := await self.end_of_chunk(start))):
            yield (entry for entry in map(_entry, rows) if with_secrets or not entry.secret)
            start = end + 1

    async def tally_2d(self) -> Counter[int]:
        """Count how often each total of 2D has been thrown."""
        query = "SELECT group_concat(throws, '') FROM entries WHERE campaign = ? AND number IS NOT NULL"
        digits: str = await self.db.value(query, (self.campaign,)) or ""
        return Counter({total: digits.count(f"{total:x}") for total in range(2, 13)})

    async def postings_since(self, day: int) -> list[Posting]:
        """Return the postings from a day onwards, in order. The log is searched backwards only as far as that day."""
        query = """SELECT report ->> 'postings' FROM entries WHERE campaign = :id AND NOT undone
                   AND instr(report, '"account"') AND position > coalesce((
                       SELECT position FROM entries WHERE campaign = :id AND day < :day
                       AND NOT undone AND kind = 'change' ORDER BY position DESC LIMIT 1), 0)
                   ORDER BY position"""
        rows = await self.db.rows(query, {"id": self.campaign, "day": day})
        postings = (
            posting
            for (listed,) in rows
            for posting in form_of(list[Posting]).validate_json(listed)
            if posting.day >= day
        )
        return await asyncio.to_thread(list, postings)

    async def profit(self, game: Campaign) -> int | None:
        """Add up the purse's income and costs since the books were last opened. Return None while they are closed."""
        if not game.open_books:
            return None
        query = """SELECT posting.value ->> 'amount' FROM entries, json_each(report, '$.postings') AS posting
                   WHERE campaign = :id AND NOT undone AND instr(report, '"account"')
                   AND position >= :opened
                   AND posting.value ->> 'key' = :purse
                   AND posting.value ->> 'category' NOT IN (SELECT value FROM json_each(:others))"""
        values = {"id": self.campaign, "opened": game.open_books.opened, "purse": PURSE.key}
        return sum(amount for (amount,) in await self.db.rows(query, values | {"others": json.dumps(NOT_PROFIT)}))

    async def reversal_of(self, position: int) -> Entry | None:
        """Return the entry that reversed the one at a position, unless it was undone."""
        condition = "position > ? AND NOT undone AND instr(report, '\"account\"') AND report ->> 'reverses' = ?"
        return next(iter(await self._select(condition, position, position)), None)

    async def stores_since(self, day: int) -> list[tuple[int, int]]:
        """Return the day and the stores after each change since `day`, oldest first, for up to 2,000 changes."""
        query = """SELECT day, stores FROM entries WHERE campaign = ? AND kind = 'change' AND NOT undone
                   AND stores IS NOT NULL AND number IS NOT NULL ORDER BY number DESC LIMIT 2000"""
        return [(when, stores) for when, stores in reversed(await self.db.rows(query, (self.campaign,))) if when >= day]
