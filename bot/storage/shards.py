"""Track which of Discord's shards a database file serves, and split a file by shard."""

import sqlite3
from dataclasses import dataclass
from math import lcm
from pathlib import Path

from bot.errors import SetupError
from bot.storage import backup, retention
from bot.storage.database import Database

SETTING = "shards"


@dataclass(frozen=True)
class Share:
    """Name the shards that one process serves, out of `count`. The default covers every server."""

    count: int = 1
    ids: tuple[int, ...] = (0,)

    def holds(self, server: str) -> bool:
        """Tell whether a server is on one of these shards, by Discord's formula. Direct messages go to shard 0."""
        return (0 if server.startswith(retention.DIRECT) else (int(server) >> 22) % self.count) in self.ids

    def within(self, other: "Share") -> bool:
        """Tell whether every server on these shards is also on the other's."""
        cycle = lcm(self.count, other.count)
        return all(slot % other.count in other.ids for id in self.ids for slot in range(id, cycle, self.count))

    def __str__(self) -> str:
        return f"--shard-count {self.count} --shard-ids {','.join(map(str, self.ids))}"


async def claim(db: Database, share: Share) -> None:
    """Record which shards this database serves.

    Refuse a share that would hide campaigns, whether they are in this file or in another machine's.
    """
    servers = await retention.servers(db)
    before = Share()
    if stored := await db.setting(SETTING):
        count, *ids = map(int, stored.split())
        before = Share(count, tuple(ids))
    remedy = f"Start it with {before}, or make a file for the new shards with `purser split`."
    if hidden := sum(not share.holds(server) for server in servers):
        raise SetupError(f"These shards would hide the campaigns of {hidden} server(s) in {db.path}. {remedy}")
    if servers and not share.within(before):
        raise SetupError(
            f"These shards take in servers whose campaigns are in another shard's file, not {db.path}. {remedy}"
        )
    await db.put_settings({SETTING: _as_setting(share)})


def split(database: Path, target: Path, share: Share) -> int:
    """Copy the servers of some shards to a new database file, and return how many it has."""
    kept = []

    def keep_only(copy: sqlite3.Connection) -> None:
        copy.execute("PRAGMA foreign_keys = ON")
        for (server,) in copy.execute(retention.SERVERS).fetchall():
            if share.holds(server):
                kept.append(server)
                continue
            copy.execute("DELETE FROM links WHERE home IN (SELECT channel FROM campaigns WHERE server = ?)", (server,))
            for table in ("campaigns", "departures", "memberships"):
                copy.execute(f"DELETE FROM {table} WHERE server = ?", (server,))
        copy.execute("INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)", (SETTING, _as_setting(share)))
        copy.execute("UPDATE settings SET value = hex(randomblob(8)) WHERE name = 'identity'")
        copy.execute("VACUUM")

    backup.back_up(database, target, keep_only)
    return len(kept)


def _as_setting(share: Share) -> str:
    """Write a share as it is stored in the settings: the count, and then the ids."""
    return " ".join(map(str, (share.count, *share.ids)))
