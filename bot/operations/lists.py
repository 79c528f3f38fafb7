"""Add a whole cargo, from a file or from typed lines."""

import asyncio
from dataclasses import replace

from bot.cards.card import Card
from bot.dispatch.turn import Turn
from bot.files import cargo_lists
from bot.files.cargo_lists import Where
from rules.engine.steps import warning
from rules.ship import cargo_edits


async def add_cargo(turn: Turn, source: bytes | str, where: Where = "aboard", through: bool | None = None) -> Card:
    """Add every lot in a file's bytes or in typed lines. `through` marks them as bound for another port."""
    lots, unused = await asyncio.to_thread(cargo_lists.read_cargo, source, where)
    card = await turn.agree(cargo_edits.plan_to_add, [replace(lot, through=through) for lot in lots])
    return card.plus(warning(f"Columns not used: {', '.join(unused)}.")) if unused else card
