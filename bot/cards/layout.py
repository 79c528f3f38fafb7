"""Arrange a card's controls in Discord's five rows."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from unicodedata import east_asian_width

from bot.cards.card import A_ROW, ROWS
from bot.cards.controls import Button

ROW_WIDTH, BUTTON_PADDING, NARROWEST = 39, 4, 9  # in letters on a phone, each with the gap after a button


@lru_cache(maxsize=1024)  # most labels were on an earlier card
def letters(words: str) -> int:
    """Count the letters of some text. An emoji or an East Asian character counts as three."""
    return len(words) if words.isascii() else sum(3 if east_asian_width(each) == "W" else 1 for each in words)


def width_of(button: Button) -> int:
    return max(letters(button.label) + BUTTON_PADDING, NARROWEST)


def rows_of(controls: Sequence[Button]) -> list[list[Button]]:
    """Put the buttons in rows, and then each select in its own. Where the rows run out, the last of each kind stays."""
    selects = [each for each in controls if each.items]
    buttons = [each for each in controls if not each.items and not each.tucked]
    selects = _at_most(selects, max(ROWS - ceil(len(buttons) / A_ROW), 2))
    buttons = _at_most(buttons, A_ROW * (ROWS - len(selects)))
    return _rows(buttons, ROWS - len(selects)) + [[select] for select in selects]


def _rows(buttons: list[Button], most: int) -> list[list[Button]]:
    """Arrange buttons in rows no wider than a phone, since a row that wraps leaves a line half empty.

    If that takes more than `most` rows, fill each row instead.
    """
    rows: list[list[Button]] = []
    used = 0
    for button in buttons:
        width = width_of(button)
        if not rows or len(rows[-1]) == A_ROW or used + width > ROW_WIDTH:
            rows.append([])
            used = 0
        rows[-1].append(button)
        used += width
    return rows if len(rows) <= most else [buttons[at : at + A_ROW] for at in range(0, len(buttons), A_ROW)]


def _at_most(controls: list[Button], room: int) -> list[Button]:
    """Cut a list of controls down to `room`, always keeping the last one."""
    return controls if len(controls) <= room else [*controls[: room - 1], controls[-1]]
