"""Which of Discord's servers a database file answers for."""

from dataclasses import dataclass
from math import lcm

from bot.errors import SetupError
from bot.storage import retention
from bot.storage.database import Database

SETTING = "shards"


@dataclass(frozen=True)
class Share:
    """Some of `count` shards. The default is every server, however Discord shards them."""

    count: int = 1
    ids: tuple[int, ...] = (0,)

    def holds(self, server: str) -> bool:
        return (int(server) >> 22) % self.count in self.ids

    def within(self, other: "Share") -> bool:
        cycle = lcm(self.count, other.count)
        return all(slot % other.count in other.ids for id in self.ids for slot in range(id, cycle, self.count))

    def __str__(self) -> str:
        return f"--shard-count {self.count} --shard-ids {','.join(map(str, self.ids))}"


async def claim(db: Database, share: Share) -> None:
    """Refuses a share that would hide campaigns: those in this file, or those in another machine's."""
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
    await _record(db, share)


async def keep_only(db: Database, share: Share) -> int:
    """Deletes the servers of other shards from a copy. Returns how many servers stay."""
    servers = await retention.servers(db)
    for server in servers:
        if not share.holds(server):
            await retention.delete_server(db, server)
    await _record(db, share)
    await db.write("VACUUM")
    return sum(map(share.holds, servers))


async def _record(db: Database, share: Share) -> None:
    await db.put_settings({SETTING: " ".join(map(str, (share.count, *share.ids)))})
