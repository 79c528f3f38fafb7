"""The program as another program or an operator meets it."""

import asyncio
import json
import os
import sys
from types import SimpleNamespace

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

import rules
from bot.terminal.completion import Completions
from tests.loopback import ROOT


async def purser(*arguments, typed="", **environment):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", *map(str, arguments)),
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        cwd=ROOT,
        env=os.environ | environment,
    )
    out, err = await process.communicate(typed.encode())
    return SimpleNamespace(returncode=process.returncode, out=out.decode(), err=err.decode())


async def test_the_json_protocol(tmp_path):
    script = tmp_path / "script.txt"
    script.write_text(
        '# a comment\r\n\r\ndice 3 4\r\n/roll 2D\r\n/nonsense\r\n/log export\r\n/log note text:"né"', "utf-16"
    )
    done = await purser(
        "play", "--json", "--script", script, "--out", tmp_path / "out", PURSER_DB=str(tmp_path / "a.db")
    )
    _, rolled, refused, exported, noted = map(json.loads, done.out.splitlines())
    assert rolled == {
        "ok": True,
        "private": False,
        "text": "Rolled 7\n2D: [3][4] = 7\n\n001-1105 · entry 1",
        "buttons": ["home"],
        "selects": {},
        "form": None,
        "files": [],
        "dice": [3, 4],
        "throws": [{"label": "2D", "faces": [3, 4], "total": 7, "target": None, "passed": None}],
        "refusal": None,
        "summary": {
            "date": "001-1105",
            "world": None,
            "hex": None,
            "sector": None,
            "lsu": None,
            "capacity": None,
            "weekly": None,
            "cash": None,
            "fuel": None,
            "arrears": None,
            "hold": 0,
            "passengers": {"high": 0, "middle": 0, "low": 0, "rider": 0},
            "wallets": {},
            "flagged": False,
            "cargo": {},
            "crew": {},
            "records": {},
        },
    }
    assert (refused["ok"], refused["private"]) == (False, True)
    assert exported["files"] == [str(tmp_path / "out" / name) for name in ("log.md", "ledger.csv")]
    assert "né" in noted["text"]
    assert (done.returncode, done.err) == (0, "")


async def test_cards_are_coloured_and_names_stay_text(tmp_path):
    typed = '/status\n/crew add name:"[red]Ilse\x1b[2J"\n'
    done = await purser("play", "--db", tmp_path / "a.db", typed=typed, FORCE_COLOR="1", TERM="xterm")
    assert "Try the sample" in done.out
    assert "\x1b[1;34m[red]Ilse[2J joins the crew" in done.out


async def test_backup_and_restore(tmp_path):
    db = ("--db", tmp_path / "a.db")
    await purser("play", *db, typed="/money add 5")
    assert (await purser("backup", tmp_path / "copy.db", *db)).returncode == 0
    assert "exists already" in (await purser("backup", tmp_path / "copy.db", *db)).err
    (tmp_path / "a.db").write_bytes(b"a ruined file" * 100)
    assert "Cannot open the database" in (await purser("play", *db)).err
    assert "kept as" in (await purser("restore", tmp_path / "copy.db", *db)).out
    assert json.loads((await purser("play", "--json", *db, typed="/undo")).out)["text"].startswith("Undone: Cr5")


async def test_restore_refuses_a_database_in_use(game, tmp_path):
    await game("/money add 5")
    await purser("backup", tmp_path / "copy.db", "--db", game.db.path)
    assert "is in use" in (await purser("restore", tmp_path / "copy.db", "--db", game.db.path)).err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["play", "--script", "absent.txt"], "Check the path"),
        (["backup", "absent-copy.db"], "There is no database"),
        (["split", "absent-copy.db", "--shard-count", "2", "--shard-ids", "2"], "--shard-ids from 0"),
    ],
)
async def test_an_operators_mistake_is_one_line(tmp_path, arguments, said):
    done = await purser(*arguments, "--db", tmp_path / "a.db")
    assert (done.returncode, len(done.err.splitlines())) == (1, 1)
    assert said in done.err


async def test_version_and_public_names():
    assert (await purser("--version")).out == "purser 1.1.0\n"
    assert rules.__all__ == ["Dice", "RandomDice", "Refusal", "ScriptedDice", "Throw", "roll"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ('name:"Dov Arken" admin:1', "Dov Arken"),
        ("Dov Arken admin:1", "Dov Arken"),
        ("ADMIN: 1 Name: L'gn!k", "L'gn!k"),
        ('name:"The \\"Boss\\" admin:9" admin:1', 'The "Boss" admin:9'),
        ("name:“Curly Sue” admin:1", "Curly Sue"),
        ("name:Unit: Seven admin:1", "Unit: Seven"),
    ],
)
async def test_how_a_line_is_read(game, typed, name):
    reply = await game(f"/Crew ADD {typed}")
    assert reply.summary["crew"] == {name: "aboard"}
    assert "Admin 1" in reply.text


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("/custom", "Did you mean /customs"),
        ("/lsu", "one of: status, week"),
        ("/crew add", "needs name"),
        ("/crew add name:Dov bribry:2", "Did you mean bribery"),
        ("/crew add name:A name:B", "twice"),
        ('/crew add name:"Dov', "do not match"),
        ('/crew add name:"  "', "empty"),
        (f"/crew add name:{'x' * 81}", "80 characters"),
        ("/crew add name:Dov admin:two", "not a number"),
        ("/crew add name:Dov admin:16", "0 to 15"),
        ("/crew add name:Dov exotic:maybe", "true or false"),
        ("/wait days:1.5", "whole number"),
        ("/passengers add name:A class:steerage", "high, middle, low or rider"),
        ("/world import file:absent.tab", "no file"),
        ("/campaign start name:A date:366-1105", "not a date"),
        ("dice 7", "1 to 6"),
        ("press inspect", "No card"),
    ],
)
async def test_a_bad_line_names_its_cause(game, line, said):
    await game(f"{line}\n= refused {said}")


async def test_a_refused_line_leaves_the_dice_on_the_table(game):
    await game("dice 1 2\n/customs\n= refused\n/roll 2D\n= title Rolled 3")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("/lsu p", ["/lsu price", "/lsu plan"]),
        ("/customs di", ["direction:"]),
        ("/customs direction:e", ["export"]),
        ("/customs who:d", ["Dov"]),
        ("/jump to:br", ['"Brisk (0101)"']),
        ("/campaign rule name:contraband value:", ["always", "on_failure"]),
        ("/nonsense x", []),
    ],
)
async def test_tab_completion(trader, typed, offered):
    completions = Completions(trader.session).get_completions_async(Document(typed), CompleteEvent())
    assert [completion.text async for completion in completions] == offered
