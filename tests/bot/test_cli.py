"""Test the program as another program or an operator meets it."""

import asyncio
import json
import os
import re
import sys
from types import SimpleNamespace

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

import rules
from bot.cards import buttons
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
    assert "[3][4]" in rolled.pop("text")
    assert rolled == {
        "ok": True,
        "private": False,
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
            "sheets": {},
            "jobs": {},
            "damage": [],
            "profit": None,
            "edition": "classic",
            **{name: {} for name in ("gear", "wounds", "states", "training", "ships")},
            **dict.fromkeys(("fight", "hull", "foe")),
        },
    }
    assert (refused["ok"], refused["private"]) == (False, True)
    assert exported["files"] == [str(tmp_path / "out" / name) for name in ("log.md", "ledger.csv")]
    assert "né" in noted["text"]
    assert (done.returncode, done.err) == (0, "")


async def test_cards_are_coloured_and_names_stay_text(tmp_path):
    typed = '/status\n/crew add name:"[red]Ilse\x1b[2J"\n'
    done = await purser("play", "--db", tmp_path / "a.db", typed=typed, FORCE_COLOR="1", TERM="xterm")
    assert buttons.SAMPLE_WITH_BOOKS.label in done.out
    assert re.search(r"\x1b\[1;34m[^\x1b]*\[red\]Ilse\[2J", done.out)


async def test_backup_and_restore(tmp_path):
    db = ("--db", tmp_path / "a.db")
    await purser("play", *db, typed="/money add 5")
    assert (await purser("backup", tmp_path / "copy.db", *db)).returncode == 0
    assert "exists already" in (await purser("backup", tmp_path / "copy.db", *db)).err
    (tmp_path / "a.db").write_bytes(b"a ruined file" * 100)
    assert "Cannot open the database" in (await purser("play", *db)).err
    assert "kept as" in (await purser("restore", tmp_path / "copy.db", *db)).out
    played = await purser("play", "--json", *db, typed="/status\n/undo")
    assert [json.loads(line)["summary"]["cash"] for line in played.out.splitlines()] == [5, None]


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
    assert (await purser("--version")).out == "purser 2.0.0\n"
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
    reply = await game(f"/Crew ADD {typed}\n= state.crew.0.skills.0.level 1")
    assert reply.summary["crew"] == {name: "aboard"}


@pytest.mark.parametrize(
    ("line", "code", "data"),
    [
        ("/custom", "unknown_command", ["/customs"]),
        ("/lsu", "missing_subcommand", ["status", "week"]),
        ("/crew add", "missing_option", ["name"]),
        ("/crew add name:Dov bribry:2", "unknown_option", ["bribry", "bribery"]),
        ("/crew add name:A name:B", "given_twice", ["name"]),
        ('/crew add name:"Dov', "unclosed_quote", ["name"]),
        ('/crew add name:"  "', "empty_text", ["name"]),
        (f"/crew add name:{'x' * 81}", "wrong_length", ["80"]),
        ("/crew add name:Dov admin:two", "not_a_number", ["two"]),
        ("/crew add name:Dov admin:16", "out_of_range", ["0", "15"]),
        ("/crew add name:Dov exotic:maybe", "not_true_or_false", ["true", "false"]),
        ("/wait days:1.5", "not_a_whole_number", ["1.5"]),
        ("/passengers add name:A class:steerage", "not_a_choice", ["high", "middle", "low", "rider"]),
        ("/world import file:absent.tab", "no_such_file", ["absent.tab"]),
        ("/campaign start name:A date:366-1105", "not_a_date", ["366-1105"]),
        ("dice 7", "bad_dice_faces", ["6"]),
        ("press inspect", "no_such_button", ["inspect"]),
    ],
)
async def test_a_bad_line_names_its_cause(game, line, code, data):
    reply = await game(f"{line}\n= refused {code}")
    assert [datum for datum in data if datum not in reply.text] == []


@pytest.mark.wording
async def test_a_misspelt_option_gets_a_suggestion(game):
    await game("/crew add name:Dov bribry:2\n= refused unknown_option\n= says Did you mean bribery")


async def test_a_refused_line_leaves_the_dice_on_the_table(game):
    await game("dice 1 2\n/customs\n= refused law_unknown\n/roll 2D\n= throws [[3, null, null]]")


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
