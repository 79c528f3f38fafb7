import random
from dataclasses import replace
from fractions import Fraction

import pytest

from bot.dispatch import lookup
from rules.state.vessel import Visit
from rules.trade import loading, offers, prospects
from tests.random_play import SeededDice


async def prospect_of(game, name):
    turn = await game.turn()
    return next(each for each in prospects.compare(turn.game, await turn.nearby(turn.game)) if each.world.name == name)


@pytest.mark.parametrize("edition", ["classic", "mongoose", "cepheus"])
@pytest.mark.parametrize(
    ("figures", "here", "there"),
    [
        ("type:A", "B564779-9", "A788895-C"),
        ("type:S", "B564979-C", "C433456-7"),
        ("type:R armed:true", "A564A79-C", "A788895-7"),
        ("type:Y", "C564379-7", "A788695-7"),
        ("type:A2 hold:47", "D564279-7", "A788895-7"),
    ],
)
async def test_the_estimate_is_within_5_percent_of_2000_real_throws(books, edition, figures, here, there):
    await books(f"""
        /campaign rule name:edition value:{edition}
        /crew edit name:Dov skills:Carouse-1,Gunner-0,Streetwise-0
        /ship edit {figures}
        /world edit uwp:{here}
        /world edit name:Halcyon uwp:{there}
        /trade buy goods:Textiles price:1
        /cargo edit name:Textiles where:aboard
    """)
    estimate, turn = await prospect_of(books, "Halcyon"), await books.turn()
    there, dice = await lookup.world(turn, "Halcyon"), SeededDice(random.Random(0))
    loads = sold = 0
    for _ in range(2000):
        scene = replace(turn.scene(), dice=dice)
        loaded = loading.take_load(turn.game, scene, there, loading.LoadCaps())
        loads += loaded.cash - turn.game.cash + sum(lot.pays for lot in loaded.cargo)
        arrived = turn.game.with_visit(Visit(there))
        sold += offers.plan(arrived, scene, offers.Order("Textiles")).carry_out(arrived, scene).cargo[0].sale.price
    assert estimate.load == pytest.approx(loads / 2000, rel=0.05)
    assert estimate.sales == pytest.approx(sold / 2000, rel=0.05)


async def test_costs_records_and_being_stranded(books):
    reply = await books(f"""
        /world edit name:Halcyon here:true
        dice 1 1  3 3
        /arrest who:Dov
        dice 6 6
        press trial
        /world edit name:Tessaly here:true
        /cargo add name:Mail to:Halcyon pays:700
        dice 1 1 1  1 1 1 1 1  {"1 " * 12}
        /trade traffic to:Halcyon
        /trade next
        = shows Dov
    """)
    assert not (await prospect_of(books, "Cinder")).can_leave
    assert sum(getattr(step, "style", "") == "warning" for step in reply.card.steps) == 2  # no fuel, and the record
    halcyon = await prospect_of(books, "Halcyon")
    assert (halcyon.load, halcyon.deliveries) == (10_000 + 16_000 + 3000 + 35_000, 700)
    assert (halcyon.fuel, halcyon.life_support, halcyon.berthing) == (11_250, 20 * 70, 100)
    assert (halcyon.trouble, halcyon.can_leave) == (Fraction(1, 6) * Fraction(1, 36), True)


async def test_it_warns_of_stores_that_would_not_see_the_ship_out_again(books):
    await books("/lsu set units:8")
    assert not (await prospect_of(books, "Halcyon")).supplied
    await books("/lsu set units:480")
    assert (await prospect_of(books, "Halcyon")).supplied


async def test_every_world_in_range_is_reached_by_paging(game):
    pages = [await game("/campaign sample books:true\n/ship edit jump:2\n/trade next")]
    while "next" in pages[-1].buttons:
        pages.append(await game("press next"))
    _, worlds = await game.state()
    listed = [{world.name for world in worlds if world.hex in page.text} for page in pages]
    assert len(listed) > 1
    assert set().union(*listed) == {
        *("Halcyon", "Ninefold", "Oddment", "Quill"),
        *("Ember", "Gannet", "Lantern", "Pell", "Sable Rock"),
    }
    await game("/world add name:Nowhere here:true\n/trade next\n= refused no_jump_range")
