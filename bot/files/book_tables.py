"""Read and write the tables of the rulebooks as CSV."""

import re
from contextlib import suppress
from typing import Any

from bot.files import sheets
from bot.files.sheets import Record
from rules.basics import formatting, parsing
from rules.basics.refusal import Refusal
from rules.engine import editions, tables
from rules.engine.editions import Edition
from rules.engine.tables import AnyTable, column_key
from rules.money import rates
from rules.state.campaign import Campaign

Rows = tuple[Any, ...]


def write(game: Campaign, table: AnyTable) -> bytes:
    """Return the table that the campaign uses, as CSV."""
    return sheets.write([list(table.columns), *map(table.write_row, table.in_force(game))]).encode("utf-8-sig")


def read(data: bytes, table: AnyTable, edition: Edition) -> Rows:
    """Read a referee's own table for an edition. Refuse one that was made for another."""
    others = [(other, each) for other in editions.installed() for each in other.tables if each.name == table.name]
    try:
        rows = _rows(data, table, edition)
    except Refusal:
        for other, its_table in (pair for pair in others if pair[0] is not edition):
            if _can_read(data, its_table, other):
                raise _wrong_edition(table, other, edition, "its columns or items") from None
        raise
    if table.folder:
        return rows
    shared_with_ours = len(set(rows) & set(tables.standard(table, edition.name)))
    for other, its_table in others:
        theirs = tables.standard(its_table, other.name)
        has_their_rows = type(rows[0]) is type(theirs[0]) and set(map(table.label, rows)) == set(
            map(table.label, theirs)
        )
        if has_their_rows and len(set(rows) & set(theirs)) > max(shared_with_ours, len(rows) // 2):
            raise _wrong_edition(table, other, edition, "most of its rows")
    return rows


def _can_read(data: bytes, table: AnyTable, edition: Edition) -> bool:
    with suppress(Refusal):
        return bool(_rows(data, table, edition))
    return False


def _wrong_edition(table: AnyTable, other: Edition, edition: Edition, evidence: str) -> Refusal:
    return Refusal(
        f"Going by {evidence}, that table of {table.name} is for {other.title}, and this campaign plays "
        f"{edition.title}. Edit the one that `/books table` hands out, or switch with `/campaign rule name:edition`.",
        code="wrong_edition",
    )


def _rows(data: bytes, table: AnyTable, edition: Edition) -> Rows:
    """Read a table's rows. Every column is required, so that a misspelt heading cannot drop one unnoticed."""
    columns = {column_key(heading): (column_key(heading), *others) for heading, others in table.columns.items()}
    enough = set(columns).issubset
    records = sheets.read_table(sheets.lines_of_table(data, columns, enough), columns, enough)
    if records is None:
        raise Refusal(
            f"That file has no header with all of {formatting.listing(table.columns)}. "
            "`/books table` hands out one to edit.",
            code="no_header",
        )
    rows = ((number, cells) for number, cells in records.rows if not _is_remark(cells, edition))
    return tuple(sheets.read_rows(rows, table.read_row, table.label, table.most_rows))


def _is_remark(cells: Record, edition: Edition) -> bool:
    """Tell whether a row is only a remark: words in the first column alone, which are no item, number or port."""
    first, *others = cells.values()
    is_item = any(parsing.fold(item) == parsing.fold(first) for item in rates.items(edition.name))
    return not any(others) and not re.fullmatch(r"[\d.,+]+|\w", first) and not is_item
