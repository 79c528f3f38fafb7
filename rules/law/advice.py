"""Advise on customs before any die is thrown: the odds of each way through, and who should present the cargo."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.basics import formatting
from rules.basics.records import remembered, replace
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.law import bribery, declarations, odds, throws
from rules.law.odds import Prospect
from rules.law.throws import Bribe, Conditions
from rules.people import characters
from rules.ship import cargo
from rules.state.campaign import Campaign
from rules.state.people import Character, Person
from rules.state.vessel import Declared, Direction, Inspection, Lot
from rules.state.world import World


@dataclass(frozen=True)
class Outlook:
    """Hold one presenter's odds for every way through customs."""

    game: Campaign  # includes the presenter, even if they are only a stand-in
    inspection: Inspection
    stopped_already: bool  # the odds are for the inspection that is open
    presenter: Character
    conditions: Conditions
    skill: int  # the presenter's Bribery
    overall: Prospect  # from start to finish, with no bribe
    submitting: Prospect  # once stopped, with no bribe
    bribes: dict[Bribe, Prospect]


def outlook(game: Campaign, scene: Scene, presentation: declarations.Presentation, skill: int | None) -> Outlook:
    """Work out the odds of the presentation, or of the open inspection if no options were given."""
    open_inspection = game.inspection if game.inspection and game.inspection.stage == "officer_offer" else None
    if open_inspection and presentation == declarations.Presentation():
        inspection = open_inspection
    else:
        game, inspection = declarations.declare(game, scene, presentation, asking=True)
    presenter, conditions, lots = (
        game.character(inspection.presenter),
        throws.conditions_of(game, inspection),
        inspection.lots,
    )
    skill = bribery.skill_of(game, scene, presenter, skill)
    bribes = [Bribe(level, skill, conditions.law, inspection.mood) for level in throws.BRIBE_LEVELS]
    return Outlook(
        game=game,
        inspection=inspection,
        stopped_already=inspection is open_inspection,
        presenter=presenter,
        conditions=conditions,
        skill=skill,
        overall=odds.without_a_bribe(conditions, lots, game.visit.flagged or inspection is open_inspection),
        submitting=odds.submitting(conditions, lots),
        bribes={bribe: odds.bribing(conditions, lots, bribe) for bribe in bribes},
    )


def presenters(game: Campaign, inspection: Inspection) -> list[tuple[Character, Prospect]]:
    """List everyone aboard with their odds, best first. The inspection's own presenter wins a tie."""
    prospects = []
    for member in game.hands:
        conditions = throws.conditions_of(game, replace(inspection, presenter=member.id, admin=None))
        prospects.append((member, odds.without_a_bribe(conditions, inspection.lots, game.visit.flagged)))
    return sorted(prospects, key=lambda pair: (pair[1].risk, pair[0].id != inspection.presenter))


def best_briber(game: Campaign) -> Character | None:
    """Return whoever aboard has the most Bribery, or None if nobody has any."""
    best = max(game.hands, key=lambda member: characters.bribery(game, member), default=None)
    return best if best and characters.bribery(game, best) else None


def _declared(lots: Sequence[Lot], law: int, world: World) -> tuple[Declared, ...]:
    return tuple(Declared("", cargo.plainly_illegal(lot, law, world)) for lot in lots)


def _prospect_for(
    game: Campaign, world: int, law: int, declared: tuple[Declared, ...], member: Character | None
) -> Prospect:
    """Return a character's odds of presenting lots with no bribe. None means someone with no Admin or record."""
    has_record = member is not None and member.record_on(world) is not None
    return _prospect(game, law, member.admin if member else 0, has_record, declared, world == game.here)


@remembered
def _prospect(
    game: Campaign, law: int, admin: int, has_record: bool, declared: tuple[Declared, ...], is_here: bool
) -> Prospect:
    conditions = Conditions(law, admin, False, has_record, game.house)
    return odds.without_a_bribe(conditions, declared, is_here and game.visit.flagged)


def best_prospect(game: Campaign, world: World, law: int, lots: Sequence[Lot]) -> tuple[Character | None, Prospect]:
    """Return the best presenter aboard for these lots at a world, and their odds with no bribe."""
    return _best_prospect(game, world.id, law, _declared(lots, law, world))


@remembered
def _best_prospect(
    game: Campaign, world: int, law: int, declared: tuple[Declared, ...]
) -> tuple[Character | None, Prospect]:
    # Only Admin and a record affect the odds, so try just the first character with each combination.
    distinct: dict[tuple[int, bool], Character | None] = {}
    for member in game.hands:
        distinct.setdefault((member.admin, not member.record_on(world)), member)
    prospects = [(each, _prospect_for(game, world, law, declared, each)) for each in distinct.values() or [None]]
    return min(prospects, key=lambda pair: pair[1].risk)


def chance_to_clear(game: Campaign, world: World | None, lot: Lot) -> float:
    """Return the chance that the best presenter gets a lot through a world's customs. An unknown law stops nothing."""
    if not world or world.law is None:
        return 1
    return _chance_to_clear(game, world.id, world.law, cargo.plainly_illegal(lot, world.law, world))


@remembered
def _chance_to_clear(game: Campaign, world: int, law: int, is_illegal: bool) -> float:
    return float(1 - _best_prospect(game, world, law, (Declared("", is_illegal),))[1].lose_lots)


def usual_prospect(game: Campaign, user: Person, lots: Sequence[Lot]) -> Prospect | None:
    """Return the odds for the character who presents when this user taps, or None if they cannot be worked out."""
    world, usual = game.world, characters.usual(game, user)
    if not world or world.law is None or not usual:
        return None
    return _prospect_for(game, world.id, world.law, _declared(lots, world.law, world), usual)


def better_presenters(game: Campaign, user: Person, lots: Sequence[Lot]) -> list[tuple[Character, Prospect]]:
    """List those aboard who have better odds than the user's usual presenter, best first."""
    world, usual = game.world, usual_prospect(game, user, lots)
    if not world or world.law is None or not usual:
        return []
    declared = _declared(lots, world.law, world)
    prospects = [(member, _prospect_for(game, world.id, world.law, declared, member)) for member in game.hands]
    return sorted((pair for pair in prospects if pair[1].risk < usual.risk), key=lambda pair: pair[1].risk)


def odds_with(game: Campaign, lot: Lot, direction: Direction = "import") -> list[Line]:
    """Give the odds at customs here for this lot and those that are waiting, on a line for each choice of presenter."""
    world, label = game.world, f"{direction.capitalize()} customs"
    if not world or world.law is None:
        return [Line("the law level is unknown", label)]
    lots = [*(other for other in declarations.waiting(game, direction) if other.id != lot.id), lot]
    declared, (best, best_odds) = _declared(lots, world.law, world), best_prospect(game, world, world.law, lots)
    names: dict[Prospect, list[str]] = {}
    for member in characters.sent_by_taps(game):
        names.setdefault(_prospect_for(game, world.id, world.law, declared, member), []).append(member.name)
    if best and best_odds not in names:
        names[best_odds] = [best.name]
    if len(names) < 2:
        return [Line(odds.prospect_in_words(best_odds, direction), label)]
    return [
        Line(odds.prospect_in_words(prospect, direction), f"Customs, if {_any_of(names[prospect])} presents")
        for prospect in sorted(names, key=lambda prospect: prospect.risk)
    ]


def _any_of(names: list[str]) -> str:
    """Join names with "or", shortening a list of more than three."""
    return formatting.listing(names if len(names) <= 3 else [*names[:2], f"one of {len(names) - 2} others"], "or")
