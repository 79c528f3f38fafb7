"""Import characters from a file or from pasted text, for `/crew import`, the Join form and `/setup`."""

import asyncio
from dataclasses import replace

from bot.cards import buttons
from bot.cards.card import Card
from bot.dispatch.turn import Turn
from bot.files import crew_lists
from bot.storage.documents import form_of
from bot.views import sheets
from rules.basics import limits, parsing
from rules.basics.refusal import Refusal
from rules.engine.rights import Options
from rules.ship import crew_imports
from rules.ship.crew_imports import Roster
from rules.state.people import Person


async def read(options: Options) -> str:
    """Read the `file` or the `text` of `/crew import`. Return its roster as JSON, which a request can keep."""
    file, text = options.get("file"), options.get("text") or ""
    if bool(file) == bool(text):
        raise Refusal("Either attach the sheet as `file`, or paste it as `text`.", code="conflicting_options")
    return await asyncio.to_thread(_as_json, await file.read(limits.FILE_MB) if file else text)


def _as_json(source: bytes | str) -> str:
    return form_of(Roster).dump_json(crew_lists.read(source)).decode()


async def add_or_update(turn: Turn, roster: Roster, player: Person | None = None) -> Card:
    """Import a roster. The card of a lone character offers their checks, and any other the crew's sheets."""
    card = await turn.agree(crew_imports.plan, roster, player)
    if len(roster.sheets) == 1:
        return await with_checks(turn, card, roster.sheets[0].details.name or "")
    return card.offering(buttons.JOIN, *sheets.picker((await turn.reloaded()).game))


async def add_from_setup(turn: Turn, source: bytes | str) -> Card:
    """Import what was typed or attached in `/setup`, which also takes lines of figures in order, and offer Join."""
    roster = await asyncio.to_thread(crew_lists.read, source, in_order=True)
    return (await turn.agree(crew_imports.plan, roster)).offering(buttons.JOIN)


async def with_checks(turn: Turn, card: Card, name: str) -> Card:
    """Add to a card the select that makes a check for the character who has just been saved."""
    turn = await turn.reloaded()
    member = parsing.named(turn.game.crew, name)
    selects = sheets.check_selects(turn.game, turn.scene(), member)[:1] if member else []
    return replace(card.offering(*selects), standing="news") if selects else card
