"""The most that one channel can do, while another keeps playing."""

import asyncio
import gzip
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks import data
from benchmarks.measures import Ask, peak_mib, timed
from bot.files import sector_files
from tests.loopback import Discord, open_discord, text_of

LONG_LOG = 400_000
PICTURES = 1_000
USERS = count(1000)


async def meanwhile(discord: Discord, what: str, ask: Ask) -> None:
    """Prints a row. The other channel has a new user for each map, as there is a limit for each."""
    job = asyncio.create_task(timed(ask))
    weeks, maps = [], []

    async def draw() -> None:
        while not maps or not job.done():
            maps.append(await timed(partial(discord.slash, "world map", channel=2, user=next(USERS))))
            await asyncio.sleep(0.5)

    drawing = asyncio.create_task(draw())
    while not job.done():
        weeks.append(await timed(partial(discord.slash, "lsu week", {"force": True}, channel=2)))
        await asyncio.sleep(0.02)
    await drawing
    print(f"| {what} | {job.result():.1f} s | {1000 * max(weeks):.0f} ms | {max(maps):.1f} s |", flush=True)


class Busy:
    """A channel, and the user who types in it."""

    def __init__(self, discord: Discord, channel: int) -> None:
        self.discord, self.channel, self.user = discord, channel, 1

    async def __call__(self, line: str, expected: str = "", **options: Any) -> Any:
        answer = await self.discord.ask(self.discord.command(line, options, channel=self.channel, user=self.user), 900)
        assert expected in text_of(answer), text_of(answer)
        return answer

    async def press(self, message: Any, label: str) -> None:
        await self.discord.ask(self.discord.press(message, label, channel=self.channel, user=self.user), 900)


async def stalls(folder: Path) -> None:
    async with open_discord() as discord:
        discord.record = False
        serving = partial(discord.running, "serve", "--db", folder / "a.db", "--keep-backups", 0, log=folder / "log")
        long, files, burns = (Busy(discord, channel) for channel in (1, 3, 4))
        files.user, burns.user = 3, 4
        async with serving():
            await discord.slash("campaign sample", channel=2)
            for busy in (long, files, burns):
                await busy("campaign sample", books=True)
            for line in ("lsu week", "trade market", "encounter"):
                await long(line)
        await data.grow(folder / "a.db", str(discord.servers[0]), "1", log=LONG_LOG, charted=500, neighbours=1)
        async with serving() as process:
            await discord.slash("world map", channel=2)
            print("| One channel | Takes | Another's slowest `/lsu week` | and map |\n|---|---|---|---|")
            await _files(discord, files)
            print(f"| Peak memory so far | {peak_mib(process.pid)} MiB | | |")
            await _burns(discord, burns)
            await _long_log(discord, long)


async def _files(discord: Discord, busy: Busy) -> None:
    junk = ("a.csv", b"Port,Roll,Ship\n" + b"x,y\n" * 1_300_000)
    await meanwhile(discord, "A 5 MB encounter table of junk", partial(busy, "campaign table", "lines", file=junk))
    junk = ("a.sec", b"0101 A1 x\n" * 39_000)
    await meanwhile(discord, "A sector file of junk", partial(busy, "world import", "Nothing changed", file=junk))
    rows = "".join(f"010{row},W,A788899-C,S{number}\n" for number in range(4995) for row in (1, 2, 3, 4))
    many = ("a.csv", f"Hex,Name,UWP,Sector\n{rows}".encode())
    await meanwhile(discord, "Importing 5,000 sectors", partial(busy, "world import", "19,980 added", file=many))
    await meanwhile(discord, "Importing them again", partial(busy, "world import", "19,980 unchanged", file=many))
    await meanwhile(discord, "Undoing that import", partial(busy, "undo", "Undone"))
    dense = ("a.tab", sector_files.write(data.sector("Dense", 1280)))
    await busy("world import", file=dense)
    await busy("world edit", name="1620", here=True)
    busy.user = 5

    async def twelve_maps() -> None:
        await asyncio.gather(*(busy("world map", "Around", radius=6) for _ in range(12)))

    await meanwhile(discord, "Twelve maps of radius 6 at once", twelve_maps)


async def _burns(discord: Discord, busy: Busy) -> None:
    for number in range(6):
        await busy("crew add", name=f"{number} " + "x" * 78, endurance=30)
    for name in ("Ilse", "Dov", "Mara", "Tam"):
        await busy("crew edit", name=name, endurance=30)

    async def burn() -> None:
        for _ in range(200):
            await busy("ship burn", "nobody blacks out", g=6, rounds=100)

    await meanwhile(discord, "200 burns of 1,000 throws", burn)
    await meanwhile(discord, "A page of that log", partial(busy, "log show", "Log"))
    for line in ("log export", "campaign export"):
        await meanwhile(discord, f"`/{line}` of those", partial(busy, line))
    await meanwhile(discord, "The longest `/wait` with bills", partial(busy, "wait", "pass", days=9000, force=True))


async def _long_log(discord: Discord, busy: Busy) -> None:
    await meanwhile(discord, "`/log search` in 400,000 entries", partial(busy, "log search", text="absent"))
    await meanwhile(discord, "`/campaign export` of those", partial(busy, "campaign export", "Exported"))
    exported = ("a.jsonl.gz", discord.uploads["marigold.jsonl.gz"])
    assert gzip.decompress(exported[1]).count(b"\n") > LONG_LOG
    await meanwhile(discord, "Importing that", partial(Busy(discord, 5), "campaign import", "Imported", file=exported))
    await meanwhile(discord, "Deleting them", partial(busy.press, await busy("campaign delete"), "Delete"))


async def pictures(folder: Path) -> None:
    async with (
        open_discord() as discord,
        discord.running("serve", "--db", folder / "a.db", log=folder / "log") as process,
    ):
        discord.record = False
        await discord.slash("campaign sample", {"books": True})
        for line in ("lsu week", "trade market", "encounter", "trade next", "log show"):
            await discord.slash(line)
        without = peak_mib(process.pid)
        for number in range(PICTURES):
            answer = await discord.slash(("world map", "log dice", "books show")[number % 3], user=next(USERS))
            assert answer["attachments"]
        print(f"Peak memory: {without} MiB before any picture, {peak_mib(process.pid)} MiB after {PICTURES:,}")
