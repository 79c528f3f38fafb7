"""Store what slow play needs: reminders, the pinned card, the cards that have controls, and the bot's permissions."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from bot.storage.database import Database
from bot.storage.retention import TERMINAL

NUDGE = 0  # the stage under which the latest nudge is kept


@dataclass(frozen=True)
class Posted:
    """Identify a card that the bot has posted in Discord."""

    message: str
    channel: str
    holds: frozenset[str] = frozenset()  # the keys of what its controls belong to; see Card.holds
    private: bool = False  # it is in a private thread
    position: int = 0  # of the log entry from which it can be drawn again, if it can


async def reminding(db: Database) -> list[int]:
    """Return the ids of the Discord campaigns that have reminders switched on."""
    query = "SELECT id FROM campaigns WHERE remind_hours IS NOT NULL AND channel IS NOT NULL AND server != ?"
    return [id for (id,) in await db.rows(query, (TERMINAL,))]


async def with_stale_pins(db: Database) -> list[int]:
    """Return the ids of the campaigns that have changed since their pinned card was last edited."""
    query = "SELECT id FROM campaigns WHERE pin_message IS NOT NULL AND pin_position != position"
    return [id for (id,) in await db.rows(query)]


@dataclass(frozen=True)
class SlowPlay:
    """Read and write one campaign's slow-play records."""

    db: Database
    campaign: int

    async def set_hours(self, hours: int | None) -> None:
        """Set how many hours pass before a reminder. None switches reminders off."""
        await self.db.write("UPDATE campaigns SET remind_hours = ? WHERE id = ?", (hours, self.campaign))

    async def sent(self, positions: list[int]) -> dict[tuple[int, int], int]:
        """Return when each reminder for these log positions was sent, by position and stage."""
        query = """SELECT position, stage, at FROM reminders
                   WHERE campaign = ? AND position IN (SELECT value FROM json_each(?))"""
        rows = await self.db.rows(query, (self.campaign, json.dumps(positions)))
        return {(position, stage): at for position, stage, at in rows}

    async def claim(self, position: int, stage: int, now: int, again_after: int | None = None) -> bool:
        """Claim the right to send a reminder. Only one caller gets True, or one every `again_after` seconds."""
        query = """INSERT INTO reminders (campaign, position, stage, at) VALUES (?, ?, ?, ?)
                   ON CONFLICT DO UPDATE SET at = excluded.at WHERE at + ? <= excluded.at RETURNING 1"""
        return bool(await self.db.write(query, (self.campaign, position, stage, now, again_after)))

    async def release_claims(self, claims: Iterable[tuple[int, int]]) -> None:
        """Release the positions and stages of pings that were not delivered, so that they are sent again."""
        query = "DELETE FROM reminders WHERE campaign = ? AND position = ? AND stage = ?"
        for position, stage in claims:
            await self.db.write(query, (self.campaign, position, stage))

    async def pin(self) -> Posted | None:
        """Return the pinned home card, if there is one."""
        query = "SELECT pin_message, pin_channel FROM campaigns WHERE id = ? AND pin_message IS NOT NULL"
        return next((Posted(*row) for row in await self.db.rows(query, (self.campaign,))), None)

    async def set_pin(self, pin: Posted | None) -> None:
        """Record the pinned home card as up to date, or forget it if `pin` is None."""
        message, channel = (pin.message, pin.channel) if pin else (None, None)
        query = "UPDATE campaigns SET pin_message = ?, pin_channel = ?, pin_position = position WHERE id = ?"
        await self.db.write(query, (message, channel, self.campaign))

    async def set_pin_position(self, position: int) -> None:
        """Record the log position that the pinned card shows."""
        await self.db.write("UPDATE campaigns SET pin_position = ? WHERE id = ?", (position, self.campaign))

    async def cards(self) -> list[Posted]:
        """Return the posted cards that still have controls, newest first."""
        query = "SELECT message, channel, holds, private, position FROM cards WHERE campaign = ? ORDER BY rowid DESC"
        rows = await self.db.rows(query, (self.campaign,))
        return [
            Posted(message, channel, frozenset(json.loads(holds)), bool(private), position)
            for message, channel, holds, private, position in rows
        ]

    async def add_card(self, card: Posted) -> None:
        """Remember a posted card, so that its controls can be removed later."""
        query = """INSERT OR REPLACE INTO cards (campaign, message, channel, holds, private, position)
                   SELECT id, ?, ?, ?, ?, ? FROM campaigns WHERE id = ?"""
        await self.db.write(
            query,
            (card.message, card.channel, json.dumps(sorted(card.holds)), card.private, card.position, self.campaign),
        )

    async def take_card(self, card: Posted) -> bool:
        """Forget a posted card. Only one caller gets True, so the card is closed only once."""
        query = "DELETE FROM cards WHERE campaign = ? AND message = ? RETURNING 1"
        return bool(await self.db.write(query, (self.campaign, card.message)))

    async def permissions(self, channel: str) -> tuple[int, bool] | None:
        """Return the bot's permissions as last seen in a channel, and whether Discord has refused a request since.

        Return None if they were never seen.
        """
        query = "SELECT permissions, refused FROM channels WHERE campaign = ? AND channel = ?"
        return next(
            ((value, bool(refused)) for value, refused in await self.db.rows(query, (self.campaign, channel))), None
        )

    async def set_permissions(self, channel: str, value: int, refused: bool = False) -> None:
        query = """INSERT OR REPLACE INTO channels (campaign, channel, permissions, refused)
                   SELECT id, ?, ?, ? FROM campaigns WHERE id = ?"""
        await self.db.write(query, (channel, value, refused, self.campaign))
