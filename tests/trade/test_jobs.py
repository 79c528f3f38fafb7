"""Test jobs, from the offer to the payment."""

import pytest

from rules.basics import limits
from rules.trade import prospects
from rules.trade.prospects import JobOutlook
from tests.random_play import EDITIONS

GRAIN = "/job add name:Grain pays:60000 to:Halcyon due:10 advance:10000 tons:20 people:2"
HEIR = "/job add name:Heir pays:9001 due:2 advance:1000 taken:true"


@pytest.mark.parametrize(("days", "late", "paid"), [
    (2, "half", 8001), (3, "half", 3501), (3, "full", 8001), (3, "nothing", 0),
])  # fmt: skip
async def test_a_job_pays_by_its_deadline_less_the_advance(books, days, late, paid):
    await books(f"{HEIR} late:{late}\n/wait {days}\n/job done Heir\n= cash {1_001_000 + paid}\n= jobs {{}}")


async def test_an_advance_above_the_late_payment_is_kept(books):
    await books("/job add name:A pays:100 advance:80 due:0 taken:true\n/wait 1\n/job done A\n= cash 1000080")


async def test_the_referee_names_another_sum(books):
    await books(f'{HEIR}\n/job done name:heir pays:77\n= posted [["purse", 77, "jobs"]]\n/job done Heir\n= refused')


@pytest.mark.parametrize("due", ["14", "14 days", "in 2 weeks", "2w", "015-1105"])
async def test_a_deadline_is_read_as_people_type_it(books, due):
    await books(f'/job add name:A pays:1 due:"{due}"')
    state, _ = await books.state()
    assert state.jobs[0].due == state.day + 14


@pytest.mark.parametrize(("terms", "code"), [
    ("due:-1", "due_date_past"), ("due:365-1104", "due_date_past"), ("advance:101", "advance_too_large"),
    ("to:Nowhere", "unknown_world"), ("tons:1", "destination_needed"), ("people:1 to:Tessaly", "already_there"),
    ("tons:83 to:Halcyon taken:true", "hold_full"), ("people:9 to:Halcyon taken:true", "no_berths"),
])  # fmt: skip
async def test_bad_terms_are_refused(books, terms, code):
    await books(f"/job add name:A pays:100 {terms}\n= refused {code}")


async def test_names_are_not_shared_and_jobs_are_limited(books):
    await books("\n".join(f"/job add name:J{number} pays:1" for number in range(limits.JOBS - 1)))
    await books("/job add name:j1 pays:1\n= refused name_taken")
    await books("/job add name:A pays:1\n/job add name:B pays:1\n= refused campaign_full")
    assert (await books("/job list")).card.has_room


async def test_with_the_books_closed_a_job_can_carry_nothing(trader):
    await trader(f"""
        /job add name:Ore pays:1 to:Brisk tons:1
        = refused
        {HEIR}
        press done
        = cash 159001
        = profit null
    """)


async def test_a_job_needs_a_purse(game):
    await game("/job add name:A pays:1\n= refused")


@pytest.mark.parametrize("edition", EDITIONS)
async def test_a_load_takes_room_and_stores_and_pays_at_its_own_world_only(books, edition):
    await books(f"/campaign rule name:edition value:{edition}")
    weekly = (await books("/passengers add name:Two class:middle count:2")).summary["weekly"]
    await books("/undo")
    await books(f"{GRAIN}\npress take\n= hold 20\n= weekly {weekly}\n/job done Grain\n= refused job_not_delivered")
    await books.line("/jump to:Halcyon now:true")
    await books("/status\n= jobs {}\n= hold 0\n= passengers.middle 0")
    assert [row["Credits"] for row in await books.ledger() if row["Category"] == "jobs"] == ["10000", "50000"]


async def test_a_load_stays_aboard_at_another_world(books):
    await books(f'{GRAIN} taken:true\n/jump Cinder\n= jobs.Grain "taken"\n= hold 20\n= passengers.middle 2')


@pytest.mark.parametrize("line", ["/job drop Grain", "/cargo remove Grain", "/passengers remove"])
async def test_dropping_a_job_or_its_load_returns_the_advance(books, line):
    await books(f"{GRAIN} taken:true\n{line}\n= jobs {{}}\n= cash 1000000\n= hold 0\n= passengers.middle 0")


async def test_an_advance_that_was_banked_becomes_arrears(books):
    await books(f"{HEIR}\n/money deposit 1001000\n/job drop Heir\n= arrears 1000")


async def test_passing_costs_nothing_and_closes_the_offer(books):
    await books(f"{GRAIN}\npress pass\n= jobs {{}}\n= cash 1000000\npress take\n= refused")


async def test_a_subsidy_takes_nothing_of_a_job(books):
    await books(f"/books open subsidized:true\n{HEIR}\npress done\n= cash 1009001")


async def test_a_job_is_posted_by_forms(books):
    await books("""
        /job list
        press post
        fill name:Grain pays:60k to:halcyon due:10 advance:10k
        press terms
        fill tons:20 people:2 patron:@everyone late:nothing
        = pings
        press take
        = hold 20
        = passengers.middle 2
        = cash 1010000
        = state.jobs.0.late "nothing"
    """)


async def test_a_deadline_shows_at_home_and_when_the_clock_passes_it(books):
    await books(f"{HEIR}\n/status\n= shows 003-1105\n/wait 2\n= omits Heir\n/wait 5\n= shows Heir")


async def test_the_jump_select_and_where_next_know_the_jobs(books):
    await books("/job add name:Heir pays:777000 to:Halcyon due:8 late:nothing taken:true")
    jump = next(button for button in (await books("/status")).card.controls if button.key == "jump")
    assert jump.items[0].label == "Halcyon"
    assert "Heir" in str(jump.items[0])
    text = (await books("/trade next\n= shows 777,000\n= shows Heir")).text
    assert text.index("Halcyon") < text.index("Cinder")


async def test_the_recap_tells_of_jobs(books):
    await books(f"as kim\n/log note a\nas referee\n{HEIR}\n/wait 3\nas kim\n/log recap\n= shows Heir")


async def test_a_campaign_that_never_trades(books):
    await books(f"""
        /books open payments:0
        /money add amount:200k kind:capital memo:Loan
        /books bill name:Loan amount:110k payments:2
        {GRAIN}
        press take
        /job add name:Heir pays:40k to:Halcyon due:3
        press take
        /job add name:Survey pays:9k advance:3k
        press take
        /status
        pick jump Halcyon
        press done
        /job list
        pick job Survey
        press drop
        = jobs {{}}
        = profit 79900
        /money show
        press payout
        fill amount:10k
        press divide
        /money pay 10k
        = wallets {{"Ilse": 10000, "Dov": 10000}}
        = profit 79900
    """)


async def test_a_job_can_fill_the_ship_and_pay_all_in_advance(books):
    await books(
        "/job add name:A pays:100 advance:100 to:Halcyon tons:82 people:8 taken:true\n= hold 82\n= cash 1000100"
    )


async def test_illegal_freight_is_paid_for_only_when_it_lands(books):
    await books(f"""
        {GRAIN} taken:true
        /cargo edit name:Grain banned_at:1
        /jump Halcyon
        = jobs.Grain "taken"
        = passengers.middle 0
        dice 1 2 4 4
        /customs
        /job drop Grain
        = refused inspection_open
        /undo
        dice 6 6
        /customs
        = jobs {{}}
        = posted [["purse", 50000, "jobs"]]
    """)


async def test_an_arrival_names_only_the_offers_for_that_world(books):
    await books("/job add name:Heir pays:1 to:Halcyon\n/job add name:Survey pays:1 to:Cinder")
    await books("/jump Halcyon\n= shows Heir\n= omits Survey")


async def outlooks(game):
    """Return what a jump to each world means for the jobs, by the world's name."""
    state, worlds = await game.state()
    return {world.name: prospects._job_outlook(state, world, worlds) for world in worlds}


@pytest.mark.parametrize(("due", "lost"), [(27, 0), (28, 400), (41, 400), (42, 0)])
async def test_a_detour_loses_what_a_deadline_that_could_be_met_is_worth(books, due, lost):
    # With a week in each port, Far is reached on day 28 by way of Halcyon, and on day 42 by way of Cinder.
    await books("/campaign rule turnaround value:7\n/world add name:Far uwp:A788895-C hex:0605")
    await books(f"/job add name:Heir pays:800 to:Far due:{due} taken:true")
    found = await outlooks(books)
    assert found["Halcyon"] == JobOutlook(0, 0)
    assert found["Cinder"] == JobOutlook(0, lost, ("Heir",) if lost else ())


@pytest.mark.parametrize(("due", "pay", "missed"), [(14, 700, ()), (13, 300, ("Heir",))])
async def test_a_jump_to_a_jobs_world_counts_its_pay_on_the_day_of_arrival(books, due, pay, missed):
    await books(f"""
        /campaign rule turnaround value:7
        /job add name:Heir pays:800 advance:100 to:Halcyon due:{due} taken:true
        /job add name:Ore pays:5 to:Halcyon
        /job add name:Tea pays:5 to:Cinder
        /job add name:Anywhere pays:5 taken:true
    """)
    assert (await outlooks(books))["Halcyon"] == JobOutlook(pay, 0, missed, ("Ore",))
