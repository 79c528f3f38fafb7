"""Add a whole crew or cargo, from a file or from typed lines."""

import asyncio
from dataclasses import replace

from bot.cards import buttons
from bot.cards.card import Card
from bot.dispatch.turn import Turn
from bot.files import rosters
from bot.files.rosters import Where
from rules.campaign import beginning
from rules.core.steps import warning
from rules.ship import cargo_edits


async def add_crew(turn: Turn, source: bytes | str) -> Card:
    """Add every character in a file's bytes or in typed lines, and offer Join."""
    members, unused = await asyncio.to_thread(rosters.read_crew, source)
    return _with_unused_columns(unused, await turn.play(beginning.add_crew, members)).offering(buttons.JOIN)


async def add_cargo(turn: Turn, source: bytes | str, where: Where = "aboard", through: bool | None = None) -> Card:
    """Add every lot in a file's bytes or in typed lines. `through` marks them as bound for another port."""
    lots, unused = await asyncio.to_thread(rosters.read_cargo, source, where)
    return _with_unused_columns(
        unused, await turn.play(cargo_edits.add, [replace(lot, through=through) for lot in lots])
    )


def _with_unused_columns(unused: list[str], card: Card) -> Card:
    """Add a warning to a card about any columns that were not used."""
    return card.plus(warning(f"Columns not used: {', '.join(unused)}.")) if unused else card
