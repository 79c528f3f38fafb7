"""Test the later editions' ships and bills, and the house rules that go with an edition."""

import pytest

from tests.editions.conftest import modifier


@pytest.mark.parametrize(
    ("edition", "ship", "figures"),
    [
        ("mongoose", "A2", ("Far Trader", 57, 41, 54_158_200)),
        ("mongoose", "Yacht", ("Yacht", 13, 50, 51_057_000)),
        ("cepheus", "merchant liner", ("Merchant Liner", 46, 38, 70_209_000)),
    ],
)
async def test_a_standard_ship(game, edition, ship, figures):
    await game(f"/campaign start name:M ship:{ship} cash:1 edition:{edition}\n/books open")
    found = (await game.state())[0].ship.design
    assert (found.name, found.hold, found.tank, found.value) == figures


async def test_the_plants_tons_and_a_rating_replace_each_other(cepheus):
    await cepheus("""
        /ship edit plant_tons:2
        /jump There
        = fuel 3.5
        /ship edit plant:1 fuel:24
        /jump Here
        = fuel 1.5
    """)


@pytest.mark.parametrize(
    ("lines", "cost"),
    [
        ("/world edit uwp:A777400-7", -2000),
        ("/world edit uwp:A777400-7\n/ship edit refiner:false", -10_000),
        ("/world edit uwp:E777400-7", 0),
    ],
)
async def test_resupply_takes_the_cheapest_safe_fuel_on_sale(mongoose, lines, cost):
    await mongoose(f"{lines}\n/ship edit fuel:1\npress resupply\n= fuel 21\n= cash {5_000_000 + cost}")


async def test_the_order_of_a_months_bills(mongoose):
    await mongoose("""
        /campaign rule name:life_support value:flat
        /books open payments:9
        /books bill name:Rent amount:7
        /crew edit name:Dov role:navigator skill:4
        = sheets.Dov.skills {"Astrogation": 4}
        /passengers add name:Sleepers class:low count:3
        /passengers add name:Pair class:basic count:2
        /wait days:28
    """)
    paid = [(row["Memo"], int(row["Credits"])) for row in await mongoose.ledger() if row["Account"] == "Purse"]
    assert paid[1:] == [
        ("Dov's salary", -5000),
        ("Life support", -13_300),
        ("Maintenance", -3854),
        ("Rent", -7),
        ("Mortgage", -192_675),
    ]


async def test_no_overhaul_is_ever_overdue(cepheus):
    await cepheus("/wait days:500\n/jump There\n/campaign rule edition value:classic\n/ship refuel skim\n/jump Here")


@pytest.mark.parametrize(
    ("port", "days", "fee"), [("A", 0, 4000), ("B", 7, 2000), ("C", 8, 800), ("D", 15, 120), ("E", 9, 0), ("X", 9, 0)]
)
async def test_mongoose_throws_for_the_berth(mongoose, port, days, fee):
    await mongoose(f"/world edit uwp:{port}777400-7" + (f"\n/wait days:{days}" if days else ""))
    await mongoose(f"{'dice 4' if fee else ''}\n/jump There now:true\n= cash {5_000_000 - fee}")


@pytest.mark.parametrize(("edition", "level"), [("mongoose", -1), ("cepheus", 5)])
async def test_mongoose_bribes_with_persuade(mongoose, edition, level):
    await mongoose(f"/campaign rule edition value:{edition}\n/crew edit name:Dov skills:Persuade-1\ndice 4 4 3 3")
    assert modifier((await mongoose.line("/bribe")).throws[1]) == level


@pytest.mark.parametrize(
    ("lines", "date"),
    [
        ("/jump There", "015-1105"),
        ("/wait days:3\n/jump There force:true", "015-1105"),
        ("/wait days:9\n/jump There", "017-1105"),
        ("/jump There now:true", "008-1105"),
        ("/cargo add name:Gems where:dockside\n/jump There now:true\npress confirm", "008-1105"),
        ('/cargo add name:Gems where:dockside\n/jump There\n= date "001-1105"\npress confirm', "015-1105"),
        ("/books open close:true\n/jump There", "008-1105"),
        ("/campaign rule turnaround value:0\n/jump There", "008-1105"),
    ],
)
async def test_the_turnaround(cepheus, lines, date):
    await cepheus(f'{lines}\n= date "{date}"')


async def test_a_jump_whose_wait_would_stop_early_is_refused_whole(cepheus):
    await cepheus("""
        /lsu set units:1.5
        /jump There
        = refused not_enough_stores
        /lsu set units:99
        /crew add name:Tam
        dice 1 1 3 3
        /arrest who:Tam
        /jump There force:true
        = refused stay_interrupted
        /jump There now:true
    """)


async def test_flat_life_support_freezes_the_stores(books):
    await books("""
        /lsu set units:0
        /campaign rule name:life_support value:flat
        = lsu null
        /lsu buy
        = refused flat_life_support
        /lsu status
        = shows Cr8,000
        /jump Halcyon
        = omits LSU
        press resupply
        = posted [["purse", -11250, "fuel"]]
        /status
        = omits LSU
        /campaign rule name:life_support value:units
        = lsu 0
    """)


async def test_only_illegal_goods_face_customs(trader):
    await trader("""
        /campaign rule name:customs value:illegal_only
        dice 4 4
        /encounter ship:T
        dice 1 2
        press board
        press accept
        = flagged true
        /odds
        = shows 100%
        /customs
        = cargo {"Textiles": "landed", "Liquor": "landed"}
        /cargo add name:Tea
        /cargo add name:Rifles banned_at:6
        dice 4 4
        /customs
        = cargo.Tea "landed"
        = cargo.Rifles "aboard"
        = buttons inspect
        = state.vessel.inspection.lots.0.name "Rifles"
    """)
