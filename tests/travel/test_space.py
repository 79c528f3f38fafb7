"""Check jumps, fuel and high acceleration."""

import pytest

from tests.harness import cited

UNREFINED = "/ship refuel kind:skim\n"


async def test_a_jump_too_far_is_refused_unless_forced(trader):
    await trader("""
        /world add name:Far port:A hex:0104
        /jump to:Far
        = refused too_far
        /jump to:Korvath
        = refused already_there
        /jump to:Far force:true
        = date "008-1105"
        /ship edit jump:0
        /jump to:Korvath
        = refused no_jump_drive
    """)


@pytest.mark.parametrize(
    ("port", "kind", "cash"),
    [
        ("A", "refined", 140_000),
        ("B", "refined", 140_000),
        ("C", "refined", None),
        ("D", "unrefined", 148_000),
        ("E", "unrefined", None),
        ("X", "skim", 150_000),
    ],
)
async def test_who_sells_what(trader, port, kind, cash):
    await trader(f"/world edit port:{port}")
    reply = await trader.line(f"/ship refuel kind:{kind}")
    assert (reply.summary["cash"] if reply.ok else None) == cash


async def test_a_fill_grows_with_the_jump_number_and_skimming_needs_lines(trader):
    await trader("""
        /ship edit type:M
        /ship refuel kind:skim
        = refused not_streamlined
        /ship refuel kind:unrefined
        = cash 132000
        = state.vessel.ship.unrefined true
        = shows 3%
        /ship refuel kind:refined
        /jump to:Brisk
    """)


@pytest.mark.parametrize(
    ("change", "safe"),
    [
        ("/ship edit type:S", True),
        ("/ship edit type:T", True),
        ("/ship edit type:C", True),
        ("/ship edit type:Y", False),
        ("/ship edit tech:13", True),
        ("/ship edit tech:12", False),
        ("/ship edit refiner:true", True),
        ("/campaign rule name:safe_fuel value:streamlined", True),
        ("/campaign rule name:safe_fuel value:streamlined\n/ship edit streamlined:false", False),
        ("/campaign rule name:safe_fuel value:tech", False),
    ],
)
async def test_for_whom_unrefined_fuel_is_safe(trader, change, safe):
    reply = await trader(f"{change}\n/ship refuel kind:unrefined\n{'' if safe else 'dice 3 3 3 3'}\n/jump to:Brisk")
    assert bool(reply.dice) != safe


@pytest.mark.parametrize(
    ("ship", "inside", "dice", "total"),
    [("A", 100, "3 4", 12), ("T", 100, "4 4", 12), ("S", 10, "2 2", 12), ("C", 10, "1 1", 12)],
)
async def test_misjump_modifiers(trader, ship, inside, dice, total):
    await trader(f"""
        /ship edit type:{ship}
        dice {dice}
        /jump to:Brisk inside:{inside}
        = throws [[{total}, 13, false]]
        = world "Brisk"
    """)


async def test_a_misjump_uses_life_support_and_ends_in_deep_space(trader):
    await trader("""
        /lsu set units:5
        dice 5 5  1  4  2  3
        /jump to:Brisk inside:100
        = hex "0540"
        = lsu 0
        = shows 018-1105
        = date "022-1105"
        = world null
        /customs law:5
        = refused in_deep_space
        /lsu buy
        = refused in_deep_space
        /world add name:Nowhere
        = world null
        /world edit name:Nowhere here:true
        = world "Nowhere"
    """)


async def test_a_lost_ship_waits_for_the_referee(trader):
    await trader("""
        dice 3 3
        /jump to:Brisk inside:10
        = buttons confirm overrule
        = lsu 480
        /wait days:1 force:true
        = refused misjump_undecided
        as kim
        press confirm
        = refused referee_only
        as referee
        press confirm
        = lsu null
        /undo
        dice 1  6  1  1
        press overrule
        = hex "0136"
        = date "008-1105"
    """)


async def test_a_drive_failure(trader):
    await trader(f"""
        {UNREFINED}
        dice 3 3  6 6  3 4  3 3  6 6
        /jump to:Brisk
        = tone bad
        = damage ["manoeuvre", "plant"]
        = world "Brisk"
    """)


@pytest.mark.parametrize("rule", ["on", "off"])
@pytest.mark.parametrize("tons", [400, 401])
async def test_house_rule_torch_drives(trader, rule, tons):
    turned_away = rule == "on" and tons > 400
    arrival = await trader(
        f"/campaign rule name:torch_drives value:{rule}\n/ship edit tons:{tons} refiner:true\n/jump to:Brisk"
    )
    assert ("torch_drives" in cited(arrival)) == turned_away
    assert (await trader.line("/ship refuel kind:unrefined")).ok != turned_away
    assert ("torch_drives" in cited(await trader("/jump to:Korvath"))) == (rule == "on")


@pytest.mark.parametrize(
    ("g", "rounds", "throws"),
    [(1, 100, 0), (2, 3, 0), (2, 8, 2), (3, 3, 0), (3, 5, 2), (4, 1, 0), (4, 3, 2), (5, 2, 2), (6, 1, 1)],
)
async def test_how_often_a_burn_throws(game, g, rounds, throws):
    dice = f"dice {'1 1 ' * throws}" if throws else ""
    reply = await game(f"/crew add name:Ilse endurance:8\n{dice}\n/ship burn g:{g} rounds:{rounds}")
    assert [throw.passed for throw in reply.card.throws] == [True] * throws
    assert reply.card.tone == "good"


async def test_whoever_blacks_out_throws_no_more(trader):
    await trader("""
        /crew add name:Mara
        /crew edit name:Mara where:ashore
        dice 1 2  2 2  1 2
        /ship burn g:5 rounds:2
        = throws [[7, 7, true], [8, 7, false], [7, 7, true]]
        = pings sam
        press why
        = shows +4
        dice 1 1  1 1
        /ship burn g:6 rounds:9
        = throws [[8, 7, false], [8, 7, false]]
        = pings kim sam
    """)


async def test_fuel_needs_the_ships_figures(game):
    await game(
        "/campaign start name:M staterooms:2\n/ship edit tons:100\n/ship refuel kind:refined\n= refused no_ship_figures"
    )


async def test_a_failed_drive_is_remembered_until_it_is_repaired(trader):
    await trader(f"""
        {UNREFINED}
        dice 3 3  6 6  3 3  3 4  3 3
        /jump to:Brisk
        /status
        = damage ["jump"]
        = shows jump drive
        /ship edit repaired:true
        /ship show
        = damage []
    """)


@pytest.mark.wording
async def test_what_the_cards_say_of_a_hard_voyage(trader):
    await trader("""
        dice 1 2  2 2
        /ship burn g:5 rounds:1
        = title Dov blacks out
        /ship distress
        = title about an hour
        /campaign rule name:torch_drives value:on
        /ship edit tons:401
        /jump to:Brisk
        = says takes no ship over 400 tons
        /jump to:Korvath
        = says highport
        /lsu set units:5
        dice 5 5  1  4  2  3
        /jump to:Brisk inside:100
        = title misjumps 4 parsecs coreward and trailing, in 3 weeks
        = says 1 LSU short
    """)
