"""Declare the `/gear` commands."""

from discord.app_commands import Range
from discord.ext import commands

from bot.cards import buttons
from bot.cards.card import Card
from bot.cards.controls import Press
from bot.commands import suggestions
from bot.commands.options import Items, Name, Points, Short
from bot.commands.registry import button, command
from bot.dispatch.turn import Turn
from bot.views.shop import card as shop_card
from rules.basics import limits
from rules.engine.rights import BUSINESS, LOOK, TRUSTED
from rules.gear import handling, shop
from rules.people import characters
from rules.state.people import Character

WHO = {"who": suggestions.crew}
HELD = WHO | {"item": suggestions.held_gear}


def _holder(turn: Turn, who: str | None) -> Character:
    return characters.named_or_own(turn.game, turn.caller.person, who)


class Gear(commands.GroupCog, name="gear", description="Weapons, armour and other gear."):
    @command(LOOK, name="shop")
    async def list_the_shop(self, turn: Turn) -> Card:
        """List the gear that this world sells. One pick buys."""
        return turn.view(shop_card(turn.game, turn.scene()))

    @button(LOOK, buttons.SHOP_FOR)
    async def shop_for(self, turn: Turn, pressed: Press) -> Card:
        """Open the shop for the character of a sheet."""
        return turn.view(shop_card(turn.game, turn.scene(), characters.with_id(turn.game, int(pressed.token))))

    @command(shop.BUY, suggest=WHO | {"item": suggestions.for_sale})
    async def buy(self, turn: Turn, item: Name, who: Name | None = None, count: Items = 1, purse: bool = False) -> Card:
        """Buy gear at the table's price, from the character's wallet.

        Args:
            item: What to buy.
            who: For whom (your own character unless given).
            count: How many (1 unless given).
            purse: Pay from the ship's purse, for which a player asks.
        """
        return await turn.agree(shop.plan_to_buy, _holder(turn, who), item, count, purse)

    @command(BUSINESS, suggest=HELD)
    async def sell(self, turn: Turn, item: Name, who: Name | None = None, count: Items = 1) -> Card:
        """Sell gear for half the table's price.

        Args:
            item: What to sell.
            who: Whose it is (your own character's unless given).
            count: How many (1 unless given).
        """
        return await turn.agree(shop.plan_to_sell, _holder(turn, who), item, count)

    @command(BUSINESS, suggest=HELD | {"to": suggestions.crew})
    async def give(self, turn: Turn, item: Name, to: Name, who: Name | None = None, count: Items = 1) -> Card:
        """Give gear to another character in the same place.

        Args:
            item: What to give.
            to: Who gets it.
            who: Whose it is (your own character's unless given).
            count: How many (1 unless given).
        """
        return await turn.play(handling.give, _holder(turn, who), item, count, characters.find(turn.game, to))

    @command(BUSINESS, suggest=HELD)
    async def remove(self, turn: Turn, item: Name, who: Name | None = None, count: Items = 1) -> Card:
        """Drop gear, or use it up.

        Args:
            item: What goes.
            who: Whose it is (your own character's unless given).
            count: How many (1 unless given).
        """
        return await turn.play(handling.remove, _holder(turn, who), item, count)

    @command(TRUSTED, suggest=WHO | {"item": suggestions.listed_gear, "skill": suggestions.skills})
    async def add(
        self,
        turn: Turn,
        item: Name,
        who: Name | None = None,
        count: Items = 1,
        damage: Short | None = None,
        range: Range[int, 0, limits.METRES] | None = None,
        ap: Points | None = None,
        auto: Points | None = None,
        skill: Name | None = None,
        protection: Points | None = None,
    ) -> Card:
        """Give a character an item for nothing, from the tables or with figures of its own.

        Args:
            item: Its name.
            who: Who gets it (your own character unless given).
            count: How many (1 unless given).
            damage: Makes it a weapon, such as 3D-3.
            range: In metres. Without one it is for melee.
            ap: The armour that it ignores.
            auto: What a burst adds to its damage.
            skill: Such as Gun Combat (slug). It is Gun Combat or Melee unless given.
            protection: Makes it armour, which takes this much off each hit.
        """
        made = handling.made(turn.game, item, count, handling.Figures(damage, range, ap, auto, skill, protection))
        return await turn.agree(handling.plan_to_add, _holder(turn, who), made)
