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
