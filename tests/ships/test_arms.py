"""Test turrets, armour and hull points."""

import re

import pytest

from rules import Refusal
from rules.ship import arms


@pytest.mark.parametrize(
    "typed",
    [
        "2 pulse, 1 sand",
        "2 Pulse Lasers; Sandcaster.",
        "double pulse turret and a sand",
        "2x pulse + sand x1",
        " 2 PULSE  1 sand ,",
    ],
)
def test_turrets_are_read_as_people_type_them(typed):
    assert arms.in_words(arms.read(typed)) == "2 pulse, 1 sand"


@pytest.mark.parametrize("typed", ["4 pulse", "0 beam", "2 plasma", "2 triple beam", "2 pulse x2", "pulse beam", "2"])
def test_a_doubtful_turret_is_refused(typed):
    with pytest.raises(Refusal):
        arms.read(typed)


@pytest.mark.parametrize(("code", "hull", "armour", "turrets"), [("S", 40, 4, 0), ("R", 160, 0, 0), ("T", 160, 4, 4)])
@pytest.mark.parametrize("edition", ["classic", "mongoose"])
async def test_a_standard_ship_has_its_rows_armour(game, edition, code, hull, armour, turrets):
    await game(f"/campaign start name:Dunlin ship:{code} edition:{edition}\n= hull {hull}")
    design = (await game.state())[0].ship.design
    assert (design.armour, len(design.turrets)) == (armour, turrets)


async def test_turrets_add_to_the_value_but_not_to_the_mortgage(in_port):
    await in_port("""
        /books open payments:480
        /ship arm turrets:"2 pulse"
        = posted [["purse", -1500000, "capital"]]
        = date "008-1105"
        = state.vessel.ship.design.value 38580000
        /ship arm turrets:"3 beam, 1 sand"
        = refused too_many_turrets
        /ship show
        pick arm 3 beam
        = cash 94500000
        /wait days:14
        = posted [["purse", -154500, "mortgage"]]
    """)


async def test_only_a_main_port_arms_a_ship_and_only_the_referee_for_free(ship):
    await ship("""
        /ship arm turrets:pulse
        = refused port_lacks_service
        /ship arm armour:6
        = refused conflicting_options
        /ship arm turrets:"3 missile, 2 sand" armour:6 free:true
        = state.vessel.ship.design.armour 6
        /ship edit tons:100
        = refused too_many_turrets
        /ship edit armed:false
        = state.vessel.ship.design.turrets [{"weapon": "sand", "count": 2}]
        /ship edit armed:true
        = state.vessel.ship.design.turrets.0.weapon "pulse"
        = cash 100000000
    """)


@pytest.mark.wording
async def test_a_yard_says_when_it_is_done_and_which_turrets_would_be_silent(in_port):
    await in_port("""
        /ship edit tons:500
        /ship arm turrets:"1 pulse, 1 beam, 1 sand"
        = title until 008-1105
        = hides silent
        /ship arm turrets:pulse
        = says so 1 would be silent
        /ship arm turrets:"1 pulse, 1 pulse"
        = refused too_many_turrets
        = says room for 1 more turret
        /ship arm turrets:pulse
        /ship arm turrets:pulse
        = refused too_many_turrets
        = says room for 0 more
    """)


async def test_the_select_of_turrets_gives_the_damage_of_each(in_port):
    (select,) = [each for each in (await in_port("/ship show")).card.controls if each.key == "arm"]
    damage = {item.label: re.search(r"\dD[+\d]*", item.detail)[0] for item in select.items if "pulse" in item.label}
    assert damage == {"1 pulse": "2D", "2 pulse": "2D+2", "3 pulse": "2D+4"}


@pytest.mark.parametrize(
    ("typed", "price"),
    [
        ("one missile", 950_000),
        ("single sand", 450_000),
        ("two beam", 2_500_000),
        ("twin pulse", 1_500_000),
        ("dual sand", 1_000_000),
        ("three missile", 3_250_000),
        ("triple pulse", 2_500_000),
    ],
)
def test_a_turret_costs_its_mount_and_each_weapon(typed, price):
    assert arms.price(arms.read(typed)) == price


@pytest.mark.parametrize(
    ("tons", "turrets"), [(100, "1 pulse"), (200, "1 pulse, 2 sand"), (300, "1 pulse, 2 sand, 3 sand")]
)
async def test_arming_a_ship_keeps_as_much_sand_as_it_can_mount(ship, tons, turrets):
    sand = ", ".join(["2 sand", "3 sand", "1 sand"][: tons // 100])
    await ship(f'/ship edit tons:{tons}\n/ship arm turrets:"{sand}" free:true\n/ship edit armed:true')
    await ship(f"/ship show\n= shows {turrets}")
    assert arms.in_words((await ship.state())[0].ship.design.turrets) == turrets


@pytest.mark.parametrize(("words", "count"), [("a one single", 1), ("two double twin dual", 2), ("three triple", 3)])
def test_a_turrets_count_can_be_a_word(words, count):
    assert {turret.count for word in words.split() for turret in arms.read(f"{word} beam")} == {count}
