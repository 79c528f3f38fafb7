"""What a release has written must open whole in every later one. The files in formats/ are never rewritten."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.errors import SetupError
from bot.storage import migrate
from tests.harness import HERE, open_game

# Both files hold formats/1.txt, played.
WHOLE = """
    /status
    = date "010-1105"
    = world "Oddment"
    = lsu 454.286
    = cash 129400
    = flagged true
    = crew {"Ilse": "aboard", "Dov": "custody", "Mara": "aboard"}
    = records {"Mara": ["Tessaly"]}
    = cargo.Gems "impounded"
    = says Pirate raid
    = buttons inspect trial
    /money show
    = says Cr10,000 to Halcyon
    = says Account at Tessaly: Cr8,000
    = says 1 low
    /world show name:Tessaly
    = says Bans by name: Silk
    = says Visited
    /log search text:harbourmaster
    = says kim
    /log show secret:true
    = says Patrol Cruiser
    dice 6 6 6 6 6 6 6 6
    press inspect
    = cargo.Textiles "landed"
"""


async def test_the_database_of_format_1(tmp_path):
    shutil.copy(HERE / "formats" / "1.db", tmp_path / "purser.db")
    async with open_game(tmp_path) as game:
        await game(f"{WHOLE}/undo\n/undo\n= title Undone: Customs")


async def test_the_export_of_format_1(game):
    await game(f'/campaign import file:"{HERE / "formats" / "1.jsonl.gz"}"\n{WHOLE}')


def tables(path):
    with closing(sqlite3.connect(path)) as connection:
        return [name for (name,) in connection.execute("SELECT name FROM sqlite_schema")]


@pytest.fixture
def database(tmp_path):
    migrate.bring_up_to_date(tmp_path / "a.db")
    return tmp_path / "a.db"


def test_a_migration_is_backed_up_and_all_or_nothing(database, monkeypatch):
    released = migrate.scripts()
    monkeypatch.setattr(migrate, "scripts", lambda: [*released, "CREATE TABLE new (x); SELECT broken"])
    with pytest.raises(sqlite3.Error):
        migrate.bring_up_to_date(database)
    assert "new" not in tables(database)

    monkeypatch.setattr(migrate, "scripts", lambda: [*released, "CREATE TABLE new (x)"])
    migrate.bring_up_to_date(database)
    assert "new" in tables(database)
    assert set(tables(max(database.parent.glob("a.db.before-format-*")))) == set(tables(database)) - {"new"}

    monkeypatch.undo()
    with pytest.raises(SetupError, match="newer than this Purser"):
        migrate.bring_up_to_date(database)


def test_another_programs_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "b.db")) as connection:
        connection.execute("CREATE TABLE theirs (x)")
    with pytest.raises(SetupError, match="not a Purser database"):
        migrate.bring_up_to_date(tmp_path / "b.db")
    assert tables(tmp_path / "b.db") == ["theirs"]
