"""Test `purser demo`: its program, and its page in Chromium."""

import asyncio
import os
import sqlite3
import sys
from collections import deque
from contextlib import closing

import pytest

import cogs
from bot.discord_app import demo
from bot.dispatch.callers import Caller
from bot.dispatch.dispatcher import Dispatcher
from bot.errors import SetupError
from bot.storage.database import open_database
from rules.dice.sources import ScriptedDice
from rules.state.people import Person
from tests.browser import needs_chromium, open_page
from tests.harness import NO_MAP


@pytest.fixture
async def dispatcher(tmp_path):
    async with open_database(tmp_path / "demo.db") as db:
        yield Dispatcher(db, ScriptedDice(), NO_MAP, cogs.REGISTRY.job_of)


@needs_chromium
async def test_a_customs_check_and_a_round_of_a_fight_in_the_browser(dispatcher):
    async def game():
        where = str(preview.channel.guild.id), str(preview.channel.id)
        return (await dispatcher.turn(Caller(Person("0", "reader"), *where))).game

    async with demo.serving(dispatcher) as preview, open_page(preview.url) as page:
        await page.shows("arrives at Tessaly")
        assert len(preview.channel.history()) == 1
        assert [member.player and member.player.name for member in (await game()).crew[:3]] == ["Referee", "Kim", "Sam"]

        await page.become("Onlooker")
        await page.press("Encounter")
        await page.shows("Only you can see this")
        assert not (await game()).visit.encountered

        await page.become("Referee")
        await page.pick("Get an offer", "Crystals")
        await page.press("Sell")
        await page.become("Kim")
        dispatcher.dice.waiting = deque([6, 6])
        await page.type("customs")
        assert {lot.name: lot.where for lot in (await game()).cargo}.get("Crystals", "landed") == "landed"
        assert (await game()).cash > 150_000

        await page.become("Referee")
        dispatcher.dice.waiting = deque([6, 6] * 4 + [1, 1] * 2)  # all the crew are quicker
        await page.type("fight start", "2 Thug")
        await page.become("Sam")
        await page.press("Close in")
        await page.become("Kim")
        dispatcher.dice.waiting = deque([6, 6, 3])
        await page.pick("Attack", "Thug 1")
        await page.become("Referee")
        dispatcher.dice.waiting = deque([1] * 30)
        await page.pick("More choices", "Play the whole round")
        await page.shows("Round 2")
        fight = (await game()).fight
        assert (fight.foes_turns, [foe.wounds is not None for foe in fight.foes]) == (1, [True, False])


async def run_the_demo(*arguments, scratch):
    """Start the program, read its address, and stop it."""
    environment = os.environ | {"BROWSER": "true", "TMPDIR": str(scratch), "PURSER_DB": str(scratch / "real.db")}
    program = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "demo", *arguments, stdout=asyncio.subprocess.PIPE, env=environment
    )
    line = await program.stdout.readline()
    program.terminate()
    assert (await program.wait(), b"http://127.0.0.1:" in line) == (0, True)


async def test_the_demo_keeps_nothing_unless_it_is_given_a_database(tmp_path):
    await run_the_demo(scratch=tmp_path)
    assert list(tmp_path.iterdir()) == []
    for _ in range(2):
        await run_the_demo("--db", tmp_path / "kept.db", scratch=tmp_path)
    with closing(sqlite3.connect(tmp_path / "kept.db")) as kept:
        assert kept.execute("SELECT count(*), count(DISTINCT campaign) FROM entries").fetchone() == (3, 1)


async def test_without_its_extra_the_demo_says_how_to_install_it(dispatcher, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    with pytest.raises(SetupError, match=r"run\.py demo"):
        await demo.serve(dispatcher)
