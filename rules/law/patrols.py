"""Run a patrol's boarding, following the steps in `/help patrols`."""

from dataclasses import dataclass, field
from fractions import Fraction

from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.dice import checks
from rules.engine.actions import Action, Control, Tap, always, plain
from rules.engine.decisions import Prompt
from rules.engine.reports import Patrol
from rules.engine.rights import PLAY
from rules.engine.scene import Scene
from rules.engine.situations import BOARDING
from rules.engine.terms import Terms
from rules.law import odds, prison, throws
from rules.law.bribery import Bribing
from rules.law.inspections import BribeDecision, InspectionDecision
from rules.law.throws import Bribe
from rules.people import characters
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.vessel import Inspection
from rules.state.world import World


def hail(game: Campaign, scene: Scene, patrol: Patrol) -> Campaign:
    """Open a boarding, which waits until the presenter lets the patrol aboard."""
    game, presenter = characters.choose(game, scene, patrol.who, aboard=True)  # nothing is done in their name yet
    return game.with_inspection(Inspection("boarding", scene.position, presenter.id, patrol.law, mood=patrol.mood))


def move_on(game: Campaign, scene: Scene) -> Campaign:
    """End a meeting with a ship that has let the crew go on their way."""
    scene.reach("encounter")
    if game.visit.leaving:
        scene.reach("encounter", "leaving")
    return game.with_inspection(None)


def law_of(game: Campaign, inspection: Inspection) -> int | None:
    """Return a boarding's law level, or else the world's, which the referee may have entered since the hail."""
    return inspection.law if inspection.law is not None or not game.world else game.world.law


def board(game: Campaign, scene: Scene, inspection: Inspection, base: World | None) -> Campaign:
    """Throw the boarding check, which ends in a pass, a flag, a naval arrest or the chance to bribe.

    `base` is the navy base to which a naval arrest would lead.
    """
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
        scene.headline(f"A patrol{game.at_this_world()} arrests {presenter.name} on a natural 2", "bad")
        return prison.naval_arrest(
            _flag_ship(game, scene), scene, presenter, "a critical at a boarding", inspection.admin, base
        )
    if scene.show(check).passed:
        scene.headline(f"{presenter.name}'s papers satisfy the patrol{game.at_this_world()}", "good")
        return move_on(game, scene)
    if inspection.mood < checks.HEARS_AN_OFFER:
        scene.say(f"The patrol is {checks.MOODS[inspection.mood]}, and will hear no offer.")
        return accept_flag(game, scene)
    scene.headline(f"{presenter.name}'s papers do not satisfy the patrol{game.at_this_world()}", "warning")
    scene.say(f"The patrol is {checks.MOODS[inspection.mood]}, and will hear an offer.")
    return game.with_inspection(replace(inspection, stage="patrol_offer", pause=scene.position, law=law))


def accept_flag(game: Campaign, scene: Scene) -> Campaign:
    """End the boarding with the ship flagged, and say so in the headline."""
    scene.headline(f"The patrol{game.at_this_world()} flags the ship for customs", "warning")
    return _flag_ship(game, scene)


@dataclass(frozen=True)
class BribingAPatrol(Bribing):
    """State a bribe to a patrol. If it is refused, the ship is flagged and the briber is under naval arrest."""

    inspection: Inspection = field(compare=False)
    base: World | None = field(compare=False)  # where a naval arrest would lead

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        briber = self.briber
        game, taken = self.offer(game, scene)
        if taken:
            scene.headline(f"{briber.name} bribes the patrol{game.at_this_world()} not to flag the ship", "good")
            return move_on(game, scene)
        scene.headline(f"The patrol{game.at_this_world()} refuses a bribe, and arrests {briber.name}", "bad")
        admin = self.inspection.admin_override(briber)
        return prison.naval_arrest(_flag_ship(game, scene), scene, briber, "tried to bribe a patrol", admin, self.base)


def _flag_ship(game: Campaign, scene: Scene) -> Campaign:
    """End the boarding, and mark the ship so that customs will inspect every lot on this visit."""
    scene.say("Starport customs will skip the general check, and look at every lot.", "Flagged")
    scene.cite("flag")
    if game.here:
        scene.add_to_history(game.here, "Flagged by a patrol")
    return move_on(game.with_visit(replace(game.visit, flagged=True)), scene)


class Boarding(InspectionDecision):
    """Ask the presenter to let a waiting patrol aboard."""

    stage = "boarding"

    def prompt(self, game: Campaign) -> Prompt:
        return self.ask_presenter(game)


@dataclass(frozen=True)
class BeingBoarded(Terms):
    """State the odds of a boarding check."""

    chances: tuple[Fraction, Fraction] | None  # of passing and of a critical; None while the law level is unknown
    inspection: Inspection = field(compare=False)
    base: World | None = field(compare=False)  # where a naval arrest would lead

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        return board(game, scene, self.inspection, self.base)

    def prospect(self, game: Campaign) -> str:
        if not self.chances:
            return "the law level is unknown: give it as in `/encounter law:7`"
        passed, critical = self.chances
        return odds.endings_in_words({"they leave": passed, "a flag": 1 - passed - critical, "naval arrest": critical})


def _let_them_board(game: Campaign, scene: Scene, tap: Tap[Boarding]) -> Terms:
    """Let the patrol board and check the papers."""
    inspection, presenter = tap.about.inspection, tap.about.presenter(game)
    scene.act_for(presenter)
    law = law_of(game, inspection)
    chances = None if law is None else odds.boarding(law, presenter.admin_or(inspection.admin))
    return BeingBoarded(chances, inspection, tap.navy_base)


BOARD = Action(
    "board", "Let them board", PLAY.even_in(BOARDING), _let_them_board, always(Control(style="usual")), Boarding
)


class PatrolOffer(BribeDecision):
    """Ask the presenter whether to accept a flag or to bribe the patrol, after a failed boarding check."""

    stage = "patrol_offer"
    risks_the_ship = True

    def prompt(self, game: Campaign) -> Prompt:
        return self.ask_about_bribes(game, "A refused bribe means the flag, and years in the navy's brig.")

    def weigh(self, game: Campaign, bribe: Bribe) -> Control:
        taken, price = odds.bribe_taken(bribe)[0], Fraction(bribe.prices[0])
        merits = (taken, taken - 1, -price)  # no flag, no brig, and cheapness
        return Control(merits=merits)

    def terms_of(self, game: Campaign, scene: Scene, briber: Character, bribe: Bribe, base: World | None) -> Terms:
        return BribingAPatrol(briber.id, bribe, briber, self.inspection, base)


def _accept(game: Campaign, scene: Scene, tap: Tap[PatrolOffer]) -> Campaign:
    """Accept the patrol's flag, with no bribe."""
    scene.act_for(tap.about.presenter(game))
    return accept_flag(game, scene)


_ACCEPT_CONTROL = Control(prospect="customs will look at every lot", style="usual", merits=(0, 0, 0))
ACCEPT_THE_FLAG = Action(
    "accept", "Accept the flag", PLAY.even_in(BOARDING), plain(_accept), always(_ACCEPT_CONTROL), PatrolOffer
)
