"""Let the bot act on its own, with no interaction to answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import discord

from bot.discord_app.timers import Timers
from bot.dispatch.callers import Caller
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.turn import Turn
from bot.storage import campaigns
from bot.storage.slow_play import Posted, SlowPlay
from rules.state.people import Person

NOBODY = Person("nobody", "nobody")  # never a referee, so the bot's own cards show no secrets


@dataclass(frozen=True)
class Errands:
    """Hold what background work needs: the client, the dispatcher and the timers."""

    client: discord.Client
    dispatcher: Dispatcher
    mentions: Mapping[str, str]  # each command's id by its name
    timers: Timers = field(default_factory=Timers)

    def slow_play(self, campaign: int) -> SlowPlay:
        """Return the store of a campaign's reminders, posted cards and channel permissions."""
        return SlowPlay(self.dispatcher.db, campaign)

    def channel(self, id: str) -> discord.PartialMessageable:
        return self.client.get_partial_messageable(int(id))

    def message(self, posted: Posted) -> discord.PartialMessage:
        return self.channel(posted.channel).get_partial_message(int(posted.message))

    async def turn(self, campaign: int) -> Turn | None:
        """Load a campaign as seen by nobody in particular. Return None if it has no channel or cannot be read."""
        stored = await campaigns.by_id(self.dispatcher.db, campaign)
        if not stored or not stored.channel or stored.unreadable:
            return None
        return self.dispatcher.turn_at(Caller(NOBODY, stored.server, stored.channel), stored)
