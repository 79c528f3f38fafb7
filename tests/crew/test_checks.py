"""Test checks, called checks, and rolls that use the sheet."""

import re
from fractions import Fraction
from itertools import product

import pytest

from bot.commands import suggestions
from rules.basics import formatting


@pytest.mark.parametrize(
    ("score", "modifier"),
    [(0, -3), (1, -2), (2, -2), (3, -1), (5, -1), (6, 0), (8, 0), (9, 1), (11, 1), (12, 2), (14, 2), (15, 3), (30, 3)],
)
async def test_the_modifier_of_a_characteristic(crew, score, modifier):
    await crew(f'/crew edit name:Ilse upp:"STR {score}"\ndice 3 4\n/check strength who:Ilse\n= totals {7 + modifier}')


@pytest.mark.parametrize(
    ("typed", "target"),
    [
        *[("simple", 2), ("Easy", 4), ("routine", 6), ("average", 8), ("difficult", 10)],
        *[("very-difficult", 12), ("formidable", 14), ("impossible", 16), ("9", 9), ("11+", 11)],
    ],
)
async def test_a_difficulty(crew, typed, target):
    passed = "true" if target <= 9 else "false"
    await crew(f"as ann\ndice 3 4\n/check pilot difficulty:{typed}\n= throws [[9, {target}, {passed}]]")


@pytest.mark.parametrize("edge", ["", "boon", "bane"])
@pytest.mark.parametrize(("dm", "target"), [(0, 8), (-2, 10), (3, 14), (0, 2), (0, 16)])
async def test_the_quoted_odds_equal_an_enumeration(crew, edge, dm, target):
    falls = list(product(range(1, 7), repeat=3 if edge else 2))
    kept = [sum(sorted(faces, reverse=edge == "boon")[:2]) for faces in falls]
    expected = Fraction(sum(total + 2 + 1 + dm >= target for total in kept), len(falls))
    await crew("as ann")
    reply = await crew.line(f'/check pilot with:dex difficulty:{target} dm:"{dm:+} {edge}"')
    assert re.findall(r"[<>]?\d+%", reply.text) == [formatting.percent(expected)]


async def test_specialities_and_lacking_a_skill(crew):
    await crew("""
        /crew edit name:Ilse skills:"Pilot (spacecraft) 3, Pilot (small craft) 1, Cooking 1"
        /crew edit name:Dov skills:"JoT 5"
        as ann
        dice 3 4
        /check pilot
        = totals 10
        dice 3 4
        /check "pilot (small-craft)"
        = totals 9
        dice 1 5 6
        /check cooking dm:"bane, -1"
        = totals 6
        as sam
        dice 3 4
        /check COOKING
        = totals 7
    """)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("Pilto", "unknown_skill"),
        ("pilot with:luck", "not_a_choice"),
        ("DEX with:INT", "conflicting_options"),
        ("pilot difficulty:99", "out_of_range"),
        ("pilot dm:lucky", "bad_modifier"),
        ("pilot dm:1 2", "bad_modifier"),
        ("pilot who:Dov", "referee_only"),
        ("pilot call:true", "referee_only"),
    ],
)
async def test_a_bad_check_throws_nothing(crew, options, code):
    await crew(f"as ann\n/check {options}\n= refused {code}")


async def test_a_check_changes_nothing_and_needs_a_character(crew):
    before = await crew.state()
    await crew("/check pilot\n= refused no_character\nas ann\ndice 3 4\n/check pilot secret:true\n= private")
    await crew("as sam\n/log search Pilot\n= omits Effect\nas referee\npress secrets\npress reveal\n= shows Effect +1")
    assert await crew.state() == before


async def test_everyone_leaves_out_a_prisoner(crew):
    await crew("""
        /crew add name:Tam
        /crew edit name:Tam where:ashore
        dice 3 3 5 5
        /arrest who:Dov
        dice 3 4 3 4
        /check Admin everyone:true
        = totals 9 4
    """)


async def test_a_call_gives_each_player_one_throw(crew):
    reply = await crew("/check Admin call:true difficulty:routine\n= pings ann sam")
    assert [button.key for button in reply.card.controls].count("roll") == 2
    await crew("""
        as zed
        press roll
        = refused not_a_player
        as sam
        dice 3 4
        press roll
        = throws [[6, 6, true]]
        press roll
        = refused choice_settled
        as referee
        /crew edit name:Ilse admin:3
        as ann
        /crew show
        dice 1 1
        press roll
        = throws [[5, 6, false]]
        = state.questions []
    """)


async def test_a_picked_check_is_held_to_its_odds(crew):
    await crew("""
        as ann
        /crew show
        dice 3 4
        pick check Gun Combat (Slug)
        = totals 8
        as referee
        /crew edit name:Ilse skills:"Admin 1"
        as ann
        pick check Admin
        = refused terms_changed
        as sam
        /crew show Ilse
        pick check Pilot
        = refused not_your_character
    """)


async def test_the_oldest_call_lapses_and_one_for_a_character_who_left_is_void(crew, monkeypatch):
    monkeypatch.setattr("rules.basics.limits.CALLED_CHECKS", 3)
    await crew("/check Admin call:true\n/check Recon call:true")
    assert len((await crew.state())[0].questions) == 3
    await crew("/crew remove Ilse\nas ann\npress roll\n= refused")


async def test_a_users_own_skills_are_suggested_first(crew):
    await crew("as ann")
    found = await suggestions.skills(await crew.turn(), "", {})
    assert [value for _, value in found[:4]] == ["Admin", "Pilot", "Gun Combat (Slug)", "STR"]
    assert (await suggestions.skills(await crew.turn(), "ca", {"who": "Dov"}))[0][1] == "Carouse"


@pytest.mark.parametrize(
    ("typed", "totals"),
    [
        ("2D + Piloting + DEX 8+ land it", "10"),
        ("2d6+gun combat (slug)+1", "9"),
        ("2D+vacc-suit-dex", "3"),
        ("2D+pilot, 2D+stealth", "9 4"),
        ("2#2D+admin", "9 9"),
        ("2D - pilot", "7"),
        ("2D+1 pilot", "8"),
        ("2D+dex # +pilot", "8"),
    ],
)
async def test_a_roll_knows_the_sheet(crew, typed, totals):
    await crew(f'as ann\ndice {"3 4 " * len(totals.split())}\n/roll "{typed}"\n= totals {totals}')


@pytest.mark.parametrize("typed", ["2D+pilto", "2D+dex*2", "(2D+dex)x10"])
async def test_a_roll_refuses_what_is_not_on_a_sheet(crew, typed):
    await crew(f"as ann\n/roll {typed}\n= refused\nas zed\n/roll 2D+dex\n= refused no_character")


@pytest.mark.parametrize(
    ("edition", "sheet", "checked", "level"),
    [
        ("mongoose", "Electronics (sensors) 2", "Computers", 0),
        ("mongoose", "Computer 2", "Electronics (computers)", 2),
        ("cepheus", "Electronics (computers) 2", "Computer", 2),
        ("cepheus", "Electronics 2", "Computer", -3),
        ("cepheus", "Computer 2", "Electronics", -3),
        ("mongoose", "Gun Combat (slug) 2", "Slug Pistol", 2),
        ("mongoose", "Gun Combat (slug) 2", "Revolver", 2),
        ("mongoose", "Gun Combat (slug) 2", "Laser Rifle", 0),
        ("cepheus", "Slug Rifle 2", "Slug Pistol", 0),
        ("classic", "Cutlass 2", "Melee", 2),
        ("classic", "Cutlass 2", "Dagger", 0),
        ("mongoose", "Melee (blade and unarmed) 2", "Melee (unarmed)", 2),
        ("mongoose", "Profession (search and rescue) 2", "Profession (Search and Rescue)", 2),
        ("mongoose", "Profession (belter) 2", "Profession", 2),
        ("classic", "Nav 2", "Navigation", 2),
        ("classic", "Social 2", "Social", 2),
        ("classic", "Recon 2", "Recon 2", 2),
    ],
)
async def test_the_level_that_a_sheet_gives(game, edition, sheet, checked, level):
    await game(f"""
        /campaign start name:Pipit ship:A edition:{edition}
        /crew add name:Ana player:referee skills:"{sheet}"
        dice 3 4
        /check skill:"{checked}"
        = totals {7 + level}
    """)


@pytest.mark.parametrize(
    ("options", "faces", "total", "target"),
    [
        ('dm:"+2, -1 +3"', "3 4", 11, 8),
        ('dm:"boon bane -1"', "3 4", 6, 8),
        ('dm:"boon boon"', "3 4 5", 9, 8),
        ("difficulty:-2 dm:1", "3 4", 6, 8),
        ('difficulty:"Very difficult (12+)"', "3 4", 7, 12),
    ],
)
async def test_modifiers_add_up(game, options, faces, total, target):
    reply = await game(f"/crew add name:Ana player:referee\ndice {faces}\n/check skill:DEX {options}")
    assert [(throw["total"], throw["target"]) for throw in reply.throws] == [(total, target)]


async def test_a_typed_check_answers_the_call_at_its_difficulty(trader):
    await trader("""
        /check Admin difficulty:difficult call:true
        as kim
        /status
        = buttons roll
        dice 3 3
        /check Admin difficulty:easy
        = throws [[8, 4, true]]
        dice 3 3
        /check Admin secret:true
        dice 3 3
        /check Admin dm:+1
        = throws [[9, 10, false]]
        = shows Dov
        /status
        = no-buttons roll
        as sam
        /status
        = buttons roll
    """)
