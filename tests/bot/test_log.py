"""Test the log, undo, and plain rolls."""

import csv
import io
import re

import pytest

import rules
from bot.cards import text
from tests.harness import TRADER, contents, open_game


async def test_an_entry_has_its_dates_its_user_and_its_dice(trader):
    page = await trader("as kim\ndice 4 5\n/customs\n/log show")
    line = text.plain(page.card.steps[0])
    assert "001-1105" in line
    assert "kim" in line
    assert re.search(r"\d{4}-\d\d-\d\d \d\d:\d\d", line)
    await trader(f"pick entry {page.selects['entry'][0]}\n= private\n= shows [4][5]")
    await trader("/log show entry:8\n= shows [4][5]\n/log show entry:9\n= refused no_such_entry")


@pytest.mark.wording
async def test_the_words_of_the_log(trader):
    reply = await trader("as kim\ndice 4 5\n/customs\n/log show\n= title The log, from entry 8 back")
    assert re.search(
        r"\n#8 001-1105: Ilse gets 2 lots in through customs at Korvath.* · kim, \d{4}-\d\d-\d\d \d\d:\d\d UTC\n",
        reply.text,
    )
    await trader("/log show entry:8\n= says General check: [4][5] = 9, and it needs 9")
    await trader("as referee\n/undo\n= title Undone: Ilse gets\n/log show\n= says (undone)")


async def test_paging_reaches_every_entry(game):
    await game("\n".join(f"/log note text:note-{number}." for number in range(20)))
    for first in ("/log show", "/log search text:NOTE-"):
        pages = [await game(first)]
        while "next" in pages[-1].buttons:
            pages.append(await game("press next"))
        assert sorted(map(int, re.findall(r"note-(\d+)\.", "".join(page.text for page in pages)))) == list(range(20))
        assert (await game("press previous")).text == pages[-2].text


@pytest.mark.parametrize(
    ("wanted", "found"), [("%", False), ("_", False), ("'; --", False), ("ÉCLAIR", True), ("paid éclair", True)]
)
async def test_a_search_is_plain_text(game, wanted, found):
    reply = await game(f'/log note text:"An éclair, paid for"\n/log search text:"{wanted}"')
    assert ("An éclair" in reply.text) == found


async def test_an_undone_entry_stays_struck_through(trader):
    page = await trader("/money add amount:7\n/undo\n/log show")
    (struck,) = [step for step in page.card.steps if getattr(step, "style", "") == "struck"]
    assert "Cr7" in struck.text
    (heading,) = re.findall(r"## ~~.*~~", contents(await trader("/log export")).decode())
    assert "Cr7" in heading


async def test_the_ledger_has_every_credit_and_runs_no_formula(trader):
    reply = await trader("""
        /money add amount:-500 memo:"=SUM(A1:A9)"
        /money add amount:7
        /undo
        /campaign access open
        as @+kim
        /log note text:"@here, <b>hello</b>"
        /log export
    """)
    rows = list(csv.DictReader(io.StringIO(contents(reply, 1).decode("utf-8-sig"))))
    assert [row["Credits"] for row in rows if row["Credits"]] == ["150000", "-500"]
    assert [cell for row in rows for cell in row.values() if cell.startswith(("=", "+", "@"))] == []
    assert rows[7]["Memo"] == "'=SUM(A1:A9)"
    assert "\\<b\\>hello" in contents(reply).decode()


async def test_a_player_undoes_only_their_own_change_without_dice(trader):
    await trader("""
        as kim
        /undo
        = refused undo_not_yours
        /cargo add name:Gems
        /log note text:stays
        dice 1 2
        /roll 2D
        /undo
        = cargo.Gems null
        dice 1 2
        /lsu price
        /undo
        = refused undo_rolled_dice
    """)


async def test_undo_goes_50_deep(game):
    await game("\n".join(["/money add amount:1"] * 52 + ["/undo"] * 50))
    await game("/undo\n= refused nothing_to_undo\n= cash 2")


async def test_a_button_works_after_its_answer_is_undone_but_not_after_its_pause_is(trader):
    paused = await trader("dice 2 2 4 4\n/customs")
    old = trader.session.registry.button_job(paused.card.controls[0].id)
    await trader("""
        dice 6 6 6 6
        press inspect
        press inspect
        = refused choice_settled
        /undo
        = buttons inspect
        dice 2 2 2 2
        press inspect
        /undo
        /undo
        press inspect
        = refused choice_undone
        dice 2 2 4 4
        /customs
    """)
    assert (await trader.session.dispatcher.run(trader.session.caller, old)).refused


async def test_the_log_and_its_buttons_survive_a_restart(tmp_path):
    async with open_game(tmp_path) as game:
        await game(f"{TRADER}/lsu week\ndice 2 2 4 4\n/customs")
    async with open_game(tmp_path) as game:
        await game("""
            dice 6 6 6 6
            press inspect
            = cargo.Liquor "landed"
            /log show entry:8
            = shows 478
        """)


@pytest.mark.parametrize(
    ("typed", "faces", "total", "passed", "effect"),
    [
        ("2D", [3, 4], 7, None, ""),
        ("2d6+1", [3, 4], 8, None, ""),
        ("3D \u2013 2", [1, 2, 3], 4, None, ""),
        ("d", [5], 5, None, ""),
        ("D66", [3, 5], 35, None, ""),
        ("D3", [5], 3, None, ""),
        ("2d3", [2, 3], 3, None, ""),
        ("1DD", [4], 40, None, ""),
        ("Flux", [2, 6], -4, None, ""),
        ("boon+1", [1, 5, 4], 10, None, ""),
        ("bane", [1, 5, 4], 5, None, ""),
        ("2D+1 8+ Pilot", [3, 4], 8, True, "+0"),
        ("2D+2-1 10+", [3, 4], 8, False, "-2"),
        ("2D 8- Endurance", [3, 3], 6, True, "+2"),
    ],
)
def test_rolls(typed, faces, total, passed, effect):
    dice = rules.ScriptedDice(faces)
    thrown = rules.roll(typed, dice)
    assert (dice.drawn, thrown.total, thrown.passed if thrown.needs else None) == (faces, total, passed)
    assert "".join(re.findall(r"[+-]\d+", thrown.verdict)) == effect


@pytest.mark.parametrize("typed", ["", "banana", "1d20", "0D", "101D", "2D+", "2D + 1D8", "2D66", "9" * 150 + "D"])
def test_what_is_no_roll(typed):
    with pytest.raises(rules.Refusal):
        rules.roll(typed, rules.ScriptedDice())


async def test_the_dice_chart_counts_only_2d(game):
    reply = await game("dice 1 1\n/roll 2D+5\ndice 6 6\n/roll D66\ndice 3 3 3\n/roll 3D\ndice 5 5\n/roll 2D\n/log dice")
    assert "6.00" in reply.text  # the average of 2 and 10
    assert "2: 1 (0.1)" in reply.card.files[0].alt
    assert contents(reply).startswith(b"\x89PNG")
