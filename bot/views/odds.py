"""Build the card of `/odds`."""

from collections.abc import Sequence
from itertools import groupby

from bot.cards.card import Card
from rules.basics import formatting
from rules.basics.formatting import percent
from rules.engine.steps import Heading, Line, Step, aside, warning
from rules.law import advice, bribery, odds
from rules.law.advice import Outlook
from rules.law.throws import Bribe
from rules.people import characters
from rules.state.campaign import Campaign
from rules.state.vessel import Inspection


def card(outlook: Outlook, overrides: Sequence[Step]) -> Card:
    """Make the card with the odds of clearing customs, with and without a bribe. `overrides` are shown first."""
    game, conditions, lots, name = outlook.game, outlook.conditions, outlook.inspection.lots, outlook.presenter.name
    about = formatting.count(len(lots), "lot")
    if illegal := [lot for lot in lots if lot.illegal]:
        about += f", {len(illegal)} plainly illegal"
    steps: list[Step] = [*overrides, Line(f"Admin {conditions.admin}, Bribery {outlook.skill}; {about}", name)]
    steps.append(Line(_general_check(outlook), "General check"))
    if conditions.has_record and not game.visit.flagged:
        steps.append(warning(f"{name} has a record here: a failed general check is an arrest, with no offer."))
    steps.append(Line(odds.prospect_in_words(outlook.overall, outlook.inspection.direction), "In all, with no bribe"))
    heading = "If the officer stops you"
    if not outlook.stopped_already:
        steps += _advice(game, outlook.inspection)
        heading += f" ({percent(odds.officer_listens())} will hear an offer)"
    steps += [
        Heading(heading),
        Line(odds.prospect_in_words(outlook.submitting, outlook.inspection.direction), "Submit"),
        *_bribes(outlook),
    ]
    all_clear = percent(outlook.overall.all_clear)
    title = f"Odds{game.at_this_world()} (law {conditions.law}): {all_clear} all clear with no bribe"
    return Card(title, steps)


def _general_check(outlook: Outlook) -> str:
    if outlook.game.visit.flagged:
        return "skipped, as the ship is flagged"
    if outlook.stopped_already:
        return "failed already"
    return f"{percent(odds.general_check(outlook.conditions))} to pass"


def _bribes(outlook: Outlook) -> list[Step]:
    """List the odds and cost of each bribe. Levels that are no likelier to be taken than a cheaper one share a line."""
    steps: list[Step] = []
    for _, alike in groupby(outlook.bribes, lambda bribe: odds.bribe_taken(bribe)[0]):
        first, *dearer = alike
        ending = odds.prospect_in_words(outlook.bribes[first], outlook.inspection.direction)
        steps.append(Line(odds.bribe_in_words(first), f"Bribe {first.level}"))
        steps.append(aside(f"{ending}; expected cost {_expected_cost(outlook, first)}"))
        if dearer:
            levels = str(dearer[0].level) + (f"-{dearer[-1].level}" if dearer[1:] else "")
            costs = ", ".join(_expected_cost(outlook, bribe) for bribe in dearer)
            steps.append(Line(f"no likelier; expected cost {costs}", f"Bribe {levels}"))
    return steps


def _expected_cost(outlook: Outlook, bribe: Bribe) -> str:
    cost = formatting.credits(round(outlook.bribes[bribe].expected_cost))
    return cost if bribery.affordable(outlook.game, bribe) else f"{cost} (beyond the purse)"


def _advice(game: Campaign, inspection: Inspection) -> list[Step]:
    """Say who should present the cargo, and who should offer any bribe."""
    steps: list[Step] = []
    for best, prospect in advice.presenters(game, inspection)[:1]:
        ending = (
            "" if best.id == inspection.presenter else f" ({odds.prospect_in_words(prospect, inspection.direction)})"
        )
        steps.append(Line(best.name + ending, "Should present"))
    if briber := advice.best_briber(game):
        bribe = Bribe(1, characters.bribery(game, briber), inspection.law or 0, inspection.mood)
        steps.append(Line(f"{briber.name} (level 1 is {odds.bribe_in_words(bribe)})", "Should offer any bribe"))
    return steps
