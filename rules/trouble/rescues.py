"""Bring a stranded ship to a world."""

from rules.core import clock, formatting
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.money import Bill
from rules.core.state.world import World
from rules.money import berthing, bills
from rules.ship import damage, life_support, waiting
from rules.travel import visits


def rescue(game: Campaign, scene: Scene, to: World, days: int, cost: int) -> Campaign:
    """Let the days pass whatever the stores, have the ship arrive at a world, and then bill the cost."""
    game.require_ship()
    if to.id == game.here:
        raise Refusal(f"The ship is at {to.label} already. Name another world.", code="already_there")
    waiting.require_time(game, scene, days, True, "A rescue", "")
    scene.headline(f"The {game.name} is rescued, and reaches {to.label} on {formatting.date(game.day + days)}", "good")
    game = visits.depart(berthing.charge(game, scene), scene)
    game = visits.arrive(clock.advance(game, scene, days), scene, to)
    game = bills.charge(game, scene, Bill("Rescue", cost, "losses"))
    scene.steps += damage.warnings(game)
    life_support.warn_if_low(game, scene)
    return game
