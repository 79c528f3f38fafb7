"""The slash commands, a cog for each family. Internal: the commands are the promise, not these classes."""

from discord.ext import commands

from cogs.books import Books
from cogs.campaign import Campaign
from cogs.cargo import Cargo
from cogs.crew import Crew
from cogs.general import General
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


def build() -> list[commands.Cog]:
    others = [
        Setup(),
        Lsu(),
        Law(),
        Travel(),
        Campaign(),
        Ship(),
        Crew(),
        PassengerGroups(),
        Cargo(),
        Worlds(),
        Money(),
        Books(),
        Trade(),
        Log(),
    ]
    return [General(others), *others]
