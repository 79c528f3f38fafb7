"""Declare a later edition's table of standard ships, and make a design from each row."""

from collections.abc import Sequence
from dataclasses import astuple

from rules.basics import limits, parsing
from rules.engine import tables
from rules.engine.edition_parts import ShipType
from rules.engine.tables import Cells, Table
from rules.ship import arms
from rules.ship.designs import STANDARD
from rules.state.table_rows import ShipRow
from rules.state.vessel import Design

HEADINGS = (
    "Type", "Name", "Tons", "Jump", "G", "Streamlined", "Refiner", "Staterooms", "Low berths", "Hold", "Tank",
    "Plant tons", "Value", "Payments",
)  # fmt: skip


def _read_row(cells: Cells) -> ShipRow:
    def whole(heading: str, least: int, most: int) -> int:
        return parsing.whole(cells[tables.column_key(heading)], heading, least, most)

    def is_yes(heading: str) -> bool:
        return parsing.is_yes(cells[heading.lower()] or "no", heading)

    return ShipRow(
        type=parsing.line(cells["type"], "type", 8).upper(),
        name=parsing.name(cells["name"]),
        tons=whole("Tons", 1, limits.TONS),
        jump=whole("Jump", 0, limits.JUMP),
        g=whole("G", 0, limits.G),
        streamlined=is_yes("Streamlined"),
        refiner=is_yes("Refiner"),
        staterooms=whole("Staterooms", 1, limits.STATEROOMS),
        low_berths=whole("Low berths", 0, limits.HEADS),
        hold=whole("Hold", 0, limits.TONS),
        tank=whole("Tank", 1, limits.TONS),
        plant_tons=tables.read_tons(cells["planttons"], "The plant's tons", limits.TONS),
        value=parsing.price(cells["value"], "A ship's value"),
        payments=whole("Payments", 0, limits.PAYMENTS),
    )


def _write_row(row: ShipRow) -> Sequence[object]:
    cells = ["yes" if cell is True else "no" if cell is False else cell for cell in astuple(row)]
    return [tables.plain_number(cell) if isinstance(cell, float) else cell for cell in cells]


TABLE = Table(
    "ships",
    dict.fromkeys(HEADINGS, ()),
    "A row for each standard type. Plant tons is the fuel burnt in 28 days. The ship in play keeps its figures.",
    _read_row,
    _write_row,
    lambda row: f"Type {row.type}",
)


def design(row: ShipRow) -> ShipType:
    """Make a design from a row. It serves as Classic's type of that code does, as a scout or a naval ship may."""
    service = STANDARD[row.type].service if row.type in STANDARD else "civilian"
    figures = (row.name, row.tons, row.staterooms, row.low_berths, row.hold, row.jump, row.g, row.streamlined)
    built = arms.as_built(Design(*figures, service, refiner=row.refiner), row.type)
    return ShipType(built, row.tank, None, row.value, row.payments, row.plant_tons)
