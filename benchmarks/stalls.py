"""Measure how long the heaviest work in one channel holds up play in another, and the memory that pictures take."""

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
    """Time a heavy job while another channel keeps playing, and print a row with that channel's slowest answers.

    Each of the other channel's maps is asked for by a new user, since there is a limit on each user's maps.
    """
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
    """Send commands and press buttons as one user in one channel, allowing a long time for each answer."""

    def __init__(self, discord: Discord, channel: int) -> None:
        self.discord, self.channel, self.user = discord, channel, 1

    async def __call__(self, line: str, expected: str = "", **options: Any) -> Any:
        """Send a command, check that its answer has the `expected` text, and return the answer."""
        answer = await self.discord.ask(self.discord.command(line, options, channel=self.channel, user=self.user), 900)
        assert expected in text_of(answer), text_of(answer)
        return answer

    async def press(self, message: Any, label: str) -> None:
        await self.discord.ask(self.discord.press(message, label, channel=self.channel, user=self.user), 900)


async def stalls(folder: Path) -> None:
    """Print the table of heavy jobs, and of how long each holds up another channel."""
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
            await _time_uploads(discord, files)
            print(f"| Peak memory so far | {peak_mib(process.pid)} MiB | | |")
            await _time_huge_entries(discord, burns)
            await _time_long_log(discord, long)


async def _time_uploads(discord: Discord, busy: Busy) -> None:
    """Time huge and junk uploads, and many large maps at once."""
    junk = ("a.csv", b"Port,Roll,Ship\n" + b"x,y\n" * 1_300_000)
    await meanwhile(discord, "A 5 MB encounter table of junk", partial(busy, "campaign table", "lines", file=junk))
    junk = ("a.sec", b"0101 A1 x\n" * 39_000)
    await meanwhile(discord, "A sector file of junk", partial(busy, "world import", "Nothing changed", file=junk))
    sheet = ("a.json", data.foundry_export(items=1_400))
    await meanwhile(discord, "A Foundry export of 1,400 items", partial(busy, "crew import", "joins", file=sheet))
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


async def _time_huge_entries(discord: Discord, busy: Busy) -> None:
    """Fill a log with entries of 1,000 throws each, and time reading it, exporting it and the longest wait."""
    for number in range(6):
        await busy("crew add", name=f"{number} " + "x" * 78, endurance=30)
    for name in ("Ilse", "Dov", "Mara", "Tam"):
        await busy("crew edit", name=name, endurance=30)

    async def burn() -> None:
        for _ in range(200):
            await busy("ship burn", "nobody blacks out", g=6, rounds=100)

    await meanwhile(discord, "200 burns of 1,000 throws", burn)
    await meanwhile(discord, "A page of that log", partial(busy, "log show", "The log"))
    for line in ("log export", "campaign export"):
        await meanwhile(discord, f"`/{line}` of those", partial(busy, line))
    await meanwhile(discord, "The longest `/wait` with bills", partial(busy, "wait", "pass", days=9000, force=True))


async def _time_long_log(discord: Discord, busy: Busy) -> None:
    """Time searching, exporting, importing and deleting a campaign with a very long log."""
    await meanwhile(discord, "`/log search` in 400,000 entries", partial(busy, "log search", text="absent"))
    await meanwhile(discord, "`/campaign export` of those", partial(busy, "campaign export", "Exported"))
    exported = ("a.jsonl.gz", discord.uploads["marigold.jsonl.gz"])
    assert gzip.decompress(exported[1]).count(b"\n") > LONG_LOG
    await meanwhile(discord, "Importing that", partial(Busy(discord, 5), "campaign import", "Imported", file=exported))
    await meanwhile(discord, "Deleting them", partial(busy.press, await busy("campaign delete"), "Delete"))


async def pictures(folder: Path) -> None:
    """Print the bot's peak memory before it draws any picture, and after it has drawn many."""
    async with (
        open_discord() as discord,
        discord.running("serve", "--db", folder / "a.db", log=folder / "log") as process,
    ):
        discord.record = False
        await discord.slash("campaign sample", {"books": True})
        for line in ("lsu week", "trade market", "encounter", "trade next", "log show"):
            await discord.slash(line)
        peak_before = peak_mib(process.pid)
        for number in range(PICTURES):
            answer = await discord.slash(("world map", "log dice", "books show")[number % 3], user=next(USERS))
            assert answer["attachments"]
        print(f"Peak memory: {peak_before} MiB before any picture, {peak_mib(process.pid)} MiB after {PICTURES:,}")
