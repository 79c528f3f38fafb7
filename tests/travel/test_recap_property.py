"""Check over seeded random play that a recap's first screen has all that waits, and counts all that befell the crew."""

import random
import re
from collections import Counter

import pytest

from bot.cards import fitting, layout
from bot.cards.controls import without_stamp
from bot.dispatch import pending
from rules.engine.controls import Answer
from tests.random_play import SeededDice

START = """
    /campaign sample books:true
    /crew edit name:Dov player:kim
    /crew edit name:Mara player:sam
    /money add 5MCr
"""
LINES = [
    "/arrest who:Dov", "/arrest who:Mara", "/arrest who:Tam", "press trial", "press fine", "press overrule",
    "/encounter ship:pirate", "press comply", "press plunder", "press run", "/money add 90k", "/money pay 3k",
    "/check Recon call:true", "/check Admin who:Dov", "/check DEX everyone:true", "/roll 2D", "/log note Gossip",
    "/jump Halcyon force:true", "/jump Tessaly force:true", "/crew edit name:Tam where:frozen",
    "/crew edit name:Tam where:aboard", "as sam\n/money add 5", "as sam\n/wait days:2", "as kim\n/roll 2D",
]  # fmt: skip


def befell(before, after, line):
    """Count what a line did, from the states alone."""
    pairs = list(zip(before.crew, after.crew, strict=True))
    return +Counter(
        arrest=sum(old.free and not new.free for old, new in pairs),
        death=sum(new.dead and not old.dead for old, new in pairs),
        plunder=line == "press plunder" and after != before,
        payout=line.startswith("/money pay") and after != before,
    )


async def waiting_for_kim(turn):
    """Return the log positions that opened whatever waits for Kim."""
    called = turn.rulebook.left_to(turn.game, turn.caller.person)
    waits = [wait for wait in await pending.everything(turn) if wait.is_for(turn.caller.person)]
    return {each.opened for each in called} | {wait.position for wait in waits}


@pytest.mark.parametrize("seed", range(6))
async def test_the_first_screen_has_all_that_waits_and_counts_every_fate(game, seed):
    rng = random.Random(seed)
    game.session.dice._then = SeededDice(rng)
    await game(START)
    for _ in range(3):
        expected = Counter()
        for played in rng.choices(LINES, k=25):
            before, _ = await game.state()
            for line in f"as referee\n{played}".splitlines():
                await game.line(line)
            expected += befell(before, (await game.state())[0], played)
        (screen,) = fitting.fitted((await game("as kim\n/log recap")).card)
        counted = re.findall(r"(\d+) (arrest|death|plunder|payout)", screen.title)
        assert {kind: int(count) for count, kind in counted} == expected
        controls = [control for row in layout.rows_of(screen.controls) for control in row]
        for select in [control for control in controls if control.key == "waiting"]:
            for item in select.items:
                controls += (await game.session._answer(select.id, Answer((item.value,)))).controls
        answers = [
            control for control in controls if control.kind in ("choice", "request") and control.key != "overrule"
        ]
        assert {int(control.token.partition(".")[0]) for control in answers} == await waiting_for_kim(await game.turn())
        for control in [each for each in answers if not each.items][:1]:
            reply = await game.session._answer(control.id, Answer())
            assert reply.refusal in (None, "referee_only", "not_enough_stores"), without_stamp(control.id)
            await game("as kim\n/log recap")
