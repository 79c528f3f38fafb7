"""Test dice as people type them."""

import random
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Refusal, ScriptedDice, roll
from rules.dice import chance, formulas, notation

FACES = [6, 1, 4, 2, 3, 5]


@pytest.mark.parametrize(
    ("typed", "total", "label"),
    [
        ("3d6 k2", 10, "3D6 keep highest 2"),
        ("3d6kl2+1", 6, "3D6 keep lowest 2+1"),
        ("4d6d1", 12, "4D6 keep highest 3"),
        ("4D drop the highest", 7, "4D keep lowest 3"),
        ("3D keep 2 lowest", 5, "3D keep lowest 2"),
        ("2 d6 plus 1", 8, "2D6+1"),
        ("2d6 + -2", 5, "2D6-2"),
        ("2d6 \u2212 2", 5, "2D6-2"),
        ("\uff12\uff24", 7, "2D"),
        ("2D × 100 credits", 700, "credits (2Dx100)"),
        ("10*2d6+1", 71, "2D6x10+1"),
        ("(2D+1)x10", 80, "(2D+1)x10"),
        ("3D - 2D", 6, "3D-2D"),
        ("2D+D3+flux", 8, "2D+D3+Flux"),
        ("boon 2d6+1", 11, "2D6+1 with boon"),
        ("2D 8+ sneak past, with a bane", 5, "sneak past, (2D with bane)"),
        ("2D (boon) bane", 7, "2D with boon and bane"),
        ("bane+1", 6, "Bane+1"),
        ("2D ask the duke for a boon", 7, "ask the duke for a boon (2D)"),
        ("2D 8+ shoot 2 guards at 50 m", 7, "shoot 2 guards at 50 m (2D)"),
        ("2D keep watch on deck D, 001-1105", 7, "keep watch on deck D, 001-1105 (2D)"),
        ("2D+2 Pilot-2 - drop the 4x4!", 9, "Pilot-2 - drop the 4x4! (2D+2)"),
        ("2D R2 unit + Dov gain the advantage", 7, "R2 unit + Dov gain the advantage (2D)"),
        ("2D # then 3D at -40", 7, "# then 3D at -40 (2D)"),
        ('2D "a boon +1"', 7, '"a boon +1" (2D)'),
    ],
)
def test_what_is_read(typed, total, label):
    thrown = roll(typed, ScriptedDice(FACES))
    assert (thrown.total, thrown.label) == (total, label)


@pytest.mark.parametrize(
    "typed",
    [
        "2d6 +1 [edu] +2 [broker] 8+",
        "2d6 8+ +1 edu +2 broker",
        "2d6 +1 (edu) >=8 +2 (broker)",
        "2d6 edu+1 broker+2 vs 8",
        "2d6 +1 edu, +2 broker (8+)",
    ],
)
def test_labels_before_or_after_the_target(typed):
    thrown = roll(typed, ScriptedDice(FACES))
    assert (thrown.modifiers, thrown.needs, thrown.label) == ((("edu", 1), ("broker", 2)), "8+", "2D6")


@pytest.mark.parametrize(
    "typed",
    [
        *["2d6!", "2d6 !", "2d6 r1", "2d6r1", "2d6 e6", "2d6/2", "2d6 / 2", "2d6 > 7", "2d6 8", "2d6 +", "2d6 + str"],
        *["d20", "2d6 + 1d8", "2d6 1d20", "2d6+1.5", "3x2d6", "3 2d6", "2d6 k3", "2d6 adv", "2d6 (+1)", "2d6 3 times"],
        *["2D survive at -40 degrees", "2D then 3D damage", "2D 8+ 9+", "3D boon", "2D*2D", "21#2D", "0#2D", "2d6x"],
        *["60D+60D", "2Dx999999x999999", "(2D+1", "2D 8+1", "2D66", "2D+10%", "4dF", "2d6 2d6"],
    ],
)
def test_what_is_not_understood_is_refused_before_any_die(typed):
    dice = ScriptedDice()
    with pytest.raises(Refusal):
        roll(typed, dice)
    assert dice.drawn == []


async def test_several_rolls(game):
    await game("""
        dice 2 2 3 3 1 2
        /roll 3#2D 5+
        = throws [[4, 5, false], [6, 5, true], [3, 5, false]]
        dice 4 4 1 2 3
        /roll 2D 8+ attack, 3D damage
        = throws [[8, 8, true], [6, null, null]]
        = shows attack
        = shows damage
    """)


@pytest.mark.wording
async def test_the_words_of_several_rolls(game):
    await game("""
        dice 2 2 3 3 1 2
        /roll 3#2D 5+
        = title Rolled 4, 6, 3: 1 of 3 succeed
        = says 2D: [3][3] = 6, and it needs 5 → success, Effect +1
    """)


def test_a_roll_written_in_any_accepted_way_reads_back_the_same():
    rng = random.Random(1)
    for _ in range(1500):
        count, modifier, target = rng.randint(2, 5), rng.randint(-3, 3), rng.randint(2, 12)
        keep, times, space = rng.randint(1, count), rng.choice([1, 1, 10]), rng.choice(["", " "])
        dice = f"{count}{rng.choice(['d6', 'D', 'D6', 'd'])}"
        if keep < count:
            dice += rng.choice([f"k{keep}", f" kh{keep}", f" keep highest {keep}", f" dl{count - keep}"])
        if times > 1:
            dice += f"{space}{rng.choice('x*×')}{space}{times}"
        added = rng.choice([f"{modifier:+}", f"+ {modifier}", f"{modifier:+} [edu]", f"DM{modifier:+}"])
        goal = rng.choice([f"{target}+", f">={target}", f"DC {target}"])
        typed = " ".join([dice, *rng.sample([added, goal], 2), rng.choice(["", "spot 2 guards", "# 3D -1"])])
        faces = [rng.randint(1, 6) for _ in range(count)]
        thrown = roll(typed, ScriptedDice(faces))
        assert (thrown.total, thrown.needs) == (sum(sorted(faces)[-keep:]) * times + modifier, f"{target}+"), typed


@pytest.mark.parametrize("typed", ["3d6k2 8+", "2D bane 8+", "D66 34+", "flux 1+", "2d3 5+", "1D+2d6k1 9+"])
def test_the_odds_of_any_roll_are_those_of_all_its_faces(typed):
    count = len(roll(typed, ScriptedDice()).faces)
    passes = sum(roll(typed, ScriptedDice(faces)).passed for faces in product(range(1, 7), repeat=count))
    assert chance.chance(lambda dice: roll(typed, dice).passed) == Fraction(passes, 6**count)


def test_a_boon_reaches_8_in_147_of_216_throws():
    assert chance.chance(lambda dice: roll("3d6k2 8+", dice).passed) == Fraction(147, 216)


@pytest.mark.parametrize("cell", ["3D-2D", "2 d6 x 10", "3d6k2-1", "10x1D", "(D3+1)*2", "D66", "flux+5", "7", "-1D+9"])
def test_a_tables_cell_has_the_chances_of_its_real_throws(cell):
    formula = notation.read(cell)
    assert notation.read(formula.text) == formula
    counts = formulas.chances(formula)
    assert max(counts) == formula.most
    rng = random.Random(1)
    totals = [formula.throw(ScriptedDice(rng.choices(range(1, 7), k=6)), "").total for _ in range(4000)]
    assert sum(totals) / 4000 == pytest.approx(chance.mean(counts), rel=0.03, abs=0.1)


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*'0126dDx*+-#()[], k"!', "2d6", "boon", "8+", "flux", "edu", "٣", "²", "ß"])))
def test_no_text_crashes_the_parser(pieces):
    with suppress(Refusal):
        assert roll("".join(pieces), ScriptedDice()).faces
    with suppress(Refusal):
        assert notation.read("".join(pieces)).text
