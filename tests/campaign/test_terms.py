"""Test that a tap or an approval does what its card said, or nothing."""

import json
import re

import pytest

from bot.cards.controls import without_stamp
from rules.basics import formatting
from rules.engine.controls import Answer
from rules.engine.sums import Sum
from rules.money import bills, months
from rules.trade import markets

MARKET = "dice 1 3  2  4 5\n/trade market"
TRAFFIC = "dice 2 1 6  5 3 4  2 5 3  4  4 4 3 2 5  3 3 4 5  1 1 1\n/trade traffic Halcyon"
CHANGED = "= refused terms_changed"


async def use(game, id, *values):
    session = game.session
    return await session.dispatcher.run(session.caller, session.registry.button_job(id, Answer(values)))


async def test_a_refusal_shows_the_new_figures_and_its_button_does_that(books):
    await books(f"""
        /money add -980000
        {MARKET}
        /money add 20000
        press buy
        {CHANGED}
        = shows Cr32,320
        = buttons buy
        press buy
        = posted [["purse", -32320, "purchases"]]
    """)


async def test_a_change_that_leaves_the_figures_alone_refuses_nothing(books):
    await books(f"{MARKET}\n/money add 5\n/wait 1\n/crew add name:Mara\npress buy\n= cash 920005")


@pytest.mark.parametrize("old_stamp", ["", "~e0a1b2c"])
async def test_a_button_of_an_earlier_release_gets_a_fresh_one_and_does_nothing_else(books, old_stamp):
    button = (await books(MARKET)).card.controls[0]
    card = await use(books, without_stamp(button.id)[0] + old_stamp)
    assert card.refusal == "terms_changed"
    await books("/status\n= cash 1000000")
    assert not (await use(books, card.controls[0].id)).refused
    await books("/status\n= cash 920000")


@pytest.mark.parametrize(
    ("before", "id", "after"),
    [
        ("/status", "divide|-1|divide|900~e0a1b2c", "wallets.Dov 450"),
        ("/status", "sheet|-1|ashore|4", 'crew.Ilse "ashore"'),
        ("/job add name:Heir pays:9k advance:1k taken:true", "drop|-1|drop|6~e0a1b2c", "cash 1000000"),
    ],
)
async def test_a_button_that_was_no_action_in_an_earlier_release_costs_one_more_tap(books, before, id, after):
    await books(before)
    assert not (await use(books, (await use(books, id)).controls[0].id)).refused
    await books(f"/status\n= {after}")


async def test_an_action_that_moves_more_money_than_it_stated_is_a_fault_and_is_not_saved(books, monkeypatch):
    monkeypatch.setattr(markets.Purchase, "sums", lambda self: [Sum("Price", -1)])
    button = (await books(MARKET)).card.controls[0]
    assert (await use(books, button.id)).refusal == "internal_error"
    await books("/status\n= cash 1000000")


async def test_a_load_is_all_that_its_card_offered_or_nothing(books):
    await books(f"""
        {TRAFFIC}
        /cargo add name:Ore tons:60
        press load
        {CHANGED}
        /cargo remove Ore
        /lsu set 1
        /trade traffic Halcyon
        = shows Cr155,000
        press load
        = cash 1075000
        = state.vessel.cargo.0.pays 80000
    """)


async def test_a_form_is_held_to_the_price_that_it_quoted(books):
    await books(f"{MARKET}\npress part\n= shows Cr8,000\n/undo\ndice 1 3  2  6 6\n/trade market")
    await books(f"fill units:1\n{CHANGED}\npress part\n= shows Cr11,000\nfill units:1\n= cash 988890")


async def test_resupply_and_arrears_name_their_price_and_keep_to_it(books):
    home = (await books("/ship edit fuel:20\n/lsu set 470\n/books open arrears:500\n/status")).card
    labels = {button.key: button.label for button in home.controls}
    assert "Cr5,200-6,200" in labels["resupply"]
    assert "Cr500" in labels["pay"]
    await books(f"/lsu set 400\npress resupply\n{CHANGED}\n/books open arrears:900\npress pay\n{CHANGED}")


async def test_the_overhaul_under_more_keeps_to_its_price(books):
    await books(f"""
        /books open overhaul:001-1105
        /status
        /ship edit value:90MCr
        pick more Overhaul
        {CHANGED}
        press overhaul
        = cash 910000
    """)


async def test_a_decision_whose_odds_have_changed_is_refused(trader):
    await trader(f"dice 2 2 4 4\n/customs\n/crew edit name:Ilse admin:0\npress inspect\n{CHANGED}")
    await trader('dice 6 6  6 6\npress inspect\n= cargo.Liquor "landed"')


async def test_customs_is_refused_once_other_lots_wait(trader):
    button = (await trader("/cargo add name:Silk")).card.controls[0]
    await trader("/cargo add name:Rifles banned_at:1")
    assert (await use(trader, button.id)).refused


def percentages(reply):
    return re.findall(r"\d+%", reply.text)


async def test_a_card_quotes_the_odds_of_everyone_who_could_tap_it(books):
    market = await books(f"{MARKET}\n= shows Dov\n= shows Ilse")
    assert {"48%", "52%", "70%", "30%", "2%"} <= set(percentages(market))
    assert percentages(await books("as sam\n/odds export"))[0] == "48%"


@pytest.mark.wording
async def test_a_card_says_whose_odds_are_which(books):
    await books(f"""
        {MARKET}
        = says if Dov presents: 48% all clear, 52% cargo impounded, 2% arrest too
        = says if Ilse presents: 70% all clear, 30% cargo impounded, 2% arrest too
    """)


async def test_a_better_presenter_whom_no_tap_sends_has_a_line_of_their_own(books):
    before = await books(f"{MARKET}\n/trade market")
    after = await books("/crew add name:Mara admin:5\n/trade market")
    (line,) = (step for step in after.card.steps if "Mara" in getattr(step, "label", ""))
    assert line.text.startswith("94%")
    assert set(percentages(before)) < set(percentages(after))


ASKED_FOR_A_TRIAL = "/wait 27\ndice 3 3  3 3\n/arrest who:Dov\n/campaign access players\nas sam\npress trial"


async def test_a_request_for_a_trial_shows_the_bills_of_its_wait(books):
    await books(f"""
        {ASKED_FOR_A_TRIAL}
        = shows Cr164,700
        as referee
        dice 6 6
        press approve
        = date "043-1105"
        = cash 835300
    """)


@pytest.mark.wording
async def test_the_bills_of_a_wait_are_no_part_of_a_trials_price(books):
    await books(f"{ASKED_FOR_A_TRIAL}\n= says Takes: 15 days\n= says Bills of those days: Cr164,700 out")


async def test_a_request_for_a_mongoose_jump_shows_its_berthing_and_its_bills(books):
    await books("/campaign rule edition value:mongoose\n/books open due:003-1105")
    due = bills.total(months.bills_due((await books.turn()).game))
    await books(f"as kim\n/jump Halcyon\n= shows {formatting.credits(due)}\n= shows Cr500-3,000")


async def test_a_quote_for_a_repair_shows_the_bills_of_its_week(books):
    await books("/wait 27\n/ship damage hull\n/ship repair cost:500\n= shows Cr164,700\npress repair\n= cash 834800")


@pytest.mark.wording
async def test_a_request_to_take_money_from_wallets_is_titled_as_that(books):
    await books("/money pay 900\nas kim\n/money pay -900\n= title asks to take money from Ilse and Dov")


async def test_a_request_says_that_its_asker_has_dice_waiting_and_is_held_to_them(books):
    await books(f"""
        /campaign rule own_dice value:on
        /ship damage hull
        as kim
        /dice 6 6
        /ship rig hull
        = shows 6 6
        /dice 5 6
        as referee
        press approve
        {CHANGED}
        = shows 5 6
    """)


async def test_a_request_that_events_have_overtaken_leaves_home(trader):
    await trader("""
        as kim
        /customs who:Dov
        /status
        = buttons approve
        as referee
        dice 6 6
        /customs
        /status
        = no-buttons approve
    """)


async def test_a_request_keeps_its_record_in_the_log_with_no_user_in_it(books):
    await books("as zed\n/crew add name:Zed role:medic")
    turn = await books.turn()
    record = (await turn.log.at(turn.stored.position)).report.terms
    assert json.loads(record)["sheet"]["roles"] == ["medic"]
    assert "zed" not in record


async def test_the_recap_gives_a_lost_trial_no_price(books):
    await books("/wait 27\ndice 3 3  3 3\n/arrest who:Dov\ndice 1 2  3 4\npress trial\nas kim")
    lines = (await books("/log recap")).text.split(". ")
    (trial,) = [line for line in lines if "Cr90,000" in line]
    assert re.findall(r"Cr[\d,]*\d", trial) == ["Cr90,000"]  # the fine, and not the bills of the wait


ASHORE = "/crew edit name:Ilse where:ashore\n/crew edit name:Dov where:ashore"


async def test_a_tap_asks_before_a_jump_with_nobody_aboard(books):
    await books(f"""
        {ASHORE}
        /status
        pick jump Halcyon
        = world "Tessaly"
        = buttons confirm stay
        press confirm
        = world "Halcyon"
    """)


async def test_a_forced_jump_with_nobody_aboard_goes_and_says_so(books):
    await books(f'{ASHORE}\n/jump Halcyon force:true\n= world "Halcyon"\n= shows /crew list')


async def test_jump_anyway_loses_only_what_its_card_listed(books):
    await books(f"""
        /trade buy goods:Silk price:5
        /jump Halcyon
        /trade buy goods:Pepper price:5
        press confirm
        {CHANGED}
        = shows Pepper
        press confirm
        = world "Halcyon"
    """)


async def test_a_changed_request_can_be_approved_afresh_or_declined(books):
    await books(f"""
        /passengers add name:Pilgrims class:middle count:2
        /campaign access players
        as kim
        /passengers remove
        = shows Pilgrims
        as referee
        /passengers add name:Consul class:high
        press approve
        {CHANGED}
        = shows Consul
        press approve
        = passengers.high 0
        press decline
        = refused request_settled
    """)


async def test_new_rates_show_what_the_salaries_become(books):
    rates = books.file("rates.csv", "Item,Parsecs,Credits\nSteward,,5000\n")
    await books(f"/books table rates file:{rates}\n= shows Cr10,200\n= shows Cr12,200")
