"""Worlds in use: finding them, distances, routes and pictures."""

import pytest

from bot.commands import suggestions
from rules.travel import routes
from tests.harness import contents


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ('uwp:"a788899 c"', "port A, law 9"),
        ("uwp:A788899C", "port A, law 9"),
        ("uwp:B5559PH\u2013P", "law 17"),
        ("uwp:B5559PJ-P", "law 18"),
        ("uwp:B5559PX-P", "law unknown"),
        ("uwp:B5559PO-P", "law unknown"),
        ("port:c law:a", "port C, law 10"),
        ("law:0 bases:sn zone:Amber", "port unknown, law 0, naval base, scout base, amber zone"),
    ],
)
async def test_a_world_as_people_type_it(game, options, shown):
    assert shown in (await game(f"/world add name:Here {options}")).text


@pytest.mark.parametrize(
    "options", ["uwp:A78", "uwp:Z788899-C", "hex:3301", "hex:0141", "hex:1", "law:99", "bases:Q", "hex:0101", ""]
)
async def test_a_bad_world_is_refused(trader, options):
    await trader(f"/world add name:{'New' if options else 'korvath'} {options}\n= refused")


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
    assert [label for label, _ in offered] == [
        "Korvath (0102) · here",
        "Brisk (0101) · 1 parsec",
        "Abyss (0505) · 5 parsecs",
        "Brisk (0909) · 11 parsecs",
        "Brisk (0101 Beyond) · E??????-?",
    ]
    for port, (label, value) in zip("BCAAE", offered, strict=True):
        await trader(f'/world show name:"{value}"\n= says port {port}\n/world show name:"{label}"\n= says port {port}')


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
        = says Ilse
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


async def test_a_route_avoids_red_zones_where_it_can(game):
    await game(f"""
        {LANES}
        /lsu plan to:Goal
        = title 2 jumps to Goal, arriving 015-1105
        = says Red zone
        = says 2. Goal (0103): 015-1105, 460 LSU left
        = says Port C: no resupply, unrefined fuel; law 9, 72% flagged
        {DRY_DETOUR}
        /lsu plan to:Goal
        = title 3 jumps
        = hides Scarlet
        /ship edit jump:2
        /lsu plan to:Goal
        = title 1 jump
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
        = title 2 jumps to Goal, but the stores run out
        /world edit name:Dry1 port:B
        /lsu plan to:Goal
        = title 3 jumps to Goal, arriving
        = says 1. Dry1 (0201): 008-1105, 0 LSU left; buy 480
    """)


async def test_a_route_names_who_has_a_record_and_says_why_there_is_none(trader):
    await trader("""
        dice 1 2 1 2
        /arrest who:Ilse
        dice 6 6
        press trial
        /jump to:Brisk
        /lsu plan to:Korvath
        = says A record here: Ilse
        /world add name:Far hex:0909
        /lsu plan to:Far
        = refused no_route
        /world add name:Unplaced
        /lsu plan to:Unplaced
        = refused world_has_no_hex
    """)


@pytest.mark.parametrize(
    ("script", "alt"),
    [
        ("/world map", "Tessaly 0405, port B, law 9"),
        ('/world edit rename:"$\\frac{ 星"\n/world map radius:1', ": $\\frac{ 星"),
        ("/lsu week\n/lsu status\npress chart", "459 of 480 LSU on 008-1105. Life support lasts until 161-1105"),
        ("/lsu plan to:Marrow\npress chart", "lasts until 161-1105"),
    ],
)
async def test_pictures_are_png_with_alt_text(game, script, alt):
    reply = await game(f"/campaign sample\n{script}")
    assert contents(reply).startswith(b"\x89PNG")
    assert alt in reply.card.files[0].alt


async def test_the_list_pages(game):
    await game("""
        /campaign sample
        /world list
        = hides Cinder
        press next
        = says Cinder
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
    await game(f"{LINE}/lsu plan to:W5\n= says 2. W3 (0103): 015-1105, 36 LSU left\n")
    state, worlds = await game.state()
    stops = routes.plan(state, worlds[-1], {"": {world.hex: world for world in worlds}})
    assert [(stop.stores // 7, stop.buy) for stop in stops] == [(12, 0), (0, 48), (36, 0), (24, 0), (12, 0)]
    points, last_day = routes.forecast(state, stops)
    assert [(day - state.day, stores // 7) for day, stores in dict.fromkeys(points)] == [
        *[(0, 12), (7, 0), (7, 48), (14, 36), (21, 24), (28, 12), (35, 0)]
    ]
    assert last_day == state.day + 35
    await game("/lsu set units:11\n/lsu plan to:W5\n= says At W1: buy 37 LSU for Cr740-4,440")


async def test_a_route_through_red_zones_takes_the_fewest(game):
    await game(f"""
        {LANES}
        /world remove name:Scarlet
        /world add name:Gate port:A hex:0201 zone:red
        /world edit name:Goal hex:0401
        /world add name:Worse port:A hex:0301 zone:red
        /world add name:Better port:E hex:0302
        /lsu plan to:Goal
        = title 3 jumps
        = says Better
    """)


async def test_the_arrival_card_says_when_and_what_the_port_offers(trader):
    await trader("""
        /crew edit name:Dov where:ashore
        /world add name:Third port:X
        /jump to:Brisk
        = title Arrived at Brisk on 008-1105
        = says port C, law 4, no life support, unrefined fuel
        = says Left behind at Korvath: Dov
        = hides ashore here
        /jump to:Third
        = hides Left behind
    """)
