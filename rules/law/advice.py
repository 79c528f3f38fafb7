"""Weighing up customs before anything is thrown: the ways through, and who should take them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character
from rules.core.state.vessel import Declared, Inspection, Lot
from rules.core.state.world import World
from rules.law import bribery, declarations, odds, throws
from rules.law.odds import Prospect
from rules.law.throws import Bribe, Terms
from rules.ship import cargo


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


def best_prospect(game: Campaign, world: World, law: int, lots: Sequence[Lot]) -> tuple[Character | None, Prospect]:
    """Who aboard should present these lots at a world, and how that would end with no bribe."""
    declared = tuple(Declared("", cargo.plainly_illegal(lot, law, world)) for lot in lots)
    flagged = world.id == game.here and game.visit.flagged
    candidates: dict[Terms, Character | None] = {}
    for member in game.aboard:
        candidates.setdefault(
            Terms(law, member.admin, False, member.record_on(world.id) is not None, game.house), member
        )
    candidates = candidates or {Terms(law, 0, False, False, game.house): None}
    found = [(member, odds.overall(terms, declared, flagged)) for terms, member in candidates.items()]
    return min(found, key=lambda pair: (pair[1].arrest, pair[1].lose_lots))


def odds_in_words(game: Campaign, lot: Lot) -> str:
    """For one lot at this world's customs, either way."""
    if not game.world or game.world.law is None:
        return "the law level is unknown"
    presenter, prospect = best_prospect(game, game.world, game.world.law, [lot])
    return odds.prospect_in_words(prospect) + (f", if {presenter.name} presents" if presenter else "")
