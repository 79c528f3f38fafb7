"""Run a rule without dice, to find out what it would do."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.core.dice import DiceNeeded
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign

Rule = Callable[[Campaign, Scene], Campaign]


@dataclass(frozen=True)
class Rehearsal:
    """Hold what a rule did, up to its first throw."""

    before: Campaign
    after: Campaign | None  # None if the rule came to a throw, and stopped there
    scene: Scene


def rehearse(game: Campaign, scene: Scene, rule: Rule) -> Rehearsal:
    """Run the rule on a blank copy of the scene, which has no dice. Raise Refusal if the rule does."""
    scene = scene.rehearsal()
    try:
        return Rehearsal(game, rule(game, scene), scene)
    except DiceNeeded:
        return Rehearsal(game, None, scene)
