"""Read and write the tables of rates, traffic and goods as CSV."""

import re
from collections.abc import Sequence

from bot.files import sheets
from bot.files.sheets import Columns, Record
from rules.core import formatting, parsing
from rules.core.refusal import Refusal
from rules.core.state.campaign import Campaign
from rules.core.state.trade import Goods, OwnTables, Rate
from rules.money import rates
from rules.trade import classes, tables
from rules.trade.tables import Table

RATES: Columns = {
    "item": ("item", "name"),
    "parsecs": ("parsecs", "parsec", "distance", "jump"),
    "credits": ("credits", "cr", "price", "cost", "rate"),
}
TRAFFIC: Columns = {"population": ("population", "pop")} | {
    column: (column, f"{column}passengers", f"{column}passage", f"{column}lots", f"{column}cargo")
    for column in (*tables.PASSENGER_COLUMNS, *tables.FREIGHT_COLUMNS)
}
GOODS: Columns = {
    "d66": ("d66", "roll"),
    "goods": ("goods", "tradegoods", "name", "type"),
    "base": ("base", "baseprice", "price"),
    "purchase": ("purchase", "purchasedm", "purchasedms"),
    "resale": ("resale", "resaledm", "resaledms", "sale", "saledm", "saledms"),
    "quantity": ("quantity", "qty"),
    "tons": ("tons", "tonseach"),
    "banned": ("banned", "bannedat"),
}
COLUMNS = {"rates": RATES, "traffic": TRAFFIC, "goods": GOODS}
EXPLANATIONS = {
    "rates": "A fare or freight row with Parsecs is for that distance, and one without is for any other.",
    "traffic": "A row for each population of the ship's world. Cells are dice such as 3D-1D, or empty for none.",
    "goods": "Modifiers go by trade class, such as A-7 or Hi+2. Tons is one unit's size, and Banned a law level.",
}


def write(game: Campaign, name: Table) -> bytes:
    """Return the table that the campaign uses, as CSV."""
    rows: list[Sequence[object]]
    if name == "rates":
        rows = [(rate.item, rate.parsecs, rate.credits) for rate in rates.in_force(game)]
    elif name == "traffic":
        rows = [[getattr(row, column) for column in TRAFFIC] for row in tables.traffic(game)]
    else:
        rows = [_goods_cells(goods) for goods in tables.goods(game)]
    return sheets.write([[column.capitalize() for column in COLUMNS[name]], *rows]).encode("utf-8-sig")


def _goods_cells(goods: Goods) -> Sequence[object]:
    purchase, resale = classes.write_modifiers(goods.purchase), classes.write_modifiers(goods.resale)
    tons = goods.tons if goods.tons % 1 else int(goods.tons)
    return goods.d66, goods.name, goods.base, purchase, resale, goods.quantity, tons, goods.banned_at


def read(data: bytes, name: Table) -> OwnTables:
    """Read a referee's own table. Every column is required, so that a misspelt heading cannot drop one unnoticed."""
    columns = COLUMNS[name]
    enough = set(columns).issubset
    records = sheets.read_table(sheets.lines_of_table(data, columns, enough), columns, enough)
    if records is None:
        headings = formatting.listing(column.capitalize() for column in columns)
        raise Refusal(
            f"That file has no header with all of {headings}. `/books table` hands out one to edit.", code="no_header"
        )
    rows = ((number, cells) for number, cells in records.rows if not _is_remark(cells))
    if name == "rates":
        return OwnTables(rates=tuple(sheets.read_rows(rows, rates.read_row, _rate_label)))
    if name == "traffic":
        found = sheets.read_rows(rows, tables.read_traffic, lambda row: f"Population {row.population}")
        return OwnTables(traffic=tuple(found))
    return OwnTables(goods=tuple(sheets.read_rows(rows, tables.read_goods, lambda goods: f"D66 {goods.d66}")))


def _is_remark(cells: Record) -> bool:
    """Tell whether a row is only a remark: words in the first column alone, other than an item that lacks its price."""
    first, *others = cells.values()
    is_item = any(parsing.fold(item) == parsing.fold(first) for item in rates.ITEMS)
    return not any(others) and not re.fullmatch(r"[\d.,+]+", first) and not is_item


def _rate_label(rate: Rate) -> str:
    """Name a rate by its item and distance, which no two rows may share."""
    return f"{rate.item} at {formatting.count(rate.parsecs, 'parsec')}" if rate.parsecs else rate.item
