"""Test suppliers, prices and selling in Mongoose and Cepheus."""

import pytest

from bot.cards import heights
from rules.engine import editions
from rules.state.world import World
from rules.trade import classes
from tests.editions.conftest import modifier, with_ones

FOUND = "6 6"
SKILLED = "/crew edit name:Dov skills:Broker-0,Streetwise-0"


async def stock(game):
    supplier = (await game.state())[0].visit.suppliers[-1]
    return {offer.goods.name: offer.units for offer in supplier.stock}


@pytest.mark.parametrize(
    ("uwp", "mongoose_has", "cepheus_has"),
    [
        ("A0009A0-C", "As Hi Ht I NA Va", "As Hi Ht I NA Va"),
        ("A665640-5", "A Ga Lt NI R", "A Ga Lt NI R"),
        ("A469600-8", "NI", "Ga NI R"),
        ("A5A0000-0", "Ba", "Ba De Lt"),
        ("A5BA200-7", "Fl Lo", "Fl Lo Wa"),
        ("A5??7??-?", "", ""),
    ],
)
async def test_trade_classes(mongoose, uwp, mongoose_has, cepheus_has):
    for edition, expected in (("mongoose", mongoose_has), ("cepheus", cepheus_has)):
        await mongoose(f"/campaign rule edition value:{edition}")
        state, _ = await mongoose.state()
        assert sorted(classes.of(editions.of(state).market.classes(state), World(uwp=uwp))) == sorted(expected.split())


@pytest.mark.parametrize(
    ("lines", "black", "value"),
    [
        *[
            (f"/world edit uwp:{port}777400-7", False, value - 3)
            for port, value in zip("ABCD", (6, 4, 2, 0), strict=True)
        ],
        ("/crew edit name:Dov skills:Broker-2 upp:7777C9", False, 6),
        ("/crew edit name:Dov skills:Broker-2 upp:77777C", True, 1),
        ("/crew edit name:Dov skills:JoT-1\n/crew add name:Tam skills:Streetwise-1", True, 3),
        ("/crew edit name:Dov skills:Broker-3 where:ashore", False, -1),
    ],
)
async def test_finding_a_supplier(mongoose, lines, black, value):
    await mongoose(lines)
    search = (await with_ones(mongoose, f"/trade market black:{black}"))["Finding a supplier"]
    assert (modifier(search), search["target"]) == (value, 8)


async def test_a_failed_search_stands_for_a_week_and_each_market_has_its_own(mongoose):
    await mongoose("""
        /trade buy goods:Textiles
        = refused no_market_yet
        dice 4 4
        /trade market
        = no-selects goods
        /trade market
        dice 1 1
        /trade market black:true
        /wait days:7
        dice 1 1
        /trade market
    """)


@pytest.mark.parametrize(("population", "tons"), [(3, 10), (4, 40), (8, 40), (9, 70)])
async def test_the_population_changes_the_quantity_and_the_extra_goods(mongoose, population, tons):
    await mongoose(f"/world edit uwp:C777{population}00-7\ndice {FOUND} {'5 5 ' * population} {'2 ' * 200}")
    reply = await mongoose.line("/trade market")
    assert (await stock(mongoose))["Common Electronics"] == tons
    assert sum(throw["label"].endswith("(D66)") for throw in reply.throws) == population


async def test_goods_with_no_tons_get_no_price(mongoose):
    await mongoose("/world edit uwp:C777100-7")
    assert not [label for label in await with_ones(mongoose, "/trade market", FOUND) if label.endswith("price")]


@pytest.mark.parametrize(
    ("world", "goods", "buying", "selling"),
    [
        ("uwp:C777400-7", "Common Electronics", -2, 2),
        ("uwp:C777900-C", "Common Electronics", 3, -3),
        ("uwp:C000400-7", "Common Consumables", -5, 5),
        ("uwp:C777500-7", "Radioactives", None, -2),
        ("uwp:C777400-C zone:amber", "Advanced Weapons", 0, 0),
        ("uwp:C777400-C zone:red", "Advanced Weapons", -2, 2),
    ],
)
async def test_the_largest_modifier_of_each_kind_counts(mongoose, world, goods, buying, selling):
    await mongoose(f"{SKILLED}\n/world edit {world}\n/cargo add name:{goods} tons:1")
    if buying is not None:
        assert modifier((await with_ones(mongoose, "/trade market", FOUND))[f"{goods}, price"]) == buying - 2
    assert modifier((await with_ones(mongoose, f"/trade sell {goods}"))["Offer"]) == selling - 2


@pytest.mark.parametrize(
    ("edition", "goods", "options", "dice", "value"),
    [
        ("mongoose", "Wood", "", 3, 0),
        ("mongoose", "Wood", "who:Tam", 3, -5),
        ("mongoose", "Wood", "broker:1", 3, -1),
        ("mongoose", "Illegal Drugs", "", 3, 1),
        ("cepheus", "Furniture", "", 2, 4),
        ("cepheus", "Furniture", "broker:1", 2, 1),
        ("cepheus", "Illicit Luxury Goods", "", 2, 4),
    ],
)
async def test_whose_skill_sells(mongoose, edition, goods, options, dice, value):
    await mongoose(f"""
        /campaign rule edition value:{edition}
        /crew edit name:Dov skills:Broker-2 upp:777C79
        /crew add name:Tam skills:Streetwise-3
        /cargo add name:{goods} tons:1
    """)
    offer = (await with_ones(mongoose, f"/trade sell {goods} {options}"))["Offer"]
    assert (len(offer["faces"]), modifier(offer)) == (dice, value)


@pytest.mark.parametrize(("skill", "dice", "price"), [("15", "6 6 6", 4000), ("none", "1 1 1", 200)])
async def test_a_price_is_held_to_the_table(mongoose, skill, dice, price):
    await mongoose(f"""
        /crew edit name:Dov skills:Broker {skill}
        /cargo add name:wood tons:1
        dice {dice}
        /trade sell Wood
        = state.vessel.cargo.0.sale.price {price}
    """)


async def test_goods_are_bought_by_a_pick_and_a_form_at_the_price_shown(mongoose):
    await with_ones(mongoose, "/trade market", FOUND)
    await mongoose("""
        pick goods Common Ore
        = shows Cr3,000
        fill units:41
        = refused cannot_buy
        fill units:3
        = posted [["purse", -9000, "purchases"]]
        /trade buy goods:"common ore" units:2
        = posted [["purse", -6000, "purchases"]]
        /trade buy
        = refused missing_option
        /trade buy goods:Wood
        = refused unknown_name
        pick goods Common Ore
        /wait days:7
        fill units:1
        = refused choice_closed
    """)


async def test_the_best_goods_come_first_and_one_tap_buys_them(mongoose):
    await mongoose(f"/crew edit name:Dov skills:Broker-4\n/world edit name:There uwp:C777900-7\ndice {FOUND}")
    await mongoose("dice" + " 5 2" * 4 + " 1 1 1 1 1" * 5 + " 1 1 6 6 6" + " 1" * 8)
    reply = await mongoose.line("/trade market")
    assert reply.selects["goods"][0] == "Common Ore"
    await mongoose('press best\n= cargo {"Common Ore": "dockside"}\n= posted [["purse", -18000, "purchases"]]')


async def test_a_market_of_thirty_goods_fits_a_phone_and_can_all_be_picked(mongoose):
    extras = "2 6  3 1  3 3  3 4  4 1  4 4  4 5  5 1  5 2  5 3  5 4  5 5  1 1  1 1  1 1"
    await mongoose(f"/world edit uwp:A777F09-C\ndice {FOUND} {extras} {'3 ' * 300}")
    reply = await mongoose.line("/trade market")
    assert len(await stock(mongoose)) == 30
    assert {*reply.selects["goods"], *reply.selects["goods:2"]} == set(await stock(mongoose))
    assert heights.of_card(reply.card) <= heights.TALLEST
    await mongoose.line("/trade market")
    why = await mongoose.line("press why")
    assert all(f"{name}, price" in why.text for name in await stock(mongoose))


async def test_the_black_market_shows_the_risk_of_both_customs(mongoose):
    await mongoose("/world edit uwp:C777408-C\n/world edit name:There uwp:C777407-7")
    await with_ones(mongoose, "/trade market black:true", FOUND)
    assert set(await stock(mongoose)) == {"Illegal Cybernetics", "Illegal Weapons"}
    # Only the general check gets contraband through: 15 in 36 here, and 21 in 36 there.
    await mongoose("/trade market black:true\n= shows 24%\n= shows 76%\n= no-buttons best")
    await mongoose('/trade buy goods:"Illegal Weapons" units:1\ndice 2 2 2 2 3 3 3 3 3 3\n/customs direction:export')
    await mongoose('/status\n= crew.Dov "custody"\n= cargo {"Illegal Weapons": "impounded"}')


async def test_classic_has_no_black_market(books):
    await books("/trade market black:true\n= refused wrong_edition\n/status\n= no-buttons black")


async def test_a_typed_lot_is_sold_as_its_row(mongoose):
    await mongoose("""
        /cargo add name:"advanced weapons" tons:2 value:5
        = state.vessel.cargo.0.value 300000
        = state.vessel.cargo.0.banned_at 3
        /cargo edit name:"advanced weapons" tons:3
        = state.vessel.cargo.0.value 450000
        /cargo add name:Junk tons:2
        /cargo edit name:Junk rename:Wood
        = state.vessel.cargo.1.value 2000
    """)


@pytest.mark.parametrize(
    "line",
    [
        "/cargo add name:Radioactives tons:9",
        "/cargo form lots:Radioactives, 9",
        "/cargo edit name:Junk rename:Radioactives",
        "/cargo edit name:Wood tons:9",
    ],
)
async def test_a_player_asks_to_type_such_a_lot_even_in_an_open_campaign(mongoose, line):
    await mongoose("/cargo add name:Junk tons:9\n/cargo add name:Wood tons:1\nas sam")
    before = await mongoose.state()
    await mongoose(f"{line}\n= buttons approve")
    assert await mongoose.state() == before
