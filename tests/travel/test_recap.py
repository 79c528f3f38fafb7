"""Coming back after weeks."""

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


async def test_a_recap_has_each_port_call_with_its_profit_and_its_memos(books):
    await books(VOYAGE)
    await books("""
        as kim
        /log recap
        = private
        = title 2 port calls, Cr7,300 profit
        = says From 001-1105: Cr7,900 profit
        = says Arrived at Halcyon on 008-1105: Cr600 loss
        = says Harbour dues
        = says The broker has vanished
        = hides Off for a while
        = hides ambush
        = hides A slip
    """)


async def test_it_ends_with_what_waits_for_that_user(trader):
    await trader("""
        dice 2 2 4 4
        /customs
        /log recap
        = title Nothing has happened
        as sam
        /log recap
        = hides Ilse, your call
        as kim
        /log recap
        = says Ilse, your call
    """)


async def test_ten_port_calls_take_three_pages(trader):
    await trader("as kim\n/log note Away\nas referee")
    await trader("/jump Brisk force:true\n/jump Korvath force:true\n" * 5)
    pages = [await trader("as kim\n/log recap\n= title 10 port calls")]
    while "next" in pages[-1].buttons:
        pages.append(await trader("press next"))
    assert [page.text.count("Arrived at") for page in pages] == [4, 4, 2]


async def test_bills_that_fall_in_jump_are_told(books):
    await books("/wait 25\n/money add -950k\nas kim\n/log note Away\nas referee\n/jump Halcyon\nas kim")
    await books("/log recap\n= says Salaries and mortgage: Cr10,200 paid\n= says Bills went unpaid")


def lines_of(reply):
    return reply.text.split("\n\n")[1].splitlines()[1:]


async def test_a_call_has_its_three_weightiest_entries_in_their_order(books):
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
    told = lines_of(await books("/log recap\n= title 6 entries"))
    assert told == ["Dov is arrested at Tessaly (law 9)", "Note: The judge is a cousin", "Cr5 added to the purse: Tips"]


async def test_money_and_a_bad_throw_are_told_but_no_edit_and_no_question(books):
    await books("""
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
        as kim
    """)
    bought, stopped = lines_of(await books("/log recap"))
    assert bought.endswith("(-Cr500)")
    assert stopped.endswith("flagged for inspection")
