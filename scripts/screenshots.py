"""Take a screenshot of each card of CARDS in simcord's copy of Discord, and print its height on a phone.

    python scripts/screenshots.py OUT_DIR [NAME ...]

Needs the test environment, and Chromium on PATH. The README's pictures are those named customs, load and attack.
"""

import asyncio
import shutil
import sys
import tempfile
from collections import deque
from functools import partialmethod
from pathlib import Path
from typing import Any

import simcord
from PIL import Image
from playwright.async_api import BrowserType

import cogs
from bot.discord_app.client import Purser
from bot.dispatch.dispatcher import Dispatcher
from bot.storage.database import open_database
from rules import ScriptedDice

TALLEST = 700  # pixels
PHONE = (390, 1600)
# Each row has the picture's name, the faces that the dice will show, and then either a command with its options or a
# control's label with what is picked or typed. The referee acts, unless the name starts with "kim-".
CARDS: list[tuple[str, str, str, dict[str, Any]]] = [
    ("empty", "", "status", {}),
    ("help", "", "help", {}),
    ("help-topic", "", "help", {"topic": "arrest"}),
    ("help-page-2", "", "Read on", {}),
    ("help-smuggling", "", "help", {"topic": "smuggling"}),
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
    ("why", "", "Why", {}),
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
    ("undo-again", "", "undo", {}),
    ("distress", "3", "ship distress", {}),
    ("lost", "6 6", "jump", {"to": "Tessaly", "inside": 10}),
    ("ship", "", "ship show", {}),
    (
        "import",
        "",
        "crew import",
        {"text": "Nerys Calloway 7A9B96 Age 34 Admin-2, Pilot-2, Gun Combat (slug)-1, Blade"},
    ),
    ("crew", "", "crew list", {}),
    ("sheet", "", "crew show", {"name": "Nerys"}),
    ("check", "3 5 6", "check", {"skill": "Pilot", "with": "DEX", "dm": "boon", "who": "Nerys"}),
    ("check-everyone", "", "check", {"skill": "Admin", "everyone": True}),
    ("check-call", "", "check", {"skill": "Admin", "difficulty": "routine", "call": True}),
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
    ("setup", "", "setup", {}),
    ("home", "", "Try the sample", {}),
    ("kim-refusal", "", "Market", {}),
    ("kim-join", "", "Join", {"character": ["Dov"]}),
    ("joined", "", "Approve", {}),
    ("note", "", "log note", {"text": "The broker at Halcyon owes us a favour.", "pin": True}),
    ("offer", "4 4", "Hire a broker", {"lot": ["Crystals"], "broker": ["1"]}),
    ("sold", "", "Sell", {}),
    ("landed", "6 6", "customs", {}),
    ("market", "1 3 2 4 5", "Market", {}),
    ("bought", "", "Buy for", {}),
    ("next", "", "trade next", {}),
    ("traffic", "2 1 6 5 3 4 2 5 3 4 4 4 3 2 5 3 3 4 5 1 1 1", "trade traffic", {"to": "Halcyon"}),
    ("load", "", "Take the best load", {}),
    ("kim-request", "", "Jump to", {"pick": "Halcyon"}),
    ("object", "", "Object", {}),
    ("nudge", "", "Nudge", {}),
    ("home-waiting", "", "Home", {}),
    ("leaving", "", "Approve", {}),
    ("arrival", "1 2 3 3 4 4", "Jump anyway", {}),
    ("resupply", "3 4", "Resupply", {}),
    ("remind", "", "campaign remind", {"hours": 24}),
    ("bills", "", "wait", {"days": 80}),
    ("books", "", "books show", {}),
    ("kim-recap", "", "log recap", {}),
    ("voyage", "", "world map", {"voyage": True}),
    ("books-arrest", "3 3 5 5", "arrest", {"who": "Dov"}),
    ("books-status", "", "status", {}),
    ("in-port", "", "In port", {}),
    ("kim-asks", "", "money add", {"amount": "500", "memo": "Won at cards"}),
    ("declined", "", "Decline, saying", {"reason": "That was not the ship's money"}),
    ("delete-again", "", "campaign delete", {}),
    ("deleted-again", "", "Delete it for good", {}),
    ("setup-again", "", "setup", {}),
    ("setup-worlds", "", "Your own ship", {"name": "Dunlin", "cash": "90k"}),
    ("setup-where", "", "The sample's worlds", {}),
    ("setup-home", "", "The ship is at", {"pick": "Tessaly"}),
    ("setup-crew", "", "Load a crew", {"text": "Ilse, pilot 2, 2\nDov, steward, 0, 2"}),
    ("delete-a-third-time", "", "campaign delete", {}),
    ("deleted-a-third-time", "", "Delete it for good", {}),
    ("mongoose", "", "campaign sample", {"edition": "mongoose"}),
    ("mongoose-market", "5 5", "trade market", {}),
    ("sheet", "", "crew show", {"name": "Ilse"}),
    ("npc", "", "npc add", {"name": "Vance", "like": "Gangster", "notes": "Sold the crew out"}),
    ("gun", "", "gear add", {"item": "Auto Rifle"}),
    ("shop", "", "gear shop", {}),
    ("ambush", "6 6 6 6 1 1 1 1 3 3", "fight start", {"foes": "2 Thug, Vance"}),
    ("attack", "5 5 6 6 6", "Attack", {"pick": "Vance"}),
    ("round", "5 5 6 6 6 4 4", "Play the whole round", {}),
    ("foes", "", "fight show", {}),
    ("wound", "", "crew hurt", {"name": "Dov", "damage": "15"}),
    ("aftermath", "", "fight end", {}),
    ("first-aid", "4 4", "Give first aid", {"pick": "Dov"}),
    ("wounded", "", "crew show", {"name": "Dov"}),
    ("job", "", "job add", {"name": "Find the heir", "pays": "60k", "to": "Halcyon", "due": "14", "advance": "5k"}),
    ("job-taken", "", "Take it", {}),
    ("jobs", "", "job list", {}),
    ("check", "4 5", "check", {"skill": "Pilot", "difficulty": "difficult"}),
    ("called", "", "check", {"skill": "Recon", "call": True}),
    ("purse", "", "money show", {}),
    ("payout", "", "Pay out", {"amount": "20k"}),
    ("pirate", "4 4", "encounter", {"ship": "pirate"}),
    ("pirate-status", "", "status", {}),
    ("overtaken", "2 3 5", "Run", {}),
    ("fight", "", "Fight", {}),
    ("stripped", "", "Strip", {}),
    ("quote", "3 4 2 2 6 1", "Repair quote", {}),
    ("adrift", "", "jump", {"to": "0406", "force": True}),
    ("stranded", "", "status", {}),
    ("signal", "", "Call for help", {}),
    ("stranded-again", "", "status", {}),
    ("rescued", "", "Rescue", {"to": "Halcyon", "days": "20", "cost": "50k"}),
    ("windfall", "", "money add", {"amount": "40MCr"}),
    ("new-ship", "", "ship buy", {"ship": "A2", "name": "Kestrel"}),
    ("boarded", "", "Move the crew", {"pick": "Kestrel"}),
    ("armed", "", "ship arm", {"turrets": "3 pulse, 2 missile"}),
    ("ships", "", "ship list", {}),
    ("backwater", "", "world edit", {"port": "C"}),
    ("quarry", "4 4", "encounter", {"ship": "R", "leg": "outbound"}),
    ("battle", "6 6", "Attack it", {}),
    ("broadside", "6 6 6 6 6 6 6 6 6 6 6 6 6 6 1 6 6", "Fire", {}),
    ("struck", "", "The foe strikes", {}),
    ("looted", "3 4 2 2", "Loot", {}),
    ("prize", "", "Take the ship", {}),
    ("main-port", "", "world edit", {"port": "A"}),
    ("buyer", "3 4", "ship sell", {"name": "Subsidized Merchant"}),
    ("passage", "", "crew travel", {"to": "Tessaly", "who": "Dov", "class": "low"}),
    ("life", "4 5 4 4 5 3 5 5 4 4 3 3", "crew create", {"name": "Wren"}),
    ("life-careers", "", "Schooling", {"pick": "Technical"}),
    ("quick-life", "", "crew create", {"name": "Birch", "quick": True, "career": "Navy"}),
    ("patron", "6 6", "job find", {}),
    ("event", "", "event", {}),
    ("oracle", "5 5 1", "ask", {"question": "Is the warehouse guarded?"}),
]


def find(cards: list[Any], label: str) -> tuple[Any, dict[str, Any]]:
    """Return the latest card that has a control whose label starts with `label`, or such a line under More choices."""
    for card in reversed(cards):
        for control in (part for row in card.components for part in row.to_dict()["components"]):
            if (control.get("label") or control["placeholder"]).startswith(label):
                return card, control
            if (
                any(line["label"].startswith(label) for line in control.get("options", ()))
                and "other|" in control["custom_id"]
            ):
                return card, control
    raise LookupError(label)


async def act(user: Any, channel: Any, cards: list[Any], action: str, options: dict[str, Any]) -> Any:
    """Run a command if `action` starts in lower case, or else use the control that has that label."""
    if action[0].islower():
        return await user.slash(channel, action, **options)
    card, control = find(cards, action)
    if "options" in control:
        value = next(
            line["value"] for line in control["options"] if line["label"].startswith(options.get("pick", action))
        )
        return await user.select(card, [value], custom_id=control["custom_id"])
    result = await user.click(card, custom_id=control["custom_id"])
    return await user.submit_modal(result, options) if options else result


def report(name: str, height: int) -> None:
    """Print a card's height on a phone, and flag it if it is too tall."""
    too_tall = height > TALLEST
    print(f"{height:5} px  {name}{'  (too tall)' if too_tall else ''}", flush=True)


async def main(out: Path, only: list[str]) -> None:
    """Play through CARDS, and save screenshots in `out` of those named in `only`, or else of all of them."""
    out.mkdir(parents=True, exist_ok=True)
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    dice = ScriptedDice()
    with tempfile.TemporaryDirectory() as scratch:
        async with (
            open_database(Path(scratch, "purser.db")) as db,
            simcord.run(
                Purser(Dispatcher(db, dice, "http://127.0.0.1:9", cogs.REGISTRY.job_of)),
                shard_count=1,
                settle_timeout=60,
            ) as env,
        ):
            env.backend.bot_user.name = "Purser"
            env.bot.mentions.clear()  # simcord would draw a command's mention as its raw markup
            channel = env.create_guild().create_text_channel("marigold")
            referee, kim = (env.guild.add_member(env.create_user(name)) for name in ("Referee", "Kim"))
            async with env.preview(channel, viewers=[referee, kim]) as preview:
                for name, faces, action, options in CARDS:
                    dice.waiting = deque(map(int, faces.split()))
                    user = kim if name.startswith("kim-") else referee
                    result = await act(user, channel, channel.history(viewer=user), action, options)
                    card = result.followups[-1] if result.followups else result.response
                    # Take the screenshots at once, since a card loses its buttons later.
                    if not only or name in only:
                        path = out / f"phone-{name}.png"
                        await preview.screenshot(path, viewer=user, target=card, viewport=PHONE, allow_incomplete=True)
                        report(name, Image.open(path).height)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), sys.argv[2:]))
