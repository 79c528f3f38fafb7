"""Check each modifier of an attack, and each difference between the editions."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from rules.basics.formatting import percent
from rules.engine import editions
from rules.fights import attacks


def ambush(foes="Bystander", more=""):
    return f'dice 1 1\n/fight start foes:"{foes}" ambush:crew {more}\n'


async def bonus(game, attack, before=""):
    """Return what an attack adds to its dice. Its dice show 2."""
    await game(before or "/status")
    game.session.dice.waiting.extend([1, 1])
    reply = await game.line(f"/attack {attack}")
    assert reply.ok, reply.text
    return reply.throws[0]["total"] - 2


@pytest.mark.parametrize(
    ("weapon", "modifiers"),
    [
        ("Revolver", [0, 0, -2, -4, None]),
        ("Carbine", [0, -2, -2, -4, None]),
        ("SMG", [0, 0, 0, -2, -4]),
        ('"Auto Rifle"', [-2, 0, 0, 0, -2]),
        ("Gun damage:2D range:40", [1, 1, 0, -4, None]),
        ("Gun damage:2D range:15", [1, 0, -2, None, None]),
    ],
)
async def test_the_range_modifies_an_attack_or_rules_it_out(crew, weapon, modifiers):
    await crew(f"/gear remove item:Rifle who:Ilse\n/gear add who:Ilse item:{weapon}")
    for band, modifier in zip(("close", "short", "medium", "long", "very long"), modifiers, strict=True):
        await crew(ambush("Marine", f'range:"{band}"'))
        if modifier is None:
            await crew("/attack Marine who:Ilse\n= refused out_of_reach")
        else:
            assert await bonus(crew, "Marine who:Ilse") == 2 + modifier
        await crew("/fight end")


@pytest.mark.parametrize(
    ("edition", "skills", "expected"),
    [
        ("cepheus", "Gun Combat 2", 2),
        ("cepheus", "Gun Combat (Slug Rifle) 2", 2),
        ("cepheus", "Gun Combat (Slug Pistol) 2", 0),
        ("mongoose", "Gun Combat (Energy) 2", 0),
        ("classic", "Rifle 3, Gun Combat 1", 3),
        ("cepheus", "Pilot 1", -3),
        ("mongoose", "Jack-of-all-Trades 2", -1),
        ("classic", "Pilot 1", 0),
    ],
)
async def test_the_best_skill_for_the_weapon_counts(crew_of, edition, skills, expected):
    game = await crew_of(edition)
    await game(f'/crew add name:Tam skills:"{skills}"\n/gear add item:Rifle who:Tam\n{ambush()}')
    assert await bonus(game, "Bystander who:Tam") == expected


async def test_aim_counts_once_for_the_next_turn_and_cover_only_against_shots(crew):
    await crew(ambush("Marine", "cover:foes who:Ilse"))
    assert await bonus(crew, "Marine who:Ilse dm:1") == 2 - 2 + 1
    turn = "/fight act pass who:Marine\npress foes\n"
    assert await bonus(crew, "Marine who:Ilse", f"{turn}/fight act aim\n{turn}") == 2 - 2 + 3
    assert await bonus(crew, "Marine who:Ilse", f"{turn}/fight act aim\n{turn}/fight act pass\n{turn}") == 0
    await crew(f"{turn}/fight act close\n{turn}/fight act cover\n= refused not_at_this_range")
    assert await bonus(crew, "Marine who:Ilse") == 2 - 2


@pytest.mark.parametrize(
    ("edition", "target", "weapon", "taken_off"),
    [
        ("cepheus", "Ilse", "Revolver", 1),
        ("mongoose", "Ilse", "Revolver", 2),
        ("mongoose", "Dov", "Revolver", 0),
        ("mongoose", "Dov", "Dagger", 3),
        ("classic", "Dov", "Dagger", 3),
    ],
)
async def test_a_dodge_and_its_price(crew_of, edition, target, weapon, taken_off):
    game = await crew_of(edition)
    await game(ambush("Gangster", "range:close"))
    attack, own = f"{target} who:Gangster weapon:{weapon}", f"Gangster who:{target}"
    plain = await bonus(game, attack)
    usual = await bonus(game, own, "/undo")
    assert await bonus(game, attack, f"/undo\n/fight act dodge who:{target}") == plain - taken_off
    game.session.dice.waiting.clear()
    assert await bonus(game, own) == usual - bool(taken_off)


@pytest.mark.parametrize(
    ("edition", "gear", "attack", "dice", "left"),
    [
        ("cepheus", "", "who:Dov", "2 2  6 6 6", [10, 9, 2]),  # 18 + 1 for the Effect, less 11
        ("mongoose", "", "who:Dov", "2 2  6 6 6", [10, 9, 0]),  # and 2 for STR
        ("cepheus", "", "who:Dov", "4 4  1 1 1", [10, 9, 10]),
        ("cepheus", "", "who:Dov", "5 4  1 1 1", [10, 9, 9]),  # Effect 6 does at least 1
        ("cepheus", "Gun damage:2D range:10 ap:20 auto:3", "who:Ilse weapon:Gun burst:true", "3 2  1 1", [10, 9, 5]),
        ("cepheus", "SMG", "who:Ilse weapon:SMG burst:true", "3 3  6 6  5", [10, 9, 4]),
    ],
)
async def test_damage_less_armour(crew_of, edition, gear, attack, dice, left):
    game = await crew_of(edition)
    await game(f"/gear add who:Ilse item:{gear or 'Tent'}\n{ambush('Marine', 'range:close')}")
    await game(f"dice {dice}\n/attack Marine {attack}\n= fight.foes.Marine {left}")


async def test_a_laser_meets_the_best_armour_against_lasers(crew):
    await crew("""
        /gear add item:Reflec who:Dov
        /gear add item:Cloth who:Dov
        dice 1 1  1 1
        /fight start foes:Assassin ambush:foes
        dice 2 2  6 6 3 3
        /attack Dov who:Assassin
        = wounds.Dov [12, 7, 2]
    """)


@pytest.mark.parametrize("edition", ["classic", "mongoose", "cepheus"])
async def test_the_quoted_odds_equal_an_enumeration_with_the_best_weapon(crew_of, edition):
    game = await crew_of(edition)
    await game('/gear add item:"Laser Pistol" who:Ilse\n/gear add item:Revolver who:Ilse')
    card = (await game(ambush("Marine", "range:medium cover:foes"))).card
    (line,) = next(control for control in card.controls if control.key == "attack").items
    hits = 0
    for faces in product(range(1, 7), repeat=2):
        await game("as kim")
        game.session.dice.waiting.extend(faces)
        hits += (await game.line("pick attack Marine")).throws[0]["passed"]
        await game("as referee\n/undo")
    assert re.match(r"Ilse (\S+) \((.*?)\)", line.detail).groups() == (percent(Fraction(hits, 36)), "Rifle")


async def test_what_cannot_be_done_is_refused_before_any_die(crew):
    await crew(f"""
        /attack Thug
        = refused no_fight
        /fight start foes:"2 Thugg"
        = refused unknown_foe
        = shows Thug
        /fight start foes:"21 Thug"
        = refused fight_full
        {ambush("2 thugs, Guard")}
        /crew hurt name:"Thug 1" damage:16
        as kim
        /attack "Thug 1"
        = refused target_down
        /attack Thug
        = refused unknown_name
        /attack Guard weapon:Cutlass
        = refused unknown_item
        /attack Guard burst:true
        = refused no_burst
        /attack Dov
        = refused unknown_name
        /attack Guard who:Dov
        = refused not_your_character
        /attack Ilse who:Guard
        = refused referee_only
        /gear shop
        /gear buy Mesh
        = maybe-refused
        = gear.Ilse {{"Rifle": 1}}
        dice 1 1
        /attack thug2
        /attack Guard
        = refused no_turn
        as sam
        pick attack Guard
        = refused out_of_reach
        as zed
        press aim
        = refused not_a_player
    """)


async def test_an_attack_states_its_odds_and_its_effect(crew):
    await crew(f"{ambush('Marine')}dice 4 4  1 1 1\n/attack Marine who:Ilse\n= shows 72%\npress why\n= shows Effect +2")


@pytest.mark.parametrize(("foe", "weapon"), [("Bystander", "Heavy"), ("Marine", "Piercing")])
async def test_a_tap_takes_the_weapon_that_gets_most_past_the_armour(crew, foe, weapon):
    await crew(f"""
        /gear remove item:Rifle who:Ilse
        /gear add item:Piercing damage:2D range:20 ap:10 who:Ilse
        /gear add item:Heavy damage:3D range:20 who:Ilse
        {ambush(foe)}
        as kim
        dice 1 1
        pick attack {foe}
        = throws.0.label "Ilse attacks {foe} with {weapon}"
    """)


@pytest.mark.parametrize("dice", ["1D", "3D-3"])
@pytest.mark.parametrize(("to_hit", "added"), [(0, 0), (2, -5), (-1, 2)])
def test_the_mean_damage_of_a_weapon_equals_an_enumeration(dice, to_hit, added):
    count, constant = (1, 0) if dice == "1D" else (3, -3)
    done = []
    for one, other, *faces in product(range(1, 7), repeat=2 + count):
        effect = one + other + to_hit - 8
        done.append(max(sum(faces) + constant + effect + added, effect >= 6) if effect >= 0 else 0)
    assert attacks._mean_damage(dice, to_hit, added) == pytest.approx(sum(done) / len(done))


async def test_only_the_crew_know_every_weapon_and_only_in_classic(crew_of):
    game = await crew_of("classic")
    state = (await game.turn()).game
    untrained = replace(state.crew[0], skills=())

    def skill(edition, is_crew):
        rules = editions.of(replace(state, house=replace(state.house, edition=edition)))
        (rifle,) = [arm for arm in attacks.arms(untrained, rules, "medium", is_crew) if arm.item.name == "Rifle"]
        return sum(value for name, value in rifle.own if "skill" in name)

    assert skill("classic", True) == 0
    assert skill("classic", False) < 0
    assert skill("cepheus", True) < 0


async def test_a_weapon_that_is_legal_here_is_not_held_against_the_crew(crew):
    await crew(
        f"/world edit law:0\n{ambush()}dice 1 1\n/attack Bystander who:Ilse\n= state.fight.used_a_banned_weapon false"
    )
