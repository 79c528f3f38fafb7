"""What the bot needs in order to act with no interaction behind it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import discord

from bot.discord_app.timers import Timers
from bot.dispatch.callers import Caller
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.turn import Turn
from bot.storage import campaigns
from bot.storage.slow_play import Posted, SlowPlay
from rules.core.state.people import Person

NOBODY = Person("nobody", "nobody")  # so that no card of the bot's own has anything for the referee's eyes


@dataclass(frozen=True)
class Errands:
    client: discord.Client
    dispatcher: Dispatcher
    mentions: Mapping[str, str]
    timers: Timers = field(default_factory=Timers)

    def kept(self, campaign: int) -> SlowPlay:
        return SlowPlay(self.dispatcher.db, campaign)

    def channel(self, id: str) -> discord.PartialMessageable:
        return self.client.get_partial_messageable(int(id))

    def message(self, posted: Posted) -> discord.PartialMessage:
        return self.channel(posted.channel).get_partial_message(int(posted.message))

    async def turn(self, campaign: int) -> Turn | None:
        stored = await campaigns.by_id(self.dispatcher.db, campaign)
        if not stored or not stored.channel or stored.unreadable:
            return None
        return self.dispatcher.turn_at(Caller(NOBODY, stored.server, stored.channel), stored)
