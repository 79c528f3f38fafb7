"""Test a campaign as a whole: starting, sharing, moving and deleting it, and users' data."""

import asyncio
import gzip
import json
import time
from dataclasses import replace

import pytest

from bot.commands.registry import command_job
from bot.storage import retention
from bot.terminal.lines import channel, user
from rules.basics import limits
from tests.harness import TRADER, contents, open_game


@pytest.mark.parametrize("typed", ["042-1107", "42/1107", " 42 \u2013 1107", "042.1107", "1107-042"])
async def test_dates_as_people_type_them(game, typed):
    assert (await game(f'/campaign start name:M date:"{typed}"')).summary["date"] == "042-1107"


async def test_starting_keeps_what_the_channel_had_and_happens_once(game):
    await game("""
        as kim
        /crew add name:Ilse
        /campaign start name:Marigold ship:a
        = weekly 1
        /campaign start name:Again
        = refused campaign_exists
        /campaign sample
        = refused campaign_exists
        as sam
        /wait days:1
        = refused not_a_player
        = buttons join
    """)


async def test_co_referees(trader):
    await trader("""
        as kim
        /campaign referee
        = refused referee_only
        as referee
        /campaign referee remove:true
        = refused last_referee
        /campaign referee user:Kim
        as kim
        /lsu week
        /campaign referee user:referee remove:true
        /status
        = state.referees [{"id": "~kim", "name": "Kim"}]
        = shows Kim
    """)


async def test_players_add_and_edit_their_own_characters(trader):
    await trader("""
        as lee
        /crew add name:Mara player:kim
        = refused referee_only
        = buttons join
        /crew add name:Mara
        as referee
        press approve
        = state.crew.2.player.name "lee"
        as lee
        /crew edit name:Mara rename:Marah
        /crew edit name:Marah rename:ilse
        = refused name_taken
        /crew edit name:Ilse player:lee
        = refused not_your_character
        = no-buttons join
        /crew remove name:Marah
        = refused referee_only
    """)


async def test_a_link_hides_a_bare_campaign_and_unlinking_brings_it_back(trader):
    linked = await trader("""
        in side
        /log note text:zebra
        /campaign link channel:nowhere
        = refused no_campaign
        in table
        /campaign link channel:side
        = refused channel_has_log
        in side
        /campaign link channel:table
    """)
    assert [step.style for step in linked.card.steps].count("warning") == 1
    turn = await trader.turn()
    assert (await turn.log.at(turn.stored.position)).written_note
    await trader("""
        /log show
        = shows Korvath
        = omits zebra
        /lsu week
        = date "008-1105"
        as kim
        /campaign link remove:true
        = refused referee_only
        as referee
        /campaign link remove:true
        /log show
        = shows zebra
        = omits Korvath
        /campaign start name:Other
        /campaign link channel:table
        = refused both_have_campaigns
    """)


@pytest.mark.wording
async def test_a_link_says_what_it_sets_aside_and_tells_the_table(trader):
    await trader("""
        in side
        /log note text:zebra
        /campaign link channel:table
        = says set aside
        /log show
        = says Another channel now shares
    """)


async def test_two_players_in_linked_channels_pressing_at_once_pay_once(trader):
    card = (await trader("/campaign link channel:side\ndice 2 2 4 4\n/customs\n")).card
    await trader("dice 1 1 1 1")
    session = trader.session
    callers = [
        replace(session.caller, person=user(name), channel=channel(place).id)
        for name, place in (("kim", "table"), ("sam", "side"))
    ]
    cards = await asyncio.gather(
        *(session.dispatcher.run(caller, session.registry.button_job(card.controls[1].id)) for caller in callers)
    )
    assert sorted(card.refused for card in cards) == [False, True]
    assert (await trader.state())[0].cash == 149_980


async def test_many_saves_at_once_all_count(game):
    job = command_job(game.session.registry.commands["money add"], {"amount": "1"})
    callers = [replace(game.session.caller, channel=channel(f"c{number % 10}").id) for number in range(200)]
    await asyncio.gather(*(game.session.dispatcher.run(caller, job) for caller in callers))
    for number in range(10):
        await game(f"in c{number}\n/status\n= cash 20")


async def test_an_export_opens_elsewhere_with_its_log_secrets_and_open_choices(trader, tmp_path):
    exported = await trader("dice 4 4\n/encounter ship:pirate secret:true\ndice 2 2 4 4\n/customs\n/campaign export")
    async with open_game(tmp_path, "other.db") as other:
        await other(f"""
            as lee
            /campaign import file:"{exported.files[0]}"
            /status
            = state.referees.0.name "lee"
            = state.referees.1.name "referee"
            dice 6 6 6 6
            press inspect
            /log search text:Korvath
            = selects entry
            /log search text:Corsair
            = no-selects entry
            /log show secret:true
            press reveal
            = shows Corsair
        """)


async def test_an_import_replaces_only_after_a_fresh_confirmation(trader):
    exported = await trader("/campaign export")
    ask = f'/campaign import file:"{exported.files[0]}"\n= buttons confirm\n'
    await trader(f"""
        dice 2 2 4 4
        /customs
        {ask}
        /money add amount:1
        press confirm
        = refused terms_changed
        {ask}
        = cash 150001
        as kim
        press confirm
        = refused referee_only
        as referee
        press confirm
        = cash 150000
        press confirm
        = refused campaign_gone
        press inspect
        = refused campaign_gone
    """)
    assert await trader.db.value("SELECT count(*) FROM entries WHERE campaign NOT IN (SELECT id FROM campaigns)") == 0


def edited(change):
    def damage(data):
        lines = [json.loads(line) for line in gzip.decompress(data).splitlines()]
        change(lines)
        return gzip.compress("\n".join(map(json.dumps, lines)).encode())

    return damage


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        (lambda data: b"Name,UWP", "not_an_export"),
        (lambda data: gzip.compress(b"0" * 30 * 2**20), "not_an_export"),
        (lambda data: data[:-20], "export_damaged"),
        (edited(lambda lines: lines[0].update(version=99)), "export_too_new"),
        (edited(lambda lines: lines[0]["campaign"]["vessel"]["ship"].update(stores=10**6)), "export_damaged"),
        (edited(lambda lines: lines[0]["campaign"]["crew"][0].update(admin=99)), "export_damaged"),
        (edited(lambda lines: lines[1].update(id=99)), "export_damaged"),
        (edited(lambda lines: lines.pop()), "export_damaged"),
        (edited(lambda lines: lines.pop(4)), "export_damaged"),
    ],
)
async def test_a_bad_import_writes_nothing(trader, damage, code):
    file = trader.file("bad.gz", damage(contents(await trader("/campaign export"))))
    await trader(f"in other\n/campaign import file:{file}\n= refused {code}")
    assert await trader.db.value("SELECT count(*) FROM campaigns") == 1


async def test_a_bad_import_names_the_field_at_fault(trader):
    damage = edited(lambda lines: lines[0]["campaign"]["crew"][0].update(admin=99))
    file = trader.file("bad.gz", damage(contents(await trader("/campaign export"))))
    await trader(f"in other\n/campaign import file:{file}\n= refused export_damaged\n= shows crew.0.admin")


@pytest.mark.wording
async def test_an_export_warns_that_it_does_not_last(trader):
    await trader("/campaign export\n= says Download it now")


async def test_an_import_is_capped_after_unpacking(trader, monkeypatch):
    exported = await trader("/campaign export")
    monkeypatch.setattr(limits, "UNPACKED_MB", 0.002)
    await trader(f'/campaign import file:"{exported.files[0]}"\n= refused export_too_large')


def on_disk(game):
    return b"".join(path.read_bytes() for path in game.folder.glob("purser.db*"))


async def test_deleting_asks_first_and_leaves_nothing(trader):
    await trader("""
        /campaign link channel:side
        /campaign delete
        = private
        = cash 150000
        press confirm
        = cash null
        in side
        /status
        = cash null
        = buttons start sample
    """)
    assert b"Korvath" not in on_disk(trader)


async def test_deleting_during_a_long_read_leaves_nothing_once_it_ends(trader):
    async with trader.db.snapshot() as snapshot:
        await snapshot.value("SELECT count(*) FROM campaigns")
        await trader("/campaign delete\npress confirm\n= cash null")
        assert b"Korvath" in on_disk(trader)
    assert b"Korvath" not in on_disk(trader)


async def test_a_user_can_be_forgotten(game):
    await game(f"""
        {TRADER.replace("kim", "Zebediah")}
        /campaign referee user:Zebediah
        as Zebediah
        /cargo add name:Gems
        in other
        /campaign start name:Mine
        /campaign forget
        as sam
        press confirm
        = refused not_your_button
        as Zebediah
        press confirm
        as referee
        /campaign referee
        in table
        /undo
        /log show
        = shows Gems
        = omits Zebediah
    """)
    assert b"zebediah" not in on_disk(game).lower()


async def test_a_server_goes_30_days_after_the_bot_does(game):
    job = command_job(game.session.registry.commands["money add"], {"amount": "1"})
    for server in ("1", "2", "3", retention.TERMINAL):
        await game.session.dispatcher.run(replace(game.session.caller, server=server, channel=server), job)
    now = time.time()
    await retention.sweep(game.db, ["1", "2", "3"], now)
    await retention.sweep(game.db, ["1"], now)
    assert await retention.sweep(game.db, ["1"], now + 29 * retention.DAY) == 0
    assert await retention.sweep(game.db, ["1", "2"], now + 30 * retention.DAY) == 1
    assert await game.db.rows("SELECT server FROM campaigns ORDER BY 1") == [("1",), ("2",), ("terminal",)]


@pytest.mark.parametrize(
    ("limit", "line"),
    [
        ("CREW", "/crew add name:C{}"),
        ("LOTS", "/cargo add name:L{}"),
        ("PASSENGER_GROUPS", "/passengers add name:P{} class:rider"),
        ("WORLDS", "/world add name:W{}"),
        ("BANS", "/world edit ban:B{}"),
        ("REFEREES", "/campaign referee user:R{}"),
    ],
)
async def test_every_list_has_its_limit(trader, monkeypatch, limit, line):
    monkeypatch.setattr(limits, limit, 3)
    replies = [await trader.line(line.format(number)) for number in range(4)]
    assert replies[0].ok
    assert replies[-1].refusal == "campaign_full"
    assert "3" in replies[-1].text


async def test_house_rules_can_be_seen_and_take_only_their_own_values(game):
    await game("""
        /campaign rule name:"Torch drives" value:YES
        = state.house.torch_drives "on"
        /campaign rule
        = shows torch drives
        = shows contraband
        /campaign rule name:contraband value:never
        = refused not_a_choice
    """)


@pytest.mark.wording
async def test_the_house_rules_are_listed_with_their_settings(game):
    await game(
        "/campaign rule torch_drives value:on\n/campaign rule\n= says torch drives: on\n= says contraband: always"
    )


async def test_unconfirmed_imports_do_not_pile_up(trader):
    exported = await trader("/campaign export")
    await trader(f'/campaign import file:"{exported.files[0]}"\n' * 7)
    waiting = "SELECT count(*) FROM campaigns WHERE channel IS NULL"
    assert await trader.db.value(waiting) == 5
    await retention.sweep(trader.db, [], time.time() + 8 * retention.DAY)
    assert await trader.db.value(waiting) == 0
    await trader("press confirm\n= refused import_expired")
