"""Store a checked export, in small writes, as a campaign that no channel uses yet."""

import asyncio
import shutil
import time
from collections.abc import Iterator

from bot.files import archive
from bot.files.archive import Header
from bot.storage import campaigns, entries, npcs, worlds
from bot.storage.database import Columns, Database
from bot.storage.documents import Entry
from rules.basics import limits
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.reports import Report
from rules.state.people import Person

RESERVE = 50 * 2**20  # bytes of disk that an import must leave free, so that other campaigns can still save


async def stage(db: Database, server: str, data: bytes, header: Header, importer: Person) -> int:
    """Store an export as a new campaign and return its id. If it has been set up, the importer becomes a referee."""
    game = header.campaign
    others = [referee for referee in game.referees if referee.id != importer.id][: limits.REFEREES - 1]
    game = replace(game, referees=(importer, *others)) if game.started else game
    known, log = await asyncio.to_thread(archive.contents, data, header)
    async with campaigns.staging(db, server, game) as campaign:
        await worlds.insert(db, campaign, known)
        await npcs.put(db, campaign, header.npcs)
        number = 0
        while rows := await asyncio.to_thread(_next_rows, campaign, log):
            _require_room(db)
            number += sum(row["number"] is not None for row in rows)
            await entries.insert(db, rows)
            await db.checkpoint()
        import_note = Entry(
            position=header.entries + 1,
            number=number + 1,
            kind="note",
            day=game.day,
            at=int(time.time()),
            actor=importer,
            report=Report("Campaign imported"),
        )
        await entries.insert(db, [entries.row(campaign, import_note)])
    return campaign


def _next_rows(campaign: int, log: Iterator[Entry]) -> list[Columns]:
    """Take the next chunk of entries from the log, as rows to insert."""
    rows, size = [], 0
    for entry in log:
        rows.append(entries.row(campaign, entry))
        size += len(rows[-1]["report"])
        if len(rows) == entries.CHUNK or size > entries.CHUNK_BYTES:
            break
    return rows


def _require_room(db: Database) -> None:
    """Refuse to go on if the disk is nearly full."""
    if shutil.disk_usage(db.path).free < RESERVE:
        raise Refusal(
            "The bot's disk has too little room for that campaign. Tell its host, and then try again.", code="disk_full"
        )
