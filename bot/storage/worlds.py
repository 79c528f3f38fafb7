"""Store and look up a campaign's worlds."""

import json
from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from itertools import count, zip_longest

from bot.storage.database import Columns, Database, Reader, Row
from bot.storage.documents import checked_json, form_of
from rules.basics import parsing
from rules.basics.records import quick
from rules.state.world import World
from rules.worlds import hexes
from rules.worlds.hexes import Chart, Point, Window

CHUNK = 1_000
RINGS = (4, 16, 64, 10**9)  # parsecs to search in turn. The first usually holds a page, and spares reading the rest
_PARCEL_NUMBERS = count()


def _parsed(document: str) -> World:
    return form_of(World).validate_json(document)


def as_rows(worlds: Iterable[tuple[int, World | None]]) -> list[Row]:
    """Turn ids and their worlds into rows. A row with only an id removes that world. Undo copies keep these as JSON."""
    return [
        (id, world.sector, world.hex, parsing.fold(world.label), checked_json(form_of(World), world))
        if world
        else (id,)
        for id, world in worlds
    ]


def _columns(row: Row) -> Columns:
    return dict(zip_longest(("id", "sector", "hex", "folded", "document"), row))


async def insert(db: Database, campaign: int, worlds: list[World]) -> None:
    for start in range(0, len(worlds), CHUNK):
        rows = as_rows((world.id, world) for world in worlds[start : start + CHUNK])
        await db.insert("worlds", [_columns(row) | {"campaign": campaign} for row in rows])


@asynccontextmanager
async def staged_for_save(db: Database, rows: Sequence[Row]) -> AsyncIterator[int]:
    """Put changed worlds in a temporary table for saves.sql, and yield the parcel number that finds them.

    They are written a chunk at a time, so that the save itself holds nobody up for long.
    """
    parcel = next(_PARCEL_NUMBERS)
    try:
        for start in range(0, len(rows), CHUNK):
            chunk = rows[start : start + CHUNK]
            await db.insert("changed_worlds", [_columns(row) | {"parcel": parcel} for row in chunk])
        yield parcel
    finally:
        await db.write("DELETE FROM changed_worlds WHERE parcel = ?", (parcel,))


class _Sector(Mapping[str, World]):
    """Map a sector's hexes to worlds. Each is parsed only when it is asked for, since a route meets few of them."""

    def __init__(self, hexes: str, documents: str) -> None:
        self._documents = dict(zip(hexes.split(), documents.split("\n"), strict=True))

    def __getitem__(self, hex: str) -> World:
        return _parsed(self._documents[hex])

    def __iter__(self) -> Iterator[str]:
        return iter(self._documents)

    def __len__(self) -> int:
        return len(self._documents)


@quick
class Worlds:
    """Query one campaign's worlds."""

    db: Reader
    campaign: int

    async def _select(self, condition: str, *values: object) -> list[World]:
        query = f"SELECT document FROM worlds WHERE campaign = ? AND {condition}"
        return [_parsed(document) for (document,) in await self.db.rows(query, (self.campaign, *values))]

    async def get(self, id: int) -> World | None:
        return next(iter(await self._select("id = ?", id)), None)

    async def latest(self) -> World | None:
        """Return the world that was added last."""
        return next(iter(await self._select("true ORDER BY id DESC LIMIT 1")), None)

    async def best_ports(self, limit: int) -> list[World]:
        """Return the worlds with the best starports, breaking ties by the larger population."""
        port, population = "replace(substr(document ->> 'uwp', 1, 1), '?', 'Z')", "substr(document ->> 'uwp', 5, 1)"
        return await self._select(f"true ORDER BY {port}, {population} DESC LIMIT ?", limit)

    async def named(self, name: str) -> list[World]:
        """Return the worlds with this name, ignoring case and accents."""
        return await self._select("folded = ?", parsing.fold(name))

    async def at(self, hex: str) -> list[World]:
        """Return the worlds at this hex, in any sector."""
        return await self._select("hex = ?", hex)

    async def like(self, world: World) -> list[World]:
        """Return the worlds that have this world's name, or its sector and hex."""
        placed = await self._select("sector = ? AND hex = ?", world.sector, world.hex) if world.hex else []
        return placed + await self.named(world.label)

    async def _within(self, windows: list[Window], condition: str = "true", *values: object) -> list[Row]:
        """Return the rows of the worlds that are inside these rectangles of hexes and meet an SQL condition."""
        if not windows:
            return []
        query = f"""WITH windows (name, first, last) AS (VALUES {",".join(["(?, ?, ?)"] * len(windows))})
                    SELECT sector, hex, folded, document FROM windows CROSS JOIN worlds
                    WHERE campaign = ? AND sector = name AND hex BETWEEN first AND last
                    AND substr(hex, 3) BETWEEN substr(first, 3) AND substr(last, 3) AND {condition}"""
        corners = [part for window in windows for part in (window.sector, window.first, window.last)]
        return await self.db.rows(query, (*corners, self.campaign, *values))

    async def around(self, chart: Chart, centre: Point, reach: int) -> list[World]:
        """Return the worlds in the square of hexes that holds everything within `reach` parsecs."""
        return [_parsed(row[-1]) for row in await self._within(chart.windows(centre, reach))]

    async def atlas(self, chart: Chart) -> dict[str, Mapping[str, World]]:
        """Return every world on the chart, by sector and hex.

        Fetching one row for each sector is several times quicker than one for each world.
        """
        query = """SELECT sector, group_concat(hex, ' '), group_concat(document, char(10)) FROM worlds
                   WHERE campaign = ? AND sector IN (SELECT value FROM json_each(?)) AND hex != '' GROUP BY sector"""
        rows = await self.db.rows(query, (self.campaign, json.dumps(list(chart.offsets))))
        return {sector: _Sector(hexes, documents) for sector, hexes, documents in rows}

    async def nearest(
        self, chart: Chart, centre: Point, limit: int, offset: int = 0, containing: str = "", naval: bool = False
    ) -> tuple[list[World], int]:
        """Return a page of the worlds on the chart, nearest first, and how many were found.

        If the page is full, the search may have stopped early, so there may be more than that.
        """
        wanted = parsing.fold(containing)
        condition = "(instr(folded, ?) OR hex = ?)" + (" AND document ->> 'naval'" if naval else "")
        for reach in RINGS:
            rows = await self._within(chart.windows(centre, reach), condition, wanted, wanted)
            ranked = [
                (hexes.parsecs(centre, chart.points(sector, [hex])[0]), folded, document)
                for sector, hex, folded, document in rows
            ]
            ranked = sorted(each for each in ranked if each[0] <= reach)
            if len(ranked) >= offset + limit:
                break
        return [_parsed(document) for _, _, document in ranked[offset : offset + limit]], len(ranked)

    async def by_name(
        self, outside: Collection[str], first: int | None, containing: str, limit: int, offset: int
    ) -> list[World]:
        """Return a page of worlds in order of name, except that the one with the id `first` leads.

        Worlds that have a hex in one of the sectors `outside` are left out.
        """
        condition = """instr(folded, ?) AND (hex = '' OR sector NOT IN (SELECT value FROM json_each(?)))
                       ORDER BY id IS NOT ?, folded LIMIT ? OFFSET ?"""
        return await self._select(condition, parsing.fold(containing), json.dumps(list(outside)), first, limit, offset)

    async def naval_bases(self, sector: str) -> list[World]:
        return await self._select("sector = ? AND document ->> 'naval'", sector)

    async def sectors(self) -> list[str]:
        query = "SELECT DISTINCT sector FROM worlds WHERE campaign = ?"
        return [name for (name,) in await self.db.rows(query, (self.campaign,))]

    async def folded_names(self) -> list[str]:
        """Return every world's name, without capitals or accents."""
        return [
            name for (name,) in await self.db.rows("SELECT folded FROM worlds WHERE campaign = ?", (self.campaign,))
        ]

    async def all(self) -> list[World]:
        found: list[World] = []
        while chunk := await self._select("id > ? ORDER BY id LIMIT ?", found[-1].id if found else -1, CHUNK):
            found += chunk
        return found
