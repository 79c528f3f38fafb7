"""Check routes against a plain search, and what they say of fuel."""

import random
from dataclasses import replace
from itertools import pairwise, product

import pytest

from rules import Refusal
from rules.ship import life_support, tanks
from rules.state.vessel import FUEL_PARTS, Visit
from rules.state.world import Sector, Spot, World
from rules.travel import pathfinding, routes
from rules.worlds import hexes
from tests.harness import contents

CORNER = [("NW", 0, 0), ("NE", 1, 0), ("SW", 0, 1), ("SE", 1, 1)]


def plain_search(game, chart, points, start, goal):
    """Find the fewest jumps, breadth first over every state of the ship."""
    ship, a_jump = game.ship, 7 * life_support.weekly_use(game)
    level, seen = {(start, ship.stores, ship.fuel)}, set()
    for jumps in range(200):
        if any(point == goal for point, _, _ in level):
            return jumps
        seen |= level
        onward = set()
        for point, stores, fuel in level:
            if world := points.get(point):
                stores = pathfinding.topped_up(game, stores) if world.port in "AB" else stores
                fuel = tanks.capacity(ship) if world.port in "ABCD" or world.gas_giants else fuel
            for (across, down), length in hexes.steps_within(ship.design.jump):
                there, burnt = (point[0] + across, point[1] + down), tanks.needed(ship, length) if game.books else 0
                near = hexes.parsecs(there, start) < 20
                if (there in points or (game.books and near)) and burnt <= fuel and stores >= a_jump:
                    onward.add((there, stores - a_jump, fuel - burnt))
        level = onward - seen
    return None


@pytest.mark.parametrize("with_books", [False, True])
async def test_routes_agree_with_a_plain_search(books, with_books):
    base, _ = await books.state()
    base = replace(base, sectors=tuple(Sector(*each) for each in CORNER), books=base.books if with_books else None)
    chart, found = hexes.Chart(base, "NW"), 0
    for seed in range(60):
        rng = random.Random(seed)
        spots = [chart.spot(chart.point(Spot("NW", *hex))) for hex in product(range(28, 38), range(36, 46))]
        worlds = [
            World(
                id, f"W{id}", f"{rng.choice('ABCEEX')}200100-7", spot.hex, spot.sector, gas_giants=rng.choice([0, 0, 1])
            )
            for id, spot in enumerate(rng.sample(spots, rng.randint(25, 60)), 1)
        ]
        tank = rng.choice([30, 50, 70])
        ship = replace(
            base.ship.refitted(jump=rng.randint(1, 3), staterooms=1, tank=tank), fuel=tank * FUEL_PARTS, stores=7 * 48
        )
        crew = tuple(replace(member, mass=rng.choice([100, 600, 1000])) for member in base.crew)
        game = replace(base, crew=crew).with_ship(ship).with_visit(Visit(worlds[0]))
        points = {chart.point(world): world for world in worlds}
        fewest = plain_search(game, chart, points, chart.point(worlds[0]), chart.point(worlds[1]))
        atlas = {name: {world.hex: world for world in worlds if world.sector == name} for name, _, _ in CORNER}
        try:
            stops = routes.plan(game, worlds[1], atlas)
        except Refusal:
            assert fewest is None, seed
            continue
        voyage = routes.summarise(game, stops)
        assert (voyage.jumps if voyage.supplied else None) == fewest, seed
        assert all(
            hexes.parsecs(chart.point(a.place), chart.point(b.place)) <= ship.design.jump for a, b in pairwise(stops)
        )
        assert all(stop.fuel_left >= 0 if with_books else isinstance(stop.place, World) for stop in stops)
        found += 1
    assert found > 30


async def test_a_route_crosses_an_empty_hex_only_where_the_tanks_allow(books):
    await books("""
        /world add name:Beyond uwp:E200100-7 hex:0407 gas_giants:0
        /lsu plan to:Beyond
        = refused no_route
        /ship edit tank:45 fuel:40
        /lsu plan to:Beyond
        = shows 015-1105
        = shows 0406
        = tone warning
        = shows Cr22,880
        = shows Cr22,500
        = shows Cr280
        = shows Cr100
    """)
    assert contents(await books("press map")).startswith(b"\x89PNG")
    await books("/lsu plan to:0406\npress map\npress chart\n/jump to:Halcyon\npress map\n= refused route_outdated")


async def test_unsafe_fuel_is_named_and_taken_only_where_it_must_be(books):
    reply = await books("""
        /world add name:Dregs uwp:D200100-7 hex:0406 gas_giants:0
        /world add name:Beyond uwp:A200100-7 hex:0407
        /lsu plan to:Beyond
        = tone warning
    """)
    assert any("Dregs" in step.text for step in reply.card.steps if getattr(step, "style", "") == "warning")
    await books("/ship edit tank:50\n/lsu plan to:Beyond\n= tone good")


async def test_a_search_past_its_limit_is_refused(books, monkeypatch):
    monkeypatch.setattr(pathfinding, "MOST_STEPS", 5)
    await books("/lsu plan to:0909\n= refused route_too_hard")


@pytest.mark.wording
async def test_what_the_card_says_of_a_route(books):
    await books("""
        /world add name:Beyond uwp:E200100-7 hex:0407 gas_giants:0
        /ship edit tank:45 fuel:40
        /lsu plan to:Beyond
        = title 2 jumps
        = says Deep space, hex 0406
        = says fill up with refined fuel
        = says could not refuel to leave
    """)
