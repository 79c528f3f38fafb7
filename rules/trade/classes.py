"""Work out a world's trade classes from its profile, and read and write the modifiers that go with them.

A world is never in a class that depends on a digit of its profile that is unknown.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import get_args

from rules.basics import formatting, parsing
from rules.basics.records import remembered_by_identity
from rules.basics.refusal import Refusal
from rules.dice.throws import Modifier
from rules.engine.tables import Cells, Table
from rules.state.table_rows import ClassRow
from rules.state.trade import ClassModifiers, TradeClass
from rules.state.world import EHEX, World

Classes = Mapping[TradeClass, str]  # those of one world, each with its name

DIGITS = ("size", "atmosphere", "hydrographics", "population", "government", "law", "tech")
# A class is stored under Classic's code, so that goods keep their modifiers in any edition.
LATER_CODES: dict[TradeClass, str] = {"A": "Ag", "NA": "Na", "I": "In", "NI": "Ni", "R": "Ri", "P": "Po"}
_ZONES: dict[TradeClass, str] = {"Amber": "amber zone", "Red": "red zone"}
_CODES: dict[str, TradeClass] = {code.lower(): code for code in get_args(TradeClass)} | {
    later.lower(): code for code, later in LATER_CODES.items()
}


@lru_cache(maxsize=256)
def _values(cell: str) -> frozenset[int]:
    """Parse the values that a digit may have, such as "0-2 4 9+", or refuse them."""
    found: set[int] = set()
    for part in re.sub(r" ?- ?", "-", parsing.fold(cell)).replace(",", " ").split():
        span = re.fullmatch(r"(\d\d?)(?:-(\d\d?)|(\+))?", part)
        if not span or int(span[2] or span[1]) < int(span[1]):
            raise Refusal(f"{parsing.quote(cell)} is no range of digits. Type it like 0-2 4 9+.", code="bad_range")
        found.update(range(int(span[1]), len(EHEX) if span[3] else int(span[2] or span[1]) + 1))
    return frozenset(found)


def of(rows: tuple[ClassRow, ...], world: World | None) -> Classes:
    """Return the trade classes of a world by an edition's table. An amber or red zone counts as one too."""
    return _of(world, rows) if world else {}


@remembered_by_identity(most=512)  # since a table is slow to hash
def _of(world: World, rows: tuple[ClassRow, ...]) -> Classes:
    digits = [getattr(world, name) for name in DIGITS]
    found = {
        row.code: row.name
        for row in rows
        if all(digit in _values(cell) for digit, cell in zip(digits, row.digits, strict=True) if cell)
    }
    return found | {code: name for code, name in _ZONES.items() if name in world.features}


def names(rows: tuple[ClassRow, ...], codes: Iterable[TradeClass]) -> list[str]:
    """Return the names of these classes."""
    known = {row.code: row.name for row in rows} | _ZONES
    return [known[code] for code in codes if code in known]


def modifiers_in(classes: Classes, modifiers: ClassModifiers) -> list[Modifier]:
    """Return those of the modifiers that fit these classes, each with the name of its class."""
    return [(classes[code], value) for code, value in modifiers if code in classes]


def read_code(text: str) -> TradeClass:
    """Parse the code of a class, in any edition's spelling."""
    if code := _CODES.get(parsing.fold(text)):
        return code
    known = formatting.listing((LATER_CODES.get(code, code) for code in get_args(TradeClass)), "or")
    raise Refusal(f"{parsing.quote(text)} is not a trade class. Use {known}.", code="bad_modifiers")


def read_modifiers(text: str) -> ClassModifiers:
    """Read modifiers typed like `A-7 NA-5` or `Ag +2, Ri +1`, and refuse anything else."""
    if parsing.means_none(text):
        return ()
    typed = re.sub(r"[ ,;/]", "", parsing.fold(text))
    found = re.findall(r"([a-z]+)([-+][0-9]{1,2})", typed)
    if "".join(code + value for code, value in found) != typed or not all(code in _CODES for code, _ in found):
        raise Refusal(
            f"{parsing.quote(text)} are not modifiers. Type them like A-7 NI+3, "
            f"with the classes {formatting.listing(get_args(TradeClass))}.",
            code="bad_modifiers",
        )
    modifiers = {_CODES[code]: int(value) for code, value in found}
    if len(modifiers) < len(found) or any(abs(value) > 20 for value in modifiers.values()):
        raise Refusal(
            f"In {parsing.quote(text)}, each class can have one modifier, from -20 to +20.", code="bad_modifiers"
        )
    return tuple(modifiers.items())


def write_modifiers(modifiers: ClassModifiers, codes: Mapping[TradeClass, str]) -> str:
    """Write modifiers like `A-7 NA-5`, as `read_modifiers` reads them. `codes` has any other spellings to use."""
    return " ".join(f"{codes.get(code, code)}{value:+}" for code, value in modifiers)


def _read_row(cells: Cells) -> ClassRow:
    code = read_code(cells["class"])
    if code in _ZONES:
        raise Refusal(f"{code} goes by a world's zone, and needs no row.", code="bad_modifiers")
    digits = tuple(parsing.line(cells[name], "range", 40) if _values(cells[name]) else "" for name in DIGITS)
    return ClassRow(code, parsing.name(cells["name"]), digits)


TABLE = Table(
    "classes",
    {"Class": ("code",), "Name": (), **{name.capitalize(): () for name in DIGITS}},
    "A world is in a class if each digit of its profile is in that cell, such as 0-2 4 9+. An empty cell fits any.",
    _read_row,
    lambda row: (LATER_CODES.get(row.code, row.code), row.name, *row.digits),
    lambda row: f"The class {LATER_CODES.get(row.code, row.code)}",
)
