"""Run the Discord client for `purser serve`, until it is told to stop."""

import asyncio
import ctypes
import gc
import logging
import platform
import signal
import time
from contextlib import suppress

import discord

from bot import errors
from bot.discord_app import remedies
from bot.discord_app.client import Purser
from bot.dispatch.dispatcher import Dispatcher
from bot.errors import SetupError, log
from bot.storage import shards
from bot.storage.daily import DailyBackups
from bot.storage.shards import Share

GRACE_SECONDS = 8  # for replies that are under way when a session ends
# Seconds to wait for a new session after an outage. The longest keeps a day's logins well under Discord's 1,000.
FIRST_PAUSE, LONGEST_PAUSE = 1, 300
SETTLED = 600  # after a session of this many seconds, the pause goes back to FIRST_PAUSE
M_ARENA_MAX = -8  # from glibc's malloc.h


async def serve(dispatcher: Dispatcher, token: str, share: Share | None, backups: DailyBackups) -> None:
    """Serve Discord and make daily backups until a signal says to stop. Start a new session after each outage."""
    await shards.claim(dispatcher.db, share or Share())
    gc.freeze()  # so that the garbage collector need not look through the loaded code
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    backing_up: asyncio.Task[None] | None = None
    pause, has_served = FIRST_PAUSE, False
    try:
        while not stop.is_set():
            began = time.monotonic()
            async with Purser(dispatcher, share) as bot:
                backing_up = backing_up or asyncio.create_task(_back_up(bot, backups))
                error = await _session(bot, token, stop)
            has_served = has_served or bot.has_served
            if error:
                _raise_unless_temporary(error, has_served)
                pause = FIRST_PAUSE if time.monotonic() - began > SETTLED else min(2 * pause, LONGEST_PAUSE)
                log.warning("Lost Discord (%s). Starting a new session in %d s", remedies.cause(error), pause)
                with suppress(TimeoutError):
                    await asyncio.wait_for(stop.wait(), pause)
    finally:
        if backing_up:
            backing_up.cancel()


async def _back_up(bot: Purser, backups: DailyBackups) -> None:
    await bot.wait_until_ready()  # so that nothing else is logged beside the error for a bad token
    await backups.run()


async def _session(bot: Purser, token: str, stop: asyncio.Event) -> BaseException | None:
    """Run the bot for one session. Return the error that ended it, or None if it was told to stop."""
    running, stopping = asyncio.create_task(bot.start(token)), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        if stop.is_set():
            log.info("Stopping")
        await bot.finish_replies(GRACE_SECONDS)
        return None if stop.is_set() else running.exception() or ConnectionError()
    finally:
        stopping.cancel()
        running.cancel()


def _raise_unless_temporary(error: BaseException, has_served: bool) -> None:
    """Raise SetupError if waiting will not mend the error, or if the bot has never connected.

    At the start the host is watching, and a wrong setting is likelier than an outage.
    """
    if remedy := remedies.remedy_if_permanent(error):
        raise SetupError(remedy)
    if not has_served:
        raise SetupError(remedies.startup_remedy(error))


def share_one_heap() -> None:
    """Have all threads use one heap. glibc gives each its own, which after a large import wastes 25 MiB."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def start_logging() -> None:
    """Set up the log. The libraries never log at debug level, where discord.py and aiosqlite print whole payloads."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    log.setLevel(logging.INFO)
    logging.getLogger("discord.shard").setLevel(logging.INFO)
    logging.getLogger("discord.app_commands.tree").addFilter(_filter_autocomplete_errors)
    quieten_the_libraries()


def quieten_the_libraries() -> None:
    """Drop discord.py's warnings about voice and intents, neither of which Purser needs."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)


def _filter_autocomplete_errors(record: logging.LogRecord) -> bool:
    """Drop discord.py's record of a failed autocomplete, which names the user, and log real faults without the name.

    An autocomplete fails whenever it expires, so Discord's own errors are not logged at all.
    """
    error = record.exc_info[1] if record.exc_info else None
    if error and not isinstance(error, discord.HTTPException):
        errors.incident(error, "an autocomplete")
    return not error
