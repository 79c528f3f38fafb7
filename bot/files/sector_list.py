"""Fetch Traveller Map's list of the sectors that have data, and cache it in the database for a day."""

import asyncio
import time
from dataclasses import dataclass
from typing import Annotated

from annotated_types import MinLen
from pydantic import TypeAdapter, ValidationError

from bot.files import traveller_map
from bot.storage.database import Database
from rules.basics import limits, parsing
from rules.basics.refusal import Refusal

KEPT = 86_400  # seconds
KEPT_AFTER_A_FAILURE = 3_600


@dataclass(frozen=True)
class _Name:
    Text: str


@dataclass(frozen=True)
class Listed:
    """Describe one sector in the list. The fields are spelt as in Traveller Map's JSON."""

    X: int
    Y: int
    Names: Annotated[list[_Name], MinLen(1)]
    Abbreviation: str | None = None

    @property
    def name(self) -> str:
        return parsing.tidy(self.Names[0].Text)[: limits.NAME]

    @property
    def label(self) -> str:
        """Return the sector's name, with its abbreviation if it has one."""
        return f"{self.name} ({parsing.tidy(self.Abbreviation)})" if self.Abbreviation else self.name


@dataclass(frozen=True)
class _Universe:
    """Hold Traveller Map's answer, in the form in which it is cached."""

    Sectors: list[Listed]
    until: float = 0  # added by Purser: the Unix time at which to fetch it again


_UNIVERSE = TypeAdapter(_Universe)
_fetching: dict[tuple[Database, str], asyncio.Task[list[Listed]]] = {}


async def listed(db: Database, address: str, milieu: str = traveller_map.MILIEU, insist: bool = False) -> list[Listed]:
    """Return the sectors, from the cache if it is fresh.

    After a failed fetch this is the last good list, or else empty. With `insist`, an empty one is fetched again at
    once.
    """
    stored = await db.setting(f"sectors {milieu}")
    cached = _UNIVERSE.validate_json(stored) if stored else _Universe([])
    if time.time() < cached.until and (cached.Sectors or not insist):
        return cached.Sectors
    # Autocomplete calls this on each keystroke, so the calls share one fetch, which goes on if they are cancelled.
    if (db, milieu) not in _fetching:
        task = _fetching[db, milieu] = asyncio.create_task(_renew(db, address, milieu, cached.Sectors))
        task.add_done_callback(lambda _: _fetching.pop((db, milieu)))
    return await asyncio.shield(_fetching[db, milieu])


async def _renew(db: Database, address: str, milieu: str, before: list[Listed]) -> list[Listed]:
    """Fetch the list and cache it. If the fetch fails, cache the previous list again."""
    try:
        found = _Universe(await fetch(address, milieu), time.time() + KEPT)
    except Refusal:
        found = _Universe(before, time.time() + (KEPT if before else KEPT_AFTER_A_FAILURE))
    await db.put_settings({f"sectors {milieu}": _UNIVERSE.dump_json(found).decode()})
    return found.Sectors


async def fetch(address: str, milieu: str = traveller_map.MILIEU) -> list[Listed]:
    """Download the list of sectors, sorted by name."""
    body = await traveller_map.get(address, "/api/universe", {"milieu": milieu, "requireData": "1"}, "sectors")
    try:
        found = _UNIVERSE.validate_json(body).Sectors
    except ValidationError:
        raise Refusal("Traveller Map's list of sectors could not be read.", code="map_list_unreadable") from None
    return sorted((sector for sector in found if sector.name), key=lambda sector: sector.name)
