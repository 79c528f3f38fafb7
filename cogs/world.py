"""Declare the `/world` commands and their buttons."""

import asyncio
from typing import Literal

from discord.app_commands import Range
from discord.ext import commands

from bot.cards import buttons
from bot.cards.card import Card, File
from bot.cards.controls import Press
from bot.cards.paging import page_buttons, page_of, require_page
from bot.commands import suggestions
from bot.commands.options import Attachment, GasGiants, Name, Page, SectorPlace, Short, WorldName
from bot.commands.registry import button, command
from bot.dispatch import lookup
from bot.dispatch.turn import Turn
from bot.files import sector_files, traveller_map
from bot.operations import voyages, world_import
from bot.views import worlds
from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.encounters import raids
from rules.engine.rights import LOOK, REFEREE
from rules.people import characters
from rules.state.world import Port, World
from rules.travel import placing
from rules.worlds import editing, sectors
from rules.worlds.features import Codes

NAME = {"name": suggestions.worlds}


class Worlds(commands.GroupCog, name="world", description="Worlds: their law records, the map, import and export."):
    @command(REFEREE)
    async def add(
        self,
        turn: Turn,
        name: Name,
        uwp: Short | None = None,
        port: Port | None = None,
        law: Short | None = None,
        bases: Short | None = None,
        hex: Short | None = None,
        here: bool = False,
        zone: Literal["green", "amber", "red"] | None = None,
        sector: Name | None = None,
        gas_giants: GasGiants | None = None,
    ) -> Card:
        """Add a world. The ship is at the first one added.

        Args:
            name: The world's name.
            uwp: Its profile, such as A788899-C.
            port: Its starport, if you give no profile.
            law: Its law level, if you give no profile.
            bases: N for naval, S for scout, or NS.
            hex: Its place on the map, such as 1910.
            here: Put the ship there, with no time passing.
            zone: Its travel zone.
            sector: Its sector (the ship's unless given).
            gas_giants: How many the system has, for skimming fuel.
        """
        neighbour = turn.game.world or await turn.worlds.latest()
        blank = World(sector=neighbour.sector if neighbour else "")
        world = editing.revise(
            blank,
            editing.Details(
                name=name,
                uwp=uwp,
                port=port,
                law=law,
                bases=bases,
                hex=hex,
                zone=zone,
                sector=await _known_spelling(turn, sector),
                gas_giants=gas_giants,
            ),
        )
        return await turn.play(placing.add_world, world, here, await turn.worlds.like(world), turn.stored.worlds)

    @command(REFEREE, suggest=NAME)
    async def edit(
        self,
        turn: Turn,
        name: WorldName | None = None,
        uwp: Short | None = None,
        port: Port | None = None,
        law: Short | None = None,
        bases: Short | None = None,
        hex: Short | None = None,
        here: bool = False,
        zone: Literal["green", "amber", "red"] | None = None,
        ban: Name | None = None,
        unban: Name | None = None,
        rename: Name | None = None,
        sector: Name | None = None,
        gas_giants: GasGiants | None = None,
    ) -> Card:
        """Change a world, ban something there, or put the ship there.

        Args:
            name: The world (the ship's unless given).
            uwp: Its profile, such as A788899-C.
            port: Its starport.
            law: Its law level, or ? for unknown.
            bases: N for naval, S for scout, NS, or none.
            hex: Its place on the map, such as 1910.
            here: Put the ship there, with no time passing.
            zone: Its travel zone.
            ban: Ban every lot with these words in its name.
            unban: Lift such a ban.
            rename: A new name.
            sector: Its sector.
            gas_giants: How many the system has, for skimming fuel.
        """
        old = await lookup.world(turn, name)
        new = editing.revise(
            old,
            editing.Details(
                name=rename,
                uwp=uwp,
                port=port,
                law=law,
                bases=bases,
                hex=hex,
                zone=zone,
                sector=await _known_spelling(turn, sector),
                gas_giants=gas_giants,
                ban=ban,
                unban=unban,
            ),
        )
        return await turn.play(placing.edit_world, old, new, here, await turn.worlds.like(new))

    @command(REFEREE, suggest=NAME)
    async def remove(self, turn: Turn, name: WorldName) -> Card:
        """Remove a world, with the records held there.

        Args:
            name: The world.
        """
        return await turn.play(editing.remove, await lookup.world(turn, name))

    @command(REFEREE, suggest={**NAME, "who": suggestions.crew})
    async def pardon(self, turn: Turn, who: Name | None = None, name: WorldName | None = None) -> Card:
        """Clear a character's record on a world.

        Args:
            who: The character, if several have a record there.
            name: The world (the ship's unless given).
        """
        return await turn.play(
            editing.pardon, await lookup.world(turn, name), characters.find(turn.game, who) if who else None
        )

    @command(REFEREE, suggest=NAME)
    async def raid(self, turn: Turn, name: WorldName | None = None, end: bool = False) -> Card:
        """Start a pirate raid on a world with port C or below. It runs for 14 days.

        Args:
            name: The world (the ship's unless given).
            end: End the raid there now.
        """
        return await turn.play(raids.end if end else raids.start, await lookup.world(turn, name))

    @command(REFEREE, name="import", costly=True, suggest={"sector": suggestions.map_sectors})
    async def import_worlds(
        self,
        turn: Turn,
        file: Attachment | None = None,
        sector: Name | None = None,
        milieu: Short = traveller_map.MILIEU,
        bases: Codes = "traveller",
    ) -> Card:
        """Import a sector from a file or from Traveller Map. One undo takes it back.

        Args:
            file: A T5 or SEC sector file, or a spreadsheet as CSV, .xlsx or .ods.
            sector: Its name or abbreviation on Traveller Map; with a file, what to call the file's sector.
            milieu: The era on Traveller Map (M1105 unless given).
            bases: Whose letters a file uses. In Cepheus Engine's, P is a pirate base, and G a scout and a pirate one.
        """
        return await world_import.import_worlds(turn, file, sector, milieu, bases)

    @command(LOOK, suggest=NAME)
    async def show(self, turn: Turn, name: WorldName | None = None) -> Card:
        """Show a world's law record: level, bans, odds, visits, impounded lots and who has a record.

        Args:
            name: The world (the ship's unless given).
        """
        world = await lookup.world(turn, name)
        return turn.view(worlds.world_card(turn.game, world, await turn.log.about_world(world.id, worlds.HISTORY)))

    @command(LOOK)
    async def list(self, turn: Turn, page: Page = 1) -> Card:
        """List the known worlds, nearest first.

        Args:
            page: Further out.
        """
        return await _listing(turn, page)

    @button(LOOK, buttons.WORLD_PAGES)
    async def turn_page(self, turn: Turn, pressed: Press) -> Card:
        """Turn a page of the list of worlds."""
        return replace(await _listing(turn, page_of(pressed)[0]), turns_page=True)

    @command(LOOK, costly=True, suggest={**NAME, "to": suggestions.worlds})
    async def map(
        self,
        turn: Turn,
        name: WorldName | None = None,
        radius: Range[int, 1, 6] | None = None,
        to: WorldName | None = None,
        voyage: bool = False,
    ) -> Card:
        """Draw a hex map around the ship, or of a route.

        Args:
            name: Centre it on another world or hex.
            radius: How many parsecs it reaches (2 to 6, by the ship's jump, unless given).
            to: Draw the route to this world.
            voyage: Draw the ship's track over the whole campaign, with dates.
        """
        if voyage and (name or radius or to):
            raise Refusal("The voyage sets its own map. Give `voyage` by itself.", code="conflicting_options")
        if voyage:
            return await voyages.voyage(turn)
        destination = None if to is None else await lookup.place(turn, to)
        return await voyages.hex_map(turn, await lookup.place(turn, name), radius, destination)

    @button(LOOK, buttons.ROUTE_MAP, costly=True)
    async def route_map(self, turn: Turn, pressed: Press) -> Card:
        """Draw a planned route on the map."""
        to = await voyages.destination(turn, pressed.token)
        return await voyages.hex_map(turn, await lookup.place(turn, None), None, to)

    @command(REFEREE, suggest={"name": suggestions.own_sectors})
    async def sector(
        self, turn: Turn, name: Name, x: SectorPlace | None = None, y: SectorPlace | None = None, remove: bool = False
    ) -> Card:
        """Show or set a sector's place among sectors, so that distances cross its edges.

        Args:
            name: The sector.
            x: As Traveller Map counts: it grows to trailing.
            y: It grows to rimward.
            remove: Take its place away.
        """
        return await turn.play(sectors.set_place, name, x, y, remove, await turn.worlds.sectors())

    @button(REFEREE, buttons.NEIGHBOUR, costly=True)
    async def import_neighbour(self, turn: Turn, pressed: Press) -> Card:
        """Import the neighbouring sector from Traveller Map, when the ship is near its edge."""
        x, y = map(int, pressed.token.split("|"))
        return await world_import.import_neighbour(turn, x, y)

    @command(LOOK, costly=True)
    async def export(self, turn: Turn) -> Card:
        """Export every world as a tab-separated file, which /world import reads back."""
        known = await turn.worlds.all()
        if not known:
            raise Refusal(
                "There are no worlds to export. The referee adds them with `/world add` or `/world import`.",
                code="no_worlds",
            )
        file = File("worlds.tab", await asyncio.to_thread(sector_files.write, known))
        return turn.view(Card(f"Exported {formatting.count(len(known), 'world')}", files=[file]))


async def _listing(turn: Turn, page: int) -> Card:
    """Return one page of `/world list`, with the buttons that turn it."""
    total = turn.stored.worlds
    pages = require_page(page, total, worlds.PAGE, "list")
    card = worlds.listing(turn.game, await lookup.listing(turn, "", worlds.PAGE, (page - 1) * worlds.PAGE), total)
    return turn.view(
        replace(
            card, buttons=page_buttons(buttons.WORLD_PAGES, page, page < pages), footer=f"page {page:,} of {pages:,}"
        )
    )


async def _known_spelling(turn: Turn, sector: str | None) -> str | None:
    """Return a typed sector name as the campaign already spells it, or None if none was typed."""
    return None if sector is None else sectors.spelling(turn.game, sector, await turn.worlds.sectors())
