"""Weighing up customs before anything is thrown: the ways through, and who should take them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.core import characters, formatting
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character, Person
from rules.core.state.vessel import Declared, Direction, Inspection, Lot
from rules.core.state.world import World
from rules.law import bribery, declarations, odds, throws
from rules.law.odds import Prospect
from rules.law.throws import Bribe, Conditions
from rules.ship import cargo


@dataclass(frozen=True)
class Outlook:
    game: Campaign  # with any stand-in
    inspection: Inspection
    stopped_already: bool  # it is the open inspection
    presenter: Character
    conditions: Conditions
    skill: int  # Bribery
    overall: Prospect
    submitting: Prospect
    bribes: dict[Bribe, Prospect]


def outlook(game: Campaign, scene: Scene, presentation: declarations.Presentation, skill: int | None) -> Outlook:
    open_now = game.inspection if game.inspection and game.inspection.stage == "officer_offer" else None
    if open_now and presentation == declarations.Presentation():
        inspection = open_now
    else:
        game, inspection = declarations.declare(game, scene, presentation, asking=True)
    presenter, conditions, lots = (
        game.character(inspection.presenter),
        throws.conditions_of(game, inspection),
        inspection.lots,
    )
    skill = bribery.skill_of(scene, presenter, skill)
    bribes = [Bribe(level, skill, conditions.law, inspection.mood) for level in throws.BRIBE_LEVELS]
    return Outlook(
        game=game,
        inspection=inspection,
        stopped_already=inspection is open_now,
        presenter=presenter,
        conditions=conditions,
        skill=skill,
        overall=odds.overall(conditions, lots, game.visit.flagged or inspection is open_now),
        submitting=odds.submitting(conditions, lots),
        bribes={bribe: odds.bribing(conditions, lots, bribe) for bribe in bribes},
    )


def presenters(game: Campaign, inspection: Inspection) -> list[tuple[Character, Prospect]]:
    """Everyone aboard with their odds, best first. Of equals, the inspection's own presenter comes first."""
    found = []
    for member in game.aboard:
        conditions = throws.conditions_of(game, replace(inspection, presenter=member.id, admin=None))
        found.append((member, odds.overall(conditions, inspection.lots, game.visit.flagged)))
    return sorted(found, key=lambda pair: (pair[1].risk, pair[0].id != inspection.presenter))


def best_briber(game: Campaign) -> Character | None:
    return max((member for member in game.aboard if member.bribery), key=lambda member: member.bribery, default=None)


def _prospect(game: Campaign, world: World, law: int, lots: Sequence[Lot], member: Character | None) -> Prospect:
    declared = tuple(Declared("", cargo.plainly_illegal(lot, law, world)) for lot in lots)
    has_record = member is not None and member.record_on(world.id) is not None
    conditions = Conditions(law, member.admin if member else 0, False, has_record, game.house)
    return odds.overall(conditions, declared, world.id == game.here and game.visit.flagged)


def best_prospect(game: Campaign, world: World, law: int, lots: Sequence[Lot]) -> tuple[Character | None, Prospect]:
    """Who aboard should present these lots at a world, and how that would end with no bribe."""
    # Admin and a record are all that tell presenters apart.
    distinct = {(member.admin, not member.record_on(world.id)): member for member in reversed(game.aboard)}
    candidates: list[Character | None] = [member for member in game.aboard if member in distinct.values()]
    found = [(member, _prospect(game, world, law, lots, member)) for member in candidates or [None]]
    return min(found, key=lambda pair: pair[1].risk)


def usual_prospect(game: Campaign, user: Person, lots: Sequence[Lot]) -> Prospect | None:
    """For the presenter that a tap of this user's sends."""
    world, usual = game.world, characters.usual(game, user)
    return _prospect(game, world, world.law, lots, usual) if world and world.law is not None and usual else None


def better_presenters(game: Campaign, user: Person, lots: Sequence[Lot]) -> list[tuple[Character, Prospect]]:
    """Those aboard with better odds than the user's usual presenter, best first."""
    world, usual = game.world, usual_prospect(game, user, lots)
    if not world or world.law is None or not usual:
        return []
    found = [(member, _prospect(game, world, world.law, lots, member)) for member in game.aboard]
    return sorted((pair for pair in found if pair[1].risk < usual.risk), key=lambda pair: pair[1].risk)


def odds_with(game: Campaign, lot: Lot, direction: Direction = "import") -> str:
    """Give the odds at this world's customs for this lot together with those that are waiting already."""
    others = [other for other in declarations.waiting(game, direction) if other.id != lot.id]
    return odds_of_a_tap(game, [*others, lot], direction)


def odds_of_a_tap(game: Campaign, lots: Sequence[Lot], direction: Direction) -> str:
    """Give the odds of everyone whom a tap could send to present, worst first, and name anyone who would do better."""
    world = game.world
    if not world or world.law is None:
        return "the law level is unknown"
    senders: dict[Prospect, list[str]] = {}
    for member in characters.sent_by_taps(game):
        senders.setdefault(_prospect(game, world, world.law, lots, member), []).append(member.name)
    best, best_odds = best_prospect(game, world, world.law, lots)
    if not senders:
        return odds.prospect_in_words(best_odds, direction)
    told = "; ".join(
        f"{odds.prospect_in_words(prospect, direction)}, if {_any_of(senders[prospect])} presents"
        for prospect in sorted(senders, key=lambda prospect: prospect.risk, reverse=True)
    )
    if best and all(best_odds.risk < prospect.risk for prospect in senders):
        return f"{told}. {best.name} has better odds, and can be picked to present"
    return told + (". Whoever taps sends their own character" if len(senders) > 1 else "")


def _any_of(names: list[str]) -> str:
    return formatting.listing(names if len(names) <= 3 else [*names[:2], f"one of {len(names) - 2} others"], "or")
