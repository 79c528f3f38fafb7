"""Work that is done later, and never in the way of a reply."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Any

from discord.ext import tasks

from bot import errors

Work = Callable[[], Awaitable[None]]


class Timers:
    def __init__(self) -> None:
        self._waiting: dict[Hashable, tasks.Loop[Any]] = {}
        self._running: set[asyncio.Task[None]] = set()

    def has(self, key: Hashable) -> bool:
        return key in self._waiting

    def set(self, key: Hashable, seconds: float, work: Work) -> None:
        """In place of any that waits under this key."""

        @tasks.loop(seconds=seconds)  # on discord.py's clock, as `real_time` is
        async def timer() -> None:
            if timer.current_loop:  # the first round is at once
                self._waiting.pop(key).stop()
                self.start(work)

        if earlier := self._waiting.get(key):
            earlier.cancel()
        self._waiting[key] = timer
        timer.start()

    def start(self, work: Work) -> None:
        task = asyncio.create_task(guarded(work))
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    def cancel(self) -> None:
        for timer in self._waiting.values():
            timer.cancel()
        for task in self._running:
            task.cancel()
        self._waiting.clear()


async def guarded(work: Work) -> None:
    try:
        await work()
    except Exception as error:
        errors.incident(error, "slow play")
