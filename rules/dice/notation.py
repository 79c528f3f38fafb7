"""Read dice notation, for both `/roll` and the cells of tables."""

import re
import unicodedata
from functools import lru_cache

from rules.basics import limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.dice.formulas import Formula, Part


def _plain_character(character: str) -> str:
    """Turn a wide digit or a typographic dash into a plain one. Always return one character, so that positions hold."""
    plain = parsing.DASHES.sub("-", unicodedata.normalize("NFKC", character))
    return plain if len(plain) == 1 else character


def plainly(text: str) -> str:
    """Replace wide digits and typographic dashes with plain ones, keeping every character at its position."""
    return text if text.isascii() else "".join(map(_plain_character, text))


def read_line(text: str, start: str = "line") -> list[Part] | None:
    """Parse a line of `/roll`, or with the `start` "sum" a table's cell. Return None if it breaks the grammar."""
    from rules.dice import grammar  # imported on first use, so that Purser starts sooner

    return grammar.parts_of(plainly(text), start)


@lru_cache(maxsize=256)
def read(text: str) -> Formula:
    """Parse the dice in a table's cell, such as 3D-1D, or refuse."""
    parts = read_line(parsing.line(text, "cell of dice", limits.MEMO), start="sum")
    if not parts:
        raise Refusal(f"{parsing.quote(text)} is not dice. Type them like 3D-1D, 1D+4 or 2Dx10.", code="not_dice")
    formula = parts[0].formula
    if formula.count > limits.TABLE_DICE:
        raise Refusal(
            f"A cell can throw at most {limits.TABLE_DICE} dice, and {parsing.quote(text)} has more.",
            code="too_many_dice",
        )
    return replace(formula, text=re.sub("D6(?!6)", "D", formula.text))
