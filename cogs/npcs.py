"""Declare the `/npc` commands, which are the referee's and answer in private."""

from dataclasses import replace

from discord.ext import commands

from bot.cards.card import Card
from bot.commands import suggestions
from bot.commands.options import Attachment, Long, Memo, Name, Pasted
from bot.commands.registry import command
from bot.dispatch.turn import Turn
from bot.operations import crew_import, strangers
from bot.storage.documents import form_of
from rules.basics.refusal import Refusal
from rules.engine.rights import REFEREE
from rules.fights.strangers import like as stock_sheet
from rules.gear import holdings
from rules.people import characteristics, skill_lists
from rules.ship.crew import Details
from rules.ship.crew_imports import Roster
from rules.state.people import Character

NAME = {"name": suggestions.npc_names}


def _details(name: str | None, upp: str | None, skills: str | None, gear: str | None, notes: str | None) -> Details:
    return Details(
        name=name,
        scores=None if upp is None else characteristics.read(upp),
        skills=() if skills is None else skill_lists.read(skills),
        gear=holdings.read(gear or ""),
        notes=notes,
    )


class Npcs(commands.GroupCog, name="npc", description="Referee: patrons, foes and other non-player characters."):
    @command(REFEREE, private=True, suggest={"like": suggestions.stock_foes, "career": suggestions.careers})
    async def add(
        self,
        turn: Turn,
        name: Name,
        like: Name | None = None,
        career: Name | None = None,
        upp: Memo | None = None,
        skills: Long | None = None,
        gear: Long | None = None,
        notes: Long | None = None,
    ) -> Card:
        """Add a non-player character, whom only referees see.

        Args:
            name: Their name.
            like: A stock type whose sheet they start with, such as Thug, Guard or Noble.
            career: Or a career, in which four terms are thrown for them.
            upp: Characteristics, such as 7A8B96.
            skills: Such as Gun Combat 1, Streetwise 2.
            gear: Such as Revolver, 2 Dagger, Jack. They fight with the first weapon that reaches.
            notes: Anything else.
        """
        if like and career:
            raise Refusal("A sheet starts from `like` or from `career`. Give one of them.", code="conflicting_options")
        base = stock_sheet(turn.game, like) if like else Character(0, name)
        return await strangers.add(turn, base, career, _details(name, upp, skills, gear, notes), gear is not None)

    @command(REFEREE, private=True, suggest=NAME)
    async def edit(
        self,
        turn: Turn,
        name: Name,
        rename: Name | None = None,
        upp: Memo | None = None,
        skills: Long | None = None,
        gear: Long | None = None,
        notes: Long | None = None,
    ) -> Card:
        """Change a non-player character.

        Args:
            name: The NPC.
            rename: A new name.
            upp: Characteristics, such as 7A8B96.
            skills: Such as Gun Combat 1. Others stay; Pilot none removes one.
            gear: All that they hold, in place of what they did; or none.
            notes: Anything else; none clears them.
        """
        return await strangers.edit(turn, name, _details(rename, upp, skills, gear, notes), gear is not None)

    @command(REFEREE, private=True, suggest=NAME)
    async def show(self, turn: Turn, name: Name) -> Card:
        """Show a non-player character's sheet.

        Args:
            name: The NPC.
        """
        return replace(strangers.sheet(turn, await strangers.find(turn, name)), is_view=True)

    @command(REFEREE, private=True)
    async def list(self, turn: Turn) -> Card:
        """List the non-player characters."""
        return await strangers.listing(turn)

    @command(REFEREE, name="import", private=True, costly=True)
    async def import_(self, turn: Turn, file: Attachment | None = None, text: Pasted | None = None) -> Card:
        """Import non-player characters from Foundry VTT, a spreadsheet or text.

        Args:
            file: An actor that Foundry has exported, a spreadsheet, or a text file.
            text: A character as rulebooks print one, such as Vance 787665 Streetwise-2.
        """
        roster = form_of(Roster).validate_json(await crew_import.read({"file": file, "text": text}))
        return await strangers.import_all(turn, roster)

    @command(REFEREE, private=True, suggest=NAME)
    async def hire(self, turn: Turn, name: Name) -> Card:
        """Move a non-player character into the crew, without your notes on them.

        Args:
            name: The NPC.
        """
        return await strangers.hire(turn, name)

    @command(REFEREE, private=True, suggest=NAME)
    async def remove(self, turn: Turn, name: Name) -> Card:
        """Remove a non-player character for good.

        Args:
            name: The NPC.
        """
        return await strangers.remove(turn, name)
