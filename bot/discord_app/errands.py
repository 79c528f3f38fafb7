"""Let the bot act on its own, with no interaction to answer."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import discord
from discord.ext import tasks

from bot import errors
from bot.dispatch.callers import Caller
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.turn import Turn
from bot.storage import campaigns
from bot.storage.slow_play import Posted, SlowPlay
from rules.state.people import Person

Work = Callable[[], Awaitable[None]]


class Timers:
    """Keep track of background work, so that it can all be cancelled."""

    def __init__(self) -> None:
        self._waiting: dict[Hashable, tasks.Loop[Any]] = {}
        self._running: set[asyncio.Task[None]] = set()

    def has(self, key: Hashable) -> bool:
        """Tell whether a timer is waiting under this key."""
        return key in self._waiting

    def set(self, key: Hashable, seconds: float, work: Work) -> None:
        """Run the work after `seconds`, in place of any timer that is waiting under this key."""

        @tasks.loop(seconds=seconds)  # on discord.py's clock, as `real_time` is
        async def timer() -> None:
            if timer.current_loop:  # a loop's first round runs at once, so skip it
                self._waiting.pop(key).stop()
                self.start(work)

        if earlier := self._waiting.get(key):
            earlier.cancel()
        self._waiting[key] = timer
        timer.start()

    def start(self, work: Work) -> None:
        """Run the work at once, in the background."""
        task = asyncio.create_task(guarded(work))
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    def cancel(self) -> None:
        """Cancel every timer and all the work that is running."""
        for timer in self._waiting.values():
            timer.cancel()
        for task in self._running:
            task.cancel()
        self._waiting.clear()


async def guarded(work: Work) -> None:
    """Run the work, and log any error instead of raising it."""
    try:
        await work()
    except Exception as error:
        errors.incident(error, "slow play")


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
