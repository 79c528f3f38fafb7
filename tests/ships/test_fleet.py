"""Test buying, selling and boarding ships, and sailing in company."""

import pytest

from rules.basics import limits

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


@pytest.mark.parametrize(("kind", "fits"), [("high", 7), ("middle", 7), ("basic", 14), ("rider", 14)])
async def test_a_move_needs_a_stateroom_for_each_passenger_but_for_those_who_share(in_port, kind, fits):
    await in_port(f"""
        /campaign rule edition value:mongoose
        /ship buy ship:A2 name:Kestrel down:all
        /ship board Kestrel
        /ship edit staterooms:8
        /ship board Marigold
        /ship edit staterooms:30
        /passengers add name:Party class:{kind} count:{fits + 1}
        /ship board Kestrel
        = refused ship_too_small
        /passengers remove name:Party count:1
        /ship board Kestrel
    """)


async def test_the_form_buys_a_ship_and_is_shown_only_at_port_a(ship):
    await ship("""
        /ship list
        = no-buttons order
        /world edit Halcyon here:true
        /ship list
        press order
        fill ship:Far Trader name:Kestrel down:20%
        = posted [["purse", -13235000, "capital"]]
        = ships {"Kestrel": "Halcyon"}
        /ship buy ship:S name:Wren down:101%
        = refused out_of_range
    """)


async def test_the_pilot_who_can_best_be_spared_takes_a_ship_in_company(in_port):
    await in_port(f"""
        /crew add name:Oda skills:Pilot-0
        {KESTREL}
        /ship company Kestrel
        = shows Oda
        = shows Cr11,250
        /ship list
        pick leave Kestrel
        /crew remove Oda
        /crew edit name:Tam skills:Pilot-2
        /ship company Kestrel pilot:Ilse
        = state.fleet.0.pilot 4
    """)


async def test_each_failed_part_takes_five_percent_off_an_offer(in_port):
    await in_port(f"""
        {KESTREL} down:all
        /ship damage part:jump
        /ship board Kestrel
        dice 3 4
        /ship sell Marigold
        = shows 55%
        = shows Cr37,080,000
        press sell
        = posted [["purse", 20394000, "capital"]]
    """)


@pytest.mark.wording
async def test_an_offer_says_what_is_left_after_the_mortgage_and_lapses_with_the_visit(in_port):
    await in_port(f"""
        {KESTREL}
        dice 6 6
        /ship sell Kestrel
        = says Cr3,308,590 is left
        = hides prize
        /ship sell Kestrel
        = title stands
        /ship sell Kestrel price:1
        = says Cr52,940,159 is still to pay
        /world edit Quill here:true
        /world edit Halcyon here:true
        /status
        = no-buttons sell
    """)


@pytest.mark.parametrize(
    ("change", "follows"),
    [
        ("/ship edit jump:1", True),
        ("/ship edit jump:0", False),
        ("/ship edit tank:5", False),
        ("/ship damage part:jump", False),
        ("/ship damage part:jump\n/campaign rule name:damage value:referee", True),
        ("/ship damage part:manoeuvre", True),
    ],
)
async def test_a_ship_in_company_follows_only_if_it_can_jump(in_port, change, follows):
    await in_port(f"{KESTREL} down:all\n{change}\n/ship board Kestrel\n/ship company Marigold")
    reply = await in_port("/jump to:Tessaly")
    assert ("confirm" not in reply.buttons) == follows
    assert ("Cr11,250" in reply.text) == follows


async def test_the_crews_own_ship_is_not_one_of_the_others_and_those_are_limited(in_port):
    await in_port("/ship sell marigold\n= refused crews_own_ship")
    for number in range(limits.SHIPS):
        await in_port(f'/ship buy ship:S name:"Wren {number}" price:5')
    await in_port("/ship buy ship:S name:Last price:5\n= refused campaign_full")


async def test_an_arrival_names_only_the_ships_that_are_there(in_port):
    await in_port(f"{KESTREL}\n/jump to:Tessaly\n= omits Kestrel\n/jump to:Halcyon force:true\n= shows Kestrel")


async def test_an_offer_lapses_when_its_ship_is_taken_in_company(in_port):
    await in_port(f"{KESTREL}\ndice 6 6\n/ship sell Kestrel\n/ship company Kestrel\npress sell\n= refused")


async def test_only_the_world_where_a_ship_is_laid_up_cannot_be_removed(in_port):
    await in_port(f"""
        {KESTREL}
        /world edit Quill here:true
        /world remove Tessaly
        /world remove Halcyon
        = refused world_in_use
    """)
