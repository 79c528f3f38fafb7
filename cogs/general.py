"""What every table uses: `/status`, `/undo`, `/roll` and `/help`, and the buttons of open choices."""

from discord.ext import commands

from bot.cards import help, requests, status
from bot.cards.card import Card, Press
from bot.commands import suggestions
from bot.commands.options import Memo, Name
from bot.commands.registry import Registry, button, command
from bot.dispatch.turn import Turn
from bot.operations import answers, approvals, joining, undo
from rules.core import rolls
from rules.core.frozen import replace
from rules.core.rights import JOIN, LOOK, PLAY, switched_on


class General(commands.Cog):
    def __init__(self, others: list[commands.Cog]) -> None:
        self.registry = Registry.of([self, *others])  # for /help

    @command(LOOK)
    async def status(self, turn: Turn) -> Card:
        """Where things stand, with every open decision and its buttons."""
        latest = await turn.log.numbered(turn.stored.entries, turn.stored.entries)
        card = status.card(turn.game, turn.open_choices, latest[0] if latest else None)
        controls = await turn.next_steps(["players", "place", "neighbour"], turn.game)
        card = replace(card, buttons=[*card.buttons, *controls])
        return turn.view(requests.with_requests(card, await turn.open_requests()))

    @command(PLAY, if_unreadable=True)
    async def undo(self, turn: Turn) -> Card:
        """Take back the latest change. It stays in the log, struck through."""
        return await undo.undo(turn)

    @command(LOOK.but(switched_on(PLAY, "secret")))
    async def roll(self, turn: Turn, dice: Memo, secret: bool = False) -> Card:
        """Roll dice, with every die shown.

        Args:
            dice: Such as 2D+1 8+ spot the ambush; also 2D boon, 3d6 k2, 2Dx100, 3#2D, D66 or flux.
            secret: Only you and the referee can see it, until the referee reveals it.
        """
        return await turn.play(rolls.plain_roll, dice, secret)

    @command(LOOK, private=True, if_unreadable=True, suggest={"topic": suggestions.help_topics})
    async def help(self, turn: Turn, topic: Name = "start") -> Card:
        """First steps, each procedure and each ruling.

        Args:
            topic: Such as customs, life-support, commands or rulings.
        """
        return help.card(topic, {name: found.description for name, found in self.registry.commands.items()})

    @command(LOOK)
    async def join(self, turn: Turn) -> Card:
        """Join the game, with a new character or one that has no player."""
        return joining.form(turn)

    @button("join", LOOK, keys="join")
    async def open_join(self, turn: Turn, pressed: Press) -> Card:
        """Opens the form of `/join`."""
        return joining.form(turn)

    @button("character", JOIN, keys="fill")
    async def submit_join(self, turn: Turn, pressed: Press) -> Card:
        """Join with a character."""
        return await joining.submit(turn, pressed.answer)

    @button("request", LOOK, keys="approve decline")
    async def settle_request(self, turn: Turn, pressed: Press) -> Card:
        """Settles a request: for a referee, a purser who could do it, or to decline it the asker."""
        return await approvals.settle(turn, pressed, self.registry)

    @button("choice port", None)
    async def choose(self, turn: Turn, pressed: Press) -> Card:
        """Answers an open choice."""
        return await answers.answer(turn, pressed)
