"""Read a crew or a cargo from a spreadsheet or from typed lines."""

import re
from dataclasses import replace
from typing import Literal

from bot.files import lot_lines, sheets, typed_lists
from bot.files.sheets import Columns, Record
from rules.core import limits, parsing
from rules.core.refusal import Refusal
from rules.ship import cargo_edits, crew

Where = Literal["aboard", "dockside"]

CREW: Columns = {
    "name": ("name", "charactername", "character", "crewmember", "crew", "pc"),
    "role": ("role", "position", "job"),
    "admin": ("admin",),
    "bribery": ("bribery",),
    "skill": ("skill", "level"),
    "endurance": ("endurance", "end"),
    "salary": ("salary", "pay"),
}
CARGO: Columns = {
    "name": ("name", "lot", "goods", "cargo", "item", "commodity", "description"),
    "tons": ("tons", "dtons", "tonnage", "tonnes", "dt", "tonsdt", "sizetons"),
    "value": ("value", "worth", "valuecr", "valuecredits", "worthcr", "totalvalue"),
    "banned": ("bannedat", "banned"),
}
_LABELLED = re.compile(r"(?i)(admin|bribery|endurance)[- ]*(\d+)")  # such as Admin-2, as a character sheet has it
_ROLE_MARK = re.compile(r" [-–] |: | \(|\)(?=,|$)", re.MULTILINE)  # Ilse - pilot, or Ilse (pilot)


def read_crew(source: bytes | str) -> tuple[list[crew.Details], list[str]]:
    """Read a file or typed text. Return the characters, and the headings that were not used."""
    lines, sheet = _lines_and_sheet(source, CREW)
    if not sheet and _needs_a_header(source, lines):
        raise Refusal(
            "That file has no header with Name and another of Role, Admin and Bribery. Add one.", code="no_header"
        )
    rows = typed_lists.rows_of([_ROLE_MARK.sub(", ", line) for line in lines]) if not sheet else []
    sheet = sheet or sheets.Sheet([(number, _crew_record(cells)) for number, cells in rows], [])
    return sheets.read_rows(sheet.rows, _character, lambda member: member.name or ""), sheet.unused


def read_cargo(source: bytes | str, where: Where = "aboard") -> tuple[list[cargo_edits.Details], list[str]]:
    """Read a file or typed text. Return the lots, and the headings that were not used."""
    lines, sheet = _lines_and_sheet(source, CARGO)
    if not sheet and _needs_a_header(source, lines):
        raise Refusal(
            "That file has no header with Name and another of Tons, Value and Banned at. Add one.", code="no_header"
        )
    sheet = sheet or sheets.Sheet(_typed_lots(lines), [])
    lots = sheets.read_rows(sheet.rows, _lot, lambda lot: lot.name or "", limits.LOTS)
    return [replace(lot, where=where) for lot in lots], sheet.unused


def _has_enough(columns: set[str]) -> bool:
    """Tell whether these columns make a header: a name, and at least one more."""
    return "name" in columns and len(columns) > 1


def _lines_and_sheet(source: bytes | str, columns: Columns) -> tuple[list[str], sheets.Sheet | None]:
    """Return the lines, and what is under their header if they have one."""
    if isinstance(source, bytes):
        lines = sheets.lines_of_table(source, columns, _has_enough)
        return lines, sheets.read_table(lines, columns, _has_enough)
    lines = source.splitlines()
    if len(lines) == 1:
        return lines, None
    return lines, sheets.read_table(list(map(typed_lists.without_thousands_commas, lines)), columns, _has_enough)


def _needs_a_header(source: bytes | str, lines: list[str]) -> bool:
    """Tell whether the source must have a header, as any file must unless it is a bulleted list."""
    return isinstance(source, bytes) and not typed_lists.is_a_bulleted_list(lines)


def _typed_lots(lines: list[str]) -> list[tuple[int, Record]]:
    """Read typed lines of cargo into records, each with its line number."""
    records, has_semicolons = [], any(";" in line for line in lines)
    for number, cells in typed_lists.rows_of(lines):
        if [parsing.fold(cell) for cell in cells[:2]] == ["name", "tons"]:
            continue
        try:
            records.append((number, lot_lines.record_of(cells, has_semicolons)))
        except Refusal as reason:
            raise Refusal(
                f"Line {number}: {reason} A line is: name, tons, value, banned at.", code="bad_line"
            ) from None
    if not records:
        raise Refusal("No lots were given. Type one a line: name, tons, value, banned at.", code="empty_list")
    return records


def _crew_record(cells: list[str]) -> Record:
    """Assign a typed crew line's cells to columns in order, except for labelled ones such as "Admin-2"."""
    if any(cells[len(CREW) :]):
        raise Refusal(f"{cells[0]}'s line has too many parts. A line is: {', '.join(CREW)}.", code="too_many_parts")
    found = dict.fromkeys(CREW, "")
    for column, cell in zip(CREW, cells, strict=False):
        labelled = _LABELLED.fullmatch(cell)
        column, cell = (labelled[1].lower(), labelled[2]) if labelled else (column, cell)
        if cell and found[column]:
            raise Refusal(f"{cells[0]}'s line gives {column} twice. Keep one.", code="given_twice")
        found[column] = cell or found[column]
    return found


def _character(cells: Record) -> crew.Details | None:
    """Read a row as a crew member. Return None for a row of totals."""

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
    """Read a row as a lot of cargo. Return None for a row of totals."""
    if sheets.is_total(cells["name"]):
        return None
    tons, value, banned = (cells.get(column, "") for column in lot_lines.ORDER)
    if re.fullmatch(r"\d{3}", banned):
        raise Refusal(
            f"{banned} is no law level. If it belongs to the value, take the comma out.", code="bad_law_level"
        )
    weight = float(parsing.number(re.sub(rf"(?i)\s*{lot_lines.TONS}$", "", tons))) if tons.strip("-–") else None
    return cargo_edits.Details(
        parsing.name(cells["name"]), weight, value if value.strip("-–") else None, banned or None
    )
