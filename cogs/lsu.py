"""Declare the `/lsu` commands, which look after life support."""

from discord.app_commands import Range
from discord.ext import commands

from bot.cards import buttons
from bot.cards.card import Card
from bot.cards.controls import Press
from bot.commands import suggestions
from bot.commands.options import Weeks, WorldName
from bot.commands.registry import button, command
from bot.dispatch import lookup
from bot.dispatch.turn import Turn
from bot.operations import voyages
from bot.pictures import drawing
from bot.views import stores
from rules.basics import formatting, limits
from rules.basics.records import replace
from rules.engine.clock import WEEK
from rules.engine.rights import CLOCK, FORCE, LOOK, REFEREE
from rules.engine.steps import Heading
from rules.ship import life_support, resupply, topping_up, waiting
from rules.travel import routes

USUAL_PLAN_WEEKS = 4


class Lsu(
    commands.GroupCog, name="lsu", description="Life support: stores, the weekly deduction, buying and planning."
):
    @command(LOOK)
    async def status(self, turn: Turn) -> Card:
        """Show the life support stores, the weekly use line by line, and the date they run out."""
        card = stores.status(turn.game)
        return turn.view(card.offering(buttons.STORES_CHART) if life_support.is_counted(turn.game) else card)

    @command(CLOCK.but(FORCE))
    async def week(self, turn: Turn, weeks: Weeks = 1, force: bool = False) -> Card:
        """Let a week pass, and deduct the life support that it uses.

        Args:
            weeks: How many weeks (1 unless given).
            force: Go on past empty stores or an open inspection.
        """
        return await turn.agree(waiting.plan, WEEK * weeks, force)

    @command(topping_up.RESUPPLY)
    async def price(self, turn: Turn) -> Card:
        """Show this visit's price for one LSU."""
        return await turn.play(resupply.ask_price)

    @command(topping_up.RESUPPLY)
    async def buy(self, turn: Turn, units: Range[int, 1, limits.LSU] | None = None) -> Card:
        """Buy life support at this port.

        Args:
            units: How many LSUs (as many as fit, unless given).
        """
        return await turn.play(resupply.buy, units)

    @command(CLOCK.but(FORCE))
    async def module(self, turn: Turn, count: Range[int, 1, limits.MODULES] = 1, force: bool = False) -> Card:
        """Fit extended life support modules: Cr62,000, a ton of hold and a day each.

        Args:
            count: How many (1 unless given).
            force: Referee: go on past empty stores or an open inspection.
        """
        return await turn.agree(resupply.plan_modules, count, force)

    @command(LOOK, suggest={"to": suggestions.worlds})
    async def plan(self, turn: Turn, weeks: Weeks | None = None, to: WorldName | None = None) -> Card:
        """Work out what a voyage needs: LSUs, modules, cost and route. Changes nothing.

        Args:
            weeks: How long the voyage is (4 unless given).
            to: Find the route to this world or hex.
        """
        if to is None:
            card = stores.plan_by_time(turn.game, weeks or USUAL_PLAN_WEEKS)
            return turn.view(replace(card, buttons=[buttons.STORES_CHART]))
        card = await voyages.route(turn, await lookup.place(turn, to))
        if weeks:
            by_time = stores.plan_by_time(turn.game, weeks)
            card = card.plus(Heading(by_time.title), *by_time.steps)
        return turn.view(card)

    @command(REFEREE, name="set")
    async def set_stores(self, turn: Turn, units: Range[float, 0, limits.LSU]) -> Card:
        """Correct the life support stores.

        Args:
            units: How many LSUs the ship has.
        """
        return await turn.play(resupply.set_stores, units)

    @button(LOOK, buttons.STORES_CHART, costly=True)
    async def chart(self, turn: Turn, pressed: Press) -> Card:
        """Draw a chart of the life support stores, past and forecast."""
        life_support.require_counted(turn.game)
        game, ship = turn.game, turn.game.require_ship()
        stops = await voyages.stops(turn, await voyages.destination(turn, pressed.token)) if pressed.token else []
        forecast, last_day = routes.forecast(game, stops)
        past = [
            point for point in await turn.log.stores_since(game.day - formatting.DAYS_A_YEAR) if point[0] <= game.day
        ]
        picture = await drawing.draw("stores_chart", past, forecast, life_support.capacity(ship), last_day)
        steps = [] if stops else [life_support.outlook(game)]
        return turn.view(Card("Life support, past and forecast", steps, files=[picture]))
