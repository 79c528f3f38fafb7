"""Test a host's setup for `purser check`, without changing anything."""

import asyncio
import sqlite3
from collections.abc import Callable

import discord
from discord.ext import commands

from bot.discord_app import registration, remedies
from bot.errors import SetupError
from bot.files import sector_list
from bot.storage import daily, health, migrate
from bot.storage.daily import DailyBackups
from rules.basics.refusal import Refusal

SECONDS = 20  # allowed for the checks on Discord


async def findings(token: str, backups: DailyBackups, map_address: str) -> list[tuple[str, bool, str]]:
    """Run every check. For each, return its name, whether it passed, and a line with the result and any remedy."""
    found = await _check_discord(token)
    checks: dict[str, Callable[[], str]] = {
        "Database": lambda: health.check(backups.database),
        "Backup": lambda: _backup(backups),
        "SQLite": _check_sqlite,
    }
    for name, check in checks.items():
        try:
            found.append((name, True, check()))
        except (SetupError, OSError) as problem:
            found.append((name, False, str(problem)))
    return [*found, await _check_traveller_map(map_address)]


async def _check_discord(token: str) -> list[tuple[str, bool, str]]:
    """Log in to Discord to check the token, and then compare the registered commands with this release's."""
    found = []
    try:
        async with asyncio.timeout(SECONDS), commands.AutoShardedBot(**registration.CLIENT_OPTIONS) as bot:
            await bot.login(remedies.require_token(token))
            found.append(("Token", True, f"Discord accepts it, for {bot.user}."))
            if problem := remedies.endpoint_url_problem(bot):
                raise SetupError(problem)
            await registration.add_cogs(bot)
            differing = registration.differences(bot, await registration.registered(bot))
    except (SetupError, discord.LoginFailure, *remedies.UNREACHABLE) as error:
        if found:
            return [*found, ("Commands", False, remedies.startup_remedy(error))]
        return [
            ("Token", False, remedies.startup_remedy(error)),
            ("Commands", False, "Not checked. Mend the token first."),
        ]
    if differing:
        names = ", ".join(f"/{name}" for name in differing)
        return [
            *found,
            ("Commands", False, f"Discord's differ in {names}. Start `purser serve`, which registers them."),
        ]
    return [*found, ("Commands", True, "Discord has those of this release.")]


def _backup(backups: DailyBackups) -> str:
    """Describe the latest daily backup. Raise SetupError if it is missing, stale or damaged."""
    age = backups.age()
    if not backups.kept:
        return "The daily backup is switched off. Run `purser backup` yourself."
    if age is None:
        raise SetupError(
            f"There is none in {backups.folder}. `purser serve` makes one each day; see its log if it runs."
        )
    if age > 2 * daily.DAY:
        raise SetupError(f"The latest is {age / daily.DAY:.0f} days old. Start `purser serve`, or see its log for why.")
    latest = backups.made()[-1]
    health.check(latest)
    return f"{latest} is sound, and {age / 3600:.0f} hours old."


def _check_sqlite() -> str:
    migrate.require_sqlite()
    return f"Version {sqlite3.sqlite_version} will do."


async def _check_traveller_map(address: str) -> tuple[str, bool, str]:
    try:
        return "Traveller Map", True, f"It lists {len(await sector_list.fetch(address)):,} sectors."
    except Refusal as reason:
        return (
            "Traveller Map",
            False,
            f"{reason.cause} Check the network and PURSER_TRAVELLER_MAP; files import without it.",
        )
