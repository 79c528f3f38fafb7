"""Test that the profits which Purser quotes are what real trips make."""

import random
from dataclasses import replace
from itertools import product
from statistics import mean

import pytest

from rules.engine import editions
from rules.engine.edition_parts import Selling
from rules.law import customs
from rules.law.declarations import Presentation
from rules.trade import bargains, purchases

TRIPS = 2_000


class Evenly:
    """Throw seeded dice in which each throw of a trip shows all its results before any comes again, for less noise."""

    def __init__(self, seed):
        self.random, self.decks, self.thrown = random.Random(seed), {}, 0

    def roll(self, count):
        self.thrown += 1
        if not self.decks.get(self.thrown):
            self.decks[self.thrown] = self.random.sample(list(product(range(1, 7), repeat=count)), 6**count)
        return self.decks[self.thrown].pop()


def clears_customs(turn, game, lot, dice):
    """Present one lot through the real procedure, submit if it is stopped, and tell whether it cleared."""
    direction = "export" if lot.where == "dockside" else "import"
    game = game.with_cargo((lot,))
    scene, dice.thrown = replace(turn.scene(), dice=dice), 0
    game = customs.plan(game, scene, Presentation(direction)).carry_out(game, scene)
    if game.inspection:
        game = customs.Submitting(None, (), game.inspection).carry_out(game, scene)
    return game.cargo[0].where in ("aboard", "landed")


@pytest.mark.parametrize("law", [3, 6, 9])
async def test_the_first_three_goods_make_what_the_market_says(game, law):
    await game(f"""
        /campaign start name:Pipit ship:A cash:50000000 edition:mongoose
        /world add name:Here uwp:A56577{law}-9 hex:0405
        /world add name:There uwp:A70098{law}-C hex:0505
        /crew add name:Dov player:referee skills:"Broker-4, Admin-1"
        /books open payments:0
    """)
    game.session.dice.waiting += [6, 6, *[4, 5, 3] * 100]
    card = await game.line("/trade market")
    turn, (here, worlds) = await game.turn(), await game.state()
    quoted = bargains.ranked(here, here.visit.suppliers[0].stock, [each for each in worlds if each.name == "There"])[:3]
    assert len(quoted) == 3
    for bargain in quoted:
        assert bargain.outlook in card.text
        there, lot = (
            here.with_visit(replace(here.visit, world=bargain.to)),
            replace(purchases.as_a_lot(here, bargain.goods, bargain.units), id=1),
        )
        leaving, landing, selling = (Evenly(seed) for seed in range(3))
        takings = []
        for _ in range(TRIPS):
            aboard = replace(lot, where="aboard", through=False)
            arrives = clears_customs(turn, here, lot, leaving) and clears_customs(turn, there, aboard, landing)
            selling.thrown = 0
            percent = editions.of(there).market.throw_offer(there, selling, Selling(lot))[1] if arrives else 0
            takings.append(bargain.goods.base * bargain.units * percent / 100)
        assert bargain.profit == pytest.approx(mean(takings) - bargain.cost, rel=0.05)


@pytest.mark.wording
async def test_an_offer_gives_its_profit_with_the_risk_at_customs(books):
    await books("""
        /cargo add name:Tools tons:1 value:10000
        dice 3 3
        /trade sell Tools
        = says if it lands; Cr7,690 on average
    """)
