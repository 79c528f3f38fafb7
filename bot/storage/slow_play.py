"""What the bot remembers for slow play: reminders, the pinned card, cards with buttons, and its permissions."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from bot.storage.database import Database
from bot.storage.retention import TERMINAL

NUDGE = 0  # the stage under which the latest nudge is kept


@dataclass(frozen=True)
class Posted:
    message: str
    channel: str
    holds: frozenset[str] = frozenset()
    private: bool = False


async def reminding(db: Database) -> list[int]:
    query = "SELECT id FROM campaigns WHERE remind_hours IS NOT NULL AND channel IS NOT NULL AND server != ?"
    return [id for (id,) in await db.rows(query, (TERMINAL,))]


async def with_stale_pins(db: Database) -> list[int]:
    query = "SELECT id FROM campaigns WHERE pin_message IS NOT NULL AND pin_position != position"
    return [id for (id,) in await db.rows(query)]


@dataclass(frozen=True)
class SlowPlay:
    db: Database
    campaign: int

    async def set_hours(self, hours: int | None) -> None:
        await self.db.write("UPDATE campaigns SET remind_hours = ? WHERE id = ?", (hours, self.campaign))

    async def sent(self, positions: list[int]) -> dict[tuple[int, int], int]:
        """When, by position and stage."""
        query = """SELECT position, stage, at FROM reminders
                   WHERE campaign = ? AND position IN (SELECT value FROM json_each(?))"""
        rows = await self.db.rows(query, (self.campaign, json.dumps(positions)))
        return {(position, stage): at for position, stage, at in rows}

    async def claim(self, position: int, stage: int, now: int, again_after: int | None = None) -> bool:
        """True for only one caller; or for one each `again_after` seconds."""
        query = """INSERT INTO reminders (campaign, position, stage, at) VALUES (?, ?, ?, ?)
                   ON CONFLICT DO UPDATE SET at = excluded.at WHERE at + ? <= excluded.at RETURNING 1"""
        return bool(await self.db.write(query, (self.campaign, position, stage, now, again_after)))

    async def give_back(self, claims: Iterable[tuple[int, int]]) -> None:
        """Release the positions and stages of pings that were not delivered, so that they are sent again."""
        query = "DELETE FROM reminders WHERE campaign = ? AND position = ? AND stage = ?"
        for position, stage in claims:
            await self.db.write(query, (self.campaign, position, stage))

    async def pin(self) -> Posted | None:
        query = "SELECT pin_message, pin_channel FROM campaigns WHERE id = ? AND pin_message IS NOT NULL"
        return next((Posted(*row) for row in await self.db.rows(query, (self.campaign,))), None)

    async def set_pin(self, pin: Posted | None) -> None:
        message, channel = (pin.message, pin.channel) if pin else (None, None)
        query = "UPDATE campaigns SET pin_message = ?, pin_channel = ?, pin_position = position WHERE id = ?"
        await self.db.write(query, (message, channel, self.campaign))

    async def set_pin_position(self, position: int) -> None:
        await self.db.write("UPDATE campaigns SET pin_position = ? WHERE id = ?", (position, self.campaign))

    async def cards(self) -> list[Posted]:
        """Newest first."""
        query = "SELECT message, channel, holds, private FROM cards WHERE campaign = ? ORDER BY rowid DESC"
        rows = await self.db.rows(query, (self.campaign,))
        return [
            Posted(message, channel, frozenset(json.loads(holds)), bool(private))
            for message, channel, holds, private in rows
        ]

    async def add_card(self, card: Posted) -> None:
        query = """INSERT OR REPLACE INTO cards (campaign, message, channel, holds, private)
                   SELECT id, ?, ?, ?, ? FROM campaigns WHERE id = ?"""
        await self.db.write(
            query, (card.message, card.channel, json.dumps(sorted(card.holds)), card.private, self.campaign)
        )

    async def take_card(self, card: Posted) -> bool:
        """True for only one caller."""
        query = "DELETE FROM cards WHERE campaign = ? AND message = ? RETURNING 1"
        return bool(await self.db.write(query, (self.campaign, card.message)))

    async def permissions(self, channel: str) -> tuple[int, bool] | None:
        """As last seen, and whether Discord has refused since. None if they were never seen."""
        query = "SELECT permissions, refused FROM channels WHERE campaign = ? AND channel = ?"
        return next(
            ((value, bool(refused)) for value, refused in await self.db.rows(query, (self.campaign, channel))), None
        )

    async def set_permissions(self, channel: str, value: int, refused: bool = False) -> None:
        query = """INSERT OR REPLACE INTO channels (campaign, channel, permissions, refused)
                   SELECT id, ?, ?, ? FROM campaigns WHERE id = ?"""
        await self.db.write(query, (channel, value, refused, self.campaign))
