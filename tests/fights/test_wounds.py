"""Check wounds, their treatment, healing on the clock, and study."""

import json

import pytest

from rules.people import wounds
from rules.state.people import Character, Wounds


@pytest.mark.parametrize(
    ("damage", "left", "state"),
    [(3, [7, 10, 4], "hurt"), (9, [7, 8, 0], "hurt"), (17, [7, 0, 0], "unconscious"), (24, [0, 0, 0], "dead")],
)
async def test_damage_comes_off_end_and_then_the_higher_score(crew, damage, left, state):
    await crew(f'/crew hurt name:Ilse damage:{damage}\n= wounds.Ilse {left}\n= states.Ilse "{state}"\n= pings kim')
    await crew('/crew heal Ilse\n= wounds {}\n= crew.Ilse "aboard"')


async def test_every_throw_feels_a_wound_and_the_unconscious_do_nothing(crew):
    await crew("""
        /crew hurt name:Ilse damage:13
        dice 4 4
        /check DEX who:Ilse
        = totals 7
        /crew hurt name:Dov damage:19
        /check Medic who:Dov
        = refused unconscious
        dice 6 6
        /crew treat Ilse
        = totals 7
    """)


@pytest.mark.parametrize(
    ("edition", "healed", "after_surgery"), [("mongoose", 2, 1), ("cepheus", 4, 4), ("classic", 4, 4)]
)
async def test_first_aid_and_surgery_differ_by_edition(crew_of, edition, healed, after_surgery):
    game = await crew_of(edition)
    await game(f"""
        /crew hurt name:Ilse damage:6
        dice 4 5
        press treat
        = wounds.Ilse [7, 10, {1 + healed}]
        /crew treat Ilse
        = refused aided_already
        /crew heal Ilse
        /crew hurt name:Ilse damage:13
        /crew hurt name:Ilse damage:2
        = states.Ilse "serious"
        dice 1 1
        /crew treat Ilse
        = buttons treat hospital
        /crew treat Ilse by:Ilse
        = refused no_medic
        dice 3 3
        press treat
        = wounds.Ilse [{after_surgery}, 4, 0]
        /crew treat Ilse
        = refused operated_today
        /wait days:3
        = wounds.Ilse [{after_surgery}, 4, 0]
    """)


async def test_surgery_states_the_chance_that_it_kills(crew):
    reply = await crew("/crew hurt name:Ilse damage:21\ndice 1 1\n/crew treat Ilse")
    assert [control.label for control in reply.card.controls if control.key == "treat"] == [
        "Surgery: 58% heals, 17% kills"
    ]
    await crew('dice 2 2\npress treat\n= crew.Ilse "dead"\n/log recap\n= shows 1 death')


async def test_a_jump_heals_and_teaches_but_not_the_frozen(crew):
    await crew("""
        /crew hurt name:Ilse damage:9
        /crew hurt name:Dov damage:3
        /crew train Pilot who:Ilse
        /crew train Melee who:Dov
        /crew train Jack-of-all-Trades who:Dov
        = refused cannot_be_learned
        /crew edit name:Dov where:frozen
        /jump Halcyon
        = wounds {"Dov": [12, 7, 4]}
        = training.Ilse {"skill": "Pilot", "level": 0, "weeks": 1}
        = training.Dov {"skill": "Melee", "level": 4, "weeks": 0}
        /wait days:6
        /wait days:13
        = training.Ilse.weeks 2
        /lsu week
        = sheets.Ilse.skills.Pilot 0
        = pings kim
    """)


async def test_mongoose_needs_a_pass_for_each_level_and_another_skill_loses_them(crew_of):
    await (await crew_of("mongoose"))("""
        /crew train "Gun Combat" who:Ilse
        /wait days:168
        = pings kim
        as sam
        press study
        = refused not_your_character
        as kim
        dice 1 1
        press study
        dice 4 4
        press study
        dice 4 4
        press study
        = sheets.Ilse.skills {"Athletics": 2, "Gun Combat (Slug)": 2}
        = training {}
        /crew show
        press train
        fill skill:Recon
        = training.Ilse {"skill": "Recon", "level": 0, "weeks": 0}
    """)


SCORES = {name: {"value": 7} for name in ("STR", "DEX", "END", "INT", "EDU", "SOC")}
MONGOOSE = {
    "name": "Oren",
    "system": {"characteristics": SCORES, "damage": {"END": {"value": 3}}, "skills": {"admin": {"trained": True}}},
    "items": [
        {"name": "Gauss Pistol", "type": "weapon", "system": {"quantity": 2, "weapon": {
            "damage": "3D6", "range": 20, "skill": "guncombat.slug", "traits": "ap 3, auto 2"}}},
        {"name": "Ablat", "type": "armour", "system": {"armour": {
            "protection": "1", "otherProtection": 6, "otherTypes": "laser"}}},
        {"name": "Navy", "type": "term", "system": {}},
    ],
}  # fmt: skip
TWODSIX = {
    "name": "Oren",
    "system": {"characteristics": SCORES | {"END": {"value": 7, "damage": 3}}},
    "items": [
        {"name": "Gauss Pistol", "type": "weapon", "system": {"quantity": 2, "damage": "3d6", "rangeBand": "pistol",
            "rateOfFire": "1/4", "armorPiercing": 3, "associatedSkillName": "Slug Pistol"}},
        {"name": "Ablat", "type": "armor", "system": {"armor": 1, "secondaryArmor": {
            "value": 7, "protectionTypes": ["laser"]}}},
    ],
}  # fmt: skip


@pytest.mark.parametrize(
    ("actor", "figures"), [(MONGOOSE, "3D, 20 m, burst +2, AP 3"), (TWODSIX, "3D, pistol, burst +1D")]
)
async def test_foundry_brings_gear_and_wounds_and_a_second_import_doubles_nothing(crew, actor, figures):
    line = f"/crew import file:{crew.file('oren.json', json.dumps(actor))}"
    await crew(f"as zed\n{line}\n= shows {figures}\nas referee\npress approve\n{line}")
    await crew("""
        /crew show Oren
        = gear.Oren {"Gauss Pistol": 2, "Ablat": 1}
        = wounds.Oren [7, 7, 4]
        = shows stops 1, 7 of a laser
    """)


@pytest.mark.parametrize(
    "text",
    [
        "Oren 777777 Pilot-1\nEquipment: Autopistol, Dagger x2, lucky coin",
        'Name,UPP,Gear\nOren,777777,"autopistol; 2 daggers; lucky coin"',
    ],
)
async def test_text_and_spreadsheets_bring_gear(crew, text):
    await crew(f"/crew import file:{crew.file('oren.txt', text)}")
    await crew('/status\n= gear.Oren {"Auto Pistol": 1, "Dagger": 2, "lucky coin": 1}')


async def test_with_equal_str_and_dex_damage_comes_off_str(crew):
    await crew("/crew add name:Tam upp:777777\n/crew hurt name:Tam damage:9\n= wounds.Tam [5, 7, 0]")


@pytest.mark.parametrize(
    ("lost", "awake"), [(Wounds(STR=7, DEX=2, END=7), (1, 5, 0)), (Wounds(DEX=7, END=7), (7, 1, 0))]
)
def test_waking_raises_only_a_str_or_dex_of_0_and_only_to_1(lost, awake):
    scores = wounds.woken(Character(1, "Tam", wounds=lost)).scores
    assert awake == (scores.STR, scores.DEX, scores.END)


def test_the_dead_do_not_wake():
    dead = wounds.damaged(Character(1, "Tam"), 21)
    assert wounds.woken(dead) == dead


@pytest.mark.parametrize(
    ("change", "end"),
    [
        ("", 10),
        ("/crew edit name:Dov where:frozen", 9),
        ("/crew edit name:Dov skills:Medic-3", 12),
        ("/crew edit name:Tam upp:77J777", 14),
    ],
)
async def test_a_day_heals_3_with_the_end_modifier_and_another_medics_level(crew, change, end):
    await crew(f"/crew add name:Tam upp:77F777 skills:Medic-4\n{change}")
    await crew(f"/crew hurt name:Tam damage:9\n/wait days:1\n= wounds.Tam [7, 7, {end}]")


async def test_a_day_heals_at_least_1_and_wakes_even_the_seriously_hurt(crew):
    await crew("""
        /crew remove Dov
        /crew add name:Tam upp:777777
        /crew hurt name:Tam damage:15
        = states.Tam "unconscious"
        /crew hurt name:Ilse damage:7
        /wait days:1
        = states.Tam "serious"
        = wounds.Ilse [7, 10, 1]
        = omits whole
        /wait days:7
        = shows Ilse is whole
    """)


async def test_first_aid_that_just_passes_heals_1(crew):
    await crew("/crew hurt name:Ilse damage:6\ndice 3 4\npress treat\n= wounds.Ilse [7, 10, 2]")


async def test_surgery_needs_someone_else_who_has_medic(crew):
    await crew("""
        /crew remove Dov
        /crew add name:Tam upp:777777 skills:Medic-2
        /crew hurt name:Tam damage:15
        dice 1 1
        /crew treat Tam
        /wait days:1
        /crew treat Tam
        = refused no_medic
    """)
    (hospital,) = [each for each in (await crew("/crew show Tam")).card.controls if each.key == "hospital"]
    assert "Cr5,000" in hospital.label
    await crew("press hospital\n= cash 95000")


async def test_in_cepheus_a_level_takes_a_week_for_each_level_held_and_sought(crew):
    await crew("""
        /crew train Athletics who:Ilse
        /wait days:35
        = training.Ilse.weeks 5
        /crew train Athletics who:Ilse
        = training.Ilse.weeks 5
        /wait days:7
        = sheets.Ilse.skills.Athletics 3
        /crew add name:Tam
        /crew train Pilot who:Tam
        /wait days:7
        = sheets.Tam.skills {"Pilot": 0}
    """)


async def test_in_mongoose_eight_weeks_buy_one_throw_against_8(crew_of):
    await (await crew_of("mongoose"))("""
        /crew edit name:Ilse upp:7A7C97
        /crew train Pilot who:Ilse
        /wait days:49
        = no-buttons study
        /wait days:7
        = buttons study
        = shows 58% for pass 1 of the 1
        dice 3 3
        press study
        = training.Ilse.weeks 0
        /wait days:56
        dice 3 4
        press study
        = sheets.Ilse.skills.Pilot 0
    """)


@pytest.mark.wording
async def test_a_change_of_study_warns_of_the_weeks_that_it_loses(crew):
    await crew("/crew train Pilot who:Ilse\n/wait days:7\n/crew train Recon who:Ilse\n= says progress in Pilot is lost")
