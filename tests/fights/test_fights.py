"""Check the course of a fight: its turns, the foes, its end and what follows."""

import random

import pytest

from bot.cards import fitting, heights
from rules.fights import forecast
from tests.harness import open_game
from tests.random_play import EDITIONS, SeededDice


@pytest.mark.parametrize(("edition", "waiting"), [("mongoose", ["Ilse"]), ("cepheus", []), ("classic", [])])
async def test_initiative_is_by_dex_or_in_mongoose_by_int(crew_of, edition, waiting):
    reply = await (await crew_of(edition))("dice 3 3  1 1  4 4\n/fight start foes:Thug")
    assert (reply.summary["fight"]["waiting"], reply.summary["fight"]["turn"]) == (
        waiting,
        "crew" if waiting else "foes",
    )
    assert ("Cepheus" in reply.text) == (edition == "classic")


async def test_foes_take_the_crew_in_rotation_and_close_if_any_cannot_reach(crew):
    await crew('dice 1 1  1 1\n/fight start foes:"Thug, 2 Guard" ambush:foes range:medium')
    for targets, band in ((["Dov", "Ilse"], "short"), (["Ilse", "Dov"], "close")):
        reply = await crew(f'dice 1 1  1 1\npress foes\n= fight.range "{band}"\n= pings kim sam')
        assert [throw["label"].split()[3] for throw in reply.throws] == targets
        await crew("/fight act open who:Dov\n= refused not_at_this_range")


async def test_foes_who_lose_their_nerve_wait_for_the_referee_and_throw_only_once(crew):
    await crew("""
        dice 1 1
        /fight start foes:"2 Guard" ambush:crew
        /crew hurt name:"Guard 1" damage:30
        dice 3 3
        press foes
        = fight.turn "foes"
        = fight.waiting []
        dice 1 1
        press foes
        = fight.turn "crew"
    """)


async def test_a_round_attacks_the_most_hurt_and_then_plays_the_foes(crew):
    await crew('dice 1 1\n/fight start foes:"3 Bystander" ambush:crew\n/crew hurt name:"Bystander 2" damage:1')
    await crew("""
        dice 3 3  1 1 1
        press round
        = fight.foes {"Bystander 1": [6, 6, 6], "Bystander 2": [6, 6, 2], "Bystander 3": [6, 6, 6]}
        = fight.range "close"
    """)


async def test_someone_woken_by_first_aid_acts_from_the_next_turn(crew):
    await crew("""
        dice 1 1
        /fight start foes:Thug ambush:crew range:long
        /crew edit name:Ilse upp:177C77
        /crew hurt name:Ilse damage:14
        = states.Ilse "unconscious"
        = fight.waiting ["Dov"]
        as sam
        dice 6 6
        pick aid Ilse
        = states.Ilse "hurt"
        = fight.turn "foes"
        as referee
        press foes
        = fight.waiting ["Ilse", "Dov"]
    """)


async def test_loot_and_the_police_follow_a_killing_with_a_banned_weapon(crew):
    await crew("""
        dice 1 1
        /fight start foes:Bystander ambush:crew
        /fight add foes:Gangster
        /crew hurt name:Bystander damage:18
        dice 6 6  6 6 6
        /attack Gangster who:Dov
        = refused out_of_reach
        /attack Gangster who:Ilse weapon:Rifle
        = fight null
        = buttons loot police
        press loot
        fill item:Revolver to:Dov
        = gear.Dov {"Cutlass": 1, "Revolver": 1}
        as kim
        press police
        = refused referee_only
        as referee
        dice 5 5  3 3  4 4
        press police
        = throws.0.total 6
        = crew.Ilse "custody"
        press police
        = refused
    """)


async def test_no_player_sees_an_npcs_sheet_or_a_foes_figures(crew):
    await crew(
        '/npc add name:Vance upp:FEDCBA skills:"Deception 4" gear:"Body Pistol, Lock Pick Set" notes:Traitor\n= private'
    )
    seen = [await crew("dice 3 3\n/check Deception who:Vance")]
    seen += [await crew("dice 1 1\n/fight start foes:Vance ambush:crew"), await crew("/crew hurt name:Vance damage:2")]
    seen.append(await crew("dice 1 1\npress foes"))
    await crew("as kim\n/npc list\n= refused referee_only\n/check Admin who:Vance\n= refused")
    lines = [
        "/status",
        "/fight show",
        "/log show",
        "/log recap",
        "/log search Vance",
        "/log search Traitor",
        "/crew list",
    ]
    seen += [await crew(line) for line in (*lines, *(f"/log show entry:{number}" for number in range(8, 12)))]
    told = " ".join(f"{reply.text} {reply.card.controls}" for reply in seen)
    assert [
        secret
        for secret in ("FEDCBA", "STR 15", "15/14", "Deception 4", "Lock Pick", "Traitor", "+2 for DEX")
        if secret in told
    ] == []
    await crew("as referee\n/fight show\n= private\n= shows STR 15, DEX 14, END 11\n= shows %")


async def test_npcs_make_no_entry_pass_by_undo_and_are_exported(crew):
    await crew("""
        /money add 5
        /npc add name:Vance like:gangster notes:Traitor
        /npc edit name:Vance rename:Vane skills:"Broker 3" gear:none
        /npc import text:"Oren 777777 Pilot-2"
        /undo
        = cash 100000
        /npc add name:vane
        = refused name_taken
        /npc hire Vane
        = sheets.Vane.skills.Broker 3
        /crew show Vane
        = omits Traitor
        /npc show Vane
        = refused unknown_name
        /undo
        /npc show Vane
        = shows Traitor
    """)
    exported = await crew("/campaign export")
    await crew(
        f'in copy\n/campaign import file:"{exported.files[0]}"\n/npc remove Oren\n/npc list\n= shows Vane\n= omits Oren'
    )


@pytest.mark.parametrize(("edition", "seed"), [(edition, seed) for edition in EDITIONS for seed in range(2)])
async def test_every_fight_ends_each_tap_undoes_exactly_and_a_restart_or_an_export_keeps_it(crew_of, edition, seed):
    game, rng = await crew_of(edition), random.Random(seed)
    game.session.dice._then = SeededDice(rng)
    reply = await game.line(f'/fight start foes:"Thug, Guard" range:{rng.choice(["close", "medium"])}')
    for step in range(200):
        if not reply.summary["fight"]:
            return
        before, card = await game.state(), await game("/status")
        taps = [
            f"press {key}"
            for key in card.buttons
            if key in ("aim", "cover", "close", "open", "dodge", "foes", "round") and step < 30
        ]
        taps = taps or [f"press {key}" for key in card.buttons if key in ("round", "foes")][-1:]
        line = rng.choice(
            taps + [f'pick {key} "{card.selects[key][0]}"' for key in ("attack", "aid") if key in card.selects]
        )
        if (reply := await game.line(line)).ok and step % 3 == 0:
            await game("/undo")
            assert await game.state() == before
            reply = await game.line("/status")
        if step == 1 and reply.summary["fight"]:
            exported = await game("/campaign export")
            async with open_game(game.folder) as restarted:
                assert (await restarted.state())[0] == (await game.state())[0]
                copy = await restarted(f'in copy\n/campaign import file:"{exported.files[0]}"')
                assert copy.summary["fight"] == reply.summary["fight"]
    pytest.fail("the fight did not end")


async def test_a_fight_of_twenty_a_side_is_one_card_that_fits_a_phone(crew):
    for number in range(18):
        await crew(f'/crew add name:"Marchioness Wilhelmina {number}" skills:"Gun Combat 1"')
        await crew(f'/gear add item:"Advanced Combat Rifle" who:"Marchioness Wilhelmina {number}"')
    crew.session.dice._then = SeededDice(random.Random(1))
    lines = [
        '/fight start foes:"20 Guard" ambush:crew',
        'pick attack "Guard 20"',
        "press aim",
        "press round",
        "press round",
    ]
    for line in lines:
        reply = await crew.line(line)
        (message,) = fitting.fitted(reply.card)
        assert reply.ok
        assert heights.fits(message)


async def test_foes_fight_on_with_a_nerve_of_7(crew):
    await crew("""
        dice 1 1
        /fight start foes:"2 Guard" ambush:crew
        /crew hurt name:"Guard 1" damage:30
        dice 3 4  1 1
        press foes
        = fight.turn "crew"
    """)


async def test_a_legal_weapon_is_not_held_against_the_crew(crew):
    await crew("""
        /world edit law:0
        dice 1 1
        /fight start foes:Guard ambush:crew
        dice 1 1
        /attack Guard who:Ilse weapon:Rifle
        = state.fight.used_a_banned_weapon false
    """)


async def test_backing_off_opens_the_range_by_one_band_until_it_is_very_long(crew):
    await crew("""
        dice 1 1
        /fight start foes:Thug ambush:crew range:medium
        /fight act open who:Ilse
        = fight.range "long"
        /fight act dodge who:Ilse
        /fight act cover who:Ilse
        = refused no_turn
        /fight act open who:Dov
        = fight.range "very long"
        /fight act open who:Thug
        = refused not_at_this_range
        /fight act cover who:Thug
    """)


@pytest.mark.parametrize(
    ("who", "deed", "may_open"), [("Thug", "close", False), ("Thug", "open", True), ("Ilse", "close", True)]
)
async def test_only_foes_who_close_in_keep_the_crew_from_backing_off(crew, who, deed, may_open):
    await crew(f"dice 1 1\n/fight start foes:Thug ambush:crew range:medium\n/fight act {deed} who:{who}")
    assert (await crew.line("/fight act open who:Dov")).ok == may_open


async def test_crew_who_join_a_fight_act_at_once_only_in_their_own_turn(crew):
    await crew("""
        /crew add name:Oda
        dice 1 1
        /fight start foes:Thug ambush:crew who:Ilse range:long
        /fight act aim who:Dov
        = refused not_in_the_fight
        /fight start foes:Guard
        = refused fight_open
        /fight add who:Dov
        = fight.waiting ["Ilse", "Dov"]
        /fight act pass who:Ilse
        /fight act pass who:Dov
        /fight add who:Oda
        = fight.waiting []
        /fight add foes:"20 Guard"
        = refused fight_full
    """)


async def test_an_ambush_counts_as_12_with_the_sides_modifier(crew):
    await crew("""
        /npc add name:Vance upp:7C7777
        dice 6 6  6 6
        /fight start foes:Vance ambush:foes who:"Ilse and Dov"
        = fight.turn "foes"
        press end
        /npc edit name:Vance upp:797777
        dice 6 6  6 6
        /fight start foes:Vance ambush:foes
        = fight.waiting ["Ilse"]
        /fight add foes:Vance
        = fight.foes {"Vance": [7, 9, 7], "Vance 2": [7, 9, 7]}
    """)


@pytest.mark.wording
async def test_the_card_counts_the_rounds_and_whoever_it_has_no_room_to_name(crew):
    await crew("""
        dice 1 1
        /fight start foes:"6 Bystander" ambush:crew range:long
        = says Round 1, at long range
        = says Bystander 1 unhurt, Bystander 2 unhurt, Bystander 3 unhurt and 3 more
        = says Ilse 7/10/7, Dov 12/7/7
        = hides 0 more
        = hides down
        /crew hurt name:Bystander1 damage:12
        = says and 2 more; 1 down
        press foes
        = says Round 2, at medium range
    """)


async def test_the_fight_keeps_its_last_three_blows(crew):
    await crew('dice 1 1  1 1\n/fight start foes:"4 Guard" ambush:foes\ndice 1 1  1 1  1 1  1 1\npress foes')
    blows = (await crew.state())[0].fight.blows
    assert [blow.split()[1] for blow in blows] == ["2", "3", "4"]


async def test_first_aid_in_a_fight_quotes_each_medics_odds(crew):
    card = (await crew("/crew hurt name:Ilse damage:1\ndice 1 1\n/fight start foes:Thug ambush:crew")).card
    (line,) = next(control for control in card.controls if control.key == "aid").items
    assert line.detail == "Ilse 0%, Dov 58%"


@pytest.mark.parametrize(
    ("foes", "band", "wins", "deaths"),
    [("Bystander", "very long", (95, 100), (0, 0)), ("6 Marine", "short", (0, 1), (30, 100))],
)
async def test_the_referees_forecast_tells_an_easy_fight_from_a_hopeless_one(crew, foes, band, wins, deaths):
    await crew(f'/gear remove item:Rifle who:Ilse\ndice 1 1\n/fight start foes:"{foes}" ambush:crew range:"{band}"')
    turn = await crew.turn()
    found = forecast.of(turn.game, turn.scene())
    assert wins[0] <= 100 * found.wins <= wins[1]
    assert deaths[0] <= 100 * found.a_death <= deaths[1]


async def test_the_forecast_has_the_crew_close_in_on_a_foe_who_need_not_move(crew):
    await crew("""
        /gear remove item:Rifle who:Ilse
        /npc add name:Sniper upp:222777 gear:Rifle
        dice 1 1
        /fight start foes:Sniper ambush:crew range:long
    """)
    turn = await crew.turn()
    assert forecast.of(turn.game, turn.scene()).wins > 0.9


async def test_no_more_than_twenty_of_the_crew_can_join_a_fight(crew):
    for number in range(18):
        await crew(f'/crew add name:"Hand {number}"')
    await crew(
        "dice 1 1\n/fight start foes:Thug ambush:crew\n/crew add name:Oda\n/fight add who:Oda\n= refused fight_full"
    )


@pytest.mark.wording
async def test_only_the_first_fight_of_a_classic_campaign_names_its_rules(crew_of):
    start = "dice 1 1\n/fight start foes:Thug ambush:crew"
    await (await crew_of("classic"))(
        f"{start}\n= says fights and heals as\npress end\n{start}\n= hides fights and heals as"
    )


@pytest.mark.wording
async def test_an_npcs_check_tells_its_effect(crew):
    await crew(
        '/npc add name:Vance upp:777777 skills:"Deception 4"\ndice 3 3\n/check Deception who:Vance\n= title Effect +2'
    )


@pytest.mark.parametrize(("ambush", "faces", "style"), [("foes", "6 6  6 6", "usual"), ("crew", "1 1", "plain")])
async def test_the_foes_button_leads_only_on_their_turn(crew, ambush, faces, style):
    reply = await crew(f"/npc add name:Vance upp:7C7777\ndice {faces}\n/fight start foes:Vance ambush:{ambush}")
    assert [each.style for each in reply.card.controls if each.key == "foes"] == [style]
