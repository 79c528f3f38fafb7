"""Write database files under a temporary name, and rename them only once they are whole, checked and on disk."""

import os
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

SUFFIX = ".purser-partial"


def faults(connection: sqlite3.Connection) -> list[str]:
    """Return the problems that SQLite's integrity and foreign key checks find."""
    try:
        found = [fault for (fault,) in connection.execute("PRAGMA integrity_check(3)") if fault != "ok"]
        return found or [f"{row[0]} has rows of no campaign" for row in connection.execute("PRAGMA foreign_key_check")]
    except sqlite3.OperationalError:
        raise  # a fault of the disk, not damage to the file
    except sqlite3.DatabaseError as error:
        return [str(error)]


class Damaged(Exception):
    """Signal that a copy fails SQLite's own checks."""


@contextmanager
def partial(target: Path, sweep: bool = True) -> Iterator[Path]:
    """Yield a temporary path to write to, which becomes `target` if all goes well and is removed otherwise.

    With `sweep`, first remove any such files that a killed process left in the folder.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    if sweep:
        clear_debris(target.parent)
    path = target.with_name(f"{target.name}.{secrets.token_hex(4)}{SUFFIX}")
    try:
        yield path
        with path.open("rb+") as written:
            os.fsync(written.fileno())
        path.replace(target)
        _sync_folder(target.parent)
    finally:
        _remove(path)


def copy(source: sqlite3.Connection, path: Path, then: Callable[[sqlite3.Connection], None] | None = None) -> None:
    """Copy a database, even one in use, and check the copy. `then` can change the copy afterwards."""
    with closing(sqlite3.connect(path, isolation_level=None)) as target:
        target.execute("PRAGMA locking_mode = EXCLUSIVE")  # the lock tells clear_debris to leave the file alone
        source.backup(target)
        target.execute("PRAGMA journal_mode = DELETE")  # one file, readable from anywhere
        if found := faults(target):
            raise Damaged(" ".join(found[0].split()))
        if then:
            then(target)


def clear_debris(folder: Path) -> None:
    """Remove the temporary files that a killed process was writing."""
    for path in folder.glob(f"*{SUFFIX}"):
        if not is_in_use(path):
            _remove(path)


def is_in_use(database: Path) -> bool:
    """Tell whether another connection has the database open. If none has, its write-ahead log is merged into it."""
    try:
        with closing(sqlite3.connect(database, timeout=0, isolation_level=None)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")  # only possible for the file's sole user
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY  # the low byte is the primary code
    return False


def sidecars(database: Path) -> list[Path]:
    """Return the paths of the extra files that SQLite may keep beside a database."""
    return [Path(f"{database}{suffix}") for suffix in ("-wal", "-shm", "-journal")]


def _remove(path: Path) -> None:
    for part in (*sidecars(path), path):
        part.unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """Flush a folder to disk, so that a rename survives a power cut."""
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
