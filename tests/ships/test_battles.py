"""Test fights between ships, piracy and prizes."""

import random
import re
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from bot.cards import fitting
from rules import ScriptedDice
from rules.battles import forecast, gunnery, standoffs
from rules.campaign import rulebook
from rules.dice import chance
from rules.engine import editions
from rules.engine.scene import Scene
from rules.state.people import Person
from rules.state.vessel import Turret
from tests.random_play import SeededDice

ARMED = '/ship arm turrets:"3 pulse, 2 beam" free:true'
CORSAIR = f"{ARMED}\ndice 4 4\n/encounter ship:pirate leg:outbound\npress fight"
TRADER = f"{ARMED}\ndice 4 4\n/encounter ship:A leg:outbound"
STRUCK = f"{TRADER}\ndice 1 1\npress attack"
MISS = "1 1"


async def test_sand_counts_against_lasers_and_not_missiles(ship):
    await ship(f"""
        /ship arm turrets:"2 missile, 1 pulse" free:true
        dice 4 4
        /encounter ship:M leg:outbound
        dice 6 6
        press attack
        dice 3 3 1 1 1 1  3 3 1 2  {MISS}
        press fire
        = totals 8 8 9 2 7
        = foe.hull 230
    """)


async def test_evading_costs_both_sides_and_a_turret_with_nobody_is_silent(ship):
    await ship(f"""
        /crew edit name:Tam where:ashore
        {CORSAIR}
        dice 3 3  3 3  2 2
        press evade
        = throws [[7, 8, false], [7, 8, false], [7, 8, false]]
    """)


async def test_a_failed_run_lets_only_the_foe_fire_and_a_hull_hit_wounds_someone(ship):
    await ship(f"""
        {CORSAIR}
        dice {MISS}  6 6 6 6  2 1 2  2  4  3 3
        press run
        = hull 60
        = damage ["hull"]
        = wounds {{"Tam": [7, 7, 1]}}
        dice 6 6
        press run
        = foe null
    """)


async def test_on_stops_at_the_first_hit_or_after_ten_rounds(ship):
    await ship(f"""
        {CORSAIR}
        dice {f"{MISS} " * 40}
        press on
        = state.vessel.visit.standoff.rounds 10
        dice {f"6 6 6 6 {MISS} {MISS} {MISS} " * 2}  6
        press on
        = foe {{"hull": 120, "damage": ["plant"], "struck": true}}
    """)


async def test_without_the_plant_lasers_are_silent_and_without_the_drive_there_is_no_evading(ship):
    await ship(f"""
        {CORSAIR}
        pick damage Power plant
        pick damage Manoeuvre
        = no-buttons evade run
        press evade
        = refused part_needed
        dice {MISS} {MISS}
        press fire
    """)


async def test_a_ship_at_nothing_is_caught_with_every_part_failed(ship):
    await ship(f"""
        /ship edit tons:20
        dice 4 4
        /encounter ship:pirate
        press fight
        dice 6 6 6 6  {MISS}
        press fire
        = hull 0
        = damage ["hull", "manoeuvre", "jump", "plant"]
        = no-buttons fire
        press plunder
        = cash 0
    """)


async def test_a_faster_ship_that_loses_its_nerve_gets_away_and_the_crew_stay_wanted(in_port):
    await in_port(f"""
        /ship buy ship:S name:Wren
        {TRADER}
        = no-buttons attack
        /world edit uwp:C788895-C
        dice 4 4
        /encounter ship:S
        dice 3 4
        press attack
        = foe null
        press attack
        = refused
        /ship board Wren
        dice 4 4
        /encounter ship:T
        = buttons run comply fight
        /ship edit wanted:false
        = state.are_pirates false
    """)


async def test_an_attack_lapses_at_the_next_encounter_and_needs_the_referee(ship):
    await ship(f"""
        dice 4 4
        /encounter ship:A
        = no-buttons attack
        {TRADER}
        /campaign purser kim
        as kim
        press attack
        = buttons approve
        = foe null
        as referee
        dice 1 1
        /encounter leg:to-gas-giant
        press attack
        = refused
    """)


async def test_a_secret_meeting_can_be_attacked_once_it_is_revealed(ship):
    await ship(f"{TRADER} secret:true\n= no-buttons attack\npress reveal\n= buttons attack")


async def test_loot_fills_what_room_there_is_and_the_ship_is_held_until_the_meeting_ends(ship):
    await ship(f"""
        /cargo add name:Ore tons:75
        {STRUCK}
        as kim
        /money deposit 5
        = refused
        as referee
        dice 6 6 6 6
        press loot
        = posted [["purse", 120000, "prizes"]]
        = hold 82
        = state.vessel.cargo.1.value 35000
        press release
        = foe null
        = ships {{}}
    """)


async def test_a_prize_of_no_type_gets_figures_from_its_tons_and_a_name_of_its_own(ship):
    await ship(f"""
        {CORSAIR}
        press won
        press prize
        {CORSAIR}
        press won
        press prize
        = ships {{"Corsair": "Tessaly", "Corsair 2": "Tessaly"}}
        /ship board Corsair 2
        = fuel 80
        = lsu 480
        = hull 160
    """)
    design = (await ship.state())[0].ship.design
    assert (design.hold, design.value, design.armour, len(design.turrets)) == (100, 120_000_000, 4, 2)


async def test_selling_a_prize_needs_the_referee(ship):
    await ship(f"""
        {STRUCK}
        press prize
        /world edit uwp:B564775-9
        /campaign purser kim
        as kim
        dice 3 4
        /ship sell Free Trader
        press sell
        = ships {{"Free Trader": "Tessaly"}}
        as referee
        press approve
        = posted [["purse", 2224800, "prizes"]]
    """)


async def test_a_round_from_a_card_that_is_out_of_date_shows_what_has_changed(ship):
    await ship(f"{CORSAIR}\n/crew edit name:Tam where:ashore\npress fire\n= refused terms_changed")


def fought_out(game, dice):
    """Fire by the real actions until a fight ends, and tell whether the foe struck."""
    book = rulebook.of(game)
    while taps := [tap for each in book.open_decisions(game) for tap in book.taps_for(game, each) if tap.key == "on"]:
        scene = Scene(book, dice, Person("1", "Kim"), 99)
        game = taps[0].carry_out(taps[0].terms(game, scene), game, scene)
    return game.visit.standoff is not None and game.visit.standoff.answer == "struck"


@pytest.mark.parametrize(
    ("own", "foe"), [("3 pulse, 2 beam", "pirate"), ("1 pulse", "AP"), ("1 missile, 1 sand", "SP")]
)
async def test_the_quoted_chance_is_within_five_points_of_2000_real_fights(ship, own, foe):
    await ship(f'/ship arm turrets:"{own}" free:true\ndice 4 4\n/encounter ship:{foe}')
    quoted = int(re.search(r"about (\d+)% to win", (await ship("press fight")).text)[1])
    game, dice = (await ship.state())[0], SeededDice(random.Random(1))
    assert abs(quoted - sum(fought_out(game, dice) for _ in range(2000)) / 20) <= 5


async def test_two_ships_that_cannot_hurt_each_other_have_a_forecast_too(ship):
    await ship("/ship arm armour:99 free:true\ndice 4 4\n/encounter ship:pirate")
    game = (await ship.state())[0]
    assert forecast.of(*standoffs.sides(game, game.visit.standoff.foe), editions.of(game)) == forecast.Forecast(0, 0)


async def test_a_round_with_hits_and_a_wound_is_one_card_that_fits_a_phone(ship):
    broadsides = "dice 6 6 6 6 6 6 6  6 6 6 6  6 6 6"
    await ship(f"/cargo add name:Ore\n{CORSAIR}\n{broadsides}  5\npress fire")
    card = (await ship(f"{broadsides}  2 1 3 3  4  4  6 6\npress fire")).card
    assert card.standing == "live"
    assert len(fitting.fitted(card)) == 1


@pytest.mark.wording
async def test_the_plunder_of_an_empty_ship_is_stated_as_nothing(ship):
    await ship(f"""
        /ship edit tons:20
        /money add amount:-100000000
        dice 4 4
        /encounter ship:pirate
        press fight
        dice 6 6 6 6  {MISS}
        press fire
        = says they take nothing
    """)


@pytest.mark.parametrize("turret", [Turret("pulse", 1), Turret("beam", 3), Turret("missile", 2)])
async def test_the_forecasts_volleys_have_the_damage_of_real_shots(ship, turret):
    shot, target = gunnery.Shot(turret, "", 1), replace((await ship.state())[0].ship.design, armour=4)
    real = chance.outcomes(lambda dice: gunnery.fire(dice, shot, target)[0])
    drawn = Counter(forecast._damage(shot, target))
    assert all(abs(drawn[points] - share * forecast.DRAWN) <= 1 for points, share in real.items())


async def test_a_hit_that_armour_stops_does_no_damage(ship):
    await ship(f"""
        /ship arm turrets:"1 pulse" free:true
        dice 4 4
        /encounter ship:pirate
        press fight
        dice 2 2 1 1  {MISS} {MISS}
        press fire
        = throws.0.passed true
        = foe.hull 160
    """)


async def test_a_foe_without_its_drive_cannot_get_away_from_a_ship_without_one(ship):
    await ship(CORSAIR)
    game = (await ship.state())[0]
    crew, foe = standoffs.sides(game, game.visit.standoff.foe)
    adrift = frozenset(["manoeuvre"])
    pairs = product((crew, crew._replace(failed=adrift)), (foe, foe._replace(failed=adrift)))
    endings = [gunnery.throw_nerve(ScriptedDice([1, 1]), *pair, []) for pair in pairs]
    assert endings == ["flees", "strikes", "flees", "strikes"]


@pytest.mark.parametrize(("face", "victim"), [(1, "Ilse"), (2, "Tam"), (3, "Oda"), (4, "Ilse")])
async def test_a_hit_on_the_hull_wounds_the_crew_in_their_order(ship, face, victim):
    reply = await ship(f"/crew add name:Oda\n{CORSAIR}\ndice {MISS}  6 6 6 6  2 1 2  2  {face}  3 3\npress run")
    assert list(reply.summary["wounds"]) == [victim]


@pytest.mark.parametrize(("skill", "dodge"), [("Pilot-0", -1), ("Pilot-3", -3)])
async def test_evading_takes_the_best_pilots_skill_off_the_foes_shots_and_at_least_one(ship, skill, dodge):
    await ship(f"/crew edit name:Tam skills:Pilot-0\n/crew edit name:Ilse skills:{skill}\n{CORSAIR}")
    straight = await ship(f"dice {MISS} {MISS} {MISS} {MISS}\npress fire")
    evading = await ship(f"dice {MISS} {MISS} {MISS} {MISS}\npress evade")
    assert evading.throws[-1]["total"] - straight.throws[-1]["total"] == dodge


@pytest.mark.wording
async def test_a_rounds_card_tells_what_was_done_and_who_mans_the_guns(ship):
    await ship(f"""
        {CORSAIR}
        = says Round 1:
        = says Guns: Tam 3 pulse, Ilse 2 beam
        = says Marigold: hull
        dice {MISS} {MISS} {MISS} {MISS}
        press fire
        = title The Marigold does 0 damage, and takes 0
        = hides rounds
        = says Round 2:
        = throws.0.label "Tam, 3 pulse"
        dice {MISS} {MISS} {MISS} {MISS}
        press evade
        = title evades, does 0 damage
        dice {MISS} {MISS} {MISS}
        press run
        = title cannot get away
        dice {f"6 6 6 6 {MISS} {MISS} {MISS} " * 2}  2  1 1
        press on
        = says in 2 rounds
        = title loses its nerve, and gets away
    """)


async def test_loot_is_quoted_and_found_by_the_points_thrown(ship):
    await ship(f"""
        {STRUCK}
        = shows Cr20,000-120,000
        = shows 60 tons
        = shows Cr2,224,800
        dice 1 2 2 2
        press loot
        = posted [["purse", 30000, "prizes"]]
        = hold 20
    """)


async def test_loot_that_does_not_fit_is_left(ship):
    await ship(f"/cargo add name:Ore tons:75\n{STRUCK}\ndice 1 1 2 2\npress loot\n= shows 13 tons\n/undo")
    await ship("/cargo edit name:Ore tons:82\n/status\ndice 1 1 2 2\npress loot\n= hold 82")
