import pytest

from rules.ship import life_support
from tests.harness import cited

SCOUT = "/campaign start name:Reggie ship:S cash:1000000\n"


@pytest.mark.parametrize(
    ("options", "weekly"),
    [
        ("class:high", 6),
        ("class:middle count:2", 12),
        ("class:rider", 1),
        ("class:low count:3", 0),
        ("class:low exotic:true mass:900", 0),
        ("class:rider exotic:true", 6),
        ("class:rider mass:20", 1),
        ("class:rider mass:149", 1),
        ("class:rider mass:150", 2),
        ("class:rider mass:250", 3),
        ("class:high tiny:true exotic:true", 0),
        ("class:rider count:21", 22),
        ("class:high count:21", 122),
        ("class:rider count:21 exotic:true mass:200", 20 * 12 + 14),
    ],
)
async def test_weekly_use(game, options, weekly):
    reply = await game(f"/campaign start name:M ship:A\n/passengers add name:Them {options}")
    assert reply.summary["weekly"] == weekly


async def test_berths_go_to_paying_passengers_then_crew_then_riders(game):
    await game("""
        /campaign start name:Tiny staterooms:1
        /passengers add name:Cow class:rider mass:500
        /crew add name:Ilse
        = weekly 6
        /passengers add name:Envoy class:high
        = weekly 17
        = cites berths
        = tone warning
        /passengers add name:Clerk class:middle
        = weekly 24
        /crew edit name:Ilse where:ashore
        = weekly 22
    """)


async def test_four_modules_add_a_berth(game):
    await game("""
        /campaign start name:M staterooms:1
        /passengers add name:Them class:rider count:3
        /lsu module count:3
        = weekly 4
        = capacity 84
        /lsu module
        = weekly 3
        = date "005-1105"
        = lsu 45.714
    """)


@pytest.mark.wording
async def test_the_weekly_card(game):
    await game(f"""
        {SCOUT}
        /crew add name:Ilse
        /passengers add name:Envoy class:high
        /lsu set units:35
        /lsu week
        = title 1 week passes: it is 008-1105
        = says Crew: 1 LSU (Ilse)
        = says Envoy: 6 LSU (high)
        = says Used: 7 LSU
        = says █░░░░░░░░░ Before: 35 of 192 LSU
        = says After: 28 of 192 LSU
        = says run out after 036-1105
        = hides under four weeks
        /wait days:1
        = says under four weeks
    """)


async def test_the_alarm_sounds_below_four_weeks_of_stores(game):
    await game(f"""
        {SCOUT}
        /passengers add name:Them class:rider count:7
        /lsu set units:35
        /lsu week
        = lsu 28
        = shows 036-1105
        = tone plain
        /wait days:1
        = tone warning
    """)


async def test_with_nobody_aboard_the_stores_last_for_ever(game):
    await game(f"""
        {SCOUT}
        /lsu status
        = weekly 0
        = tone good
        /lsu week weeks:500
        = lsu 192
    """)


async def test_running_out(game):
    await game(f"""
        {SCOUT}
        /world add name:Haven uwp:A788895-C
        /world add name:Brisk uwp:C562444-8
        /passengers add name:Them class:rider count:7
        /lsu set units:6
        /jump to:Brisk
        = refused not_enough_stores
        /lsu week
        = cites running-out
        = date "007-1105"
        /wait days:1
        = refused stores_empty
        /lsu module
        = refused not_enough_stores
        /jump to:Brisk force:true
        = lsu 0
        = state.vessel.ship.ran_out 403331
        = shows 007-1105
        = world "Brisk"
        /lsu set units:2
        /jump to:Haven force:true
        = shows 5 LSU
    """)


async def test_stores_that_just_last_are_enough(game):
    reply = await game(f"""
        {SCOUT}
        /crew add name:Ilse
        /lsu set units:1
        /lsu week
        = date "008-1105"
        = state.vessel.ship.ran_out null
        = lsu 0
    """)
    assert "running-out" not in cited(reply)


@pytest.mark.parametrize(
    ("figures", "port", "sells"),
    [
        ("jump:0", "C", True),
        ("jump:0", "D", False),
        ("jump:1", "B", True),
        ("jump:1", "C", False),
        ("tons:2000", "B", True),
        ("tons:2001", "B", False),
        ("tons:2001", "A", True),
    ],
)
async def test_where_to_buy(game, figures, port, sells):
    await game(f"{SCOUT}/ship edit {figures}\n/world add name:Here port:{port}")
    assert (await game.line("/lsu price")).ok == sells
    assert (await game.line("/lsu module")).ok == sells


async def test_the_price_lasts_for_one_visit(game):
    await game(f"""
        {SCOUT}
        /world add name:Haven port:A
        /world add name:Other port:A
        /lsu set units:100
        dice 1 2
        /lsu buy units:10
        = cash 999700
        /lsu week
        /lsu price
        = state.vessel.visit.lsu_price 30
        = shows Cr30
        /lsu buy units:83
        = refused too_many_lsu
        /jump to:Other
        dice 6 6
        /lsu buy
        = cash 989860
        /lsu buy
        = refused stores_full
    """)


async def test_a_short_purse_buys_nothing_and_keeps_the_price(game):
    await game("""
        /campaign start name:Poor ship:S cash:500
        /lsu set units:0
        dice 6 6
        /lsu buy
        = cash 500
        = state.vessel.visit.lsu_price 120
        = shows 4 LSU
        = lsu 0
        /lsu buy units:5
        = refused not_enough_cash
        /lsu buy units:4
        = cash 20
    """)


async def test_without_cash_prices_are_shown_and_nothing_is_charged(game):
    await game("""
        /campaign start name:Free ship:S
        /lsu module
        = shows Cr62,000
        = posted []
        = cash null
    """)


async def test_cargo_modules_and_sleepers_need_room(game):
    await game(f"""
        {SCOUT}
        /cargo add name:Crates tons:2.5
        /lsu module
        = refused hold_full
        /cargo add name:More tons:1
        = refused hold_full
        /cargo add name:More tons:0.5
        /cargo add name:Ore tons:100 where:dockside
        /customs direction:export law:1
        = refused hold_full
        /ship edit hold:2
        = refused hold_too_small
        /passengers add name:Sleeper class:low
        = refused no_berths
        /ship edit low_berths:1
        /passengers add name:Sleeper class:low
        /ship edit low_berths:0
        = refused berths_in_use
    """)


async def test_a_smaller_ship_holds_fewer_stores(game):
    await game(f"""
        {SCOUT}
        /lsu set units:150
        /ship edit staterooms:2
        = lsu 96
        = shows 54 LSU
        /lsu set units:97
        = refused too_many_lsu
        /ship edit type:"far trader"
        = capacity 480
        = lsu 96
    """)


async def test_planning_by_weeks(game):
    await game(f"""
        {SCOUT}
        /passengers add name:Them class:rider count:8
        /lsu plan weeks:24
        = tone good
        = shows 169-1105
        /lsu plan weeks:26
        = tone warning
        = shows 16 LSU
        = shows Cr320-1,920
        = shows Cr124,000
        = omits 3 tons
        # Four modules would be needed, and the hold has room for three.
        /lsu plan weeks:30
        = shows 3 tons
        = date "001-1105"
    """)


async def test_some_of_a_group_can_leave(game):
    await game(f"""
        {SCOUT}
        /passengers add name:Them class:middle count:3
        /passengers remove name:them count:4
        = refused group_too_small
        /passengers remove name:THEM count:1
        = weekly 12
        /passengers list
        = passengers.middle 2
        = shows Them
    """)


async def test_a_campaign_can_get_its_ship_later(game):
    await game("""
        /lsu status
        = refused no_ship
        /campaign start name:Nameless
        = lsu null
        /lsu status
        = refused no_ship_figures
        /ship edit staterooms:3
        = lsu 144
        /ship show
        = state.vessel.ship.design.staterooms 3
        = shows 144
    """)


@pytest.mark.parametrize(
    ("code", "hull", "room"),
    [
        ("S", (100, 2, 2, True), (4, 0, 3)),
        ("A", (200, 1, 1, True), (10, 20, 82)),
        ("A2", (200, 2, 1, True), (10, 4, 61)),
        ("R", (400, 1, 1, True), (13, 9, 200)),
        ("M", (600, 3, 1, False), (30, 20, 129)),
        ("Y", (200, 1, 1, False), (14, 0, 13)),
        ("C", (800, 3, 3, False), (25, 0, 80)),
        ("T", (400, 3, 4, True), (12, 4, 50)),
    ],
)
async def test_standard_ships(game, code, hull, room):
    await game(f"/campaign start name:M ship:{code}\n/ship show")
    ship = (await game.state())[0].ship.design
    assert (ship.tons, ship.jump, ship.g, ship.streamlined) == hull
    assert (ship.staterooms, ship.low_berths, ship.hold) == room


@pytest.mark.wording
async def test_the_ships_card(game):
    await game("""
        /campaign start name:M ship:A
        /ship show
        = says 200 tons, jump 1, 1G, streamlined
        = says 10 staterooms for 20
        = says of 20 low
        = says used of 82
        /lsu status
        = says unlimited
    """)


MENAGERIE = """
/campaign start name:M staterooms:2
/crew add name:Ilse
/crew add name:Hrr exotic:true
/passengers add name:Kin class:rider
/passengers add name:Ox class:rider count:2 mass:200
/passengers add name:Cat class:rider tiny:true
/passengers add name:Sleeper class:low exotic:true
"""


async def test_each_lifeform_uses_its_own_share_and_the_status_cites_why(game):
    reply = await game(f"{MENAGERIE}/lsu status\n= weekly 14\n= shows 049-1105")
    assert cited(reply) >= {"berths", "large", "frozen-exotics"}
    state, _ = await game.state()
    assert {(use.name, use.category): use.weekly for use in life_support.uses(state)} == {
        ("Ilse", "crew"): 1,
        ("Hrr", "crew"): 6,
        ("Kin", "rider"): 1,
        ("Ox", "rider"): 2,
        ("Ox", "refugee"): 4,
        ("Cat", "tiny"): 0,
        ("Sleeper", "low"): 0,
    }


@pytest.mark.wording
async def test_the_status_card_line_by_line(game):
    reply = await game(f"{MENAGERIE}/lsu status\n= title lasts until 049-1105")
    assert reply.text.split("\n\n")[1].splitlines() == [
        "Weekly use: 14 LSU",
        "Crew: 1 LSU (Ilse)",
        "Hrr: 6 LSU (crew, exotic)",
        "Kin: 1 LSU (rider)",
        "Ox: 2 LSU (rider, size ×2)",
        "Ox: 4 LSU (refugee, size ×2)",
        "Cat: 0 LSU (tiny)",
        "Sleeper: 0 LSU (low, exotic)",
    ]


async def test_a_plain_week_cites_no_ruling_and_sounds_no_alarm(game):
    reply = await game(f"{SCOUT}/crew add name:Ilse\n/passengers add name:Cat class:rider tiny:true\n/lsu week")
    assert (reply.summary["date"], reply.card.tone) == ("008-1105", "plain")
    assert not cited(reply)
    await game("/wait days:8\n= cites part-weeks")
    await game("/lsu set units:1\n= lsu 1\n/wait days:1\n= tone warning")


async def test_the_stores_can_be_filled_to_the_last_unit(game):
    await game(f"{SCOUT}/lsu set units:192\n/lsu set units:190\ndice 1 1\n/lsu buy units:2\n= lsu 192")


async def test_the_calendar_ends(game):
    await game("/campaign start name:M date:364-9999\n/wait days:1\n/wait days:1\n= refused calendar_ends")
