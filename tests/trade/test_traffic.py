import random
from collections import Counter
from itertools import product

import pytest

from rules.trade import loading

# For Halcyon: lots of 50, 30, 40, 10, 25, 15 and 4 tons; 4 high, 5 middle and 3 low.
TRAFFIC = "dice 2 1 6  5 3 4  2 5 3  4  4 4 3 2 5  3 3 4 5  1 1 1\n/trade traffic to:Halcyon\n"


@pytest.mark.parametrize(
    ("there", "faces", "offered"),
    [
        # Population 7 throws 1D+3, 1D+4 and 1D-3 lots, and 3D-2D, 3D-1D and 3D passengers. Every die here is a 4.
        ("uwp:A788695-9", 3 + 16 + 12, (4, 8, 12, 16)),
        ("uwp:A788495-9", 3 + 7 + 12, (1, 5, 9, 7)),
        ("uwp:A788895-9", 3 + 19 + 12, (7, 11, 15, 19)),
        ("uwp:A788695-7", 3 + 22 + 12, (6, 10, 14, 22)),
        ("uwp:A788?95-?", 3 + 16 + 12, (4, 8, 12, 16)),
        ("uwp:A788695-9 zone:amber", 2 + 9 + 12, (0, 2, 6, 9)),
        ("uwp:A788695-0 zone:red", 5, (1, 0, 0, 0)),
    ],
)
async def test_the_destinations_modifiers(books, there, faces, offered):
    await books(f"/world edit name:Halcyon {there}\ndice {'4 ' * faces}\n/trade traffic to:Halcyon")
    (found,) = (await books.state())[0].visit.traffic
    assert (found.high, found.middle, found.low, len(found.lots)) == offered


async def test_the_row_is_this_worlds_population_at_most_10_and_an_empty_cell_draws_no_dice(books):
    await books(f"""
        /world edit uwp:B564079-9
        /trade traffic to:Halcyon
        = state.vessel.visit.traffic.0.lots []
        /world edit uwp:B564C79-5
        dice 1 1 1  {"1 " * 3}  {"1 " * 13}
        /trade traffic to:Cinder
        = state.vessel.visit.traffic.1.lots [10, 5, 5]
    """)


async def test_traffic_stands_for_7_days_and_only_for_worlds_in_range(books):
    await books(f"""
        /trade traffic to:Tessaly
        = refused no_traffic
        = shows Tessaly
        /world add name:Afar hex:0909
        /trade load to:Afar
        = refused no_traffic
        = shows Afar
        {TRAFFIC}
        /wait days:6
        /trade traffic to:Halcyon
        /wait days:1
        {TRAFFIC}
        /world edit port:B uwp:B564?79-9
        /trade traffic to:Cinder
        = refused no_traffic
        = shows /world edit
    """)


async def test_typed_limits_and_what_stays_on_offer(books):
    await books(f"""
        {TRAFFIC}
        /trade load to:Halcyon high:1 middle:0 low:2 tons:29
        = posted [["purse", 10000, "fares"], ["purse", 2000, "fares"]]
        = hold 29
        /trade load to:Halcyon
        = passengers {{"high": 4, "middle": 4, "low": 3, "rider": 0}}
        = hold 79
        = state.vessel.cargo.1.name "Freight for Halcyon 2"
    """)
    before = await books.state()
    await books("/trade load to:Halcyon\n= tone warning\n= shows 95 tons")
    assert await books.state() == before


@pytest.mark.parametrize(
    ("lines", "high", "middle"),
    [
        ("/ship edit staterooms:5", 3, 0),
        ("/ship edit staterooms:5\n/campaign rule name:crew_cabins value:double", 4, 0),
        ("/crew edit name:Dov where:ashore", 0, 5),
        ("/passengers add name:Nobles class:high count:7\n/ship edit staterooms:12", 8, 2),
        ("/ship edit staterooms:5\ndice 6 6\n/arrest who:Ilse naval:true", 4, 0),
        ("/ship edit staterooms:5\ndice 3 3 3 3\n/arrest who:Ilse", 3, 0),
        ("/ship edit staterooms:5\n/passengers add name:Dogs class:rider count:3", 3, 0),
        (
            "/ship edit staterooms:5\n/world edit name:Cinder here:true\n/crew edit name:Ilse where:ashore\n"
            "/world edit name:Tessaly here:true",
            4,
            0,
        ),
    ],
)
async def test_staterooms_and_stewards(books, lines, high, middle):
    aboard = (await books(f"{lines}\n{TRAFFIC}/trade load to:Halcyon")).summary["passengers"]
    assert (aboard["high"], aboard["middle"]) == (high, middle)


async def test_modules_and_goods_on_the_dock_count_as_used_hold(books):
    await books(
        f"/ship edit modules:2 low_berths:1\n/trade buy goods:Ore units:36 price:1\n{TRAFFIC}/trade load to:Halcyon"
    )
    await books("/status\n= hold 46\n= passengers.low 1")


def test_the_load_is_the_fullest_of_any_lots():
    rng = random.Random(1)
    for _ in range(200):
        lots, tons = [rng.randint(1, 6) * rng.choice([1, 5, 10]) for _ in range(7)], rng.randint(0, 120)
        sums = {sum(lot for lot, take in zip(lots, takes, strict=True) if take) for takes in product((0, 1), repeat=7)}
        taken = loading.fullest(lots, tons)
        assert sum(taken) == max(total for total in sums if total <= tons)
        assert not Counter(taken) - Counter(lots)


async def test_a_subsidized_ship_keeps_and_refunds_half(books):
    await books("""
        /books open subsidized:true
        /passengers add name:Pair class:middle count:2 to:Halcyon fare:8001
        = posted [["purse", 8002, "fares"]]
        /cargo add name:Mail to:Halcyon pays:1001
        /passengers remove name:Pair count:1
        = posted [["purse", -4001, "fares"]]
        /jump to:Halcyon
        = posted [["purse", -100, "berthing"], ["purse", 501, "freight"]]
    """)


async def test_a_refund_that_the_purse_cannot_cover_is_owed(books):
    await books(
        "/passengers add name:A class:high to:Halcyon fare:9\n/money add -1000001\n/passengers remove\n= arrears 9"
    )


async def test_arrival_comes_after_that_days_bills_and_only_at_the_destination(books):
    await books("""
        /books open due:008-1105
        /money add amount:-999900
        /cargo add name:Mail to:Halcyon pays:500k
        /cargo add name:Later to:Cinder pays:1
        /passengers add name:Guest class:middle to:Cinder
        /jump to:Halcyon
        = arrears 164700
        = cash 500000
        = passengers.middle 1
        /world edit name:Cinder here:true
        = posted [["purse", 1, "freight"]]
        = passengers.middle 0
        = fuel 7.5
    """)


@pytest.mark.parametrize(("medic", "dies"), [("medic 1", True), ("medic 2", False)])
async def test_a_low_passenger_dies_on_4_or_less(books, medic, dies):
    reply = await books(f"""
        /crew edit name:Dov role:{medic}
        /passengers add name:Sleeper class:low to:Halcyon fare:1000
        dice 2 2
        /jump to:Halcyon
        = cash 1000900
    """)
    assert [(throw["target"], throw["passed"]) for throw in reply.throws] == [(5, not dies)]
    assert (reply.card.tone == "warning") == dies


@pytest.mark.parametrize(
    ("dice", "where", "cash"), [("6 6", "landed", 1_000_400), ("2 2  1 2  3 3  3 3  3 3", "blocked", 999_900)]
)
async def test_illegal_freight_is_paid_only_if_it_lands(books, dice, where, cash):
    await books(f"""
        /cargo add name:Guns banned_at:2 to:Halcyon pays:500
        /customs
        = refused no_lots_waiting
        /trade sell lot:Guns price:1
        = refused cannot_sell
        = shows Halcyon
        /jump to:Halcyon
        = cash 999900
        = buttons customs
        dice {dice}
        /customs
        = cargo.Guns "{where}"
        = cash {cash}
    """)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("/cargo add name:A pays:5", "destination_needed"),
        ("/cargo add name:A to:Tessaly", "already_there"),
        ("/cargo add name:A to:Halcyon where:dockside", "conflicting_options"),
        ("/cargo add name:A to:Halcyon pays:-5", "out_of_range"),
        ("/passengers add name:A class:high fare:5", "destination_needed"),
        ("/passengers add name:A class:high to:Tessaly", "already_there"),
        ("/cargo add name:A to:Halcyon\n/world remove name:Halcyon", "world_in_use"),
        ("/books open close:true\n/cargo add name:A to:Halcyon", "books_closed"),
    ],
)
async def test_typed_deals_that_make_no_sense(books, line, code):
    await books(f"{line}\n= refused {code}")
