"""Test selling part of a lot."""

import pytest

from rules.basics import limits

# Ten tons of Liquor that cost Cr70,000. At Halcyon, dice of 3 and 3 make 6 + 2 rich + 2 Admin, which is 130%.
AT_HALCYON = """
/trade buy goods:Liquor units:10 price:70000
dice 6 6
/customs export
/jump Halcyon
= cash 929900
"""
THROW, LAND = "dice 3 3", "dice 6 6\n/customs"


@pytest.fixture
async def seller(books):
    await books(AT_HALCYON)
    return books


async def lots(game):
    state, _ = await game.state()
    return {lot.name: (lot.tons, lot.value, lot.purchase and lot.purchase.paid, lot.where) for lot in state.cargo}


async def test_the_part_takes_its_share_and_the_rest_stays_aboard(seller):
    await seller(f"{THROW}\n/trade sell Liquor units:4\n= state.vessel.cargo.0.sale.price 52000\n= shows Cr52,000")
    assert await lots(seller) == {"Liquor": (10, 100_000, 70_000, "aboard")}
    await seller(f"press sell\n= shows Cr24,000\n{LAND}\n= cash 981900")
    assert await lots(seller) == {"Liquor": (6, 60_000, 42_000, "aboard"), "Liquor 2": (4, 40_000, 28_000, "landed")}
    await seller(f"/trade sell Liquor\n= shows Cr78,000\npress sell\n{LAND}\n= cash 1059900")


async def test_the_broker_is_paid_once_for_each_unit(seller):
    await seller("""
        dice 2 2
        /trade sell Liquor units:4 broker:2
        = posted [["purse", -5200, "broker"]]
        /trade sell Liquor units:2
        = posted []
        /trade sell Liquor units:5
        = posted [["purse", -1300, "broker"]]
        press sell
        = state.vessel.cargo.1.brokers 6500
        /trade sell Liquor
        = posted [["purse", -6500, "broker"]]
        /trade sell Liquor units:1 broker:3
        = refused offer_already_thrown
    """)


async def test_the_throw_stands_for_seven_days_and_no_longer(seller):
    await seller(f"{THROW}\n/trade sell Liquor units:1\npress sell\n/wait 6\n/trade sell Liquor units:1\n/wait 1")
    await seller("dice 1 1\n/trade sell Liquor units:1\n= state.vessel.cargo.0.sale.price 9000")


async def test_a_blocked_part_ends_the_offers_for_the_rest_until_the_next_world(seller):
    await seller(f"""
        /world edit law:9
        {THROW}
        /trade sell Liquor units:4
        press sell
        dice 2 2  1 2  1 2
        /customs
        = cargo {{"Liquor": "aboard", "Liquor 2": "blocked"}}
        /trade sell Liquor
        = refused cannot_sell
        /trade sell Liquor price:5
        = refused cannot_sell
        /world add name:Verity uwp:B98A867-B here:true
        {THROW}
        /trade sell Liquor
    """)


async def test_a_part_is_sold_by_tap(seller):
    await seller(f"""
        {THROW}
        pick offer Liquor
        press portion
        fill units:11
        = refused lot_too_small
        fill units:3
        {LAND}
        = cash 968900
        = hold 7
        pick offer Liquor
        = state.vessel.cargo.0.sale.price 91000
    """)


async def test_the_brokers_form_takes_a_part(seller):
    await seller(
        'press broker\ndice 3 2\nfill lot:Liquor broker:Level 1 units:2\n= posted [["purse", -1300, "broker"]]'
    )


async def test_a_part_at_a_typed_price_leaves_the_throw_standing(seller):
    await seller(f"{THROW}\n/trade sell Liquor\n/trade sell Liquor units:3 price:9k\n{LAND}\n= cash 938900")
    await seller("/trade sell Liquor\n= state.vessel.cargo.0.sale.price 91000")
    await seller("press sell\n/trade sell Liquor units:1\n= refused lot_sold")


async def test_a_lot_with_no_units_is_sold_by_the_ton_and_its_rest_is_not_presented(books):
    await books(f"/cargo add name:Wool tons:2.5 value:1000\n{THROW}\n/trade sell Wool units:2\npress sell\n{LAND}")
    assert await lots(books) == {"Wool": (0.5, 200, None, "aboard"), "Wool 2": (2, 800, None, "landed")}
    await books("/cargo add name:Deeds value:9\n/trade sell Deeds units:1\n= refused lot_too_small")


async def test_goods_of_several_tons_are_sold_by_the_unit(books):
    await books(f"/trade buy goods:Air/raft units:3 price:3\ndice 6 6\n/customs export\n/jump Halcyon\n{THROW}")
    await books.line("/trade sell Air/raft units:1")
    await books("press sell")
    (whole, *_), (part, *_) = (await lots(books)).values()
    assert whole == 2 * part > 2


async def test_a_part_that_has_landed_is_paid_at_once(books):
    await books(f"/cargo add name:Wool tons:4 value:1000\n{LAND}\n/trade sell Wool units:1 price:7\n= cash 1000007")


async def test_impounded_lots_make_way_for_new_cargo(books):
    names = "|".join(f"Crate {number}" for number in range(limits.LOTS))
    await books(f'/cargo form lots:"{names}" where:dockside\n/cargo add name:Tea\n= refused campaign_full')
    await books(f"dice 2 2  1 2  {'1 2 ' * limits.LOTS}\n/customs export\n/jump Halcyon")
    await books("/cargo add name:Tea\n= shows Crate 0\n= shows Tessaly\n/trade buy goods:Gin price:1")
    found = await lots(books)
    assert len(found) == limits.LOTS
    assert {"Tea", "Gin", "Crate 2"} <= found.keys()


@pytest.mark.parametrize("edit", ["tons:9", "value:2000", "tons:9 rename:Cloth"])
async def test_an_edit_reprices_an_offer_and_throws_no_new_one(books, edit):
    await books("/cargo add name:Silk tons:10 value:1000\ndice 1 1\n/trade sell Silk who:Dov")
    await books(f"/cargo edit name:Silk {edit}\npress sell\n= refused")
    await books(f"/trade sell {'Cloth' if 'rename' in edit else 'Silk'}\n= state.vessel.cargo.0.sale.percent 50")
