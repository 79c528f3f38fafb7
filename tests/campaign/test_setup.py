"""Test the way from an empty channel to a first port call, with no manual."""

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
        = state.access "players"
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


@pytest.mark.parametrize(
    ("field", "code"),
    [
        ("cash:lots", "not_an_amount"),
        ("date:tomorrow", "not_a_date"),
        ("ship:Zeppelin", "unknown_ship_type"),
        ("books:perhaps", "not_a_choice"),
    ],
)
async def test_a_bad_field_starts_nothing(game, field, code):
    await game(f"/setup\npress start\nfill name:Marigold {field}\n= refused {code}")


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
        = world "Halcyon"
        = buttons crew cargo
        = no-selects where
    """)


async def test_only_the_referee_takes_the_later_steps(placed):
    await placed("""
        as zed
        press crew
        = refused referee_only
        press start
        = refused referee_only
        press sample
        = refused referee_only
    """)


async def test_a_crew_and_a_cargo_are_typed(placed):
    await placed("""
        press crew
        fill text:Ilse, pilot 2, 2, 0
        = sheets.Ilse.skills.Admin 2
        = sheets.Ilse.skills.Pilot 2
        press cargo
        fill text:Rifles, 2, Cr6,000, 6
        = hold 2
        = state.vessel.cargo.0.value 6000
    """)


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Role,Admin,Bribery,Age\nIlse,pilot,2,,34\nDov,steward,0,3,51\n",
        "```csv\nName,Role,Admin,Bribery,Age\nIlse,pilot,2,,34\nDov,steward,0,3,51\n```\n",
        "Our crew\r\n\r\nBRIBERY;character;Admin;Position;Age\r\n-;Ilse;2;Pilot;34\r\n;;;;\r\n3; Dov ;0;steward;51\r\n",
    ],
)
async def test_a_crew_from_a_spreadsheet(placed, sheet):
    reply = await placed(f"press crew\nfill file:{placed.file('crew.csv', sheet)}")
    assert "Age" in reply.text  # the column that is not used
    state, _ = await placed.state()
    read = [(each.name, each.roles[0], each.admin, each.level_in("Bribery") or 0) for each in state.crew]
    assert read == [("Ilse", "pilot", 2, 0), ("Dov", "steward", 0, 3)]


async def test_a_cargo_from_a_spreadsheet(placed):
    sheet = 'Goods,Tons,Value,Banned at\nRifles,2,"Cr6,000",6\nOre,10.5,,\nTotal,12.5,6000,\n'
    await placed(f"press cargo\nfill file:{placed.file('cargo.csv', sheet)}\n= hold 12.5")
    state, _ = await placed.state()
    assert [(lot.name, lot.value, lot.banned_at) for lot in state.cargo] == [("Rifles", 6000, 6), ("Ore", None, None)]


@pytest.mark.parametrize(
    ("sheet", "code", "datum"),
    [
        ("Name,Admin\nIlse,2\nDov,lots\n", "bad_line", "3"),
        ("Ilse,2\n", "no_header", "Name"),
        ("Name,Role\nIlse,pilot/medic/cook\n", "bad_field", "Ilse"),
    ],
)
async def test_one_bad_row_loads_nobody(placed, sheet, code, datum):
    await placed(f"press crew\nfill file:{placed.file('crew.csv', sheet)}\n= refused {code}\n= shows {datum}")


async def test_a_list_is_typed_or_attached_but_not_both(placed):
    await placed(f"press crew\nfill text:Ilse file:{placed.file('a.csv', 'Name,Admin')}\n= refused conflicting_options")


@pytest.mark.parametrize(
    "typed", ["Ilse; pilot; 2 | Dov; steward", "Ilse,pilot,2|Dov,steward", "``` | Ilse, pilot, 2 | Dov | ```"]
)
async def test_a_typed_crew_takes_the_separators_of_typed_cargo(placed, typed):
    await placed(
        f'press crew\nfill text:{typed}\n= crew {{"Ilse": "aboard", "Dov": "aboard"}}\n= sheets.Ilse.skills.Admin 2'
    )


async def test_a_comma_in_a_typed_salary_is_not_misread(placed):
    await placed("""
        press crew
        fill text:Ilse,pilot,2,0,1,7,6,000
        = refused too_many_parts
        fill text:Ilse, pilot, 2, 0, 1, 7, Cr6,000
        = state.crew.0.salary 6000
    """)


async def test_an_old_select_does_not_move_a_ship_that_is_placed(placed):
    await placed('pick where Halcyon\n= world "Tessaly"')


@pytest.mark.parametrize(
    "typed", ["Ilse - pilot, 2", "1. Ilse, pilot, 2", "- Ilse: pilot, Bribery-0, Admin 2", "Ilse (pilot), admin-2"]
)
async def test_a_typed_crew_as_a_character_sheet_has_it(placed, typed):
    await placed(f'press crew\nfill text:"{typed}"')
    (member,) = (await placed.state())[0].crew
    assert (member.name, member.roles[0], member.admin, member.level_in("Bribery") or 0) == ("Ilse", "pilot", 2, 0)


@pytest.mark.parametrize("header", ["Name,Tons,Value", "Name,Tons,Value,Banned at"])
async def test_an_unquoted_comma_in_a_value_is_refused(placed, header):
    file = placed.file("cargo.csv", f"{header}\nTextiles,10,30,000\n")
    await placed(f"press cargo\nfill file:{file}\n= refused ambiguous_columns")


async def test_selling_one_loaded_lot_lands_no_other(placed):
    await placed("""
        press cargo
        fill text:Textiles, 10, 30000 | Steel, 5, 2500
        press home
        dice 3 3
        pick offer Steel
        press sell
        dice 6 6
        press customs
        = cargo {"Textiles": "aboard", "Steel": "landed"}
    """)


@pytest.mark.parametrize("tap", ["press sample", "press start", "pick edition Mongoose", "fill name:Mine"])
async def test_a_set_up_card_belongs_to_whoever_opened_it(game, tap):
    await game(f"/setup\npress start\nas zed\n{tap}\n= refused not_your_button\nas referee\n{tap}")


NO_WORLDS_YET = "/campaign start name:Dunlin ship:S\n/setup\npress type\n"


@pytest.mark.parametrize(
    "line",
    ["New Rome 1910 A788899-C", "1910, new rome, a788899 - c", "New Rome; A788899C; 1910", "New Rome (1910) A788899–C"],
)
async def test_a_typed_world_is_read_in_any_order(game, line):
    await game(f'{NO_WORLDS_YET}fill text:"{line}"')
    (world,) = (await game.state())[1]
    assert (world.name.title(), world.hex, world.uwp) == ("New Rome", "1910", "A788899-C")


@pytest.mark.parametrize(
    "line", ["Regina", "Regina 1910 A7888-C", "Regina 1910 A788899-C N Ri", "Regina 9999 A788899-C"]
)
async def test_a_typed_line_that_is_no_one_world_is_refused(game, line):
    await game(f'{NO_WORLDS_YET}fill text:"{line}"\n= refused\n= shows Line 1')


async def test_the_example_of_join_works_in_the_sample_and_a_taken_name_is_refused(game):
    form = (await game("/campaign sample books:true\nas kim\n/join")).card.form
    example = next(field.example for field in form.fields if field.name == "name")
    await game(f'fill name:"{example}"\n= buttons approve')
    for typed in ("Ilse 777777 Pilot-1", "Ilse", "Dov 777777 Pilot-1"):
        await game(f'as sam\n/join\nfill name:"{typed}"\n= refused name_taken')


@pytest.mark.parametrize(
    ("words", "command"),
    [("route", "/lsu plan"), ("plan a route", "/lsu plan"), ("hire a lawyer", "/arrest"), ("Mortgage", "/books show")],
)
async def test_help_finds_a_command_by_everyday_words(game, words, command):
    assert command in (await game(f'/help topic:"{words}"')).card.steps[0].text
