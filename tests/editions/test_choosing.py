"""Test choosing and changing the edition, a referee's own tables for one, and running without its folder."""

import json
import shutil
import subprocess
import sys

import pytest

from rules.engine import tables
from tests.editions.conftest import with_ones
from tests.harness import HERE, contents

FOLDERS = HERE.parent / "rules" / "tables"


async def test_setup_offers_the_edition_and_its_house_rules(game):
    await game("""
        /setup
        pick edition Mongoose
        = selects customs life_support turnaround
        = state.house.turnaround "7"
        pick customs Only illegal
        pick turnaround The ship can leave
        press start
        fill name:Pipit ship:"Patrol Corvette"
        = edition "mongoose"
        = fuel 122
        = state.house.customs "illegal_only"
        = state.house.turnaround "0"
        pick edition Cepheus
        = refused campaign_exists
    """)


@pytest.mark.parametrize("edition", ["mongoose", "Cepheus Engine"])
async def test_the_sample_is_a_going_concern(game, edition):
    await game(f"/campaign sample edition:{edition}\n= arrears 0\n/status\n= selects offer traffic jump")


async def test_a_change_loses_nothing_aboard_or_owed_and_can_be_undone(game):
    await game("/campaign sample books:true\n/books open arrears:9MCr\n/cargo add name:Wood tons:2")
    await game("dice 3 4\n/trade sell Liquor\npress sell\ndice 3 4\n/trade sell Crystals")
    for line in ("/trade market", "/trade load Halcyon"):
        await with_ones(game, line)
    before, _ = await game.state()
    await game("/campaign rule name:edition value:mongoose\npress sell\n= refused")
    after, _ = await game.state()
    assert (after.ship, after.passengers, after.books, after.cash) == (
        before.ship,
        before.passengers,
        before.books,
        before.cash,
    )
    assert [(lot.name, lot.tons) for lot in after.cargo] == [(lot.name, lot.tons) for lot in before.cargo]
    assert [lot.sale and lot.sale.stage for lot in after.cargo[:2]] == [None, "taken"]
    assert (after.visit.traffic, after.visit.market, after.house.turnaround, after.cargo[3].value) == (
        (),
        None,
        "0",
        None,
    )
    await game("/undo")
    assert (await game.state())[0] == before


async def test_a_ship_keeps_its_figures_though_its_books_were_never_opened(trader):
    await trader("/campaign rule name:edition value:mongoose\n/books open\n= fuel 30")


@pytest.mark.parametrize("edition", ["mongoose", "cepheus"])
@pytest.mark.parametrize("name", ["rates", "traffic", "goods", "classes", "prices", "ships"])
async def test_each_table_is_handed_out_and_taken_back(game, edition, name):
    handed = contents(await game(f"/campaign sample edition:{edition}\n/books table {name}"))
    assert handed.decode("utf-8-sig") == (FOLDERS / edition / f"{name}.csv").read_text("utf-8")
    saved = "Our table\r\n\r\n" + handed.decode("utf-8-sig").replace(",", ";").replace("\n", "\r\n")
    await game(f"/books table {name} file:{game.file('t.csv', saved)}")
    assert contents(await game(f"/books table {name}")) == handed
    exported = await game("/campaign export")
    await game(f'in copy\n/campaign import file:"{exported.files[0]}"')


@pytest.mark.parametrize(
    ("edition", "made_for", "name"),
    [
        *[("mongoose", "classic", name) for name in ("rates", "traffic", "goods")],
        *[("classic", "mongoose", name) for name in ("rates", "traffic", "goods", "prices")],
        *[("cepheus", "mongoose", name) for name in ("rates", "traffic", "goods", "prices", "classes", "ships")],
    ],
)
async def test_a_table_for_another_edition_is_refused(game, edition, made_for, name):
    file = FOLDERS / made_for / f"{name}.csv"
    await game(f'/campaign sample edition:{edition}\n/books table {name} file:"{file}"\n= refused wrong_edition')


async def test_own_tables_are_played_and_stay_with_their_edition(mongoose):
    prices, goods = (
        "Throw,Purchase,Sale\n0,50%,300%",
        "D66,Goods,Sold at,Base,Purchase,Resale,Quantity,Banned\n,Tea,Ni,10,,,7,",
    )
    await mongoose(f"""
        /books table prices file:{mongoose.file("p.csv", prices)}
        /books table goods file:{mongoose.file("g.csv", goods)}
        /campaign rule edition value:cepheus
        = state.own_tables.prices []
        /campaign rule edition value:mongoose
        dice 6 6  {"1 1 " * 4}  1 1 1
        /trade market
        /trade buy goods:Tea
        = posted [["purse", -35, "purchases"]]
    """)


@pytest.fixture
def remove_folder(tmp_path, monkeypatch):
    def remove(edition):
        shutil.copytree(FOLDERS, tmp_path / "tables", ignore=shutil.ignore_patterns(edition))
        monkeypatch.setattr(tables, "FOLDERS", tmp_path / "tables")
        tables.is_installed.cache_clear()

    yield remove
    tables.is_installed.cache_clear()


@pytest.mark.parametrize(("missing", "other"), [("mongoose", "classic"), ("classic", "mongoose")])
async def test_a_campaign_whose_edition_is_missing_can_be_exported_or_switched(game, remove_folder, missing, other):
    await game(f"/campaign sample edition:{missing} books:true")
    remove_folder(missing)
    exported = await game(
        "/trade market\n= refused edition_not_installed\n/status\n= shows installed\n/campaign export"
    )
    await game(f"""
        /campaign rule edition value:{other}
        /wait days:28
        /campaign rule edition value:{missing}
        = refused not_a_choice
        in copy
        /campaign import file:"{exported.files[0]}"
        in new
        /campaign sample books:true
        = edition "{other}"
    """)
    assert len((await game("in empty\n/setup")).selects["edition"]) == 2


@pytest.mark.parametrize("missing", ["classic", "mongoose", "cepheus"])
def test_purser_starts_without_a_folder(tmp_path, missing):
    for package in ("bot", "cogs", "rules", "migrations"):
        shutil.copytree(HERE.parent / package, tmp_path / package)
    shutil.rmtree(tmp_path / "rules" / "tables" / missing)
    command = [sys.executable, "-m", "bot", "play", "--json", "--db", "a.db"]
    lines = "/help trade\n/campaign sample books:true\n/trade next\n/trade market\n/wait days:28\n"
    played = subprocess.run(command, cwd=tmp_path, input=lines, capture_output=True, text=True, check=True)
    replies = [json.loads(line) for line in played.stdout.splitlines()]
    assert [reply["ok"] for reply in replies] == [True] * 5
    assert replies[-1]["summary"]["edition"] != missing
