"""Declare the `/job` commands."""

from discord.app_commands import Range
from discord.ext import commands

from bot.cards import buttons
from bot.cards.card import Card
from bot.cards.controls import Press
from bot.commands import suggestions
from bot.commands.options import Name, Short, WorldName, price_of
from bot.commands.registry import button, command
from bot.dispatch import lookup
from bot.dispatch.turn import Turn
from bot.views import job_board as cards
from rules.basics import limits
from rules.engine.rights import LOOK, REFEREE
from rules.state.money import Late
from rules.trade import job_taps, jobs

NAME = {"name": suggestions.jobs}


class Jobs(commands.GroupCog, name="job", description="Patrons' jobs, from the offer to the payment."):
    @command(REFEREE, suggest={"to": suggestions.worlds})
    async def add(
        self,
        turn: Turn,
        name: Name,
        pays: Short,
        to: WorldName | None = None,
        due: Short | None = None,
        advance: Short | None = None,
        late: Late = "half",
        tons: Range[int, 0, limits.TONS] = 0,
        people: Range[int, 0, limits.HEADS] = 0,
        patron: Name | None = None,
        taken: bool = False,
    ) -> Card:
        """Post a patron's job, which the crew can take with a tap.

        Args:
            name: What the job is.
            pays: What it pays in all, such as Cr60,000.
            to: The world where it is done.
            due: Its deadline: a date, or a number of days from today.
            advance: How much of the payment comes when it is taken.
            late: What it pays after the deadline (half unless given).
            tons: Freight to carry to its world.
            people: People to carry to its world, as middle passengers.
            patron: Who offers it.
            taken: The crew have taken it already.
        """
        offer = jobs.Offer(name, pays, await lookup.optional_world(turn, to), due, advance, late, tons, people, patron)
        return await turn.play(jobs.post, offer, taken)

    @command(LOOK)
    async def list(self, turn: Turn) -> Card:
        """List the jobs in hand and on offer, with their deadlines."""
        return turn.view(cards.listing(turn.game, turn.scene()))

    @button(LOOK, buttons.JOBS, buttons.OPEN_A_JOB)
    async def look(self, turn: Turn, pressed: Press) -> Card:
        """List the open jobs, or show one with its buttons."""
        if pressed.is_of(buttons.JOBS):
            return turn.view(cards.listing(turn.game, turn.scene()))
        return turn.view(cards.one(turn.game, turn.scene(), jobs.with_id(turn.game, int(pressed.answer.values[0]))))

    @command(job_taps.DONE, suggest=NAME)
    async def done(self, turn: Turn, name: Name, pays: Short | None = None) -> Card:
        """Say that a job is done, and have it paid.

        Args:
            name: The job.
            pays: Another sum to pay now, in place of what it has still to pay.
        """
        return await turn.play(jobs.finish, jobs.find(turn.game, name), price_of(pays, "A payment"))

    @command(job_taps.DROP, suggest=NAME)
    async def drop(self, turn: Turn, name: Name) -> Card:
        """Drop a job, which puts off its load and returns its advance.

        Args:
            name: The job.
        """
        return await turn.agree(job_taps.plan_to_drop, jobs.find(turn.game, name))
