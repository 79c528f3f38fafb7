import pytest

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
        = says 1 refugee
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


async def test_the_weekly_card(game):
    await game(f"""
        {SCOUT}
        /crew add name:Ilse
        /passengers add name:Envoy class:high
        /lsu set units:35
        /lsu week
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


async def test_with_nobody_aboard_the_stores_last_for_ever(game):
    await game(f"""
        {SCOUT}
        /lsu status
        = says unlimited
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
        = title stopped early
        = date "007-1105"
        /wait days:1
        = refused stores_empty
        /lsu module
        = refused not_enough_stores
        /jump to:Brisk force:true
        = lsu 0
        = says ran out after 007-1105, 7 LSU short
        = world "Brisk"
    """)


async def test_stores_that_just_last_are_enough(game):
    await game(f"""
        {SCOUT}
        /crew add name:Ilse
        /lsu set units:1
        /lsu week
        = hides stopped
        = state.vessel.ship.ran_out null
        = lsu 0
    """)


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
        = says Cr30 per LSU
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
        = title nothing bought
        = says It covers 4 LSU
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
        = says Cr62,000, not charged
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
        /ship edit staterooms:2
        = lsu 96
        = says 96 LSU no longer fit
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
        = title cover 24 weeks
        /lsu plan weeks:26
        = title 16 LSU short
        = says Cr320-1,920
        = says 2 more, for Cr124,000
        = hides hold has only
        /lsu plan weeks:30
        = says hold has only 3 tons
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
        = says Them: 2 middle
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
        = says 3 staterooms for 6
    """)


@pytest.mark.parametrize(
    ("code", "figures"),
    [
        ("S", ["100 tons, jump 2, 2G, streamlined", "4 staterooms", "of 0 low", "used of 3\n"]),
        ("A", ["200 tons, jump 1, 1G, streamlined", "10 staterooms", "of 20 low", "used of 82"]),
        ("A2", ["200 tons, jump 2, 1G, streamlined", "10 staterooms", "of 4 low", "used of 61"]),
        ("R", ["400 tons, jump 1, 1G, streamlined", "13 staterooms", "of 9 low", "used of 200"]),
        ("M", ["600 tons, jump 3, 1G, unstreamlined", "30 staterooms", "of 20 low", "used of 129"]),
        ("Y", ["200 tons, jump 1, 1G, unstreamlined", "14 staterooms", "of 0 low", "used of 13"]),
        ("C", ["800 tons, jump 3, 3G, unstreamlined", "25 staterooms", "of 0 low", "used of 80"]),
        ("T", ["400 tons, jump 3, 4G, streamlined", "12 staterooms", "of 4 low", "used of 50"]),
    ],
)
async def test_standard_ships(game, code, figures):
    reply = await game(f"/campaign start name:M ship:{code}\n/ship show")
    assert [figure for figure in figures if figure not in reply.text] == []


async def test_the_status_card_line_by_line(game):
    reply = await game("""
        /campaign start name:M staterooms:2
        /crew add name:Ilse
        /crew add name:Hrr exotic:true
        /passengers add name:Kin class:rider
        /passengers add name:Ox class:rider count:2 mass:200
        /passengers add name:Cat class:rider tiny:true
        /passengers add name:Sleeper class:low exotic:true
        /lsu status
        = title lasts until 049-1105
    """)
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
    assert cited(reply) >= {"berths", "large", "frozen-exotics"}


async def test_a_plain_week_cites_no_ruling_and_sounds_no_alarm(game):
    reply = await game(f"{SCOUT}/crew add name:Ilse\n/passengers add name:Cat class:rider tiny:true\n/lsu week")
    assert (reply.card.title, reply.card.tone) == ("1 week passes: it is 008-1105", "plain")
    assert not cited(reply)
    await game("/wait days:8\n= cites part-weeks")
    assert (await game("/lsu set units:1\n= title 1 LSU\n/wait days:1")).card.tone == "warning"


async def test_the_stores_can_be_filled_to_the_last_unit(game):
    await game(f"{SCOUT}/lsu set units:192\n/lsu set units:190\ndice 1 1\n/lsu buy units:2\n= lsu 192")


async def test_the_calendar_ends(game):
    await game("/campaign start name:M date:364-9999\n/wait days:1\n/wait days:1\n= refused calendar_ends")
