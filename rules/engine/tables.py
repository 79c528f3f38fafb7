"""Define a table of the rulebooks, and read the standard ones from an edition's folder in rules/tables/.

Each folder is data, with its own NOTICE, and may be removed.
"""

import csv
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any, Generic, TypeVar

from rules.basics import formatting, limits, parsing
from rules.basics.refusal import Refusal
from rules.dice import notation
from rules.state.campaign import Campaign

FOLDERS = resources.files("rules") / "tables"
OPEN, OURS = "open", "."  # the folders of the tables that serve every edition: Open Game Content, and our own
Cells = Mapping[str, str]  # a row's cells, by the `column_key` of their headings
Row = TypeVar("Row")


def column_key(heading: str) -> str:
    """Reduce a heading to its letters and digits, in lower case."""
    return re.sub("[^a-z0-9]", "", parsing.fold(heading))


@cache
def is_installed(folder: str) -> bool:
    return (FOLDERS / folder / "NOTICE.md").is_file()


def why_missing(edition: str) -> str:
    """Tell users that an edition's folder has been removed, and what they can do."""
    return (
        f"This campaign plays the edition {edition.capitalize()}, which this Purser does not have installed. "
        "The referee can switch to another with `/campaign rule name:edition`, or take the campaign elsewhere "
        "with `/campaign export`."
    )


def require_installed(edition: str) -> None:
    """Refuse if an edition's folder has been removed."""
    if not is_installed(edition):
        raise Refusal(why_missing(edition), code="edition_not_installed")


def records(folder: str, name: str) -> list[Cells]:
    """Return the rows of one of the standard tables, as text."""
    if folder == OPEN and not is_installed(OPEN):
        raise Refusal(
            f"That needs the table of {name}, and this Purser's host has removed rules/tables/open, which holds it.",
            "The referee can give their own with `/books table`.",
            code="table_not_installed",
        )
    if folder not in (OPEN, OURS):
        require_installed(folder)
    rows = csv.DictReader((FOLDERS / folder / f"{name}.csv").read_text(encoding="utf-8").splitlines())
    return [{column_key(heading): cell for heading, cell in row.items()} for row in rows]


@dataclass(frozen=True, eq=False)
class Table(Generic[Row]):
    """Declare a table that an edition has, and that a referee can replace with their own."""

    name: str  # of its file, and in `/books table`
    columns: Mapping[str, Sequence[str]]  # each heading, with the `column_key` of any other name for it
    explanation: str  # for the card that hands it out
    read_row: Callable[[Cells], Row]  # raises Refusal for a cell that makes no sense
    write_row: Callable[[Row], Sequence[object]]
    label: Callable[[Row], str]  # names a row, which no other row may share
    gaps: Callable[[Sequence[Row]], str] = lambda rows: ""  # warns of what a referee's rows leave out
    stored_as: str = ""  # its field of OwnTables, if that differs from its name
    folder: str = ""  # OPEN or OURS, if it serves every edition
    most_rows: int = limits.TABLE_ROWS
    # Combines a referee's rows with the standard ones. Most tables are replaced whole.
    merge: Callable[[tuple[Row, ...], tuple[Row, ...]], tuple[Row, ...]] = lambda own, standard: own

    @property
    def field(self) -> str:
        return self.stored_as or self.name

    def in_force(self, game: Campaign) -> tuple[Row, ...]:
        """Return the rows that a campaign uses: the referee's own, or else its edition's."""
        own = getattr(game.own_tables, self.field)
        rows = () if own and self.is_missing else standard(self, game.house.edition)
        return self.merge(own, rows) if own else rows

    @property
    def is_missing(self) -> bool:
        return self.folder == OPEN and not is_installed(OPEN)

    def is_sound(self, row: Row) -> bool:
        """Tell whether a row from an imported campaign passes the checks that an uploaded one must pass."""
        cells = ("" if cell is None else str(cell) for cell in self.write_row(row))
        try:
            return self.read_row(dict(zip(map(column_key, self.columns), cells, strict=False))) is not None
        except Refusal:
            return False


AnyTable = Table[Any]


@cache
def standard(table: AnyTable, edition: str) -> tuple[Any, ...]:
    """Return the rows of a table as an edition's folder has them."""
    return tuple(map(table.read_row, records(table.folder or edition, table.name)))


def read_dice(text: str, what: str, most: int) -> str:
    """Read a cell of dice, and return it in standard notation. Refuse dice that can come to more than `most`."""
    formula = notation.read(text)
    if formula.most > most:
        raise Refusal(
            f"{what} can come to at most {most:,}, and {parsing.quote(text)} can come to {formula.most:,}.",
            code="out_of_range",
        )
    return formula.text


def read_tons(text: str, what: str, most: int) -> float:
    """Read a cell of tons, which may have a fraction."""
    tons = float(parsing.number(text))
    if not 0 <= tons <= most:
        raise Refusal(f"{what} run from 0 to {most:,}, not {parsing.quote(text)}.", code="out_of_range")
    return tons


def plain_number(number: float) -> float:
    """Return a whole number as an integer, so that a cell shows 4 and not 4.0."""
    return number if number % 1 else int(number)


def missing_rows(missing: Sequence[object], effect: str) -> str:
    """Word the warning for the rows that a referee's table lacks, or return "" if it lacks none."""
    return f"With no row, {effect}: {formatting.listing(map(str, missing))}." if missing else ""
