"""Read a cargo from a spreadsheet or from typed lines."""

import re
from typing import Literal

from bot.files import lot_lines, sheets, typed_lists
from bot.files.sheets import Columns, Record
from rules.basics import limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.ship import cargo_edits

Where = Literal["aboard", "dockside"]

CARGO: Columns = {
    "name": ("name", "lot", "goods", "cargo", "item", "commodity", "description"),
    "tons": ("tons", "dtons", "tonnage", "tonnes", "dt", "tonsdt", "sizetons"),
    "value": ("value", "worth", "valuecr", "valuecredits", "worthcr", "totalvalue"),
    "banned": ("bannedat", "banned"),
}


def read_cargo(source: bytes | str, where: Where = "aboard") -> tuple[list[cargo_edits.Details], list[str]]:
    """Read a file or typed text. Return the lots, and the headings that were not used."""
    lines, sheet = typed_lists.lines_and_sheet(source, CARGO)
    if not sheet and typed_lists.needs_a_header(source, lines):
        raise Refusal(
            "That file has no header with Name and another of Tons, Value and Banned at. Add one.", code="no_header"
        )
    sheet = sheet or sheets.Sheet(_typed_lots(lines), [])
    lots = sheets.read_rows(sheet.rows, _lot, lambda lot: lot.name or "", limits.LOTS)
    return [replace(lot, where=where) for lot in lots], sheet.unused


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
