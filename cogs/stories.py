"""Declare `/ask`, and the referee's look at a twist."""

from discord.ext import commands

from bot.cards import buttons, taps
from bot.cards.card import Card
from bot.cards.controls import Press
from bot.commands.options import Memo
from bot.commands.registry import button, command
from bot.dispatch.turn import Turn
from rules.basics import formatting
from rules.engine.rights import REFEREE, TALK
from rules.engine.steps import Line, aside
from rules.stories import oracle, twists


class Stories(commands.Cog):
    @command(TALK)
    async def ask(self, turn: Turn, question: Memo, odds: oracle.Odds = "even") -> Card:
        """Ask the oracle a question of yes or no.

        Args:
            question: Such as: Is the guard asleep?
            odds: How likely a yes is (even unless given).
        """
        return await turn.play(oracle.ask, question, odds, turn.audience())

    @button(REFEREE, buttons.SEE_A_TWIST, private=True)
    async def see_a_twist(self, turn: Turn, pressed: Press) -> Card:
        """See a found job's twist in private, with the button that reveals it."""
        twists.require_a_referees_game(turn.game)
        id = int(next(iter(pressed.answer.values), pressed.token))
        twist, row = twists.of_job(turn.game, id)
        choices = [Line(formatting.listing(filter(None, (row.choice, row.other_choice)), "or"), "They can")]
        steps = [Line(twists.in_words(turn.game, twist, row), row.title), *(choices if row.choice else [])]
        steps.append(aside("It suits the ship's arrival, and can be revealed until the ship leaves there."))
        reveal = taps.lasting(turn.game, turn.scene(), twists.REVEAL, about=id)
        return turn.view(Card(f"The twist in {twist.job.name}", steps, buttons=reveal))
