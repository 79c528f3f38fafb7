"""Test what must hold whatever is typed, with lines made from the commands' own declarations."""

import asyncio
import random
import tempfile
from dataclasses import replace
from pathlib import Path

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import rule

from bot.storage.documents import dump_campaign, load_campaign
from rules.campaign import invariants
from rules.money import accounts, bills, tickets
from rules.ship import cargo
from tests.bot.test_discord_limits import sent
from tests.harness import open_game
from tests.random_play import (
    ADVENTURE,
    DICE,
    EDITIONS,
    JOBS,
    LAW,
    MONEY,
    RULES,
    STORIES,
    TRADE,
    TROUBLE,
    SeededDice,
    Table,
    commands,
)

WITH_BOOKS = "/campaign sample books:true"
PRYING = ("/undo", "/log search 2D", "/log show", "/log export", "/status", "press reveal", "press approve")


class AnyPlay(Table):
    starts = ("/campaign sample", "/status", "/campaign start name:M cash:5")
    usual = (*LAW, *MONEY, *JOBS, *TROUBLE, *ADVENTURE, *STORIES)

    @rule(user=st.sampled_from(["referee", "referee", "kim"]))
    def become(self, user):
        self.loop.run(self.game(f"as {user}"))

    @rule(line=commands(), dice=DICE)
    def type_and_undo(self, line, dice):
        before = self.loop.run(self.game.state())
        self.play(line, dice)
        changed = self.loop.run(self.game.state()) != before and "link" not in line
        if changed and self.loop.run(self.game.line("/undo")).ok:
            assert self.loop.run(self.game.state()) == before

    async def check(self, line, before, reply, after):
        state = after[0]
        sent(reply.card)
        assert reply.ok or (reply.private and after == before), line
        assert invariants.faults(state) == [], line
        assert load_campaign(dump_campaign(state)) == state
        assert (cargo.hold_free(state) or 0) >= 0, line

    async def check_the_end(self):
        await super().check_the_end()
        await check_the_export(self.game)


async def check_the_export(game):
    state, worlds = await game.state()
    exported = await game.line("/campaign export")
    if exported.ok:
        await game(f'in copy\n/campaign import file:"{exported.files[0]}"')
        copy, copied_worlds = await game.state()
        assert (replace(copy, referees=()), copied_worlds) == (replace(state, referees=()), worlds)


def test_any_play_ends_in_a_result_or_a_refusal_and_the_ledger_balances(run):
    run(AnyPlay, 15)


class AnyPlayWithBooks(AnyPlay):
    starts = (WITH_BOOKS,)
    usual = (*TRADE, *TRADE, *LAW, *MONEY, *JOBS, *TROUBLE, *ADVENTURE, *STORIES)


def test_the_same_with_the_books_open(run):
    run(AnyPlayWithBooks, 15)


async def comparable(game):
    """Return the state and the ledger, without log positions."""
    state, _ = await game.state()
    rows = [(row["Date"], row["Account"], row["Credits"], row["Memo"]) for row in await game.ledger()]
    return replace(state, questions=tuple(question.kind for question in state.questions)), rows


async def wait_both_ways(folder, lines, days, dice):
    async with open_game(folder, then=SeededDice(random.Random(dice))) as game:
        await game.db.write("PRAGMA synchronous = OFF")
        for line in lines:
            await game.line(line)
        start, _ = await game.state()
        assume((await game.line(f"/wait days:{days} force:true")).ok)  # nothing moves the clock of a ship that is lost
        at_once, ledger = await comparable(game)
        assert at_once.day > start.day
        await game("/undo\n" + "/wait days:1 force:true\n" * (at_once.day - start.day))
        assert await comparable(game) == (at_once, ledger)


BEFORE_A_WAIT = st.sampled_from([*TRADE, *LAW, *MONEY, *JOBS, "/money add -100k", "/jump to:Halcyon inside:100"])


@settings(max_examples=20)
@given(st.lists(BEFORE_A_WAIT, min_size=5, max_size=15), st.integers(2, 100), DICE, st.sampled_from(EDITIONS))
def test_one_wait_of_many_days_equals_many_of_one(lines, days, dice, edition):
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(wait_both_ways(Path(folder), [*RULES[edition].splitlines(), WITH_BOOKS, *lines], days, dice))


def wealth(state):
    """Add up all money, with what is on the way at its best, so that promising money counts as making it."""
    held = (state.cash or 0) + accounts.outside_the_purse(state) + sum(member.wallet for member in state.crew)
    held += sum(count * tickets.price(state, kind) for kind, count in state.passages.items())
    return held + sum(lot.pays + (lot.value or 0) for lot in state.cargo) - bills.owed(state)


class WithoutDice(Table):
    starts = (
        f"""{WITH_BOOKS}
        /crew edit name:Dov player:kim
        /money pay amount:9k
        /passengers add name:Silk class:high to:Halcyon fare:5k
        /cargo add name:New to:Halcyon pays:9
        as kim""",
    )
    usual = (*TRADE, *MONEY, "/undo")
    at_the_start = None

    async def check(self, line, before, reply, after):
        self.at_the_start = self.at_the_start or wealth(before[0])
        if reply.dice and after != before:
            await self.game("as referee\n/undo\nas kim")  # so that no die has a part in what follows
        assert wealth((await self.game.state())[0]) <= self.at_the_start, line


def test_a_player_makes_no_money_without_a_die_or_an_approval(run):
    run(WithoutDice, 10, steps=80)


class Onlooker(Table):
    """Play as an onlooker while the referee plays too, so that there are open decisions and secrets to try."""

    user = "zed"
    usual = (*LAW, *TRADE, *MONEY, *JOBS, *TROUBLE, *PRYING)

    @property
    def starts(self):
        people = "/crew edit name:Dov player:kim\n/campaign purser sam\n/campaign access players"
        secret = 'dice 3 4\n/roll "2D zebra" secret:true'
        return (f"{WITH_BOOKS}\n{people}\n{secret}\n/cargo add name:Wool\nas {self.user}",)

    @rule(line=st.sampled_from(LAW + TRADE + JOBS + TROUBLE))
    def the_referee_plays(self, line):
        self.loop.run(self.game("as referee"))
        self.remember_controls(self.loop.run(self.game.line(line)))
        self.loop.run(self.game(f"as {self.user}"))

    async def check(self, line, before, reply, after):
        assert after == before, line
        assert not reply.dice or line.startswith(("/roll", "/check"))


def test_an_onlooker_changes_nothing_and_draws_no_game_die(run):
    run(Onlooker, 4)


class Player(Onlooker):
    user = "kim"

    async def check(self, line, before, reply, after):
        assert after[0].day == before[0].day, line


def test_a_player_never_moves_the_clock(run):
    run(Player, 4)


class Purser(Onlooker):
    user = "sam"

    async def check(self, line, before, reply, after):
        assert "zebra" not in reply.text, line
        assert all(b"zebra" not in file.data for file in reply.card.files), line


def test_a_purser_sees_no_secret(run):
    run(Purser, 4)
