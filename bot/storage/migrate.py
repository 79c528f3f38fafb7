"""Bring a database file up to the present format, before anything else has it open."""

import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from importlib import resources
from pathlib import Path

from bot.errors import SetupError, log
from bot.storage import whole_files
from bot.storage.rewrites import REWRITES

APPLICATION_ID = 0x50525352  # "PRSR"
OLDEST_SQLITE = (3, 38)


def scripts() -> list[str]:
    """Return the SQL of every migration, in order. Their count is the number of the present format."""
    files = sorted(resources.files("migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text(encoding="utf-8") for file in files if file.name.endswith(".sql")]


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """Return a database's format number, or 0 if it is new. Refuse another program's file, or a later release's."""
    query = "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version, pragma_application_id"
    version, owner, tables = connection.execute(query).fetchone()
    if tables and owner != APPLICATION_ID:
        raise SetupError(f"{path} is not a Purser database. Name another file.")
    if version > len(scripts()):
        raise SetupError(
            f"{path} has format {version}, which is newer than this Purser's {len(scripts())}. "
            "Upgrade Purser, or restore an older backup."
        )
    return int(version)


def name_aside(path: Path, reason: str) -> Path:
    """Return a dated path beside the database, for a copy that is made before a migration or a restore."""
    return path.with_name(f"{path.name}.before-{reason}-{datetime.now():%Y%m%d-%H%M%S-%f}")


def require_sqlite() -> None:
    """Raise SetupError if this system's SQLite is too old."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise SetupError(
            f"Purser needs SQLite 3.38 or later, and this system's is {sqlite3.sqlite_version}. Install Purser with "
            "`uv tool install --managed-python .`, whose Python brings its own; or use Docker, or a newer system."
        )


def bring_up_to_date(path: Path) -> None:
    """Create the database, or back it up and migrate it if its format is old."""
    require_sqlite()
    path.parent.mkdir(parents=True, exist_ok=True)
    whole_files.clear_debris(path.parent)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        found = format_of(connection, path)
        if found < len(scripts()):
            connection.execute("PRAGMA auto_vacuum = INCREMENTAL")  # so that deleting gives the disk its room back
        connection.execute("PRAGMA journal_mode = WAL")
        if 0 < found < len(scripts()):
            backup = name_aside(path, f"format-{found + 1}")
            with whole_files.partial(backup) as partial:
                connection.execute("VACUUM INTO ?", (str(partial),))
            log.info("Backed up to %s before the migration to format %d", backup, len(scripts()))
        for version, script in enumerate(scripts()[found:], found + 1):
            try:
                _apply(connection, version, script)
            except sqlite3.Error:
                connection.rollback()
                if format_of(connection, path) < version:  # else another process got there first
                    raise
        if 0 < found < len(scripts()):
            with suppress(sqlite3.OperationalError):  # an older file needs this for auto_vacuum, and works without
                connection.execute("VACUUM")


def _apply(connection: sqlite3.Connection, version: int, script: str) -> None:
    """Run one migration in a transaction, unless another process has run it already."""
    # BEGIN goes inside the script, because executescript commits whatever is open.
    connection.executescript(f"BEGIN IMMEDIATE; {script}")
    if connection.execute("PRAGMA user_version").fetchone()[0] >= version:
        connection.rollback()
        return
    if version in REWRITES:
        REWRITES[version](connection)
    connection.execute(f"PRAGMA user_version = {version}")
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.commit()
