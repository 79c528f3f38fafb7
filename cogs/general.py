"""What every table uses: `/status`, `/undo`, `/roll` and `/help`, and the buttons of open choices."""

from discord.ext import commands

import cogs
from bot.cards import help, log, ship
from bot.cards.card import Button, Card
from bot.commands import suggestions
from bot.commands.options import Memo, Name
from bot.commands.registry import Registry, button, command
from bot.dispatch import lookup
from bot.dispatch.turn import Turn
from bot.operations import undo
from rules.campaign import answers
from rules.core import rolls
from rules.core.refusal import Refusal


class General(commands.Cog):
    @command()
    async def status(self, turn: Turn) -> Card:
        """Where things stand, with every open decision and its buttons."""
        latest = await turn.log.numbered(turn.stored.entries, turn.stored.entries)
        return turn.view(ship.status(turn.game, latest[0] if latest else None))

    @command(if_unreadable=True)
    async def undo(self, turn: Turn) -> Card:
        """Take back the latest change. It stays in the log, struck through."""
        return await undo.undo(turn)

    @command()
    async def roll(self, turn: Turn, dice: Memo, secret: bool = False) -> Card:
        """Roll dice, with every die shown.

        Args:
            dice: Such as 2D, 2d6+1, D66, flux or boon; then a target like 8+, then a comment.
            secret: Only you and the referee can see it, until the referee reveals it.
        """
        return await turn.play(rolls.plain_roll, dice, secret)

    @command(private=True, if_unreadable=True, suggest={"topic": suggestions.help_topics})
    async def help(self, turn: Turn, topic: Name = "start") -> Card:
        """First steps, each procedure and each ruling.

        Args:
            topic: Such as customs, life-support, commands or rulings.
        """
        return help.card(topic, {name: found.description for name, found in Registry.of(cogs.build()).commands.items()})

    @button("choice")
    async def choose(self, turn: Turn, pressed: Button) -> Card:
        pause = int(pressed.token)
        base = await lookup.navy_base(turn)
        try:
            return await turn.play(answers.answer, pause, pressed.action, base)
        except answers.Stale:
            if (opened := await turn.log.at(pause)) and opened.undone:
                raise Refusal(
                    f"That choice came from entry {opened.number}, which was undone. See `/status`."
                ) from None
            if answer := await turn.log.answer_to(pause):
                settled = f"{log.actor(answer)}, in entry {answer.number} ({answer.report.title})"
                raise Refusal(f"That choice is settled already, by {settled}. See `/status`.") from None
            raise
