"""Read the notes in a sector file: its legend of bases, its subsector headings and its coordinates."""

import re
from bisect import bisect

from bot.files import headerless, sheets
from bot.files.sheets import Record
from rules.basics.refusal import Refusal
from rules.worlds.features import Bases
from rules.worlds.hexes import read_hex

SUBSECTORS = "ABCDEFGHIJKLMNOP"  # four across and four down
SUBSECTOR_COLUMNS, SUBSECTOR_ROWS = 8, 10
_PLACE = re.compile(r"# *(?P<x>-?\d{1,4}) *, *(?P<y>-?\d{1,4}) *")  # such as "# -4, 1"
_KEY = re.compile(r"(?<![\w'])([A-Z0-9])(?: ?[=:] ?| [-–] )")  # a letter that a legend defines, such as "N = " or "S: "
_ABOUT_A_BASE = re.compile(r"(?i)base|station|nav[ay]|scout|pirate|corsair|outpost|depot|consulate|hostel")
# A heading such as "Subsector C", "C - Regina subsector" or "Subsector Regina (C)".
_SUBSECTOR = re.compile(
    r"(?i:sub-?sector)\W{0,3}([A-P])(?!\w)|^\W*([A-P]) ?[-–:.)] .*(?i:sub-?sector)|(?i:sub-?sector).*\(([A-P])\)"
)

Numbered = list[tuple[int, Record]]  # records with their line numbers


def stated_place(lines: list[str]) -> tuple[int, int] | None:
    """Return the sector's coordinates, which Traveller Map's downloads give in a comment with y negated."""
    stated = next(filter(None, map(_PLACE.fullmatch, lines[: sheets.HEADER_WITHIN])), None)
    return (int(stated["x"]), -int(stated["y"])) if stated else None


def _remarks(lines: list[str]) -> list[tuple[int, str]]:
    """Return the lines that have no world's profile, with their numbers."""
    short = ((number, line[: headerless.LONGEST_LINE]) for number, line in enumerate(lines, 1))
    return [(number, line) for number, line in short if not re.search(headerless.UWP, line)]


def legend(lines: list[str]) -> dict[str, Bases]:
    """Return what each base letter means, from lines such as "N = naval base, P = pirate base"."""
    found = {}
    for _, line in _remarks(lines[: sheets.HEADER_WITHIN] + lines[-sheets.HEADER_WITHIN :]):
        _, *parts = _KEY.split(line) if "subsector" not in line.lower() else [""]
        for letter, meaning in zip(parts[::2], map(str.lower, parts[1::2]), strict=True):
            if _ABOUT_A_BASE.search(meaning):
                found[letter] = Bases(naval=bool(re.search("nav[ay]", meaning)), scout="scout" in meaning)
    return found


def placed_by_subsector(records: Numbered, lines: list[str]) -> Numbered:
    """Renumber the hexes of a file that starts again at 0101 in each subsector, if it gives the subsectors' letters."""
    hexes = {number: hex for number, record in records if (hex := _hex_of(record))}
    if any(int(hex[:2]) > SUBSECTOR_COLUMNS or int(hex[2:]) > SUBSECTOR_ROWS for hex in hexes.values()):
        return records
    headings = [
        (number, found[found.lastindex or 0]) for number, line in _remarks(lines) if (found := _SUBSECTOR.search(line))
    ]
    letters = {
        number: record.get("subsector", "").upper() or _heading_above(number, headings)
        for number, record in records
        if number in hexes
    }
    if len(set(letters.values())) < 2 or not set(letters.values()) <= set(SUBSECTORS):
        return records
    return [
        (number, record | {"hex": _in_sector(hexes[number], letters[number])} if number in hexes else record)
        for number, record in records
    ]


def _hex_of(record: Record) -> str | None:
    try:
        return read_hex(record.get("hex", ""))
    except Refusal:
        return None


def _heading_above(number: int, headings: list[tuple[int, str]]) -> str:
    """Return the letter of the nearest subsector heading above a line, or "" if there is none."""
    above = bisect(headings, (number, ""))
    return headings[above - 1][1] if above else ""


def _in_sector(hex: str, subsector: str) -> str:
    """Convert a hex within a subsector to the same hex within the sector."""
    down, across = divmod(SUBSECTORS.index(subsector), 4)
    return f"{int(hex[:2]) + across * SUBSECTOR_COLUMNS:02}{int(hex[2:]) + down * SUBSECTOR_ROWS:02}"


def subsector_of(hex: str) -> str:
    """Return the letter of the subsector that a hex is in, or "" if it is outside the sector."""
    across, down = (int(hex[:2]) - 1) // SUBSECTOR_COLUMNS, (int(hex[2:]) - 1) // SUBSECTOR_ROWS
    return SUBSECTORS[4 * down + across] if 0 <= across < 4 and 0 <= down < 4 else ""
