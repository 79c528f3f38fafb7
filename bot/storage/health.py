"""Inspect a database without changing it or leaving any file beside it."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from bot.errors import SetupError
from bot.storage import migrate, whole_files
from bot.storage.documents import load_campaign

LITTLE_ROOM = 100 * 2**20  # bytes; less free disk than this fails the check


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    """Open a database for reading. One that is not in use is opened as immutable, so SQLite makes no extra files."""
    in_use = Path(f"{path}-wal").exists()
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?{'mode=ro' if in_use else 'immutable=1'}", uri=True))


def identity(path: Path) -> str:
    """Return the random id that a database was given when it was made, or "" if it cannot be read."""
    with suppress(sqlite3.Error), _read_only(path) as connection:
        for (found,) in connection.execute("SELECT value FROM settings WHERE name = 'identity'"):
            return str(found)
    return ""


def check(path: Path) -> str:
    """Check a database and return a line about it. Raise SetupError if anything is wrong."""
    if not path.is_file():
        raise SetupError(f"There is none at {path}. `purser serve` makes it; if you have one, name it with --db.")
    try:
        with _read_only(path) as connection:
            version = migrate.format_of(connection, path)
            faults = whole_files.faults(connection) if version else ["it is empty"]
            rows = [] if faults else connection.execute("SELECT document FROM campaigns WHERE channel IS NOT NULL")
            readable = [load_campaign(document) is not None for (document,) in rows]
    except sqlite3.Error as error:
        faults = [str(error)]
    if faults:
        raise SetupError(f"{path} is damaged ({' '.join(faults[0].split())}). Stop Purser, and restore a sound backup.")
    if not os.access(path, os.W_OK) or shutil.disk_usage(path).free < LITTLE_ROOM:
        raise SetupError(f"{path} is read-only, or its disk has under 100 MB free. Check its owner and the disk.")
    if not all(readable):
        raise SetupError(
            f"{readable.count(False)} campaign(s) cannot be read. `/status` in their channels says what to do."
        )
    upgrade = " The next start migrates it." if version < len(migrate.scripts()) else ""
    return f"{path} is sound, with {len(readable):,} campaign(s) in format {version}.{upgrade}"
