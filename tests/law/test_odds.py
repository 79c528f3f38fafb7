"""Check the odds against every way that the whole procedure can go."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules.basics import formatting
from rules.campaign import rulebook
from rules.dice.chance import outcomes
from rules.engine.scene import Scene
from rules.law import bribery, customs, declarations, law_commands, odds, throws
from rules.law.throws import Bribe
from rules.state.campaign import Campaign, HouseRules
from rules.state.people import Case, Character, Person, Record, SheetSkill
from rules.state.vessel import Inspection, Lot, Vessel, Visit
from rules.state.world import World

PLAYER = Person("1", "kim")


@pytest.fixture
def stop_at_arrest(monkeypatch):
    """Skip custody's four dice, which decide nothing here and would make each enumeration 121 times as long."""
    monkeypatch.setattr("rules.law.arrest.take_into_custody", lambda game, *_: replace(game, tas_member=True))


def campaign(law, admin, bans, record=False, **house):
    world = World(9, "Here", f"B56477{law:X}-9")
    skills = (SheetSkill("Admin", admin), SheetSkill("Bribery", 1))
    ilse = Character(1, "Ilse", PLAYER, skills=skills, records=(Record(9, 0, ""),) * record)
    lots = tuple(Lot(2 + index, f"Lot {index}", banned_at=ban) for index, ban in enumerate(bans))
    vessel = Vessel("M", cargo=lots, visit=Visit(world))
    return Campaign(started=True, vessel=vessel, crew=(ilse,), cash=10**9, house=HouseRules(**house))


def press(game, dice, key):
    (decision,) = rulebook.whole().open_decisions(game)
    tap = next(tap for tap in rulebook.whole().taps_for(game, decision) if tap.key == key)
    return tap.carry_out(tap.terms(game, scene(None)), game, scene(dice))


def scene(dice):
    return Scene(rulebook.whole(), dice, PLAYER, 5)


def enumerate_endings(play):
    def ending(dice):
        after = play(dice)
        return any(lot.where != "landed" for lot in after.cargo), bool(after.tas_member), 10**9 - after.cash

    found = outcomes(ending).items()
    assert sum(chance for _, chance in found) == 1
    return (
        sum(chance for (lost, arrested, _), chance in found if not lost and not arrested),
        sum(chance for (lost, _, _), chance in found if lost),
        sum(chance for (_, arrested, _), chance in found if arrested),
        sum(chance * paid for (_, _, paid), chance in found),
    )


def figures(prospect):
    return prospect.all_clear, prospect.lose_lots, prospect.arrest, prospect.expected_cost


CASES = [
    campaign(9, 0, [None]),
    campaign(7, 2, [None, None]),
    campaign(6, 1, [None, 2]),
    campaign(6, 1, [2], contraband="on_failure"),
    campaign(8, 1, [None], refused_bribe="block", general_admin="on"),
    campaign(8, 1, [None], record=True),
    campaign(2, 0, [None]),
]


@pytest.mark.usefixtures("stop_at_arrest")
@pytest.mark.parametrize("game", CASES)
def test_each_way_through_customs(game):
    game, inspection = declarations.declare(game, scene(None), declarations.Presentation())
    conditions, paused = throws.conditions_of(game, inspection), game.with_inspection(inspection)

    def from_the_start(dice):
        after = customs.plan(game, scene(None), declarations.Presentation()).carry_out(game, scene(dice))
        return press(after, dice, "inspect") if after.inspection else after

    assert enumerate_endings(from_the_start) == figures(odds.without_a_bribe(conditions, inspection.lots, False))
    submitted = enumerate_endings(lambda dice: press(paused, dice, "inspect"))
    assert submitted == figures(odds.submitting(conditions, inspection.lots))
    for level in (1, 2)[: 3 - len(game.cargo)]:
        offer = law_commands.plan_a_bribe(paused, scene(None), bribery.BribeOrder(level), None)
        bribed = enumerate_endings(lambda dice, offer=offer: offer.carry_out(paused, scene(dice)))
        assert bribed == figures(odds.bribing(conditions, inspection.lots, Bribe(level, 1, conditions.law, 7)))


@pytest.mark.parametrize(("law", "admin", "lawyer", "refused"), [(9, 0, 0, False), (6, 1, 2, True), (3, 2, 0, True)])
def test_a_trial(law, admin, lawyer, refused):
    game = campaign(law, admin, [])
    case = Case("custody", 5, 5, "", 9, game.day, law, lawyer=lawyer, bribe_refused=refused)
    game = game.with_character(replace(game.crew[0], case=case))
    sentences = outcomes(lambda dice: press(game, dice, "trial").crew[0].case.sentence)
    assert odds.trial(law, admin, lawyer, refused) == (sentences.get(0, 0), max(sentences))


@pytest.mark.parametrize(("law", "admin"), [(9, 0), (4, 2), (2, 0)])
def test_a_boarding(law, admin):
    game = campaign(law, admin, []).with_inspection(Inspection("boarding", 5, 1, law, mood=6))

    def ending(dice):
        after = press(game, dice, "board")
        return "arrest" if after.crew[0].case else "flag" if after.visit.flagged else "pass"

    found = outcomes(ending)
    assert odds.boarding(law, admin) == (found.get("pass", 0), found.get("arrest", 0))


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), ("1/1000", "<1%"), ("1/8", "13%"), ("999/1000", ">99%"), (1, "100%")]
)
def test_only_the_certain_is_shown_as_certain(chance, shown):
    assert formatting.percent(Fraction(chance)) == shown


async def test_the_card_names_the_best_presenter_and_rolls_nothing(trader):
    await trader("""
        as sam
        /odds
        = shows 33%
        = shows 28%
        = shows Ilse
        = shows 52%
        = shows 92%
        = shows Cr61
        = shows Cr5,556
        = shows Cr55,556
        = shows Cr555,556
        /odds who:Ilse
        = shows 34%
        = shows 66%
        = omits 33%
        as referee
        dice 1 2  1 2
        /arrest who:Ilse
        dice 6 6
        press trial
        /odds
        = shows Dov
        = shows 33%
    """)


async def test_an_open_inspection_gives_its_own_odds(game):
    await game("""
        dice 2 2  6 6
        /customs law:9 lots:40
        /odds
        = shows >99%
        = shows 42%
    """)


async def test_a_flagged_ship_has_no_general_check_to_hope_for(trader):
    await trader("""
        dice 1 2
        /encounter ship:T
        dice 2 2
        press board
        /odds
        = shows 34%
        = shows 66%
        = omits 28%
        = omits 52%
        = shows 58%
    """)


@pytest.mark.wording
async def test_what_the_odds_card_says(trader):
    await trader("""
        /odds who:Dov
        = says Dov: Admin 0, Bribery 2; 2 lots
        = says General check: 28%
        = says In all, with no bribe: 33% all clear, 67% cargo blocked, 4% arrest
        = says Should present: Ilse
        = says Bribe 4-6: no likelier; expected cost Cr5,556, Cr55,556 (beyond the purse)
    """)
