"""Read and write a referee's encounter table as CSV."""

from bot.files import sheets
from bot.files.sheets import Record
from rules.basics import limits, parsing
from rules.basics.refusal import Refusal
from rules.encounters import encounter_table
from rules.state.world import PORTS, Port, TableRow

COLUMNS = {
    "port": ("port", "starport"),
    "roll": ("roll", "2d", "2d6", "total"),
    "ship": ("ship", "type", "shiptype"),
    "name": ("name", "shipname"),
    "notes": ("notes", "note"),
}


def write(rows: list[TableRow]) -> bytes:
    cells = [
        (row.port, row.roll, "none" if row.ship == encounter_table.NOTHING else row.ship, row.name, row.notes)
        for row in rows
    ]
    return sheets.write([("Port", "Roll", "Ship", "Name", "Notes"), *cells]).encode("utf-8-sig")


def read(data: bytes, port: Port | None) -> list[TableRow]:
    """Read an encounter table. For one world's table, `port` is used in rows that give no Port."""
    enough = {"roll", "ship"}.issubset
    records = sheets.read_table(sheets.lines_of_table(data, COLUMNS, enough), COLUMNS, enough)
    if records is None:
        raise Refusal(
            "That file has no header with Port, Roll and Ship. `/campaign table` hands out one to edit.",
            code="no_header",
        )
    return sheets.read_rows(
        records.rows, lambda record: _row(record, port), lambda row: f"Port {row.port}, roll {row.roll}"
    )


def _row(record: Record, port: Port | None) -> TableRow | None:
    """Read one row of the table. Return None for a title or a remark."""
    if not record["roll"] and not record["ship"] and len(record.get("port", "")) != 1:
        return None
    column = parsing.choice(record.get("port") or port or "", PORTS, "the port")
    roll = parsing.whole(record["roll"], "A roll", 2, 15)
    name = parsing.name(record["name"]) if record.get("name") else ""
    notes = parsing.line(record["notes"], "note", limits.MEMO) if record.get("notes") else ""
    ship = encounter_table.read_ship(record["ship"])
    return TableRow(
        column, roll, encounter_table.OTHER if name and ship == encounter_table.NOTHING else ship, name, notes
    )
