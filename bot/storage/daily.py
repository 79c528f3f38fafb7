"""Make the daily backups for `purser serve`."""

import asyncio
import os
import re
import time
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path

from bot.errors import SetupError, log
from bot.storage import backup, health

KEPT = 7  # backups, unless the host says otherwise
DAY = 86_400
LOOKS_EVERY = 3_600  # seconds between checks for a backup that is due
CLOCKS_DIFFER = 600  # seconds that a file server's clock may be ahead


@dataclass(frozen=True)
class DailyBackups:
    """Back up one database each day, and keep the latest few copies."""

    database: Path
    folder: Path
    kept: int  # how many backups to keep; 0 switches them off

    def _tag(self) -> str:
        """Return the tag in this database's backup names, which lets two bots share a folder.

        It is empty if the database cannot be read.
        """
        identity = health.identity(self.database)
        return identity and blake2b(os.fsencode(f"{identity} {self.database.resolve()}"), digest_size=4).hexdigest()

    def made(self) -> list[Path]:
        """List this database's backups in the order of removal, including any whose name has no tag."""
        # If the database cannot be read, match any tag, so that `purser check` still finds its backups.
        tag = self._tag() or "[0-9a-f]{8}"
        pattern = re.compile(rf"{re.escape(self.database.stem)}-daily-\d{{8}}-\d{{6}}(-\d{{1,3}})?(\.{tag})?\.db")
        found = [path for path in self.folder.glob("*.db") if pattern.fullmatch(path.name)]
        return sorted(found, key=lambda path: (_age(path) is not None, path.stat().st_mtime))

    def age(self) -> float | None:
        """Return the age of the latest backup in seconds, or None if there is none."""
        made = self.made()
        return _age(made[-1]) if made else None

    def make_if_due(self) -> None:
        """Make today's backup if there is none, and only then remove the oldest."""
        if not (tag := self._tag()):
            raise SetupError(f"{self.database} cannot be read. `purser check` says what is wrong.")
        ending = f".{tag}.db"
        ages = [_age(path) for path in self.made() if path.name.endswith(ending)]
        if not any(age is not None and age < DAY for age in ages):
            target = backup.dated(self.folder, f"{self.database.stem}-daily", ending)
            log.info("Backed up to %s", backup.back_up(self.database, target))
        for old in self.made()[: -self.kept]:
            old.unlink(missing_ok=True)

    async def run(self) -> None:
        """Check each hour whether a backup is due, until cancelled. Return at once if backups are off."""
        while self.kept:
            try:
                await asyncio.to_thread(self.make_if_due)
            except (SetupError, OSError) as problem:
                log.error("The daily backup failed, and is tried again in an hour. %s", problem)
            await asyncio.sleep(LOOKS_EVERY)


def _age(path: Path) -> float | None:
    """Return a file's age in seconds, or None if it is dated in the future by a clock that was wrong."""
    age = time.time() - path.stat().st_mtime
    return max(age, 0) if age > -CLOCKS_DIFFER else None
