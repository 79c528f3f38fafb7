"""Declare the `/money` commands, and who may use them."""

from discord.ext import commands

from bot.cards import buttons
from bot.cards.card import Card
from bot.cards.controls import Press
from bot.commands import suggestions
from bot.commands.options import Heads, Jumps, Memo, Name, Short, WorldName, law_level
from bot.commands.registry import button, command
from bot.dispatch import lookup
from bot.dispatch.turn import Turn
from bot.views import money
from rules.basics import parsing
from rules.engine.rights import BUSINESS, LOOK, TRUSTED, Options, When, given
from rules.money import accounts, banking, courier, payouts, purse, tickets, wallets
from rules.people import characters
from rules.state.campaign import Campaign
from rules.state.money import Category, Passage
from rules.state.people import Person

WHO = {"who": suggestions.crew}
ROUTE = {"to": suggestions.worlds, "who": suggestions.crew}


def _not_from_own_wallet(game: Campaign, person: Person, options: Options) -> bool:
    """Return True unless the command moves money from the user's own character's wallet back to the purse."""
    if not options.get("who") or payouts.read_amount(game, options["amount"]) >= 0:
        return True
    return not characters.find(game, options["who"]).played_by(person)


class Money(commands.GroupCog, name="money", description="The purse, accounts, and moving money between worlds."):
    @command(LOOK)
    async def show(self, turn: Turn) -> Card:
        """Show the purse, each account, money in transit and passages."""
        return turn.view(money.holdings(turn.game, turn.scene()))

    @command(TRUSTED, suggest=WHO)
    async def add(
        self,
        turn: Turn,
        amount: Short,
        memo: Memo | None = None,
        debt: bool = False,
        kind: Category = "other",
        who: Name | None = None,
    ) -> Card:
        """Put money in the purse, or with a minus sign take it out.

        Args:
            amount: Such as Cr1,500, -20k or 1.5MCr.
            memo: What it is for, for the ledger.
            debt: Allow the purse to go below zero.
            kind: Its category in the ledger. Capital, such as savings or a loan, is no profit.
            who: Use this character's wallet, and not the purse.
        """
        if who:
            return await turn.agree(wallets.plan_to_adjust, who, parsing.credits(amount), memo, kind)
        return await turn.agree(purse.plan_to_adjust, parsing.credits(amount), memo, debt, kind)

    @command(BUSINESS.but(When("unless it comes out of their own wallet", TRUSTED, _not_from_own_wallet)), suggest=WHO)
    async def pay(self, turn: Turn, amount: Short, who: Name | None = None) -> Card:
        """Pay from the purse into a character's wallet, or with a minus sign back.

        Args:
            amount: Such as Cr1,500 or -20k; or 25%, of what is spare after the next bills.
            who: Whose wallet. Without it, it goes by shares, or else equally to the players' characters.
        """
        return await turn.agree(payouts.plan, amount, who)

    @button(BUSINESS, buttons.PAY_OUT)
    async def plan_a_payout(self, turn: Turn, pressed: Press) -> Card:
        """Show how a payout would be divided, before it is made."""
        if pressed.answer.fields is None:
            return money.payout_form(turn.game)
        amount = accounts.positive(payouts.read_amount(turn.game, banking.amount_in(pressed.answer)))
        return turn.with_footer(money.payout(turn.game, turn.scene(), amount))

    @command(BUSINESS, suggest=WHO)
    async def spend(self, turn: Turn, amount: Short, memo: Memo | None = None, who: Name | None = None) -> Card:
        """Spend out of your own character's wallet.

        Args:
            amount: Such as Cr1,500.
            memo: What it is for, for the ledger.
            who: Which character, if you have several.
        """
        return await turn.play(wallets.spend, parsing.credits(amount), memo, who)

    @command(BUSINESS)
    async def deposit(self, turn: Turn, amount: Short) -> Card:
        """Move cash from the purse to the account on this world.

        Args:
            amount: Such as Cr1,500 or 1.5MCr.
        """
        return await turn.play(accounts.deposit, parsing.credits(amount))

    @command(BUSINESS)
    async def withdraw(self, turn: Turn, amount: Short) -> Card:
        """Move money from the account on this world to the purse.

        Args:
            amount: Such as Cr1,500 or 1.5MCr.
        """
        return await turn.play(accounts.withdraw, parsing.credits(amount))

    @command(LOOK, suggest=ROUTE)
    async def quote(
        self, turn: Turn, amount: Short, to: WorldName, jumps: Jumps | None = None, who: Name | None = None
    ) -> Card:
        """Show what each way of moving money would cost. Moves nothing.

        Args:
            amount: Such as Cr1,500 or 1.5MCr.
            to: The world where it is wanted.
            jumps: How many jumps the courier makes (from the map unless given).
            who: Whose Admin skill handles the tariffs.
        """
        _, clerk = characters.choose(turn.game, turn.scene(), who)
        wanted = accounts.positive(parsing.credits(amount))
        world = await lookup.world(turn, to)
        quoted = courier.quote(turn.game, wanted, world, courier.jumps_to(turn.game, world, jumps), clerk.admin)
        return turn.view(money.quote(turn.game, quoted), who=clerk.name)

    @command(TRUSTED, suggest=ROUTE)
    async def send(
        self,
        turn: Turn,
        amount: Short,
        to: WorldName,
        jumps: Jumps | None = None,
        who: Name | None = None,
        law: Short | None = None,
    ) -> Card:
        """Send cash by courier to the account on another world. /money quote gives the cost first.

        Args:
            amount: Such as Cr1,500 or 1.5MCr. The fee comes on top.
            to: The world, with port A or B.
            jumps: How many jumps the courier makes (from the map unless given).
            who: Whose Admin skill handles the tariffs.
            law: The law level there, where the campaign does not know it.
        """
        return await turn.agree(courier.plan, await _courier_order(turn, amount, to, jumps, who, law), sent_for=False)

    @command(TRUSTED, suggest={"from_": suggestions.worlds, "who": suggestions.crew})
    async def fetch(
        self,
        turn: Turn,
        amount: Short,
        from_: WorldName,
        jumps: Jumps | None = None,
        who: Name | None = None,
        law: Short | None = None,
    ) -> Card:
        """Send for money in an account on another world. It takes twice as long.

        Args:
            amount: Such as Cr1,500 or 1.5MCr. That account pays the fee too.
            from_: The world, with port A or B.
            jumps: How many jumps away it is (from the map unless given).
            who: Whose Admin skill handles the tariffs.
            law: The law level here, where the campaign does not know it.
        """
        return await turn.agree(courier.plan, await _courier_order(turn, amount, from_, jumps, who, law), sent_for=True)

    @command(LOOK.but(given(TRUSTED, "action")))
    async def passages(
        self, turn: Turn, action: tickets.Deal | None = None, class_: Passage = "high", count: Heads = 1
    ) -> Card:
        """Buy, cash or use passage tickets; with no action, see their prices.

        Args:
            action: Buy at full price, cash at 90%, or use for a trip.
            class_: High (the default), middle or low.
            count: How many (1 unless given).
        """
        if action is None:
            return turn.view(money.passage_prices(turn.game))
        return await turn.agree(tickets.plan, action, class_, count)

    @command(TRUSTED)
    async def tas(self, turn: Turn) -> Card:
        """Pay Cr1,000,000 to join the Travellers' Aid Society, and reach every account from ports A and B."""
        return await turn.agree(accounts.plan_to_join_tas)


async def _courier_order(
    turn: Turn, amount: str, far_end: str, jumps: int | None, who: str | None, law: str | None
) -> courier.Order:
    """Turn the options of `/money send` or `/money fetch` into an order for the courier."""
    world = await lookup.world(turn, far_end)
    jumps = courier.jumps_to(turn.game, world, jumps)
    return courier.Order(amount=parsing.credits(amount), world=world, jumps=jumps, who=who, law=law_level(law))
