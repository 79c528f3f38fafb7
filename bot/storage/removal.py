"""Remove campaigns in small writes, so that other channels' saves get their turn in between."""

import sqlite3
from contextlib import suppress

from bot.storage.database import Database
from bot.storage.entries import Log

WORLDS_AT_ONCE = 500
PAGES_AT_ONCE = 500


async def drop(db: Database, condition: str, *values: object) -> None:
    """Remove the campaigns that meet an SQL condition and have no channel, which are unconfirmed imports."""
    query = f"UPDATE campaigns SET status = 'dropped' WHERE channel IS NULL AND {condition} RETURNING 1"
    if await db.write(query, values):
        await purge(db)


async def clear_debris(db: Database) -> None:
    """Remove whatever a killed process left half stored or half removed. Call this at start-up."""
    if await db.value("SELECT 1 FROM campaigns WHERE status != 'kept'"):
        with suppress(sqlite3.OperationalError):  # a full disk must not keep the campaigns from being read
            await drop(db, "status = 'filling'")
            await purge(db)


async def make_room(db: Database) -> None:
    """Try to empty the write-ahead log, since on a full disk deleting needs the room that it takes."""
    with suppress(sqlite3.OperationalError):
        await db.erase_traces()


async def purge(db: Database) -> None:
    """Erase every campaign that is marked as deleted or dropped."""
    async with db.removing:
        for (id,) in await db.rows("SELECT id FROM campaigns WHERE status != 'kept' AND status != 'filling'"):
            await _empty(db, id)
            await db.write("DELETE FROM campaigns WHERE id = ?", (id,))
            await _shrink(db)
        await db.erase_traces()


async def _empty(db: Database, id: int) -> None:
    """Delete a campaign's log, undo copies and worlds.

    The newest entries go first: they are at the end of the file, so it shrinks from the first step.
    """
    while last := await db.value("SELECT max(position) FROM entries WHERE campaign = ?", (id,)):
        first = await Log(db, id).end_of_chunk(last, backwards=True)
        await db.write("DELETE FROM entries WHERE campaign = ? AND position >= ?", (id, first))
        await _shrink(db)
    for table, at_once in (("undo", 1), ("worlds", WORLDS_AT_ONCE)):
        batch = f"SELECT rowid FROM {table} WHERE campaign = ? LIMIT ?"
        while await db.write(f"DELETE FROM {table} WHERE rowid IN ({batch}) RETURNING 1", (id, at_once)):
            await _shrink(db)


async def _shrink(db: Database) -> None:
    """Give some of the file's free pages back to the disk."""
    await db.write_script(f"PRAGMA incremental_vacuum({PAGES_AT_ONCE})")
