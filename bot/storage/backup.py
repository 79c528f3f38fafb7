"""Back up a database file, and restore a backup."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

from bot.errors import SetupError
from bot.storage import migrate, whole_files


@contextmanager
def _opened(path: Path, if_damaged: str) -> Iterator[sqlite3.Connection]:
    """Open a Purser database for copying, and turn any failure into a SetupError with a remedy."""
    migrate.require_sqlite()
    if not path.is_file():
        raise SetupError(f"There is no database at {path}. Check the path.")
    try:
        with closing(sqlite3.connect(path)) as connection:
            if not migrate.format_of(connection, path):
                raise SetupError(f"{path} is empty. Name a Purser database.")
            yield connection
    except (sqlite3.OperationalError, OSError) as error:
        raise SetupError(f"Could not copy {path}: {error}. Check both paths and the free disk space.") from error
    except (whole_files.Damaged, sqlite3.DatabaseError) as error:
        raise SetupError(f"{path} is damaged ({error}), so nothing was copied. {if_damaged}") from error


def dated(folder: Path, prefix: str = "purser", ending: str = ".db") -> Path:
    """Return an unused path in the folder, named for the present date and time."""
    stem = f"{prefix}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (folder / (f"{stem}-{number}{ending}" if number > 1 else stem + ending) for number in count(1))
    return next(path for path in names if not path.exists())


def target_in(path: Path) -> Path:
    """Return the file to back up to: `path` itself, or a dated file if `path` is a folder.

    A new name with no ending such as .db counts as a folder.
    """
    if path.is_file() and not path.suffix:
        raise SetupError(f"{path} is a file, not a folder. Rename it, or name another folder or a new .db file.")
    return dated(path) if path.is_dir() or not path.suffix else path


def back_up(database: Path, target: Path, then: Callable[[sqlite3.Connection], None] | None = None) -> Path:
    """Copy the database to a new file, even while the bot runs. `then` can change the copy before it gets its name."""
    if target.exists():
        raise SetupError(f"{target} exists already. Name a new file, or a folder to get a dated one.")
    with _opened(database, "Stop Purser, and restore a backup.") as source, whole_files.partial(target) as partial:
        whole_files.copy(source, partial, then)
    return target


def restore(backup: Path, database: Path) -> Path | None:
    """Put a backup in the database's place. Return where a copy of the old database was kept, if there was one.

    The database stays as it is until the last step.
    """
    with _opened(backup, "Use an earlier backup.") as source:
        if database.exists() and database.samefile(backup):
            raise SetupError(f"{backup} is the database itself. Name a backup of it.")
        _require_stopped(database)
        with whole_files.partial(database) as partial:
            whole_files.copy(source, partial)
            _require_stopped(database)
            kept = _copy_aside(database) if database.exists() else None
            for sidecar in whole_files.sidecars(database):  # SQLite would apply them to the new file
                sidecar.unlink(missing_ok=True)
    return kept


def _require_stopped(database: Path) -> None:
    if database.exists() and whole_files.is_in_use(database):
        raise SetupError(f"{database} is in use. Stop Purser, and then restore.")


def _copy_aside(database: Path) -> Path:
    """Copy the database aside byte by byte, since it may be too damaged for SQLite to read. Return the copy's path."""
    kept = migrate.name_aside(database, "restore")
    for part, copy in zip(
        (database, *whole_files.sidecars(database)), (kept, *whole_files.sidecars(kept)), strict=True
    ):
        if part.exists():
            with whole_files.partial(copy, sweep=False) as partial_copy:
                shutil.copyfile(part, partial_copy)
    return kept
