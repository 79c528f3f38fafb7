"""Test that what a release has written opens whole in every later one. Never rewrite the files in formats/."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.errors import SetupError
from bot.storage import migrate
from rules.engine.reports import VISITED
from tests.harness import HERE, open_game
from tests.random_play import check_the_ledger

# Both files hold formats/1.txt, played.
WHOLE = """
    /status
    = state.access "players"
    = date "010-1105"
    = world "Oddment"
    = lsu 454.286
    = cash 129400
    = flagged true
    = crew {"Ilse": "aboard", "Dov": "custody", "Mara": "aboard"}
    = records {"Mara": ["Tessaly"]}
    = cargo.Gems "impounded"
    = state.raids.0.began 403327
    = buttons inspect trial
    /money show
    = shows Cr10,000
    = shows Halcyon
    = shows Cr8,000
    = shows Tessaly
    = state.passages.low 1
    /world show name:Tessaly
    = shows Silk
    /log search text:harbourmaster
    = shows kim
    /log show secret:true
    = shows Patrol Cruiser
    dice 6 6 6 6 6 6 6 6
    press inspect
    = cargo.Textiles "landed"
"""


async def check_the_visit_to_tessaly(game):
    turn = await game.turn()
    marks = [entry.report.mark for entry in await turn.log.about_world(turn.game.accounts[0].world, 10)]
    assert VISITED in [text for _, text in marks]


async def test_the_database_of_format_1(tmp_path):
    shutil.copy(HERE / "formats" / "1.db", tmp_path / "purser.db")
    async with open_game(tmp_path) as game:
        await game(f"{WHOLE}/undo\n/undo\n= state.vessel.inspection null")
        await check_the_visit_to_tessaly(game)


async def test_the_export_of_format_1(game):
    await game(f'/campaign import file:"{HERE / "formats" / "1.jsonl.gz"}"\n{WHOLE}')
    await check_the_visit_to_tessaly(game)


# Both files hold formats/6.txt, played.
WITH_BOOKS = """
    /status
    = state.access "players"
    = state.pursers.0.name "kim"
    = state.books.bills.0.amount 500
    = state.sectors.0.x -4
    = cash 164100
    = fuel 30
    = arrears 7000
    = hold 82
    = wallets {"Dov": 900}
    = passengers {"high": 3, "middle": 3, "low": 3, "rider": 0}
    = shows René owes us a favour
    = buttons trial approve
    /trade market
    = shows Liquor
    = shows Cr80,000
    /trade sell Crystals
    = shows Cr360,000
    /log search rene
    = shows favour
    as kim
    press approve
    = date "003-1105"
    as referee
"""


async def test_the_database_of_format_6(tmp_path):
    shutil.copy(HERE / "formats" / "6.db", tmp_path / "purser.db")
    async with open_game(tmp_path) as game:
        await game(f'{WITH_BOOKS}/undo\n= crew.Mara "custody"\n/undo\n= crew.Mara "aboard"')
        assert (await game.turn()).stored.remind_hours == 24


async def test_the_database_of_format_7(tmp_path):
    shutil.copy(HERE / "formats" / "7.db", tmp_path / "purser.db")
    async with open_game(tmp_path) as game:
        await game("""
            /trade sell lot:Liquor units:1
            = posted [["purse", -650, "broker"]]
            /passengers add name:Consul class:high
            press approve
            = refused terms_changed
            /undo
            /status
            press approve
            = passengers.middle 0
        """)


# Both files hold formats/8.txt, played.
IN_TROUBLE = """
    /status
    = edition "mongoose"
    = jobs {"Grain": "taken", "Heir": "offered"}
    = damage ["hull"]
    = crew.Mara "frozen"
    = sheets.Dov.skills.Recon 2
    = profit 10000
    = state.vessel.ship.damage.jump "rigged"
    = state.books.bills.0.payments 2
    = buttons spare plunder
    /log reverse entry:7
    = refused cannot_reverse
    press spare
    /ship repair part:jump
    press repair
    = state.vessel.ship.damage.jump null
"""


async def test_the_database_of_format_8(tmp_path):
    shutil.copy(HERE / "formats" / "8.db", tmp_path / "purser.db")
    async with open_game(tmp_path) as game:
        await game(f"{IN_TROUBLE}/undo\n/undo\n/undo\n= buttons comply fight")
        assert (await game.line("as sam")).ok
        assert (await game.session.play("press roll")).card.throws[0].faces == (6, 5)


async def test_the_export_of_format_3(game):
    await game(f'/campaign import file:"{HERE / "formats" / "3.jsonl.gz"}"\n{IN_TROUBLE}')
    await check_the_ledger(game)


async def test_each_open_button_of_release_1_2_costs_one_more_tap(tmp_path):
    shutil.copy(HERE / "formats" / "8-open.db", tmp_path / "purser.db")
    async with open_game(tmp_path) as game:
        for key, result in [
            ("approve", "cash 150500"),
            ("take", "cash 151500"),
            ("sell", 'state.vessel.cargo.0.sale.stage "taken"'),
            ("lawyer:1", "state.crew.2.case.lawyer 1"),
        ]:
            await game(f"press {key}\n= refused terms_changed\npress {key}\n= {result}")
        await game('/status\n= state.house.damage "enforced"')


# Both files hold formats/12.txt, played.
ON_AN_ADVENTURE = """
    /status
    = crew {"Ilse": "custody", "Dov": "aboard", "Mara": "dead", "Tam": "aboard"}
    = gear {"Dov": {"Auto Pistol": 1}}
    = wounds.Tam [9, 8, 2]
    = ships {"Kestrel": "Tessaly"}
    = jobs {"The town clock": "offered"}
    = fight.foes {"Vance": [7, 8, 7]}
    = buttons trial way:1 approve
    /npc show Vance
    = shows Sold the crew out
    /ship show
    = shows 2 beam
    /fight end
    /status
    press approve
    = posted [["purse", 500, "other"]]
"""


async def test_the_database_of_format_12(tmp_path):
    shutil.copy(HERE / "formats" / "12.db", tmp_path / "purser.db")
    async with open_game(tmp_path) as game:
        await game(f"{ON_AN_ADVENTURE}/undo\n/undo\n/undo\n= fight null")
        await game("as kim\n/crew create Wren\n= shows STR 7\n= selects school")


async def test_the_export_of_format_4(game):
    await game(f'/campaign import file:"{HERE / "formats" / "4.jsonl.gz"}"\n{ON_AN_ADVENTURE}')
    await check_the_ledger(game)


async def test_the_export_of_format_2(game):
    await game(f'/campaign import file:"{HERE / "formats" / "2.jsonl.gz"}"\n{WITH_BOOKS}')
    await check_the_ledger(game)


@pytest.mark.parametrize("source", ["6-crew.db", "2-crew.jsonl.gz"])
async def test_characters_without_sheets_play_as_they_did(tmp_path, source):
    if source.endswith(".db"):
        shutil.copy(HERE / "formats" / source, tmp_path / "purser.db")
    async with open_game(tmp_path) as game:
        await game("/status" if source.endswith(".db") else f'/campaign import file:"{HERE / "formats" / source}"')
        await game('/status\n= sheets.Ilse {"upp": "779777", "skills": {"Admin": 2, "Navigation": 2, "Pilot": 3}}')
        for released in json.loads((HERE / "formats" / "6-crew.json").read_text()):
            reply = await game.line(released["line"])
            assert reply.dice == released["dice"], released["line"]
            assert {key: reply.summary[key] for key in released["summary"]} == released["summary"], released["line"]


@pytest.fixture
async def upgraded(tmp_path):
    shutil.copy(HERE / "formats" / "1-open.db", tmp_path / "purser.db")
    async with open_game(tmp_path) as game:
        yield game


async def test_choices_left_open_by_format_1_play_on(upgraded):
    await upgraded("""
        /status
        dice 6 6
        press board
        = state.vessel.inspection null
        press lawyer:2
        = state.crew.1.case.lawyer 2
        press trial
        = refused misjump_undecided
        press confirm
        = lsu null
        dice 6 6
        press trial
        = records {"Dov": ["Thessaly"]}
    """)


async def test_undo_reaches_back_past_the_upgrade(upgraded):
    await upgraded("""
        press confirm
        = refused terms_changed
        press confirm
        /undo
        = buttons confirm overrule
        /undo
        /undo
        = world "Thessaly"
        /undo
        /undo
        = crew.Dov "aboard"
        /undo
        /undo
        /undo
        = world "Tessaly"
        = cash 142000
    """)


async def test_the_ledger_of_format_1_gains_keys_and_categories(upgraded):
    assert await upgraded.balances() == {"Purse": 132_200, "Account at Thessaly": 7000, "In transit": 10_000}
    deposit = await (await upgraded.turn()).log.at(2)
    assert [(posting.key, posting.category) for posting in deposit.report.postings] == [
        ("purse", "transfer"),
        ("world:1", "transfer"),
    ]


async def test_a_hostile_secret_of_format_1_does_not_lead_to_customs(upgraded):
    await upgraded("/undo\n/undo\npress reveal\n= no-buttons customs\n= state.vessel.visit.encountered true")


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


async def test_figures_that_a_program_edited_in_an_export_of_format_3(game):
    header, *rest = gzip.decompress((HERE / "formats" / "3.jsonl.gz").read_bytes()).splitlines()
    edited = json.loads(header)
    edited["campaign"]["crew"][0] |= {"bribery": 3, "endurance": 12, "posts": [{"role": "medic", "skill": 2}]}
    file = game.file("edited.gz", gzip.compress(b"\n".join([json.dumps(edited).encode(), *rest, b""])))
    await game(f"""
        /campaign import file:{file}
        = state.crew.0.characteristics.END 12
        = sheets.Ilse.skills.Bribery 3
        = sheets.Ilse.skills.Medic 2
    """)
