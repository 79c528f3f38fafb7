"""The pinned home card."""

from contextlib import suppress
from functools import partial

import discord

from bot.cards.card import refusal
from bot.discord_app import closing, messages, permissions
from bot.discord_app.errands import Errands
from bot.discord_app.permissions import attempt
from bot.dispatch.dispatcher import finished
from bot.operations import home
from bot.storage import slow_play
from bot.storage.slow_play import Posted

PAUSE, PAUSE_IF_LIMITED = 5, 600  # seconds between two edits


class Pins:
    def __init__(self, errands: Errands) -> None:
        self.errands = errands
        self._stale: set[int] = set()  # campaigns

    async def move(self, interaction: discord.Interaction, campaign: int, new: Posted | None) -> None:
        """One that cannot be pinned is still kept up to date, for someone to pin by hand."""
        errands, kept = self.errands, self.errands.kept(campaign)
        if old := await kept.pin():
            await closing.unpin(errands, campaign, old)
        await kept.set_pin(new)
        code = await attempt(kept, new.channel, permissions.PINNING, errands.message(new).pin) if new else None
        if code not in (None, permissions.NOT_ALLOWED):
            full, other = "This channel's pins are full. Unpin one", "Discord refused. Let Purser pin messages"
            cause = full if code == permissions.PINS_FULL else other
            told = refusal(f"{cause}, and then ask `/status` to pin again.", "The home card is not pinned")
            with suppress(discord.HTTPException):
                await interaction.followup.send(**messages.message_of(told, errands.mentions), ephemeral=True)

    def refresh_soon(self, campaign: int) -> None:
        self._stale.add(campaign)
        self.errands.timers.start(partial(self._refresh, campaign))

    async def catch_up(self) -> None:
        """With the changes whose edit a restart cut off."""
        for campaign in await slow_play.with_stale_pins(self.errands.dispatcher.db):
            self.refresh_soon(campaign)

    def _pause(self, campaign: int, seconds: int) -> None:
        self.errands.timers.set(("pin", campaign), seconds, partial(self._refresh, campaign))

    async def _refresh(self, campaign: int) -> None:
        """At once, and then after each pause in which anything changed."""
        errands, kept = self.errands, self.errands.kept(campaign)
        if campaign not in self._stale or errands.timers.has(("pin", campaign)):
            return
        self._stale.discard(campaign)
        self._pause(campaign, PAUSE)
        if not (pin := await kept.pin()) or not (turn := await errands.turn(campaign)):
            return
        changes = messages.as_edit(finished(await home.card(turn), turn), errands.mentions)
        code = await attempt(kept, pin.channel, permissions.EDITING, partial(errands.message(pin).edit, **changes))
        if code in (permissions.UNKNOWN_MESSAGE, permissions.UNKNOWN_CHANNEL):
            await kept.set_pin(None)
        elif code in (permissions.TOO_MANY_EDITS, permissions.NO_ANSWER):
            self._stale.add(campaign)
            self._pause(campaign, PAUSE_IF_LIMITED)
        else:
            await kept.set_pin_position(turn.stored.position)
