"""Import worlds into a campaign, from a file or from Traveller Map."""

import asyncio
from pathlib import PurePath

from bot.cards.card import Card
from bot.commands.options import Upload
from bot.dispatch.turn import Turn
from bot.files import sector_files, sector_list, survey_card, traveller_map
from bot.files.sector_files import Survey
from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.engine.steps import warning
from rules.state.campaign import Campaign
from rules.state.world import Sector, World
from rules.travel import placing
from rules.worlds import merging, sectors
from rules.worlds.features import Codes


async def import_worlds(turn: Turn, file: Upload | None, sector: str | None, milieu: str, codes: Codes) -> Card:
    """Import the worlds of a file or, if there is none, of the named sector on Traveller Map."""
    if file:
        survey = await asyncio.to_thread(sector_files.read, await file.read(limits.FILE_MB), codes)
        return await _merge_into_campaign(turn, survey, _with_sector_names(survey, file, sector))
    if not sector:
        raise Refusal(
            "Say what to import: attach a `file`, or name a `sector` on Traveller Map.", code="missing_option"
        )
    return await _from_traveller_map(turn, sector, traveller_map.read_milieu(milieu))


async def import_neighbour(turn: Turn, x: int, y: int) -> Card:
    """Import the sector at these Traveller Map coordinates, in the same milieu as the ship's sector."""
    for known in turn.game.sectors:
        if (known.x, known.y) == (x, y):
            raise Refusal(f"That sector is here already, as {known.name}. `/world map` shows it.", code="sector_exists")
    home = sectors.placed(turn.game, turn.game.place.sector) if turn.game.place else None
    milieu = (home and home.milieu) or traveller_map.MILIEU
    listed = await sector_list.listed(turn.db, turn.map_address, milieu, insist=True)
    if not listed:
        raise Refusal(
            "Traveller Map's list of sectors could not be had. Try again later, or use `/world import`.",
            code="map_list_unavailable",
        )
    for sector in listed:
        if (x, y) == (sector.X, sector.Y):
            return await _from_traveller_map(turn, sector.name, milieu, (x, y))
    raise Refusal(
        f"Traveller Map has no worlds for the sector at {x}, {y}. Import a file, and place it with `/world sector`.",
        code="map_sector_empty",
    )


async def _from_traveller_map(turn: Turn, sector: str, milieu: str, place: tuple[int, int] | None = None) -> Card:
    """Download a sector and import its worlds. `place` is its coordinates, if they are known already."""
    data = await traveller_map.worlds(turn.map_address, sector, milieu, place)
    survey = await asyncio.to_thread(sector_files.read, data)
    survey.place = place or await traveller_map.place(turn.map_address, sector, milieu)
    worlds = _with_sector_names(survey, None, sector)
    if place and sectors.placed(turn.game, sectors.spelling(turn.game, worlds[0].sector or sector, ())):
        # The campaign has another sector of this name, so the coordinates are added to keep the two apart.
        name = f"{worlds[0].sector[:60]} {place[0]},{place[1]}"
        worlds = [replace(world, sector=name, sector_guessed=False) for world in worlds]
    card = await _merge_into_campaign(turn, survey, worlds, milieu)
    if survey.place:
        return card
    return card.plus(warning("Traveller Map gave no place for the sector. Import it again, or use `/world sector`."))


async def _merge_into_campaign(turn: Turn, survey: Survey, worlds: list[World], milieu: str = "") -> Card:
    """Merge imported worlds with the campaign's own, and record where their sector lies if that is known."""
    known = await turn.worlds.all()
    found = await asyncio.to_thread(merging.match_sectors, worlds, known, turn.game.sectors)
    names = [name for name in dict.fromkeys(world.sector for world in found) if name]

    def merge(game: Campaign, scene: Scene) -> Campaign:
        game = placing.import_worlds(game, scene, found, known, survey.columns)
        scene.say(f"{len(survey.skipped):,} skipped", "Lines")
        if names:
            scene.say(formatting.shorten(formatting.listing(names), limits.MEMO), "Sector")
        if survey.place and len(names) == 1:
            game = sectors.adopt_place(game, scene, Sector(names[0], *survey.place, milieu))
        scene.steps += survey_card.steps(survey)
        return game

    return await turn.play(merge)


def _with_sector_names(survey: Survey, file: Upload | None, typed: str | None) -> list[World]:
    """Return the imported worlds, each with a sector's name.

    A typed name wins for a file of one sector. If the data names no sector, the file's name or else the typed one is
    used, and is marked as a guess.
    """
    named = {world.sector for world in survey.worlds}
    if file and typed and len(named) == 1:
        return [replace(world, sector=parsing.name(typed)) for world in survey.worlds]
    if "sector" in survey.columns and (file or named != {""}):
        return survey.worlds
    guess = parsing.tidy(PurePath(file.name).stem if file else typed or "")[: limits.NAME]
    return [replace(world, sector=guess, sector_guessed=True) for world in survey.worlds]
