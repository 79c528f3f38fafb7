"""Test running, presenting and saving, each without the others."""

import logging
from dataclasses import replace

import pytest

from bot.dispatch import saving
from bot.views.outcomes import CardContext, present
from rules.campaign import outcomes, rulebook
from rules.dice.sources import ScriptedDice
from rules.engine.controls import Viewer
from rules.engine.scene import Scene
from rules.law import bribery
from rules.state.campaign import Campaign
from rules.state.people import Person

KIM = Person("1", "kim")


@pytest.fixture
def outcome():
    scene = Scene(rulebook.whole(), ScriptedDice([5, 5, 1, 2]), KIM, position=1)
    game = Campaign(cash=5_000)
    terms = bribery.plan_for_an_official(game, scene, bribery.BribeOrder(level=1, law=5, skill=1))
    return outcomes.run(game, scene, terms.carry_out)


def test_a_rule_runs_with_no_database(outcome):
    (paid,) = outcome.report.postings
    assert (outcome.before.cash, outcome.after.cash) == (5_000, 5_000 + paid.amount)
    assert [throw.faces for throw in outcome.report.throws] == [(5, 5), (1, 2)]


def test_an_outcome_is_presented_with_no_database(outcome):
    context = CardContext(Viewer(KIM, referee=True), number=1)
    card, secret = present(outcome, context), present(replace(outcome, audience="referee"), context)
    assert (card.title, card.throws, card.private) == (outcome.report.title, outcome.report.throws, False)
    assert secret.private
    assert "reveal" in [button.key for button in secret.buttons]


async def test_an_outcome_is_saved_with_no_card(game, outcome):
    await saving.save(game.db, (await game.turn()).stored, outcome)
    turn = await game.turn()
    assert turn.game == outcome.after
    assert (await turn.log.at(1)).report == outcome.report


async def test_a_rule_that_breaks_an_invariant_saves_nothing(trader, monkeypatch, caplog):
    def overfill(game, scene, units):
        return game.with_ship(replace(game.ship, stores=10**6))

    monkeypatch.setattr("rules.ship.resupply.set_stores", overfill)
    before = await trader.state()
    assert (await trader.session.play("/lsu set 1")).card.refusal == "internal_error"
    assert await trader.state() == before
    assert "the stores are above capacity" in caplog.text


async def test_the_debug_log_traces_a_tap_without_what_was_typed(trader, caplog):
    with caplog.at_level(logging.DEBUG, "purser"):
        await trader("/log note text:hush\ndice 6 6\npress customs\n/lsu set 9999\n= refused too_many_lsu")
    words = [record.message.split()[0].rstrip(":") for record in caplog.records if record.name == "purser"]
    assert words[6:13] == ["button", "action", "right", "rule", "ran", "saved", "card"]
    assert words[-1] == "refused"
    assert "hush" not in caplog.text
