"""Declare the `/passengers` commands."""

from discord.ext import commands

from bot.cards.card import Card
from bot.commands import suggestions
from bot.commands.options import Heads, Mass, Name, Short, WorldName
from bot.commands.registry import command
from bot.dispatch import lookup
from bot.dispatch.turn import Turn
from bot.views import ship
from rules.engine.rights import BUSINESS, LOOK, TRUSTED, given
from rules.ship import passengers
from rules.state.vessel import PassengerClass, Passengers


class PassengerGroups(commands.GroupCog, name="passengers", description="Passengers, riders and animals."):
    @command(BUSINESS.but(given(TRUSTED, "fare")), suggest={"to": suggestions.worlds})
    async def add(
        self,
        turn: Turn,
        name: Name,
        class_: PassengerClass,
        count: Heads = 1,
        exotic: bool = False,
        mass: Mass | None = None,
        tiny: bool = False,
        to: WorldName | None = None,
        fare: Short | None = None,
    ) -> Card:
        """Take on a passenger or a group.

        Args:
            name: What to call them.
            class_: High and middle use 6 LSU a week, low none; basic, a rider or an animal 1.
            count: How many (1 unless given).
            exotic: Needs special life support: 5 more LSU a week.
            mass: In kg, if much larger than a human.
            tiny: A pet smaller than a dog, which uses nothing.
            to: With the books open, the world where they leave.
            fare: What each pays on boarding.
        """
        group = Passengers(name=name, travel_class=class_, count=count, exotic=exotic, mass=mass, tiny=tiny)
        return await turn.agree(passengers.plan_to_add, group, await lookup.optional_world(turn, to), fare)

    @command(TRUSTED, suggest={"name": suggestions.passengers})
    async def remove(self, turn: Turn, name: Name | None = None, count: Heads | None = None) -> Card:
        """Put passengers ashore: one group, or with no name all of them.

        Args:
            name: The group.
            count: Only this many of it.
        """
        return await turn.agree(passengers.plan_to_remove, name, count)

    @command(LOOK)
    async def list(self, turn: Turn) -> Card:
        """List the passengers aboard."""
        return turn.view(ship.passenger_list(turn.game))
