"""Learn the terms of a rule that has no plan yet, by running it without dice."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from rules.core.dice import DiceNeeded
from rules.core.scene import Rule, Scene
from rules.core.state.campaign import Campaign
from rules.core.steps import Line
from rules.core.terms import Sum, Terms


@dataclass(frozen=True)
class Rehearsed(Terms):
    rule: Rule = field(compare=False)
    lines: tuple[Line, ...] = ()
    money: tuple[Sum, ...] = ()

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        return self.rule(game, scene)

    def sums(self) -> Sequence[Sum]:
        return self.money

    def details(self, game: Campaign) -> Sequence[Line]:
        return self.lines


def rehearse(game: Campaign, scene: Scene, rule: Rule) -> Terms:
    """Run the rule on a blank copy of the scene, up to its first throw. Raise Refusal if the rule does."""
    scene = scene.blank()
    with suppress(DiceNeeded):
        rule(game, scene)
    money = tuple(Sum(each.memo, each.amount) for each in scene.postings)
    return Rehearsed(rule, (*scene.stakes.edits, *scene.stakes.lines), money)
