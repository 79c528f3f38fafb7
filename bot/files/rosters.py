"""A crew or a cargo, as CSV or as typed lines."""

import re

from bot.files import sheets, typed_lists
from bot.files.sheets import Columns, Record
from rules.core import limits, parsing
from rules.core.refusal import Refusal
from rules.ship import cargo_edits, crew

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
    "tons": ("tons", "dtons", "tonnage"),
    "value": ("value", "worth"),
    "banned": ("bannedat", "banned"),
}
_LABELLED = re.compile(r"(?i)(admin|bribery|endurance)[- ]*(\d+)")  # as a character sheet has it
_ROLE_MARK = re.compile(r" [-–] |: | \(|\)(?=,|$)", re.MULTILINE)  # Ilse - pilot, or Ilse (pilot)


def read_crew(data: bytes, typed: bool) -> tuple[list[crew.Details], list[str]]:
    """With the headings that were not used. Typed lines need no header."""
    lines = sheets.lines_of_table(data)
    sheet = _sheet(lines, CREW)
    if not sheet and typed:
        sheet = sheets.Sheet(
            [
                (number, _in_order(cells))
                for number, cells in typed_lists.typed_rows(_ROLE_MARK.sub(", ", "\n".join(lines)))
            ],
            [],
        )
    if not sheet:
        raise Refusal("That file has no header with Name and another of Role, Admin and Bribery. Add one.")
    return sheets.read_rows(sheet.rows, _character, lambda member: member.name or ""), sheet.unused


def read_cargo(data: bytes) -> tuple[list[cargo_edits.Details], list[str]]:
    sheet = _sheet(sheets.lines_of_table(data), CARGO)
    if not sheet:
        raise Refusal("That file has no header with Name and another of Tons, Value and Banned at. Add one.")
    return sheets.read_rows(sheet.rows, _lot, lambda lot: lot.name or "", limits.LOTS), sheet.unused


def _in_order(cells: list[str]) -> Record:
    if any(cells[len(CREW) :]):
        raise Refusal(f"{cells[0]}'s line has too many parts. A line is: {', '.join(CREW)}.")
    found = dict.fromkeys(CREW, "")
    for column, cell in zip(CREW, cells, strict=False):
        labelled = _LABELLED.fullmatch(cell)
        column, cell = (labelled[1].lower(), labelled[2]) if labelled else (column, cell)
        if cell and found[column]:
            raise Refusal(f"{cells[0]}'s line gives {column} twice. Keep one.")
        found[column] = cell or found[column]
    return found


def _sheet(lines: list[str], columns: Columns) -> sheets.Sheet | None:
    sheet = sheets.read(lines, columns, lambda found: "name" in found and len(found) > 1)
    if sheet and sheet.overlong:
        raise Refusal(f"Line {sheet.overlong[0]} has more cells than the header. Take the commas out of its numbers.")
    return sheet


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
    return typed_lists.read_lot(cells["name"], cells.get("tons"), cells.get("value"), cells.get("banned"), "aboard")
