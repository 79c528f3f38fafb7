"""Test events, and what they put in the books."""

import random
import re
import statistics

import pytest

from rules.basics import limits
from rules.basics.records import replace
from rules.campaign import rulebook
from rules.engine.scene import Scene
from rules.money import bills, ledger, months
from rules.state.people import Person
from rules.stories import events, happenings
from tests.harness import contents
from tests.random_play import SeededDice

TOLD = "dice 1 1 1\n/event"


def row(effects, check="", failure=""):
    return f"port,,Trouble,{{crew}} meets {{stranger}}.,Do it,{check},It is done. [{effects}],{failure},Leave it,Left."


async def test_there_is_one_event_for_each_jump_and_each_call(books, own_table):
    await own_table(
        "events", "jump,,A cough,{passenger} coughs at {crew}.,,,,,,\nport,,Rain,It rains on {world}.,,,,,,"
    )
    await books(f"""
        {TOLD}
        = shows It rains on Tessaly
        /event
        = refused event_told
        /passengers add name:Envoy class:high to:Halcyon
        /jump Halcyon
        = buttons event
        {TOLD}
        = shows coughs at
        = omits {{
        {TOLD}
        = shows Halcyon
        /event
        = refused event_told
    """)


@pytest.mark.parametrize(
    ("effects", "faces", "result"),
    [
        ("money -10", "", "cash 983530"),
        ("days 2", "", 'date "003-1105"'),
        ("stores -30", "", "lsu 450"),
        ("wound 2D", "2 3", 'states {"Ilse": "hurt"}'),
        ("damage hull", "", 'damage ["hull"]'),
        ("lot 3 Spares", "", "state.vessel.cargo.0.value 9880"),
        ("flag", "", "flagged true"),
        ("fight 2 Thug", "6 6 6 6 1 1", 'fight.waiting ["Ilse", "Dov"]'),
    ],
)
async def test_each_effect_lands_in_the_books(books, own_table, effects, faces, result):
    await own_table("events", row(effects, "Pilot", "It is not."))
    await books(f"{TOLD}\n= pings kim\ndice 6 6 {faces}\npress way:1\n= {result}\npress way:2\n= refused")


async def test_an_event_can_lead_to_a_job(books, own_table):
    await own_table("events", row("job"))
    await books(TOLD)
    assert "take" in (await books.line("press way:1")).buttons


async def test_an_event_stops_only_the_clock_and_a_player_asks_for_days(books, own_table):
    await own_table("events", row("days 2"))
    await books(f"""
        as kim
        {TOLD}
        /event
        = buttons way:1
        /money deposit 5
        press way:1
        = buttons approve
        = date "001-1105"
        as zed
        press way:2
        = refused not_a_player
        as referee
        /jump Halcyon
        = refused event_open
        press skip
        /jump Halcyon
    """)


@pytest.mark.parametrize(
    "bad",
    [
        row("gold 5"),
        row("money 500"),
        row("fight 2 Dragon"),
        row("flag", "Juggling", "No."),
        row("flag", "Pilot"),
        row("flag").replace("{crew}", "{captain}"),
        row("flag").replace("port,", "port,law high"),
    ],
)
async def test_a_bad_row_is_refused_by_its_line(books, bad):
    handed_out = contents(await books("/books table events")).decode("utf-8-sig").splitlines()
    file = books.file("e.csv", "\n".join([*handed_out[:2], bad]))
    await books(f"/books table events file:{file}\n= refused bad_line\n= shows Line 3")


@pytest.mark.parametrize("way", [0, 1])
async def test_1000_events_neither_pay_nor_cost(books, way):
    await books("/passengers add name:Envoy class:high to:Halcyon\n/jump Halcyon\n/ship refuel refined")
    state, worlds = await books.state()
    book, rng, changes = rulebook.of(state), random.Random(1), []
    for number in range(1_000):
        game = state.with_visit(replace(state.visit, world=rng.choice(worlds), events=number % 2))
        scene = Scene(book, SeededDice(rng), Person("1", "Kim"), 99)
        game = events._tell(game, scene, events._next(game))
        for happening in happenings.Happening.open_in(game):
            tap = book.taps_for(game, happening)[way]
            tap.carry_out(tap.terms(game, scene), game, scene)
        changes.append(ledger.purse_change(scene.postings))
    assert abs(statistics.mean(changes)) < bills.total(months.bills_due(state)) / 10
    assert max(changes) > 0 > min(changes)


async def test_an_event_is_about_a_players_character_even_if_a_hired_hand_is_better(books, own_table):
    await own_table("events", row("money +1", "Bribery", "No."))
    await books(f"""
        /crew add name:Ace skills:"Bribery 5"
        /crew add name:Wren player:kim skills:"Bribery 3"
        {TOLD}
        = shows Wren meets
    """)


async def test_a_table_with_closed_books_is_offered_no_stories(trader):
    await trader("/status\n= no-buttons event find\n/campaign rule solo value:on\n/status\n= buttons event")


@pytest.mark.wording
async def test_an_event_says_whether_it_was_in_jump_or_in_port(books, own_table):
    await own_table("events", "jump,,A cough,{crew} coughs.,,,,,,\nport,,Rain,It rains.,,,,,,")
    arrival = await books("/jump Halcyon")
    assert "What happened in jump?" in [each.label for each in arrival.card.controls]
    await books(f"{TOLD}\n= title On the way to Halcyon\n{TOLD}\n= title In port at Halcyon")


async def test_the_jumps_event_is_lost_once_a_day_has_passed(books, own_table):
    await own_table("events", "jump,,A cough,{crew} coughs.,,,,,,\nport,,Rain,It rains.,,,,,,")
    await books(f"/jump Halcyon\n/wait days:1\n{TOLD}\n= shows Rain\n/event\n= refused event_told")


async def test_an_empty_world_has_no_event_in_port(books, own_table):
    await own_table("events", "jump,,A cough,{crew} coughs.,,,,,,\nport,,Rain,It rains.,,,,,,")
    await books(f"/world edit name:Halcyon uwp:A788000-C\n/jump Halcyon\n{TOLD}\n= shows coughs\n/event\n= omits Rain")


async def test_an_event_is_settled_by_its_own_row(books, own_table):
    await own_table("events", f"{row('money +1')}\n{row('money -10').replace('Trouble', 'Worse')}")
    await books("dice 2 1 1\n/event\n= shows Worse\npress way:1\n= cash 983530")


async def test_days_that_the_stores_do_not_cover_are_refused_and_the_other_way_stays_open(books, own_table):
    await own_table("events", row("days 2"))
    await books(f"""
        /lsu set 0
        {TOLD}
        press way:1
        = refused not_enough_stores
        press way:2
        = date "001-1105"
    """)


async def test_an_event_names_the_day_on_which_it_is_over(books, own_table):
    await own_table("events", row("days 2"))
    await books(f"{TOLD}\npress way:1\n= shows It is 003-1105")


async def test_stores_are_left_alone_under_flat_life_support(books, own_table):
    await own_table("events", row("stores -10"))
    await books(
        f"/campaign rule life_support value:flat\n{TOLD}\n= omits LSU\npress way:1\n= state.vessel.ship.stores 3360"
    )


async def test_a_fight_that_cannot_begin_is_only_threats(books, own_table):
    await own_table("events", row("fight 2 Thug"))
    await books(TOLD)
    await books.line("/fight start foes:Guard ambush:crew")
    assert list((await books("/status\npress way:1")).summary["fight"]["foes"]) == ["Guard"]


async def test_stores_that_an_event_takes_stop_at_nothing(books, own_table):
    await own_table("events", row("stores -500"))
    await books(f"{TOLD}\npress way:1\n= state.vessel.ship.stores 0")


async def test_a_full_hold_gains_no_lot(books, own_table):
    await own_table("events", row("lot 3 Spares"))
    await books(f"/ship edit hold:2\n/cargo add name:Ore tons:2\n{TOLD}\npress way:1")
    assert [lot.name for lot in (await books.turn()).game.cargo] == ["Ore"]


async def test_a_lot_is_refused_only_once_the_books_have_no_room_for_it(books, own_table, monkeypatch):
    monkeypatch.setattr(limits, "LOTS", 1)
    await own_table("events", row("lot 3 Spares"))
    await books(f"""
        {TOLD}
        /cargo add name:Ore
        press way:1
        = refused campaign_full
        /cargo remove Ore
        /status
        press way:1
        = state.vessel.cargo.0.tons 3
    """)


async def test_one_character_is_enough_for_a_fight(books, own_table):
    await own_table("events", row("fight 2 Thug"))
    await books(f"/crew remove Dov\n{TOLD}")
    assert (await books.line("press way:1")).summary["fight"]


async def test_an_event_whose_row_is_gone_holds_up_nothing(books, own_table):
    await own_table("events", row("days 2"))
    await books(f"{TOLD}\n/wait days:1\n= refused event_open")
    await own_table("events", "port,,Rain,It rains.,,,,,,")
    await books('/wait days:1\n= date "002-1105"')


async def test_an_event_falls_to_the_one_who_is_left_when_its_character_is_gone(books, own_table):
    await own_table("events", row("wound 2D", "Pilot", "It is not."))
    await books(f"{TOLD}\n/crew remove Ilse\n/status\ndice 6 6 2 3\npress way:1")
    assert list((await books("/status")).summary["states"]) == ["Dov"]


async def test_a_check_of_a_characteristic_keeps_it_and_the_button_tells_both_endings(books, own_table):
    await own_table("events", row("days 2", "DEX 12+", "It is not. [flag]"))
    reply = await books(TOLD)
    assert re.search(r"% on DEX for 2 days; otherwise (?!2 days)", reply.text)
