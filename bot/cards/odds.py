"""The card of `/odds`."""

from dataclasses import replace

from bot.cards.card import Card
from rules.core import formatting
from rules.core.formatting import percent
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.vessel import Inspection
from rules.core.steps import Heading, Line, Step, aside, warning
from rules.law import bribery, declarations, odds, throws
from rules.law.odds import bribe_in_words, prospect_in_words
from rules.law.throws import Bribe


def card(game: Campaign, scene: Scene, request: declarations.Request, skill: int | None) -> Card:
    open_now = game.inspection if game.inspection and game.inspection.stage == "officer_offer" else None
    if open_now and request == declarations.Request():
        inspection = open_now
    else:
        game, inspection = declarations.declare(game, scene, request, asking=True)
    presenter, terms, lots = game.character(inspection.presenter), throws.terms_of(game, inspection), inspection.lots
    skill = bribery.skill_of(scene, presenter, skill)
    overall = odds.overall(terms, lots, game.visit.flagged or inspection is open_now)

    illegal = sum(lot.illegal for lot in lots)
    about = f"{formatting.count(len(lots), 'lot')}{f', {illegal} plainly illegal' if illegal else ''}"
    steps: list[Step] = [*scene.steps, Line(f"Admin {terms.admin}, Bribery {skill}; {about}", presenter.name)]
    if game.visit.flagged or inspection is open_now:
        steps.append(
            Line("skipped, as the ship is flagged" if game.visit.flagged else "failed already", "General check")
        )
    else:
        steps.append(Line(f"{percent(odds.general_check(terms))} to pass, and clear everything", "General check"))
    if terms.has_record and not game.visit.flagged:
        steps.append(
            warning(f"{presenter.name} has a record here: a failed general check is an arrest, with no offer.")
        )
    steps.append(Line(prospect_in_words(overall), "In all, with no bribe"))
    steps += _advice(game, inspection) if inspection is not open_now else []

    listens = "" if inspection is open_now else f" ({percent(odds.officer_listens())} will hear an offer)"
    steps += [
        Heading(f"If the officer stops you{listens}"),
        Line(prospect_in_words(odds.submitting(terms, lots)), "Submit"),
    ]
    steps += _bribes(game, terms, inspection, skill)
    title = f"Odds{game.at_this_world()} (law {terms.law}): {percent(overall.all_clear)} all clear with no bribe"
    return Card(title, steps)


def _bribes(game: Campaign, terms: throws.Terms, inspection: Inspection, skill: int) -> list[Step]:
    steps: list[Step] = []
    above = ""
    for level in throws.BRIBE_LEVELS:
        bribe = Bribe(level, skill, terms.law, inspection.mood)
        prospect = odds.bribing(terms, inspection.lots, bribe)
        ending = prospect_in_words(prospect)
        cost = f"expected cost {formatting.credits(round(prospect.expected_cost))}"
        beyond = "" if bribery.affordable(game, bribe) else "; beyond the purse"
        steps.append(Line(bribe_in_words(bribe), f"Bribe {level}"))
        steps.append(aside(f"{'As above' if ending == above else ending}; {cost}{beyond}"))
        above = ending
    return steps


def _advice(game: Campaign, inspection: Inspection) -> list[Step]:
    if not game.aboard:
        return []
    prospects = {}
    for member in game.aboard:
        terms = throws.terms_of(game, replace(inspection, presenter=member.id, admin=None))
        prospects[member] = odds.overall(terms, inspection.lots, game.visit.flagged)
    best = min(
        prospects,
        key=lambda member: (prospects[member].arrest, prospects[member].lose_lots, member.id != inspection.presenter),
    )
    steps: list[Step] = [Line(f"{best.name} ({prospect_in_words(prospects[best])})", "Should present")]
    briber = max(game.aboard, key=lambda member: member.bribery)
    if briber.bribery:
        bribe = Bribe(1, briber.bribery, inspection.law or 0, inspection.mood)
        steps.append(Line(f"{briber.name} (level 1 is {bribe_in_words(bribe)})", "Should offer any bribe"))
    return steps
