"""Test that a typed price needs approval, so that no money comes from nothing."""

import pytest

from rules.basics import limits


@pytest.mark.parametrize(
    "line",
    [
        "/trade buy goods:Ore price:0",
        "/trade sell lot:Silk price:5",
        "/cargo add name:Gold value:1MCr",
        "/cargo add name:Mail to:Halcyon pays:5",
        "/cargo form lots:Gold, 1, 1MCr",
        "/cargo form\nfill text:Gold, 1, 1MCr",
        "/cargo edit name:Silk value:1MCr",
        "/cargo edit name:Wood where:aboard",
        "/cargo edit name:Wood tons:1",
        "/passengers add name:Envoy class:high to:Halcyon fare:1MCr",
        "/crew edit name:Ilse salary:1MCr",
        "/crew add name:Clone player:kim salary:1MCr",
        "/money pay amount:5 who:Ilse",
        "/money pay amount:-5 who:Dov",
    ],
)
async def test_a_player_asks_and_the_referee_approves(books, line):
    await books("/cargo add name:Silk\n/trade buy goods:Wood units:2 price:9\n/money pay amount:5 who:Dov\nas kim")
    before = await books.state()
    await books(f"{line}\n= buttons approve decline\n= pings referee\n= public\npress approve\n= refused referee_only")
    assert await books.state() == before
    await books("as referee\npress approve\n= pings kim")
    assert await books.state() != before
    await books("as kim\n/undo\n= refused undo_not_yours\nas referee\n/undo")
    assert await books.state() == before


async def test_what_has_no_price_needs_no_approval(books):
    await books("""
        as kim
        /cargo add name:Mail to:Halcyon
        /cargo form lots:Ore, 2
        /passengers add name:Guest class:high to:Halcyon
        = passengers.high 1
        = cargo {"Mail": "aboard", "Ore": "aboard"}
        as referee
        /books open close:true
        as kim
        /cargo add name:Gold value:5
        = cargo.Gold null
        = buttons approve
    """)


async def test_a_request_says_its_cost_and_the_log_names_both(books):
    await books("""
        as kim
        /trade buy goods:Ore price:2MCr
        = refused not_enough_cash
        /trade buy goods:Ore units:3 price:600
        = shows Cr600
        /trade buy goods:Ore units:3 price:600
        = buttons approve
    """)
    assert len(await (await books.turn()).open_requests()) == 1
    await books("""
        as referee
        /status
        = buttons approve
        press approve
        = cash 999400
        press approve
        = refused request_settled
        /log show entry:9
        = shows referee
        = shows kim
        /status
        = no-buttons approve
    """)
    entry = await (await books.turn()).log.at(9)
    assert (entry.actor.name, entry.asker.name) == ("referee", "kim")


@pytest.mark.wording
async def test_the_words_of_a_request(books):
    await books("""
        as kim
        /trade buy goods:Ore units:3 price:600
        = title Ilse asks to buy 3 tons of Ore
        = says Price: Cr600 out
        /trade buy goods:Ore units:3 price:600
        = title already
    """)


async def test_the_asker_can_decline_and_a_request_lapses_when_the_ship_leaves(books):
    await books("""
        as kim
        /money pay amount:5
        as sam
        press decline
        = refused referee_only
        as kim
        press decline
        /money pay amount:6
        as referee
        /jump to:Halcyon
        press approve
        = refused request_lapsed
    """)


async def test_a_request_is_run_on_the_state_of_its_approval(books):
    await books("""
        as kim
        /trade buy goods:Ore price:600
        as referee
        /money add amount:-999500
        press approve
        = refused request_impossible
        /undo
        press approve
        = cash 999400
    """)


async def test_an_open_request_moves_with_an_export(books):
    exported = await books("as kim\n/cargo form\nfill text:Gold, 1, 5\nas referee\n/campaign export")
    await books(f'in copy\n/campaign import file:"{exported.files[0]}"\n/status\npress approve\n= cargo.Gold "aboard"')


async def test_a_user_has_only_so_many_requests(books):
    await books("as kim\n" + "".join(f"/money pay amount:{10 + number}\n" for number in range(limits.REQUESTS)))
    await books("/money pay amount:999\n= refused too_many_requests")
