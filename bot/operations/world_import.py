"""From a file or Traveller Map to worlds in the campaign."""

import asyncio
from dataclasses import replace
from pathlib import PurePath

from bot.cards.card import Card
from bot.commands.options import Upload
from bot.dispatch.turn import Turn
from bot.files import sector_files, traveller_map
from rules.core import formatting, limits, parsing
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.world import World
from rules.core.steps import Heading, Line
from rules.travel import placing
from rules.worlds import merging


async def import_worlds(turn: Turn, file: Upload | None, sector: str | None, milieu: str) -> Card:
    if file:
        data = await file.read(limits.FILE_MB)
    elif sector:
        data = await traveller_map.fetch(turn.map_address, sector, milieu)
    else:
        raise Refusal("Say what to import: attach a `file`, or name a `sector` on Traveller Map.")
    survey = await asyncio.to_thread(sector_files.read, data)
    known = await turn.worlds.all()
    found = await asyncio.to_thread(lambda: merging.match_sectors(_in_sectors(survey, file, sector), known))

    def merge(game: Campaign, scene: Scene) -> Campaign:
        game = placing.import_worlds(game, scene, found, known, survey.columns)
        names = [name for name in dict.fromkeys(world.sector for world in found) if name]
        scene.say(f"{len(survey.skipped):,} skipped", "Lines")
        if names:
            scene.say(formatting.shorten(formatting.listing(names), limits.MEMO), "Sector")
        return game

    card = await turn.play(merge)
    return card.plus(Heading("Skipped"), *(Line(reason, f"Line {number}") for number, reason in survey.skipped))


def _in_sectors(survey: sector_files.Survey, file: Upload | None, typed: str | None) -> list[World]:
    """Worlds of a file that names no sector go under the typed name, or else provisionally under the file's."""
    named = {world.sector for world in survey.worlds}
    if file and typed and len(named) == 1:
        return [replace(world, sector=parsing.name(typed)) for world in survey.worlds]
    if "sector" in survey.columns and (file or named != {""}):
        return survey.worlds
    guess = parsing.tidy(PurePath(file.name).stem if file else typed or "")[: limits.NAME]
    return [replace(world, sector=guess, sector_guessed=True) for world in survey.worlds]
