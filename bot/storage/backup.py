"""Copying a database file, and putting a copy back."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from time import strftime

from bot.errors import SetupError
from bot.storage import migrate


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise SetupError(f"There is no database at {path}. Check the path.")
    try:
        with closing(sqlite3.connect(path)) as connection:
            if not migrate.format_of(connection, path):
                raise SetupError(f"{path} is empty. Name a Purser database.")
            yield connection
    except (sqlite3.Error, OSError) as error:
        raise SetupError(f"Could not copy {path}: {error}. Check both paths and the free disk space.") from error


def back_up(database: Path, target: Path) -> Path:
    """Safe while the bot runs. The copy gets its name only when it is whole."""
    if target.is_dir():
        target /= f"purser-{strftime('%Y%m%d-%H%M%S')}.db"
    if target.exists():
        raise SetupError(f"{target} exists already. Name a new file, or a folder to get a dated one.")
    with _opened(database) as source:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
        try:
            with closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # one file, readable from anywhere
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    return target


def restore(backup: Path, database: Path) -> Path | None:
    """Returns where the replaced database was kept."""
    with _opened(backup) as source:
        if database.exists() and database.samefile(backup):
            raise SetupError(f"{backup} is the database itself. Name a backup of it.")
        if source.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise SetupError(f"{backup} is damaged. Use an earlier backup.")
        database.parent.mkdir(parents=True, exist_ok=True)
        kept = _move_aside(database)
        with closing(sqlite3.connect(database)) as target:
            source.backup(target)
    return kept


def _move_aside(database: Path) -> Path | None:
    """Moves and does not copy, since the file may be too damaged to read."""
    if not database.exists():
        return None
    try:
        with closing(sqlite3.connect(database, timeout=0)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")  # only possible for the file's sole user
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise SetupError(f"{database} is in use. Stop Purser, and then restore.") from error
    kept = migrate.name_aside(database, "restore")
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.replace(f"{kept}{suffix}")
    return kept
