"""Test what the card of an offer states."""

import pytest

OFFER = "dice 3 4\n/trade sell Ore"


@pytest.fixture
async def laden(books):
    await books("/cargo add name:Ore tons:2 value:1000\n/cargo add name:Gin tons:1 value:500 banned_at:3")
    return books


async def test_an_offer_stands_for_seven_days_and_only_a_lot_of_several_can_be_parted(laden):
    await laden(f"""
        {OFFER}
        = shows 007-1105
        = buttons sell portion
        = omits illegal
        = shows all clear
        dice 3 4
        /trade sell Gin
        = no-buttons portion
        = shows illegal
    """)


async def test_the_form_for_a_part_quotes_the_price_of_one(laden):
    (box,) = (await laden(f"{OFFER}\npress portion")).card.form.fields
    assert "Cr600" in box.label


async def test_a_lot_that_has_landed_has_no_customs_to_face(laden):
    await laden(f"/cargo remove Gin\ndice 6 6\n/customs\n{OFFER}\n= omits all clear")


async def test_a_request_to_sell_states_the_lot_and_the_brokers_fee(laden):
    await laden("""
        as kim
        /trade sell Ore price:2000 broker:1
        = shows Cr100
        = omits Gin
        as referee
        press approve
        = posted [["purse", -100, "broker"]]
    """)


async def test_a_pick_whose_lot_has_changed_shows_that_lot_as_it_is_now(laden):
    await laden(f"""
        {OFFER} broker:1 units:1
        /status
        /cargo edit Ore value:3000
        pick offer Ore
        = refused terms_changed
        = shows Cr3,000
        = omits Gin
    """)


async def test_the_best_broker_of_a_port_can_be_hired(laden):
    await laden(f"{OFFER} broker:4\n= state.vessel.cargo.0.sale.broker 4")


async def test_one_unit_can_be_sold_by_the_form_and_the_broker_is_not_paid_again_for_the_rest(laden):
    await laden(f"""
        {OFFER} broker:1
        = state.vessel.cargo.0.sale.unbrokered 0
        press portion
        fill units:1
        = posted []
        = state.vessel.cargo.0.tons 1
    """)


async def test_a_deal_that_was_struck_in_play_stands_until_its_lot_lands(laden):
    await laden("""
        /trade sell Ore price:2000
        /trade sell Ore broker:1
        = refused offer_already_thrown
        = shows taken
    """)
