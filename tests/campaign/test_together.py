"""Check how players act together: opinions, reasons, requests that lapse, and risks that are said beforehand."""

import re

import pytest

from bot.cards.text import is_ruling, markdown
from rules.state.world import World
from rules.worlds import descriptions
from tests.bot.test_heights import cards_of_random_play
from tests.harness import contents

ASKED = "/campaign access players\nas kim\n/jump Halcyon\n= buttons approve decline reason agree object\n"


async def test_opinions_show_on_the_card_and_decide_nothing(books):
    await books(f"{ASKED}press agree\n= refused own_request\nas zed\npress object\n= refused not_a_player")
    before = await books.state()
    against = await books("as sam\npress object\n= buttons approve object")
    assert "Objected: sam" in against.text
    assert against.card.turns_page
    position = (await books.turn()).stored.position
    await books("press object")
    assert (await books.turn()).stored.position == position
    assert "Objected" not in (await books("press agree\n= shows Agreed: sam")).text
    await books("/status\n= shows Agreed: sam")
    assert await books.state() == before
    await books('as referee\npress approve\n= world "Halcyon"\nas sam\npress agree\n= refused choice_closed')


async def test_a_risky_decision_takes_opinions_too(books):
    await books("""
        /cargo add name:Gems where:dockside
        /jump Halcyon
        = buttons confirm stay agree object
        as sam
        press object
        = buttons confirm stay
        = shows Objected: sam
        /status
        = shows Objected: sam
        /campaign forget
        press confirm
        /status
        = omits Objected
    """)


async def test_a_declined_request_says_what_was_asked_and_why_not(books):
    await books(f"{ASKED}as sam\npress reason\n= refused referee_only\nas referee\npress reason\n= private")
    await books("fill reason:Sell the silk first\n= shows Sell the silk first\n= shows Halcyon\n= pings kim")
    await books('press approve\n= refused request_settled\n= world "Tessaly"')


async def test_an_onlooker_has_one_request_to_join(books):
    await books("""
        /campaign access players
        as zed
        /crew add name:Kit
        = no-buttons agree object
        /join
        fill name:Kat
        = refused already_asked_to_join
        press decline
        /crew add name:Kat
        = buttons approve
    """)


async def test_the_jump_names_the_requests_that_lapse_and_pings_their_askers(books):
    asked = await books("/campaign access players\nas kim\n/money add 5")
    await books(f"as referee\n/jump Halcyon\n= pings kim\n= shows {asked.card.title}")


async def test_where_next_has_the_controls_for_its_advice_in_its_order(books):
    reply = await books("/trade next\n= selects traffic jump")
    assert reply.selects["jump"] == sorted(reply.selects["jump"], key=reply.text.index) == reply.selects["traffic"]
    await books('pick jump Halcyon\n= world "Halcyon"')


async def test_a_purchase_can_spare_the_bills_that_come_before_a_sale(books):
    await books("""
        /books open due:010-1105
        /money add -800k
        dice 1 3  2  4 5
        /trade market
        = tone warning
        = shows Cr164,700
        = buttons buy sparing
        press sparing
        # It keeps back Cr164,700 of bills, Cr100 for the berth and Cr11,250 for the next fuel.
        = cash 183840
        = state.vessel.cargo.0.units 2
        /books open due:020-1105
        /trade market
        = no-buttons sparing
    """)


async def test_a_jump_says_whom_it_would_leave_and_is_held_to_that(books):
    await books("/status\n/crew edit name:Dov where:ashore\npick jump Halcyon\n= refused terms_changed\n= shows Dov")
    (select,) = [button for button in (await books("/status")).card.controls if button.key == "jump"]
    assert all("Dov" in item.detail for item in select.items)


async def test_low_berths_give_their_risk_first_and_their_medic_afterwards(books):
    await books("/passengers add name:A class:low to:Halcyon\n= shows 17%\n/crew add name:Mara role:medic skill:2")
    await books(f"/passengers add name:B class:low count:7 to:Halcyon\n= shows 8%\ndice {'3 3 ' * 8}")
    await books("/jump Halcyon\n= shows +1 for medic")


async def test_the_purse_is_told_once_and_trade_dice_are_behind_why(books):
    loaded = await books("dice 2 1 6  5 3 4  2 5 3  4  4 4 3 2 5  3 3 4 5  1 1 1\n/trade load Halcyon")
    assert loaded.text.count("Purse") == 1
    assert f"Cr{loaded.summary['cash']:,}" in loaded.text
    assert not re.search(r"\[\d\]|LSU", loaded.text)
    await books("press why\n= shows [5][3][4]")


async def test_rates_by_the_parsec_are_no_gap(books):
    standard = contents(await books("/books table rates")).decode("utf-8-sig")
    rows = [row for row in standard.splitlines() if not row.startswith("Freight")]
    for most, warnings in ((6, 0), (5, 1)):
        table = "\n".join([*rows, *(f"Freight,{parsecs},{parsecs}00" for parsecs in range(1, most + 1))])
        card = (await books(f"/books table rates file:{books.file('rates.csv', table)}")).card
        assert sum(getattr(step, "style", "") == "warning" for step in card.steps) == warnings


@pytest.mark.wording
@pytest.mark.parametrize(
    ("uwp", "words"),
    [
        (
            "A788895-C",
            "Pell is a middling world with dense air and wide oceans. Hundreds of millions live there under a remote "
            "bureaucracy, with moderate laws and advanced technology.",
        ),
        ("X000000-0", "Pell is an asteroid belt. Nobody lives there."),
        ("C?????9-?", "It has strict laws."),
        ("???????-?", ""),
    ],
)
def test_a_world_in_words(uwp, words):
    assert descriptions.in_words(World(1, "Pell", uwp)) == words


@pytest.mark.wording
async def test_no_internal_name_reaches_a_card(tmp_path):
    internal = r"[a-z]_[a-z]|Force: no|type \w\*|-\d Bribery|friendly Pirate|That jump needs"
    for card in await cards_of_random_play(tmp_path, 0):
        assert not re.search(internal, re.sub(r"`[^`]*`", "", repr([card.title, *map(words_of, card.steps)]))), card


def words_of(step):
    return "" if is_ruling(step) else markdown(step).replace("\\", "")
