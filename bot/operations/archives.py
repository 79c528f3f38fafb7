"""Export a campaign to a file, and import one."""

import asyncio
import re

from bot.cards import buttons, terms
from bot.cards.card import Card, File, next_step
from bot.cards.controls import Button, Press
from bot.commands.options import Upload
from bot.dispatch.turn import Turn
from bot.files import archive, staging
from bot.operations.deletion import losses, upkeep_after_removal
from bot.storage import campaigns
from rules.basics import formatting, limits
from rules.basics.refusal import Refusal
from rules.engine.steps import Line, warning


async def export(turn: Turn) -> Card:
    """Return a card with the whole campaign attached as a file, secrets included."""
    async with turn.db.snapshot() as snapshot:
        data = await archive.export(snapshot, turn.stored.id)
    name = re.sub("[^a-z0-9]+", "-", (turn.game.name or "").lower()).strip("-") or "campaign"
    steps = [
        warning("Download it now: Discord removes private attachments in time."),
        Line("It holds the secrets too."),
        next_step("`/campaign import` opens it, in Discord or the terminal."),
    ]
    return turn.view(Card(f"Exported {turn.game.title}", steps, files=[File(f"{name}.jsonl.gz", data)]))


async def import_campaign(turn: Turn, file: Upload) -> Card:
    """Check an exported file and import it. If the channel has a campaign already, ask before replacing it."""
    data = await file.read(limits.ARCHIVE_MB)
    header = await asyncio.to_thread(archive.check, data)
    staged = await staging.stage(turn.db, turn.caller.server, data, header, turn.caller.person)
    if not turn.stored.position:
        return await _install(turn, staged)
    incoming = f"{header.campaign.name or 'a campaign'}, on {formatting.date(header.campaign.day)}"
    confirm = _replace_button(turn, staged)
    return Card(f"Replace {turn.game.title}?", [Line(incoming, "The file holds"), *losses(turn)], "warning", [confirm])


def _replace_button(turn: Turn, staged: int) -> Button:
    """Make the button that confirms an import. It holds the log position, so that a later change is noticed."""
    return buttons.CONFIRM_IMPORT.about(f"{turn.stored.position}|{staged}")


async def confirm_import(turn: Turn, pressed: Press) -> Card:
    """Handle "Replace it". If the campaign has changed since the question, ask again."""
    position, _, staged = pressed.token.partition("|")
    if int(position) != turn.stored.position:
        return terms.changed(losses(turn), _replace_button(turn, int(staged)))
    return await _install(turn, int(staged))


async def _install(turn: Turn, staged: int) -> Card:
    """Put an import that is waiting in the database in place of the channel's campaign."""
    upkeep = await upkeep_after_removal(turn)
    if not await campaigns.install(turn.db, staged, turn.stored):
        raise Refusal(
            "That import has expired, or the channel has changed since. Run `/campaign import` again.",
            code="import_expired",
        )
    game = (await campaigns.load(turn.db, turn.stored.server, turn.stored.channel)).game
    hint = next_step("`/status` shows where things stand. `/crew edit` gives characters to new players.")
    return Card(f"Imported {game.title}, on {formatting.date(game.day)}", [hint], "good", upkeep=upkeep)
