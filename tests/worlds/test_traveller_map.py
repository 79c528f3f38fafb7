"""Test importing from Traveller Map, against a loopback copy."""

import asyncio
import time

import pytest

from bot.commands import suggestions
from bot.files import traveller_map
from tests.traveller_map import open_map

AT_THE_EDGE = "/campaign start name:Dunlin ship:A\n/world import sector:Hither Reach\n/world edit name:Aubrel here:true"


@pytest.fixture
async def site(game):
    async with open_map() as site:
        game.session.dispatcher.map_address = site.address
        yield site


async def suggested(game, typed):
    return await suggestions.map_sectors(await game.turn(), typed, {})


async def names(game):
    return {world.name for world in (await game.state())[1]}


async def test_a_sector_comes_with_its_place_and_gas_giants(game, site):
    await game("""
        /world import sector:"Drover’s Run" milieu:1248
        = state.sectors [{"name": "Drov", "x": -3, "y": -1, "milieu": "M1248"}]
    """)
    before = await game.state()
    await game("/world import sector:drov")
    assert await game.state() == before
    assert [world.gas_giants for world in before[1]] == [2, None]
    assert site.requests[0].path_qs.endswith("/tab?milieu=M1248")
    assert site.requests[0].headers["User-Agent"].startswith("traveller-purser/")
    await game("/undo\n= state.sectors []")


async def test_a_typed_name_stays_in_its_part_of_the_address(game, site):
    reply = await game('/world import sector:"Far Reach/?#"\n= refused map_not_found')
    assert "The specified sector 'Far Reach/?#' was not found." in reply.text  # the site's own answer is passed on
    assert site.requests[0].raw_path == "/data/Far%20Reach%2F%3F%23/tab?milieu=M1105"
    await game(
        "/world import sector:..\n= refused bad_sector_name\n/world import sector:Hollow\n= refused map_sector_empty"
    )


@pytest.mark.parametrize(
    ("fault", "code"),
    [(500, "map_error"), ("x" * 6 * 2**20, "map_answer_too_large"), ("slow", "map_timeout"), (302, "map_error")],
    ids=["broken", "huge", "slow", "moved"],
)
async def test_when_it_fails(game, site, monkeypatch, fault, code):
    monkeypatch.setattr(traveller_map, "SECONDS", 0.2 if fault == "slow" else 20)
    site.faults["tab"] = fault
    reply = await game(f"/world import sector:Hith\n= refused {code}")
    if code == "map_error":
        assert str(fault) in reply.text


@pytest.mark.parametrize("fault", [500, "<html>", '{"sx": 1e99, "sy": 0}'])
async def test_the_worlds_are_kept_when_the_place_fails(game, site, fault):
    site.faults["coordinates"] = fault
    await game("/world import sector:Hith\n= state.sectors []\n= shows /world sector")
    assert await names(game) == {"Aubrel", "Midway"}
    _, kept = await game.state()
    site.faults.clear()
    await game("/world import sector:Hith\n= state.sectors.0.x -4")
    assert (await game.state())[1] == kept


async def test_the_referee_is_offered_the_sector_beyond_a_near_edge(game, site):
    await game(f"""
        {AT_THE_EDGE}
        = buttons neighbour:trailing
        as kim
        /status
        = no-buttons neighbour:trailing
        press neighbour:trailing
        = refused referee_only
        as referee
        press neighbour:trailing
        = state.sectors.1.name "Drov"
        = no-buttons neighbour:trailing
        press neighbour:trailing
        = refused sector_exists
        /jump to:Dorrit
        = refused too_far
        /jump to:Corvane
        = sector "Drov"
        /world edit name:Midway hex:1640 here:true
        press neighbour:rimward
        = refused map_sector_empty
        /world edit hex:1620
        /status
        = no-buttons neighbour:rimward
    """)


async def test_sector_names_are_fetched_once_a_day(game, site, monkeypatch):
    answers = await asyncio.gather(*(suggested(game, typed) for typed in ("", "dro", "drover’s", "hith")))
    assert answers[1] == answers[2] == [("Drover's Run (Drov)", "Drover's Run")]
    assert len(answers[0]) == 2
    await game(f"{AT_THE_EDGE}\npress neighbour:trailing")
    assert len(site.asked("universe")) == 1
    tomorrow = time.time() + 86_401
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    site.faults["universe"] = 503
    assert await suggested(game, "") == await suggested(game, "") == answers[0]
    assert len(site.asked("universe")) == 2
    await game("as kim")
    assert await suggested(game, "") == []


@pytest.mark.parametrize("fault", [503, "not JSON"])
async def test_a_failed_list_is_not_asked_for_at_each_key(game, site, fault):
    site.faults["universe"] = fault
    assert [await suggested(game, typed) for typed in ("h", "hi")] == [[], []]
    assert len(site.asked("universe")) == 1
    await game(f"{AT_THE_EDGE}\npress neighbour:trailing\n= refused map_list_unavailable")
    site.faults.clear()
    await game("press neighbour:trailing")
    assert await names(game) == {"Aubrel", "Midway", "Corvane", "Dorrit"}
