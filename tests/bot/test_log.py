"""The log, undo, and plain rolls."""

import csv
import io
import re

import pytest

import rules
from tests.harness import TRADER, contents, open_game


async def test_an_entry_has_its_dates_its_user_and_its_dice(trader):
    reply = await trader("as kim\ndice 4 5\n/customs\n/log show")
    assert re.search(r"\n#8 001-1105: Customs at Korvath.* · kim, \d{4}-\d\d-\d\d \d\d:\d\d UTC\n", reply.text)
    await trader("pick entry #8\n= private\n= says General check: [4][5] = 9")
    await trader(
        "/log show entry:8\n= says General check: [4][5] = 9, needs 9+\n/log show entry:9\n= refused no_such_entry"
    )


async def test_paging_reaches_every_entry(game):
    await game("\n".join(f"/log note text:note-{number}." for number in range(20)))
    for first in ("/log show", "/log search text:NOTE-"):
        pages = [await game(first)]
        while "next" in pages[-1].buttons:
            pages.append(await game("press next"))
        assert sorted(map(int, re.findall(r"note-(\d+)\.", "".join(page.text for page in pages)))) == list(range(20))
        assert (await game("press previous")).text == pages[-2].text


@pytest.mark.parametrize(
    ("text", "found"), [("%", False), ("_", False), ("'; --", False), ("ÉCLAIR", True), ("paid éclair", True)]
)
async def test_a_search_is_plain_text(game, text, found):
    reply = await game(f'/log note text:"An éclair, paid for"\n/log search text:"{text}"')
    assert ("An éclair" in reply.text) == found


async def test_an_undone_entry_stays_struck_through(trader):
    reply = await trader("/money add amount:7\n/undo\n/log show\n= says added to the purse (undone)\n/log export")
    assert "## ~~\\#8 Cr7 added to the purse (undone)~~" in contents(reply).decode()


async def test_the_ledger_has_every_credit_and_runs_no_formula(trader):
    reply = await trader("""
        /money add amount:-500 memo:"=SUM(A1:A9)"
        /money add amount:7
        /undo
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
    old = trader.session.registry.button_job(paused.card.buttons[0].id)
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
            /log show
            = says 1 week passes
        """)


@pytest.mark.parametrize(
    ("typed", "faces", "total", "verdict"),
    [
        ("2D", [3, 4], 7, ""),
        ("2d6+1", [3, 4], 8, ""),
        ("3D \u2013 2", [1, 2, 3], 4, ""),
        ("d", [5], 5, ""),
        ("D66", [3, 5], 35, ""),
        ("D3", [5], 3, ""),
        ("2d3", [2, 3], 3, ""),
        ("1DD", [4], 40, ""),
        ("Flux", [2, 6], -4, ""),
        ("boon+1", [1, 5, 4], 10, ""),
        ("bane", [1, 5, 4], 5, ""),
        ("2D+1 8+ Pilot", [3, 4], 8, "success, Effect +0"),
        ("2D+2-1 10+", [3, 4], 8, "failure, Effect -2"),
        ("2D 8- Endurance", [3, 3], 6, "success, Effect +2"),
    ],
)
def test_rolls(typed, faces, total, verdict):
    dice = rules.ScriptedDice(faces)
    thrown = rules.roll(typed, dice)
    assert (dice.drawn, thrown.total, thrown.verdict) == (faces, total, verdict)


@pytest.mark.parametrize("typed", ["", "banana", "1d20", "0D", "101D", "2D+", "2D + 1D8", "2D66", "9" * 150 + "D"])
def test_what_is_no_roll(typed):
    with pytest.raises(rules.Refusal):
        rules.roll(typed, rules.ScriptedDice())


async def test_the_dice_chart_counts_only_2d(game):
    reply = await game("dice 1 1\n/roll 2D+5\ndice 6 6\n/roll D66\ndice 3 3 3\n/roll 3D\ndice 5 5\n/roll 2D\n/log dice")
    assert "2 throws of 2D average 6.00" in reply.text
    assert "2: 1 (0.1)" in reply.card.files[0].alt
    assert contents(reply).startswith(b"\x89PNG")
