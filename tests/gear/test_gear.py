"""Check buying, selling, giving and adding gear."""

import pytest

from rules.basics import limits
from rules.engine import tables
from rules.gear import holdings
from rules.state.campaign import Campaign
from rules.state.gear import Armour, Gear
from rules.state.people import Character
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


async def test_the_form_of_a_sheet_sells_drops_or_gives_one_of_an_item(books):
    await books("""
        /crew add name:Tam
        /crew edit name:Tam where:frozen
        /gear add item:Mesh who:Ilse
        /gear add item:Revolver count:4 who:Dov
        /crew show Dov
    """)
    item, what = (await books("press handle")).card.form.fields
    assert [(each.label, each.detail) for each in item.items] == [("Revolver", "A shop pays Cr75")]
    assert [each.label for each in what.items] == ["Sell it", "Drop it", "Give it to Ilse"]
    await books("""
        fill item:Revolver what:"Sell it"
        = gear.Dov {"Revolver": 3}
        = wallets.Dov 75
        /crew show Dov
        = shows 3 × Revolver
        press handle
        fill item:Revolver what:"Drop it"
        = gear.Dov {"Revolver": 2}
        = omits ×
    """)


async def test_a_wallet_can_be_spent_to_the_last_credit_and_a_request_names_who_pays(books):
    await books("""
        /world edit law:0
        /money add amount:150 who:Ilse
        as kim
        /gear buy Revolver
        = wallets {}
        /gear buy Revolver purse:true
        = shows the purse
    """)


async def test_a_world_can_ban_an_item_by_name(shoppers):
    await shoppers("""
        as referee
        /world edit ban:Mesh
        as kim
        /gear buy Mesh
        = refused not_sold_here
        /gear buy Cloth
    """)


async def test_a_sheet_holds_only_so_many_kinds_of_item_and_so_many_of_each(books):
    await books(f"""
        /gear add item:Coin count:{limits.OF_ONE_ITEM} who:Ilse
        /gear add item:Coin who:Ilse
        = refused too_much_gear
        /gear remove item:Coin who:Ilse
    """)
    for number in range(limits.GEAR - 1):
        await books(f'/gear add item:"Map no. {number}" who:Ilse')
    await books("/gear add item:Rope who:Ilse\n= refused too_much_gear\n/gear add item:Coin who:Ilse")


async def test_an_item_with_figures_of_its_own_is_kept_apart_from_its_namesake(books):
    await books("""
        /gear add item:Revolver who:Ilse
        /gear add item:Revolver count:2 range:0 who:Ilse
        = state.crew.0.gear.1.weapon.reach "melee"
        = omits plain item
        /gear remove item:Revolver count:2 who:Ilse
        = state.crew.0.gear.0.weapon.reach "pistol"
        /gear add item:"Cloth (TL 8)" who:Ilse
        = gear.Ilse {"Revolver": 1, "Cloth": 1}
    """)


async def test_a_table_of_ones_own_is_sold_whole_with_its_prices(books):
    guns = [f"Gun {number},Gun Combat,,{number} m,2D,,,1,{number},\n" for number in range(1, 31)]
    table = "Name,Skill,Specialities,Reach,Damage,Burst,Laser,TL,Cost,Banned\n" + "".join(guns)
    await books(f"/books table weapons file:{books.file('own.csv', table)}")
    sold = [label for labels in (await books("/gear shop")).selects.values() for label in labels]
    assert {"Gun 1, Cr1", "Gun 30, Cr30", "Cloth, Cr250"} <= set(sold)
    await books("""
        /gear buy item:"Gun 1" who:Ilse purse:true
        = state.crew.0.gear.0.weapon.reach 1
        /gear sell item:"Gun 1" who:Ilse
        = refused no_price
        /gear add item:"Gun 2" who:Ilse
        /gear sell item:"Gun 2" who:Ilse
        = wallets.Ilse 1
    """)


async def test_the_table_of_armour_is_handed_out_with_its_figures(books):
    assert b"Ablat,3,8," in contents(await books("/books table armour"))


async def test_a_table_with_too_many_rows_is_told_so_once(books):
    rows = "".join(f"Thing {number},1,5\n" for number in range(limits.TABLE_ROWS + 9))
    reply = await books(
        f"/books table gear file:{books.file('own.csv', 'Name,TL,Cost' + chr(10) + rows)}\n= refused bad_line"
    )
    assert reply.text.count(str(limits.TABLE_ROWS)) == 1


@pytest.mark.parametrize(
    ("typed", "counts"), [("Dagger", 1), ("1 Dagger", 1), ("2 Dagger", 2), ("2x Dagger", 2), ("Dagger (x3)", 3)]
)
def test_a_list_of_gear_has_its_counts_before_or_after_the_name(typed, counts):
    assert [(item.name, item.count) for item in holdings.read(f"Jack, {typed}")] == [("Jack", 1), ("Dagger", counts)]


def test_an_imported_item_replaces_only_its_namesake():
    member = Character(1, "Ash", gear=(Gear("Jack"), Gear("Dagger", 2)))
    assert holdings.topped_up(member, Gear("Dagger", 3)).gear == (Gear("Jack"), Gear("Dagger", 3))


def test_an_imported_item_keeps_its_own_figures_and_takes_the_tables_name():
    item = holdings.with_figures(Campaign(), Gear("jack", armour=Armour(7, 2)))
    assert (item.name, item.armour) == ("Jack", Armour(7, 2))


@pytest.mark.wording
@pytest.mark.parametrize(("armour", "words"), [(Armour(3, 3), "stops 3"), (Armour(0, 14), "stops 0, 14 of a laser")])
def test_armour_names_lasers_only_where_they_differ(armour, words):
    assert holdings.figures(Gear("Coat", armour=armour)) == words


async def test_an_item_worth_one_credit_sells_only_in_pairs(books):
    await books(f"""
        /books table gear file:{books.file("gear.csv", "Name,TL,Cost" + chr(10) + "Pin,0,1")}
        /gear add item:Pin count:2 who:Ilse
        /gear sell item:Pin who:Ilse
        = refused no_price
        /gear sell item:Pin count:2 who:Ilse
        = wallets.Ilse 1
    """)
