"""Keep each campaign's pinned home card up to date."""

from contextlib import suppress
from functools import partial

import discord

from bot.cards import fitting
from bot.cards.card import refusal
from bot.discord_app import closing, messages, permissions
from bot.discord_app.errands import Errands
from bot.discord_app.permissions import attempt
from bot.dispatch.dispatcher import ready_to_send
from bot.operations import home
from bot.storage import slow_play
from bot.storage.slow_play import Posted
from rules.basics.refusal import Refusal

PAUSE, PAUSE_IF_LIMITED = 5, 600  # seconds between two edits


class Pins:
    """Pin home cards and edit them as the game changes, with a pause between edits."""

    def __init__(self, errands: Errands) -> None:
        self.errands = errands
        # Each set holds campaign ids.
        self._stale: set[int] = set()  # the card is to be edited as soon as its pause is over
        self._editing: set[int] = set()  # discord.py can delay an edit for minutes, and the next must not overtake it
        self._refused: set[int] = set()  # the latest edit was refused, and is tried again after the next reply

    async def move(self, interaction: discord.Interaction, campaign: int, new: Posted | None) -> None:
        """Unpin the campaign's home card, and pin `new` in its place if there is one.

        A card that cannot be pinned is still kept up to date, so that someone can pin it by hand.
        """
        errands, store = self.errands, self.errands.slow_play(campaign)
        if old := await store.pin():
            await closing.unpin(errands, campaign, old)
        await store.set_pin(new)
        code = await attempt(store, new.channel, permissions.PINNING, errands.message(new).pin) if new else None
        if code not in (None, permissions.NOT_ALLOWED):
            cause = _remedy(interaction, code)
            reason = Refusal(f"{cause}, and then ask `/status` to pin again.", code="cannot_pin")
            notice = refusal(reason, "The home card is not pinned")
            with suppress(discord.HTTPException):
                await interaction.followup.send(**messages.message_of(notice, errands.mentions), ephemeral=True)

    def is_behind(self, campaign: int) -> bool:
        """Tell whether the latest edit of the campaign's pinned card was refused."""
        return campaign in self._refused

    def refresh_soon(self, campaign: int) -> None:
        """Have the pinned card edited in the background, as soon as any pause is over."""
        self._refused.discard(campaign)
        self._stale.add(campaign)
        self.errands.timers.start(partial(self._refresh, campaign))

    async def catch_up(self) -> None:
        """Refresh the pinned cards whose edits a restart cut off."""
        for campaign in await slow_play.with_stale_pins(self.errands.dispatcher.db):
            self.refresh_soon(campaign)

    def _pause(self, campaign: int, seconds: int) -> None:
        self.errands.timers.set(("pin", campaign), seconds, partial(self._refresh, campaign))

    async def _refresh(self, campaign: int) -> None:
        """Edit a stale card unless an edit or a pause is under way. Then pause, and check it again."""
        if campaign not in self._stale or campaign in self._editing or self.errands.timers.has(("pin", campaign)):
            return
        self._stale.discard(campaign)
        self._editing.add(campaign)
        code = None
        try:
            code = await self._edit(campaign)
        finally:
            self._editing.discard(campaign)
            is_limited = code in (permissions.TOO_MANY_EDITS, permissions.NO_ANSWER)
            if code is not None:
                (self._stale if is_limited else self._refused).add(campaign)
            self._pause(campaign, PAUSE_IF_LIMITED if is_limited else PAUSE)

    async def _edit(self, campaign: int) -> int | None:
        """Bring the pinned card up to date. Return Discord's error code if that is still to be done."""
        errands, store = self.errands, self.errands.slow_play(campaign)
        if not (pin := await store.pin()) or not (turn := await errands.turn(campaign)):
            return None
        changes = messages.as_edit(fitting.fitted(ready_to_send(await home.card(turn), turn))[0], errands.mentions)
        needed = permissions.REFRESHING_WITH_A_FILE if changes["attachments"] else permissions.REFRESHING
        code = await attempt(store, pin.channel, needed, partial(errands.message(pin).edit, **changes))
        if code in (permissions.UNKNOWN_MESSAGE, permissions.UNKNOWN_CHANNEL):
            await store.set_pin(None)
            return None
        if code is None:
            await store.set_pin_position(turn.stored.position)
        return code


def _remedy(interaction: discord.Interaction, code: int | None) -> str:
    """Say why pinning failed, and what to do about it."""
    if code == permissions.PINS_FULL:
        return "This channel's pins are full. Unpin one"
    if code == permissions.NO_ACCESS and permissions.in_private_thread(interaction):
        return permissions.JOIN_THE_THREAD
    if code == permissions.NO_ANSWER:
        return "Discord did not answer. Wait a minute"
    return "Discord refused. Let Purser pin messages"
