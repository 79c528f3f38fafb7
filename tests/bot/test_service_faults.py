"""Test the real process where Discord, Traveller Map or the clock do what their documentation warns of."""

import asyncio
import os
import sqlite3
import time
from contextlib import closing

import pytest

from bot.cards import buttons
from bot.discord_app import permissions
from bot.storage import migrate
from bot.storage.daily import DAY
from tests.bot.test_process import START, query
from tests.loopback import refusals_in, server_id, text_of, until
from tests.traveller_map import open_map

COMMANDS_ONLY = server_id(7)


def campaigns(tmp_path):
    return {int(server) for (server,) in query(tmp_path, "SELECT server FROM campaigns")}


async def swept(serving, tmp_path, days):
    """Start the bot so many days on, and wait for its housekeeping."""
    with closing(sqlite3.connect(tmp_path / "purser.db")) as connection, connection:
        connection.execute("INSERT INTO departures VALUES ('long gone', 0)")
    async with serving(DAYS_AHEAD=str(days), ready="Deleted the data"):
        return campaigns(tmp_path)


async def test_only_a_server_that_removed_the_bot_is_deleted(discord, serving, tmp_path):
    stays, leaves = discord.servers
    async with serving():
        for channel, server in enumerate((stays, leaves, COMMANDS_ONLY), 1):
            await discord.slash("campaign start", START, channel=channel, server=server)
    discord.servers.remove(leaves)
    assert await swept(serving, tmp_path, 1) == {stays, leaves, COMMANDS_ONLY}
    assert await swept(serving, tmp_path, 32) == {stays, COMMANDS_ONLY}


async def test_any_interaction_after_a_removal_keeps_the_campaign(discord, serving, tmp_path):
    server = discord.servers[1]
    async with serving():
        await discord.slash("campaign start", START, server=server)
        await discord.dispatch(discord.servers.pop(), "GUILD_DELETE", {"id": str(server)})
        await until(lambda: query(tmp_path, "SELECT 1 FROM departures"))
        await discord.slash("help", server=server)
        await until(lambda: not query(tmp_path, "SELECT 1 FROM departures"))
    assert await swept(serving, tmp_path, 400) == {server}


def test_the_upgrade_forgets_the_departures_that_had_no_evidence(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript("".join(migrate.scripts()[:6]))
        for id, (server, departed, played) in enumerate([("never in", 60, 0), ("played on", 5, 9), ("left", 5, 4)]):
            at = departed if server == "never in" else departed * DAY
            old.execute(
                "INSERT INTO campaigns (id, server, created, position, entries, document) VALUES (?, ?, 0, 1, 1, '')",
                (id, server),
            )
            old.execute(
                "INSERT INTO entries (campaign, position, kind, day, at, undone, throws, folded, report) "
                "VALUES (?, 1, '', 0, ?, 0, '', '', '')",
                (id, played * DAY),
            )
            old.execute("INSERT INTO departures VALUES (?, ?)", (server, at))
        old.executescript(migrate.scripts()[6])
        assert old.execute("SELECT server FROM departures").fetchall() == [("left",)]


async def test_a_pick_edits_its_select_so_that_it_can_be_picked_again(discord, serving):
    async with serving():
        await discord.slash("campaign start", START)
        home = await discord.slash("status")
        for line, kinds in (
            (buttons.HELP.command, [("callback", 7), ("POST", None)]),
            (buttons.ROLL.id, [("callback", 9), ("PATCH", None)]),
        ):
            discord.sent.clear()
            await discord.ask(discord.pick(home, "more", line))
            await until(lambda: len(discord.sent) == 2)
            assert [(kind, payload.get("type")) for kind, payload in discord.sent] == kinds
            (edit,) = (
                payload.get("data", payload)
                for kind, payload in discord.sent
                if kind == "PATCH" or payload.get("type") == 7
            )
            assert not {"components", "embeds"} & set(edit)


async def test_each_opening_of_a_form_has_its_own_id_and_the_released_id_still_works(discord, serving):
    async with serving():
        first, second = [await discord.slash("cargo form") for _ in range(2)]
        assert first["custom_id"] != second["custom_id"]
        assert first["components"][0]["component"]["max_length"] == 4000
        for id, name in ((first["custom_id"], "Wool"), ("manifest|-1|submit|aboard", "Gin")):
            added = await discord.ask(discord.submit(id, text=name))
            assert not added.get("flags")
            assert name in text_of(added)


async def pinned(discord, **where):
    discord.app_permissions = discord.app_permissions or permissions.WANTED.value
    await discord.slash("campaign start", START, **where)
    return await discord.slash("status", {"pin": True}, **where)


def edits(discord):
    return [text_of(payload) for method, _, payload in discord.own if method == "PATCH" and payload.get("embeds")]


def is_pin_current(tmp_path):
    return query(tmp_path, "SELECT pin_position = position FROM campaigns") == [(1,)]


@pytest.mark.parametrize("fault", [(429, 0, 1.5), (429, 30046, 1.5), (400, 30046, 0), (503, 0, 0)], ids=str)
async def test_an_edit_of_the_pin_that_is_held_up_is_not_the_last_word(discord, serving, tmp_path, fault):
    async with serving(HURRY="500"):
        await pinned(discord)
        await until(lambda: discord.own)
        discord.own_faults = [("PATCH", *fault)]
        await discord.slash("money add", {"amount": "1"})
        await until(lambda: not discord.own_faults)
        await discord.slash("money add", {"amount": "1"})
        await until(lambda: is_pin_current(tmp_path))
        await asyncio.sleep(fault[2])
        assert "Cr1,002" in edits(discord)[-1]


async def test_an_edit_that_an_archived_thread_refuses_is_made_after_the_next_reply(discord, serving, tmp_path):
    async with serving(HURRY="500"):
        await pinned(discord)
        await until(lambda: discord.own)
        discord.own_faults = [("PATCH", 400, permissions.THREAD_ARCHIVED, 0)]
        await discord.slash("money add", {"amount": "1"})
        await until(lambda: not discord.own_faults)
        await asyncio.sleep(0.3)
        assert not is_pin_current(tmp_path)
        await discord.slash("help")
        await until(lambda: is_pin_current(tmp_path))
        assert "Cr1,001" in edits(discord)[-1]


@pytest.mark.parametrize(("bit", "name", "is_edited"), [(14, "Embed Links", False), (15, "Attach Files", True)])
async def test_the_permissions_for_editing_the_pin_are_checked(discord, serving, tmp_path, bit, name, is_edited):
    discord.app_permissions = permissions.WANTED.value & ~(1 << bit)
    async with serving(HURRY="500"):
        assert name in text_of(await pinned(discord))
        await until(lambda: discord.own)
        await discord.slash("money add", {"amount": "1"})
        await (until(lambda: is_pin_current(tmp_path)) if is_edited else asyncio.sleep(0.5))
        assert bool(edits(discord)) == is_edited


async def test_in_a_private_thread_the_advice_is_to_mention_the_bot(discord, serving):
    discord.own_faults = [("PUT", 403, permissions.NO_ACCESS, 0)]
    async with serving():
        await pinned(discord, private_thread=True)
        await until(lambda: discord.sent[-1][0] == "POST")
        assert permissions.JOIN_THE_THREAD in text_of(discord.sent[-1][1])
        discord.sent.clear()
        await discord.slash("arrest", {"law": "5"}, private_thread=True)  # a tall card runs on into a second message
        await until(lambda: any(permissions.JOIN_THE_THREAD in str(payload) for _, payload in discord.sent))


async def with_a_decision_open(discord, serving, permitted):
    discord.app_permissions = permitted
    async with serving():
        await discord.slash("campaign start", START)
        await discord.slash("campaign remind", {"hours": 24})
        await discord.slash("arrest", {"law": "5"})


async def test_a_reminder_outlasts_a_503(discord, serving):
    await with_a_decision_open(discord, serving, permissions.WANTED.value)
    discord.own_faults = [("POST", 503, 0, 0)]
    async with serving(DAYS_AHEAD="1.5", HURRY="100"):
        await until(lambda: any(method == "POST" for method, _, _ in discord.own))
    (reminder,) = [payload for method, _, payload in discord.own if method == "POST"]
    assert (reminder["content"], reminder["enforce_nonce"], discord.own_faults) == ("<@1>", True, [])


async def test_a_reminder_outlasts_the_failure_of_the_reply_that_carried_it(discord, serving, tmp_path):
    await with_a_decision_open(discord, serving, 0)
    async with serving(DAYS_AHEAD="1.5"):
        discord.faults = [(404, 10062)]
        await discord.dispatch(discord.servers[0], "INTERACTION_CREATE", discord.command("ship show"))
        await until(lambda: not discord.faults and not query(tmp_path, "SELECT 1 FROM reminders"))
        assert (await discord.slash("ship show"))["content"] == "<@1>"


async def test_check_finds_an_interactions_endpoint(discord, tmp_path):
    discord.endpoint = "https://example.invalid/interactions"
    async with open_map() as site:
        options = {"log": tmp_path / "said", "PURSER_TRAVELLER_MAP": site.address}
        async with discord.running("check", "--db", tmp_path / "purser.db", **options) as run:
            assert run.returncode == 1
    assert "FAIL Commands: The application has an Interactions Endpoint URL" in (tmp_path / "said").read_text()


async def test_a_neighbour_is_fetched_by_its_place_and_kept_apart_from_its_namesake(discord, serving, tmp_path):
    async with open_map() as site, serving(PURSER_TRAVELLER_MAP=site.address):
        site.sectors = [("Unnamed", "Unna", (0, 0), [("3220", "Aubrel", "", "613")])]
        site.sectors.append(("Unnamed", "Unna", (1, 0), [("0121", "Corvane", "", "702"), ("3220", "Far", "", "1")]))
        await discord.slash("campaign start", START)
        card = await discord.slash("world import", {"sector": "Unnamed", "milieu": "iw"})
        await discord.ask(discord.tap(card, "neighbour:trailing"))
        assert {request.query["milieu"] for request in site.requests} == {"IW"}
    found = query(tmp_path, "SELECT sector, document ->> 'name' FROM worlds ORDER BY id")
    assert found == [("Unna", "Aubrel"), ("Unna 1,0", "Corvane"), ("Unna 1,0", "Far")]


async def test_a_download_that_is_cut_short_is_no_fault_of_pursers(discord, serving, tmp_path):
    async with open_map() as site, serving(PURSER_TRAVELLER_MAP=site.address, LOG_REFUSALS="1"):
        site.faults["tab"] = "cut short"
        await discord.slash("world import", {"sector": "Hith"})
        await discord.slash("world import", {"file": ("cut short.tab", b"Hex")})
    assert refusals_in(tmp_path / "purser.log") == ["map_cut_short", "upload_failed"]
    assert "Traceback" not in (tmp_path / "purser.log").read_text()


async def test_two_bots_that_share_a_folder_each_keep_their_own_backups(discord, tmp_path):
    for name in "aba":
        options = ("--db", tmp_path / name / "purser.db", "--backups", tmp_path / "both", "--keep-backups", 1)
        log = tmp_path / f"{name}.log"
        is_first_start = not log.exists()
        async with discord.running("serve", *options, log=log, ready="Backed up" if is_first_start else "Serving"):
            await asyncio.sleep(0.3)
    assert len(list((tmp_path / "both").iterdir())) == 2


async def test_backups_dated_in_the_future_go_before_a_new_one(serving, tmp_path):
    folder = tmp_path / "purser.db.backups"
    for days in (400, 800):
        async with serving("--keep-backups", 2, ready="Backed up"):
            newest = min(folder.iterdir(), key=lambda path: path.stat().st_mtime)
            os.utime(newest, (time.time() + days * DAY,) * 2)
    async with serving("--keep-backups", 2, ready="Backed up"):
        await until(lambda: len(list(folder.iterdir())) == 2)
    assert sorted(round((path.stat().st_mtime - time.time()) / DAY) for path in folder.iterdir()) == [0, 800]
