"""Declare the slash commands, with a cog for each family.

These classes are internal: it is the commands that stay the same from one release to the next.
"""

from discord.ext import commands

from bot.commands.registry import Registry, command_of
from cogs.books import Books
from cogs.campaign import Campaign
from cogs.cargo import Cargo
from cogs.checks import Checks
from cogs.crew import Crew
from cogs.general import General
from cogs.jobs import Jobs
from cogs.law import Law
from cogs.log import Log
from cogs.lsu import Lsu
from cogs.money import Money
from cogs.passengers import PassengerGroups
from cogs.setup import Setup
from cogs.ship import Ship
from cogs.trade import Trade
from cogs.travel import Travel
from cogs.world import Worlds
from rules.campaign import rulebook
from rules.engine.actions import AnyAction


def build() -> list[commands.Cog]:
    """Make a new set of every cog, and add the commands that the rules' actions ask for."""
    others = [
        Setup(),
        Lsu(),
        Law(),
        Travel(),
        Campaign(),
        Ship(),
        Crew(),
        Checks(),
        PassengerGroups(),
        Cargo(),
        Worlds(),
        Money(),
        Books(),
        Trade(),
        Jobs(),
        Log(),
    ]
    for action in rulebook.RULEBOOK.actions:
        if action.command:
            _add_command(others, action)
    return [General(others), *others]


def _add_command(cogs: list[commands.Cog], action: AnyAction) -> None:
    """Add an action's own command to the family that it names, such as `/books`, or else to the top level."""
    family = action.command.rpartition(" ")[0]
    groups = {cog.app_command.name: cog.app_command for cog in cogs if cog.app_command}
    if family and family not in groups:
        raise LookupError(f'The command "{action.command}" must be one word, or begin with one of {", ".join(groups)}')
    if family:
        groups[family].add_command(command_of(action))
    else:
        cogs[0].__cog_app_commands__.append(command_of(action))


# Built at import, so that a button with no handler fails at once. A Discord client builds cogs of its own.
REGISTRY = Registry.of(build())
