"""Load, save, link and delete campaigns."""

import json
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from bot.storage import entries, removal, worlds
from bot.storage.database import Columns, Conflict, Database, Reader, Row
from bot.storage.documents import Entry, checked_campaign, dump_campaign, load_campaign, salvage
from bot.storage.recent import Stored
from rules.basics import limits
from rules.basics.records import quick, replace
from rules.basics.refusal import Refusal
from rules.campaign import invariants
from rules.state.campaign import Campaign

WAITING_IMPORTS = 5  # for each server, so that unconfirmed ones cannot fill the disk


@quick
class Change:
    """Describe what a save changes besides adding an entry to the log."""

    game: Campaign | None = None
    worlds: Sequence[Row] = ()  # to write or remove; see worlds.as_rows
    worlds_before: str | None = None  # the rows that those replace, as JSON, for undo
    undoes: int | None = None  # the position of the entry that is undone
    dice_typed_by: str | None = None  # the id of the user whose typed faces it uses up


async def load(
    db: Database, server: str, channel: str, parent: str | None = None, interaction: int | None = None
) -> Stored:
    """Load the channel's campaign, or else its parent channel's. If neither has one, return an empty campaign."""
    found = await db.loads.submit((server, channel, parent, interaction))
    if not found:
        return Stored(server, parent or channel)
    *columns, done = found
    stored = _stored(server, tuple(columns), db.recent.get(columns[0]))
    if not stored.unreadable:
        db.recent.keep(columns[5], stored)
    return replace(stored, already_done=True) if done else stored


async def by_id(db: Reader, id: int) -> Stored | None:
    """Load a campaign by its id. Return None if it is gone, or is still being imported."""
    query = """SELECT server, id, channel, position, entries, worlds, document, remind_hours, pin_message FROM campaigns
               WHERE id = ? AND status = 'kept'"""
    for server, *columns in await db.rows(query, (id,)):
        return _stored(server, tuple(columns))
    return None


def _stored(server: str, columns: Row, kept: tuple[str, Stored] | None = None) -> Stored:
    """Make a campaign of its row. `kept` has it as it was last seen, of which whatever is unchanged is used again."""
    id, channel, position, entry_count, world_count, document, remind_hours, pin_message = columns
    game = kept[1].game if kept and kept[0] == document else load_campaign(document)
    same = kept[1] if kept and kept[1].position == position else None
    return Stored(
        server=server,
        channel=channel,
        id=id,
        position=position,
        entries=entry_count,
        worlds=world_count,
        game=game or salvage(document),
        unreadable=game is None,
        remind_hours=remind_hours,
        has_pin=pin_message is not None,
        nearby=same.nearby if same else {},
        changes=same.changes if same else [],
    )


async def save(db: Database, stored: Stored, entry: Entry, change: Change, interaction: int | None = None) -> None:
    """Save a log entry and its change together.

    Raise Conflict if the campaign has changed since it was loaded, and Refusal if a value is too large to store.
    """
    game, kept = stored.game, db.recent.get(stored.id)

    def make_row(parcel: int | None = None) -> Columns:
        nonlocal game
        document = None
        if change.game and (change.game is not stored.game or not stored.position):
            if change.undoes is None:
                invariants.require_kept(stored.game, change.game)
            document, game = checked_campaign(change.game, stored.game)
        return entries.row(stored.id, entry, interaction) | {
            "server": stored.server,
            "channel": stored.channel,
            "document": document,
            "parcel": parcel,
            "worlds_before": change.worlds_before,
            "undoes": change.undoes,
            "undo_depth": limits.UNDO,
            "dice_typed_by": change.dice_typed_by,
        }

    if change.worlds:
        async with worlds.staged_for_save(db, change.worlds) as parcel:
            row = await db.saves.submit(partial(make_row, parcel))
    else:
        row = await db.saves.submit(make_row)
    db.recent.forget(stored.id)
    if not change.worlds and (document := row["document"] or (kept[0] if kept and kept[1].game is game else None)):
        db.recent.keep(document, stored.after(entry, game))


@dataclass(frozen=True)
class UndoCopy:
    """Hold the state and the worlds that the change at `position` replaced."""

    position: int
    game: Campaign | None  # None for a secret, which changes no state
    worlds: Sequence[Row]


async def latest_undo_copy(db: Reader, campaign: int, with_secrets: bool) -> UndoCopy | None:
    """Return what the latest change replaced, or None if there is nothing to undo."""
    query = """SELECT position, document, worlds FROM undo WHERE campaign = ? AND (? OR document IS NOT NULL)
               ORDER BY position DESC LIMIT 1"""
    for position, document, before in await db.rows(query, (campaign, with_secrets)):
        game = load_campaign(document) if document else None
        if document and not game:
            raise Refusal(
                "What the latest change replaced cannot be read, so undo ends here. Correct it by hand.",
                code="undo_unreadable",
            )
        return UndoCopy(position, game, json.loads(before) if before else ())
    return None


async def link(db: Database, channel: str, home: str) -> None:
    """Make a channel use the campaign of the channel `home`."""
    await unlink(db, channel)
    await db.write("INSERT OR REPLACE INTO links (channel, home) VALUES (?, ?)", (channel, home))


async def unlink(db: Database, channel: str) -> None:
    """Stop a channel from using another channel's campaign.

    Its threads cannot be told from the home channel's, so the campaign forgets its pin and its cards everywhere outside
    the home channel.
    """
    home = "(SELECT home FROM links WHERE channel = ?1)"
    await db.write(
        f"UPDATE campaigns SET pin_message = NULL WHERE channel = {home} AND pin_channel != channel", (channel,)
    )
    await db.write(
        f"DELETE FROM cards WHERE campaign = (SELECT id FROM campaigns WHERE channel = {home}) AND channel != {home}",
        (channel,),
    )
    await db.write("DELETE FROM links WHERE channel = ?", (channel,))


async def delete(db: Database, stored: Stored) -> None:
    """Delete a campaign. Raise Conflict if it has changed since it was loaded."""
    query = "UPDATE campaigns SET channel = NULL, status = 'deleted' WHERE id = ? AND position = ? RETURNING 1"
    if not await db.write(query, (stored.id, stored.position)):
        raise Conflict
    db.recent.forget(stored.id)
    await removal.purge(db)


@asynccontextmanager
async def staging(db: Database, server: str, game: Campaign) -> AsyncIterator[int]:
    """Create a campaign with no channel for an import to fill, and yield its id. If the import fails, remove it."""
    older = "SELECT id FROM campaigns WHERE server = ? AND channel IS NULL ORDER BY created DESC LIMIT -1 OFFSET ?"
    await removal.drop(db, f"id IN ({older})", server, WAITING_IMPORTS - 1)
    id = Stored(server, "").id
    await db.write(
        "INSERT INTO campaigns (server, id, position, entries, document, status) VALUES (?, ?, 0, 0, ?, 'filling')",
        (server, id, dump_campaign(game)),
    )
    try:
        yield id
        if not await db.write(
            "UPDATE campaigns SET status = 'kept' WHERE id = ? AND status = 'filling' RETURNING 1", (id,)
        ):
            raise Refusal(
                "That import was cleared away while it ran. Run `/campaign import` again.", code="import_expired"
            )
    except Exception:
        await removal.make_room(db)
        await removal.drop(db, "id = ?", id)
        raise


async def install(db: Database, staged: int, replacing: Stored) -> bool:
    """Put a staged campaign in the channel, in place of the one there.

    Return False if the one there has changed since it was loaded, or the staged one is gone.
    """
    query = """
        UPDATE campaigns SET channel = :channel,
            position = (SELECT coalesce(max(position), 0) FROM entries WHERE campaign = :staged),
            entries = (SELECT coalesce(max(number), 0) FROM entries WHERE campaign = :staged),
            worlds = (SELECT count(*) FROM worlds WHERE campaign = :staged), remind_hours = :remind_hours
        WHERE id = :staged AND channel IS NULL AND server = :server AND status = 'kept'
        AND :position = coalesce((SELECT position FROM campaigns WHERE channel = :channel), 0)
        RETURNING 1
    """
    values = {
        "staged": staged,
        "server": replacing.server,
        "channel": replacing.channel,
        "position": replacing.position,
        "remind_hours": replacing.remind_hours,
    }
    installed = bool(await db.write(query, values))
    await removal.purge(db)
    return installed
