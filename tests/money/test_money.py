import pytest

from tests.random_play import check_the_ledger

RICH = """
/campaign start name:Marigold ship:A cash:12MCr
/crew add name:Ilse admin:1
/world add name:Korvath uwp:B564779-9
/world add name:Haven uwp:A788895-C
/world add name:Brisk uwp:C562444-8
"""


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("1500", 1500),
        ("Cr1,500", 1500),
        ("cr 1 500", 1500),
        ("1500 credits", 1500),
        ("1.5MCr", 1_500_000),
        ("MCr1.5", 1_500_000),
        ("1,5 MCr", 1_500_000),
        ("1.250MCr", 1_250_000),
        ("20k", 20_000),
        ("KCr20", 20_000),
        ("1.500.000", 1_500_000),
        ("1,500.00", 1500),
        ("\u2212Cr250", -250),
        ("Cr-250", -250),
        ("+5", 5),
    ],
)
async def test_amounts_as_people_type_them(trader, typed, amount):
    reply = await trader(f'/money add amount:"{typed}"')
    assert reply.summary["cash"] == 150_000 + amount


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("1.500", "not_whole_credits"),
        ("1.000", "not_whole_credits"),
        ("1,50", "not_whole_credits"),
        ("2.5", "not_whole_credits"),
        ("lots", "not_an_amount"),
        ("1e9", "not_an_amount"),
        ("nan", "not_an_amount"),
        ("9" * 30, "amount_too_large"),
        ("0", "zero_amount"),
        ("-150001", "not_enough_cash"),
        ("--5", "not_a_number"),
    ],
)
async def test_unclear_amounts_are_refused(trader, typed, code):
    await trader(f"/money add amount:{typed}\n= refused {code}")


async def test_an_account_is_usable_only_on_its_world(game):
    await game(f"""
        {RICH}
        /money deposit amount:13MCr
        = refused not_enough_cash
        /money deposit amount:-5
        = refused amount_not_positive
        /money deposit amount:2MCr
        = cash 10000000
        /money withdraw amount:500k
        /jump to:Haven
        /money withdraw amount:1
        = refused not_enough_at_hand
        /money show
        = state.accounts.0.balance 1500000
        = shows Korvath
        = shows Cr1,500,000
        /world remove name:Korvath
        = refused world_in_use
    """)


async def test_the_society_reaches_every_account_from_main_ports(game):
    await game(f"""
        {RICH}
        /money deposit amount:100
        /money tas
        = cash 10999900
        /money tas
        = refused already_a_member
        /jump to:Brisk
        /money withdraw amount:1
        = refused not_enough_at_hand
        /jump to:Haven
        /money deposit amount:10
        /money withdraw amount:60
        /money show
        = shows Cr50
        = state.accounts [{{"world": 2, "balance": 50}}]
    """)


async def test_a_transfer_arrives_on_the_clock(game):
    await game(f"""
        {RICH}
        dice 3 4  2 2
        /money send amount:1001 to:Haven jumps:2
        = cash 11998858
        /wait days:13
        /money show
        = state.accounts []
        = shows Cr1,001
        = shows Haven
        = shows 015-1105
        /jump to:Haven
        = state.transfers []
        = shows 015-1105
        /money withdraw amount:1001
        = cash 11999859
    """)


async def test_sending_for_money_takes_twice_as_long(game):
    await game(f"""
        {RICH}
        /money deposit amount:1240
        /jump to:Haven
        /money fetch amount:1001 from:Korvath jumps:1
        = refused not_enough_in_account
        dice 1 2  2 2
        /money fetch amount:1000 from:Korvath jumps:1
        = state.accounts.0.balance 210
        = state.transfers.0.arrives 403346
        = shows 022-1105
    """)


async def test_what_a_courier_will_not_do(game):
    await game(f"""
        {RICH}
        /money send amount:10MCr to:Haven jumps:1
        = refused not_enough_cash
        /money send amount:1 to:Korvath jumps:1
        = refused courier_unavailable
        /jump to:Brisk
        /money send amount:1 to:Haven jumps:1
        = refused courier_unavailable
    """)


async def test_a_quote_prices_each_way_and_moves_nothing(game):
    await game(f"""
        {RICH}
        /money quote amount:5MCr to:Haven jumps:2
        = shows Cr200,000-2,400,000
        = shows Cr758,333
        = shows 2 weeks
        = shows Cr500,000
        = shows Cr1,000,000
        = cash 12000000
        /money quote amount:5MCr to:Brisk jumps:2
        = shows Cr500,000
        = omits Cr758,333
        = omits Cr1,000,000
    """)


async def test_passages(trader):
    await trader("""
        /money passages action:buy count:2
        /money passages action:buy class:middle
        /money passages action:buy class:low count:3
        = cash 119000
        /money passages action:cash class:middle
        = cash 126200
        /money passages action:use
        = cash 126200
        /money passages action:cash count:2
        = refused not_enough_passages
        /money passages
        = state.passages.high 1
        = state.passages.low 3
        = shows Cr13,000
    """)


async def test_a_purse_can_be_started_later(game):
    await game("""
        /money show
        = cash null
        = shows /money add
        /money deposit amount:5
        = refused no_purse
        /money add amount:0
        = cash 0
        /money add amount:-5 debt:true memo:Mortgage
        = cash -5
        = shows Mortgage
    """)


async def test_the_ledger_follows_a_transfer_to_its_end(game):
    await game(f"""
        {RICH}
        /money deposit amount:0
        = refused amount_not_positive
        dice 3 4  2 2
        /money send amount:1000 to:Haven jumps:1
        /lsu week
    """)
    await check_the_ledger(game)
    assert await game.balances() == {"Purse": 11_998_930, "Account at Haven": 1000}


async def test_a_short_purse_says_what_it_holds_and_what_to_do(trader):
    await trader("""
        /money add amount:-149999
        = posted [["purse", -149999, "other"]]
        = cash 1
        /money passages action:buy
        = refused not_enough_cash
        /money add amount:-1
        /money deposit amount:1
        = refused not_enough_cash
        = shows Cr0
    """)


async def test_a_renamed_world_keeps_one_account_in_the_ledger(game):
    await game(f"""
        {RICH}
        /money deposit amount:1000
        = posted [["purse", -1000, "transfer"], ["world:2", 1000, "transfer"]]
        /world edit rename:Newhome
        /money withdraw amount:400
    """)
    assert await game.balances() == {"Purse": 11_999_400, "Account at Newhome": 600}


async def test_worlds_of_one_name_keep_two_accounts_in_the_ledger(game):
    await game("""
        /campaign start name:M cash:100
        /world add name:Twin hex:0101
        /money deposit amount:1
        /world add name:Twin hex:0102 here:true
        /money deposit amount:2
    """)
    assert await game.balances() == {"Purse": 97, "Account at Twin": 1, "Account at Twin (0102)": 2}


async def test_a_courier_is_in_the_ledger_on_the_day_it_arrives(game):
    await game(f'{RICH}dice 3 4  2 2\n/money send amount:1000 to:Haven jumps:1\n/wait days:60\n= date "061-1105"')
    arrival = [(row["Date"], row["Account"], row["Credits"]) for row in (await game.ledger())[-2:]]
    assert arrival == [("008-1105", "In transit", "-1000"), ("008-1105", "Account at Haven", "1000")]


@pytest.mark.wording
async def test_the_money_cards(game):
    await game(f"""
        {RICH}
        /money add amount:-500
        = title pays money out of the purse
        = says Paid Cr500 (no reason given). Purse Cr11,999,500.
        /money deposit amount:50
        /money show
        = says Account at Korvath: Cr50, at hand
    """)
