"""Test that a tap or an approval does what its card said, or nothing."""

import random
import re
from collections import Counter
from dataclasses import dataclass

import pytest

from bot.cards.controls import without_stamp
from rules.core import formatting
from rules.core.controls import Answer
from tests.harness import open_game
from tests.random_play import EDITIONS, LAW, MONEY, RULES, TRADE, SeededDice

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


async def test_a_button_of_an_earlier_release_has_no_stamp_and_works(books):
    button = (await books(MARKET)).card.buttons[0]
    assert not (await use(books, without_stamp(button.id)[0])).refused
    await books("/status\n= cash 920000")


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


async def test_a_form_is_held_to_the_card_that_opened_it(books):
    button = (await books(MARKET)).card.buttons[1]
    await books("/undo\ndice 1 3  2  6 6\n/trade market")
    await books.session.controls.remember(await use(books, button.id))
    await books(f"fill units:1\n{CHANGED}")


async def test_resupply_and_arrears_name_their_price_and_keep_to_it(books):
    home = (await books("/ship edit fuel:20\n/lsu set 470\n/books open arrears:500\n/status")).card
    labels = {button.key: button.label for button in home.buttons}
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
        pick more /ship overhaul
        = cash 910000
    """)


async def test_a_decision_whose_odds_have_changed_is_refused(trader):
    await trader(f"dice 2 2 4 4\n/customs\n/crew edit name:Ilse admin:0\npress inspect\n{CHANGED}")
    await trader('dice 6 6  6 6\npress inspect\n= cargo.Liquor "landed"')


async def test_customs_is_refused_once_other_lots_wait(trader):
    button = (await trader("/cargo add name:Silk")).card.buttons[0]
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
        = says 48% all clear, 52% cargo impounded, 2% arrest too, if Dov presents
        = says 70% all clear, 30% cargo impounded, 2% arrest too, if Ilse presents
    """)


async def test_a_better_presenter_whom_no_tap_sends_is_named_but_not_quoted(books):
    before = await books(f"{MARKET}\n/trade market")
    after = await books("/crew add name:Mara admin:5\n/trade market\n= shows Mara")
    assert percentages(after) == percentages(before)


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
    await books(f"{ASKED_FOR_A_TRIAL}\n= says It would take 15 days\n= says those days cost Cr164,700")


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


async def test_a_typed_jump_with_nobody_aboard_goes_and_says_so(books):
    await books(f'{ASHORE}\n/jump Halcyon\n= world "Halcyon"\n= shows /crew list')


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
        /status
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


@dataclass
class Kept:
    """Hold a control from some card, and what it did when it was tried at once."""

    id: str
    values: tuple
    moved: tuple


async def money_and_goods(game, id, values):
    """Use a control with dice that always fall alike, and return what it moved, or None if it was refused."""
    before = await game.turn()
    game.session.dice.waiting.extend([4] * 300)
    card = await use(game, id, *values)
    drew = len(game.session.dice.waiting) < 300
    game.session.dice.waiting.clear()
    after = await game.turn()
    assert card.refusal != "internal_error", id
    if card.refused:
        assert after.game == before.game
        return None
    entry = await after.log.at(after.stored.position) if after.stored.position > before.stored.position else None
    # The bills and deliveries of the days that pass are the calendar's, and not the control's.
    own = [each for each in entry.report.postings if each.day == before.game.day] if entry else []
    money = sorted((each.key, each.amount) for each in own if each.category != "berthing")
    goods = Counter(goods_in(after.game))
    goods.subtract(goods_in(before.game))
    moved = {thing: change for thing, change in goods.items() if change}
    return money, moved if after.game.day == before.game.day else {}, drew


def goods_in(state):
    found = Counter(
        (lot.name, lot.tons, lot.where, lot.sale and lot.sale.stage == "taken" and lot.sale.price)
        for lot in state.cargo
    )
    found += {(group.name, group.travel_class): group.count for group in state.passengers}
    return found + Counter(fuel=state.ship.fuel or 0, stores=state.ship.stores) if state.ship else found


def controls_of(card):
    for button in card.buttons:
        if button.kind in ("port", "choice") or button.key == "approve":
            yield from [(button.id, (item.value,)) for item in button.items] or [(button.id, ())]


CHANGES = ["/money add -30k", "/money add 200k", "/lsu set 200", "/ship edit fuel:22", "/status", "/status", "/status"]
CHANGES += ["/cargo add name:Ore tons:30 value:9k", "/cargo remove Ore", "/crew edit name:Ilse admin:0"]
CHANGES += ["/passengers add name:Monks class:middle count:3 to:Halcyon fare:8k", "/trade traffic Halcyon"]
CHANGES += ["/trade sell lot:Crystals price:5k", "/trade sell lot:Crystals price:90k", "/books open arrears:40k"]


@pytest.mark.parametrize("seed", range(6))
async def test_any_kept_control_moves_what_its_card_showed_or_is_refused(tmp_path, seed):
    rng, kept, outcomes = random.Random(seed), [], Counter()
    async with open_game(tmp_path, then=SeededDice(rng)) as game:
        await game.db.write("PRAGMA synchronous = OFF")
        await game(RULES[EDITIONS[seed % 3]])
        await game("/campaign sample books:true\n/crew edit name:Dov player:kim\n/campaign access players")
        for _ in range(150):
            await game(f"as {rng.choice(['referee', 'referee', 'kim'])}")
            reply = await game.line(rng.choice(CHANGES * 6 + TRADE * 2 + LAW + MONEY))
            await game("as referee")
            shown = reply.text + " ".join(button.label for button in reply.card.buttons)
            for id, values in controls_of(reply.card):
                if rng.random() < 0.5 and (moved := await try_and_undo(game, id, values)):
                    paid = sum(amount for key, amount in moved[0] if key == "purse")
                    assert moved[2] or not paid or formatting.credits(abs(paid)) in shown or "|load|" in id, shown
                    kept.append(Kept(id, values, moved))
            for control in rng.sample(kept[-12:], min(len(kept), 2)):
                moved = await try_and_undo(game, control.id, control.values)
                outcomes["refused" if moved is None else "moved" if any(moved[:2]) else "idle"] += 1
                assert moved is None or moved[:2] in (control.moved[:2], ([], {})), control
    assert min(outcomes["refused"], outcomes["moved"]) >= 5, outcomes


async def try_and_undo(game, id, values):
    before = await game.turn()
    moved = await money_and_goods(game, id, values)
    if (await game.turn()).game != before.game:
        await game("/undo")
    return moved
