"""Estimate how tall Discord draws a card on a phone that is 390 px wide.

The figures are measured in simcord's copy of Discord, and err a little on the tall side. A test compares them with a
browser.
"""

import struct
from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from bot.cards import layout, text, widths
from bot.cards.card import Card, File
from bot.cards.controls import Button
from rules.core.steps import Heading, Step

TALLEST = 700  # all figures here are in pixels
TEXT_WIDTH = 272
FRAME = 98  # the name of the bot, the command or the card that it answers, and the embed's padding
LINE, TITLE_LINE, FOOTER_LINE, SECTION_GAP = 19.25, 22, 16, 11
PING_LINE, PRIVATE_NOTE, TALLEST_PICTURE, PICTURE_GAP, ATTACHMENT = 24, 24, 280, 18, 90
BUTTON_ROW, SELECT_ROW = 41, 47
TITLE_SCALE, FOOTER_SCALE = 1.19, 0.86  # against ordinary text
CODE_LETTER = 7.4


def _lines(words: Sequence[float]) -> int:
    """Count the lines that words of these widths wrap to."""
    lines, used = 1, 0.0
    for width in words:
        if used and used + width > TEXT_WIDTH:
            lines, used = lines + 1, 0
        lines += max(ceil(width / TEXT_WIDTH) - 1, 0)
        used += width % TEXT_WIDTH + widths.of(" ")
    return lines


def _lines_of_text(words: str, scale: float) -> int:
    return _lines([widths.of(word) * scale for word in words.split()])


@lru_cache(maxsize=2048)
def of_step(step: Step) -> float:
    """Return the height of one line of a card."""
    if text.is_ruling(step):
        return 0
    measured = [
        (len(word) + 1) * CODE_LETTER if role == "code" else widths.of(word) * (widths.BOLD if role == "label" else 1)
        for words, role in text.spans(step)
        for word in words.split()
    ]
    return _lines(measured) * LINE + (SECTION_GAP if isinstance(step, Heading) else 0)


@lru_cache(maxsize=64)
def _of_controls(controls: tuple[Button, ...]) -> float:
    height = 0
    for row in layout.rows_of(controls):
        used = 0.0
        for control in row:
            width = layout.width_of(control)
            if not used or used + width > layout.ROW_WIDTH:
                height, used = height + (SELECT_ROW if control.items else BUTTON_ROW), 0
            height += ceil(width / layout.ROW_WIDTH - 1) * round(LINE)
            used += width
    return height


def _of_file(file: File) -> float:
    if not file.alt:
        return ATTACHMENT
    width, height = struct.unpack(">II", file.data[16:24])  # from the header of a PNG
    return PICTURE_GAP + min(TEXT_WIDTH * float(height / width), TALLEST_PICTURE)


def without_steps(card: Card) -> float:
    """Return the height of all of a card but its lines."""
    height = FRAME + _lines_of_text(card.title, TITLE_SCALE) * TITLE_LINE + _of_controls(tuple(card.buttons))
    if card.footer:
        height += SECTION_GAP + _lines_of_text(card.footer, FOOTER_SCALE) * FOOTER_LINE
    height += PRIVATE_NOTE if card.private else 0
    if card.ping:
        height += _lines([widths.of(f"@{user.name}") * TITLE_SCALE for user in card.ping]) * PING_LINE
    return height + sum(_of_file(file) for file in card.files)


def of_card(card: Card) -> float:
    return without_steps(card) + sum(map(of_step, card.steps))
