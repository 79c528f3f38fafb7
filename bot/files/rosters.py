"""A crew or a cargo, as CSV or as typed lines."""

import csv

from bot.files import sheets
from bot.files.sheets import Columns, Record
from rules.core import limits, parsing
from rules.core.refusal import Refusal
from rules.ship import cargo_edits, crew, manifests

CREW: Columns = {
    "name": ("name", "character", "crew"),
    "role": ("role", "position", "job"),
    "admin": ("admin",),
    "bribery": ("bribery",),
    "skill": ("skill", "level"),
    "endurance": ("endurance", "end"),
    "salary": ("salary", "pay"),
}
CARGO: Columns = {
    "name": ("name", "lot", "goods", "cargo"),
    "tons": ("tons", "dtons"),
    "value": ("value", "worth"),
    "banned": ("bannedat", "banned"),
}


def read_crew(data: bytes, typed: bool) -> tuple[list[crew.Details], list[str]]:
    """With the headings that were not used. Typed lines need no header."""
    lines = sheets.lines_of_table(data)
    sheet = _sheet(lines, CREW)
    if not sheet and typed:
        rows = csv.reader(lines, skipinitialspace=True)
        places = {column: place for place, column in enumerate(CREW)}
        sheet = sheets.Sheet([(number, sheets.record(row, places)) for number, row in enumerate(rows, 1) if row], [])
    if not sheet:
        raise Refusal("That file has no header with Name and another of Role, Admin and Bribery. Add one.")
    return sheets.read_rows(sheet.rows, _character, lambda member: member.name or ""), sheet.unused


def read_cargo(data: bytes) -> tuple[list[cargo_edits.Details], list[str]]:
    sheet = _sheet(sheets.lines_of_table(data), CARGO)
    if not sheet:
        raise Refusal("That file has no header with Name and another of Tons, Value and Banned at. Add one.")
    return sheets.read_rows(sheet.rows, _lot, lambda lot: lot.name or "", limits.LOTS), sheet.unused


def _sheet(lines: list[str], columns: Columns) -> sheets.Sheet | None:
    return sheets.read(lines, columns, lambda found: "name" in found and len(found) > 1)


def _character(cells: Record) -> crew.Details | None:
    def figure(column: str, least: int, most: int) -> int | None:
        typed = cells.get(column, "")
        return None if parsing.means_none(typed) else parsing.whole(typed, column.capitalize(), least, most)

    if sheets.is_total(cells["name"]):
        return None
    return crew.Details(
        name=parsing.name(cells["name"]),
        role=cells.get("role") or None,
        admin=figure("admin", 0, limits.SKILL),
        bribery=figure("bribery", 0, limits.SKILL),
        skill=figure("skill", 0, limits.SKILL),
        endurance=figure("endurance", 1, limits.ENDURANCE),
        salary=cells.get("salary") or None,
    )


def _lot(cells: Record) -> cargo_edits.Details | None:
    if sheets.is_total(cells["name"]):
        return None
    return manifests.read_lot(cells["name"], cells.get("tons"), cells.get("value"), cells.get("banned"), "aboard")
