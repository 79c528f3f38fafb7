"""Look after slow play around each reply: record the bot's permissions, and start the background work."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.cards.card import Card, holds_a_decision
from bot.discord_app import closing, permissions, reminding
from bot.discord_app.errands import Errands
from bot.discord_app.pins import Pins
from bot.discord_app.replies import Sent
from bot.operations import redrawing
from bot.storage.slow_play import Posted
from rules.basics import formatting
from rules.engine.steps import vital

# What goes wrong without each set of permissions.
WITHOUT = {
    "old cards keep their buttons": permissions.EDITING,
    "reminders come with the next reply": permissions.SENDING,
    "it cannot pin the home card": permissions.PINNING,
    "a pinned card may fall behind": permissions.REFRESHING_WITH_A_FILE,
}


class Caretaker:
    """Keep pins, old cards and reminders in step with the replies that are sent."""

    def __init__(self, errands: Errands) -> None:
        self.errands, self.pins = errands, Pins(errands)

    async def before(self, interaction: discord.Interaction, card: Card) -> Card:
        """Record the bot's permissions in the channel, and add a note to the card if any are missing.

        The note appears once, and again whenever someone asks for a pin or for reminders.
        """
        requested = card.upkeep.pin or card.upkeep.reminds
        deciding = not card.private and holds_a_decision(card.holds)
        if not card.upkeep.campaign or not (requested or deciding or card.upkeep.home):
            return card
        store, channel = self.errands.slow_play(card.upkeep.campaign), str(interaction.channel_id)
        given, seen, is_shut_out = permissions.granted(interaction).value, None, False
        with suppress(sqlite3.Error):  # the action is saved already, so its reply must still go out
            seen = await store.permissions(channel)
            is_shut_out = bool(seen and seen[1] and deciding and permissions.in_private_thread(interaction))
            if (requested or is_shut_out or (seen[0] != given if seen else deciding)) and seen != (given, False):
                await store.set_permissions(channel, given)
        if is_shut_out:
            return card.plus(
                vital(f"{permissions.JOIN_THE_THREAD}, so that it can send reminders and close old cards.")
            )
        if not (requested or (deciding and not seen)) or not (lacking := permissions.missing(interaction)):
            return card
        lost = (effect for effect, needed in WITHOUT.items() if permissions.missing(interaction, needed))
        return card.plus(vital(f"Purser lacks {formatting.listing(lacking)} here, so {formatting.listing(lost)}."))

    def after(self, interaction: discord.Interaction, reply: Sequence[Sent]) -> None:
        """Start the errands that follow a reply."""
        for sent in reply:
            self._after_card(interaction, sent.card, sent.message, sent.is_edit)

    def _after_card(self, interaction: discord.Interaction, card: Card, message: int | None, is_edit: bool) -> None:
        upkeep, start = card.upkeep, self.errands.timers.start
        if upkeep.has_pin and (upkeep.saved or self.pins.is_behind(upkeep.campaign)):
            self.pins.refresh_soon(upkeep.campaign)
        if (upkeep.abandons or upkeep.unpins) and permissions.may_edit(interaction):
            start(partial(closing.abandon, self.errands, upkeep.campaign, upkeep.abandons, upkeep.unpins))
        if upkeep.claims and message is None:
            start(partial(self.errands.slow_play(upkeep.campaign).release_claims, upkeep.claims))
        if upkeep.reminds:
            start(partial(reminding.remind, self.errands, upkeep.campaign))
        is_noted = (card.holds or is_edit) and not card.private and permissions.may_edit(interaction)
        if upkeep.pin is not None or upkeep.settles or is_noted:
            in_private = permissions.in_private_thread(interaction)
            posted = Posted(
                str(message), str(interaction.channel_id), frozenset(card.holds), in_private, redrawing.source_of(card)
            )
            start(partial(self._tidy, interaction, card, posted if message and not card.private else None))

    async def _tidy(self, interaction: discord.Interaction, card: Card, posted: Posted | None) -> None:
        """Move the pin if the card asks for that, remember the new card, and close those that it outdates."""
        campaign, pin = card.upkeep.campaign, card.upkeep.pin
        store = self.errands.slow_play(campaign)
        earlier = await store.cards()
        if posted in earlier and pin is None and not card.upkeep.settles:
            return
        if edited := next((each for each in earlier if posted and each.message == posted.message), None):
            await store.take_card(edited)  # it no longer has the controls that were noted for it
            earlier.remove(edited)
        if pin is not None:
            await self.pins.move(interaction, campaign, posted if pin else None)
        can_close = posted and posted.holds and permissions.may_edit(interaction)
        newest = posted if can_close else None
        if newest and not pin:
            await store.add_card(newest)
        await closing.close_old(self.errands, campaign, earlier, newest)
