"""Declare `/attack` and the `/fight` commands."""

import asyncio
from typing import get_args

from discord.app_commands import Range
from discord.ext import commands

from bot.cards import buttons
from bot.cards.card import Card
from bot.cards.controls import Press
from bot.commands import suggestions
from bot.commands.options import Long, Name
from bot.commands.registry import button, command
from bot.dispatch.turn import Turn
from bot.storage import npcs
from bot.views import fights
from rules.basics import limits, parsing
from rules.engine.rights import LOOK, REFEREE, TALK
from rules.fights import aftermath, board, deeds, forecast, starting, strangers
from rules.fights.attacks import BANDS
from rules.state.fight import Band, Side
from rules.state.people import Character

WHO = {"who": suggestions.fighters}


async def _foes(turn: Turn, typed: str) -> list[Character]:
    turn.require_at_the_table("A fight")
    return strangers.foes(turn.game, typed, await npcs.of(turn.db, turn.stored.id))


class Attacks(commands.Cog):
    @command(board.ATTACK, suggest=WHO | {"target": suggestions.targets, "weapon": suggestions.weapons})
    async def attack(
        self,
        turn: Turn,
        target: Name,
        weapon: Name | None = None,
        who: Name | None = None,
        burst: bool = False,
        dm: Range[int, -limits.TARGET, limits.TARGET] = 0,
    ) -> Card:
        """Use your turn in a fight to attack.

        Args:
            target: Whom.
            weapon: With what (the first that reaches, unless given).
            who: The attacker (your own character unless given). The referee can name a foe.
            burst: Fire a burst, with a weapon that can.
            dm: Any other modifier.
        """
        return await turn.agree(deeds.plan_an_attack, target, weapon, who, burst, dm)


class Fights(commands.GroupCog, name="fight", description="A fight on the ground."):
    @command(REFEREE, suggest={"foes": suggestions.foes, "who": suggestions.crew})
    async def start(
        self,
        turn: Turn,
        foes: Long,
        range: Band = "short",
        who: Long | None = None,
        ambush: Side | None = None,
        cover: starting.Covered | None = None,
    ) -> Card:
        """Start a fight.

        Args:
            foes: NPCs or stock foes, such as 2 Thug, Vance.
            range: How far apart the sides are (short unless given).
            who: The crew who are in it, with commas between (all who are here, unless given).
            ambush: The side that surprises the other.
            cover: The side that starts in cover.
        """
        return await turn.play(starting.start, await _foes(turn, foes), starting.Opening(range, who, ambush, cover))

    @button(REFEREE, buttons.START_A_FIGHT)
    async def start_by_form(self, turn: Turn, pressed: Press) -> Card:
        """Start a fight, from a form."""
        answer = pressed.answer
        if answer.fields is None:
            return fights.form(await npcs.names(turn.db, turn.stored.id))
        kind, others = answer.field("kind"), answer.field("foes")
        many = parsing.whole(answer.field("count") or "1", "How many", 1, limits.FIGHTERS)
        foes = [
            *(await _foes(turn, kind) * many if kind else []),
            *(await _foes(turn, others or "") if others or not kind else []),
        ]
        strangers.require_room(len(foes))
        edge, _, side = (answer.field("edge") or "").partition(" ")
        opening = starting.Opening(
            parsing.choice(answer.field("range") or "short", BANDS, "the range"),
            ambush=parsing.choice(side, get_args(Side), "an ambush") if edge == "ambush" else None,
            cover=parsing.choice(side, get_args(starting.Covered), "cover") if edge == "cover" else None,
        )
        return await turn.play(starting.start, foes, opening)

    @command(TALK, suggest=WHO)
    async def act(self, turn: Turn, deed: deeds.Deed, who: Name | None = None) -> Card:
        """Use your turn in a fight for something other than an attack.

        Args:
            deed: Aim, take cover, close or open the range, or pass. Dodge switches dodging, and takes no turn.
            who: The fighter (your own character unless given). The referee can name a foe.
        """
        return await turn.play(deeds.act, deed, who)

    @command(LOOK, private=True, costly=True)
    async def show(self, turn: Turn) -> Card:
        """Show everyone in the fight. A referee also gets the foes' figures, and the crew's chances."""
        is_due = turn.referee and turn.game.fight
        outlook = await asyncio.to_thread(forecast.of, turn.game, turn.scene()) if is_due else None
        return turn.view(fights.card(turn.game, turn.scene(), outlook))

    @command(REFEREE, suggest={"foes": suggestions.foes, "who": suggestions.crew})
    async def add(self, turn: Turn, foes: Long | None = None, who: Long | None = None) -> Card:
        """Bring more foes, or more of the crew, into the fight.

        Args:
            foes: NPCs or stock foes, such as 2 Police.
            who: Some of the crew, with commas between.
        """
        return await turn.play(starting.add, await _foes(turn, foes) if foes else [], who)

    @command(REFEREE, suggest={"name": suggestions.fighters})
    async def remove(self, turn: Turn, name: Name) -> Card:
        """Take someone out of the fight, as when they flee.

        Args:
            name: A foe, or one of the crew.
        """
        return await turn.play(starting.remove, name)

    @command(board.END)
    async def end(self, turn: Turn) -> Card:
        """End the fight where it stands."""
        return await turn.play(aftermath.end)
