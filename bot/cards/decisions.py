"""Show open decisions on a card: what is asked, the prospects of each answer, and their buttons."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import taps, terms
from bot.cards.buttons import AGREE, OBJECT, WORSE_ODDS
from bot.cards.card import BUTTONS_A_CARD, Card
from bot.cards.controls import Button
from bot.cards.taps import Offered
from bot.cards.waits import Wait
from rules.core import formatting
from rules.core.actions import AnyTap
from rules.core.controls import Item
from rules.core.decisions import Decision
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.steps import Heading, Line, Step, aside


def with_decisions(
    card: Card, game: Campaign, scene: Scene, shown: Sequence[Decision], waiting: Sequence[Wait] = ()
) -> Card:
    """Add decisions to the end of a card, and put their buttons before the card's own."""
    steps: list[Step] = []
    buttons = []
    buttons_per_decision = max(BUTTONS_A_CARD // max(len(shown), 1), 1)
    all_fit = len(shown) <= BUTTONS_A_CARD
    for decision in shown:
        prompt = decision.prompt(game)
        answers = [tap for tap in scene.rulebook.taps_for(game, decision) if tap.control.shown]
        outdone = [taps.answer(game, scene, tap) for tap in answers if _is_outdone(tap, answers)]
        worthwhile = [taps.answer(game, scene, tap) for tap in answers if not _is_outdone(tap, answers)]
        lines = [*(Line(each.prospect, each.button.label) for each in worthwhile if each.prospect), *prompt.shared]
        lines += _unsaid_sums(worthwhile, outdone, lines)
        if prompt.heading:
            steps += [Heading(prompt.heading), *lines, *map(aside, prompt.notes)]
            steps += next((wait.lines for wait in waiting if wait.position == decision.opened), [])
        else:
            steps += lines
        whose = f" ({formatting.shorten(prompt.about, 20)})" if prompt.about and len(shown) > 1 else ""
        buttons += [replace(each.button, label=each.button.label + whose) for each in worthwhile[:buttons_per_decision]]
        buttons += [
            replace(each.button, label=each.button.label + whose, tucked=True, detail=each.prospect) for each in outdone
        ]
        all_fit = all_fit and len(worthwhile) <= buttons_per_decision
    if not all_fit:
        steps.append(
            aside("Not every button fits. `/arrest` or `/crew show`, with a name, gives all of one character's.")
        )
    return replace(card.plus(*steps), buttons=(*buttons, *card.buttons))


def _unsaid_sums(worthwhile: list[Offered], outdone: list[Offered], lines: list[Line]) -> list[Line]:
    """Give a line to any money that a decision's answers may move, and that its other lines do not state."""
    words = " ".join([*(line.text for line in lines), *(each.prospect for each in outdone)])
    sums = dict.fromkeys(sum_ for each in (*worthwhile, *outdone) for sum_ in each.sums)
    return terms.lines_of(terms.unsaid(sums, words))


def _is_outdone(tap: AnyTap, answers: Sequence[AnyTap]) -> bool:
    """Tell whether another answer is at least as good in every way, and better in one."""
    merits = tap.control.merits
    rivals = [other.control.merits for other in answers if other.control.merits not in ((), merits)]
    return bool(merits) and any(all(a >= b for a, b in zip(rival, merits, strict=True)) for rival in rivals)


def select_of_tucked(buttons: Sequence[Button]) -> list[Button]:
    """Gather the answers with worse odds into one select. Each of its lines holds the whole id of a button."""
    items = tuple(Item(button.id, button.label, button.detail) for button in buttons if button.tucked)
    return [replace(WORSE_ODDS, items=items)] if items else []


def opinion_buttons(position: int, holds: str) -> list[Button]:
    """Make the Agree and Object buttons for the request or the decision at a log position."""
    return [replace(button.about(position), holds=holds) for button in (AGREE, OBJECT)]
