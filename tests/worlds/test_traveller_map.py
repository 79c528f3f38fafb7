"""Importing from Traveller Map, against a loopback copy."""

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


async def test_a_sector_comes_with_its_place_and_gas_giants(game, site):
    await game("""
        /world import sector:"Drover’s Run" milieu:1248
        = state.sectors [{"name": "Drov", "x": -3, "y": -1, "milieu": "M1248"}]
        /world import sector:drov
        = says 2 unchanged
    """)
    assert [world.gas_giants for world in (await game.state())[1]] == [2, None]
    assert site.requests[0].path_qs.endswith("/tab?milieu=M1248")
    assert site.requests[0].headers["User-Agent"].startswith("traveller-purser/")
    await game("/undo\n= state.sectors []")


async def test_a_typed_name_stays_in_its_part_of_the_address(game, site):
    await game('/world import sector:"Far Reach/?#"\n= refused was not found')
    assert site.requests[0].raw_path == "/data/Far%20Reach%2F%3F%23/tab?milieu=M1105"
    await game(
        "/world import sector:..\n= refused bad_sector_name\n/world import sector:Hollow\n= refused map_sector_empty"
    )


@pytest.mark.parametrize(
    ("fault", "cause"),
    [(500, "error 500"), ("x" * 6 * 2**20, "more than 5 MB"), ("slow", "did not answer"), (302, "error 302")],
    ids=["broken", "huge", "slow", "moved"],
)
async def test_when_it_fails(game, site, monkeypatch, fault, cause):
    monkeypatch.setattr(traveller_map, "SECONDS", 0.2 if fault == "slow" else 20)
    site.faults["tab"] = fault
    await game(f"/world import sector:Hith\n= refused {cause}")


@pytest.mark.parametrize("fault", [500, "<html>", '{"sx": 1e99, "sy": 0}'])
async def test_the_worlds_are_kept_when_the_place_fails(game, site, fault):
    site.faults["coordinates"] = fault
    await game("/world import sector:Hith\n= says 2 added\n= says no place\n= state.sectors []")
    site.faults.clear()
    await game("/world import sector:Hith\n= says 2 unchanged\n= state.sectors.0.x -4")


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
        = says 2 added
        = no-buttons neighbour:trailing
        press neighbour:trailing
        = refused sector_exists
        /jump to:Corvane
        = sector "Drov"
        = says 1 parsec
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
    await game("press neighbour:trailing\n= says 2 added")
