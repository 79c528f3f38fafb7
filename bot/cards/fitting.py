"""Make any card fit a phone. A card that only shows things is split into pages, and any other is trimmed."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import brevity, buttons, heights, taps, text
from bot.cards.card import Card, File
from bot.cards.controls import Button
from bot.cards.heights import TALLEST
from bot.cards.text import Timed
from rules.core import formatting
from rules.core.steps import NEXT, Heading, Line, Step, Throw, aside

LONGEST_TITLE, LONGEST_FOOTER, LONGEST_LABEL, LONGEST_LINE = 110, 100, 40, 260  # characters, on a card that is too tall
LONGEST_HEADING = 70
ROOM_ON_A_PAGE, ROOM_IF_TRIMMED = 285, 180  # pixels that the controls must leave for lines
TALLEST_LINE = 155  # so that any line fits a page together with a heading
_ALWAYS_KEPT = (buttons.WHY.kind, buttons.HOME.kind, buttons.MORE.kind)
_IN_THE_LOG, _ATTACHED = aside("There is more under Why."), aside("The rest is in the attached file.")


def fitted(card: Card) -> Card:
    """Return a card as it is if it fits a phone, or else a page of it, or else its most important lines."""
    if not card.page and heights.of_card(card) <= TALLEST:
        return card
    short = _with_a_smaller_frame(card)
    if not card.page and heights.of_card(short) <= TALLEST:
        return short
    if card.again:
        return _page_of(short)
    if card.position:
        has_why = any(button.kind == buttons.WHY.kind for button in card.buttons)
        why = replace(buttons.WHY.about(card.position), campaign=card.upkeep.campaign)
        return _trimmed(short if has_why else short.offering(why), _IN_THE_LOG)
    whole = File("card.txt", text.whole_card(card).encode())
    return _trimmed(replace(short, files=[*card.files, whole]), _ATTACHED)


def _with_a_smaller_frame(card: Card) -> Card:
    """Shorten a card's title, footer and labels, and leave out controls to make room for its lines."""
    card = replace(
        card,
        title=formatting.shorten(card.title, LONGEST_TITLE),
        steps=[_shortened(step, LONGEST_HEADING) if isinstance(step, Heading) else step for step in card.steps],
        footer=formatting.shorten(card.footer, LONGEST_FOOTER),
        buttons=[replace(button, label=formatting.shorten(button.label, LONGEST_LABEL)) for button in card.buttons],
    )
    # The home card's last steps of the port call give way first, since In port shows them all.
    while card.in_port and heights.of_card(card) > TALLEST and (steps := _port_steps(card)):
        others = [button for button in card.buttons if button not in (steps[-1], buttons.IN_PORT)]
        card = replace(card, buttons=[*others[:-1], buttons.IN_PORT, *others[-1:]])
    needed = ROOM_ON_A_PAGE if card.again else ROOM_IF_TRIMMED
    for spare in reversed([button for button in card.buttons if button.kind not in _ALWAYS_KEPT]):
        if heights.of_card(card) <= TALLEST or _room_for_lines(replace(card, files=())) >= needed:
            break
        card = replace(card, buttons=[button for button in card.buttons if button is not spare])
    return card


def _port_steps(card: Card) -> list[Button]:
    """List a card's steps of the port call, with the buttons first, since a select takes more room."""
    return sorted(
        (button for button in card.buttons if button.kind == taps.PORT_STEP), key=lambda each: bool(each.items)
    )


def _room_for_lines(card: Card) -> float:
    """Return the pixels that are left for a card's lines, allowing for the buttons that turn any pages."""
    pager = buttons.REST_OF_THE_CARD
    turns = [[pager.back], [pager.more], [pager.back, pager.more]] if card.again else [[]]
    return TALLEST - max(heights.without_steps(replace(card, buttons=[*each, *card.buttons])) for each in turns)


def _page_of(card: Card) -> Card:
    """Return the page that was asked for, with buttons to the pages before and after it."""
    pager = buttons.REST_OF_THE_CARD
    steps = [piece for step in card.steps for piece in _in_pieces(step)]
    first, *later = _pages(steps, _room_for_lines(card), _room_for_lines(replace(card, files=())))
    page = min(card.page, len(later))
    turns = [pager.back.about(f"{page - 1}|{card.again}")] if page else []
    turns += [pager.more.about(f"{page + 1}|{card.again}")] if page < len(later) else []
    shown = replace(card, steps=later[page - 1], files=()) if page else replace(card, steps=first)
    return replace(shown, buttons=[*turns, *card.buttons], page=0)


def _in_pieces(step: Step) -> list[Step]:
    """Halve a very tall line, between sentences if it has several, until its pieces can run over a page."""
    if not isinstance(step, Line) or heights.of_step(step) <= TALLEST_LINE or len(step.text) < 2:
        return [step]
    middle = len(step.text) // 2
    at = step.text.rfind(". ", 0, middle + 2) + 1 or step.text.rfind(" ", 0, middle) + 1 or middle
    first, rest = (
        Line(step.text[:at].strip(), step.label, step.style),
        replace(step, text=step.text[at:].strip(), label=""),
    )
    return _in_pieces(first) + _in_pieces(rest)


def _pages(steps: Sequence[Step], first_room: float, later_room: float) -> list[list[Step]]:
    """Fill pages with lines. A heading stays with the line after it."""
    pages: list[list[Step]] = [[]]
    room = first_room
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        needed = heights.of_step(step) + (heights.of_step(following) if following and isinstance(step, Heading) else 0)
        if needed > room and (pages[-1] or len(pages) == 1):
            pages.append([])
            room = later_room
        pages[-1].append(step)
        room -= heights.of_step(step)
    return pages


def _trimmed(card: Card, note: Line) -> Card:
    """Leave out the least important lines until a card fits, and end it with a note that says where they are."""
    steps = [_shortened(step, LONGEST_LINE) for step in brevity.folded(card.steps, 2) if not text.is_ruling(step)]
    room = _room_for_lines(card) - heights.of_step(note)
    kept = set()
    for index in sorted(range(len(steps)), key=lambda index: (_rank(steps, index), index)):
        if (height := heights.of_step(steps[index])) <= room:
            kept.add(index)
            room -= height
    return replace(card, steps=[*(step for index, step in enumerate(steps) if index in kept), note])


def _shortened(step: Step, longest: int) -> Step:
    return replace(step, text=formatting.shorten(step.text, longest)) if isinstance(step, Line | Heading) else step


def _rank(steps: Sequence[Step], index: int) -> int:
    """Say how much a line matters, with 0 for the most."""
    step = steps[index]
    follows_a_heading = any(isinstance(each, Heading) for each in steps[max(index - 4, 0) : index])
    mark = text.mark(step) if isinstance(step, Throw) else step.label if isinstance(step, Line) else ""
    is_dice = isinstance(step, Throw) or mark.startswith(tuple(text.MARKS.values()))
    if isinstance(step, Heading):
        return 0
    if isinstance(step, Line) and (step.label == NEXT or step.style == "aside") and not isinstance(step, Timed):
        return 5
    if follows_a_heading:  # such as the odds of a decision's answers
        return 1
    if mark.startswith(text.MARKS[False]):  # a throw that went against the crew explains the title
        return 2
    return 3 if is_dice or (isinstance(step, Line) and step.style == "warning") else 4
