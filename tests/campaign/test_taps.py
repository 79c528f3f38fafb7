"""Test an evening with no typing."""

import random
import re
from collections import Counter

import pytest

from bot.cards.card import Card
from bot.cards.text import is_ruling
from rules.campaign import invariants
from rules.dice.throws import Throw
from rules.engine import manual
from rules.engine.controls import Answer
from tests.bot.test_discord_limits import sent
from tests.harness import open_game
from tests.random_play import EDITIONS, RULES, SeededDice, check_the_ledger

TYPED = {"name": "Zed", "text": "A note", "units": "1", "dice": "2D", "amount": "1", "pays": "9k", "patron": "Zed"}
TYPED |= {"days": "9"}
MISHAPS = ("/encounter ship:pirate", "/ship damage part:jump", "/jump 0406 force:true")
SLOW = ("world map", "books show")  # they draw pictures


def is_worth_a_tap(button):
    """Leave out nudges, as a second is refused by design, and the lists of `/setup`, which need typing."""
    return not button.tucked and button.key not in ("nudge", "crew", "cargo") and button.kind != "sector"


def any_tap(rng, card: Card):
    """Return a random control's id, and what comes with it."""
    if card.form:
        picked = {
            field.name: rng.choice(field.items).value for field in card.form.fields if field.items and field.required
        }
        picked |= {field.name: field.example for field in card.form.fields if field.name == "to" and field.required}
        return card.form.submit.id, Answer(fields=TYPED | picked | {"name": f"Zed {rng.random()}"})
    control = rng.choice([button for button in card.controls if is_worth_a_tap(button)])
    values = [item.value for item in control.items if item.value not in SLOW]
    return control.id, Answer(values=(rng.choice(values),) if values else ())


@pytest.mark.parametrize("seed", range(8))
async def test_random_taps_meet_no_fault_no_dead_end_and_hardly_a_refusal(tmp_path, seed):
    rng, refusals, taps = random.Random(seed), Counter(), 400
    async with open_game(tmp_path, then=SeededDice(rng)) as game:
        await game.db.write("PRAGMA synchronous = OFF")
        await game(RULES[EDITIONS[seed % 3]] + ("\n/setup\npress sample" if seed else "\n/campaign sample"))
        session, public = game.session, (await game("/status")).card
        card = public
        for tap in range(1, taps + 1):
            if tap % 60 == 0 and (mishap := await game.line(MISHAPS[tap // 60 % 3])).ok:
                card = public = mishap.card
            id, answer = any_tap(rng, card)
            card = await session.dispatcher.run(session.caller, session.registry.button_job(id, answer))
            assert card.refusal != "internal_error", id
            sent(card)
            if card.refused:
                # A market lists goods that the ship has no room for, a quote may be too dear, and Undo asks first.
                is_by_design = "|goods|" in id or "|repair|" in id or card.refusal == "undo_again"
                refusals[id.split("|")[2], answer.values, card.refusal] += not is_by_design
                public = (await game("/status")).card
            elif not card.private:
                assert {"home", "more", "start"} & {button.key for button in card.controls}, card.title
                public = card
            card = card if card.form else public
        assert invariants.faults((await game.state())[0]) == []
        await check_the_ledger(game)
    assert refusals.total() <= taps // 50, refusals.most_common()


async def test_the_home_card_leaves_out_what_cannot_work(books):
    await books("""
        /status
        = buttons market encounter
        = no-buttons resupply customs export pay broker
        = no-selects offer
        /world edit name:Cinder here:true
        /ship edit fuel:1
        /status
        = no-buttons resupply
        = no-selects jump
    """)


async def test_worlds_with_business_aboard_come_first(books):
    assert (await books("/status")).selects["jump"] == ["Cinder", "Halcyon"]
    await books("/passengers add name:Silk class:middle to:Halcyon fare:1")
    assert (await books("/status")).selects["jump"] == ["Halcyon", "Cinder"]


async def test_decisions_come_first_on_the_home_card(trader):
    text = (await trader("dice 2 2 4 4\n/customs\n/log note text:Mind the judge pin:true\n/status")).text
    order = [text.index(datum) for datum in ("Ilse", "kim", "480", "Cr150,000", "Mind the judge")]
    assert order == sorted(order)


async def test_a_note_is_pinned_and_unpinned_by_the_form(trader):
    await trader("""
        /status
        pick more Write a note
        fill text:Mind the judge pin:yes
        /cargo remove Liquor
        /status
        = shows Mind the judge
        pick more Write a note
        fill unpin:Mind the judge
        /status
        = omits Mind the judge
        /log search judge
        = shows Mind the judge
    """)


async def test_a_part_is_bought_and_a_broker_hired_by_forms(books):
    await books("""
        dice 1 3  2  4 5
        /trade market
        press part
        fill units:99
        = refused cannot_buy
        fill units:2
        = state.vessel.cargo.0.tons 2
        = posted [["purse", -16160, "purchases"]]
        dice 6 6
        press export
        pick jump Halcyon
        press broker
        dice 3 3
        fill lot:Liquor broker:Level 2
        = throws [[12, null, null]]
        = posted [["purse", -3400, "broker"]]
        = buttons sell
    """)


async def test_a_button_from_the_last_port_is_refused_but_its_key_reaches_this_ports(books):
    market = next(button for button in (await books("/status")).card.controls if button.key == "market")
    await books("pick jump Halcyon\n= no-buttons market")
    card = await books.session.dispatcher.run(books.session.caller, books.session.registry.button_job(market.id))
    assert card.refusal == "choice_closed"
    await books("dice 1 3  2  4 5\npress market\n= state.vessel.visit.market.units 10")


async def test_resupply_goes_as_far_as_the_purse_with_fuel_first(books):
    await books("""
        /ship edit fuel:0
        /lsu set 0
        /money add -990000
        /status
        press resupply
        = fuel 20
        = lsu 0
        = cash 0
    """)


async def test_resupply_buys_the_stores_that_the_purse_covers(books):
    await books("/lsu set 0\n/money add -999300\n/status\ndice 3 4\npress resupply\n= lsu 10\n= cash 0")


@pytest.mark.parametrize(("answer", "tons"), [("confirm", 30), ("without", 5)])
async def test_resupply_asks_before_unsafe_fuel(books, answer, tons):
    await books(f"""
        /world edit uwp:C564779-9
        /ship edit fuel:5
        /status
        press resupply
        = fuel 5
        press {answer}
        = fuel {tons}
    """)


async def test_options_that_are_worse_in_every_way_go_into_a_select(trader):
    reply = await trader("dice 2 2 4 4\n/customs who:Ilse")
    shown = [button.key for button in reply.card.controls if not button.tucked and not button.items]
    assert shown == ["inspect", "briber:1", "briber:2", "nudge", "why", "home"]
    assert "bribe:1" in reply.buttons
    await trader('as kim\ndice 1 1\npick other Bribe 1\n= cash 149980\n= cargo.Liquor "landed"')


async def test_certain_arrest_is_never_the_blue_button(trader):
    await trader("/cargo add name:Rifles banned_at:1")
    reply = await trader("dice 2 2 4 4\n/customs")
    assert next(button.style for button in reply.card.controls if button.key == "inspect") == "grave"


def throws_in_full(reply):
    return [step for step in reply.card.steps if isinstance(step, Throw)]


async def test_many_lots_share_a_line_and_why_has_each_in_private(trader):
    await trader("/cargo form lots:A|B|C|D|E")
    reply = await trader(f"dice 2 2  1 2  {'6 6 ' * 7}\n/customs")
    assert [throw.faces for throw in throws_in_full(reply)] == [(2, 2), (1, 2)]
    assert "[6][6]" in reply.text
    why = await trader("as zed\npress why\n= private\n= shows Textiles")
    assert [(throw.total, throw.target) for throw in throws_in_full(why)[2:]] == [(14, 9)] * 7


async def test_rulings_are_behind_why_with_their_reasons(trader):
    reply = await trader("/wait days:8\n= cites part-weeks")
    (ruling,) = [step.text for step in reply.card.steps if is_ruling(step)]
    why = await trader("press why")
    for words in (ruling, manual.RULINGS["part-weeks"].why):
        assert words.replace("`", "") not in reply.text
        assert words.replace("`", "") in why.text


async def test_why_keeps_a_secret(trader):
    await trader("dice 3 3\n/encounter ship:T secret:true")
    position = (await trader.turn()).stored.position
    await trader("as kim")
    job = trader.session.registry.button_job(f"why|-1|why|{position}")
    assert (await trader.session.dispatcher.run(trader.session.caller, job)).refused


@pytest.mark.wording
async def test_lots_that_share_a_line_share_only_what_is_true_of_all(trader):
    await trader("/cargo add name:Rifles banned_at:1\n/cargo form lots:A|B|C|D")
    reply = await trader("dice 2 2  1 2  6 6  1 1  6 6  6 6  6 6  6 6  6 6  3 3  3 3\n/customs")
    assert "Liquor 4 [1][1] and Rifles 14, against law 9: both blocked\n" in reply.text


async def test_the_port_is_one_tap_away_while_a_case_is_open(books):
    await books(
        "dice 3 3 3 3\n/arrest who:Dov\n/status\n= no-buttons market\n= selects jump\npress port\n= buttons market"
    )


async def test_no_broker_is_offered_for_an_offer_that_is_thrown(books):
    await books(
        "/cargo add name:Silk value:9k\n/status\n= buttons broker\ndice 3 3\npick offer Silk\n= no-buttons broker"
    )


async def test_a_request_names_what_was_picked(books):
    reply = await books("/campaign access players\nas kim\n/status\npick jump Halcyon\n= buttons approve")
    assert "Halcyon" in reply.card.title


async def test_a_home_card_with_too_many_controls_leads_to_the_rest(game):
    await game("/setup\npress sample\nas kim\n/crew add name:Zed\n/status\n= buttons port")
    assert (await game("press port\n= selects traffic offer jump")).card.has_room


async def test_a_button_names_its_price(books):
    async def label():
        return (await books("/trade market")).card.controls[0].label

    await books("dice 1 3  2  4 5\n/trade market")
    assert "Cr80,000" in await label()
    await books("/money add -980000")
    assert {"2", "Cr16,160"} <= set(re.findall(r"\w+(?:,\d+)*", await label()))


async def test_undoing_an_approval_shows_the_request_again(books):
    await books(
        "/campaign access players\nas kim\n/wait 2\nas referee\npress approve\n/undo\n= buttons approve decline"
    )


SOLD = "/cargo add name:Silk value:9k through:true\ndice 3 3\n/trade sell Silk\npress sell"


async def test_a_lot_that_is_sold_on_the_way_out_can_still_be_landed(books):
    await books(f"dice 1 2\n/encounter leg:outbound\n{SOLD}\n= buttons customs\n/status\n= buttons customs")


@pytest.mark.wording
async def test_the_words_of_the_home_card(books):
    await books(f"""
        {SOLD}
        /status
        = title Marigold at Tessaly
        = says sold, once it lands
        = says Referee: referee
    """)


async def test_a_request_to_jump_shows_what_would_be_lost(books):
    await books(f"""
        {SOLD}
        /passengers add name:Tourists class:middle to:Halcyon fare:1
        /crew edit name:Dov where:ashore
        /campaign access players
        as kim
        /jump Cinder
        = buttons approve
        = shows Silk
        = shows Halcyon
        = shows Dov
    """)


async def test_the_home_card_says_why_the_ship_cannot_jump(books):
    await books("/status\n/lsu set 1\n/status\n= no-selects jump\n= shows /lsu buy")
    await books("/lsu set 400\n/jump 0909 force:true\n/status\n= no-selects jump\n= buttons rescue")


async def test_a_bribe_of_the_same_price_at_worse_odds_has_no_button(trader):
    reply = await trader("/crew add name:Mara\ndice 2 2 4 4\n/customs who:Mara")
    assert [button.key for button in reply.card.controls if button.tucked] == ["bribe:1"]


@pytest.mark.parametrize(
    ("cash", "tons", "unsafe"), [(15_000, 30, "false"), (10_000, 20, "false"), (9_999, 30, "true")]
)
async def test_resupply_dumps_only_what_it_can_refill(books, cash, tons, unsafe):
    await books(f"""
        /ship edit fuel:0
        /ship refuel unrefined
        /ship edit fuel:20
        /money add {cash - 997_000}
        /status
        press resupply
        = fuel {tons}
        = state.vessel.ship.unrefined {unsafe}
    """)


@pytest.mark.wording
async def test_the_question_of_unsafe_fuel_names_its_source(books):
    await books("""
        /world edit uwp:C560779-9
        /ship edit fuel:25
        /status
        press resupply
        = says Buy unrefined fuel?
        /world edit gas_giants:1
        press resupply
        = says Skim unrefined fuel?
    """)


async def test_the_question_of_unsafe_fuel_gives_its_price_and_lapses_with_the_visit(books):
    await books("""
        /world edit uwp:C560779-9
        /ship edit fuel:25
        /status
        press resupply
        = buttons confirm without
        = shows Cr500
        /world edit gas_giants:1
        press resupply
        = buttons confirm without
        = omits Cr500
        /jump Halcyon
        press confirm
        = refused choice_settled
    """)


async def test_resupply_counts_no_fuel_until_the_books_are_open_and_buys_a_single_unit(trader):
    await trader("/lsu set 479\n/status\ndice 3 4\npress resupply\n= lsu 480\n= fuel null\n= cash 149930")


async def test_without_the_books_there_is_no_trade_to_tap(trader):
    await trader("/cargo add name:Silk value:9k\n/status\n= no-buttons market broker\n= no-selects offer traffic")


async def test_offers_are_for_lots_with_a_value_that_are_not_yet_sold(books):
    await books("/cargo form lots:Tea|Gin, 1, 500|Ore, 1, 500\ndice 3 3\n/trade sell Gin")
    assert (await books(f"{SOLD}\n/status")).selects["offer"] == ["Gin", "Ore"]
    broker = (await books("press broker")).card.form.fields[1]
    assert [item.value for item in broker.items] == ["1", "2", "3", "4"]
    await books("/world edit uwp:B564079-9\n/status\n= no-buttons broker")


@pytest.mark.parametrize(("cash", "keys"), [(0, []), (8080, ["buy"]), (16_160, ["buy", "part"])])
async def test_the_market_offers_what_the_purse_allows(books, cash, keys):
    reply = await books(f"/money add {cash - 1_000_000}\ndice 1 3  2  4 5\n/trade market")
    assert [key for key in reply.buttons if key in ("buy", "part")] == keys


async def test_the_least_part_and_the_least_arrears(books):
    await books("dice 1 3  2  4 5\n/trade market\npress part\nfill units:1\n= cash 991920")
    await books("/books open arrears:1\n/status\npress pay\n= arrears 0")


async def test_the_button_of_a_load_lapses_with_its_traffic_and_throws_no_more(books):
    traffic = "dice 2 1 6  5 3 4  2 5 3  4  4 4 3 2 5  3 3 4 5  1 1 1\n/trade traffic Halcyon"
    await books(f"{traffic}\n/wait 7\npress load\n= refused choice_closed")
