"""Freeze a character in a low berth, and wake them."""

from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.ship import low_berths, passengers
from rules.state.campaign import Campaign
from rules.state.people import Character


def has_a_free_berth(game: Campaign) -> bool:
    """Tell whether a low berth is free. One always is, if their number is unknown."""
    ship = game.ship
    return ship is not None and (
        ship.design.low_berths is None or passengers.low_berths_used(game) < ship.design.low_berths
    )


def require_a_free_berth(game: Campaign) -> None:
    game.require_ship()
    if not has_a_free_berth(game):
        raise Refusal("The ship has no low berth free. `/ship show` has their number.", code="no_berths")


def explain(before: Campaign, after: Campaign, scene: Scene) -> None:
    """Say what cold sleep means, and warn if it has taken the last medic from the other sleepers."""
    risk = low_berths.risk_in_words(after)
    scene.explain(f"They use no life support, and still draw their pay. On waking: {risk}.")
    if passengers.low_berths_used(before) and risk != low_berths.risk_in_words(before):
        scene.warn("With no medic awake, the other sleepers' risk rises to that too. Wake the medic first.")


def throw_to_wake(game: Campaign, scene: Scene, sleeper: Character) -> bool:
    """Throw for a sleeper to survive being woken. In `game` they are still frozen, and so cannot be their own medic."""
    scene.facts.affected.append(sleeper)
    if scene.show(low_berths.throw_to_wake(scene.dice, game, sleeper.name)).passed:
        scene.headline(f"{sleeper.name} wakes from cold sleep", "good")
        return True
    scene.headline(f"{sleeper.name} does not survive being woken", "bad")
    scene.explain(
        "The sheet and the wallet stay on the crew's list. The referee can bring them back with `/crew edit`."
    )
    return False
