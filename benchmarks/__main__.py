"""Measure the real bot against a stand-in for Discord on this machine, and print the tables of docs/benchmarks.md."""

import asyncio
import os
import platform
import sqlite3
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from benchmarks import data
from benchmarks.measures import p99, peak_mib, timed
from benchmarks.stalls import pictures, stalls
from benchmarks.startup import startup
from benchmarks.taps import taps
from bot.files import sector_files
from rules.battles import forecast, standoffs
from rules.engine import editions
from tests.harness import open_game
from tests.loopback import Discord, open_discord, text_of

CHANNELS, SECONDS, ROUNDS = 200, 4, 15
REPEATS = 150
BATTLES = [("A", "3 pulse, 2 beam", "pirate"), ("C", "1 beam", "MP"), ("C", "3 missile, 3 pulse, 3 beam, 3 beam", "CP")]
COMMANDS: list[tuple[str, dict[str, Any]]] = [
    ("lsu week", {"force": True}),
    ("undo", {}),
    ("status", {}),
    ("roll", {"dice": "2D"}),
    ("customs", {"law": "0", "lots": 3}),
    ("jump", {"to": "Halcyon"}),
    ("undo", {}),
    ("world show", {}),
    ("world list", {}),
    ("log show", {}),
]


async def load(discord: Discord, line: str, options: dict[str, Any]) -> tuple[float, float]:
    """Have every channel send a command again as soon as it is answered. Return the commands a second, and the p99."""
    times: list[float] = []
    start = perf_counter()

    async def channel(number: int) -> None:
        while perf_counter() < start + SECONDS:
            sent = perf_counter()
            answer = await discord.slash(line, options, channel=number, user=number)
            times.append(perf_counter() - sent)
            assert not answer.get("flags"), text_of(answer)  # a refusal would be cheaper than the real work

    await asyncio.gather(*map(channel, range(1, CHANNELS + 1)))
    return len(times) / (perf_counter() - start), p99(times)


async def throughput(folder: Path) -> None:
    """Compare Purser's rate, p99 and memory under load with those of a bot that only rolls dice."""
    async with (
        open_discord() as baseline_discord,
        open_discord() as purser_discord,
        baseline_discord.running(module="benchmarks.baseline", log=folder / "baseline.log") as baseline,
        purser_discord.running("serve", "--db", folder / "busy.db", log=folder / "busy.log") as purser,
    ):
        baseline_discord.record = purser_discord.record = False
        for number in range(1, CHANNELS + 1):
            await purser_discord.slash("campaign sample", {"books": True}, channel=number, user=number)
            # A full purse keeps arrears from piling up, which would make each round more work than the last.
            await purser_discord.slash("money add", {"amount": "90MCr"}, channel=number, user=number)
        rounds = [
            (await load(baseline_discord, "roll", {}), await load(purser_discord, "lsu week", {"force": True}))
            for _ in range(ROUNDS)
        ]
        print("| Bot | Commands a second | p99 | Peak memory |\n|---|---|---|---|")
        for index, (name, process) in enumerate((("Only rolls 2D", baseline), ("Purser, `/lsu week`", purser))):
            rate, worst = statistics.median(each[index][0] for each in rounds), max(each[index][1] for each in rounds)
            print(f"| {name} | {rate:,.0f} | {1000 * worst:.0f} ms | {peak_mib(process.pid)} MiB |")
        ratios = [ours[0] / theirs[0] for theirs, ours in rounds]
        spread = f"from {min(ratios):.2f} to {max(ratios):.2f}"
        print(f"\nThe ratio of the rates in a round is a median {statistics.median(ratios):.3f}, {spread}.")


async def growth(folder: Path) -> None:
    """Compare a new campaign with a very large one, to show whether commands slow down as a campaign grows."""
    async with open_discord() as new, open_discord() as old:
        new.record = old.record = False
        for discord, name in ((new, "new"), (old, "old")):
            async with discord.running("serve", "--db", folder / f"{name}.db", log=folder / f"{name}.log"):
                for channel in (1, 2):
                    await discord.slash("campaign sample", channel=channel)
                for _ in range(3):
                    for line, options in COMMANDS:
                        await discord.slash(line, options)
        await data.grow(folder / "old.db", str(old.servers[0]), "1", log=100_000, charted=20_000, neighbours=10_000)
        async with (
            new.running("serve", "--db", folder / "new.db", log=folder / "new.log"),
            old.running("serve", "--db", folder / "old.db", "--keep-backups", 0, log=folder / "old.log") as process,
        ):
            await compare(new, old)
            await long_jobs(old)
            print(f"Peak memory after those pictures and exports: {peak_mib(process.pid)} MiB")


async def compare(new: Discord, old: Discord) -> None:
    """Print each command's median time in the new campaign and in the large one."""
    times: dict[str, tuple[list[float], list[float]]] = {line: ([], []) for line, _ in COMMANDS}
    for _ in range(REPEATS):
        for line, options in COMMANDS:
            for discord, samples in zip((new, old), times[line], strict=True):
                samples.append(await timed(partial(discord.slash, line, options)))
    print("\n| Command | New campaign | Large campaign | Ratio |\n|---|---|---|---|")
    for line, both in times.items():
        small, large = map(statistics.median, both)
        print(f"| `/{line}` | {1000 * small:.2f} ms | {1000 * large:.2f} ms | {large / small:.2f} |")


async def long_jobs(old: Discord) -> None:
    """Time the slowest commands in the large campaign, and how long they hold up another channel."""
    print("\n| In the large campaign | Takes | Slowest `/lsu week` in another channel meanwhile |\n|---|---|---|")
    jobs = [("log search", {"text": "absent"}), ("log export", {}), ("campaign export", {}), ("world export", {})]
    for line, options in [*jobs, ("world map", {}), ("log dice", {})]:
        job = asyncio.create_task(timed(partial(old.ask, old.command(line, options), 300)))
        others = []
        while not job.done():
            others.append(await timed(partial(old.slash, "lsu week", {"force": True}, channel=2)))
            await asyncio.sleep(0.02)
        print(f"| `/{line}` | {job.result():.2f} s | {1000 * max(others):.0f} ms |")
    typed = ["", "k", "ka", "telan", "zzz", "0405"] * 20
    times = [await timed(partial(old.slash, "jump", {"to": text}, focus="to")) for text in typed]
    median = statistics.median(times)
    print(f"\nAutocomplete over 20,000 worlds: median {1000 * median:.0f} ms, p99 {1000 * p99(times):.0f} ms")
    print(f"`/odds` for 40 lots, not cached: {1000 * await timed(partial(old.slash, 'odds', {'lots': 40})):.0f} ms")


async def importing(folder: Path) -> None:
    """Time the import of a sector that has a world in every hex."""
    async with open_game(folder) as game:
        file = game.file("full.tab", sector_files.write(data.sector("Full", 1280)))
        seconds = await timed(partial(game, f"/world import file:{file}\n= says 1,280 added"))
        print(f"Importing a sector with a world in all 1,280 hexes: {1000 * seconds:.0f} ms")


async def trading(folder: Path) -> None:
    """Time `/trade next` with as many worlds in range as there can be."""
    async with open_game(folder) as game:
        file = game.file("full.tab", sector_files.write(data.sector("Dense", 1280)))
        for edition in ("mongoose", "classic", "cepheus"):
            await game(f"in {edition}\n/campaign sample books:true edition:{edition}\n/world import file:{file}")
            await game("/world edit name:1620 uwp:A788A99-C here:true\n/ship edit type:R jump:6")
            seconds = await timed(partial(game, "/trade next\n= says page 1 of 42"))
            print(
                f"`/trade next` in {edition}, at jump 6 with 126 worlds in range, not cached: {1000 * seconds:.0f} ms"
            )


async def battles(folder: Path) -> None:
    """Time the forecast of a fight between ships, with nothing cached, for short fights and the longest."""
    async with open_game(folder) as game:
        for number, (own, turrets, foe) in enumerate(BATTLES):
            await game(f"in {number}\n/campaign sample\n/ship edit type:{own}\n/ship arm turrets:{turrets} free:true")
            await game(f"dice 4 4\n/encounter ship:{foe}")
            state, _ = await game.state()
            times = []
            for _ in range(5):
                for cached in (forecast.of, forecast._damage, forecast._shuffled):
                    cached.cache_clear()
                start = perf_counter()
                forecast.of(*standoffs.sides(state, state.visit.standoff.foe), editions.of(state))
                times.append(perf_counter() - start)
            print(f"The chance of type {own} with {turrets} against {foe}: {1000 * statistics.median(times):.0f} ms")


async def routing(folder: Path) -> None:
    """Time the planning of a route across three sectors, in a campaign of many worlds."""
    async with open_game(folder) as game:
        await game("/campaign sample books:true")
        stored = (await game.turn()).stored
        await data.grow(game.db.path, stored.server, stored.channel, log=0, charted=18_750, neighbours=1)
        for number in range(37):
            await game(f"/world sector name:Sector {number} x:{number % 7} y:{1 + number // 7}")
        for x, path in enumerate(data.three_sectors(folder)):
            await game(f'/world import file:"{path}" sector:Real {x}\n/world sector name:Real {x} x:{x} y:0')
        _, known = await game.state()
        start = min((world for world in known if world.sector == "Real 0"), key=lambda world: world.hex)
        goal = max((world for world in known if world.sector == "Real 2"), key=lambda world: world.hex)
        await game(f"/world edit name:{start.hex} Real 0 here:true")
        print(f"Routes from corner to corner of three sectors, among {len(known):,} worlds:")
        for design in ("A2", "T"):
            await game(f"/ship edit type:{design}")
            line = f"/lsu plan to:{goal.hex} Real 2"
            seconds = statistics.median([await timed(partial(game, line)) for _ in range(5)])
            print(f"type {design}, {(await game(line)).card.title}: {1000 * seconds:.0f} ms")


async def main() -> None:
    """Run the benchmarks that are named on the command line, or else all of them."""
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, {versions}\n")
    for part in (taps, startup, throughput, growth, importing, trading, battles, routing, stalls, pictures):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            with tempfile.TemporaryDirectory(dir=".") as folder:  # /tmp may be in memory, where fsync is free
                await part(Path(folder).resolve())


if __name__ == "__main__":
    asyncio.run(main())
