"""Check the recap for a user who comes back after weeks."""

from itertools import takewhile

import pytest

from rules.engine.steps import Line

VOYAGE = """
    as kim
    /log note Off for a while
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
BILLS_IN_JUMP = "/wait 25\n/money add -950k\nas kim\n/log note Away\nas referee\n/jump Halcyon\nas kim\n"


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


async def test_it_ends_with_what_waits_for_that_user(trader):
    # Each user's note empties their recap of everything but what waits.
    await trader("""
        /crew edit name:Dov bribery:0
        dice 2 2 4 4
        /customs
        as sam
        /log note Back
        /log recap
        = omits Ilse
        as kim
        /log note Back
        /log recap
        = shows Ilse
    """)


async def test_ten_port_calls_take_three_pages(trader):
    await trader("as kim\n/log note Away\nas referee")
    await trader("/jump Brisk force:true\n/jump Korvath force:true\n" * 5)
    pages = [await trader("as kim\n/log recap")]
    while "next" in pages[-1].controls:
        pages.append(await trader("press next"))
    dates = [f"{day:03}-1105" for day in range(8, 72, 7)]
    bodies = [page.text.replace(page.card.footer, "") for page in pages]
    assert [[date for date in dates if date in body] for body in bodies] == [dates[6:], dates[2:6], dates[:2]]


async def test_bills_that_fall_in_jump_are_told(books):
    await books(f"{BILLS_IN_JUMP}/log recap\n= shows Cr10,200")


def lines_of(reply):
    """Return the lines under the first heading."""
    return [step.text for step in takewhile(lambda step: isinstance(step, Line), reply.card.steps[1:])]


async def test_a_call_has_its_weightiest_entries_in_their_order(books):
    await books("""
        as kim
        /log note Away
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
    arrest, note, tips, *_ = lines_of(await books("/log recap"))[0].split(". ")
    assert "Dov" in arrest
    assert "The judge is a cousin" in note
    assert "Tips" in tips


async def test_money_and_a_bad_throw_are_told_but_no_edit_and_no_question(books):
    customs = await books("""
        /cargo add name:Silk value:1000
        as kim
        /log note Away
        as referee
        /ship edit fuel:29
        /ship refuel refined
        dice 3 3
        /trade sell Silk
        dice 2 2 4 4
        /customs
    """)
    _, stopped, spent = lines_of(await books("as kim\n/log recap"))[0].split(". ")
    assert "Cr500" in spent
    assert customs.card.title in stopped


@pytest.mark.wording
async def test_what_a_recap_says(books):
    await books(f"""
        {BILLS_IN_JUMP}
        /log recap
        = title 1 port call, Cr12,200 loss
        = says Bills went unpaid
        /log note Back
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
    await books("as kim\n/log note Away\nas referee\n" + "".join(f"/log note Gossip {number}\n" for number in range(6)))
    for number in range(1, 7):
        await books(f"/cargo add name:Silk{number}\n/trade sell lot:Silk{number} price:{number}000")
    await books("dice 6 6\n/customs\n/trade buy goods:Tea price:700")
    await books("as kim\n/log recap\n= shows Silk1 for Cr1,000\n= shows Cr11,000\n= shows Tea for Cr700")


async def test_the_recap_and_the_voyage_draw_the_track(books):
    await books("/world map voyage:true\n= refused no_voyage")
    await books(VOYAGE)
    for line in ("as kim\n/log recap", "/world map voyage:true"):
        (picture,) = (await books(line)).card.files
        assert picture.data.startswith(b"\x89PNG")
        assert "Halcyon" in picture.alt
    await books("/world map voyage:true radius:2\n= refused conflicting_options")
