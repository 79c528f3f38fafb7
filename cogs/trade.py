"""Declare the `/trade` commands."""

import asyncio

from discord.app_commands import Range
from discord.ext import commands

from bot.cards import buttons, taps
from bot.cards.card import Card
from bot.cards.controls import Press
from bot.cards.paging import page_of
from bot.commands import suggestions
from bot.commands.options import Name, Page, Short, WorldName, price_of
from bot.commands.registry import button, command
from bot.dispatch import lookup
from bot.dispatch.turn import Turn
from bot.views import trade
from rules.basics import limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.controls import Viewer
from rules.engine.rights import LOOK
from rules.trade import dealing, loading, markets, offers, prospects, purchases
from rules.travel import port_call

TO = {"to": suggestions.worlds}


class Trade(
    commands.GroupCog, name="trade", description="Passengers, freight and speculative trade, with the books open."
):
    @command(dealing.TRAFFIC, suggest=TO)
    async def traffic(self, turn: Turn, to: WorldName) -> Card:
        """Show the passengers and freight on offer for a world in range.

        Args:
            to: The destination.
        """
        return await turn.play(loading.show_traffic, await lookup.world(turn, to))

    @command(dealing.LOAD, suggest=TO)
    async def load(
        self,
        turn: Turn,
        to: WorldName,
        high: Range[int, 0, limits.HEADS] | None = None,
        middle: Range[int, 0, limits.HEADS] | None = None,
        low: Range[int, 0, limits.HEADS] | None = None,
        tons: Range[int, 0, limits.TONS] | None = None,
        basic: Range[int, 0, limits.HEADS] | None = None,
        mail: bool | None = None,
    ) -> Card:
        """Take on the best load of passengers and freight for a world in range.

        Args:
            to: The destination.
            high: At most this many high passengers.
            middle: At most this many middle passengers.
            low: At most this many low passengers.
            tons: At most this much freight.
            basic: At most this many basic passengers, where the edition has them.
            mail: False leaves any mail behind.
        """
        most = loading.LoadCaps(high=high, middle=middle, low=low, tons=tons, basic=basic, mail=mail)
        return await turn.play(loading.take_load, await lookup.world(turn, to), most)

    @command(dealing.MARKET)
    async def market(self, turn: Turn, black: bool = False) -> Card:
        """Show what is for sale this week, with its price, the likely profit and the odds at customs.

        Args:
            black: Look for illegal goods, in Mongoose or Cepheus.
        """
        return await turn.play(markets.show, await turn.nearby(turn.game), black)

    @command(dealing.BUY, suggest={"goods": suggestions.goods})
    async def buy(
        self,
        turn: Turn,
        units: Range[int, 1, limits.UNITS] | None = None,
        goods: Name | None = None,
        price: Short | None = None,
    ) -> Card:
        """Buy from the market, or enter a deal that was struck in play.

        Args:
            units: How many (as many as hold and purse allow, unless given).
            goods: Which goods, where a market has several, or for a deal of your own.
            price: For a deal of your own: what all of it costs.
        """
        if price is None:
            return await turn.play(markets.buy, goods, units)
        if goods is None:
            raise Refusal("A deal of your own needs `goods` as well as `price`. Add it.", code="missing_option")
        return await turn.agree(purchases.plan_typed, goods, units or 1, parsing.price(price, "A price"))

    @command(dealing.OFFER, suggest={"lot": suggestions.lots, "who": suggestions.crew})
    async def sell(
        self,
        turn: Turn,
        lot: Name,
        broker: Range[int, 0, limits.BROKER] = 0,
        who: Name | None = None,
        price: Short | None = None,
        units: Range[int, 1, limits.UNITS] | None = None,
    ) -> Card:
        """Get an offer for a lot, or enter a sale that was struck in play. It is paid when the lot lands.

        Args:
            lot: The lot.
            broker: Hire a broker of this level first. The fee is 5% of the offer a level, taken or not.
            who: Whose skill sells it (the best aboard unless given).
            price: For a deal of your own: what all that you sell fetches.
            units: Sell only this many of its units, or tons if it has no units.
        """
        return await turn.agree(offers.plan, offers.Order(lot, broker, who, price_of(price, "A price"), units))

    @command(LOOK)
    async def next(self, turn: Turn, page: Page = 1) -> Card:
        """Compare the worlds in range by their takings, costs, customs and fuel. Rolls nothing.

        Args:
            page: Further down the list.
        """
        return await _destinations(turn, page)

    @button(LOOK, buttons.DESTINATION_PAGES)
    async def turn_page(self, turn: Turn, pressed: Press) -> Card:
        """Turn a page of `/trade next`."""
        return replace(await _destinations(turn, page_of(pressed)[0]), turns_page=True)


async def _destinations(turn: Turn, page: int) -> Card:
    """Return one page of `/trade next`. The estimates can be slow, so they run in a thread."""
    ids = {job.to for job in turn.game.jobs if job.to is not None}
    of_jobs = [world for id in ids if (world := await turn.worlds.get(id))]
    found = await asyncio.to_thread(prospects.compare, turn.game, await turn.nearby(turn.game), of_jobs)
    best_first = Viewer(turn.caller.person, turn.referee, [each.world for each in found])
    controls = taps.buttons_for(turn.game, turn.scene(), (dealing.TRAFFIC, port_call.JUMP), best_first)
    return turn.view(trade.destinations(found, page).offering(*controls))
