"""Measure text in pixels, as Noto Sans at 14 px. That is the font of simcord's copy of Discord."""

from functools import lru_cache
from unicodedata import east_asian_width

BOLD = 1.065  # against ordinary text
_BY_WIDTH = {
    3.6: "'ijl!,.:; ·", 4.4: "J()`-", 5.2: "fI[]t/\\{}•", 5.6: 'r"', 6.8: "?z_cs", 7.6: "vyFLkxEST*|",
    8.0: "0123456789aeYZ$+<=>^~×", 8.8: "oPVXbdghnpquACKR", 9.2: "B#", 10.4: "GDHU&", 11.2: "NOQw…", 13.2: "%@MmW",
}  # fmt: skip
_LETTERS = {letter: width for width, letters in _BY_WIDTH.items() for letter in letters}
_OTHER_LETTER, _WIDE_LETTER = 14, 20


@lru_cache(maxsize=4096)
def of(text: str) -> float:
    """Return the width of some text on one line."""
    return sum(
        _LETTERS.get(each) or (_WIDE_LETTER if east_asian_width(each) == "W" else _OTHER_LETTER) for each in text
    )
