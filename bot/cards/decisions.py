"""Show open decisions on a card: what is asked, the prospects of each answer, and their buttons."""

from collections.abc import Sequence

from bot.cards import buttons, heights, taps, terms
from bot.cards.buttons import AGREE, MORE_CHOICES, OBJECT
from bot.cards.card import Block, Card, Part, holds_a_decision
from bot.cards.controls import Button
from bot.cards.taps import Offered
from bot.cards.text import Timed
from bot.cards.waits import Wait
from rules.basics import formatting
from rules.basics.records import replace
from rules.campaign import rulebook
from rules.engine.actions import AnyTap
from rules.engine.controls import Item
from rules.engine.decisions import Decision
from rules.engine.scene import Scene
from rules.engine.steps import Heading, Line, aside
from rules.state.campaign import Campaign

MOST_BUTTONS = 6  # on the card of a decision
_ASIDES = ((buttons.NUDGE,), (buttons.DECLINE_WITH_A_REASON,), (AGREE, OBJECT))  # the first to give way


def with_decisions(
    card: Card,
    game: Campaign,
    scene: Scene,
    shown: Sequence[Decision],
    waiting: Sequence[Wait] = (),
    beside_others: bool = False,
) -> Card:
    """Add a block for each decision to the end of a card. Where there are several, their buttons say whose they are."""
    waits = {wait.position: wait for wait in reversed(waiting)}
    return card.plus(
        *(block_of(game, scene, each, waits.get(each.opened), beside_others or len(shown) > 1) for each in shown)
    )


def own_blocks(game: Campaign, scene: Scene, shown: Sequence[Decision]) -> list[Block]:
    """Remind a user of their called checks and the like. The rest of the card outlives these, so they hold nothing."""
    blocks = [(each.prompt(game), block_of(game, scene, each, None, is_one_of_several=False)) for each in shown]
    return [
        Block(
            [
                Line(prompt.reminder, "Waiting for you"),
                *(step for step in block.steps if not isinstance(step, Heading)),
            ],
            [replace(each, label=f"{each.label} {prompt.topic}".strip(), holds="") for each in block.controls],
        )
        for prompt, block in blocks
    ]


def block_of(game: Campaign, scene: Scene, decision: Decision, wait: Wait | None, is_one_of_several: bool) -> Block:
    """Show what a decision asks, the prospects of its answers and whom it waits for, with its controls."""
    prompt = decision.prompt(game)
    answers = [tap for tap in rulebook.of(game).taps_for(game, decision) if tap.control.shown]
    outdone = [taps.answer(game, scene, tap) for tap in answers if _is_outdone(tap, answers)]
    worthwhile = [taps.answer(game, scene, tap) for tap in answers if not _is_outdone(tap, answers)]
    tucked = [*_without_room(worthwhile, decision.most_buttons), *outdone]
    first = [each for each in worthwhile if each not in tucked]
    lines = [*(Line(each.prospect, each.button.label) for each in first if each.prospect), *prompt.shared]
    lines += [*_unsaid_sums(first, tucked, lines), *map(aside, prompt.notes), *(wait.lines if wait else [])]
    lines = [Line(prompt.lead), *lines] if prompt.lead else lines
    whose = f" ({formatting.shorten(prompt.about, 20)})" if prompt.about and is_one_of_several else ""
    controls = [replace(each.button, label=each.button.label + whose) for each in first]
    if tucked:
        label = ("Worse odds…" if tucked == outdone else MORE_CHOICES.label) + whose
        controls += [replace(each.button, tucked=True) for each in tucked]
        controls.append(replace(MORE_CHOICES.about(decision.token), label=label, items=_lines_of(tucked)))
    return Block([Heading(prompt.heading), *lines] if prompt.heading else lines, controls)


def _without_room(answers: list[Offered], most: int) -> list[Offered]:
    """List the answers that get no button. Each kind of answer has one before any has a second."""
    as_buttons = [each for each in answers if not each.button.items]
    kinds = [each.button.key.partition(":")[0] for each in as_buttons]
    ranked = sorted(range(len(kinds)), key=lambda place: kinds[:place].count(kinds[place]))
    return [as_buttons[place] for place in sorted(ranked[most:])]


def _lines_of(tucked: Sequence[Offered]) -> tuple[Item, ...]:
    """Make a select's lines, each with the whole id of a button. The terminal shows those buttons instead."""
    return tuple(Item(each.button.id, each.button.label, each.prospect) for each in tucked)


def with_few_buttons(card: Card) -> Card:
    """Move Nudge and the like into a select, where a decision or a request would otherwise have too many buttons."""
    if card.upkeep.home or not holds_a_decision(card.holds):
        return card
    shown = [each for each in card.controls if not each.items and not each.tucked]
    # A card that is trimmed to fit a phone gains a Why.
    room = MOST_BUTTONS - (not any(each.kind == buttons.WHY.kind for each in shown) and not heights.fits(card))
    spare: list[Button] = []
    for group in _ASIDES:
        if len(shown) - len(spare) > room:
            spare += [each for each in shown if any((each.kind, each.key) == (one.kind, one.key) for one in group)]
    lines = _lines_of([Offered(each) for each in spare])
    selects = [each for each in card.controls if each.kind == MORE_CHOICES.kind]

    def changed(control: Button) -> Button:
        if control in selects[-1:]:
            return replace(control, label=MORE_CHOICES.label, items=(*control.items, *lines))
        return replace(control, tucked=True) if control in spare else control

    card = card.with_each_control(changed) if spare else card
    return card.offering(replace(MORE_CHOICES, items=lines)) if spare and not selects else card


def without_the_table(card: Card) -> Card:
    """Leave out whom a decision waits for, with Nudge, Agree and Object, for a user who plays alone."""

    def trimmed(part: Part) -> Part:
        if not isinstance(part, Block):
            return part
        steps = [step for step in part.steps if not (isinstance(step, Timed) and step.style == "aside")]
        return Block(steps, [each for each in part.controls if each.kind != AGREE.kind])

    others = [each for each in card.buttons if each.kind not in (buttons.NUDGE.kind, AGREE.kind)]
    return replace(card, body=[trimmed(part) for part in card.body], buttons=others)


def _unsaid_sums(first: list[Offered], tucked: list[Offered], lines: list[Line]) -> list[Line]:
    """Give a line to any money that a decision's answers may move, and that its other lines do not state."""
    words = " ".join([*(line.text for line in lines), *(each.prospect for each in tucked)])
    sums = dict.fromkeys(sum_ for each in (*first, *tucked) for sum_ in each.sums)
    return terms.lines_of(terms.unsaid(sums, words))


def _is_outdone(tap: AnyTap, answers: Sequence[AnyTap]) -> bool:
    """Tell whether another answer is at least as good in every way, and better in one."""
    merits = tap.control.merits
    rivals = [other.control.merits for other in answers if other.control.merits not in ((), merits)]
    return bool(merits) and any(all(a >= b for a, b in zip(rival, merits, strict=True)) for rival in rivals)


def opinion_buttons(position: int, holds: str) -> list[Button]:
    """Make the Agree and Object buttons for the request or the decision at a log position."""
    return [replace(button.about(position), holds=holds) for button in (AGREE, OBJECT)]


def with_opinion_buttons(card: Card, shown: Sequence[Decision]) -> Card:
    """Offer Agree and Object for the first of a card's decisions that risks the ship."""
    grave = next((each for each in shown if each.risks_the_ship), None)
    return card.offering(*opinion_buttons(grave.opened, taps.key_of_decision(grave))) if grave else card
