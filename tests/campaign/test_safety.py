"""Test by random play that a control keeps its card's word, and that nobody can do more than their standing allows."""

import random
import re
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

import pytest

from bot.cards import text
from bot.cards.terms import in_brief
from bot.discord_app.components import BUTTON_LABEL, ITEM_TEXT
from bot.dispatch.turn import Turn
from rules.basics import formatting
from rules.campaign import rulebook
from rules.engine.controls import Answer
from rules.engine.sums import Posting, unstated
from rules.law import odds
from rules.money import accounts, deadlines, tickets
from rules.people import characters
from rules.ship import cargo, crew, passengers
from tests.bot.test_discord_limits import pages_of
from tests.harness import open_game
from tests.random_play import EDITIONS, JOBS, LAW, MONEY, RULES, TRADE, TROUBLE, SeededDice

TABLE = """
    /campaign sample books:true
    /crew edit name:Dov player:kim
    /crew edit name:Mara player:sam
    /campaign purser sam
    /money add 900k
"""
CHANGES = ["/money add -30k", "/money add 200k", "/lsu set 200", "/ship edit fuel:22", "/status", "/status", "/status"]
CHANGES += ["/cargo add name:Ore tons:30 value:9k", "/cargo remove Ore", "/crew edit name:Ilse admin:0"]
CHANGES += ["/passengers add name:Monks class:middle count:3 to:Halcyon fare:8k", "/trade traffic Halcyon"]
CHANGES += ["/trade sell lot:Crystals price:5k", "/trade sell lot:Crystals price:90k", "/books open arrears:40k"]
CHANGES += ["/crew edit name:Dov where:ashore", "/crew edit name:Dov where:aboard", "/crew show Dov", "/money show"]
CHANGES += ["/ship damage hull", "/ship repair", "/jump Halcyon", "/jump Tessaly", "/crew import text:Zed 777777 Cr900"]
LINES = CHANGES * 4 + TRADE * 2 + LAW + MONEY + JOBS


@asynccontextmanager
async def table(folder, seed, more=""):
    rng = random.Random(seed)
    async with open_game(folder, then=SeededDice(rng)) as game:
        await game.db.write("PRAGMA synchronous = OFF")
        await game(f"{RULES[EDITIONS[seed % 3]]}\n{TABLE}\n{more}")
        yield game, rng


async def use(game, id, values):
    session = game.session
    card = await session.dispatcher.run(session.caller, session.registry.button_job(id, Answer(values)))
    assert card.refusal != "internal_error", id
    return card


def uses_of(control):
    """List each way to use a control that acts, with what the control itself says in Discord."""
    if control.key == "more":
        return [(item.value, item.label[:ITEM_TEXT]) for item in control.items if item.value.startswith("act|")]
    if control.items and control.kind in ("port", "choice", "other"):
        return [(item.value, f"{item.label} {item.detail[:ITEM_TEXT]}") for item in control.items]
    return [(None, control.label[:BUTTON_LABEL])] if control.stamp and not control.tucked else []


@dataclass
class Kept:
    """Hold a control from some card, with the words that came with it, and what it did when it was tried at once."""

    id: str
    values: tuple
    shown: tuple  # on the terminal's whole card, and on its own page in Discord
    moved: tuple = ()


def controls_of(card):
    pages = pages_of(card)
    for number, page in enumerate(pages):
        in_sight = [page] if card.again else pages[: number + 1]  # a result's messages are all in the channel
        for control in page.controls:
            for value, said in uses_of(control):
                shown = f"{text.whole_card(card)} {said}", " ".join([*map(text.whole_card, in_sight), said])
                yield Kept(control.id, (value,) if value else (), shown)


def goods_in(state):
    found = Counter((lot.name, lot.tons, lot.where) for lot in state.cargo)
    found += {(group.name, group.travel_class): group.count for group in state.passengers}
    found += {(member.name, member.free and member.where): 1 for member in state.crew}
    return found + Counter(fuel=state.ship.fuel or 0, stores=state.ship.stores) if state.ship else found


async def try_and_undo(game, kept, agreed):
    """Use a control with dice that always fall alike, and check its money. Return what it moved, unless refused."""
    before = await game.turn()
    agreed.clear()
    game.session.dice.waiting.extend([4] * 900)
    card = await use(game, kept.id, kept.values)
    game.session.dice.waiting.clear()
    after = await game.turn()
    if card.refused or after.game == before.game:
        assert after.game == before.game
        return None if card.refused else ()

    postings, sums = (await after.log.at(after.stored.position)).report.postings, agreed[-1].sums()
    arrived = [each for each in postings if not (each.key == "transit" and each.amount < 0)]  # stated as it arrives
    assert not unstated(arrived, sums), kept
    for words in kept.shown:
        totals = re.findall(r"Cr[\d,-]*\d", in_brief(sums))
        assert all(each.figure in words for each in sums if each.amount) or all(each in words for each in totals), kept

    goods = Counter(goods_in(after.game))
    goods.subtract(goods_in(before.game))
    moved = {thing: change for thing, change in goods.items() if change and after.game.day == before.game.day}
    await game("/undo")
    return [each.amount for each in sums], moved, after.game.here if after.game.here != before.game.here else None


@pytest.mark.parametrize("seed", range(6))
async def test_any_earlier_control_is_refused_or_does_what_its_card_showed(tmp_path, monkeypatch, seed):
    kept, outcomes, agreed, require = [], Counter(), [], Turn.require_as_promised

    async def note_terms(turn, scene, terms):
        await require(turn, scene, terms)
        agreed.append(terms)

    monkeypatch.setattr(Turn, "require_as_promised", note_terms)
    async with table(tmp_path, seed) as (game, rng):
        for _ in range(120):
            await game(f"as {rng.choice(['referee', 'referee', 'kim'])}")
            reply = await game.line(rng.choice(LINES))
            await game("as referee")
            for control in controls_of(reply.card):
                if rng.random() < 0.3 and (moved := await try_and_undo(game, control, agreed)):
                    kept.append(replace(control, moved=moved))
            for control in rng.sample(kept[-12:], min(len(kept), 2)) + rng.sample(kept, min(len(kept), 1)):
                moved = await try_and_undo(game, control, agreed)
                outcomes["refused" if moved is None else "moved" if moved else "idle"] += 1
                assert not moved or moved[0] == control.moved[0], control
                assert not moved or not (moved[1] and control.moved[1]) or moved[1:] == control.moved[1:], control
    assert min(outcomes["refused"], outcomes["moved"]) >= 5, outcomes


@pytest.mark.parametrize("seed", range(3))
async def test_rewording_the_cards_stales_no_control(tmp_path, seed):
    wordings = {
        formatting: ("credits", "credit_range", "count", "tons", "listing", "date", "percent", "value"),
        cargo: ("describe",),
        passengers: ("describe",),
        crew: ("describe",),
        characters: ("whereabouts",),
        deadlines: ("in_words",),
        odds: ("prospect_in_words", "bribe_in_words", "endings_in_words"),
    }
    tried = 0
    async with table(tmp_path, seed) as (game, rng):
        for _ in range(60):
            await game(f"as {rng.choice(['referee', 'kim'])}")
            card = (await game.line(rng.choice([rng.choice(LINES), "/status"]))).card
            await game("as referee")
            for control in [each for each in controls_of(card) if rng.random() < 0.6]:
                before = await game.state()
                with pytest.MonkeyPatch.context() as reworded:
                    for module, names in wordings.items():
                        for name in names:
                            reworded.setattr(module, name, with_a_full_stop(getattr(module, name)))
                    assert (await use(game, control.id, control.values)).refusal != "terms_changed", control
                tried += 1
                if await game.state() != before:
                    await game("/undo")
    assert tried > 30


def with_a_full_stop(wording):
    return lambda *args, **options: (words := wording(*args, **options)) and f"{words}."


async def random_deeds(game, rng, user, count):
    """Have a user type random lines and tap the controls of anyone's cards. Yield the states before and after each."""
    controls = list(controls_of((await game("/status")).card))
    for _ in range(count):
        await game(f"as {user}")
        before, _ = await game.state()
        if controls and rng.random() < 0.4:
            control = rng.choice(controls)
            card = await use(game, control.id, control.values)
        else:
            card = (await game.line(rng.choice([*LINES, *TROUBLE, "/undo", "/campaign access open"]))).card
        controls = [*controls[-30:], *controls_of(card)]
        yield before, (await game.state())[0], card


@pytest.mark.parametrize("seed", range(3))
async def test_an_onlooker_changes_nothing(tmp_path, seed):
    async with table(tmp_path, seed, "/job add name:Heir pays:9k advance:1k\nas kim\n/money add 5") as (game, rng):
        async for before, after, card in random_deeds(game, rng, "zed", 200):
            assert after == before, card.title


def wealth(state):
    """Add up the money and the tickets, less what is owed."""
    held = (state.cash or 0) + accounts.outside_the_purse(state) + sum(member.wallet for member in state.crew)
    owed = sum(bill.amount for bill in state.books.arrears if bill.wallet is None)
    return held + sum(count * tickets.price(state, kind) for kind, count in state.passages.items()) - owed


@pytest.mark.parametrize("seed", range(3))
async def test_a_player_makes_no_money_without_a_die_or_an_approval(tmp_path, seed):
    start = "/money pay 9k\n/money passages buy\n/job add name:Heir pays:9k advance:1k\n/log note text:Begin"
    async with table(tmp_path, seed, f"{start}\n/money deposit 9k") as (game, rng):
        at_first, changes = wealth((await game.state())[0]), 0
        async for before, after, card in random_deeds(game, rng, "kim", 250):
            changes += after != before
            if card.throws and after != before:
                await game("as referee\n/undo")
            assert wealth((await game.state())[0]) <= at_first, card.title
    assert changes > 10


def of_the_ship(state):
    return state.day, state.here, state.accounts, state.transfers, state.passages, state.passengers, state.jobs


def of_the_hold(state):
    return *of_the_ship(state), state.cash, state.cargo, state.crew


PIRATE = "dice 4 4\n/encounter ship:pirate"
SITUATIONS = {  # how each begins, and what nobody but a referee can change while it lasts
    "hostile ship": (PIRATE, of_the_hold),
    "seizure": ("/ship edit wanted:true\ndice 4 4\n/encounter ship:T\npress comply\npress seize", lambda state: state),
    "lost in jump": ("/campaign rule edition value:classic\ndice 6 6\n/jump Halcyon inside:10", lambda state: state),
    "boarding": ("dice 4 4\n/encounter ship:T who:Ilse", of_the_hold),
    "inspection": (
        "/campaign rule customs value:all\n/cargo add name:Tea\ndice 2 2 4 4\n/customs who:Ilse",
        lambda state: (state.day, state.here, state.transfers, state.passages),
    ),
}


@pytest.mark.parametrize("name", SITUATIONS)
async def test_nobody_but_a_referee_changes_what_a_situation_does_not_list(tmp_path, name):
    beginning, held = SITUATIONS[name]
    asked = "/job add name:Heir pays:9k advance:1k\nas kim\n/money pay 900\nas referee"
    async with table(tmp_path, 0, f"{asked}\n{beginning}") as (game, rng):
        for user in ("kim", "sam"):
            async for before, after, card in random_deeds(game, rng, user, 120):
                if rulebook.whole().holds_up(after):
                    assert held(after) == held(before), card.title
                else:  # one of its own answers has ended it
                    assert name not in ("seizure", "lost in jump")
                    assert (after.day, after.here) == (before.day, before.here), card.title
                    await game("as referee\n/undo")


@pytest.mark.parametrize(
    ("key", "category", "excess"),
    [
        ("purse", "salaries", {("purse", "out"): 5}),
        ("wallet:1", "salaries", {}),
        ("wallet:1", "gear", {("elsewhere", "out"): 5}),
    ],
)
def test_only_a_salarys_arrival_in_a_wallet_need_not_be_stated(key, category, excess):
    assert unstated([Posting(key, "", -5, "", category, 1, None)], []) == excess
