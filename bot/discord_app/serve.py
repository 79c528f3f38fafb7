"""`purser serve`: runs the client until it is told to stop."""

import asyncio
import gc
import logging
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.discord_app.client import Purser
from bot.dispatch.dispatcher import Dispatcher
from bot.errors import SetupError, log
from bot.storage import shards
from bot.storage.shards import Share

PORTAL = "Bot > Reset Token at https://discord.com/developers/applications"
GRACE_SECONDS = 8


def require_token(token: str) -> str:
    token = token.strip().strip("'\"")
    if not token:
        raise SetupError(
            f"DISCORD_TOKEN is not set. Get a token from {PORTAL}, or try `purser play`, which needs none."
        )
    if not (token.isascii() and token.isprintable()):
        raise SetupError(f"DISCORD_TOKEN holds characters that no token has. Copy it again from {PORTAL}.")
    return token


async def serve(dispatcher: Dispatcher, token: str, share: Share | None) -> None:
    await shards.claim(dispatcher.db, share or Share())
    # Commands make many short-lived objects and few cycles, so the collector need not look at them so often.
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with Purser(dispatcher, share) as bot:
        running, stopping = asyncio.create_task(_run(bot, token)), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
            log.info("Stopping")
            await bot.finish_replies(GRACE_SECONDS)
        finally:
            stopping.cancel()
            running.cancel()


async def _run(bot: Purser, token: str) -> None:
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise SetupError(f"Discord rejected DISCORD_TOKEN. Get a new one from {PORTAL}.") from None
    except discord.ConnectionClosed as error:
        remedy = (
            f"Get a new DISCORD_TOKEN from {PORTAL}" if error.code == 4004 else "Check --shard-count and --shard-ids"
        )
        raise SetupError(f"Discord closed the connection with code {error.code}. {remedy}.") from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError, TimeoutError) as error:
        cause = f"HTTP {error.status}" if isinstance(error, discord.HTTPException) else type(error).__name__
        raise SetupError(
            f"Could not start a session with Discord ({cause}). Check the network, and start again."
        ) from None


def start_logging() -> None:
    """Never at debug level, where discord.py and aiosqlite print whole payloads."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    log.setLevel(logging.INFO)
    logging.getLogger("discord.shard").setLevel(logging.INFO)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)  # it misses an intent that we do not need
