"""Run work in the background, at once or later, so that it never delays a reply."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Any

from discord.ext import tasks

from bot import errors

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
