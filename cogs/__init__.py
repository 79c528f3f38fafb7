"""Declare the slash commands, with a cog for each family. Every cog in this folder is found by itself.

These classes are internal: it is the commands that stay the same from one release to the next.
"""

from importlib import import_module
from pkgutil import iter_modules

from discord import app_commands
from discord.ext import commands

from bot.commands.registry import Registry, command_of
from cogs.general import General
from rules.campaign import rulebook
from rules.engine.actions import AnyAction

FIRST = ("setup", "lsu", "law", "travel", "campaign", "ship", "crew")  # in the manual; the rest follow by name


def build() -> list[commands.Cog]:
    """Make a new set of every cog, and add the commands that the rules' actions ask for."""
    names = dict.fromkeys([*FIRST, *(module.name for module in iter_modules(__path__))])
    declared = [each for name in names for each in vars(import_module(f"cogs.{name}")).values()]
    others = [each() for each in declared if isinstance(each, commands.CogMeta) and each is not General]
    for action in rulebook.whole().actions:
        if action.command:
            _add_command(others, action)
    return [General(others), *others]


def _add_command(cogs: list[commands.Cog], action: AnyAction) -> None:
    """Add an action's own command to the family that it names, such as `/books`, making that if there is none."""
    family, top_level = action.command.rpartition(" ")[0], cogs[0].__cog_app_commands__
    if not family:
        top_level.append(command_of(action))
        return
    groups = [*(cog.app_command for cog in cogs), *top_level]
    group = next((each for each in groups if isinstance(each, app_commands.Group) and each.name == family), None)
    if not group:
        top_level.append(group := app_commands.Group(name=family, description=family.capitalize()))
    group.add_command(command_of(action))


# Built at import, so that a button with no handler fails at once. A Discord client builds cogs of its own.
REGISTRY = Registry.of(build())
