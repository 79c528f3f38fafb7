"""Make any card fit a phone. One that only shows things gets pages, and any other is trimmed, or runs on.

Lines that matter are never left out, and a block's controls always come with its words.
"""

import re
from collections.abc import Mapping
from itertools import zip_longest
from typing import TypeVar

from bot.cards import brevity, buttons, heights, taps, text
from bot.cards.card import LATEST, Block, Card, File, Part, Upkeep
from bot.cards.controls import Button
from rules.basics import formatting
from rules.basics.records import replace
from rules.engine.steps import NEXT, Gauge, Heading, Line, Step, aside

LONGEST_TITLE, LONGEST_FOOTER, LONGEST_HEADING, LONGEST_LINE = 110, 100, 70, 260  # on a card that is too tall
TALLEST_LINE = 8  # so that any line fits a page together with a heading
LEAST_ROOM = 12  # the lines that a card's own buttons must leave on a page
LONGEST_RUN = 100  # the lines that one card may run to over several messages, which is about five
_ALWAYS_KEPT = (buttons.WHY.kind, buttons.HOME.kind, buttons.MORE.kind, buttons.REST_OF_THE_CARD.more.kind)
_ON_HOME = aside("Home has what else is waiting.")
_IN_THE_LOG, _ATTACHED = aside("There is more under Why."), aside("The rest is in the attached file.")


AnyPart = TypeVar("AnyPart", bound=Part)


def fitted(card: Card) -> list[Card]:
    """Return the messages that show a card on a phone. A view has one, which is the page that was asked for."""
    if not card.page and heights.fits(card):
        return [card]
    short = _with_a_smaller_frame(card)
    if not card.page and heights.fits(short):
        return [short]
    if card.again:
        return [_page_of(short)]
    if not card.position:
        whole = File("card.txt", text.whole_card(card).encode())
        return _messages(replace(short, files=[*card.files, whole]), _ATTACHED)
    has_why = any(button.kind == buttons.WHY.kind for button in card.buttons)
    why = replace(buttons.WHY.about(card.position), campaign=card.upkeep.campaign)
    return _messages(short if has_why else short.offering(why), _IN_THE_LOG)


def _with_a_smaller_frame(card: Card) -> Card:
    """Shorten a card's title, footer and headings, and have a home card drop its latest entry and last steps."""
    card = replace(
        card,
        title=formatting.shorten(card.title, LONGEST_TITLE),
        body=[_with_short_headings(part) for part in card.body],
        footer=formatting.shorten(card.footer, LONGEST_FOOTER),
    )
    if card.upkeep.home and not heights.fits(card):
        card = replace(card, body=[part for part in card.body if getattr(part, "label", "") != LATEST])
    while card.in_port and not heights.fits(card) and (steps := _port_steps(card)):
        others = [button for button in card.buttons if button not in (steps[-1], buttons.IN_PORT)]
        card = replace(card, buttons=[*others[:-1], buttons.IN_PORT, *others[-1:]])
    return card


def _with_short_headings(part: Part) -> Part:
    if isinstance(part, Block):
        return Block([_shortened(step, LONGEST_HEADING, Heading) for step in part.steps], part.controls)
    return _shortened(part, LONGEST_HEADING, Heading)


def _shortened(part: AnyPart, longest: int, kind: type[Line | Heading]) -> AnyPart | Line | Heading:
    return replace(part, text=formatting.shorten(part.text, longest)) if isinstance(part, kind) else part


def _port_steps(card: Card) -> list[Button]:
    """List a card's steps of the port call, with the most prominent first."""
    return [button for button in card.buttons if button.kind == taps.PORT_STEP]


def _with_fewer_buttons(card: Card) -> Card:
    """Leave out the last of a card's own buttons, until a page has room for some lines and any block's controls."""
    blocks = [Block([], part.controls) for part in card.body if isinstance(part, Block)] or [Block([])]

    def has_room(card: Card) -> bool:
        pages = [replace(card, body=[block], files=()) for block in blocks]
        return all(page.has_room and heights.of_card(page) + LEAST_ROOM <= heights.TALLEST for page in pages)

    for spare in reversed([button for button in card.buttons if button.kind not in _ALWAYS_KEPT]):
        if has_room(card):
            break
        card = replace(card, buttons=[button for button in card.buttons if button is not spare])
    return card


def _page_of(card: Card) -> Card:
    """Return the page that was asked for, with buttons to the pages before and after it."""
    pager = buttons.REST_OF_THE_CARD
    footer = " · ".join(filter(None, (card.footer, "part 99 of 99")))
    frame = _with_fewer_buttons(replace(card, footer=footer, buttons=[pager.back, pager.more, *card.buttons]))
    pages = _pages(frame)
    page = min(card.page, len(pages) - 1)
    turns = [pager.back.about(f"{page - 1}|{card.again}")] if page else []
    turns += [pager.more.about(f"{page + 1}|{card.again}")] if page < len(pages) - 1 else []
    footer = footer.removesuffix("99 of 99") + f"{page + 1} of {len(pages)}" if pages[1:] else card.footer
    return replace(pages[page], footer=footer, buttons=[*turns, *frame.buttons[2:]], page=0)


def _pages(card: Card) -> list[Card]:
    """Share a card's body among pages, of which the first has its files. A heading stays with the line after it."""
    if heights.fits(card):
        return [card]
    blank = replace(card, body=(), files=())
    parts = [piece for part in card.body for piece in _in_pieces(part, blank)]
    pages: list[Card] = []
    frame, body = replace(card, body=()), list[Part]()
    for part, following in zip_longest(parts, parts[1:]):
        together = [part, following] if following and isinstance(part, Heading) else [part]
        if not heights.fits_with(frame, [*body, *together]) and (body or frame.files):
            pages.append(frame.plus(*body))
            frame, body = blank, []
        body.append(part)
    return [*pages, frame.plus(*body)]


def _in_pieces(part: Part, blank: Card) -> list[Part]:
    """Split what is too tall for a page. A block runs on, and its controls come with its heading and last lines."""
    if not isinstance(part, Block):
        return [*_halved(part)]
    if heights.fits(blank.plus(part)):
        return [part]
    *first, last = [piece for step in part.steps for piece in _halved(step)] or [Line("")]
    heading, ending = [step for step in first[:1] if isinstance(step, Heading)], [last]
    while first[len(heading) :] and heights.fits(blank.plus(Block([*heading, first[-1], *ending], part.controls))):
        ending.insert(0, first.pop())
    return [*(first if first != heading else ()), Block([*heading, *ending], part.controls)]


def _halved(step: Step) -> list[Step]:
    """Halve a very tall line, between sentences if it has several, until its pieces can run over a page."""
    if not isinstance(step, Line) or heights.of_step(step) <= TALLEST_LINE or len(step.text) < 2:
        return [step]
    middle = len(step.text) // 2
    at = step.text.rfind(". ", 0, middle + 2) + 1 or step.text.rfind(" ", 0, middle) + 1 or middle
    first, rest = (
        Line(step.text[:at].strip(), step.label, step.style),
        replace(step, text=step.text[at:].strip(), label=""),
    )
    return _halved(first) + _halved(rest)


def _messages(card: Card, note: Line) -> list[Card]:
    """Leave out a card's lesser lines, as few as will do. What still does not fit runs on in further messages."""
    card = _with_fewer_buttons(card)
    parts = [part for part in brevity.folded(card.body, 2) if isinstance(part, Block) or not text.is_ruling(part)]
    short = dict(enumerate(part if _has_a_sum(part) else _shortened(part, LONGEST_LINE, Line) for part in parts))
    if list(short.values()) == parts and heights.fits(folded := replace(card, body=parts)):
        return [folded]
    kept = _within_the_longest_run({index: part for index, part in short.items() if _is_vital(part)})
    has_lost_a_block = any(isinstance(part, Block) and index not in kept for index, part in short.items())

    def card_with(more: Mapping[int, Part]) -> Card:
        body = [part for _, part in sorted({**kept, **more}.items())]
        return replace(card, body=body if body == parts else [*body, _ON_HOME if has_lost_a_block else note])

    needed = len(_pages(card_with({})))
    lesser = sorted(
        (index for index, part in short.items() if not _is_vital(part)), key=lambda at: _is_advice(short[at])
    )
    for index in lesser[: int(heights.TALLEST)]:
        fuller = card_with({index: short[index]})
        if heights.fits(fuller) or (needed > 1 and len(_pages(fuller)) == needed):
            kept[index] = short[index]
    return _in_sequence(_pages(card_with({})))


def _within_the_longest_run(vital: Mapping[int, Part]) -> dict[int, Part]:
    """Keep as many parts as a run of messages can hold: first the lines marked vital, then blocks, then the rest."""

    def need(index: int) -> int:
        part = vital[index]
        return 0 if isinstance(part, Line) and part.style == "vital" else 1 if isinstance(part, Block) else 2

    kept, room = {}, float(LONGEST_RUN)
    for index in sorted(vital, key=need):
        if (height := heights.of_part(vital[index])) <= room:
            kept[index], room = vital[index], room - height
    return kept


def _has_a_sum(part: Part) -> bool:
    return isinstance(part, Line) and re.search(r"Cr\d", part.text) is not None and not _is_advice(part)


def _is_vital(part: Part) -> bool:
    """Tell whether a part must be shown: a block, a heading, dice, a warning or a sum of money."""
    if isinstance(part, Line):
        return part.style in ("vital", "warning") or _has_a_sum(part)
    return not isinstance(part, Gauge)


def _is_advice(step: Part) -> bool:
    return isinstance(step, Line) and (step.label == NEXT or step.style == "aside")


def _in_sequence(pages: list[Card]) -> list[Card]:
    """Turn pages into messages, of which the first pings and the last has the card's own buttons."""
    first, upkeep = pages[0], Upkeep(campaign=pages[0].upkeep.campaign)
    *earlier, last = first, *(replace(page, title="Continued", ping=(), upkeep=upkeep) for page in pages[1:])
    return [*(replace(page, buttons=()) for page in earlier), last]
