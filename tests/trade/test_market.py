import pytest

from rules.editions import classic
from rules.state.world import World
from rules.trade import classes
from tests.harness import BOOKS

# 10 tons of liquor at Cr8,000.
MARKET = "dice 1 3  2  4 5\n/trade market\n"
ABOARD = f"{MARKET}/trade buy\ndice 6 6\n/customs direction:export\n/jump to:Halcyon\n= cash 919900\n"


@pytest.mark.parametrize(
    ("uwp", "codes"),
    [
        ("B564779-9", "A R"),
        ("A000600-9", "NA NI As Va"),
        ("A023900-9", "NA I P Hi"),
        ("A044500-5", "A NI Lt"),
        ("A098700-C", "A Ht"),
        ("A089840-9", "R"),
        ("A0898A0-9", ""),
        ("A053700-9", "P"),
        ("A070A00-9", "I De Hi"),
        ("A0?0?00-0", ""),
    ],
)
def test_trade_classes(uwp, codes):
    assert list(classes.of(classic.CLASSES, World(uwp=uwp))) == codes.split()


@pytest.mark.parametrize(
    ("population", "first", "d66"), [(5, 1, 13), (5, 4, 33), (6, 1, 13), (8, 1, 13), (9, 5, 63), (9, 6, 63)]
)
async def test_the_first_die_goes_by_the_population(game, population, first, d66):
    await game(f"{BOOKS}/world edit uwp:B564{population}79-9\ndice {first} 3")
    await game.line("/trade market")
    assert (await game.state())[0].visit.market.goods.d66 == d66


async def test_the_lot_stands_for_7_days_and_the_card_joins_price_profit_and_customs(books):
    await books(f"""
        {MARKET}
        = shows Cr80,000
        = shows Cr43,704
        = shows 70%
        /wait days:6
        /trade market
        /wait days:1
        dice 1 3  1  1 1
        /trade market
        = state.vessel.visit.market.percent 40
        /world edit uwp:B564079-9
        /trade buy
        = refused no_market
    """)


@pytest.mark.parametrize(
    ("lines", "units", "cost"),
    [
        ("", 10, 80_000),
        ("/ship edit hold:7", 7, 56_560),
        ("/money add -920001", 9, 72_720),
        ("/money add -920000", 10, 80_000),
    ],
)
async def test_buying_takes_what_hold_and_purse_allow(books, lines, units, cost):
    await books(f'{lines}\n{MARKET}/trade buy\n= posted [["purse", -{cost}, "purchases"]]')
    await books(f"/status\n= state.vessel.visit.market.units {10 - units}")


async def test_the_rest_stays_on_offer(books):
    await books(f"""
        {MARKET}
        /trade buy units:11
        = refused cannot_buy
        = shows 10
        /trade buy units:4
        /trade buy
        = posted [["purse", -48000, "purchases"]]
        = cargo {{"Liquor": "dockside", "Liquor 2": "dockside"}}
        /trade buy
        = refused cannot_buy
        = shows 008-1105
        /trade sell lot:Liquor
        = refused cannot_sell
        = shows /trade next
    """)


async def test_a_first_throw_that_cannot_be_bought_is_a_result_so_that_it_stands(books):
    await books("""
        dice 5 3  1  6 6
        /trade buy
        = tone warning
        = cargo {}
        = cash 1000000
        = state.vessel.visit.market.units 1
        /trade buy
        = refused cannot_buy
    """)


async def test_an_offer_stands_for_7_days_and_a_broker_must_come_first(books):
    await books(f"""
        {ABOARD}
        /customs
        = refused no_lots_waiting
        dice 1 1
        /trade sell lot:Liquor who:Dov
        = state.vessel.cargo.0.sale.price 80000
        /trade sell lot:Liquor broker:1
        = refused offer_already_thrown
        /wait days:7
        press sell
        = refused choice_settled
        dice 6 6
        /trade sell lot:Liquor broker:4
        = posted [["purse", -80000, "broker"]]
        = shows Cr240,000
        = shows 97%
        press sell
        /wait days:8
        dice 6 6
        press customs
        = posted [["purse", 400000, "sales"]]
        /trade sell lot:Liquor
        = refused cannot_sell
        = state.vessel.cargo.0.sale.stage "paid"
        /cargo edit name:Liquor where:aboard
        = refused lot_sold
    """)


async def test_a_blocked_sale_is_off_for_the_visit(books):
    await books(f"""
        {ABOARD}
        /world edit law:9
        /trade sell lot:Liquor price:5
        dice 2 2  1 2  1 2
        /customs
        = cargo.Liquor "blocked"
        = cash 919900
        /trade sell lot:Liquor
        = refused cannot_sell
        /jump to:Cinder force:true
        = no-buttons customs
        dice 3 3
        /trade sell lot:Liquor
        = buttons sell
    """)


async def test_a_lot_that_has_landed_is_paid_at_once_by_its_value(books):
    await books("""
        /cargo add name:Liquor value:1001
        /cargo add name:Junk
        dice 6 6
        /customs
        /trade sell lot:Junk
        = refused lot_has_no_value
        dice 3 3
        /trade sell lot:Liquor
        press sell
        = posted [["purse", 1102, "sales"]]
    """)


async def test_typed_goods_keep_their_row_of_the_table_or_else_their_price(books):
    await books("""
        /trade buy goods:atvs units:2 price:50k
        = state.vessel.cargo.0.tons 20
        = state.vessel.cargo.0.value 60000
        /trade buy goods:Relics units:3 price:7
        = state.vessel.cargo.1.value 7
        /trade buy goods:Ore units:60 price:1
        = refused hold_full
        /trade buy goods:Ore
        = refused missing_option
        /cargo edit name:ATVs tons:10
        = state.vessel.cargo.0.value 30000
    """)


async def test_a_jump_that_would_leave_goods_asks_first(books):
    await books("""
        /trade buy goods:Ore price:1
        /jump to:Halcyon
        = world "Tessaly"
        = buttons confirm stay
        as kim
        press confirm
        = buttons approve
        as referee
        press stay
        /jump to:Halcyon
        press confirm
        = world "Halcyon"
        = cargo.Ore "dockside"
        = state.questions []
    """)


async def test_closed_books_freeze_a_sale(books):
    await books(f"""
        {ABOARD}
        /trade sell lot:Liquor price:100
        /books open close:true
        /cargo edit name:Liquor through:false
        dice 6 6
        /customs
        = cash 919900
        /books open
        /trade sell lot:Liquor
        = cash 920000
    """)


async def test_the_sample_with_its_books_open_is_a_going_concern(game):
    await game("""
        /campaign sample books:true
        = fuel 30
        dice 3 3
        /trade sell lot:Crystals
        press sell
        dice 6 6
        press customs
        = cash 330000
        /trade next
        = shows Quill
    """)


@pytest.mark.wording
async def test_the_cards_of_a_purchase_and_a_sale(books):
    await books(f"""
        {MARKET}
        = says Price: Cr80,000
        = says On average: Cr43,704 profit at Halcyon
        = says 70% all clear
        /trade buy
        dice 6 6
        /customs direction:export
        /jump to:Halcyon
        dice 3 3
        /trade sell lot:Liquor
        = title is offered Cr130,000
        = says Profit: Cr50,000
    """)


async def test_a_large_part_that_costs_more_than_the_purse_is_refused(books):
    await books("""
        /ship edit hold:300
        /money add -893000
        dice 2 1  5 5 5 5  4 4
        /trade market
        = state.vessel.visit.market.units 200
        = state.vessel.visit.market.percent 100
        /money add -7000
        /trade buy units:199
        = refused cannot_buy
        /trade buy
        = cash 0
    """)
