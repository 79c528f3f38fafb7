"""Hexes, and the distances between them."""

import re

from rules.core import parsing
from rules.core.refusal import Refusal
from rules.core.state.world import COLUMNS, ROWS, World, is_hex


def parsecs(one: str, other: str) -> int:
    """Between two hexes of a sector, where even columns sit half a hex lower."""
    columns = abs(int(one[:2]) - int(other[:2]))
    half_rows = abs(half_row(one) - half_row(other))
    return columns + max(0, (half_rows - columns) // 2)


def half_row(hex: str) -> int:
    return 2 * int(hex[2:]) + (int(hex[:2]) % 2 == 0)


def distance(one: World | None, other: World | None) -> int | None:
    """In parsecs, where both worlds have a hex in the same sector."""
    if one and other and one.hex and other.hex and one.sector == other.sector:
        return parsecs(one.hex, other.hex)
    return None


def read_hex(text: str) -> str:
    """Spreadsheets drop the leading zero, or guard it with a quote."""
    typed = re.sub(r"[-'=\" ]|[.,]0+$", "", parsing.fold(text))
    if len(typed) < 3 or not is_hex(typed.zfill(4)):
        raise Refusal(
            f"{parsing.quote(text)} is not a hex.", f"Type the column (01-{COLUMNS}) and row (01-{ROWS}), like 1910."
        )
    return typed.zfill(4)
