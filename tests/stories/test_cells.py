"""Test the cells of the tables of stories, and how a row is picked."""

from collections import Counter
from itertools import product

import pytest

from rules import Refusal, ScriptedDice
from rules.basics import limits
from rules.campaign import rulebook
from rules.engine.scene import Scene
from rules.state.campaign import Campaign
from rules.state.people import Person
from rules.stories import cells, story_tables
from tests.stories.conftest import HEADER


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("", True),
        ("law 9", True),
        ("law 8", False),
        ("law 9+", True),
        ("law 10+", False),
        ("law 3-9", True),
        ("law 3-8", False),
        ("port AB", True),
        ("port C", False),
        ("Ri Ag", True),
        ("Ri", False),
        ("law 9+, port C", False),
        ("law 2, port B", False),
    ],
)
async def test_a_row_fits_a_world_that_meets_all_its_conditions(books, text, fits):
    tessaly, conditions = (await books.state())[0].world, cells.where(text)
    assert conditions.fits(tessaly, cells.where("Ag").classes) == fits
    assert conditions.fits(None, ()) == (not text)


@pytest.mark.parametrize(("text", "target"), [("Pilot", 8), ("Pilot or DEX 6+", 6)])
def test_a_check_needs_8_unless_it_says_otherwise(text, target):
    assert {check.target for check in cells.checks(text)} == {target}


@pytest.mark.parametrize(
    ("effect", "most"),
    [
        ("money {}", 100),
        ("money -{}", 100),
        ("days {}", 30),
        ("stores {}", 1000),
        ("stores -{}", 1000),
        ("lot {} Ore", 1000),
        ("wound {}D", 6),
    ],
)
def test_an_effect_has_a_limit(effect, most):
    (found,) = cells.ending(f"[{effect.format(most)}]")[1]
    assert abs(found.number) == most
    with pytest.raises(Refusal):
        cells.ending(f"[{effect.format(most + 1)}]")


@pytest.mark.parametrize("ending", ["Pilot,,It fails.,,", ",,,Leave it,Left."])
async def test_a_row_with_no_choice_has_no_check_and_no_other_choice(books, ending):
    file = books.file("events.csv", f"{HEADER}\nport,,Rain,It rains.,,{ending}")
    await books(f"/books table events file:{file}\n= refused bad_line")


def test_three_dice_pick_each_of_36_rows_equally_often_and_show_its_number():
    picked = Counter()
    for faces in product(range(1, 7), repeat=3):
        scene = Scene(rulebook.of(Campaign()), ScriptedDice(faces), Person("1", "Kim"), 1)
        index = story_tables.pick(scene, "Which", 36)
        assert scene.steps[0].total == index + 1 == faces[0] + 6 * (faces[1] - 1)
        picked[index] += 1
    assert picked == dict.fromkeys(range(36), 6)


def test_once_all_rows_are_told_the_oldest_half_come_up_again():
    rows = story_tables.EVENTS.in_force(Campaign())
    anywhere = [row for row in rows if not row.where][:3]
    game = story_tables.as_told(Campaign(), *[rows[0]] * limits.TOLD, *anywhere)
    assert len(game.stories.told) == limits.TOLD
    assert story_tables.fitting(game, anywhere[::-1], None) == anywhere[:2]
    assert story_tables.fitting(game, anywhere[:2], None) == anywhere[:1]


@pytest.mark.parametrize(
    "cells_after_the_text", ["Do it,,,,,", "Do it,Pilot,Done.,,,", "Do it,,Done.,,Leave it,", ",Pilot,,Not done.,,"]
)
async def test_a_choice_needs_each_of_its_endings(books, cells_after_the_text):
    file = books.file("events.csv", f"{HEADER}\nport,,Rain,It rains.,{cells_after_the_text}")
    await books(f"/books table events file:{file}\n= refused bad_line")


def test_a_name_that_the_story_does_not_have_stays_in_its_brackets():
    assert cells.filled("{crew} and {patron}", {"crew": "Ilse"}) == "Ilse and {patron}"
