"""Check buying, selling, giving and adding gear."""

import pytest

from rules.engine import tables
from tests.harness import contents

SHOPPERS = """
    /world edit law:5
    /money add amount:3000 who:Ilse
    as kim
"""


@pytest.fixture
async def shoppers(books):
    await books(SHOPPERS)
    return books


async def test_a_pick_buys_from_the_tappers_own_wallet_and_a_sale_pays_half(shoppers):
    await shoppers("""
        as referee
        /gear shop
        as sam
        pick gear Auto Pistol
        = refused not_enough_in_wallet
        as zed
        pick gear Auto Pistol
        = refused not_a_player
        as kim
        pick gear Auto Pistol
        = gear {"Ilse": {"Auto Pistol": 1}}
        = posted [["wallet:4", -200, "gear"]]
        /gear buy item:"automatic pistols" count:2
        = gear.Ilse {"Auto Pistol": 3}
        /gear sell item:Autopistol count:2
        = wallets.Ilse 2600
        /crew show
        press handle
        fill item:"Auto Pistol" what:"Give it to Dov"
        = gear {"Dov": {"Auto Pistol": 1}}
        /gear remove item:"Auto Pistol" who:Dov
        = refused not_your_character
    """)


async def test_the_shop_knows_the_worlds_law_and_technology(shoppers):
    sold = {label.partition(",")[0] for labels in (await shoppers("/gear shop")).selects.values() for label in labels}
    assert {"Auto Pistol", "Vacc Suit", "Medical Kit"} <= sold
    assert not {"Dagger", "Laser Rifle", "Combat Armour", "Unarmed"} & sold
    await shoppers(
        "/gear buy Dagger\n= refused not_sold_here\n/gear buy Revolvr\n= refused unknown_item\n= shows Revolver"
    )


async def test_the_purse_and_a_gift_need_approval(shoppers):
    await shoppers("""
        /gear buy item:Cloth purse:true
        = gear {}
        = shows Cr250
        as referee
        press approve
        = cash 999750
        as kim
        /gear add item:"Battle Dress"
        = shows Cr100,000
        = gear.Ilse {"Cloth": 1}
        as referee
        /books open close:true
        as kim
        /gear buy item:Mesh
        = buttons approve
        /gear sell item:Cloth
        = cash 999875
    """)


async def test_typed_figures_make_a_weapon_or_armour_that_no_shop_buys(books):
    await books("""
        /gear add item:Stunner who:Ilse damage:2d6+3 range:5 ap:2 auto:3
        = state.crew.0.gear.0.weapon.skill "Gun Combat"
        = shows 2D+3, 5 m, burst +3, AP 2
        /gear add item:Whip who:Ilse damage:1D
        = state.crew.0.gear.1.weapon.skill "Melee"
        /gear add item:Coat who:Ilse protection:2
        = state.crew.0.gear.2.armour.against_lasers 2
        /gear add item:Stick who:Ilse ap:2
        = refused missing_option
        /gear sell item:Whip who:Ilse
        = refused no_price
        /gear add item:Revolver who:Ilse
        /crew show Ilse
        = shows banned here
        /crew edit name:Dov where:frozen
        /gear give item:Whip who:Ilse to:Dov
        = refused not_together
    """)


@pytest.mark.parametrize("name", ["weapons", "armour", "gear"])
async def test_a_table_comes_back_as_it_was_handed_out(books, name):
    handout = contents(await books(f"/books table {name}"))
    await books(f"/books table {name} file:{books.file('own.csv', handout)}")
    assert contents(await books(f"/books table {name}")) == handout


async def test_without_the_open_tables_purser_says_what_is_missing(books, monkeypatch):
    installed = tables.is_installed
    monkeypatch.setattr(tables, "is_installed", lambda folder: folder != "open" and installed(folder))
    tables.standard.cache_clear()
    await books("/log note a\n/gear add item:Whip who:Ilse damage:1D\n/gear shop\n= refused table_not_installed")
    await books(f"/books table gear file:{books.file('own.csv', 'Name,TL,Cost' + chr(10) + 'Rope,1,5')}")
    await books("/gear buy item:Rope who:Ilse purse:true\n= cash 999995")
