"""Test a ship in deep space: its home card, cold sleep, the call for help and the rescue."""

import re

import pytest

ADRIFT = "/cargo remove Tea\n/jump 0406"
FROZEN = "/crew edit name:Ilse where:frozen"


@pytest.mark.parametrize(("stores", "order"), [(480, ["21 days", "1,6"]), (4, ["14 days", "21 days"])])
async def test_the_home_card_leads_with_what_runs_out_first(laden, stores, order):
    reply = await laden(f"{ADRIFT}\n/lsu set {stores}\n/status\n= shows Tessaly\n= shows 22.5 tons\n= shows 45 tons")
    assert all(days in step.text for days, step in zip(order, reply.card.steps, strict=False))


@pytest.mark.parametrize("setting", [
    "", "/lsu set 0", "/ship edit fuel:30\n/lsu set 1", "/campaign rule damage value:enforced\n/ship damage part:jump",
])  # fmt: skip
async def test_no_command_is_suggested_that_deep_space_refuses(laden, setting):
    await laden(f"{ADRIFT}\n{setting}")
    told = [(await laden.line(line)).text for line in ("/status", "/ship distress", "/wait 900", "/jump Tessaly")]
    assert not re.search(r"/lsu buy|/ship (refuel|repair)|/money withdraw", " ".join(told[:3]))
    assert "/ship refuel" not in told[3]


async def test_a_frozen_character_uses_a_berth_and_no_stores_and_is_paid(laden):
    await laden(f"""
        /ship edit low_berths:1
        {FROZEN}
        = weekly 1
        /crew edit name:Dov where:frozen
        = refused no_berths
        /passengers add name:Zed class:low
        = refused no_berths
        /customs who:Ilse
        = refused not_aboard
        /wait 28
        = wallets.Ilse 7200
    """)


async def test_flat_life_support_counts_a_sleeper_as_a_low_berth(laden):
    await laden(f"/campaign rule life_support value:flat\n/wait 28\n{FROZEN}\n/wait 28")
    awake, frozen = [int(row["Credits"]) for row in await laden.ledger() if row["Category"] == "life support"]
    assert frozen - awake == 4000 - 200


async def test_the_freeze_button_is_for_ones_own_character(laden):
    await laden(f"""
        {ADRIFT}
        /status
        press freeze
        = refused nobody_aboard
        as sam
        press freeze
        = crew {{"Ilse": "aboard", "Dov": "frozen"}}
        as kim
        /status
        pick wake Dov
        = refused not_your_character
    """)


@pytest.mark.parametrize(
    ("medic", "faces", "tone"), [("Ilse", "2 2", "bad"), ("Dov", "2 2", "good"), ("Dov", "1 2", "bad")]
)
async def test_waking_throws_as_for_a_low_passenger_and_removes_nobody(laden, medic, faces, tone):
    await laden(f"/crew edit name:{medic} skills:Medic-2\n{FROZEN}")
    where = "aboard" if tone == "good" else "dead"
    await laden(f'dice {faces}\n/crew edit name:Ilse where:aboard\n= tone {tone}\n= crew.Ilse "{where}"')


async def test_a_refused_edit_throws_nothing(laden):
    await laden(f"{FROZEN}\n/crew edit name:Ilse where:aboard rename:Dov\n= refused name_taken")


async def test_sleepers_travel_with_the_ship(laden):
    await laden(f"/cargo remove Tea\n{FROZEN}\n/crew edit name:Dov where:frozen\n/status\npick jump Halcyon")
    await laden('dice 3 3\npick wake Dov\n= world "Halcyon"\n= crew.Dov "aboard"')


@pytest.mark.parametrize(("hex", "heard"), [("0406", "103-1108"), ("0407", "198-1111")])
async def test_a_call_for_help_takes_years_and_throws_nothing(laden, hex, heard):
    await laden(f"/jump {hex} force:true\n/status\npress distress\n= shows Tessaly\n= shows {heard}")


async def test_a_rescue_passes_empty_stores_delivers_and_then_bills(laden):
    await laden(f"""
        /cargo add name:Mail tons:1 to:Halcyon pays:700
        {ADRIFT}
        /lsu set 1
        /money add -899400
        /status
        press rescue
        fill to:Halcyon days:10 cost:700
        = world "Halcyon"
        = date "018-1105"
        = posted [["purse", 700, "freight"], ["purse", -700, "losses"]]
        /undo
        /ship rescue to:Halcyon days:0 cost:701
        = arrears 701
    """)


async def test_a_rescue_is_to_another_world(laden):
    await laden("/ship rescue to:Tessaly days:1\n= refused already_there")


async def test_a_sleeper_makes_no_checks(laden):
    await laden(f"{FROZEN}\nas kim\n/check Pilot\n= refused frozen")


async def test_freezing_the_last_medic_warns_of_the_other_sleepers(laden):
    await laden(f"/crew edit name:Dov skills:Medic-2\n{FROZEN}\n= shows 8%\n= omits ⚠️")
    await laden("/crew edit name:Dov where:frozen\n= shows 17%\n= shows ⚠️")


async def test_a_request_to_jump_from_too_close_gives_the_odds(laden):
    await laden("/cargo remove Tea\n/campaign access players\nas kim\n/jump Halcyon inside:100\n= shows 42%")


async def test_the_dead_do_nothing_until_a_referee_brings_them_back(laden):
    await laden("""
        /crew edit name:Dov where:frozen
        dice 1 1
        /crew edit name:Dov where:aboard
        = crew.Dov "dead"
        = pings sam
        /money pay 100
        = wallets {"Ilse": 100, "Dov": 500}
        /arrest who:Dov
        = refused out_of_reach
        as sam
        /check DEX
        = refused dead
        /money spend 1
        = refused dead
        /crew edit name:Dov where:aboard
        = refused referee_only
        as referee
        /crew edit name:Dov where:aboard
        = crew.Dov "aboard"
        = weekly 2
    """)


async def test_a_tap_asks_before_a_jump_that_strands_the_ship_and_home_then_offers_a_rescue(books):
    await books("""
        /ship edit fuel:26
        /status
        pick jump Cinder
        = world "Tessaly"
        press confirm
        = world "Cinder"
        /status
        = buttons rescue
    """)
