"""Test typing and changing a character's sheet, and what reads it."""

import pytest


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        ("Piloting-2, ADMIN 0, vacc-suit", {"Admin": 0, "Pilot": 2, "Vacc Suit": 1}),
        ("Pilot–2; Zero-G-0; Zero G 0", {"Pilot": 2, "Zero-G": 0}),
        ("Pilot-2 Vacc Suit-1 Jack o’ Trades-3", {"Jack-of-all-Trades": 3, "Pilot": 2, "Vacc Suit": 1}),
        ("Pilot2, Medic: 1, Recon (3), and Broker +1.", {"Broker": 1, "Medic": 1, "Pilot": 2, "Recon": 3}),
        ("Slug Rifle-2, gunnery (turret weapons) 1", {"Gun Combat (Slug Rifle)": 2, "Gunner (Turret Weapons)": 1}),
        ("Gun Combat (slug 2, energy 1)", {"Gun Combat (Energy)": 1, "Gun Combat (Slug)": 2}),
        ("Gunner-0 (turrets-1), Melee-2 (blade)", {"Gunner": 0, "Gunner (Turrets)": 1, "Melee (Blade)": 2}),
        ("Engineer: j-drive 2, Drive (4x4) 1", {"Drive (4x4)": 1, "Engineer (J-Drive)": 2}),
        ("Ship's Boat-1, Кулинария 2", {"Ship's Boat": 1, "Кулинария": 2}),
    ],
)
async def test_skills_as_people_write_them(game, typed, skills):
    reply = await game(f'/crew add name:Ilse skills:"{typed}"\n/crew show Ilse')
    assert reply.summary["sheets"]["Ilse"]["skills"] == skills
    assert set(skills) <= set(reply.selects["check"])


@pytest.mark.parametrize(
    "typed", ["7a8b96", "UPP: 7A8 B96", "7 10 8 11 9 6", "7-A-8-B-9-6", "DEX 10, end 8 Int: B (+1) Education 9 SOC 6"]
)
async def test_characteristics_as_people_write_them(game, typed):
    await game(f'/crew add name:Ilse upp:"{typed}"\n= sheets.Ilse.upp "7A8B96"')


@pytest.mark.parametrize(
    ("option", "code"),
    [
        ("upp:7A8B9", "bad_upp"),
        ("upp:7A8S96", "bad_upp"),
        ("upp:7A8O96", "bad_upp"),
        ("upp:7A8B96-?", "bad_upp"),
        ("upp:STR 7 LUCK 9", "bad_upp"),
        ("upp:STR 31", "out_of_range"),
        ("upp:STR 7 STR 8", "given_twice"),
        ("skills:Pilot-99", "out_of_range"),
        ("skills:Pilot 1,5", "out_of_range"),
        ("skills:Pilot -3", "bad_skill"),
        ("skills:DEX 9", "bad_skill"),
        ("skills:none", "bad_skill"),
        ("skills:Pilto none", "unknown_skill"),
        ("skills:Pilot 1, Piloting 2", "given_twice"),
        ("skills:" + ", ".join(f"Art ({number}th) 1" for number in range(98)), "too_many_skills"),
        ("role:pilot, cook, medic", "too_many_roles"),
    ],
)
async def test_bad_input_changes_nothing(crew, option, code):
    await crew(f"/crew edit name:Ilse {option}\n= refused {code}")


async def test_an_edit_changes_only_what_it_names(crew):
    await crew("""
        /crew edit name:Ilse upp:"STR 9 PSI 5" skills:"Gun Combat (energy) 2, Admin none" notes:"Owes @everyone"
        = sheets.Ilse {"upp": "9A8B96-5", "skills": {"Gun Combat (Energy)": 2, "Gun Combat (Slug)": 1, "Pilot": 2}}
        = state.crew.0.notes "Owes @everyone"
        /crew edit name:Ilse skills:"gun combat (SLUG) none" notes:none
        = sheets.Ilse.skills {"Gun Combat (Energy)": 2, "Pilot": 2}
        = state.crew.0.notes ""
        /crew edit name:Ilse skills:"Gun Combat none"
        = sheets.Ilse.skills {"Pilot": 2}
    """)


async def test_a_role_and_its_skill(crew):
    await crew("""
        /books open payments:0
        /crew edit name:Dov role:"captain and astrogator" skills:"Astrogation 3, Navigation 1"
        = state.crew.1.roles ["captain", "navigator"]
        = sheets.Dov.skills.Captain null
        /crew edit name:Ilse skills:"Pilot 0, Pilot (spacecraft) 2, Pilot (small craft) 1"
        /crew edit name:Ilse skill:4
        = sheets.Ilse.skills.Pilot 0
        = state.crew.0.skills.3 {"name": "Pilot", "level": 4, "speciality": "Spacecraft"}
        /wait days:28
        = wallets {"Ilse": 7800, "Dov": 6000}
        /crew add name:Tam role:nav
        /crew edit name:Tam role:"chief cook"
        = sheets.Tam.skills {"Navigation": 1}
    """)


async def test_a_medic_is_anyone_aboard_with_the_skill(crew):
    await crew("""
        /books open
        /crew edit name:Dov skills:"Medicine 2"
        /passengers add name:Sleeper class:low to:Halcyon
        dice 2 2
        /jump to:Halcyon force:true
        = throws [[5, 5, true]]
    """)


async def test_the_sheet_goes_ashore_and_comes_back(crew):
    await crew("""
        as sam
        /crew show Ilse
        press ashore
        = refused not_your_character
        as ann
        press ashore
        = crew.Ilse "ashore"
        press ashore
        = refused character_moved
        press aboard
        = crew.Ilse "aboard"
        press ashore
        as referee
        /jump to:Halcyon force:true
        press aboard
        = refused character_moved
        /crew list
        pick sheet Dov
        = shows 5479C2
        /crew remove Dov
        press ashore
        = refused character_gone
    """)


async def test_every_skill_of_a_full_sheet_can_be_picked(crew):
    skills = ", ".join(f"Art ({number}th) 1" for number in range(97))
    reply = await crew(f'/crew edit name:Ilse skills:"{skills}"\n/crew show Ilse')
    assert {name for names in reply.selects.values() for name in names} == set(
        reply.summary["sheets"]["Ilse"]["skills"]
    )
    assert reply.card.has_room


@pytest.mark.parametrize("option", ["upp:FFFFFF", "skills:Pilot-9", "notes:Rich"])
async def test_a_player_asks_to_change_a_sheet(crew, option):
    await crew("/campaign access players\nas ann")
    before = await crew.state()
    await crew(f"/crew edit name:Ilse {option}\n= buttons approve")
    assert await crew.state() == before
    await crew("as referee\npress approve")
    assert await crew.state() != before


@pytest.mark.wording
async def test_an_edit_is_titled_by_what_it_changes(books):
    await books("""
        /crew edit name:Dov admin:1
        = title sheet is changed
        = hides takes them over
        = hides cold sleep
        = hides risk
        /crew edit name:Dov player:kim
        = title has a new player
        = says another user takes them over
        /crew edit name:Dov where:ashore
        = title ashore
        as kim
        /crew edit name:Dov admin:2
        = hides risk
    """)


async def test_only_cold_sleep_needs_a_low_berth(books):
    await books("""
        /ship edit low_berths:0
        /crew edit Ilse where:frozen
        = refused no_berths
        /crew edit Ilse where:ashore
        = crew.Ilse "ashore"
    """)


async def test_someone_who_was_left_behind_is_fetched_to_wherever_the_ship_is(books):
    await books("""
        /crew edit Dov where:ashore
        /jump Halcyon
        /crew edit Dov where:aboard
        = state.crew.1.place.world null
    """)


async def test_deep_space_has_no_shore_but_cold_sleep_works_there(books):
    await books("""
        /jump 0909 force:true
        /crew edit Ilse where:ashore
        = refused in_deep_space
        /crew edit Ilse where:frozen
        = crew.Ilse "frozen"
    """)
