"""Invent sectors and campaigns of any size for the benchmarks."""

import json
import random
from dataclasses import replace
from itertools import product
from pathlib import Path

from bot.files import sector_files
from bot.storage import campaigns, entries, worlds
from bot.storage.database import open_database
from rules.state.world import COLUMNS, ROWS, World
from tests.harness import SHARED

SYLLABLES = ["ka", "ro", "mi", "tel", "an", "dor", "is", "vu", "esh", "ny", "gal", "op"]


def sector(name: str, count: int, first_id: int = 0) -> list[World]:
    """Invent a sector of `count` worlds. The same name always gives the same worlds."""
    rng = random.Random(name)
    hexes = rng.sample(
        [f"{column:02}{row:02}" for column, row in product(range(1, COLUMNS + 1), range(1, ROWS + 1))], count
    )
    return [
        World(
            first_id + index,
            "".join(rng.choices(SYLLABLES, k=4)).capitalize(),
            f"{rng.choice('AABBCCCDEX')}{rng.randrange(10**6):06}-{rng.randrange(16):X}",
            hex,
            name,
            naval=rng.random() < 0.15,
            gas_giants=rng.randrange(4),
        )
        for index, hex in enumerate(hexes)
    ]


def three_sectors(folder: Path) -> list[Path]:
    """Return three sector files: real ones if they are at hand, or else invented ones of the usual density."""
    real = [SHARED / "sectors" / name for name in ("spinward-marches.tab", "knaeleng.sec", "yiklerzdanzh.sec")]
    if all(path.exists() for path in real):
        return real
    for path in real:
        (folder / path.name).write_bytes(sector_files.write(sector(path.stem, 450)))
    return [folder / path.name for path in real]


async def grow(path: Path, server: str, channel: str, *, log: int, charted: int, neighbours: int) -> None:
    """Grow a campaign to `log` entries and `charted` worlds, and copy it until there are `neighbours` campaigns."""
    async with open_database(path) as db:
        stored = await campaigns.load(db, server, channel)
        known = await worlds.Worlds(db, stored.id).all()
        # The ship's own sector is filled to the usual density first.
        taken = {world.hex for world in known}
        extra = [world for world in sector("Sample", 500) if world.hex not in taken]
        extra += [world for number in range(charted // 500) for world in sector(f"Sector {number}", 500)]
        extra = [replace(world, id=1000 + index) for index, world in enumerate(extra[: charted - len(known)])]
        await worlds.insert(db, stored.id, extra)

        played = await entries.Log(db, stored.id).numbered(2, stored.entries)
        for start in range(stored.position + 1, log + 1, 1000):
            numbers = range(start, min(start + 1000, log + 1))
            await entries.insert(
                db, [entries.row(stored.id, replace(played[n % len(played)], position=n, number=n)) for n in numbers]
            )
        await db.write(
            """UPDATE campaigns SET position = :log, entries = :log, worlds = :worlds,
               document = json_set(document, '$.campaign.serial', 100000) WHERE id = :id""",
            {"log": max(log, stored.position), "worlds": len(known) + len(extra), "id": stored.id},
        )
        await db.write(
            """WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < :count)
               INSERT INTO campaigns (id, server, channel, position, entries, document)
               SELECT abs(random()), server, 'other ' || n, 1, 1, document FROM copies, campaigns WHERE id = :id""",
            {"count": neighbours - 1, "id": stored.id},
        )


def foundry_export(items: int) -> bytes:
    """Make a twodsix character with this many items, each of about the 3 kB that Foundry writes for one."""
    names = ("strength", "dexterity", "endurance", "intelligence", "education", "socialStanding")
    fields = {f"field{number}": {"value": number, "label": "Text"} for number in range(30)}
    gear = [{"name": f"Item {number}", "type": "equipment", "system": fields} for number in range(items)]
    system = {"characteristics": {name: {"value": 7} for name in names}}
    return json.dumps({"name": "Yara", "type": "traveller", "system": system, "items": gear}, indent=2).encode()
