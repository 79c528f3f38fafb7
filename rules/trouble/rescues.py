"""Bring a stranded ship to a world."""

from functools import partial

from rules.basics import formatting, limits, parsing
from rules.basics.refusal import Refusal
from rules.engine import clock
from rules.engine.actions import Action, Control, Tap
from rules.engine.controls import Field, Viewer
from rules.engine.rights import REFEREE
from rules.engine.scene import Scene
from rules.engine.terms import Plain, Sum, Terms
from rules.money import berthing, bills
from rules.ship import damage, life_support, waiting
from rules.state.campaign import Campaign
from rules.state.money import Bill
from rules.state.world import World
from rules.travel import visits


def plan(game: Campaign, scene: Scene, to: World, days: int, cost: int) -> Terms:
    """Plan a rescue, whose days pass whatever the stores."""
    game.require_ship()
    if to.id == game.here:
        raise Refusal(f"The ship is at {to.label} already. Name another world.", code="already_there")
    waiting.require_time(game, scene, days, True, "A rescue", "")
    due = *berthing.sums(game, 0), *scene.rulebook.due_on_arrival(game, to.id, game.day + days), Sum("Rescue", -cost)
    return Plain(partial(_rescue, to=to, days=days, cost=cost), due)


def _rescue(game: Campaign, scene: Scene, to: World, days: int, cost: int) -> Campaign:
    """Let the days pass, have the ship arrive at a world, and then bill the cost."""
    scene.headline(f"The {game.name} is rescued, and reaches {to.label} on {formatting.date(game.day + days)}", "good")
    game = visits.depart(berthing.charge(game, scene), scene)
    game = visits.arrive(clock.advance(game, scene, days), scene, to)
    game = bills.charge(game, scene, Bill("Rescue", cost, "losses"))
    scene.steps += damage.warnings(game)
    life_support.warn_if_low(game, scene)
    return game


def _form_in_deep_space(game: Campaign, viewer: Viewer) -> list[Control]:
    form = (
        Field("to", "The world that it is brought to", viewer.nearby[0].label if viewer.nearby else "", world=True),
        Field("days", "How many days pass", "30"),
        Field("cost", "What it costs, if anything", "Cr50,000", required=False),
    )
    return [Control(form=form)] if game.ship and game.visit.in_deep_space else []


def _rescue_as_typed(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Bring a stranded ship to a world."""
    days = parsing.whole(tap.answer.field("days") or "", "A number of days", 0, limits.DAYS)
    cost = parsing.price(tap.answer.field("cost") or "0", "A rescue's cost")
    return plan(game, scene, tap.require_world(), days, cost)


RESCUE = Action(
    "rescue", "Rescue (referee)", REFEREE, _rescue_as_typed, _form_in_deep_space, needs_worlds=True, lasting=True
)
