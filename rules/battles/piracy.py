"""Let the crew attack a peaceful ship, which makes them wanted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from rules.basics.records import replace
from rules.battles import forecast, gunnery, rounds, standoffs
from rules.battles.gunnery import Side
from rules.dice.throws import Throw
from rules.engine import editions
from rules.engine.actions import Action, Control, Tap, always
from rules.engine.decisions import Decision, Prompt
from rules.engine.reports import Fate
from rules.engine.rights import APPROVED
from rules.engine.scene import Scene
from rules.engine.situations import BOARDING
from rules.engine.terms import Terms
from rules.state.campaign import Campaign
from rules.state.vessel import Standoff


@dataclass(frozen=True)
class Quarry(Decision):
    """Offer an attack on the ship that was just met. Nothing waits for it, and the next encounter ends it."""

    standoff: Standoff

    waits = False

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        quarry = game.visit.quarry
        if not quarry or game.visit.standoff or not standoffs.sides(game, quarry.foe):
            return []
        return [cls(quarry.pause, quarry)] if game.require_ship().design.armed else []

    def prompt(self, game: Campaign) -> Prompt:
        return Prompt("")


@dataclass(frozen=True)
class Attacking(Terms):
    """State how the two ships stand as the crew attack."""

    footing: object
    standoff: Standoff = field(compare=False)
    sides: tuple[Side, Side] = field(compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        attack = f"The {game.name} attacks the {self.standoff.foe.name}"
        scene.headline(attack, "bad")
        scene.cite("piracy")
        scene.facts.news.append(attack)
        scene.facts.fates.append(Fate("other", "The crew are wanted for piracy"))
        scene.explain("The crew are now wanted.")
        throws: list[Throw] = []
        ending = gunnery.throw_nerve(scene.dice, *self.sides, throws)
        scene.show_behind_why(throws[0])
        game = replace(game, are_pirates=True).with_visit(replace(game.visit, quarry=None))
        game = game.with_inspection(None) if BOARDING.is_open(game) else game
        standoff = replace(self.standoff, pause=scene.position, caught=True, answer="fight")
        return rounds.conclude(game, scene, standoff, ending, threw_nerve=True)

    def prospect(self, game: Campaign) -> str:
        odds = forecast.of(*self.sides, editions.of(game), True).in_words()
        return f"{odds}. It is piracy{'' if game.are_pirates else ', and makes the crew wanted'}"

    def deed(self, game: Campaign) -> str:
        return f"to attack the {self.standoff.foe.name}"


def _attack(game: Campaign, scene: Scene, tap: Tap[Quarry]) -> Terms:
    """Attack the ship that was just met, away from ports A and B. The crew become wanted."""
    standoff = tap.about.standoff
    return Attacking(standoffs.footing(game, standoff.foe), standoff, standoffs.require_sides(game, standoff.foe))


ATTACK = Action("attack", "Attack it", APPROVED.even_in(BOARDING), _attack, always(Control(style="grave")), Quarry)
