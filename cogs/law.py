"""Declare `/customs`, `/bribe`, `/arrest` and `/odds`."""

from discord.app_commands import Range
from discord.ext import commands

from bot.cards.card import Card
from bot.commands import suggestions
from bot.commands.options import Lots, Name, Short, Skill, law_level
from bot.commands.registry import command
from bot.dispatch import lookup
from bot.dispatch.turn import Turn
from bot.views import odds
from rules.engine.rights import BUSINESS, LOOK
from rules.law import advice, bribery, customs, declarations, inspections, law_commands
from rules.state.vessel import Direction
from rules.travel import port_call

WHO = {"who": suggestions.crew}


class Law(commands.Cog):
    @command(port_call.CUSTOMS, suggest=WHO)
    async def customs(
        self,
        turn: Turn,
        direction: Direction = "import",
        who: Name | None = None,
        forged: bool = False,
        law: Short | None = None,
        admin: Skill | None = None,
        lots: Lots | None = None,
    ) -> Card:
        """Take the waiting cargo through starport customs, or repost an open inspection.

        Args:
            direction: Import lands what is aboard (the default); export loads what is dockside.
            who: Who presents it (your own character unless given).
            forged: The papers are forged, so any failed lot is an arrest.
            law: The law level, where the campaign does not know it.
            admin: The presenter's Admin skill, where the campaign does not know it.
            lots: How many lots, where the campaign has none listed.
        """
        return await turn.agree(
            customs.plan,
            declarations.Presentation(
                direction=direction, who=who, forged=forged, law=law_level(law), admin=admin, lots=lots
            ),
        )

    @command(inspections.BRIBE, suggest=WHO)
    async def bribe(
        self,
        turn: Turn,
        level: Range[int, 1, 6] = 1,
        who: Name | None = None,
        law: Short | None = None,
        skill: Skill | None = None,
    ) -> Card:
        """Offer a bribe to the officer, patrol or judge; or, if none is waiting, to any official.

        Args:
            level: 1 (the default) to 6. Each level costs ten times as much.
            who: Who makes the offer (your own character unless given).
            law: The law level, where the campaign does not know it.
            skill: The Bribery skill, where the campaign does not know it.
        """
        offer = bribery.BribeOrder(level, who, law_level(law), skill)
        return await turn.agree(law_commands.plan_a_bribe, offer, await lookup.navy_base(turn))

    @command(BUSINESS, suggest=WHO)
    async def arrest(
        self,
        turn: Turn,
        who: Name | None = None,
        naval: bool = False,
        lawyer: Skill | None = None,
        law: Short | None = None,
        admin: Skill | None = None,
    ) -> Card:
        """Repost a character's case or hire a lawyer; the referee can also arrest someone.

        Args:
            who: The suspect.
            naval: A naval arrest: no trial, and years in the brig.
            lawyer: Hire a lawyer of this skill, for 10% of the fine per level.
            law: The law level, where the campaign does not know it.
            admin: The suspect's Admin skill, where the campaign does not know it.
        """
        warrant = law_commands.Warrant(who=who, naval=naval, lawyer=lawyer, law=law_level(law), admin=admin)
        return await turn.play(law_commands.serve_warrant, warrant, await lookup.navy_base(turn, naval))

    @command(LOOK, suggest=WHO)
    async def odds(
        self,
        turn: Turn,
        direction: Direction = "import",
        who: Name | None = None,
        law: Short | None = None,
        admin: Skill | None = None,
        skill: Skill | None = None,
        lots: Lots | None = None,
    ) -> Card:
        """Show the chances of each way through customs, and who should present. Rolls nothing.

        Args:
            direction: Import (the default) or export.
            who: Who would present (your own character unless given).
            law: The law level, where the campaign does not know it.
            admin: The Admin skill, where the campaign does not know it.
            skill: The Bribery skill, where the campaign does not know it.
            lots: How many lots, where the campaign has none listed.
        """
        presentation = declarations.Presentation(
            direction=direction, who=who, forged=False, law=law_level(law), admin=admin, lots=lots
        )
        scene = turn.scene()
        outlook = advice.outlook(turn.game, scene, presentation, skill)
        whose = {} if outlook.stopped_already else {"who": outlook.presenter.name}
        return turn.view(odds.card(outlook, scene.steps), **whose)
