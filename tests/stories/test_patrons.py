"""Test finding a patron, and the twist that comes with each job."""

import random
from dataclasses import replace

import pytest

from bot.dispatch import lookup
from rules.basics import limits
from rules.campaign import rulebook
from rules.engine.scene import Scene
from rules.money import rates
from rules.ship import cargo, tanks
from rules.state.campaign import Campaign
from rules.state.people import Person
from rules.state.vessel import Visit
from rules.stories import patrons, story_tables
from rules.trade import jobs
from rules.travel import routes
from rules.worlds import hexes
from tests.harness import SHARED, needs_shared
from tests.random_play import EDITIONS, SeededDice

PATRON = "Kind,Where,Patron,Job,Reason,Size,Banned at,Ending\nload,,a baker,Flour,{world} is hungry.,4,%s,{world} eats."
FOUND = "dice 6 6  1 1 1  1 1 1  2  3\n/job find"
TWIST = "any,,Weevils,{patron} sold you weevils.,Sieve it,,It takes a while. [money -50],,,"


@pytest.fixture
async def found(books, own_table):
    await books(f"/books table patrons file:{books.file('p.csv', PATRON % '')}")
    await own_table("twists", TWIST)
    return books


async def test_a_load_pays_a_multiple_of_its_room_and_twice_that_if_it_is_illegal_there(found):
    await found(f"""
        {FOUND}
        = state.jobs.0.pays 8000
        = state.jobs.0.tons 4
        = shows 018-1105
        = shows Halcyon is hungry
        = omits weevils
        /books table patrons file:{found.file("q.csv", PATRON % 5)}
        /wait days:7
        {FOUND}
        = jobs {{"Flour": "offered"}}
        = state.jobs.0.pays 16000
        press take
        = state.vessel.cargo.0.banned_at 5
    """)


async def test_a_player_gets_no_free_reroll(found):
    await found(f"""
        /campaign purser kim
        as kim
        {FOUND}
        /undo
        = refused undo_rolled_dice
        /job find
        = buttons take
        press pass
        /job find
        = jobs {{}}
        /wait days:6
        /job find
        /wait days:1
        dice 1 1
        /job find
        /job find
        = jobs {{}}
    """)


async def test_an_offer_lapses_as_the_ship_leaves_and_nobody_is_found_on_an_empty_world(found):
    await found(f"""
        {FOUND}
        /world edit Cinder uwp:E200000-0
        /jump Cinder
        = jobs {{}}
        = state.stories.twists []
        /job find
        = refused not_inhabited
    """)


async def test_only_the_referee_sees_a_twist_until_it_is_revealed(found):
    await found(f"{FOUND}\npress take\nas kim\npress peek\n= refused referee_only")
    for line in ("/job list", "/status", "/log show", "/log recap", "/log search weevils", "press why"):
        assert "sold you" not in (await found.line(line)).text
    await found("""
        as referee
        /jump Halcyon
        = cash 1007900
        press peek
        = private
        = shows weevils
        press twist
        = public
        as kim
        press way:1
        = cash 1003900
    """)


async def test_alone_a_twist_stays_hidden_until_the_ship_arrives(found):
    await found(f"""
        /campaign rule solo value:on
        {FOUND}
        = no-buttons peek
        press take
        /job list
        = no-selects peek
        /jump Halcyon
        = shows weevils
        = buttons way:1
    """)


def test_each_table_has_36_rows_or_more_that_a_referee_could_hand_back():
    for table in (story_tables.PATRONS, story_tables.TWISTS, story_tables.EVENTS):
        rows = table.in_force(Campaign())
        assert len(set(map(table.label, rows))) == len(rows) >= 36
        assert all(map(table.is_sound, rows))


@needs_shared("sectors")
@pytest.mark.parametrize(("edition", "design"), list(zip(EDITIONS, ("A", "A2", "S"), strict=True)))
async def test_every_job_on_a_real_sector_can_be_taken_and_done_on_time(game, edition, design):
    await game(f"/campaign start name:Dunlin ship:{design} cash:1MCr edition:{edition}\n/crew add name:Ilse")
    await game(f'/world import file:"{SHARED / "sectors" / "spinward-marches.tab"}"\n/books open')
    turn, rng = await game.turn(), random.Random(1)
    worlds = {world.id: world for world in await turn.worlds.all()}
    for here in rng.sample([world for world in worlds.values() if world.population], 34):
        state = turn.game.with_visit(Visit(here, since=turn.game.day))
        region = await lookup.region(replace(turn, stored=replace(turn.stored, game=state)))
        atlas = await turn.worlds.atlas(hexes.chart_around(state, here)[0])
        for _ in range(10):
            scene = Scene(rulebook.of(state), SeededDice(rng), Person("1", "Kim"), 9)
            offered = patrons.offer(state, scene, region)
            (job,) = offered.jobs
            jobs.require_able_to_take(offered, job)
            if job.to == here.id:
                continue
            stops = routes.plan(state, worlds[job.to], atlas)
            assert len(stops) <= 3
            assert stops[-1].day <= job.due
            assert all(stop.burnt <= tanks.capacity(state.ship) for stop in stops)
            if (
                job.tons
                and len(stops) == 2
                and not cargo.illegal_at(jobs.take(offered, scene, job).cargo, worlds[job.to])
            ):
                usual = job.tons * rates.price(state, "Freight", hexes.distance(state, worlds[job.to]))
                assert 1.5 <= job.pays / usual <= 4


async def test_a_job_that_is_done_has_an_ending_and_its_patron_can_come_back(found, own_table):
    await own_table("events", "port,,Thanks,{patron} sends bread.,,,,,,")
    await found(f"{FOUND}\npress take\n/event\n= shows Nothing happens")
    (job,) = (await found.turn()).game.jobs
    await found(f"""
        /jump Halcyon
        = jobs {{}}
        = shows Halcyon eats
        /wait days:1
        dice 1 1 1
        /event
        = shows {job.patron} sends bread
    """)


async def test_a_first_search_leaves_the_offer_that_an_event_brought(found, own_table):
    await own_table("events", "port,,A tip,Someone has work.,Listen,,Good. [job],,,")
    await found("""
        dice 1 1 1
        /event
        dice 1 1 1  1 1 1  2  3
        press way:1
        dice 1 1
        /job find
        = jobs {"Flour": "offered"}
        /wait days:7
        dice 1 1
        /job find
        = jobs {}
        = shows No longer on offer
    """)


@pytest.mark.parametrize(("level", "odds"), [(0, "42%"), (2, "72%")])
async def test_the_button_quotes_the_chance_of_finding_work(found, level, odds):
    home = await found(f'/crew edit name:Dov skills:"Streetwise {level}"\n/status')
    assert f"Find work ({odds})" in [each.label for each in home.card.controls]


async def test_a_search_says_until_when_it_stands(found):
    await found("dice 1 1\n/job find\n= shows 008-1105\n/job find\n= shows 008-1105")


async def test_an_offer_with_no_twist_lapses_too_when_the_ship_leaves(found, own_table):
    await own_table("twists", TWIST.replace("any", "task"))
    await found(f"{FOUND}\n/jump Halcyon\n= jobs {{}}")


async def test_a_load_is_offered_only_to_a_ship_with_room_for_the_least_of_it(found):
    await found("/ship edit hold:3\ndice 6 6\n/job find\n= jobs {}")
    await found(f'/undo\n/ship edit hold:4\n{FOUND}\n= jobs {{"Flour": "offered"}}')


async def test_no_job_leads_to_a_world_that_would_strand_the_ship(found):
    await found("/world remove Halcyon\ndice 6 6\n/job find\n= jobs {}")


@pytest.mark.parametrize("change", ["/status", "/ship edit jump:0"])
async def test_a_task_pays_its_size_in_thousands(found, change):
    await found(f"/books table patrons file:{found.file('t.csv', (PATRON % '').replace('load', 'task'))}\n{change}")
    await found.line("dice 6 6 1 1 1 1 1 1 1")
    await found.line("/job find")
    assert [job.pays for job in (await found.turn()).game.jobs] == [4000]


async def test_a_job_two_jumps_away_allows_for_the_stop_between(found):
    await found("""
        /world add name:Far uwp:A788895-C hex:0604
        /world add name:Farther uwp:A788895-C hex:0804
        dice 6 6  1 1 1  2 1 1  2  3
        /job find
        = shows Far is two jumps away, by way of Halcyon
        = state.jobs.0.pays 16000
        = shows 025-1105
    """)


async def test_nobody_looks_for_work_with_as_many_jobs_as_can_be_open(found):
    for number in range(limits.JOBS - 1):
        await found(f'/job add name:"Job {number}" pays:5')
    await found(f"{FOUND}\n/undo\n/job add name:Last pays:5\n/job find\n= refused")


async def test_a_twist_names_its_world_and_is_revealed_only_once(found, own_table):
    await own_table("twists", TWIST.replace("sold you weevils", "waits on {world}"))
    await found(f"""
        {FOUND}
        press take
        press peek
        = shows waits on Halcyon
        press twist
        = state.stories.twists []
    """)


async def test_a_job_can_be_for_one_ton_and_banned_everywhere(found):
    table = (PATRON % 0).replace(",4,", ",1,")
    await found(f"""
        /books table patrons file:{found.file("one.csv", table)}
        /ship edit hold:1
        {FOUND}
        = state.jobs.0.tons 1
        = state.jobs.0.pays 4000
    """)


@pytest.mark.parametrize(("kind", "limit"), [("load", "LOTS"), ("people", "PASSENGER_GROUPS")])
async def test_nothing_is_offered_that_the_books_have_no_line_for(found, monkeypatch, kind, limit):
    table = (PATRON % "").replace("load", kind).replace(",4,", ",1,")
    await found(f"/books table patrons file:{found.file('k.csv', table)}")
    await found("/cargo add name:Ore\n/passengers add name:Envoy class:low to:Halcyon")
    monkeypatch.setattr(limits, limit, 1)
    await found("dice 6 6\n/job find\n= jobs {}")


async def test_a_world_of_very_few_people_can_be_a_jobs_goal_and_an_empty_one_cannot(found):
    await found(f"/world edit Halcyon uwp:A788195-C\n{FOUND}\n= shows Halcyon\n/undo")
    await found("/world edit Halcyon uwp:A788000-C\ndice 6 6\n/job find\n= jobs {}")


async def test_the_stop_on_the_way_to_a_job_lasts_as_long_as_a_ship_must_stay(found):
    await found("""
        /world add name:Far uwp:A788895-C hex:0604
        /campaign rule turnaround value:7
        dice 6 6  1 1 1  2 1 1  2  3
        /job find
        = shows 039-1105
    """)
