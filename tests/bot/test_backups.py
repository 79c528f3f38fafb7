"""Test backups, restores and imports that fail, on the real process."""

import gzip
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot.storage import daily
from rules.basics import limits
from tests.bot.test_cli import purser
from tests.bot.test_process import START, query
from tests.harness import contents
from tests.loopback import ROOT, refusals_in, text_of, until

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses fork and resource limits")


@pytest.fixture
async def db(tmp_path):
    await purser("play", "--db", tmp_path / "a.db", typed="/campaign sample\n" + "/log note " + "x" * 2000)
    return "--db", tmp_path / "a.db"


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def with_little_room(size, *arguments):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    command = [sys.executable, "-m", "bot", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, preexec_fn=limit, capture_output=True, text=True, check=False)


async def test_a_name_with_no_ending_is_a_folder(tmp_path, db):
    for _ in range(2):
        assert (await purser("backup", tmp_path / "backups", *db)).returncode == 0
    assert len(names(tmp_path / "backups")) == 2


async def test_a_damaged_database_is_neither_backed_up_nor_restored(tmp_path, db):
    shutil.copy(db[1], tmp_path / "bad.db")
    with closing(sqlite3.connect(db[1])) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'worlds_by_name'").fetchone()
    with (tmp_path / "bad.db").open("rb+") as file:
        file.seek(page * 4096 - 40)
        file.write(b"z" * 30)
    for arguments in (
        ("backup", tmp_path / "copy.db", "--db", tmp_path / "bad.db"),
        ("restore", tmp_path / "bad.db", *db),
    ):
        done = await purser(*arguments)
        assert (done.returncode, "is damaged" in done.err) == (1, True)
    assert names(tmp_path) == ["a.db", "bad.db"]


@on_linux
@pytest.mark.parametrize("job", [("restore", "copy.db"), ("backup", "new.db"), ("split", "new.db", "--shard-count", 2)])
async def test_running_out_of_room_leaves_all_as_it_was(tmp_path, db, job):
    await purser("backup", tmp_path / "copy.db", *db)
    done = with_little_room(40_000, job[0], tmp_path / job[1], *job[2:], *db)
    assert (done.returncode, "free disk space" in done.stderr) == (1, True)
    assert names(tmp_path) == ["a.db", "copy.db"]
    assert query(tmp_path, "SELECT entries FROM campaigns", "a") == [(2,)]


async def test_serve_makes_a_backup_each_day_and_keeps_some(discord, serving, tmp_path):
    folder = tmp_path / "purser.db.backups"
    async with serving("--keep-backups", 0):
        await discord.slash("campaign start", START)
    assert not folder.exists()
    folder.mkdir()
    for name, days in (("mine.db", 9), *((f"purser-daily-2026010{days}-000000.db", days) for days in (1, 2, 3))):
        (folder / name).touch()
        os.utime(folder / name, (time.time() - days * daily.DAY,) * 2)
    async with serving(PURSER_KEEP_BACKUPS="2"):
        await until(lambda: len(names(folder)) == 3)
    backups = daily.DailyBackups(tmp_path / "purser.db", folder, 2)
    backups.make_if_due()
    old, new = backups.made()
    assert names(folder) == ["mine.db", "purser-daily-20260101-000000.db", new.name]
    assert query(folder, "SELECT entries FROM campaigns", new.stem) == [(1,)]
    assert old.stat().st_size == 0


async def long_export(game, entries):
    exported = await game("/campaign sample\n/log note " + "x" * 2000 + "\n/campaign export")
    header, *rest, note = map(json.loads, gzip.decompress(contents(exported)).splitlines())
    more = [note | {"position": number, "number": number} for number in range(2, entries + 1)]
    return gzip.compress("\n".join(map(json.dumps, [header | {"entries": entries}, *rest, *more])).encode())


@on_linux
async def test_an_import_that_runs_out_of_room_gives_it_back(game, discord, serving, tmp_path):
    import resource

    data = await long_export(game, 5000)
    async with serving("--keep-backups", 0, name="host", LOG_REFUSALS="1") as process:
        await discord.slash("campaign start", START)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (10 * 2**20, resource.RLIM_INFINITY))
        await discord.slash("campaign import", {"file": ("a.jsonl.gz", data)}, channel=2)
        assert refusals_in(tmp_path / "host.log") == ["database_failed"]
        assert "008-1105" in text_of(await discord.slash("lsu week"))
        assert query(tmp_path, "SELECT count(*) FROM campaigns", "host") == [(1,)]
        assert sum(path.stat().st_size for path in tmp_path.glob("host.db*")) < 2**20


async def test_an_import_leaves_the_disk_a_reserve(game, monkeypatch):
    file = game.file("a.gz", await long_export(game, 9))
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=2**20))
    await game(f"in other\n/campaign import file:{file}\n= refused disk_full")
    assert await game.db.value("SELECT count(*) FROM campaigns") == 1


async def test_export_writes_nothing_that_import_refuses(game, monkeypatch):
    file = game.file("a.gz", await long_export(game, 1200))
    exported = await game(f"in other\n/campaign import file:{file}\n/campaign export")
    size = len(gzip.decompress(contents(exported)))
    monkeypatch.setattr(limits, "UNPACKED_MB", size / 2**20)
    await game(f'/campaign export\nin third\n/campaign import file:"{exported.files[0]}"')
    await game("/campaign export\n= refused export_too_large")
    await game("/campaign forget\npress confirm")
    assert await game.db.value("SELECT count(*) FROM entries WHERE actor_id IS NOT NULL") == 0


@pytest.mark.parametrize(
    ("sound", "damaged", "data"),
    [
        ('"cash":', '"cahs":', ["cahs"]),
        ('"accounts":[', '"accounts":[{"world":1,"balance":5},', []),
        ('"accounts":[{"world":1,', '"accounts":[{"world":99,', ["99"]),
        ('"naval":false', '"navel":false', ["navel"]),
    ],
)
async def test_an_import_that_does_not_hold_together(game, sound, damaged, data):
    text = gzip.decompress(contents(await game("/campaign sample\n/money deposit 5\n/campaign export"))).decode()
    assert sound in text
    file = game.file("a.gz", gzip.compress(text.replace(sound, damaged).encode()))
    reply = await game(f"in other\n/campaign import file:{file}\n= refused export_damaged")
    assert [datum for datum in data if datum not in reply.text] == []


@pytest.mark.parametrize(
    ("body", "code", "limit"),
    [
        ("x,y\n" * 3000, "too_many_rows", "2,000"),
        ("x\n" * 200_000, "too_many_lines", "100,000"),
        ("x," * 50_000 + "x", "line_too_long", "20,000"),
    ],
    ids=["rows", "lines", "a line"],
)
async def test_a_table_far_too_large_is_refused_unread(game, body, code, limit):
    file = game.file("a.csv", f"Port,Roll,Ship\n{body}")
    await game(f"/campaign table file:{file}\n= refused {code}\n= shows {limit}")


async def test_a_million_empty_rows_are_no_rows(game):
    await game(
        f"/campaign table file:{game.file('a.csv', 'Port,Roll,Ship' + chr(10) + 'C,8,T' + (chr(10) + ',,') * 10**6)}"
    )
    assert (await game.state())[0].table


@on_linux
def test_kills_at_random_lose_nothing():
    done = subprocess.run(
        [sys.executable, "scripts/kill.py", "36"], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
