"""A campaign's worlds."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from bot.storage.database import Database, Reader
from bot.storage.documents import WORLD, checked_json
from rules.core import parsing
from rules.core.state.world import World

CHUNK = 1_000


def as_json(worlds: Iterable[tuple[int, World | None]]) -> str:
    """The form that saves.sql takes and undo copies keep: each id with its world, or alone to remove it."""
    rows: list[list[object]] = []
    for id, world in worlds:
        if world:
            rows.append([id, world.sector, world.hex, parsing.fold(world.label), checked_json(WORLD, world)])
        else:
            rows.append([id])
    return json.dumps(rows)


async def insert(db: Database, campaign: int, worlds: list[World]) -> None:
    query = """INSERT INTO worlds (campaign, id, sector, hex, folded, document)
               SELECT ?, value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4 FROM json_each(?)"""
    await db.write(query, (campaign, as_json((world.id, world) for world in worlds)))


@dataclass(frozen=True)
class Worlds:
    db: Reader
    campaign: int

    async def _select(self, condition: str, *values: object) -> list[World]:
        query = f"SELECT document FROM worlds WHERE campaign = ? AND {condition}"
        return [WORLD.validate_json(document) for (document,) in await self.db.rows(query, (self.campaign, *values))]

    async def get(self, id: int) -> World | None:
        return next(iter(await self._select("id = ?", id)), None)

    async def latest(self) -> World | None:
        return next(iter(await self._select("true ORDER BY id DESC LIMIT 1")), None)

    async def named(self, name: str) -> list[World]:
        return await self._select("folded = ?", parsing.fold(name))

    async def at(self, hex: str) -> list[World]:
        """In any sector."""
        return await self._select("hex = ?", hex)

    async def like(self, world: World) -> list[World]:
        """Those with its name or its place."""
        placed = await self._select("sector = ? AND hex = ?", world.sector, world.hex) if world.hex else []
        return placed + await self.named(world.label)

    async def in_sector(self, sector: str, containing: str = "") -> list[World]:
        wanted = parsing.fold(containing)
        return await self._select("sector = ? AND (instr(folded, ?) OR hex = ?)", sector, wanted, wanted)

    async def around(self, centre: World, reach: int) -> list[World]:
        """In the square of hexes that holds everything within `reach` parsecs."""
        column, row = int(centre.hex[:2]), int(centre.hex[2:])
        columns = f"{max(column - reach, 0):02}00", f"{column + reach:02}99"
        condition = "sector = ? AND hex BETWEEN ? AND ? AND abs(substr(hex, 3) - ?) <= ?"
        return await self._select(condition, centre.sector, *columns, row, reach)

    async def outside_sector(self, sector: str | None, containing: str, limit: int, offset: int = 0) -> list[World]:
        condition = "instr(folded, ?) AND sector IS NOT ? ORDER BY folded LIMIT ? OFFSET ?"
        return await self._select(condition, parsing.fold(containing), sector, limit, offset)

    async def naval_bases(self, sector: str) -> list[World]:
        return await self._select("sector = ? AND document ->> 'naval'", sector)

    async def folded_names(self) -> list[str]:
        return [
            name for (name,) in await self.db.rows("SELECT folded FROM worlds WHERE campaign = ?", (self.campaign,))
        ]

    async def all(self) -> list[World]:
        found: list[World] = []
        while chunk := await self._select("id > ? ORDER BY id LIMIT ?", found[-1].id if found else -1, CHUNK):
            found += chunk
        return found
