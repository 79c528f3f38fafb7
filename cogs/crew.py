"""`/crew`."""

from typing import Literal

from discord.app_commands import Range
from discord.ext import commands

from bot.cards import ship
from bot.cards.card import Card
from bot.commands import suggestions
from bot.commands.options import Mass, Name, Short, Skill, User
from bot.commands.registry import command
from bot.dispatch.turn import Turn
from rules.core import limits, rights
from rules.ship import crew

NAME = {"name": suggestions.crew}
ROLE = {"role": suggestions.roles}


class Crew(commands.GroupCog, name="crew", description="The characters."):
    @command(suggest=ROLE, asks=[rights.given("salary")])
    async def add(
        self,
        turn: Turn,
        name: Name,
        player: User | None = None,
        admin: Skill | None = None,
        bribery: Skill | None = None,
        endurance: Range[int, 1, limits.ENDURANCE] | None = None,
        exotic: bool | None = None,
        mass: Mass | None = None,
        role: Short | None = None,
        skill: Skill | None = None,
        salary: Short | None = None,
    ) -> Card:
        """Add a character.

        Args:
            name: The character's name.
            player: Who plays them and makes their decisions. Pick yourself for your own.
            admin: Admin skill (0 unless given).
            bribery: Bribery skill (0 unless given).
            endurance: Endurance (7 unless given).
            exotic: Needs special life support: 5 more LSU a week.
            mass: In kg, if much larger than a human.
            role: Pilot, navigator, engineer, steward, medic or gunner; or two, as in pilot 2, navigator 1.
            skill: Their skill in that role (1 unless given).
            salary: A month's pay in place of the role's; or usual, to go back to that.
        """
        return await turn.play(
            crew.add,
            crew.Details(
                name=name,
                player=player,
                admin=admin,
                bribery=bribery,
                endurance=endurance,
                exotic=exotic,
                mass=mass,
                role=role,
                skill=skill,
                salary=salary,
            ),
        )

    @command(suggest=NAME | ROLE, asks=[rights.given("salary")])
    async def edit(
        self,
        turn: Turn,
        name: Name,
        player: User | None = None,
        admin: Skill | None = None,
        bribery: Skill | None = None,
        endurance: Range[int, 1, limits.ENDURANCE] | None = None,
        exotic: bool | None = None,
        mass: Mass | None = None,
        where: Literal["aboard", "ashore"] | None = None,
        rename: Name | None = None,
        role: Short | None = None,
        skill: Skill | None = None,
        salary: Short | None = None,
    ) -> Card:
        """Change your own character; the referee can change any.

        Args:
            name: The character.
            player: Who plays them.
            admin: Admin skill.
            bribery: Bribery skill.
            endurance: Endurance.
            exotic: Needs special life support.
            mass: In kg.
            where: Go ashore, or come back aboard.
            rename: A new name.
            role: Pilot, navigator, engineer, steward, medic or gunner; or two, as in pilot 2, navigator 1.
            skill: Their skill in that role (1 unless given).
            salary: A month's pay in place of the role's; or usual, to go back to that.
        """
        details = crew.Details(
            name=rename,
            player=player,
            admin=admin,
            bribery=bribery,
            endurance=endurance,
            exotic=exotic,
            mass=mass,
            role=role,
            skill=skill,
            salary=salary,
        )
        return await turn.play(crew.edit, name, details, where)

    @command(suggest=NAME)
    async def remove(self, turn: Turn, name: Name) -> Card:
        """Take a character out of the campaign, with their records.

        Args:
            name: The character.
        """
        return await turn.play(crew.remove, name)

    @command()
    async def list(self, turn: Turn) -> Card:
        """Who is where, with their skills and records."""
        return turn.view(ship.crew_list(turn.game))
