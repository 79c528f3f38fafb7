"""Check that the cards which a release left in a channel still work, on the real process."""

import json
import shutil
import sqlite3
from contextlib import closing

from tests.harness import HERE
from tests.loopback import controls_of, until

CARDS = json.loads((HERE / "formats" / "6-open.json").read_text("utf-8"))


def stored(path):
    with closing(sqlite3.connect(path)) as db:
        return json.loads(db.execute("SELECT document FROM campaigns").fetchone()[0])["campaign"]


async def twice(discord, interaction):
    """Use an old control, which must change nothing, and then the fresh one that it gives."""
    fresh = await discord.ask(interaction)
    assert fresh["flags"] & 64
    ((key, control),) = controls_of(fresh).items()
    lines = control.get("options")
    await discord.ask(discord.pick(fresh, key, lines[0]["value"]) if lines else discord.tap(fresh, key))


async def test_the_decisions_requests_and_pinned_card_of_release_1_1_play_on(discord, serving, tmp_path):
    path = shutil.copy(HERE / "formats" / "6-open.db", tmp_path / "purser.db")
    cash, discord.app_permissions = stored(path)["cash"], 2**53 - 1
    async with serving():
        await twice(discord, discord.press(CARDS["request"], "Approve"))
        assert stored(path)["cash"] == cash + 500
        await twice(discord, discord.press(CARDS["offer"], "Sell"))
        assert stored(path)["vessel"]["cargo"][0]["sale"]["stage"] == "taken"
        await twice(discord, discord.press(CARDS["port"], "Market"))
        assert stored(path)["vessel"]["visit"]["market"]
        await twice(discord, discord.pick(CARDS["port"], "traffic", "3"))
        assert len(stored(path)["vessel"]["visit"]["traffic"]) == 1
        await twice(discord, discord.press(CARDS["pinned"], "Overrule"))
        assert [member["case"] for member in stored(path)["crew"]] == [None] * 5
        again = await discord.ask(discord.press(CARDS["arrest"], "Overrule"))
        assert again["flags"] & 64  # refused, in private
        await until(lambda: any(method == "PATCH" and "embeds" in sent for method, _, sent in discord.own))
