"""Takes a screenshot of each card of CARDS in simcord's copy of Discord, at desktop and phone width.

    pip install -e ".[screenshots]"
    python scripts/screenshots.py OUT_DIR [NAME ...]

Needs Chromium on PATH. The README's picture is OUT_DIR/desktop-customs.png.
"""

import asyncio
import shutil
import sys
import tempfile
from functools import partialmethod
from pathlib import Path
from typing import Any

import simcord
from playwright.async_api import BrowserType

from bot.discord_app.client import Purser
from bot.dispatch.dispatcher import Dispatcher
from bot.storage.database import open_database
from rules import ScriptedDice

WIDTHS = {"desktop": 620, "phone": 390}
# The picture's name, the dice, and a command with its options or the label of the latest such button.
CARDS: list[tuple[str, str, str, dict[str, Any]]] = [
    ("empty", "", "status", {}),
    ("help", "", "help", {}),
    ("help-topic", "", "help", {"topic": "arrest"}),
    ("help-commands", "", "help", {"topic": "commands"}),
    ("help-rulings", "", "help", {"topic": "rulings"}),
    ("sample", "", "campaign sample", {}),
    ("house-rules", "", "campaign rule", {}),
    ("table", "", "campaign table", {}),
    ("passengers", "", "passengers list", {}),
    ("passages", "", "money passages", {}),
    ("plan", "", "lsu plan", {"weeks": 30}),
    ("odds", "", "odds", {}),
    ("encounter", "3 4 5 3 3", "encounter", {}),
    ("pirate", "2 3", "encounter", {"ship": "pirate"}),
    ("local", "3 5 5 4 6 3 4 4", "encounter", {"ship": "local", "secret": True}),
    ("secrets", "", "log show", {"secret": True}),
    ("customs", "2 4 4 5", "customs", {"who": "Dov"}),
    ("arrest", "6 6 3 3 5 5 4 6 1 1 5 5 3 4 4 4", "Bribe 1", {}),
    ("status", "", "status", {}),
    ("trial", "3 3 3 4", "Trial in 16 days", {}),
    ("fine", "", "Fine", {}),
    ("week", "", "lsu week", {"weeks": 19}),
    ("stores", "", "lsu status", {}),
    ("buy", "2 3", "lsu buy", {}),
    ("route", "", "lsu plan", {"to": "Marrow"}),
    ("chart", "", "Chart", {}),
    ("world", "", "world show", {}),
    ("worlds", "", "world list", {}),
    ("map", "", "world map", {}),
    ("quote", "", "money quote", {"amount": "20k", "to": "Halcyon", "jumps": 1}),
    ("send", "3 4 2 2", "money send", {"amount": "20k", "to": "Halcyon", "jumps": 1}),
    ("money", "", "money show", {}),
    ("jump", "", "jump", {"to": "Ninefold"}),
    ("patrol", "4 4", "encounter", {"ship": "T"}),
    ("boarding", "3 3", "Let them board", {}),
    ("brig", "5 5 2 3", "Bribe 1", {}),
    ("raid", "", "world raid", {}),
    ("refuel", "", "ship refuel", {"kind": "skim"}),
    ("burn", "3 3 5 4", "ship burn", {"g": 4, "rounds": 2}),
    ("misjump", "6 6 2 3 4 5 3 3 3", "jump", {"to": "Tessaly"}),
    ("undo", "", "undo", {}),
    ("distress", "3", "ship distress", {}),
    ("lost", "6 6", "jump", {"to": "Tessaly", "inside": 10}),
    ("ship", "", "ship show", {}),
    ("crew", "", "crew list", {}),
    ("cargo", "", "cargo list", {}),
    ("roll", "4 5", "roll", {"dice": "2D+1 8+ spot the ambush"}),
    ("log", "", "log show", {}),
    ("dice", "", "log dice", {}),
    ("import", "", "world import", {"file": ("reach.csv", b"Name,Hex,UWP\n*Star*,0101,A788899-C\nBad,0102,A7")}),
    ("refusal", "", "jump", {"to": "Halcion"}),
    ("export", "", "campaign export", {}),
    ("forget", "", "campaign forget", {}),
    ("delete", "", "campaign delete", {}),
    ("deleted", "", "Delete it for good", {}),
    ("going-concern", "", "campaign sample", {"books": True}),
    ("offer", "4 4", "trade sell", {"lot": "Crystals", "broker": 1}),
    ("sold", "", "Sell", {}),
    ("landed", "6 6", "customs", {}),
    ("market", "1 3 2 4 5", "trade market", {}),
    ("bought", "", "trade buy", {}),
    ("next", "", "trade next", {}),
    ("traffic", "2 1 6 5 3 4 2 5 3 4 4 4 3 2 5 3 3 4 5 1 1 1", "trade traffic", {"to": "Halcyon"}),
    ("load", "", "trade load", {"to": "Halcyon"}),
    ("leaving", "", "jump", {"to": "Halcyon"}),
    ("arrival", "1 2 3 3 4 4", "Jump anyway", {}),
    ("fill", "", "ship refuel", {"kind": "refined"}),
    ("bills", "", "wait", {"days": 80}),
    ("books", "", "books show", {}),
]


async def main(out: Path, only: list[str]) -> None:
    out.mkdir(parents=True, exist_ok=True)
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    dice = ScriptedDice()
    with tempfile.TemporaryDirectory() as scratch:
        async with (
            open_database(Path(scratch, "purser.db")) as db,
            simcord.run(Purser(Dispatcher(db, dice, "http://127.0.0.1:9")), shard_count=1, settle_timeout=60) as env,
        ):
            env.backend.bot_user.name = "Purser"
            channel = env.create_guild().create_text_channel("marigold")
            user = env.guild.add_member(env.create_user("Referee"))
            shown = {}
            for name, faces, command, options in CARDS:
                dice.waiting += map(int, faces.split())
                if command[0].isupper():
                    message = next(card for card in reversed(shown.values()) if f"'{command}'" in str(card.components))
                    result = await user.click(message, label=command)
                else:
                    result = await user.slash(channel, command, **options)
                shown[name] = result.response or result.followups[-1]
            async with env.preview(channel, viewers=[user]) as preview:
                for name in only or shown:
                    for device, width in WIDTHS.items():
                        path = out / f"{device}-{name}.png"
                        await preview.screenshot(
                            path, target=shown[name], viewport=(width, 1400), allow_incomplete=True
                        )


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), sys.argv[2:]))
