import pytest

from rules.basics import limits
from tests.harness import contents


async def test_the_books_need_a_ship_and_a_purse(game):
    await game("""
        /books open
        = refused no_ship
        /campaign start name:M ship:A
        /books open
        = refused no_purse
        /books pay
        = refused books_closed
        /money add amount:0
        /books open due:001-1105
        = refused due_date_past
        /books open
        = state.vessel.ship.mortgage.payments 480
        = state.vessel.ship.design.value 37080000
    """)


async def test_a_month_pays_arrears_salaries_own_bills_and_the_mortgage_in_that_order(books):
    await books("""
        /books open arrears:50
        /books bill name:Insurance amount:500
        /books bill name:Charter amount:-2000
        /wait days:28
        = posted.0 ["purse", -50, "other"]
        = posted.1 ["purse", -7200, "salaries"]
        = posted.2 ["wallet:4", 7200, "salaries"]
        = posted.3 ["purse", -3000, "salaries"]
        = posted.5 ["purse", -500, "upkeep"]
        = posted.6 ["purse", 2000, "upkeep"]
        = posted.7 ["purse", -154500, "mortgage"]
        = state.vessel.ship.mortgage.payments 479
        /books bill name:insurance
        = state.books.bills.0.memo "Charter"
        /books bill name:insurance
        = refused unknown_bill
    """)


@pytest.mark.parametrize(
    ("options", "salary"),
    [
        ("role:navigator", 5000),
        ("role:Engineer skill:0", 4000),
        ("role:gunner skill:4", 1300),
        ("role:Pilot/Navigator", 8250),
        ("role:pilot-2, medic 3", 6750),
        ("role:medic3 and gunner skill:2", 2625),
        ("role:pilot salary:Cr1,234", 1234),
        ("salary:900", 900),
        ("role:pilot salary:0", None),
        ("admin:1", None),
    ],
)
async def test_salaries(books, options, salary):
    reply = await books(f"/crew add name:New {options}\n/wait days:28")
    assert reply.summary["wallets"].get("New") == salary


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("role:42", "unknown_role"),
        ("skill:2", "skill_needs_one_role"),
        ("role:pilot medic gunner", "too_many_roles"),
        ("role:pilot pilot", "too_many_roles"),
        ("role:2", "unknown_role"),
        ("salary:-5", "out_of_range"),
        ("role:pilot 16", "out_of_range"),
    ],
)
async def test_what_is_no_role_or_salary(books, options, code):
    await books(f"/crew add name:New {options}\n= refused {code}")


async def test_a_role_keeps_its_skill_and_a_salary_can_go_back_to_the_usual(books):
    await books("""
        /crew edit name:Ilse salary:1
        /crew edit name:Ilse role:pilot salary:usual
        /crew edit name:Dov skill:2
        /wait days:28
        = wallets {"Ilse": 7200, "Dov": 3300}
        /crew edit name:Dov role:none
        /wait days:28
        = wallets {"Ilse": 14400, "Dov": 3300}
    """)


async def test_custody_is_paid_and_the_brig_is_not(books):
    await books("""
        dice 6 6
        /arrest who:Ilse naval:true
        dice 1 1  3 3
        /arrest who:Dov
        /wait days:11
        /wait days:17
        = wallets {"Dov": 3000}
    """)


async def test_arrears_are_paid_whole_and_oldest_first_passing_over_the_rest(books):
    await books("""
        /money add amount:-1000000
        /books pay
        = refused nothing_owed
        /wait days:28
        = arrears 164700
        /money add amount:2999
        /books pay
        = refused not_enough_cash
        /money add amount:4201
        /books pay
        = wallets {"Ilse": 7200}
        = arrears 157500
        = cash 0
    """)


async def test_with_three_payments_owed_the_referee_is_asked_whether_the_ship_has_skipped(books):
    await books("""
        /money add amount:-1000000
        /wait days:56
        = no-buttons wanted
        /wait days:28
        = buttons wanted overlook
        = pings referee
        = state.vessel.ship.mortgage.payments 477
        as kim
        press wanted
        = refused referee_only
        as referee
        press overlook
        /wait days:56
        = state.questions.0.kind "skipping"
        /money add amount:1MCr
        /books pay
        press wanted
        = refused choice_settled
        /undo
        press wanted
        = state.vessel.ship.wanted true
    """)


async def test_a_group_in_mid_campaign_enters_where_it_stands(books):
    await books("""
        /books open payments:1 payment:1000 due:004-1105 overhaul:006-1105
        /wait days:5
        = cash 988800
        = state.vessel.ship.mortgage.payments 0
        = shows 004-1105
        = shows /ship overhaul
        /wait days:26
        = cash 978600
    """)


async def test_a_subsidy_pays_no_mortgage_but_the_payments_count_down(books):
    await books("/books open subsidized:true\n/wait days:28\n= cash 989800\n= state.vessel.ship.mortgage.payments 479")


async def test_the_house_rule_of_a_30_day_month(books):
    await books("""
        /campaign rule name:month value:30
        /wait days:57
        = state.vessel.ship.mortgage.payments 479
        /wait days:1
        = state.vessel.ship.mortgage.payments 478
    """)


@pytest.mark.parametrize(("port", "days", "fee"), [("B", 6, 100), ("E", 7, 200), ("A", 10, 500), ("X", 10, 0)])
async def test_berthing(books, port, days, fee):
    await books(f"/world edit port:{port}\n/wait days:{days}\n/jump to:Halcyon\n= cash {1_000_000 - fee}")


async def test_berthing_that_the_purse_cannot_cover_does_not_keep_the_ship(books):
    await books('/money add amount:-999950\n/jump to:Halcyon\n= world "Halcyon"\n= arrears 100\n= cash 50')


async def test_closing_freezes_everything_and_a_later_opening_does_not_fill_the_tanks(books):
    await books("""
        /jump to:Halcyon
        /books open arrears:9
        /books open close:true
        = fuel null
        = arrears null
        /jump to:Tessaly
        /wait days:60
        = cash 999900
        /money pay amount:5 who:Ilse
        = refused books_closed
        /books open
        = fuel 7.5
        = arrears 9
        /wait days:20
        = cash 999900
        /wait days:1
        = arrears 0
    """)


async def test_wallets(books):
    await books("""
        /money pay amount:1001
        = wallets {"Ilse": 500, "Dov": 500}
        = cash 999000
        /money pay amount:-501 who:Dov
        = refused not_enough_in_wallet
        /money pay amount:2MCr who:Dov
        = refused not_enough_cash
        as kim
        /money spend amount:120 memo:Boots
        = wallets.Ilse 380
        /money spend amount:1 who:Dov
        = refused not_your_character
        /money pay amount:-80 who:Ilse
        = cash 999080
        as referee
        /money spend amount:1
        = refused wallet_not_named
        /crew edit name:Ilse rename:Ilsa
        /crew remove name:Dov
        = cash 999580
    """)
    assert await books.balances() == {"Purse": 999_580, "Ilsa's wallet": 300}


async def test_a_long_wait_keeps_the_arrears_within_their_limit_and_loses_no_credit(books):
    await books("""
        /money add amount:-1000000
        /wait days:36500 force:true
        = refused too_many_bills
        /wait days:5600 force:true
        = arrears 32940000
    """)
    assert len((await books.state())[0].books.arrears) == limits.ARREARS


TWO_MONTHS = """
/passengers add name:Envoy class:high to:Halcyon fare:9000
/jump to:Halcyon
/money deposit amount:1000
/wait days:21
/money pay amount:500
/money add amount:77
/undo
"""


@pytest.mark.wording
async def test_the_statement_tells_profit_from_loss(books):
    await books(f"""
        {TWO_MONTHS}
        /books show
        = title Cr164,700 loss
        = says 001-1105 to 028-1105: Cr8,900 profit
        = says In: fares Cr9,000
        = says Out: mortgage Cr154,500, salaries Cr10,200
        = says falls short of the bills on 197-1105
    """)


@pytest.mark.wording
async def test_the_last_payment_and_a_due_overhaul_are_announced(books):
    await books("""
        /books open payments:1 due:004-1105 overhaul:006-1105
        /wait days:5
        = says last payment
        = says 006-1105: The overhaul is due
    """)


async def test_the_statement_goes_by_month_and_category_and_leaves_out_transfers(books):
    reply = await books(f"""
        {TWO_MONTHS}
        /books show
        = shows 028-1105
        = shows Cr8,900
        = shows Cr9,000
        = shows Cr10,200
        = shows 197-1105
        = omits Cr500
        = omits Cr77
    """)
    assert "Cr1,000" not in reply.text.replace("Cr1,000,000", "")  # the starting cash is shown, as capital
    assert contents(reply).startswith(b"\x89PNG")
    last = (await books.ledger())[2]
    assert list(last.items())[-3:] == [("Category", "berthing"), ("World", "Tessaly"), ("Balance", "1008900")]


async def test_books_that_were_never_opened_say_how(trader):
    await trader("/books show\n= shows /books open")


async def test_a_salary_that_falls_while_the_trial_is_awaited_is_kept(books):
    await books("/wait days:27\ndice 3 3  3 3\n/arrest who:Ilse\ndice 6 6\npress trial\n= wallets.Ilse 7200")
