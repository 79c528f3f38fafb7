"""Test damage, a yard's repairs and jury rigs."""

import pytest

LEFT_TO_THE_REFEREE = "/campaign rule name:damage value:referee"
BROKEN = "/ship damage part:plant\n/ship damage part:hull"
RIGGED = "/ship damage part:jump\ndice 5 4\n/ship rig jump"


async def test_a_part_fails_once(laden):
    await laden("""
        /ship damage part:plant
        /ship damage part:hull
        = damage ["hull", "plant"]
        /ship damage part:hull
        = refused part_failed
    """)


@pytest.mark.parametrize("is_enforced", [False, True])
@pytest.mark.parametrize(
    ("part", "stops"), [("hull", "skim"), ("manoeuvre", "skim"), ("jump", "jump"), ("plant", "jump")]
)
async def test_what_each_part_is_needed_for(laden, is_enforced, part, stops):
    await laden(f"/cargo remove Tea\n/ship edit fuel:29 refiner:true\n/ship damage part:{part}")
    if not is_enforced:
        await laden(LEFT_TO_THE_REFEREE)
    for deed, line in (("skim", "/ship refuel skim"), ("jump", "/jump Halcyon")):
        assert (await laden.line(line)).refusal == ("part_needed" if is_enforced and deed == stops else None)


async def test_the_referee_can_force_a_jump(laden):
    await laden(f'{BROKEN}\n/jump Halcyon force:true\n= world "Halcyon"')


async def test_each_part_is_quoted_once_in_a_visit_and_rounded_up(laden):
    await laden(f"""
        /ship edit value:1000001
        {BROKEN}
        dice 1 2
        /ship repair part:plant
        = shows Cr301
        dice 6 6
        /ship repair
        = shows Cr1,502
        /ship repair part:hull
        press repair
        = posted [["purse", -1201, "upkeep"]]
        = date "008-1105"
        = damage ["plant"]
        /ship repair
        = shows Cr301
        /jump Halcyon force:true
        press repair
        = refused
        dice 1 1
        /ship repair
        = shows Cr201
    """)


async def test_a_typed_cost_is_for_the_whole_repair_and_throws_nothing(laden):
    await laden(f"{BROKEN}\n/ship repair cost:500\npress repair\n= cash 899000\n= damage []")
    await laden(f"{BROKEN}\nas kim\n/ship repair cost:0\n= buttons approve")


@pytest.mark.parametrize(("setting", "code"), [
    ("/ship edit repaired:true", "nothing_to_repair"), ("/world edit uwp:D564779-9", "port_lacks_service"),
    ("/jump 0909 force:true", "in_deep_space"),
])  # fmt: skip
async def test_a_quote_is_refused(laden, setting, code):
    await laden(f"{BROKEN}\n{setting}\n/ship repair\n= refused {code}")


@pytest.mark.parametrize(("setting", "code"), [
    ("/money deposit 899001", "not_enough_cash"), ("/lsu set 1", "not_enough_stores"),
    ("dice 2 2 4 4\n/customs", "inspection_open"),
])  # fmt: skip
async def test_a_repair_is_refused_as_an_overhaul_is(laden, setting, code):
    await laden(f"{BROKEN}\n/ship repair cost:500\n{setting}\npress repair\n= refused {code}")


async def test_a_repair_with_the_books_closed(trader):
    await trader(f"{BROKEN}\n/ship repair cost:500\npress repair\n= cash 149500\n= damage []")


@pytest.mark.parametrize("line", ["/ship overhaul", "/ship edit repaired:true"])
async def test_what_mends_the_drives_mends_the_hull_and_a_rigged_part(laden, line):
    await laden(f"{BROKEN}\n{RIGGED}\n{line}\n= damage []\n/jump Halcyon force:true\n= damage []")


@pytest.mark.parametrize(("faces", "damage"), [("5 4", "[]"), ("4 4", '["jump"]')])
async def test_a_rig_takes_a_day_and_works_on_ten(laden, faces, damage):
    await laden(f'/ship damage part:jump\ndice {faces}\npick rig Jump drive\n= damage {damage}\n= date "002-1105"')


async def test_a_rig_outlasts_a_wait_and_not_a_jump_or_a_misjump(laden):
    await laden(f"""
        {RIGGED}
        /ship rig jump
        = refused part_works
        /wait 9
        = damage []
        /jump Halcyon force:true
        = damage ["jump"]
        /undo
        dice 4 4  1 1 1 1
        /jump Halcyon force:true inside:100
        = damage ["jump"]
    """)


async def test_a_rigged_part_still_needs_its_repair(laden):
    await laden(f"{RIGGED}\n/ship repair cost:1\npress repair\n/jump Halcyon force:true\n= damage []")


async def test_a_request_to_jump_names_a_failed_drive(laden):
    await laden(f"/cargo remove Tea\n/ship damage plant\n{LEFT_TO_THE_REFEREE}\nas kim\n/jump Halcyon\n= shows plant")


async def test_a_quote_lapses_when_the_damage_is_gone_or_the_ship_leaves(laden):
    await laden(f"{BROKEN}\n/ship repair cost:5\n/ship edit repaired:true\npress repair\n= refused\n/undo")
    await laden(
        "/jump Halcyon force:true\npress repair\n= refused\n/undo\npress repair\n= shows 008-1105\n= omits 359-1104"
    )


async def test_a_quote_for_two_parts_gives_each(laden):
    await laden(f"{BROKEN}\ndice 1 1  6 6\n/ship repair\n= shows Cr7,416\n= shows Cr44,496\n= shows Cr51,912")


async def test_the_home_card_names_a_failed_part_and_a_rigged_one(laden):
    await laden("/ship damage part:hull\n/log note a\n/status\n= shows hull")
    await laden(f"/ship edit repaired:true\n{RIGGED}\n/log note a\n/status\n= shows jump drive")
