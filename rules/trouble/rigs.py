"""Jury-rig a failed part, so that it works for one more jump."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.basics import formatting
from rules.basics.refusal import Refusal
from rules.dice import chance
from rules.dice.sources import Dice
from rules.dice.throws import Throw, throw
from rules.engine import clock
from rules.engine.actions import Action, Control, Tap
from rules.engine.controls import Item, Viewer
from rules.engine.rights import CLOCK, FORCE
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.money import delays
from rules.money.delays import Delay
from rules.people import skill_checks
from rules.ship import damage, life_support, waiting
from rules.state.campaign import Campaign
from rules.state.vessel import Part

WORKS_ON = 10
DAYS = 1


def _throw(dice: Dice, game: Campaign) -> Throw:
    engineer = skill_checks.crews_best(game, ("Engineer",), ("EDU",))
    return throw(dice, "Jury rig", engineer).at_least(WORKS_ON, "it works", "it does not work")


@dataclass(frozen=True)
class Rig(Terms):
    """State which part gets a day's work, and the chance that it then works until the next jump ends."""

    part: Part
    chance: Fraction
    delay: Delay

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        named = damage.in_words([self.part])
        scene.cite("jury-rig")
        scene.reach("rig")
        game = clock.advance(game, scene, DAYS)
        if scene.show(_throw(scene.dice, game)).passed:
            scene.headline(f"A day's work gets the {named} going, for one jump", "good")
            game = damage.with_rig(game, self.part)
        else:
            scene.headline(f"A day's work does not get the {named} going", "warning")
        scene.steps += damage.warnings(game)
        life_support.warn_if_low(game, scene)
        return game

    def sums(self) -> Sequence[Sum]:
        return self.delay.sums

    def prospect(self, game: Campaign) -> str:
        return f"{formatting.percent(self.chance)} to work for one jump"

    def details(self, game: Campaign) -> Sequence[Line]:
        return [Line(self.prospect(game), damage.NAMES[self.part]), *self.delay.details(game)]

    def deed(self, game: Campaign) -> str:
        return f"to jury-rig the {damage.in_words([self.part])}"


def plan(game: Campaign, scene: Scene, part: Part, force: bool = False) -> Rig:
    """Plan to spend a day on a failed part."""
    game.require_ship()
    if part not in damage.failed(game):
        named = damage.in_words([part])
        raise Refusal(f"The {named} works, so it needs no rig. `/ship show` lists any damage.", code="part_works")
    waiting.require_time(game, scene, DAYS, force, "A jury rig", "the referee can force it")
    return Rig(part, chance.chance(lambda dice: _throw(dice, game).passed), delays.of(game, scene, DAYS))


def _parts_select(game: Campaign, viewer: Viewer) -> list[Control]:
    items = [Item(part, damage.NAMES[part], "takes a day") for part in damage.failed(game)]
    return [Control.select(items, shown=bool(game.hands) or not game.crew)]


def _rig(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Try to jury-rig a failed part."""
    return plan(game, scene, damage.picked(tap))


RIG = Action(
    "rig",
    "Jury-rig…",
    CLOCK.but(FORCE),
    _rig,
    _parts_select,
    offered_at=("in port", "deep space", "damage", "rig"),
    prominence=55,
)
