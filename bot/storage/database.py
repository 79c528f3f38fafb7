"""Manage the connections to SQLite. Every write is one statement, so no transaction stays open across an await."""

import asyncio
import json
import sqlite3
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import resources
from pathlib import Path
from typing import Any

import aiosqlite

from bot.errors import SetupError
from bot.storage import migrate
from bot.storage.batches import Batches
from bot.storage.recent import Recent
from rules.basics.refusal import Refusal

Row = tuple[Any, ...]
Columns = dict[str, Any]  # a row to write, by column name
Values = Sequence[Any] | Mapping[str, Any]

BUSY_SECONDS = 5
CHECKPOINT_SECONDS = 0.1  # every save waits while a checkpoint waits for readers
_TAKEN_KEY = (sqlite3.SQLITE_CONSTRAINT_UNIQUE, sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY)
_LOADS, _SAVES = ((resources.files(__package__) / name).read_text("utf-8") for name in ("loads.sql", "saves.sql"))


class Conflict(Exception):
    """Signal that someone else changed the campaign after it was loaded."""


class Reader:
    """Run queries on one connection."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, sql: str, values: Values = ()) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, values))  # type: ignore[arg-type]

    async def value(self, sql: str, values: Values = ()) -> Any:
        """Return the first column of the first row, or None if there are no rows."""
        rows = await self.rows(sql, values)
        return rows[0][0] if rows else None


class Database(Reader):
    """Read and write the database.

    Reads have a connection of their own, so they see only what is committed and never wait for a write.
    """

    def __init__(self, path: Path, reader: aiosqlite.Connection, writer: aiosqlite.Connection) -> None:
        super().__init__(reader)
        self.path = path
        self._writer = writer
        self._traces_linger = False
        self.recent = Recent()
        self.removing = asyncio.Lock()  # held while campaigns are purged
        self.loads: Batches[Row, Row | None] = Batches(self._load)  # see loads.sql
        self.saves: Batches[Callable[[], Columns], Columns] = Batches(self._save)  # see saves.sql

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Reader]:
        """Yield a reader for long reads, which has its own thread and sees the database as it was at one moment."""
        async with _connect(self.path) as connection:
            await connection.execute_fetchall("BEGIN")
            yield Reader(connection)
        if self._traces_linger:
            await self.erase_traces()

    async def write(self, sql: str, values: Values = ()) -> list[Row]:
        """Run and commit one statement, and return any rows that it gives."""
        return await Reader(self._writer).rows(sql, values)

    async def write_script(self, sql: str) -> None:
        """Run SQL as a script, for a pragma that does its work only if it is stepped to its end."""
        await self._writer.executescript(sql)

    async def _load(self, asked: list[Row]) -> list[Row | None]:
        """Load a batch of campaigns with one query, giving None for each that is not found."""
        found = {row[0]: row[1:] for row in await self.rows(_LOADS, (json.dumps(asked),))}
        return [found.get(index) for index in range(len(asked))]

    async def insert(self, table: str, rows: list[Columns]) -> None:
        """Insert rows with one statement. They must all have the same columns."""
        names = list(rows[0])
        marks = ",".join([f"({','.join('?' * len(names))})"] * len(rows))
        values = [row[name] for row in rows for name in names]
        await self.write(f"INSERT INTO {table} ({','.join(names)}) VALUES {marks}", values)

    async def _save(self, makers: list[Callable[[], Columns]]) -> list[Columns | Exception]:
        """Make the row of each save, and write them. Return each row, or else its error.

        Rows are made here, one after another, since that keeps their code in the processor's cache.
        """
        made: list[Columns | Exception] = []
        for make in makers:
            try:
                made.append(make())
            except Exception as error:
                made.append(error)
        rows = [each for each in made if isinstance(each, dict)]
        errors = iter(await self._insert_saves(rows) if rows else ())
        return [(next(errors) or each) if isinstance(each, dict) else each for each in made]

    async def _insert_saves(self, rows: list[Columns]) -> list[Exception | None]:
        """Write a batch of saves, and return None or an error for each."""
        try:
            await self.insert("saves", rows)
        except sqlite3.OperationalError:
            raise  # a full or locked disk fails everyone
        except Exception as error:
            if len(rows) > 1:  # any other fault is one save's, so try each alone
                return [(await self._insert_saves([row]))[0] for row in rows]
            return [_translate_error(error)]
        return [None] * len(rows)

    async def checkpoint(self) -> None:
        """Copy the write-ahead log into the database file.

        On a full disk this fails early, while the log still has room for taking a long job back.
        """
        await self.write("PRAGMA wal_checkpoint(PASSIVE)")

    async def erase_traces(self) -> None:
        """Empty the write-ahead log, where deleted rows linger after they are overwritten in the file.

        A long read prevents this, so it is tried again when a snapshot ends, and by `retention.sweep`. It runs on the
        writer, since SQLite before 3.51.3 can corrupt a log that another connection checkpoints.
        """
        _, outcome, _ = await asyncio.gather(
            self.write(f"PRAGMA busy_timeout = {CHECKPOINT_SECONDS * 1000:.0f}"),
            self.write("PRAGMA wal_checkpoint(TRUNCATE)"),
            self.write(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}"),
        )
        self._traces_linger = bool(outcome[0][0])

    async def setting(self, name: str) -> str | None:
        value: str | None = await self.value("SELECT value FROM settings WHERE name = ?", (name,))
        return value

    async def put_settings(self, settings: Mapping[str, str]) -> None:
        pairs = ",".join(["(?, ?)"] * len(settings))
        await self.write(
            f"INSERT OR REPLACE INTO settings (name, value) VALUES {pairs}",
            [part for pair in settings.items() for part in pair],
        )


def _translate_error(error: Exception) -> Exception:
    """Turn a failed constraint into a Conflict or a Refusal. Only a key that another writer took is worth a retry."""
    code = error.sqlite_errorcode if isinstance(error, sqlite3.IntegrityError) else None
    if code in _TAKEN_KEY:
        return Conflict()
    if code in (sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY, sqlite3.SQLITE_CONSTRAINT_TRIGGER):
        return Refusal(
            "The campaign was deleted while this ran. `/status` shows what the channel has now.", code="campaign_gone"
        )
    return error


def _connect(path: Path, cached_statements: int = 128) -> aiosqlite.Connection:
    return aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS, cached_statements=cached_statements)


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Open the database, creating or migrating the file as needed."""
    async with AsyncExitStack() as stack:
        try:
            await asyncio.to_thread(migrate.bring_up_to_date, path)
            # Each size of batch is a statement of its own, and a cached one holds on to its last values.
            writer = await stack.enter_async_context(_connect(path, cached_statements=4))
            reader = await stack.enter_async_context(_connect(path))
            await writer.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;" + _SAVES
            )
        except (sqlite3.Error, OSError) as error:
            raise SetupError(
                f"Cannot open the database {path}: {error}. Fix that, or name another with --db."
            ) from error
        database = Database(path, reader, writer)
        stack.push_async_callback(database.saves.finish)
        yield database
