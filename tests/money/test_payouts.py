"""Test shares, payouts, capital and loans."""

import pytest

SHARES = "/crew edit name:Ilse shares:2\n/crew edit name:Dov shares:1"
PLANNED = "/money show\npress payout\nfill amount:100"


async def test_shares_divide_a_payout_and_the_remainder_stays(books):
    await books(f'{SHARES}\n/money pay 100\n= wallets {{"Ilse": 66, "Dov": 33}}\n= cash 999901')


async def test_a_character_without_shares_gets_nothing_once_anyone_has_some(books):
    await books('/crew add name:Tam\n/crew edit name:Tam shares:1\n/money pay 100\n= wallets {"Tam": 100}')


@pytest.mark.parametrize("typed", ["10%", "10 %", "10 percent", "10.0%"])
async def test_a_percentage_is_of_the_purse_less_the_arrears_and_the_next_bills(books, typed):
    await books(f"""
        /books open payments:0 arrears:50000
        /crew edit name:Ilse salary:0
        /crew edit name:Dov salary:0
        /books bill name:Rent amount:70000
        /books bill name:Pension amount:-20000
        /money pay amount:"{typed}" who:Dov
        = wallets.Dov 90000
    """)


@pytest.mark.parametrize("typed", ["0%", "101%", "-5%", "x%"])
async def test_an_impossible_percentage_is_refused(books, typed):
    await books(f"/money pay {typed}\n= refused")


async def test_a_tap_shows_the_division_before_it_is_made(books):
    await books(f"{SHARES}\n{PLANNED}\n= shows Cr66\n= cash 1000000\npress divide\n= wallets.Ilse 66")


async def test_a_division_that_has_changed_is_refused(books):
    await books(f"{PLANNED}\n{SHARES}\npress divide\n= refused")


async def test_a_deposit_and_a_withdrawal_by_tap(books):
    await books("""
        /money show
        = no-buttons withdraw
        press deposit
        fill usual:Half
        = cash 500000
        /money show
        press withdraw
        fill amount:20k
        = cash 520000
        = profit 0
    """)


async def test_only_income_and_costs_since_the_books_opened_are_profit(trader):
    await trader("""
        /money add 700
        /books open
        = profit 0
        /money add amount:5000 kind:capital
        /money add amount:300 kind:jobs
        /money add amount:9 who:Dov
        /money add -100
        = profit 200
        /undo
        = profit 300
    """)


async def test_a_loan_ends_after_its_payments(books):
    await books("/books open payments:0\n/books bill name:Loan amount:1000 payments:2\n/wait 112 force:true")
    assert [row["Credits"] for row in await books.ledger() if "Loan" in row["Memo"]] == ["-1000", "-1000"]
    assert (await books.state())[0].open_books.bills == ()


async def test_money_that_is_added_with_no_kind_says_how_to_make_it_capital(books):
    await books("/money add 5\n= shows kind:capital\n/money add amount:5 kind:jobs\n= omits kind:capital")


async def test_whoever_has_no_shares_is_named(books):
    await books(f"/crew edit name:Ilse shares:2\n= shows Dov\n{PLANNED}\n= shows Dov")


@pytest.mark.parametrize(("typed", "paid"), [("1%", 10_000), ("100%", 1_000_000), ("1", 1)])
async def test_the_least_and_the_most_of_a_payout(books, typed, paid):
    await books("/books open payments:0\n/crew edit name:Ilse salary:0\n/crew edit name:Dov salary:0")
    await books(f"/money pay amount:{typed} who:Dov\n= wallets.Dov {paid}")


async def test_no_percentage_is_paid_while_the_bills_take_the_purse(books):
    await books("/money add -999999\n/money pay amount:100% who:Dov\n= refused nothing_to_spare")


async def test_a_payout_is_paid_back_by_the_same_shares(books):
    await books(f'{SHARES}\n/money pay 900\n/money pay -300\n= wallets {{"Ilse": 400, "Dov": 200}}\n= cash 999400')


@pytest.mark.parametrize("meanwhile", ["press divide", "/money add -900000"])
async def test_a_payout_is_not_made_twice_or_from_a_purse_that_has_changed(books, meanwhile):
    await books(f"{PLANNED}\n{meanwhile}\npress divide\n= refused terms_changed")


async def test_an_empty_purse_offers_no_deposit(books):
    await books("/money add -1000000\n/money show\n= no-buttons deposit")
