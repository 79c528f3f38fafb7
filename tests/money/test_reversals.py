"""Test `/log reverse`."""

import pytest

from tests.random_play import check_the_ledger

SEND = "dice 4 4 4 4\n/money send amount:9k to:Halcyon jumps:1"


async def latest(game, script):
    await game(script)
    return (await game.turn()).stored.entries


@pytest.mark.parametrize("line", [
    "/money add -7000", "/money deposit 500", "/money pay 100", SEND,
    "/money add amount:5 who:Dov", "/money add amount:9 kind:capital",
])  # fmt: skip
async def test_a_reversal_puts_every_account_back_once(books, line):
    before = await books.balances()
    number = await latest(books, line)
    await books(f'/wait 1\n/log reverse {number}\n= date "002-1105"\n= profit 0')
    assert await books.balances() == before
    await check_the_ledger(books)
    await books(f"/log reverse {number}\n= refused cannot_reverse\n/undo\n/log reverse {number}")


async def test_nothing_but_the_money_is_taken_back(books):
    number = await latest(books, "/trade buy goods:Tea price:500")
    await books(f'/log reverse {number}\n= cash 1000000\n= state.vessel.cargo.0.name "Tea"')


@pytest.mark.parametrize(("script", "back"), [
    ("/log note a", 0), ("/money add 5\n/undo", 0), ("/money add 5\n/undo", 1), ("/log reverse 1\n/money add 5", 1),
])  # fmt: skip
async def test_some_entries_cannot_be_reversed(books, script, back):
    await books(f"/log reverse {await latest(books, script) - back}\n= refused cannot_reverse")


@pytest.mark.parametrize(("line", "then", "code"), [
    ("/money add 5", "/money deposit 1000001", "cannot_cover_reversal"),
    ("/money pay amount:9 who:Dov", "/money spend amount:1 who:Dov", "cannot_cover_reversal"),
    ("/money pay amount:9 who:Dov", "/money spend amount:9 who:Dov\n/crew remove Dov", "account_gone"),
    (SEND, "/wait 14", "cannot_cover_reversal"),
])  # fmt: skip
async def test_an_account_must_cover_its_part(books, line, then, code):
    number = await latest(books, line)
    await books(f"{then}\n/log reverse {number}\n= refused {code}")


async def test_an_entry_that_does_not_exist(books):
    await books("/log reverse 999\n= refused no_such_entry")


async def test_a_reversed_entry_says_so(books):
    number = await latest(books, "/money add -7000")
    await books(f"/wait 1\n/log reverse {number}\n/log show entry:{number}\n= shows entry {number + 2}")


async def test_only_the_courier_of_that_entry_is_called_back(books):
    await books(SEND.replace("9k", "7k"))
    number = await latest(books, SEND)
    await books(f"{SEND.replace('9k', '8k')}\n/log reverse {number}")
    assert [transfer.amount for transfer in (await books.state())[0].transfers] == [7000, 8000]


async def reverse_the_latest(game, entries_back=0):
    await game(f"/log reverse {(await game.turn()).stored.entries - entries_back}")


async def test_a_reversed_fare_is_not_refunded_but_a_later_namesakes_is(books):
    board = "/passengers add name:Guest class:middle to:Halcyon fare:8000"
    await books(board)
    await reverse_the_latest(books)
    await books(f"/passengers remove\n= cash 1000000\n{board}\n/passengers remove\n{board}")
    await reverse_the_latest(books, entries_back=2)
    await books("/passengers remove\n= cash 992000")


async def test_a_job_whose_advance_was_reversed_pays_in_full(books):
    await books("/job add name:Heir pays:40000 advance:10000 taken:true")
    await reverse_the_latest(books)
    await books("/job done Heir\n= cash 1040000")


async def test_a_reversed_fine_is_not_refunded_by_an_overrule(trader):
    await trader("dice 3 3 5 5\n/arrest who:Dov\ndice 1 1 3 3\npress trial\npress fine\n= cash 70000")
    await reverse_the_latest(trader)
    await trader("press overrule\n= cash 150000")
