"""Test the real process against a loopback Discord: start, stop, shards and faults."""

import asyncio
import json
import re
import signal
import sqlite3
import sys
from contextlib import closing, suppress

import jsonschema
import pytest

from tests.bot.test_cli import purser
from tests.harness import SHARED, needs_shared
from tests.loopback import TOKEN, refusals_in, server_id, text_of, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses signals and resource limits")
START = {"name": "Marigold", "ship": "A", "cash": "1000"}


def query(tmp_path, sql, name="purser"):
    with closing(sqlite3.connect(tmp_path / f"{name}.db")) as connection:
        return connection.execute(sql).fetchall()


async def test_it_registers_once_invites_and_stops_cleanly(discord, serving, tmp_path):
    for _ in range(2):
        async with serving() as process:
            await discord.slash("log note", {"text": "the harbourmaster's secret"})
            process.send_signal(signal.SIGTERM)
            assert await process.wait() == 0
    log = (tmp_path / "purser.log").read_text()
    assert len(discord.registrations) == 1
    wanted = sum(1 << bit for bit in (10, 11, 14, 15, 16, 38, 51))
    assert f"client_id=900&scope=bot+applications.commands&permissions={wanted}" in log
    assert not re.search(f"{TOKEN}|harbourmaster|WARNING|ERROR", log), log


@pytest.mark.parametrize(("token", "said"), [("", "is not set"), ("wrong", "rejected")])
async def test_a_bad_token_is_one_plain_line(serving, tmp_path, token, said):
    async with serving(token=token) as process:
        assert await process.wait() == 1
    (line,) = (tmp_path / "purser.log").read_text().splitlines()
    assert said in line
    assert "discord.com/developers" in line


async def test_kill_9_under_load_loses_nothing_answered(discord, serving, tmp_path):
    answered = dict.fromkeys(range(1, 21), 0)

    async def play(channel):
        with suppress(ConnectionError):
            for _ in range(500):
                await discord.slash("lsu week", {"force": True}, channel=channel)
                answered[channel] += 1

    async with serving() as process:
        for channel in answered:
            await discord.slash("campaign start", START, channel=channel)
        players = [asyncio.create_task(play(channel)) for channel in answered]
        await until(lambda: sum(answered.values()) > 300)
        backup = await purser("backup", tmp_path / "copy.db", "--db", tmp_path / "purser.db")
        process.kill()
        await process.wait()
        for player in players:
            player.cancel()
    assert backup.returncode == 0
    weeks = """SELECT channel, (document ->> '$.campaign.day' - 1105 * 365) / 7, position - 1,
               (SELECT count(*) - 1 FROM entries WHERE campaign = id) FROM campaigns"""
    for channel, by_clock, by_position, by_log in query(tmp_path, weeks):
        assert answered[int(channel)] <= by_clock == by_position == by_log <= answered[int(channel)] + 1
    assert all(clock == position == log for _, clock, position, log in query(tmp_path, weeks, "copy"))
    async with serving():
        assert "Marigold" in text_of(await discord.slash("status"))


async def test_redelivery_and_two_presses_at_once_act_once(discord, serving, tmp_path):
    async with serving(LOG_REFUSALS="1"):
        await discord.slash("campaign start", START)
        week = discord.command("lsu week")
        await discord.ask(week)
        await discord.ask(week)
        assert refusals_in(tmp_path / "purser.log") == ["already_done"]
        card = await discord.slash("arrest", {"law": "30"})
        answers = await asyncio.gather(*(discord.ask(discord.tap(card, "trial")) for _ in range(6)))
    assert sum(not answer.get("flags") for answer in answers) == 1
    assert query(tmp_path, "SELECT count(*) FROM entries") == [(4,)]


async def test_a_failed_reply_is_stored_once_and_the_bot_goes_on(discord, serving, tmp_path):
    log = tmp_path / "purser.log"
    async with serving():
        await discord.slash("campaign start", START)
        for status, code in ((429, 0), (500, 0)):
            discord.faults = [(status, code)]
            assert not (await discord.slash("money add", {"amount": "1"})).get("flags")
        for status, code in ((403, 50013), (404, 10062)):
            discord.faults = [(status, code)]
            await discord.dispatch(server_id(0), "INTERACTION_CREATE", discord.command("money add", {"amount": "1"}))
            await until(lambda code=code: f"code {code}" in log.read_text())
        status = text_of(await discord.slash("status"))
    assert "Cr1,004" in status
    assert query(tmp_path, "SELECT count(*) FROM entries") == [(5,)]


async def test_a_dropped_gateway_is_resumed(discord, serving):
    async with serving():
        await discord.slash("campaign start", START)
        await discord.sockets[0].close(code=4000)
        await until(lambda: discord.connections == 2)
        assert "008-1105" in text_of(await discord.slash("lsu week"))


async def test_slow_storage_is_deferred_and_a_locked_database_is_refused(discord, serving, tmp_path):
    async with serving(LOG_REFUSALS="1"):
        await discord.slash("campaign start", START)
        with closing(sqlite3.connect(tmp_path / "purser.db", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            slow = asyncio.create_task(discord.slash("lsu week"))
            await until(lambda: discord.sent[-1][1].get("type") == 5)
            other.execute("ROLLBACK")
            assert "008-1105" in text_of(await slow)
            other.execute("BEGIN IMMEDIATE")
            refused = await discord.slash("lsu week")
        assert refused["flags"] == 64
        assert refusals_in(tmp_path / "purser.log") == ["database_busy"]
        (incident,) = re.findall(r"\b[0-9a-f]{8}\b", text_of(refused))
        assert re.search(f"error {incident} in /lsu week\nTraceback", (tmp_path / "purser.log").read_text())
        assert "015-1105" in text_of(await discord.slash("lsu week"))


async def test_a_full_disk_changes_nothing(discord, serving, tmp_path):
    import resource

    async with serving(LOG_REFUSALS="1") as process:
        await discord.slash("campaign start", START)
        # The process can write no further into a file than its log needs, which to SQLite is a disk with no room.
        unlimited = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (12_000, unlimited[1]))
        await discord.slash("lsu week")
        assert refusals_in(tmp_path / "purser.log") == ["database_failed"]
        assert "001-1105" in text_of(await discord.slash("status"))
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, unlimited)
        assert "008-1105" in text_of(await discord.slash("lsu week"))
    assert query(tmp_path, "PRAGMA integrity_check") == [("ok",)]


async def test_an_outage_is_no_removal(discord, serving, tmp_path):
    out, gone = server_id(0), server_id(1)
    async with serving():
        for channel, server in enumerate((out, gone), 1):
            await discord.slash("campaign start", START, channel=channel, server=server)
        await discord.dispatch(out, "GUILD_DELETE", {"id": str(out), "unavailable": True})
        await discord.dispatch(gone, "GUILD_DELETE", {"id": str(gone)})
        await until(lambda: query(tmp_path, "SELECT server FROM departures"))
        assert query(tmp_path, "SELECT server FROM departures") == [(str(gone),)]
        await discord.dispatch(gone, "GUILD_CREATE", {"id": str(gone), "name": "Server"})
        await until(lambda: not query(tmp_path, "SELECT server FROM departures"))


async def test_a_file_is_split_and_two_processes_serve_side_by_side(discord, serving, tmp_path):
    async with serving():
        for shard in (0, 1):
            await discord.slash("campaign start", {"name": f"Ship {shard}"}, channel=shard + 1, server=server_id(shard))
    async with serving("--shard-count", 2, "--shard-ids", 0) as process:
        assert await process.wait() == 1
    assert "would hide the campaigns of 1 server" in (tmp_path / "purser.log").read_text()

    shares = [("--shard-count", 2, "--shard-ids", shard) for shard in (0, 1)]
    for name, share in zip("ab", shares, strict=True):
        assert (
            "has 1 server"
            in (await purser("split", tmp_path / f"{name}.db", "--db", tmp_path / "purser.db", *share)).out
        )
    async with serving(*shares[0], name="a"), serving(*shares[1], name="b"):
        for shard in (0, 1):
            await discord.slash("wait", {"days": shard + 1}, channel=shard + 1, server=server_id(shard))
    for shard, name in enumerate("ab"):
        stored = query(
            tmp_path,
            "SELECT document ->> '$.campaign.vessel.name', document ->> '$.campaign.day' % 365 FROM campaigns",
            name,
        )
        assert stored == [(f"Ship {shard}", shard + 1)]
    async with serving(name="a") as process:
        assert await process.wait() == 1
    assert "another shard's file" in (tmp_path / "a.log").read_text()


@needs_shared("discord")
async def test_everything_sent_fits_discords_schema(discord, serving, tmp_path):
    api = json.loads((SHARED / "discord" / "openapi.json").read_text(encoding="utf-8"))
    async with serving():
        await discord.slash("status")
        await discord.slash("campaign sample")
        for line in (
            "status",
            "help",
            "odds",
            "cargo form",
            "world map",
            "log export",
            "log dice",
            "campaign export",
            "undo",
            "campaign sample",
        ):
            await discord.slash(line)
        await discord.ask(discord.tap(await discord.slash("world list"), "next"))
        await discord.ask(discord.tap(await discord.slash("lsu status"), "chart"))
        await discord.ask(discord.tap(await discord.slash("encounter", {"ship": "T"}), "board"))
        await discord.slash("customs", {"law": "30", "lots": 200}, channel=2)
        await discord.slash("jump", {"to": "nowhere"})
        await discord.slash("jump", {"to": ""}, focus="to")
        with closing(sqlite3.connect(tmp_path / "purser.db", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            pinging = asyncio.create_task(discord.slash("arrest", {"law": "9"}, channel=3))
            await until(lambda: discord.sent[-1][1].get("type") == 5)
        assert (await pinging)["content"] == "<@1>"

    routes = {
        "PUT": ("/applications/{application_id}/commands", "put"),
        "callback": ("/interactions/{interaction_id}/{interaction_token}/callback", "post"),
        "PATCH": ("/webhooks/{webhook_id}/{webhook_token}/messages/@original", "patch"),
        "POST": ("/webhooks/{webhook_id}/{webhook_token}", "post"),
    }
    sent = [("PUT", discord.registrations[0]), *discord.sent]
    assert {kind for kind, _ in sent} == set(routes)
    faults = []
    for kind, payload in sent:
        path, method = routes[kind]
        schema = api["paths"][path][method]["requestBody"]["content"]["application/json"]["schema"]
        validator = jsonschema.Draft202012Validator(schema | {"components": api["components"]})
        faults += [
            (kind, jsonschema.exceptions.best_match([error]).message[:300]) for error in validator.iter_errors(payload)
        ]
    assert not faults, faults
