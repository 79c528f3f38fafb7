"""Serve the real bot in simcord's copy of Discord, on loopback, for `purser demo`."""

import asyncio
import signal
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from bot.commands import options
from bot.discord_app.client import Purser
from bot.dispatch.callers import Caller
from bot.dispatch.dispatcher import Dispatcher
from bot.errors import SetupError

if TYPE_CHECKING:
    from simcord import ChannelHandle, MemberActor
    from simcord.preview import Preview

PLAYERS = {"Kim": "Dov", "Sam": "Mara"}  # and the character of the sample that each plays
_NEEDED = ("simcord", "av", "linkify_it", "regex")  # the modules that the extra brings
_PATIENCE = 120  # seconds that simcord gives the bot to answer


class _DemoPurser(Purser):
    async def on_ready(self) -> None:
        """Start no background work, which would take the database's real servers to have removed the bot."""


@asynccontextmanager
async def serving(dispatcher: Dispatcher) -> AsyncIterator["Preview"]:
    """Seat a referee, two players and an onlooker in one channel, and serve its page."""
    if not all(map(find_spec, _NEEDED)):
        raise SetupError(
            "The demo needs Purser's extra called demo. In a clone, `python3 scripts/run.py demo` installs it. "
            'Otherwise install Purser again as ".[demo]", as in `pipx install --force ".[demo]"`.'
        )
    import simcord

    bot = _DemoPurser(dispatcher)
    async with simcord.run(bot, shard_count=1, settle_timeout=_PATIENCE, check_errors=False) as env:
        env.backend.bot_user.name = "Purser"
        bot.mentions.clear()  # simcord would draw a command's mention as its raw markup
        people = [env.create_user(name) for name in ("Referee", *PLAYERS, "Onlooker")]
        server = env.create_guild("The table", owner=people[0])
        channel, users = server.create_text_channel("marigold"), [server.add_member(each) for each in people]
        # simcord makes ids from its own clock. Those above must be the same in each run, and later ones must not.
        env.backend.advance_clock(max(time.time() - env.now().timestamp(), 0))
        await _open_the_sample(channel, users[0], users[1:-1], dispatcher)
        async with env.preview(channel, viewers=users, layout="channel") as preview:
            yield preview


async def _open_the_sample(
    channel: "ChannelHandle", referee: "MemberActor", players: list["MemberActor"], dispatcher: Dispatcher
) -> None:
    """Start the sample with a character for each player, or else show the campaign that an earlier run left."""
    caller = Caller(options.person(referee.id, "Referee"), str(referee.guild.id), str(channel.id))
    if (await dispatcher.turn(caller)).game.started:
        await referee.slash(channel, "status")
        return
    await referee.slash(channel, "campaign sample", books=True)
    for player, character in zip(players, PLAYERS.values(), strict=True):
        seated = await referee.slash(channel, "crew edit", name=character, player=player)
        if seated.response:
            await referee.delete(seated.response)  # so that the sample's card is the only one


async def serve(dispatcher: Dispatcher) -> None:
    """Open the demo in the browser, and serve it until its page is closed or a signal says to stop."""
    async with serving(dispatcher) as preview:
        closed = asyncio.create_task(preview.wait_closed())
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
        print(f'Switch between users with "Viewing as". Ctrl-C stops it. Purser is at {preview.url}', flush=True)
        await asyncio.to_thread(webbrowser.open, preview.url)
        await asyncio.wait([closed])
