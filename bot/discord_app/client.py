"""Receive Discord's events, and turn each interaction into a job for the dispatcher."""

import asyncio
import math
import sqlite3
import sys
import time
from collections import deque
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any, cast
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot import errors
from bot.cards.card import Card, refusal
from bot.commands import options
from bot.commands.registry import Registry, Suggester
from bot.discord_app import components, in_place, permissions, registration, remedies, reminding, replies
from bot.discord_app.errands import Errands
from bot.discord_app.in_place import Reply
from bot.discord_app.replies import Sent
from bot.discord_app.upkeep import Caretaker
from bot.dispatch.callers import Caller
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.handlers import Job
from bot.errors import log
from bot.storage import retention
from bot.storage.shards import Share
from rules.basics import limits
from rules.basics.refusal import Refusal

UNHEARD = ("socket_event_type", "app_command_completion")  # events of every command, for which nothing listens


def caller_of(interaction: discord.Interaction) -> Caller:
    """Describe who sent an interaction, and from where."""
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    return Caller(
        options.person(interaction.user.id, interaction.user.display_name),
        server=str(interaction.guild_id or f"{retention.DIRECT}{interaction.user.id}"),
        channel=str(interaction.channel_id),
        parent=str(thread.parent_id) if thread else None,
        in_private_thread=thread is not None and thread.is_private(),
        in_forum=thread is not None and isinstance(thread.parent, discord.ForumChannel),
        manages_server=interaction.permissions.manage_guild or not interaction.guild_id,
        interaction=interaction.id,
    )


def _let_go(interaction: discord.Interaction) -> None:
    """Part an answered interaction from its response, so that both are freed at once, without the garbage collector.

    They refer to each other, and discord.py has no public way to end that.
    """
    with suppress(AttributeError):
        del interaction._cs_response  # type: ignore[attr-defined]


class Purser(commands.AutoShardedBot):
    """Serve one Discord session: answer interactions, send reminders and clear away expired data."""

    def __init__(self, dispatcher: Dispatcher, share: Share | None = None) -> None:
        shards: dict[str, Any] = {"shard_count": share.count, "shard_ids": list(share.ids)} if share else {}
        super().__init__(**registration.CLIENT_OPTIONS, **shards)
        self.dispatcher = dispatcher
        self.registry = Registry({}, {})
        self._rate_limits: dict[str, app_commands.Cooldown] = {}  # each user's rate limit on costly jobs
        self.mentions: dict[str, str] = {}  # each command's id by its name
        self.errands = Errands(self, dispatcher, self.mentions)
        self.caretaker = Caretaker(self.errands)
        self.has_served = False
        self._servers_before_session: dict[int, list[discord.Guild]] = {}  # each shard's servers, until it is ready
        self._gone: dict[int, discord.Guild] = {}  # servers that removed the bot, though discord.py still lists them
        self._replying: set[asyncio.Task[Any]] = set()
        self._cards_in_use: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by message
        # Messages that a tap has lately made permanent. A second tap made at the same moment still shows the old card.
        self._kept: deque[int | None] = deque(maxlen=1_000)

    async def setup_hook(self) -> None:
        """Load the commands, register them with Discord and log the invitation link."""
        await registration.add_cogs(self)
        self.registry = Registry.of(self.cogs.values())
        self.tree.error(self._on_command_error)
        ids = await registration.register(self)
        self.mentions |= {name: ids[name.split()[0]] for name in self.registry.commands if name.split()[0] in ids}
        invitation = discord.utils.oauth_url(self.application_id or 0, permissions=permissions.WANTED)
        log.info("Invite Purser to a server with %s", invitation)
        if problem := remedies.endpoint_url_problem(self):
            log.error(problem)

    async def respond(self, interaction: discord.Interaction, job: Job) -> None:
        """Run a job, send its card as the reply, and start the upkeep that follows."""
        task = cast(asyncio.Task[Any], asyncio.current_task())
        self._replying.add(task)
        try:
            if interaction.message:
                sent = await self._answer_a_tap(interaction, interaction.message, job)
            else:
                sent = await replies.answer(interaction, job, self._reply_to_a_command(interaction, job), self.mentions)
        finally:
            self._replying.discard(task)
        self.caretaker.after(interaction, sent)
        _let_go(interaction)

    async def _reply_to_a_command(self, interaction: discord.Interaction, job: Job) -> Reply:
        return Reply(new=await self._run(interaction, caller_of(interaction), job))

    async def _answer_a_tap(self, interaction: discord.Interaction, tapped: discord.Message, job: Job) -> list[Sent]:
        """Answer a tap. Those on one card take turns, so that its last edit shows the last state."""
        async with AsyncExitStack() as until_answered:

            async def in_its_turn() -> Reply:
                await until_answered.enter_async_context(self._cards_in_use.setdefault(tapped.id, asyncio.Lock()))
                return await self._reply_to_a_tap(interaction, tapped, job)

            sent = await replies.answer(interaction, job, in_its_turn(), self.mentions)
            self._kept.extend(each.message for each in sent if each.is_edit and not each.card.may_be_replaced)
        return sent

    async def _reply_to_a_tap(self, interaction: discord.Interaction, tapped: discord.Message, job: Job) -> Reply:
        """Run a tap's job, and plan what becomes of the card that was tapped."""
        caller = caller_of(interaction)
        card = await self._run(interaction, caller, job)
        try:
            may_edit = components.may_edit_its_card(interaction) and tapped.id not in self._kept
            return await in_place.plan(tapped, may_edit, self.dispatcher, caller, job, card)
        except Exception as error:  # the action is saved already, and must be told
            errors.incident(error, "the port card")
            return Reply(new=card)

    async def finish_replies(self, seconds: float) -> None:
        """Wait up to `seconds` for the replies that are under way."""
        if self._replying:
            await asyncio.wait(self._replying, timeout=seconds)

    async def _run(self, interaction: discord.Interaction, caller: Caller, job: Job) -> Card:
        """Run a job and return its card. Refuse it in a group's messages, or past the user's limit on costly jobs."""
        if interaction.context.private_channel:
            cause = "Purser plays in a server's channel, or in a direct message with Purser itself. Use it in one."
            return refusal(Refusal(cause, code="not_in_a_server"))
        if job.costly:
            limit = self._rate_limits.setdefault(caller.person.id, app_commands.Cooldown(limits.COSTLY_A_MINUTE, 60))
            if wait := limit.update_rate_limit():
                cause = f"Pictures, imports and exports are limited to {limits.COSTLY_A_MINUTE} a minute."
                return refusal(Refusal(cause, f"Try again in {math.ceil(wait)} seconds.", code="too_often"))
        return await self.caretaker.before(interaction, await self.dispatcher.run(caller, job))

    async def suggest(
        self, interaction: discord.Interaction, suggester: Suggester, typed: str
    ) -> list[app_commands.Choice[str]]:
        """Return the autocomplete suggestions for what the user has typed so far."""
        found = await suggester(
            await self.dispatcher.turn(caller_of(interaction)), typed, dict(iter(interaction.namespace))
        )
        return [app_commands.Choice(name=label[:100], value=value) for label, value in found]

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Pass an event to its listeners, and note any interaction from a server that the bot is not a member of.

        Slash commands are not passed on: the command tree handles them, so `on_interaction` would be a wasted task.
        """
        if event in UNHEARD:
            return
        if event == "interaction" and (server := args[0].guild_id) and not self._is_member_of(server):
            self.errands.timers.start(partial(retention.note_play_without_the_bot, self.dispatcher.db, str(server)))
        if event != "interaction" or args[0].type is not discord.InteractionType.application_command:
            super().dispatch(event, *args, **kwargs)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Handle a used control or a submitted form. Its id holds all that is needed, so it works after a restart."""
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            answer, uploads = components.answer_of(interaction), components.uploads_of(interaction)
            await self.respond(interaction, self.registry.button_job(components.id_of(interaction), answer, uploads))

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Log and report a failure outside any job, such as a command that only an older release has."""
        id = errors.incident(error.__cause__ or error, "a command")
        if interaction.type is discord.InteractionType.application_command and not interaction.response.is_done():
            await replies.tell(
                interaction,
                refusal(
                    Refusal(
                        f"Purser could not run that. Try again, or tell the bot's host about error {id}.",
                        code="internal_error",
                    )
                ),
                self.mentions,
            )

    async def on_error(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            errors.incident(error, event)

    async def on_ready(self) -> None:
        """Start the background work, unless it is running already."""
        log.info("Serving %d server(s) on shard(s) %s of %s", len(self.guilds), sorted(self.shards), self.shard_count)
        self.has_served = True
        if not self.housekeeping.is_running():
            self.housekeeping.start()
            self.reminder_round.start()
            self.errands.timers.start(self.caretaker.pins.catch_up)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Remember a shard's servers before its new session, for `on_shard_ready` to compare."""
        self._servers_before_session[shard_id or 0] = [
            guild for guild in self.guilds if guild.shard_id == (shard_id or 0)
        ]
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_shard_ready(self, shard_id: int) -> None:
        """Find the servers that removed the bot while this shard was disconnected.

        discord.py makes a new object for each server that a new session lists, and keeps the rest as they were. So a
        server that still has its old object is gone.
        """
        before = self._servers_before_session.pop(shard_id, [])
        self._gone |= {guild.id: guild for guild in before if self.get_guild(guild.id) is guild}
        if self.has_served:
            await self.housekeeping()

    def servers(self) -> list[str]:
        """Return the ids of the servers that have the bot as a member."""
        return [str(guild.id) for guild in self.guilds if self._is_member_of(guild.id)]

    def _is_member_of(self, server: int) -> bool:
        guild = self.get_guild(server)
        return guild is not None and self._gone.get(server) is not guild

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Record that a server removed the bot. An outage is a different event, so this is a real removal."""
        await retention.note_departures(self.dispatcher.db, [str(guild.id)], time.time())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._gone.pop(guild.id, None)
        await retention.note_members(self.dispatcher.db, [str(guild.id)])

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Treat a server that seemed gone as having joined again."""
        if guild.id in self._gone:
            await self.on_guild_join(guild)

    @tasks.loop(hours=6)
    async def housekeeping(self) -> None:
        """Forget idle rate limits, and delete the data of departed servers and abandoned imports."""
        self._rate_limits = {
            user: limit for user, limit in self._rate_limits.items() if limit.get_tokens() < limit.rate
        }
        try:
            deleted = await retention.sweep(self.dispatcher.db, self.servers(), time.time())
        except sqlite3.Error as error:
            errors.incident(error, "housekeeping")
        else:
            if deleted:
                log.info("Deleted the data of %d server(s) that removed the bot 30 days ago", deleted)

    @tasks.loop(hours=1)
    async def reminder_round(self) -> None:
        """Check every campaign for reminders, in the background."""
        self.errands.timers.start(partial(reminding.remind_all, self.errands))

    async def close(self) -> None:
        self.housekeeping.cancel()
        self.reminder_round.cancel()
        self.errands.timers.cancel()
        await super().close()
