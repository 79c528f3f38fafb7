"""Test going to another world by passage."""

import pytest


async def test_each_fare_is_a_ticket_or_the_wallets_or_the_purses(ship):
    await ship("""
        /world edit Quill hex:0905
        /money passages buy class:middle
        /money add amount:9000 who:Tam
        /crew travel to:Quill who:Tam
        = posted [["wallet:5", -8000, "other"], ["purse", -8000, "other"]]
        = state.passages {"middle": 0}
        /crew travel to:Halcyon who:Tam
        = refused not_at_a_world
        /wait days:20
        = crew.Tam "travelling"
        /wait days:1
        = state.crew.1.place.world 3
        /crew travel to:Tessaly who:Tam
        /wait days:21
        as sam
        /crew edit name:Tam where:aboard
        = crew.Tam "aboard"
    """)


async def test_a_player_asks_only_for_the_purse(ship):
    await ship("""
        /money add amount:8000 who:Ilse
        as kim
        /crew travel to:Halcyon who:Tam
        = refused not_your_character
        /crew travel to:Halcyon
        = crew.Ilse "travelling"
        as sam
        /crew travel to:Halcyon
        = crew.Tam "aboard"
        = shows Cr8,000
        as referee
        press approve
        = cash 99992000
    """)


async def test_a_traveller_is_not_at_hand_where_the_ship_has_got_first(ship):
    await ship("""
        /crew travel to:Quill who:Tam
        /world edit Quill here:true
        as sam
        /crew edit name:Tam where:aboard
        = refused referee_only
    """)


async def test_a_low_passage_throws_for_waking(ship):
    await ship("""
        /crew travel to:Halcyon who:Tam class:low
        = shows 17%
        dice 2 2
        /wait days:7
        = crew.Tam "dead"
        = pings sam
    """)


async def test_the_purse_need_cover_only_what_tickets_and_the_wallet_leave(ship):
    await ship("""
        /world edit Quill hex:0905
        /money passages buy class:middle
        /money add amount:9000 who:Tam
        /money add -99984001
        /crew travel to:Quill who:Tam
        = refused not_enough_cash
        /money add 1
        /crew travel to:Quill who:Tam
        = cash 0
    """)


async def test_a_wallet_pays_only_the_fares_that_tickets_leave(ship):
    await ship("""
        /money passages buy class:middle
        /money add amount:90000 who:Tam
        /crew travel to:Quill who:Tam
        = wallets.Tam 82000
    """)


async def test_each_traveller_arrives_on_their_own_day(ship):
    await ship("""
        /crew travel to:Quill who:Tam
        /crew travel to:Halcyon who:Ilse
        /wait days:7
        = crew {"Ilse": "ashore", "Tam": "travelling"}
    """)


@pytest.mark.wording
async def test_a_refused_passage_says_where_the_traveller_is(ship):
    await ship("""
        /crew edit name:Tam where:frozen
        /crew travel to:Halcyon who:Tam
        = refused not_at_a_world
        = hides at no world
        /jump 0909 force:true
        /crew travel to:Halcyon who:Ilse
        = refused not_at_a_world
        = says at no world
    """)
