"""Remove what should no longer be kept: a user's name, a departed server's data or an abandoned import."""

import json
import re
import time
from collections.abc import Collection
from contextlib import suppress

from bot.storage import campaigns, drafts, recaps, removal, typed_dice
from bot.storage.database import Conflict, Database
from bot.storage.documents import Entry, dump_campaign, load_campaign
from bot.storage.entries import Log
from rules.campaign.access import without_person
from rules.engine.reports import Report

DAY = 86_400
KEPT_AFTER_REMOVAL = 30 * DAY
IMPORT_WAITS = 7 * DAY  # how long an unconfirmed import is kept
TERMINAL = "terminal"  # the server of `purser play`, which the bot is never in and never leaves
DIRECT = "direct:"  # with a user's id after it, this stands for the server of their direct messages
SERVERS = f"SELECT DISTINCT server FROM campaigns WHERE server != '{TERMINAL}'"


async def forget_person(db: Database, server: str, person: str) -> None:
    """Remove a user's id and name from the state, undo copies and log of every campaign on a server.

    The server's unconfirmed imports are deleted.
    """
    await removal.drop(db, "server = ?", server)
    for (id,) in await db.rows("SELECT id FROM campaigns WHERE server = ?", (server,)):
        await _forget_in_state(db, id, person)
        copies = "SELECT position, document FROM undo WHERE campaign = ? AND document IS NOT NULL"
        for position, document in await db.rows(copies, (id,)):
            if (cleaned := _without(document, person)) != document:
                update = "UPDATE undo SET document = ? WHERE campaign = ? AND position = ?"
                await db.write(update, (cleaned, id, position))
        await _forget_in_log(db, id, person)
        await typed_dice.clear(db, id, person)
        await recaps.forget(db, id, person)
        await drafts.forget(db, id, person)
    await db.erase_traces()


def _without(document: str, person: str) -> str:
    """Return a state's JSON with the user removed."""
    game = load_campaign(document)
    if not game:  # it cannot be parsed, so replace the user in the raw JSON
        pattern = rf'"id": ?{re.escape(json.dumps(person))}, ?"name": ?"(?:[^"\\]|\\.)*"'
        return re.sub(pattern, '"id":"forgotten","name":"someone"', document)
    cleaned = without_person(game, person)
    return document if cleaned == game else dump_campaign(cleaned)


async def _forget_in_state(db: Database, campaign: int, person: str) -> None:
    """Remove the user from a campaign's present state, trying again if someone else saves meanwhile."""
    while stored := await campaigns.by_id(db, campaign):
        if stored.unreadable:
            document = await db.value("SELECT document FROM campaigns WHERE id = ?", (campaign,))
            update = "UPDATE campaigns SET document = ? WHERE id = ? AND position = ? RETURNING 1"
            if await db.write(update, (_without(document, person), campaign, stored.position)):
                return
            continue
        game = without_person(stored.game, person)
        if game == stored.game:
            return
        report = Report("A user had their id and name removed")
        entry = Entry(
            position=stored.position + 1,
            number=stored.entries + 1,
            kind="note",
            day=game.day,
            at=int(time.time()),
            actor=None,
            report=report,
        )
        with suppress(Conflict):  # either way, the next round sees what is left to do
            await campaigns.save(db, stored, entry, campaigns.Change(game))


async def _forget_in_log(db: Database, campaign: int, person: str) -> None:
    update = """UPDATE entries SET actor_id = NULL, actor_name = NULL
                WHERE campaign = ? AND position BETWEEN ? AND ? AND actor_id = ?"""
    start, last = 1, await db.value("SELECT max(position) FROM entries WHERE campaign = ?", (campaign,)) or 0
    while start <= last:
        end = await Log(db, campaign).end_of_chunk(start)
        await db.write(update, (campaign, start, end, person))
        start = end + 1
    db.recent.forget(campaign)


async def servers(db: Database) -> list[str]:
    """Return the Discord servers that have a campaign."""
    return [server for (server,) in await db.rows(SERVERS)]


_AMONG = "server IN (SELECT value FROM json_each(?))"


async def note_departures(db: Database, gone: Collection[str], now: float) -> None:
    """Record that these servers have removed the bot, which starts the 30 days until their data is deleted."""
    listed = json.dumps(list(gone))
    await db.write(
        "INSERT OR IGNORE INTO departures (server, at) SELECT value, ? FROM json_each(?)", (int(now), listed)
    )
    await db.write(f"DELETE FROM memberships WHERE {_AMONG}", (listed,))


async def note_members(db: Database, servers: Collection[str]) -> None:
    """Record that these servers have the bot as a member, and cancel any countdown to deleting their data."""
    listed = json.dumps(list(servers))
    await db.write("INSERT OR IGNORE INTO memberships (server) SELECT value FROM json_each(?)", (listed,))
    await db.write(f"DELETE FROM departures WHERE {_AMONG}", (listed,))


async def note_play_without_the_bot(db: Database, server: str) -> None:
    """Keep the data of a server that uses the commands without the bot as a member, since it still has the app."""
    for table in ("memberships", "departures"):
        await db.write(f"DELETE FROM {table} WHERE server = ?", (server,))


async def delete_server(db: Database, server: str) -> None:
    """Mark a server's campaigns as deleted, for `removal.purge` to erase."""
    await db.write("UPDATE campaigns SET channel = NULL, status = 'deleted' WHERE server = ?", (server,))
    await db.write("DELETE FROM departures WHERE server = ?", (server,))


async def sweep(db: Database, present: Collection[str], now: float) -> int:
    """Delete old imports and the servers that removed the bot 30 days ago. Return how many servers were deleted.

    `present` lists the servers that have the bot, whether or not they can be reached.
    """
    await note_members(db, present)
    members = {server for (server,) in await db.rows("SELECT server FROM memberships")}
    await note_departures(db, members - set(present), now)
    expired = await db.rows("SELECT server FROM departures WHERE at <= ?", (now - KEPT_AFTER_REMOVAL,))
    for (server,) in expired:
        await delete_server(db, server)
    await removal.drop(db, "created <= ?", now - IMPORT_WAITS)
    await drafts.sweep(db, now)
    await removal.purge(db)
    return len(expired)
