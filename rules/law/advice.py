"""Weighing up customs before anything is thrown: the ways through, and who should take them."""

from dataclasses import dataclass, replace

from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character
from rules.core.state.vessel import Inspection
from rules.law import bribery, declarations, odds, throws
from rules.law.odds import Prospect
from rules.law.throws import Bribe, Terms


@dataclass(frozen=True)
class Outlook:
    game: Campaign  # with any stand-in
    inspection: Inspection
    stopped_already: bool  # it is the open inspection
    presenter: Character
    terms: Terms
    skill: int  # Bribery
    overall: Prospect
    submitting: Prospect
    bribes: dict[Bribe, Prospect]


def outlook(game: Campaign, scene: Scene, request: declarations.Request, skill: int | None) -> Outlook:
    open_now = game.inspection if game.inspection and game.inspection.stage == "officer_offer" else None
    if open_now and request == declarations.Request():
        inspection = open_now
    else:
        game, inspection = declarations.declare(game, scene, request, asking=True)
    presenter, terms, lots = game.character(inspection.presenter), throws.terms_of(game, inspection), inspection.lots
    skill = bribery.skill_of(scene, presenter, skill)
    bribes = [Bribe(level, skill, terms.law, inspection.mood) for level in throws.BRIBE_LEVELS]
    return Outlook(
        game=game,
        inspection=inspection,
        stopped_already=inspection is open_now,
        presenter=presenter,
        terms=terms,
        skill=skill,
        overall=odds.overall(terms, lots, game.visit.flagged or inspection is open_now),
        submitting=odds.submitting(terms, lots),
        bribes={bribe: odds.bribing(terms, lots, bribe) for bribe in bribes},
    )


def presenters(game: Campaign, inspection: Inspection) -> list[tuple[Character, Prospect]]:
    """Everyone aboard with their odds, best first. Of equals, the inspection's own presenter comes first."""
    found = []
    for member in game.aboard:
        terms = throws.terms_of(game, replace(inspection, presenter=member.id, admin=None))
        found.append((member, odds.overall(terms, inspection.lots, game.visit.flagged)))
    return sorted(found, key=lambda pair: (pair[1].arrest, pair[1].lose_lots, pair[0].id != inspection.presenter))


def best_briber(game: Campaign) -> Character | None:
    return max((member for member in game.aboard if member.bribery), key=lambda member: member.bribery, default=None)
