"""Test buying, selling and boarding ships, and sailing in company."""

import pytest

KESTREL = "/ship buy ship:A2 name:Kestrel"


async def test_a_fifth_down_gives_the_usual_mortgage_after_the_crews_own_bills(in_port):
    await in_port(f"""
        /books open payments:2
        {KESTREL}
        = posted [["purse", -13235000, "capital"]]
        = ships {{"Kestrel": "Halcyon"}}
        /wait days:28
        = posted [["purse", -154500, "mortgage"], ["purse", -275730, "mortgage"]]
        = state.fleet.0.ship.mortgage.payments 479
        /books show
        = shows 275,730
    """)


@pytest.mark.parametrize(("down", "paid", "payment"), [("50%", 33087500, 172331), ("20 MCr", 20000000, 240495)])
async def test_more_can_be_paid_down(in_port, down, paid, payment):
    await in_port(f"""
        {KESTREL} down:{down}
        = cash {100_000_000 - paid}
        = state.fleet.0.ship.mortgage.payment {payment}
    """)


async def test_a_purchase_that_cannot_be_made_says_what_would_work(in_port):
    await in_port(f"""
        {KESTREL} down:19%
        = refused down_payment_too_small
        = shows Cr13,235,000
        /ship buy ship:A name:marigold
        = refused name_taken
        /ship buy ship:M name:Queen down:all
        = refused not_enough_cash
        /books open close:true
        {KESTREL}
        = refused books_closed
        {KESTREL} down:all
        /ship edit name:KESTREL
        = refused name_taken
        /world edit Quill here:true
        /ship buy ship:S name:Wren down:all
        = refused port_lacks_service
        /ship board Kestrel
        = refused ship_elsewhere
        /world remove Halcyon
        = refused world_in_use
    """)


async def test_other_ships_have_maintenance_in_mongoose(in_port):
    await in_port("/campaign rule edition value:mongoose\n/ship buy ship:S name:Wren down:all")
    await in_port("/wait days:28")
    upkeep = [row["Memo"] for row in await in_port.ledger() if row["Category"] == "upkeep"]
    assert upkeep == ["Maintenance", "Maintenance of the Wren"]


async def test_only_the_first_ship_gets_a_mortgage_as_the_books_first_open(game):
    await game("""
        /campaign start name:Marigold ship:A cash:70MCr
        /ship buy ship:A2 name:Kestrel down:all
        /ship board Kestrel
        /world add name:Halcyon uwp:A788895-C
        = ships {"Marigold": "Halcyon"}
        /books open
        = state.vessel.ship.mortgage.payments 0
        = state.fleet.0.ship.mortgage.payments 480
    """)


async def test_an_offer_stands_and_a_shortfall_on_the_mortgage_is_a_bill(in_port):
    await in_port(f"""
        {KESTREL}
        dice 1 2
        /ship sell Kestrel
        /ship sell Kestrel price:1
        /ship sell Kestrel
        /money add -86765000
        press sell
        = posted [["purse", 26470000, "capital"], ["purse", -26470000, "capital"]]
        = arrears 26470160
        = ships {{}}
    """)


async def test_the_load_goes_with_the_crew_and_the_supplies_stay_with_each_ship(in_port):
    await in_port(f"""
        /cargo add name:Ore tons:70
        /passengers add name:Sleepers class:low count:5
        /ship edit fuel:3
        {KESTREL}
        /wait days:7
        /ship board Kestrel
        = refused ship_too_small
        /cargo edit name:Ore tons:61
        /ship board Kestrel
        = refused ship_too_small
        /passengers remove name:Sleepers count:1
        /ship list
        pick move Kestrel
        = hold 61
        = passengers.low 4
        = fuel 50
        = lsu 480
        = state.books.overhaul {1106 * 365 + 7}
        /ship board Marigold
        = fuel 3
        = lsu 478
        = state.books.overhaul {1106 * 365}
    """)


async def test_changing_ships_is_no_way_to_a_new_quote(in_port):
    await in_port(f"""
        {KESTREL}
        /ship damage part:jump
        dice 6 6
        /ship repair
        /ship board Kestrel
        /ship board Marigold
        /ship repair
        = shows Cr44,496
    """)


async def test_a_ship_that_cannot_follow_is_asked_about_and_laid_up(in_port):
    await in_port("""
        /ship edit jump:3 tank:90 fuel:90
        /ship buy ship:A2 name:Kestrel down:all
        /ship company Kestrel
        = state.fleet.0.pilot 5
        /trade next
        = shows Kestrel
        /jump to:Quill
        = world "Halcyon"
        press confirm
        = world "Quill"
        = ships {"Kestrel": "Halcyon"}
        = posted [["purse", -100, "berthing"]]
    """)


async def test_one_pilot_must_stay_with_the_crews_ship(in_port):
    await in_port(f"""
        {KESTREL}
        /ship buy ship:S name:Wren
        /ship company Kestrel pilot:Ilse
        = refused no_pilot
        /ship company Kestrel
        /ship company Wren
        = refused no_pilot
        /crew edit name:Tam where:frozen
        /jump to:Tessaly
        = buttons confirm
    """)


async def test_three_mortgages_missed_in_one_month_are_not_skipping(in_port):
    await in_port(f"""
        /books open payments:480
        {KESTREL}
        /ship buy ship:S name:Wren
        /money add -80879000
        /wait days:28
        = no-buttons wanted
        /wait days:56
        = buttons wanted
    """)
