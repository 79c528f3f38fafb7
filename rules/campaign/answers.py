"""Routes a pressed button to the rule that it answers."""

from dataclasses import replace

from rules.core import characters
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Case, Character
from rules.core.state.vessel import Inspection
from rules.core.state.world import World
from rules.law import arrest, customs, law_commands, patrols, sentences, trials
from rules.law.law_commands import Offer
from rules.travel import misjumps


class Stale(Refusal):
    """The choice that a button belongs to is no longer open."""

    def __init__(self) -> None:
        super().__init__("That choice is no longer open. `/status` shows the ones that are.")


def answer(game: Campaign, scene: Scene, pause: int, action: str, base: World | None) -> Campaign:
    """`pause` is the log position that opened the choice; `base` the closest navy base."""
    name, _, level = action.partition(":")
    if game.doomed == pause:
        scene.require_referee("decide the ship's fate")
        fate = misjumps.lose_ship if name == "confirm" else misjumps.spare_ship
        return fate(replace(game, doomed=None), scene)
    if game.inspection and game.inspection.pause == pause:
        return _in_inspection(game, scene, game.inspection, name, int(level or 0), base)
    for suspect in game.crew:
        if suspect.case and pause == (suspect.case.opened if name == "overrule" else suspect.case.pause):
            return _in_case(game, scene, suspect, suspect.case, name, int(level or 0))
    raise Stale


def _in_inspection(
    game: Campaign, scene: Scene, inspection: Inspection, action: str, level: int, base: World | None
) -> Campaign:
    presenter = game.character(inspection.presenter)
    if action == "bribe":
        own = [] if scene.referee or presenter.played_by(scene.actor) else characters.own(game, scene)
        briber = next((member for member in own if member.where == "aboard"), presenter)
        if briber.bribery < level <= presenter.bribery:
            raise Refusal(
                f"Those odds are {presenter.name}'s, and level {level} is beyond {briber.name}'s skill. "
                f"To try it anyway, use `/bribe level:{level}`."
            )
        return law_commands.bribe_in_inspection(game, scene, inspection, briber, Offer(level), base)
    scene.act_for(presenter)
    match inspection.stage, action:
        case "boarding", "board":
            return patrols.board(game, scene, inspection, base)
        case "patrol_offer", "accept":
            return patrols.accept_flag(game, scene)
        case "officer_offer", "inspect":
            return customs.submit(game, scene, inspection)
    raise Stale


def _in_case(game: Campaign, scene: Scene, suspect: Character, case: Case, action: str, level: int) -> Campaign:
    if action in ("fine", "confirm", "prison", "overrule"):
        scene.require_referee("overrule a case" if action == "overrule" else "choose a sentence")
    else:
        scene.act_for(suspect)
    match case.stage, action:
        case "custody", "trial":
            return trials.hold_trial(game, scene, suspect, case)
        case "custody", "bribe":
            return law_commands.bribe_in_case(game, scene, suspect, case, Offer(level))
        case "custody", "lawyer":
            return arrest.hire_lawyer(game, scene, suspect, case, level)
        case "sentencing", "fine" | "confirm":
            return sentences.impose_fine(game, scene, suspect, case, as_debt=action == "confirm")
        case "sentencing", "prison":
            return sentences.impose_prison(game, scene, suspect, case)
        case _, "overrule":
            return sentences.overrule(game, scene, suspect, case)
    raise Stale
