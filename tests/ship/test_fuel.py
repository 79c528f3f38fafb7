import pytest

from tests.harness import BOOKS


@pytest.mark.parametrize(
    ("code", "tank", "after"),
    [
        ("S", 40, 25),
        ("A", 30, 7.5),
        ("A2", 50, 27.5),
        ("R", 50, 7.5),
        ("M", 210, 142.5),
        ("Y", 50, 27.5),
        ("C", 270, 182.5),
        ("T", 160, 110),
    ],
)
async def test_one_parsec_in_each_standard_ship(game, code, tank, after):
    await game(f"{BOOKS.replace('ship:A', f'ship:{code}')}= fuel {tank}\n/jump to:Halcyon\n= fuel {after}")


async def test_an_unknown_distance_burns_by_the_jump_number(books):
    await books("/ship edit type:A2 fuel:50\n/world add name:Afar\n/jump to:Afar\n= fuel 7.5")


async def test_a_jump_needs_its_fuel_and_a_week_for_the_plant(books):
    await books("""
        /ship edit fuel:22.499
        /jump to:Halcyon
        = refused not_enough_fuel
        /ship edit fuel:22.5
        /jump to:Halcyon
        = fuel 0
        = state.vessel.ship.fuel_ran_out null
    """)


async def test_forced_the_fuel_stops_at_0_and_the_card_says_when(books):
    await books("""
        /ship edit fuel:21
        /jump to:Halcyon force:true
        = fuel 0
        = shows 003-1105
        = cites fuel-out
        /jump to:Tessaly force:true
        = fuel 0
        = shows 20 tons
        /status
        = shows 003-1105
        /ship refuel kind:refined tons:0.5
        = state.vessel.ship.fuel_ran_out null
        = fuel 0.5
    """)


async def test_the_plant_burns_by_the_day_in_deep_space_and_not_in_port(books):
    await books("""
        /wait days:9
        = fuel 30
        dice 4 4  1 3  1  2
        /jump to:Halcyon inside:100
        = fuel 5
        /wait days:1
        = fuel 4.643
        /wait days:30
        = fuel 0
        = shows 038-1105
    """)


async def test_refuelling_by_the_ton(books):
    await books("""
        /ship refuel kind:skim
        = refused tanks_full
        /ship edit fuel:10
        /ship refuel kind:refined tons:21
        = refused too_much_fuel
        /ship refuel kind:refined tons:0.001
        = posted [["purse", -1, "fuel"]]
        /ship refuel kind:unrefined tons:5
        = state.vessel.ship.unrefined true
        /ship refuel kind:skim
        = fuel 30
        /ship refuel kind:refined tons:4
        = fuel 4
        = state.vessel.ship.unrefined false
        /money add amount:-996000
        /ship refuel kind:refined
        = refused not_enough_cash
    """)


@pytest.mark.parametrize(
    ("options", "skims"),
    [
        ("uwp:E200100-7", False),
        ("uwp:E291100-7", True),
        ("uwp:E2A9100-7", False),
        ("uwp:E2??100-7", True),
        ("uwp:E200100-7 gas_giants:1", True),
    ],
)
async def test_skimming_needs_a_gas_giant_or_water(books, options, skims):
    await books(f"/ship edit fuel:0\n/world edit {options}")
    assert (await books.line("/ship refuel kind:skim")).ok == skims


async def test_skimming_is_allowed_where_the_gas_giants_are_unknown_or_the_books_closed(books):
    await books("""
        /ship edit fuel:0
        /world add name:Dry uwp:E200100-7 here:true
        /ship refuel kind:skim
        /world edit name:Cinder here:true
        /books open close:true
        /ship refuel kind:skim
        /ship refuel kind:skim tons:1
        = refused books_closed
    """)


async def test_an_unknown_figure_switches_off_what_needs_it(game):
    await game("""
        /campaign start name:M staterooms:4 cash:1000
        /world add name:One port:A
        /world add name:Two port:A
        /books open
        = shows /ship edit
        = shows tank
        = fuel null
        /ship overhaul
        = refused ship_value_unknown
        /ship edit fuel:5
        = refused tanks_too_small
        /ship edit tank:20 plant:1
        /jump to:Two
        = fuel 17.5
        /ship edit tank:10
        = fuel 10
    """)


async def test_an_overhaul(books):
    await books("""
        /lsu set units:3
        /ship overhaul
        = refused not_enough_stores
        /lsu set units:480
        /world edit port:C
        /ship overhaul
        = refused port_lacks_service
        /world edit port:B
        /ship overhaul
        = posted [["purse", -37080, "upkeep"]]
        = date "015-1105"
        = shows 015-1106
        /money add amount:-930000
        /ship overhaul
        = refused not_enough_cash
    """)


async def test_an_overdue_overhaul_brings_the_drive_check_on_any_fuel(books):
    reply = await books("""
        /books open overhaul:339-1104
        /jump to:Halcyon
        /ship refuel kind:refined
        dice 6 6  6 6  1 1  1 1
        /jump to:Tessaly
        = damage ["plant"]
        /books open overhaul:324-1104
        /ship refuel kind:unrefined
        dice 1 2  4 5
        /jump to:Halcyon force:true
        = throws [[4, 13, false], [12, 13, false]]
        = cites overdue
    """)
    unsafe_fuel, overdue = 1, 2
    assert [value for _, value in reply.card.throws[1].modifiers] == [unsafe_fuel, overdue]
    await books("/ship overhaul\n= damage []")
