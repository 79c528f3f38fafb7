"""Keep the slash commands that are registered with Discord the same as this release's."""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

import cogs
from bot.errors import SetupError, log

CLIENT_OPTIONS: dict[str, Any] = {
    "command_prefix": commands.when_mentioned,
    "help_command": None,
    "intents": discord.Intents(guilds=True),
    "max_messages": None,
    "allowed_mentions": discord.AllowedMentions.none(),
    "allowed_contexts": app_commands.AppCommandContext(guild=True, dm_channel=True),
    "allowed_installs": app_commands.AppInstallationType(guild=True),
}
# Only these keys are compared, since Discord adds ids and versions. It also leaves out whatever is at its default.
_COMPARED = (
    "name", "description", "type", "options", "required", "choices", "value", "min_value", "max_value", "min_length",
    "max_length", "autocomplete", "channel_types", "contexts", "integration_types", "default_member_permissions",
)  # fmt: skip
TOO_MANY_TODAY = 30034  # Discord's error code for its daily limit on new commands


async def add_cogs(bot: commands.AutoShardedBot) -> None:
    for cog in cogs.build():
        await bot.add_cog(cog)


def _comparable(value: Any) -> Any:
    """Reduce a command's JSON to the parts that are compared, leaving out defaults."""
    if isinstance(value, dict):
        given = {key: value.get(key) for key in _COMPARED}
        return {key: _comparable(each) for key, each in given.items() if each not in (None, []) and each is not False}
    if isinstance(value, list):
        return sorted(value) if all(isinstance(each, int) for each in value) else list(map(_comparable, value))
    return value


async def registered(bot: commands.AutoShardedBot) -> list[Any]:
    """Fetch the commands that Discord has on record, as JSON."""
    return list(await bot.http.get_global_commands(bot.application_id or 0))


def differences(bot: commands.AutoShardedBot, found: list[Any]) -> list[str]:
    """Return the names of the commands that differ between `found` and this release."""
    theirs = {command["name"]: _comparable(command) for command in found}
    ours = {command.name: _comparable(command.to_dict(bot.tree)) for command in bot.tree.get_commands()}
    return sorted(name for name in ours.keys() | theirs.keys() if ours.get(name) != theirs.get(name))


async def register(bot: commands.AutoShardedBot) -> dict[str, str]:
    """Register the commands if Discord's differ. Return the id of each top-level command by its name."""
    found = await registered(bot)
    if not differences(bot, found):
        return {command["name"]: command["id"] for command in found}
    try:
        synced = await bot.tree.sync()
    except discord.HTTPException as error:
        if error.code == TOO_MANY_TODAY:
            raise SetupError("Discord allows no more new commands today. Start Purser again tomorrow.") from None
        if error.status != 400:
            raise
        raise SetupError(
            f"Discord refused the slash commands (HTTP 400, code {error.code}: {' '.join(error.text.split())[:300]}). "
            "That is a fault in this release of Purser: report this line, and run the earlier release meanwhile."
        ) from None
    log.info("Registered the slash commands")
    return {command.name: str(command.id) for command in synced}
