"""Declare `/setup`, with its buttons and forms."""

from discord.ext import commands

from bot.cards import buttons
from bot.cards.card import Card
from bot.cards.controls import Press
from bot.commands.registry import button, command
from bot.dispatch.turn import Turn
from bot.operations import home, setting_up
from rules.engine.rights import LOOK, REFEREE


class Setup(commands.Cog):
    @command(LOOK)
    async def setup(self, turn: Turn) -> Card:
        """Start here: try the sample, or set up your own ship, worlds and crew by taps."""
        return await setting_up.next_step(turn) if turn.referee else await home.card(turn, joining=True)

    @button(REFEREE, buttons.SAMPLE, buttons.SAMPLE_WITH_BOOKS, own_thread=True)
    async def try_sample(self, turn: Turn, pressed: Press) -> Card:
        """Start the sample campaign."""
        return await setting_up.try_sample(turn, pressed)

    @button(REFEREE, buttons.PICK_AN_EDITION, buttons.PICK_A_RULE, own_thread=True)
    async def pick_a_rule(self, turn: Turn, pressed: Press) -> Card:
        """Choose the edition, or its house rule customs, life_support or turnaround, before the campaign starts."""
        return await setting_up.pick_a_rule(turn, pressed)

    @button(REFEREE, buttons.OWN_SHIP, own_thread=True)
    async def start(self, turn: Turn, pressed: Press) -> Card:
        """Begin a campaign with a ship of your own."""
        return await setting_up.start(turn, pressed)

    @button(
        REFEREE,
        buttons.SET_UP,
        buttons.SECTOR_BY_NAME,
        buttons.SECTOR_FILE,
        buttons.TYPE_WORLDS,
        buttons.SAMPLE_WORLDS,
        buttons.PICK_A_PORT,
        buttons.NAME_A_WORLD,
        buttons.LOAD_A_CREW,
        buttons.LOAD_CARGO,
    )
    async def step(self, turn: Turn, pressed: Press) -> Card:
        """Take a step of `/setup`: choose the worlds, place the ship, or load a crew or cargo."""
        return await setting_up.handle_press(turn, pressed)

    @button(REFEREE, buttons.SEND_A_SECTOR, buttons.SEND_A_SECTOR_FILE, costly=True)
    async def fetch(self, turn: Turn, pressed: Press) -> Card:
        """Import the sector that was named or attached during `/setup`."""
        return await setting_up.fetch(turn, pressed)
