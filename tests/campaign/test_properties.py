"""Whatever is typed, in whatever order. Lines are made from the commands' own declarations."""

import asyncio
import random
import tempfile
from dataclasses import replace
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.storage.documents import dump_campaign, load_campaign
from rules.campaign import invariants
from rules.money import accounts, bills, tickets
from rules.ship import cargo, life_support, tanks
from tests.bot.test_discord_limits import sent
from tests.harness import open_game
from tests.random_play import LAW, MONEY, TRADE, SeededDice, any_line, check_the_ledger


async def play(seed, folder, starts, usual):
    rng = random.Random(seed)
    async with open_game(folder, then=SeededDice(rng)) as game:
        await game.db.write("PRAGMA synchronous = OFF")
        await game(rng.choice(starts))
        buttons = []
        for _ in range(60):
            line, before = any_line(rng, game.session.registry, buttons, usual), await game.state()
            reply = await game.line(line)  # asserts that there was no crash
            after, buttons = await game.state(), [key for key in reply.buttons if key != "chart"] or buttons
            state = after[0]
            sent(reply.card)
            assert reply.ok or (reply.private and after == before), line
            assert invariants.faults(state) == [], line
            assert load_campaign(dump_campaign(state) + " ") == state  # the space gets past the cache
            assert not state.ship or 0 <= state.ship.stores <= 7 * life_support.capacity(state.ship)
            assert not state.ship or 0 <= (state.ship.fuel or 0) <= tanks.capacity(state.ship)
            assert (cargo.hold_free(state) or 0) >= 0, line
            if after != before and "link" not in line and rng.random() < 0.3 and (await game.line("/undo")).ok:
                assert await game.state() == before, line
        await check_the_ledger(game)
        await check_the_export(game)


async def check_the_export(game):
    state, worlds = await game.state()
    exported = await game.line("/campaign export")
    if exported.ok:
        await game(f'in copy\n/campaign import file:"{exported.files[0]}"')
        copy, copied_worlds = await game.state()
        assert (vars(copy) | {"referees": ()}, copied_worlds) == (vars(state) | {"referees": ()}, worlds)


def run(test, seed, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(test(seed, Path(folder), *arguments))


SEEDS = st.integers(0, 2**32)
WITH_BOOKS = "/campaign sample books:true"


@settings(max_examples=40)
@given(SEEDS)
def test_any_play_ends_in_a_result_or_a_refusal_and_the_ledger_balances(seed):
    starts = ["/campaign sample", "/campaign sample", "/status", "/campaign start name:M cash:5"]
    run(play, seed, starts, LAW + MONEY)


@settings(max_examples=40)
@given(SEEDS)
def test_the_same_with_the_books_open(seed):
    run(play, seed, [WITH_BOOKS], TRADE * 2 + LAW + MONEY)


async def wait_both_ways(seed, folder):
    rng = random.Random(seed)
    async with open_game(folder, then=SeededDice(rng)) as game:
        await game.db.write("PRAGMA synchronous = OFF")
        await game(WITH_BOOKS)
        for _ in range(15):
            await game.line(rng.choice([*TRADE, *LAW, *MONEY, "/money add -100k", "/jump to:Halcyon inside:100"]))
        start, _ = await game.state()
        if not (await game.line(f"/wait days:{rng.randint(2, 100)} force:true")).ok:
            return
        at_once, ledger = await comparable(game)
        await game("/undo\n" + "/wait days:1 force:true\n" * (at_once.day - start.day))
        assert await comparable(game) == (at_once, ledger)


async def comparable(game):
    """The state and the ledger, without log positions."""
    state, _ = await game.state()
    rows = [(row["Date"], row["Account"], row["Credits"], row["Memo"]) for row in await game.ledger()]
    return replace(state, questions=tuple(question.kind for question in state.questions)), rows


@settings(max_examples=20)
@given(SEEDS)
def test_one_wait_of_many_days_equals_many_of_one(seed):
    run(wait_both_ways, seed)


def wealth(state):
    """With what is on the way at its best, so that promising money counts as making it."""
    held = (state.cash or 0) + accounts.outside_the_purse(state) + sum(member.wallet for member in state.crew)
    held += sum(count * tickets.PRICES[kind] for kind, count in state.passages.items())
    return held + sum(lot.pays + (lot.value or 0) for lot in state.cargo) - bills.owed(state)


async def play_without_dice(seed, folder):
    rng = random.Random(seed)
    async with open_game(folder, then=SeededDice(rng)) as game:
        await game.db.write("PRAGMA synchronous = OFF")
        await game(f"{WITH_BOOKS}\n/crew edit name:Dov player:kim\n/money pay amount:9k")
        await game(
            "/passengers add name:Silk class:high to:Halcyon fare:5k\n/cargo add name:New to:Halcyon pays:9\nas kim"
        )
        most, buttons = wealth((await game.state())[0]), []
        for _ in range(80):
            line = any_line(rng, game.session.registry, buttons, [*TRADE, *MONEY, "/undo"])
            if not line.startswith("as "):
                before = await game.state()
                reply = await game.line(line)
                buttons = [key for key in reply.buttons if key != "chart"] or buttons
                if reply.dice and await game.state() != before:
                    await game("as referee\n/undo\nas kim")  # so that no die has a part in what follows
                assert wealth((await game.state())[0]) <= most, line


@settings(max_examples=20)
@given(SEEDS)
def test_a_player_makes_no_money_without_a_die_or_an_approval(seed):
    run(play_without_dice, seed)


async def play_as(seed, folder, user, holds):
    """The referee plays too, so that there are open choices and secrets to try."""
    rng = random.Random(seed)
    async with open_game(folder, then=SeededDice(rng)) as game:
        await game.db.write("PRAGMA synchronous = OFF")
        await game(f"{WITH_BOOKS}\n/crew edit name:Dov player:kim\n/campaign purser sam\n/campaign access players")
        await game('dice 3 4\n/roll "2D zebra" secret:true\n/cargo add name:Textiles')
        buttons = []
        for _ in range(60):
            if rng.random() < 0.2:
                await game("as referee")
                buttons = (await game.line(rng.choice(LAW + TRADE))).buttons or buttons
            line = any_line(rng, game.session.registry, buttons, [*LAW, *TRADE, *MONEY, *PRYING])
            if not line.startswith("as "):
                await game(f"as {user}")
                before, _ = await game.state()
                reply = await game.line(line)
                buttons = [key for key in reply.buttons if key != "chart"] or buttons
                assert holds(line, before, reply, (await game.state())[0]), line


PRYING = ["/undo", "/log search 2D", "/log show", "/log export", "/status", "press reveal", "press approve"]


@settings(max_examples=10)
@given(SEEDS)
def test_an_onlooker_changes_nothing_and_draws_no_game_die(seed):
    run(
        play_as, seed, "zed", lambda line, before, reply, after: after == before and (not reply.dice or "/roll" in line)
    )


@settings(max_examples=10)
@given(SEEDS)
def test_a_player_never_moves_the_clock(seed):
    run(play_as, seed, "kim", lambda line, before, reply, after: after.day == before.day)


@settings(max_examples=10)
@given(SEEDS)
def test_a_purser_sees_no_secret(seed):
    def holds(line, before, reply, after):
        return "zebra" not in reply.text and all(b"zebra" not in file.data for file in reply.card.files)

    run(play_as, seed, "sam", holds)
