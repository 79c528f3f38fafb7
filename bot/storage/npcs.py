"""Store a campaign's non-player characters."""

import asyncio
import json
from collections.abc import Sequence

from bot.storage.database import Database, Reader
from bot.storage.documents import checked_json, form_of
from rules.basics import parsing
from rules.state.people import Character

_NOT_HIRED = """NOT EXISTS (
    SELECT 1 FROM entries WHERE entries.campaign = npcs.campaign AND position = hired AND NOT undone)"""


async def of(db: Reader, campaign: int) -> list[Character]:
    """Return a campaign's NPCs in the order of their names."""
    rows = await db.rows(f"SELECT document FROM npcs WHERE campaign = ? AND {_NOT_HIRED} ORDER BY name", (campaign,))
    return (
        await asyncio.to_thread(lambda: [form_of(Character).validate_json(document) for (document,) in rows])
        if rows
        else []
    )


async def names(db: Reader, campaign: int) -> list[str]:
    query = f"SELECT document ->> 'name' FROM npcs WHERE campaign = ? AND {_NOT_HIRED} ORDER BY name"
    return [name for (name,) in await db.rows(query, (campaign,))]


async def put(db: Database, campaign: int, sheets: Sequence[Character], replacing: str | None = None) -> None:
    """Add NPCs, each in place of any of their name. `replacing` is the old name of one who is renamed."""
    rows = [(parsing.caseless(each.name), checked_json(form_of(Character), each)) for each in sheets]
    query = """INSERT OR REPLACE INTO npcs (campaign, name, document)
               SELECT campaigns.id, value ->> 0, value ->> 1 FROM campaigns, json_each(?) WHERE campaigns.id = ?"""
    await db.write(query, (json.dumps(rows), campaign))
    if replacing and parsing.caseless(replacing) not in dict(rows):
        await remove(db, campaign, replacing)


async def remove(db: Database, campaign: int, name: str) -> None:
    await db.write("DELETE FROM npcs WHERE campaign = ? AND name = ?", (campaign, parsing.caseless(name)))


async def note_hired(db: Database, campaign: int, name: str, position: int) -> None:
    await db.write(
        "UPDATE npcs SET hired = ? WHERE campaign = ? AND name = ?", (position, campaign, parsing.caseless(name))
    )
