"""Test worlds in use: finding them, distances, routes and pictures."""

import re

import pytest

from bot.commands import suggestions
from rules.travel import routes
from tests.harness import contents


@pytest.mark.parametrize(
    ("options", "facts"),
    [
        ('uwp:"a788899 c"', ("A", 9, "", "")),
        ("uwp:A788899C", ("A", 9, "", "")),
        ("uwp:B5559PH\u2013P", ("B", 17, "", "")),
        ("uwp:B5559PJ-P", ("B", 18, "", "")),
        ("uwp:B5559PX-P", ("B", None, "", "")),
        ("uwp:B5559PO-P", ("B", None, "", "")),
        ("port:c law:a", ("C", 10, "", "")),
        ("law:0 bases:sn zone:Amber", ("?", 0, "NS", "A")),
    ],
)
async def test_a_world_as_people_type_it(game, options, facts):
    await game(f"/world add name:Here {options}")
    _, (world,) = await game.state()
    assert (world.port, world.law, world.bases, world.zone) == facts


@pytest.mark.wording
async def test_a_worlds_facts_in_words(game):
    await game("""
        /world add name:Here law:0 bases:sn zone:Amber
        = says port unknown, law 0, naval base, scout base, amber zone
        /world show
        = title Here: law 0, 0 records
        /world add name:There port:A hex:0101 here:true
        = says port A, law unknown
    """)
    assert "There 0101, port A" in (await game("/world map")).card.files[0].alt


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("uwp:A78", "bad_profile"),
        ("uwp:Z788899-C", "bad_profile"),
        ("hex:3301", "bad_hex"),
        ("hex:0141", "bad_hex"),
        ("hex:1", "bad_hex"),
        ("law:99", "bad_law_level"),
        ("bases:Q", "bad_bases"),
        ("hex:0101", "hex_taken"),
        ("", "name_taken"),
    ],
)
async def test_a_bad_world_is_refused(trader, options, code):
    await trader(f"/world add name:{'New' if options else 'korvath'} {options}\n= refused {code}")


async def test_names_match_loosely_and_mistakes_get_a_suggestion(trader):
    await trader("""
        /crew add name:"Mara O’Dell"
        /crew edit name:"  mara  o'dell" admin:1
        /crew edit name:MARA admin:2
        /crew edit name:Ilsa admin:1
        = refused unknown_name
        /cargo remove name:textile
        = refused unknown_name
        /jump to:Brsk
        = refused unknown_world
        /jump to:0101
        = world "Brisk"
    """)


async def test_namesakes_are_told_apart_by_hex_and_near_worlds_come_first(trader):
    await trader("""
        /world add name:Brisk port:A hex:0909
        /world add name:Abyss port:A hex:0505
        /world add name:Brisk port:E hex:0101 sector:Beyond
        /world show name:brisk
        = refused ambiguous_world
    """)
    turn = await trader.session.dispatcher.turn(trader.session.caller)
    offered = await suggestions.worlds(turn, "", {})
    assert [(value, re.findall(r"\d+", label.removeprefix(value))) for label, value in offered] == [
        ("Korvath (0102)", []),
        ("Brisk (0101)", ["1"]),
        ("Abyss (0505)", ["5"]),
        ("Brisk (0909)", ["11"]),
        ("Brisk (0101 Beyond)", []),
    ]
    profiles = ["B564779-9", "C562444-8", "A??????-?", "A??????-?", "E??????-?"]
    for profile, suggestion in zip(profiles, offered, strict=True):
        for typed in suggestion:
            await trader(f'/world show name:"{typed}"\n= shows {profile}')


async def test_a_renamed_world_keeps_its_records_and_a_removed_one_drops_them(trader):
    await trader("""
        dice 1 2 1 2
        /arrest who:Ilse
        dice 6 6
        press trial
        /jump to:Brisk
        /world edit name:Korvath rename:Newhome
        = records.Ilse ["Newhome"]
        /world remove name:Newhome
        = records {}
        /undo
        /world show name:Newhome
        = shows Ilse
        /world remove name:Brisk
        = world null
    """)


LANES = """
/campaign start name:Marigold ship:A
/passengers add name:Them class:rider count:10
/world add name:Home port:A law:0 hex:0101
/world add name:Scarlet port:C law:0 hex:0102 zone:red
/world add name:Goal port:C law:9 hex:0103
"""
DRY_DETOUR = "/world add name:Dry1 port:E hex:0201\n/world add name:Dry2 port:D hex:0202\n"


@pytest.mark.wording
async def test_the_route_card(game):
    await game(f"""
        {LANES}
        /lsu plan to:Goal
        = title 2 jumps to Goal, arriving 015-1105
        = says Red zone
        = says 2. Goal (0103): 015-1105, 460 LSU left
        = says Port C: no resupply, unrefined fuel; law 9, 72% flagged
    """)


async def test_a_route_avoids_red_zones_where_it_can(game):
    await game(f"""
        {LANES}
        /lsu plan to:Goal
        = shows Scarlet
        = shows 015-1105
        = omits 022-1105
        = shows 460 LSU
        = shows 72%
        {DRY_DETOUR}
        /lsu plan to:Goal
        = shows Dry1
        = shows Dry2
        = shows 022-1105
        = omits Scarlet
        /ship edit jump:2
        /lsu plan to:Goal
        = shows 008-1105
        = omits 015-1105
        = date "001-1105"
    """)


async def test_a_route_goes_out_of_its_way_to_resupply(game):
    await game(f"""
        {LANES}
        {DRY_DETOUR}
        /world edit name:Home port:C
        /world edit name:Scarlet zone:green
        /lsu set units:10
        /lsu plan to:Goal
        = tone bad
        = shows Scarlet
        = omits Dry1
        /world edit name:Dry1 port:B
        /lsu plan to:Goal
        = tone good
        = shows Dry1
        = shows 022-1105
        = shows 480 LSU
    """)


async def test_a_route_names_who_has_a_record_and_says_why_there_is_none(trader):
    await trader("""
        dice 1 2 1 2
        /arrest who:Ilse
        dice 6 6
        press trial
        /jump to:Brisk
        /lsu plan to:Korvath
        = shows Ilse
        /world add name:Far hex:0909
        /lsu plan to:Far
        = refused no_route
        /world add name:Unplaced
        /lsu plan to:Unplaced
        = refused world_has_no_hex
    """)


@pytest.mark.parametrize(
    ("script", "data"),
    [
        ("/world map", ["Tessaly", "0405"]),
        ('/world edit rename:"$\\frac{ 星"\n/world map radius:1', ["$\\frac{ 星"]),
        ("/lsu week\n/lsu status\npress chart", ["459", "480", "008-1105", "161-1105"]),
        ("/lsu plan to:Marrow\npress chart", ["161-1105"]),
    ],
)
async def test_pictures_are_png_with_alt_text(game, script, data):
    reply = await game(f"/campaign sample\n{script}")
    assert contents(reply).startswith(b"\x89PNG")
    assert [datum for datum in data if datum not in reply.card.files[0].alt] == []


async def test_the_list_pages(game):
    await game("""
        /campaign sample
        /world list
        = omits Cinder
        press next
        = shows Cinder
        /world list page:3
        = refused no_such_page
    """)


async def test_a_profile_typed_into_the_name_is_noticed(game):
    await game("/world add Homebrew a788899 c\n= refused profile_in_name")


LINE = """
/campaign start name:Marigold staterooms:1
/ship edit jump:1
/passengers add name:Them class:middle count:2
/world add name:W1 port:A hex:0101
/world add name:W2 port:A hex:0102
/world add name:W3 port:E hex:0103
/world add name:W4 port:A hex:0104
/world add name:W5 port:E hex:0105
/lsu set units:12
"""


async def test_a_route_buys_only_where_the_stores_would_not_reach_the_next_seller(game):
    await game(f"{LINE}/lsu plan to:W5\n= shows 36 LSU\n= shows Cr960-5,760")
    state, worlds = await game.state()
    stops = routes.plan(state, worlds[-1], {"": {world.hex: world for world in worlds}})
    assert [(stop.stores // 7, stop.buy) for stop in stops] == [(12, 0), (0, 48), (36, 0), (24, 0), (12, 0)]
    points, last_day = routes.forecast(state, stops)
    assert [(day - state.day, stores // 7) for day, stores in dict.fromkeys(points)] == [
        *[(0, 12), (7, 0), (7, 48), (14, 36), (21, 24), (28, 12), (35, 0)]
    ]
    assert last_day == state.day + 35
    await game("/lsu set units:11\n/lsu plan to:W5\n= shows W1\n= shows 37 LSU\n= shows Cr740-4,440")


async def test_a_route_through_red_zones_takes_the_fewest(game):
    await game(f"""
        {LANES}
        /world remove name:Scarlet
        /world add name:Gate port:A hex:0201 zone:red
        /world edit name:Goal hex:0401
        /world add name:Worse port:A hex:0301 zone:red
        /world add name:Better port:E hex:0302
        /lsu plan to:Goal
        = shows 0302
        = omits 0301
        = shows 022-1105
        = omits 029-1105
    """)


async def test_only_the_jump_that_leaves_a_character_behind_names_them(trader):
    await trader("""
        /crew edit name:Dov where:ashore
        /world add name:Third port:X
        /jump to:Brisk
        = shows Dov
        press confirm
        = shows Dov
        = shows Korvath
        /jump to:Third
        = omits Dov
    """)


@pytest.mark.wording
async def test_the_arrival_card_says_when_and_what_the_port_offers(trader):
    await trader("""
        /crew edit name:Dov where:ashore
        /jump to:Brisk
        press confirm
        = title The Marigold arrives at Brisk on 008-1105
        = says Brisk is a middling world with good air and a few lakes. Tens of thousands live there in an elected
        = says Jump: 1 parsec
        = says port C, law 4, no life support, unrefined fuel
        = says Left behind at Korvath: Dov
        = hides ashore here
    """)
