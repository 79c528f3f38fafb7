"""Declare `/jump`, `/wait` and `/encounter`, and the button that reveals a secret."""

from typing import Literal

from discord.app_commands import Range
from discord.ext import commands

from bot.cards import buttons
from bot.cards.card import Card
from bot.cards.controls import Press
from bot.commands import suggestions
from bot.commands.options import Name, Short, WorldName, law_level
from bot.commands.registry import button, command
from bot.dispatch import lookup
from bot.dispatch.turn import Turn
from rules.basics import limits
from rules.basics.refusal import Refusal
from rules.encounters import meetings
from rules.engine.rights import CLOCK, FORCE, REFEREE
from rules.ship import waiting
from rules.state.world import Port
from rules.travel import jumps, port_call


class Travel(commands.Cog):
    @command(port_call.JUMP, suggest={"to": suggestions.worlds})
    async def jump(
        self, turn: Turn, to: WorldName, force: bool = False, inside: Literal[100, 10] | None = None, now: bool = False
    ) -> Card:
        """Jump to another world, which takes 7 days.

        Args:
            to: The world, by name or hex; or an empty hex.
            force: Go even if it is too far, the stores are short or an inspection is open.
            inside: Jump from inside 100 or 10 diameters, and risk a misjump.
            now: Leave at once, where a house rule keeps the ship in port for a week.
        """
        return await turn.agree(jumps.plan, await lookup.place(turn, to), jumps.Order(inside, now, force))

    @command(CLOCK.but(FORCE))
    async def wait(self, turn: Turn, days: Range[int, 1, limits.DAYS], force: bool = False) -> Card:
        """Let days pass.

        Args:
            days: How many.
            force: Go on past empty stores or an open inspection.
        """
        return await turn.agree(waiting.plan, days, force)

    @command(port_call.ENCOUNTER, suggest={"ship": suggestions.met_ships, "who": suggestions.crew})
    async def encounter(
        self,
        turn: Turn,
        leg: meetings.Leg = "inbound",
        ship: Short | None = None,
        who: Name | None = None,
        secret: bool = False,
        port: Port | None = None,
        law: Short | None = None,
    ) -> Card:
        """Roll for a ship on one leg of the trip. A patrol boards.

        Args:
            leg: Which leg (inbound unless given).
            ship: Referee: name the ship instead: a type, pirate, or local for a rolled-up one.
            who: Who answers a patrol (your own character unless given).
            secret: Referee: only you see it, until you reveal it.
            port: The starport, where the campaign does not know it.
            law: The law level, where the campaign does not know it.
        """
        return await turn.agree(
            meetings.plan,
            meetings.Circumstances(leg=leg, ship=ship, who=who, secret=secret, port=port, law=law_level(law)),
        )

    @button(REFEREE, buttons.REVEAL)
    async def reveal(self, turn: Turn, pressed: Press) -> Card:
        """Reveal a secret to the whole table."""
        secret = await turn.log.at(int(pressed.token))
        if not secret or secret.undone:
            raise Refusal("That secret was undone. More on the home card lists the others.", code="secret_undone")
        if earlier := await turn.log.answer_to(secret.position):
            raise Refusal(
                f"That was revealed already, in entry {earlier.number}. `/log show` has it.", code="already_revealed"
            )
        return await turn.play(meetings.reveal, secret.position, secret.report, secret.kind == "change")
