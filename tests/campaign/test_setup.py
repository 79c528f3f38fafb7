"""From an empty channel to a first port call, with no manual."""

import pytest

WORLDS = "Name,Hex,UWP\nBrisk,0101,C562444-8\nKorvath,0102,B564779-9\n"


@pytest.fixture
async def placed(game):
    await game("/setup\npress start\nfill name:Marigold cash:150k\npress worlds\npick where Tessaly")
    return game


async def test_the_sample_has_its_books_open_and_is_for_players(game):
    await game("""
        /setup
        press sample
        = state.access "players"
        = arrears 0
        = buttons join market
        = selects jump more
    """)


async def test_an_empty_channel_offers_the_same_and_the_plain_sample(game):
    await game("""
        /status
        = buttons trader start sample
        press sample
        = state.access "open"
        = fuel null
        in other
        /status
        press trader
        = state.access "players"
        = arrears 0
    """)


async def test_a_ship_then_a_file_of_worlds_then_a_place_then_join(game):
    await game(f"""
        /setup
        press start
        fill name:Dunlin ship:Scout/Courier cash:Cr20,000 date:100-1107 books:no
        = cash 20000
        = date "100-1107"
        = capacity 192
        = fuel null
        = state.access "players"
        = buttons sector file worlds
        press file
        fill file:{game.file("reach.csv", WORLDS)}
        = selects where
        press name
        fill world:korvath
        = world "Korvath"
        = buttons join crew cargo
        as kim
        press join
        fill name:Ilse role:pilot admin:2
        as referee
        press approve
        = state.crew.0.player.name "kim"
    """)


async def test_the_books_are_kept_unless_the_form_says_no(game):
    await game("/setup\npress start\nfill name:Marigold\n= fuel 30\n= cash 0")


@pytest.mark.parametrize("field", ["cash:lots", "date:tomorrow", "ship:Zeppelin", "books:perhaps"])
async def test_a_bad_field_starts_nothing(game, field):
    await game(f"/setup\npress start\nfill name:Marigold {field}\n= refused")


async def test_it_takes_up_where_it_was_left(game):
    await game("""
        /setup
        press start
        fill name:Marigold
        /status
        press setup
        press worlds
        /setup
        = selects where
        pick where Halcyon
        /setup
        = title Marigold at Halcyon
    """)


async def test_only_the_referee_takes_the_later_steps(placed):
    await placed("""
        as zed
        press crew
        = refused only the referee
        press start
        = refused
        press sample
        = refused
    """)


async def test_a_crew_and_a_cargo_are_typed(placed):
    await placed("""
        press crew
        fill text:Ilse, pilot 2, 2, 0
        = state.crew.0.admin 2
        = state.crew.0.posts [{"role": "pilot", "skill": 2}]
        press cargo
        fill text:Rifles, 2, Cr6,000, 6
        = hold 2
        = state.vessel.cargo.0.value 6000
    """)


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Role,Admin,Bribery,Age\nIlse,pilot,2,,34\nDov,steward,0,3,51\n",
        "Our crew\r\n\r\nBRIBERY;character;Admin;Position;Age\r\n-;Ilse;2;Pilot;34\r\n;;;;\r\n3; Dov ;0;steward;51\r\n",
    ],
)
async def test_a_crew_from_a_spreadsheet(placed, sheet):
    await placed(f"press crew\nfill file:{placed.file('crew.csv', sheet)}\n= says not used: Age")
    state, _ = await placed.state()
    read = [(each.name, each.posts[0].role, each.admin, each.bribery) for each in state.crew]
    assert read == [("Ilse", "pilot", 2, 0), ("Dov", "steward", 0, 3)]


async def test_a_cargo_from_a_spreadsheet(placed):
    sheet = 'Goods,Tons,Value,Banned at\nRifles,2,"Cr6,000",6\nOre,10.5,,\nTotal,12.5,6000,\n'
    await placed(f"press cargo\nfill file:{placed.file('cargo.csv', sheet)}\n= hold 12.5")
    state, _ = await placed.state()
    assert [(lot.name, lot.value, lot.banned_at) for lot in state.cargo] == [("Rifles", 6000, 6), ("Ore", None, None)]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [("Name,Admin\nIlse,2\nDov,lots\n", "Line 3"), ("Ilse,2\n", "no header"), ("Name,Role\nIlse,jester\n", "Ilse")],
)
async def test_one_bad_row_loads_nobody(placed, sheet, cause):
    await placed(f"press crew\nfill file:{placed.file('crew.csv', sheet)}\n= refused {cause}")


async def test_a_list_is_typed_or_attached_but_not_both(placed):
    await placed(f"press crew\nfill text:Ilse file:{placed.file('a.csv', 'Name,Admin')}\n= refused Either")
