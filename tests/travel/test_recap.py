"""Check the recap for a user who comes back after weeks."""

from itertools import dropwhile, takewhile

import pytest

from rules.engine.steps import Heading, Line

VOYAGE = """
    as kim
    /log note Off for a while
    /log recap
    as referee
    /passengers add name:Silk class:middle to:Halcyon fare:8000
    /jump Halcyon
    /money add amount:-500 memo:Harbour dues
    /log note The broker has vanished
    dice 1 1
    /roll "2D ambush" secret:true
    /money add amount:77 memo:A slip
    /undo
    /ship edit fuel:30
    /jump Tessaly force:true
"""
BILLS_IN_JUMP = "/wait 25\n/money add -950k\nas kim\n/log recap\nas referee\n/jump Halcyon\nas kim\n"


async def test_a_recap_has_each_port_call_with_its_profit_and_its_memos(books):
    await books(VOYAGE)
    await books("""
        as kim
        /log recap
        = private
        = shows Cr7,300
        = shows 001-1105
        = shows Cr7,900
        = shows Halcyon
        = shows 008-1105
        = shows Cr600
        = shows Harbour dues
        = shows The broker has vanished
        = omits Off for a while
        = omits ambush
        = omits A slip
    """)


async def test_it_begins_with_what_waits_for_that_user_and_its_buttons_work(trader):
    await trader("""
        /crew edit name:Dov bribery:0
        /check Recon who:Dov call:true
        dice 2 2 4 4
        /customs
        as sam
        /log recap
        = buttons roll
        = no-buttons inspect
        dice 4 4
        press roll
        as kim
        /log recap
        = no-buttons roll
        dice 6 6 6 6
        press inspect
        = cargo.Liquor "landed"
    """)


async def test_acting_meanwhile_empties_no_recap_and_the_last_can_be_had_again(books):
    await books(f"{VOYAGE}\nas kim\n/log note Back")
    await books("""
        /log recap
        = shows The broker has vanished
        /log recap
        = omits The broker has vanished
        press again
        = shows The broker has vanished
    """)


async def test_a_plunder_a_repair_and_the_users_own_pay_come_before_checks(books):
    await books("""
        /cargo add name:Silk value:280000
        as kim
        /log recap
        as referee
        dice 1 1  1 2  1 3  1 4
        /roll 4#2D 8+
        /money pay amount:3000 who:Ilse
        /ship damage part:hull
        /ship repair cost:5
        press repair
        dice 4 4
        /encounter ship:pirate
        press comply
        press plunder
    """)
    reply = await books("as kim\n/log recap\n= shows Cr3,000 in\n= omits Cr997,000 loss")
    places = [reply.text.index(told) for told in ("Wallet", "repaired", "took Cr996,995, and cargo worth Cr280,000")]
    assert places == sorted(places)
    assert places[-1] < reply.text.lower().index("rolled")


async def test_ten_port_calls_take_three_pages(trader):
    await trader("as kim\n/log recap\nas referee")
    await trader("/jump Brisk force:true\n/jump Korvath force:true\n" * 5)
    pages = [await trader("as kim\n/log recap")]
    while "next" in pages[-1].buttons:
        pages.append(await trader("press next"))
    dates = [f"{day:03}-1105" for day in range(8, 72, 7)]
    bodies = [page.text.replace(page.card.footer, "") for page in pages]
    assert [[date for date in dates if date in body] for body in bodies] == [dates[6:], dates[2:6], dates[:2]]


async def test_bills_that_fall_in_jump_are_told(books):
    await books(f"{BILLS_IN_JUMP}/log recap\n= shows Cr10,200")


def lines_of(reply):
    """Return the lines under the heading of the latest port call."""
    steps = dropwhile(lambda step: not (isinstance(step, Heading) and "-1105" in step.text), reply.card.steps)
    return [step.text for step in takewhile(lambda step: isinstance(step, Line), list(steps)[1:])]


async def test_a_call_has_its_weightiest_entries_in_their_order(books):
    await books("""
        as kim
        /log recap
        as referee
        dice 3 3 3 3
        /arrest who:Dov
        /log note The judge is a cousin
        /money pay amount:7 who:Ilse
        /money add amount:5 memo:Tips
        /ship edit fuel:29
        /ship refuel refined
        as kim
    """)
    arrest, _, note, tips, *_ = lines_of(await books("/log recap"))[0].split(". ")
    assert "Dov" in arrest
    assert "The judge is a cousin" in note
    assert "Tips" in tips


async def test_money_and_a_bad_throw_are_told_but_no_edit_and_no_question(books):
    customs = await books("""
        /cargo add name:Silk value:1000
        as kim
        /log recap
        as referee
        /ship edit fuel:29
        /ship refuel refined
        dice 3 3
        /trade sell Silk
        dice 2 2 4 4
        /customs
    """)
    stopped, spent = lines_of(await books("as kim\n/log recap"))[0].split(". ")
    assert "Cr500" in spent
    assert customs.card.title in stopped


@pytest.mark.wording
async def test_what_a_recap_says(books):
    await books(f"""
        {BILLS_IN_JUMP}
        /log recap
        = title 1 port call
        = says Cr12,200 loss
        = says Bills went unpaid
        /log recap
        = title Nothing has happened
        as referee
        /money add amount:5
        /ship edit fuel:5
        as kim
        /log recap
        = title 2 entries
    """)


async def test_no_sale_is_left_out_however_much_else_happened(books):
    await books("as kim\n/log recap\nas referee\n" + "".join(f"/log note Gossip {number}\n" for number in range(6)))
    for number in range(1, 7):
        await books(f"/cargo add name:Silk{number}\n/trade sell lot:Silk{number} price:{number}000")
    await books("dice 6 6\n/customs\n/trade buy goods:Tea price:700")
    await books("as kim\n/log recap\n= shows Silk1 for Cr1,000\n= shows Cr11,000\n= shows Tea for Cr700")


async def test_the_recap_and_the_voyage_draw_the_track(books):
    await books("/world map voyage:true\n= refused no_voyage")
    await books(VOYAGE)
    for line in (
        "as kim\n/log recap\nas referee\n/jump Halcyon force:true\nas kim\n/log recap",
        "/world map voyage:true",
    ):
        (picture,) = (await books(line)).card.files
        assert picture.data.startswith(b"\x89PNG")
        assert "Halcyon" in picture.alt
    await books("/world map voyage:true radius:2\n= refused conflicting_options")
