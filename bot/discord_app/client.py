"""The Discord client: turns interactions into jobs for the table."""

import asyncio
import math
import sqlite3
import sys
import time
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot import errors
from bot.cards.card import Card, refusal
from bot.commands import options
from bot.commands.registry import Registry, Suggester
from bot.discord_app import components, permissions, registration, remedies, reminding, replies
from bot.discord_app.errands import Errands
from bot.discord_app.upkeep import Caretaker
from bot.dispatch.callers import Caller
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.jobs import Job
from bot.errors import log
from bot.storage import retention
from bot.storage.shards import Share
from rules.core import limits
from rules.core.refusal import Refusal


def caller_of(interaction: discord.Interaction) -> Caller:
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    return Caller(
        options.person(interaction.user.id, interaction.user.display_name),
        server=str(interaction.guild_id),
        channel=str(interaction.channel_id),
        parent=str(thread.parent_id) if thread else None,
        in_private_thread=thread is not None and thread.is_private(),
        in_forum=thread is not None and isinstance(thread.parent, discord.ForumChannel),
        manages_server=interaction.permissions.manage_guild,
        interaction=interaction.id,
    )


class Purser(commands.AutoShardedBot):
    def __init__(self, dispatcher: Dispatcher, share: Share | None = None) -> None:
        shards: dict[str, Any] = {"shard_count": share.count, "shard_ids": list(share.ids)} if share else {}
        super().__init__(**registration.CLIENT_OPTIONS, **shards)
        self.dispatcher = dispatcher
        self.registry = Registry({}, {})
        self._allowances: dict[str, app_commands.Cooldown] = {}
        self.mentions: dict[str, str] = {}  # each command's id by its name
        self.errands = Errands(self, dispatcher, self.mentions)
        self.caretaker = Caretaker(self.errands)
        self.has_served = False
        self._before_session: dict[int, list[discord.Guild]] = {}  # by shard
        self._gone: dict[int, discord.Guild] = {}
        self._replying: set[asyncio.Task[Any]] = set()

    async def setup_hook(self) -> None:
        await registration.add_cogs(self)
        self.registry = Registry.of(self.cogs.values())
        self.tree.error(self._on_command_error)
        ids = await registration.register(self)
        self.mentions |= {name: ids[name.split()[0]] for name in self.registry.commands if name.split()[0] in ids}
        invitation = discord.utils.oauth_url(self.application_id or 0, permissions=permissions.WANTED)
        log.info("Invite Purser to a server with %s", invitation)
        if problem := remedies.diverted(self):
            log.error(problem)

    async def respond(self, interaction: discord.Interaction, job: Job) -> None:
        if task := asyncio.current_task():
            self._replying.add(task)
            task.add_done_callback(self._replying.discard)
        card, message = await replies.answer(interaction, job, self._run(interaction, job), self.mentions)
        self.caretaker.after(interaction, card, message)

    async def finish_replies(self, seconds: float) -> None:
        if self._replying:
            await asyncio.wait(self._replying, timeout=seconds)

    async def _run(self, interaction: discord.Interaction, job: Job) -> Card:
        caller = caller_of(interaction)
        if interaction.guild_id is None:
            return refusal(Refusal("Purser keeps its books by server channel. Use it in one.", code="not_in_a_server"))
        if job.costly:
            allowance = self._allowances.setdefault(caller.person.id, app_commands.Cooldown(limits.COSTLY_A_MINUTE, 60))
            if wait := allowance.update_rate_limit():
                cause = f"Pictures, imports and exports are limited to {limits.COSTLY_A_MINUTE} a minute."
                return refusal(Refusal(cause, f"Try again in {math.ceil(wait)} seconds.", code="too_often"))
        return await self.caretaker.before(interaction, await self.dispatcher.run(caller, job))

    async def suggest(
        self, interaction: discord.Interaction, suggester: Suggester, typed: str
    ) -> list[app_commands.Choice[str]]:
        found = await suggester(
            await self.dispatcher.turn(caller_of(interaction)), typed, dict(iter(interaction.namespace))
        )
        return [app_commands.Choice(name=label[:100], value=value) for label, value in found]

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """The command tree takes slash commands, so they need no second task for `on_interaction`."""
        if event == "interaction" and (server := args[0].guild_id) and not self._is_member_of(server):
            self.errands.timers.start(partial(retention.note_play_without_the_bot, self.dispatcher.db, str(server)))
        if event != "interaction" or args[0].type is not discord.InteractionType.application_command:
            super().dispatch(event, *args, **kwargs)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Buttons and forms carry all they need in their ids, so they outlive any restart."""
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            answer, uploads = components.answer_of(interaction), components.uploads_of(interaction)
            await self.respond(interaction, self.registry.button_job(components.id_of(interaction), answer, uploads))

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """What fails outside a job, such as a command that an older release registered."""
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
        log.info("Serving %d server(s) on shard(s) %s of %s", len(self.guilds), sorted(self.shards), self.shard_count)
        self.has_served = True
        if not self.housekeeping.is_running():
            self.housekeeping.start()
            self.reminder_round.start()
            self.errands.timers.start(self.caretaker.pins.catch_up)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        self._before_session[shard_id or 0] = [guild for guild in self.guilds if guild.shard_id == (shard_id or 0)]
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_shard_ready(self, shard_id: int) -> None:
        """A new session makes a new object for each server that it lists. discord.py keeps the others as they were."""
        before = self._before_session.pop(shard_id, [])
        self._gone |= {guild.id: guild for guild in before if self.get_guild(guild.id) is guild}
        if self.has_served:
            await self.housekeeping()

    def servers(self) -> list[str]:
        return [str(guild.id) for guild in self.guilds if self._is_member_of(guild.id)]

    def _is_member_of(self, server: int) -> bool:
        guild = self.get_guild(server)
        return guild is not None and self._gone.get(server) is not guild

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """discord.py reports an outage as another event, so this is a real removal."""
        await retention.note_departures(self.dispatcher.db, [str(guild.id)], time.time())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._gone.pop(guild.id, None)
        await retention.note_members(self.dispatcher.db, [str(guild.id)])

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id in self._gone:
            await self.on_guild_join(guild)

    @tasks.loop(hours=6)
    async def housekeeping(self) -> None:
        self._allowances = {user: left for user, left in self._allowances.items() if left.get_tokens() < left.rate}
        try:
            deleted = await retention.sweep(self.dispatcher.db, self.servers(), time.time())
        except sqlite3.Error as error:
            errors.incident(error, "housekeeping")
        else:
            if deleted:
                log.info("Deleted the data of %d server(s) that removed the bot 30 days ago", deleted)

    @tasks.loop(hours=1)
    async def reminder_round(self) -> None:
        self.errands.timers.start(partial(reminding.remind_all, self.errands))

    async def close(self) -> None:
        self.housekeeping.cancel()
        self.reminder_round.cancel()
        self.errands.timers.cancel()
        await super().close()
