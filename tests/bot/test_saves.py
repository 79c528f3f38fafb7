"""Test what is checked before a save, and what can be done with a campaign that cannot be read."""

import sqlite3
from dataclasses import replace

import pytest

from bot.storage import campaigns, migrate
from bot.storage.database import Conflict
from bot.storage.documents import Entry, dump_campaign, load_campaign
from rules.basics import limits
from rules.basics.refusal import Refusal
from rules.engine.reports import Report
from tests.campaign.test_campaigns import edited, on_disk
from tests.harness import contents, open_game


async def at_the_last_id(game):
    last = edited(lambda lines: lines[0]["campaign"].update(serial=limits.IDS))
    file = game.file("last.gz", last(contents(await game("/campaign export"))))
    await game(f"in other\n/campaign import file:{file}")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("/crew add name:Mara", "campaign_full"),
        ("/cargo add name:Ore", "campaign_full"),
        ("/world add name:New", "campaign_full"),
        ("/world import", "too_large_to_store"),
    ],
)
async def test_a_state_past_its_bounds_is_not_saved(trader, line, code):
    await at_the_last_id(trader)
    if line == "/world import":
        line += f" file:{trader.file('w.csv', 'Name,Law' + chr(10) + 'New,4')}"
    await trader(f"{line}\n= refused {code}\n/status\n= cash 150000\n/campaign export")


async def test_any_rule_that_breaks_a_bound_is_refused(trader, monkeypatch):
    monkeypatch.setattr("rules.campaign.setup.note", lambda game, scene, text, *_: replace(game, day=-1))
    await trader("/log note text:x\n= refused too_large_to_store")


DAMAGE = {
    "out of bounds": "json_set(document, '$.campaign.serial', 10000000000000)",
    "cut short": "substr(document, 1, length(document) - 9)",
}


@pytest.fixture(params=DAMAGE)
async def damaged(request, trader):
    await trader("in side\n/campaign start name:Sound\n/crew add name:Ilse player:kim\nin table")
    await trader.db.write(f"UPDATE campaigns SET document = {DAMAGE[request.param]} WHERE channel = '~table'")
    return trader


async def test_an_unreadable_campaign_says_so_and_can_be_deleted(damaged):
    await damaged("""
        /status
        = refused campaign_unreadable
        /campaign start name:Again
        = refused campaign_unreadable
        as kim
        /campaign delete
        = refused referee_only
        as referee
        /campaign delete
        press confirm
        /campaign start name:Again cash:5
        = cash 5
    """)


async def test_undo_gets_out_of_an_unreadable_state(damaged):
    await damaged('/undo\n= cargo {"Textiles": "aboard"}\n/lsu week')


async def test_an_unreadable_campaign_does_not_stop_a_user_being_forgotten(damaged):
    await damaged("as kim\nin side\n/campaign forget\npress confirm")
    assert b"~kim" not in on_disk(damaged)


async def test_only_a_taken_key_is_a_conflict(trader):
    stored = (await trader.turn()).stored
    entry = Entry(stored.position, 99, "note", 0, 0, None, Report("Late"))
    with pytest.raises(Conflict):
        await campaigns.save(trader.db, stored, entry, campaigns.Change())
    entry = replace(entry, position=stored.position + 1)
    with pytest.raises(sqlite3.IntegrityError):
        await campaigns.save(trader.db, stored, replace(entry, kind=None), campaigns.Change())
    await trader("/campaign delete\npress confirm")
    with pytest.raises(Refusal) as refused:
        await campaigns.save(trader.db, stored, entry, campaigns.Change())
    assert refused.value.code == "campaign_gone"


async def test_a_new_column_breaks_no_save(tmp_path, monkeypatch):
    scripts = [*migrate.scripts(), "ALTER TABLE entries ADD COLUMN x TEXT; ALTER TABLE undo ADD COLUMN x TEXT"]
    monkeypatch.setattr(migrate, "scripts", lambda: scripts)
    async with open_game(tmp_path) as game:
        await game('/campaign sample\n/lsu week\n/undo\n= date "001-1105"')


async def test_a_state_written_in_parts_reads_back_whole(game):
    for line in (
        "/campaign sample edition:mongoose",
        "/cargo add name:Ore",
        "/crew add name:Wendeline",
        "/trade market",
    ):
        assert (await game.line(line)).ok
        state, _ = await game.state()
        assert load_campaign(dump_campaign(state)) == state
    assert state.vessel.cargo
    assert state.vessel.visit.suppliers
