"""The backup that `purser serve` makes each day."""

import asyncio
import glob
import time
from dataclasses import dataclass
from pathlib import Path

from bot.errors import SetupError, log
from bot.storage import backup

KEPT = 7  # unless the host says otherwise
DAY = 86_400
LOOKS_EVERY = 3_600


@dataclass(frozen=True)
class DailyBackups:
    database: Path
    folder: Path
    kept: int  # 0 switches them off

    def made(self) -> list[Path]:
        """Oldest first. Other files in the folder are not ours to remove."""
        ours = self.folder.glob(f"{glob.escape(self.database.stem)}-daily-{'[0-9]' * 8}-*.db")
        return sorted(ours, key=lambda path: path.stat().st_mtime)

    def age(self) -> float | None:
        """Of the latest, in seconds."""
        made = self.made()
        return time.time() - made[-1].stat().st_mtime if made else None

    def make_if_due(self) -> None:
        """Old ones go only once a sound one has taken their place."""
        age = self.age()
        if age is None or not 0 <= age < DAY:
            log.info(
                "Backed up to %s",
                backup.back_up(self.database, backup.dated(self.folder, f"{self.database.stem}-daily")),
            )
        for old in self.made()[: -self.kept]:
            old.unlink()

    async def run(self) -> None:
        while self.kept:
            try:
                await asyncio.to_thread(self.make_if_due)
            except (SetupError, OSError) as problem:
                log.error("The daily backup failed, and is tried again in an hour. %s", problem)
            await asyncio.sleep(LOOKS_EVERY)
