"""A patrol's boarding, in the order of `/help patrols`."""

from dataclasses import replace
from fractions import Fraction
from typing import ClassVar

from rules.core import characters, checks
from rules.core.controls import Answer
from rules.core.decisions import Option, Prompt
from rules.core.refusal import Refusal
from rules.core.rights import PLAY
from rules.core.scene import Patrol, Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character
from rules.core.state.vessel import Inspection
from rules.core.state.world import World
from rules.law import bribery, odds, prison, throws
from rules.law.inspections import BribeDecision, InspectionDecision
from rules.law.throws import Bribe

AFTER_AN_ENCOUNTER = ("customs", "offer", "market", "resupply", "departure")


def hail(game: Campaign, scene: Scene, patrol: Patrol) -> Campaign:
    game, presenter = characters.choose(game, scene, patrol.who, aboard=True)  # who only has to decide, as yet
    return game.with_inspection(Inspection("boarding", scene.position, presenter.id, patrol.law, mood=patrol.mood))


def law_of(game: Campaign, inspection: Inspection) -> int | None:
    """The referee may have looked it up since the hail."""
    return inspection.law if inspection.law is not None or not game.world else game.world.law


def board(game: Campaign, scene: Scene, inspection: Inspection, base: World | None) -> Campaign:
    law = law_of(game, inspection)
    if law is None:
        raise Refusal(
            "The law level here is unknown. Ask the referee, and give it as in `/encounter law:7`.", code="law_unknown"
        )
    presenter = game.character(inspection.presenter)
    check = throws.boarding_check(scene.dice, law, presenter.admin_or(inspection.admin))
    if checks.is_critical(check, law):
        scene.show(replace(check, passed=False, verdict="critical, natural 2"))
        scene.cite("critical")
        scene.natural_2_told = True
        scene.headline(f"Patrol{game.at_this_world()}: natural 2, {presenter.name} is under naval arrest", "bad")
        return prison.naval_arrest(
            _flag(game, scene), scene, presenter, "a critical at a boarding", inspection.admin, base
        )
    if scene.show(check).passed:
        scene.headline(f"Patrol{game.at_this_world()}: papers in order", "good")
        return _leave(game, scene)
    if inspection.mood < checks.HEARS_AN_OFFER:
        scene.say(f"The patrol is {checks.MOODS[inspection.mood]}, and will hear no offer.")
        return accept_flag(game, scene)
    scene.headline(f"Patrol{game.at_this_world()}: the papers do not satisfy them", "warning")
    scene.say(f"The patrol is {checks.MOODS[inspection.mood]}, and will hear an offer.")
    return game.with_inspection(replace(inspection, stage="patrol_offer", pause=scene.position, law=law))


def accept_flag(game: Campaign, scene: Scene) -> Campaign:
    scene.headline(f"Patrol{game.at_this_world()}: the ship is flagged", "warning")
    return _flag(game, scene)


def bribe_patrol(
    game: Campaign, scene: Scene, inspection: Inspection, briber: Character, bribe: Bribe, base: World | None
) -> Campaign:
    game, taken = bribery.offer(game, scene, briber, bribe)
    if taken:
        scene.headline(f"Patrol{game.at_this_world()}: {briber.name}'s bribe is taken, no flag", "good")
        return _leave(game, scene)
    scene.headline(f"Patrol{game.at_this_world()}: bribe refused, {briber.name} is under naval arrest", "bad")
    admin = inspection.admin_override(briber)
    return prison.naval_arrest(_flag(game, scene), scene, briber, "tried to bribe a patrol", admin, base)


def _flag(game: Campaign, scene: Scene) -> Campaign:
    scene.say("Starport customs will skip the general check, and look at every lot.", "Flagged")
    scene.cite("flag")
    if game.here:
        scene.add_to_history(game.here, "Flagged by a patrol")
    return _leave(game.with_visit(replace(game.visit, flagged=True)), scene)


def _leave(game: Campaign, scene: Scene) -> Campaign:
    scene.suggest(*AFTER_AN_ENCOUNTER)
    return game.with_inspection(None)


class Boarding(InspectionDecision):
    """A patrol waits to board."""

    rights: ClassVar = {"board": PLAY}
    stage, name = "boarding", "A boarding"

    def prompt(self, game: Campaign) -> Prompt:
        law = law_of(game, self.inspection)
        prospect = "the law level is unknown: give it as in `/encounter law:7`"
        if law is not None:
            passed, critical = odds.boarding(law, self.presenter(game).admin_or(self.inspection.admin))
            failed = 1 - passed - critical
            prospect = odds.endings_in_words({"they leave": passed, "a flag": failed, "naval arrest": critical})
        return self.ask_presenter(game, [Option("board", "Let them board", self.board, prospect, style="usual")])

    def board(self, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        scene.act_for(self.presenter(game))
        return board(game, scene, self.inspection, answer.navy_base)


class PatrolOffer(BribeDecision):
    """The papers have failed, and the patrol will hear an offer."""

    rights: ClassVar = {"accept": PLAY, "bribe": PLAY, "briber": PLAY}
    stage, name = "patrol_offer", "A boarding"

    def prompt(self, game: Campaign) -> Prompt:
        flagged = "customs will look at every lot"
        accept = Option("accept", "Accept the flag", self.accept, flagged, style="usual", merits=(0, 0, 0))
        notes = self.notes_on_bribes(game, "A refused bribe means the flag, and years in the navy's brig.")
        return self.ask_presenter(game, [accept, *self.bribe_options(game)], notes)

    def weigh(self, game: Campaign, bribe: Bribe) -> tuple[str, tuple[Fraction, ...]]:
        taken, price = odds.bribe_taken(bribe)[0], Fraction(bribe.prices[0])
        return odds.bribe_in_words(bribe), (taken, taken - 1, -price)  # no flag, no brig, and cheapness

    def accept(self, game: Campaign, scene: Scene, answer: Answer) -> Campaign:
        scene.act_for(self.presenter(game))
        return accept_flag(game, scene)

    def offer(self, game: Campaign, scene: Scene, briber: Character, bribe: Bribe, answer: Answer) -> Campaign:
        return bribe_patrol(game, scene, self.inspection, briber, bribe, answer.navy_base)
