"""Test the real process when Discord fails or has other commands than ours."""

import asyncio
import signal
import sqlite3
import ssl
import sys

import pytest

from bot.discord_app import remedies
from bot.errors import SetupError
from bot.storage import migrate
from tests.bot.test_process import START, query
from tests.loopback import controls_of, server_id, text_of, until
from tests.traveller_map import open_map

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses signals")


@pytest.mark.parametrize("shards", [(), ("--shard-count", 2)], ids=["one shard", "two shards"])
async def test_it_comes_back_after_an_outage(discord, serving, tmp_path, shards):
    async with serving(*shards) as process:
        await discord.slash("campaign start", START)
        discord.gateway_faults = [503, "close"]
        await discord.sockets[0].close(code=4000)
        await until(lambda: (tmp_path / "purser.log").read_text().count("Serving") == 2 or process.returncode)
        assert "008-1105" in text_of(await discord.slash("lsu week"))
        assert "start" in controls_of(await discord.slash("status", channel=2, server=server_id(1)))
        process.send_signal(signal.SIGTERM)
        assert await process.wait() == 0


async def test_a_new_session_notices_a_server_that_removed_the_bot(discord, serving, tmp_path):
    async with serving():
        for channel, server in enumerate(discord.servers, 1):
            await discord.slash("campaign start", START, channel=channel, server=server)
        gone, discord.resumes = discord.servers.pop(), False
        await discord.sockets[0].close(code=4000)
        await until(lambda: query(tmp_path, "SELECT server FROM departures"))
        assert query(tmp_path, "SELECT server FROM departures") == [(str(gone),)]
        await discord.dispatch(gone, "GUILD_CREATE", {"id": str(gone), "name": "Server"})
        await until(lambda: not query(tmp_path, "SELECT server FROM departures"))


async def test_commands_are_compared_with_what_discord_has(discord, serving):
    for name, registrations in (("a", 1), ("b", 1)):
        async with serving(name=name):
            assert len(discord.registrations) == registrations
    next(command for command in discord.registrations[0] if command["name"] == "roll")["options"].pop()
    async with serving(name="a"):
        assert len(discord.registrations) == 2


async def test_refused_commands_are_not_blamed_on_the_network(discord, serving, tmp_path):
    discord.refuses_commands = True
    async with serving() as process:
        assert await process.wait() == 1
    (line,) = (tmp_path / "purser.log").read_text().splitlines()
    assert "code 50035" in line
    assert "fault in this release" in line


def test_missing_certificates_and_an_old_sqlite_get_their_own_advice(monkeypatch, tmp_path):
    assert "Install Certificates.command" in remedies.startup_remedy(ssl.SSLCertVerificationError())
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 37, 2))
    with pytest.raises(SetupError, match="whose Python brings its own"):
        migrate.bring_up_to_date(tmp_path / "a.db")


async def test_an_expired_autocomplete_names_no_user(discord, serving, tmp_path):
    async with serving():
        discord.faults = [(404, 10062)]
        typing = discord.command("jump", {"to": "a"}, focus="to", user=424242424242)
        await discord.dispatch(server_id(0), "INTERACTION_CREATE", typing)
        await until(lambda: not discord.faults)
        await discord.slash("status")
        await asyncio.sleep(0.1)
    assert "424242424242" not in (tmp_path / "purser.log").read_text()


async def test_check_says_what_is_wrong_and_changes_nothing(discord, serving, tmp_path):
    data = tmp_path / "data"

    async def check(**options):
        arguments = ("check", "--db", data / "purser.db")
        async with discord.running(
            *arguments, log=tmp_path / "said", PURSER_TRAVELLER_MAP=site.address, **options
        ) as run:
            lines = (tmp_path / "said").read_text().splitlines()
            assert run.returncode == any(line.startswith("FAIL") for line in lines)
        assert len(lines) == 6
        return [line[5:].partition(":")[0] for line in lines if line.startswith("FAIL")]

    def files():
        return {path: path.read_bytes() for path in data.rglob("*") if path.is_file()}

    async with open_map() as site:
        assert await check() == ["Commands", "Database", "Backup"]
        assert (discord.registrations, files()) == ([], {})
        async with serving("--db", data / "purser.db") as process:
            await until(lambda: list(data.glob("*.backups/*.db")))
            process.send_signal(signal.SIGTERM)
            await process.wait()
        before = files()
        assert await check() == []
        assert files() == before
        site.faults["universe"] = 500
        (data / "purser.db").write_bytes(before[data / "purser.db"][:9000])
        assert await check(token="wrong") == ["Token", "Commands", "Database", "Traveller Map"]
