"""Test running, complying and fighting, and what the referee then settles."""

from fractions import Fraction
from itertools import product

import pytest

from bot.operations import port_card
from rules.basics import formatting

PIRATE = "dice 4 4\n/encounter ship:pirate"
CAUGHT = f"{PIRATE}\npress comply"
HUNTED = "/ship edit wanted:true\ndice 4 4\n/encounter ship:T"


@pytest.mark.parametrize(("setting", "leg", "modifier"), [
    ("/ship edit g:1", "outbound", -1), ("/ship edit g:1", "inbound", -3), ("/ship edit g:4", "to-gas-giant", 3),
    ("/ship edit g:3", "from-gas-giant", 3), ("/crew edit name:Ilse where:frozen", "outbound", -7),
])  # fmt: skip
async def test_the_odds_of_running_equal_an_enumeration(laden, setting, leg, modifier):
    card = await laden(f"{setting}\n{PIRATE} leg:{leg}")
    escapes = 0
    for one, other in product(range(1, 7), repeat=2):
        gets_away = one + other + modifier >= 8
        reply = await laden(f"dice {one} {other} {'' if gets_away else 1}\npress run")
        assert reply.throws[0]["total"] == one + other + modifier
        escapes += reply.throws[0]["passed"]
        await laden("/undo")
    assert f"Run: {formatting.percent(Fraction(escapes, 36))} " in card.text


async def test_a_ship_of_unknown_g_is_a_match(game):
    await game(f"/campaign start name:M staterooms:2\n/crew add name:A skills:Pilot-1\n{PIRATE} leg:outbound")
    await game("dice 3 4\npress run\n= throws [[8, 8, true]]")


@pytest.mark.parametrize(("face", "part"), list(enumerate(["hull", "hull", "hull", "manoeuvre", "jump", "plant"], 1)))
async def test_a_failed_run_takes_one_hit_and_cannot_be_tried_again(laden, face, part):
    await laden(f"""
        {PIRATE}
        dice 1 2 {face}
        press run
        = damage ["{part}"]
        = buttons comply fight
        = no-buttons run
        press run
        = refused choice_settled
    """)


async def test_a_ship_cannot_run_without_its_manoeuvre_drive(laden):
    await laden(f"{PIRATE}\n/ship damage part:manoeuvre\npress run\n= refused part_needed\n/status\n= no-buttons run")


@pytest.mark.parametrize(("line", "faces", "is_hostile"), [
    ("/encounter ship:C port:C", "1 2  3 3", True), ("/encounter ship:C port:C", "1 2  1 2", False),
    ("/encounter ship:A port:C", "1 1", True), ("/encounter ship:A port:C", "4 4", False),
])  # fmt: skip
async def test_only_a_ship_that_attacks_must_be_answered(laden, line, faces, is_hostile):
    assert ("comply" in (await laden(f"dice {faces}\n{line}")).buttons) == is_hostile


async def test_a_secret_opens_the_decision_when_it_is_revealed(laden):
    await laden(f"{PIRATE} secret:true\n= no-buttons run\n/status\n= no-buttons run\npress reveal\n= buttons run")


async def test_a_hostile_ship_holds_the_crew_from_the_moment_that_it_is_met(laden):
    await laden(f"""
        {PIRATE}
        as kim
        /money deposit 5
        = refused referee_only
        /log note text:Uh-oh
        /status
        = buttons run comply fight
        = no-buttons market
    """)


@pytest.mark.parametrize("line", ["/jump Halcyon force:true", "dice 4 4\n/encounter ship:A leg:outbound"])
async def test_it_lapses_when_the_ship_leaves_or_meets_another(laden, line):
    await laden(f"{PIRATE}\n{line}\n/status\n= no-buttons run comply\npress comply\n= refused")


async def test_a_fight_that_the_table_plays_shows_both_ships_and_the_crew(laden):
    await laden(
        "/campaign delete\npress confirm\n/campaign start name:M staterooms:4\n/crew add name:Ilse skills:Pilot-3"
    )
    await laden(
        f"{PIRATE}\npress fight\n= no-buttons fire\n= shows 400 tons\n= shows Ilse 3\npress won\n= buttons loot"
    )


@pytest.mark.parametrize("how", [PIRATE, CAUGHT, f"{PIRATE}\npress fight", f"{PIRATE}\ndice 1 2 1\npress run"])
async def test_a_held_crew_can_hide_nothing(laden, how):
    await laden(f"/campaign purser sam\n{how}\nas sam")
    before = await laden.state()
    for line in (
        "/money deposit 5", "/money spend 5", "/customs", "/trade sell Textiles", "/trade buy",
        "/encounter leg:outbound", "/crew edit name:Dov where:ashore",
    ):  # fmt: skip
        await laden(f"{line}\n= refused referee_only")
    for line in (
        "/money pay amount:5", "/money send amount:9k to:Halcyon jumps:1", "/money passages buy",
        "/cargo remove Textiles", "/cargo edit name:Textiles where:dockside", "/wait 1", "/jump Halcyon",
        "/ship overhaul",
    ):  # fmt: skip
        await laden(f"{line}\n= pings referee\npress approve\n= refused referee_only\npress decline")
    assert await laden.state() == before


async def test_a_caught_crew_cannot_undo_and_only_the_referee_approves_a_request(laden):
    await laden(f"""
        /campaign purser sam
        /campaign access players
        as kim
        /money pay amount:9000 who:Ilse
        as referee
        {PIRATE}
        as sam
        press comply
        /undo
        = refused referee_only
        press approve
        = refused referee_only
        as referee
        press approve
        = wallets.Ilse 9000
    """)


async def test_a_caught_crew_can_still_roll_and_the_referee_do_anything(laden):
    await laden(f"{CAUGHT}\nas kim\ndice 3 3\n/check Pilot\n/log note Ouch\nas referee\n/money add 5\n/wait 1")
    await laden("dice 4 4\n/encounter ship:A\n/status\n= buttons plunder")


async def test_plunder_takes_the_purse_and_the_hold_and_one_undo_gives_them_back(laden):
    await laden(CAUGHT)
    before = await laden.state()
    await laden("""
        press plunder
        = posted [["purse", -899500, "losses"]]
        = cargo {"Tea": "dockside"}
        = wallets.Dov 500
        = damage []
        as kim
        /money withdraw 100000
        /undo
        as referee
        /undo
    """)
    assert await laden.state() == before


async def test_plunder_leaves_a_debt_as_it_is(laden):
    await laden(f"/money add amount:-900000 debt:true\n{CAUGHT}\npress plunder\n= cash -500")


async def test_a_job_whose_freight_is_lost_fails_and_keeps_its_advance(laden):
    await laden(f"""
        /job add name:Grain pays:9000 to:Halcyon advance:1000 tons:1 people:1 taken:true
        /job add name:Envoy pays:700 to:Halcyon people:1 taken:true
        {CAUGHT}
        press plunder
        = jobs {{"Envoy": "taken"}}
        = passengers.middle 1
        = arrears 0
    """)


async def test_the_referee_adds_damage_before_settling(laden):
    await laden(f"""
        {CAUGHT}
        pick damage Power plant
        = buttons spare
        pick damage Hull
        press spare
        = damage ["hull", "plant"]
        = cash 899500
    """)


async def test_a_settlement_whose_loot_has_changed_is_refused(laden):
    await laden(f"{CAUGHT}\n/money add 5\npress plunder\n= refused")


async def test_a_patrol_seizes_the_ship_and_only_the_referee_wakes_the_crew(laden):
    await laden(f"""
        /ship edit low_berths:0
        {HUNTED}
        press comply
        press seize
        = crew {{"Ilse": "frozen", "Dov": "frozen"}}
        = cash 0
        = weekly 0
        = shows Cr22,248,000
        = pings kim sam
        as kim
        /crew edit name:Ilse where:aboard
        = refused referee_only
        as referee
        /status
        dice 3 3
        pick wake Ilse
        = crew.Ilse "aboard"
    """)


async def test_a_settlement_ends_an_open_inspection(laden):
    await laden(f"""
        dice 2 2 4 4
        /customs
        {PIRATE} secret:true
        press reveal
        press comply
        press plunder
        = state.vessel.inspection null
    """)


async def test_a_trial_run_does_not_hold_a_new_campaign(game):
    await game(f"{CAUGHT}\n/campaign start name:M ship:A\n= state.vessel.visit.standoff null")


async def test_what_there_is_to_lose_counts_freight_jobs_and_sleepers(laden):
    await laden(f"""
        /job add name:Grain pays:9000 to:Halcyon advance:1000 tons:1 taken:true
        /cargo add name:Mail to:Halcyon pays:70
        /crew edit name:Dov where:frozen
        {PIRATE}
        = shows Cr30,000
        = shows Cr8,070
        = shows 2 crew
    """)


async def test_plunder_takes_the_last_credit_as_its_card_said(laden):
    await laden(f"/money deposit 899499\n{CAUGHT}\n= shows Cr1 \n= shows Textiles\npress plunder\n= cash 0")


async def test_the_port_card_of_a_held_ship_offers_no_business(laden):
    assert (await port_card.without_a_result(await laden.turn(), [])).controls
    await laden(PIRATE)
    assert not (await port_card.without_a_result(await laden.turn(), [])).controls
