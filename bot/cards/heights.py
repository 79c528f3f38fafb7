"""Budget a card by its lines and characters, so that it is at most 700 px tall on a phone that is 390 px wide.

Heights are in lines of text. The figures err on the tall side, and a test compares them with a browser.
"""

import struct
from collections.abc import Sequence
from functools import lru_cache

from bot.cards import layout, text
from bot.cards.card import Block, Card, File, Part
from bot.cards.controls import Button
from rules.basics.records import remembered
from rules.engine.controls import Item
from rules.engine.steps import Heading, Step

TALLEST = 36.3  # 700 px
FRAME = 5.1  # the name of the bot, the command or the card that it answers, and the embed's padding
TITLE_LINE, FOOTER_LINE, SECTION_GAP, PING_LINE, PRIVATE_NOTE = 1.15, 0.85, 0.6, 1.25, 1.25
BUTTON_ROW, SELECT_ROW, ATTACHMENT, PICTURE_GAP, TALLEST_PICTURE = 2.15, 2.45, 4.7, 1, 14.6
PICTURE_WIDTH, BOLD = 14.2, 1.2
LETTERS_A_LINE, IN_A_TITLE, IN_A_FOOTER = 39, 33, 45


@lru_cache(maxsize=1024)
def _lines(words: str, a_line: int, bold: str = "") -> int:
    """Count the lines that some words wrap to. The first of them may be `bold`, and so wider."""
    lengths = list(map(len if words.isascii() else layout.letters, words.split(" ")))
    bold_words = len(bold.split())
    lengths[:bold_words] = [round(length * BOLD) for length in lengths[:bold_words]]
    lines, used = 1, 0
    for length in lengths:
        if used and used + length > a_line:
            lines, used = lines + 1, 0
        lines += (length - 1) // a_line
        used += (length - 1) % a_line + 2
    return lines


@lru_cache(maxsize=1024)  # most lines of a card were on an earlier one
def of_step(step: Step) -> float:
    """Return the height of one line of a card."""
    if text.is_ruling(step):
        return 0
    if isinstance(step, Heading):
        return _lines(step.text, LETTERS_A_LINE, bold=step.text) + SECTION_GAP
    return _lines(text.unbroken(step, text.plain(step)), LETTERS_A_LINE, bold=step.label)


def of_controls(controls: Sequence[Button]) -> float:
    return _of_shapes(tuple([(layout.letters(each.label), bool(each.items)) for each in controls if not each.tucked]))


def of_part(part: Part) -> float:
    """Return the height of a line, or of a block with its controls."""
    return sum(map(of_step, part.steps)) + of_controls(part.controls) if isinstance(part, Block) else of_step(part)


@lru_cache(maxsize=256)
def _of_shapes(shapes: tuple[tuple[int, bool], ...]) -> float:
    """Return the height of controls whose labels have these lengths, of which some are selects."""
    controls = [Button("", "", "x" * length, items=(Item("", ""),) * is_a_select) for length, is_a_select in shapes]
    height = 0.0
    for row in layout.rows_of(controls):
        used = 0
        for control in row:
            width = layout.width_of(control)
            if not used or used + width > layout.ROW_WIDTH:
                height, used = height + (SELECT_ROW if control.items else BUTTON_ROW), 0
            height += (width - 1) // layout.ROW_WIDTH
            used += width
    return height


def _of_file(file: File) -> float:
    if not file.alt:
        return ATTACHMENT
    width, height = struct.unpack(">II", file.data[16:24])  # from the header of a PNG
    return PICTURE_GAP + min(PICTURE_WIDTH * float(height / width), TALLEST_PICTURE)


@remembered
def of_card(card: Card) -> float:
    height = FRAME + _lines(card.title, IN_A_TITLE) * TITLE_LINE + of_controls(card.controls)
    if card.footer:
        height += SECTION_GAP + _lines(card.footer, IN_A_FOOTER) * FOOTER_LINE
    height += PRIVATE_NOTE if card.private else 0
    if card.ping:
        height += _lines(" ".join(f"@{user.name}" for user in card.ping), IN_A_TITLE) * PING_LINE
    return height + sum(map(_of_file, card.files)) + sum(map(of_step, card.steps))


def fits(card: Card) -> bool:
    """Tell whether a card fits a phone, and Discord can show all its controls."""
    return of_card(card) <= TALLEST and card.has_room


def fits_with(card: Card, parts: Sequence[Part]) -> bool:
    """Tell whether a card would fit with these parts added. Lines only add to its height, so they need no new card."""
    steps = [part for part in parts if not isinstance(part, Block)]
    if len(steps) < len(parts):
        return fits(card.plus(*parts))
    return of_card(card) + sum(map(of_step, steps)) <= TALLEST and card.has_room
