"""Route `/bribe` and `/arrest` to the inspection or the case that they are about."""

from dataclasses import dataclass

from rules.basics import formatting
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.engine.steps import vital
from rules.engine.terms import Terms
from rules.law import arrest, bribery, customs, patrols, prison
from rules.law.bribery import BribeOrder
from rules.people import characters
from rules.ship import crew
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.vessel import Inspection
from rules.state.world import World
from rules.worlds import ports


@dataclass(frozen=True)
class Warrant:
    """Hold the options of `/arrest`."""

    who: str | None = None
    naval: bool = False
    lawyer: int | None = None  # the skill of a lawyer to hire
    law: int | None = None
    admin: int | None = None


def _find_suspect(
    game: Campaign, scene: Scene, who: str | None, held: list[Character], fall_back: bool
) -> Character | None:
    """Return the character in `held` whom the command is about, or None.

    That is the one named, or else the user's own, or else (with `fall_back`) the only one who is held.
    """
    if who is not None:
        named = characters.find(game, who) if held else None
        return named if named in held else None
    mine = [member for member in characters.own(game, scene) if member in held]
    if mine or not held or not fall_back:
        return mine[0] if mine else None
    if len(held) > 1:
        raise Refusal(
            f"{formatting.listing(member.name for member in held)} have cases. Say whose with `who`.",
            code="ambiguous_case",
        )
    return held[0]


def plan_a_bribe(game: Campaign, scene: Scene, offer: BribeOrder, base: World | None) -> Terms:
    """Plan a bribe to a suspect's judge, or in the open inspection, or else to an official with nothing at stake."""
    held = [member for member in game.crew if member.where == "custody"]
    suspect = _find_suspect(game, scene, offer.who, held, fall_back=game.inspection is None)
    if suspect and suspect.case:
        return arrest.plan_a_bribe(game, scene, suspect, suspect.case, offer)
    if inspection := game.inspection:
        briber = game.character(inspection.presenter)
        if offer.who or not briber.stand_in:
            game, briber = characters.choose(game, scene, offer.who)
        return _bribe_in_inspection(game, scene, inspection, briber, offer, base)
    if held:
        names = formatting.listing((member.name for member in held), "or")
        raise Refusal(
            f"A case is open, and only its suspect can reach the judge. Name {names} with `who`.",
            code="not_the_suspect",
        )
    return bribery.plan_for_an_official(game, scene, offer)


def _bribe_in_inspection(
    game: Campaign, scene: Scene, inspection: Inspection, briber: Character, offer: BribeOrder, base: World | None
) -> Terms:
    if inspection.stage == "boarding":
        raise Refusal(
            "The patrol has yet to board, so there is nobody to bribe. `/status` has the button.",
            code="patrol_not_aboard",
        )
    if briber.where != "aboard" and briber.id != inspection.presenter:
        raise Refusal(
            f"{briber.name} is {characters.whereabouts(game, briber)}. Name someone aboard with `who`.",
            code="not_aboard",
        )
    kind = patrols.PatrolOffer if inspection.stage == "patrol_offer" else customs.OfficerOffer
    return kind(inspection.pause, inspection).plan(game, scene, briber, offer, base)


def serve_warrant(game: Campaign, scene: Scene, warrant: Warrant, base: World | None) -> Campaign:
    """Arrest a free character. For one who is held already, hire a lawyer or show the case again."""
    held = [member for member in game.crew if not member.free]
    about_a_case = warrant.lawyer is not None or warrant == Warrant()
    if warrant.who is not None:
        game, _ = characters.choose(game, scene, warrant.who)  # with no crew, this adds a stand-in of that name
    suspect = _find_suspect(game, scene, warrant.who, held, fall_back=about_a_case)
    if not suspect or not suspect.case:
        return _arrest(game, scene, warrant, base)
    if warrant.lawyer is not None:
        scene.act_for(suspect)
        return arrest.hire_lawyer(game, scene, suspect, suspect.case, warrant.lawyer)
    scene.repost(f"{suspect.name} is {characters.whereabouts(game, suspect)}", suspect.case.pause)
    scene.steps.append(vital(suspect.case.why, "Charge"))
    return game


def _arrest(game: Campaign, scene: Scene, warrant: Warrant, base: World | None) -> Campaign:
    """Arrest a character on the referee's word, and hire their lawyer if the warrant gives one."""
    scene.needs_referee("arrest someone")
    if warrant.naval and warrant.lawyer:
        raise Refusal(
            "A naval arrest has no trial, so a lawyer cannot help. Leave `lawyer` out.", code="no_trial_ahead"
        )
    game, suspect = characters.choose(game, scene, warrant.who)
    if not characters.at_hand(game, suspect):
        raise Refusal(
            f"{suspect.name} is {characters.whereabouts(game, suspect)}, out of reach. Name someone here.",
            code="out_of_reach",
        )
    crew.require_not_presenting(game, suspect)
    admin = characters.skill_override(scene, suspect, "Admin", suspect.admin, warrant.admin)
    why = "arrested on the referee's word"
    if warrant.naval:
        scene.headline(f"{suspect.name} is under naval arrest", "bad")
        game = prison.naval_arrest(game, scene, suspect, why, admin, base)
    else:
        law = ports.law(game, scene, warrant.law)
        scene.headline(f"{suspect.name} is arrested{game.at_this_world()} (law {law})", "bad")
        game = arrest.take_into_custody(game, scene, suspect, why, law, admin)
    suspect = game.character(suspect.id)
    if warrant.lawyer and suspect.case:
        return arrest.hire_lawyer(game, scene, suspect, suspect.case, warrant.lawyer)
    return game
