"""Declare the tables of goods, prices and traffic, and read and write their rows."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple
from functools import partial
from itertools import product

from rules.basics import limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import tables
from rules.engine.tables import Cells, Table
from rules.state.table_rows import DiceRow, PriceRow, TrafficRow
from rules.state.trade import Goods
from rules.trade import classes
from rules.worlds.profiles import read_law

PASSENGER_COLUMNS, FREIGHT_COLUMNS = ("high", "middle", "low"), ("major", "minor", "incidental")
D66 = [10 * tens + ones for tens, ones in product(range(1, 7), repeat=2)]
POPULATIONS = range(11)

# Goods.

_GOODS_COLUMNS = {
    "D66": ("roll",),
    "Goods": ("tradegoods", "name", "type"),
    "Sold at": ("availability", "available"),
    "Base": ("baseprice", "price"),
    "Purchase": ("purchasedm", "purchasedms"),
    "Resale": ("resaledm", "resaledms", "sale", "saledm", "saledms"),
    "Quantity": ("qty",),
    "Tons": ("tonseach",),
    "Banned": ("bannedat",),
}


def _read_d66(text: str) -> int:
    d66 = parsing.whole(text, "D66", D66[0], D66[-1])
    if d66 not in D66:
        raise Refusal(f"{d66} is no result of D66, whose digits run from 1 to 6.", code="not_d66")
    return d66


def _read_goods(d66: int | None, cells: Cells) -> Goods:
    """Read the cells that every edition's table of goods has."""
    return Goods(
        d66=d66,
        name=parsing.name(cells["goods"]),
        base=parsing.price(cells["base"], "A base price", limits.PRICE),
        purchase=classes.read_modifiers(cells["purchase"]),
        resale=classes.read_modifiers(cells["resale"]),
        quantity=tables.read_dice(cells["quantity"], "A quantity", limits.UNITS),
        tons=tables.read_tons(cells.get("tons") or "1", "A unit's tons", limits.TONS),
        banned_at=None if parsing.means_none(cells["banned"]) else read_law(cells["banned"]),
    )


def _write_weekly_lot(goods: Goods) -> Sequence[object]:
    purchase, resale = classes.write_modifiers(goods.purchase, {}), classes.write_modifiers(goods.resale, {})
    tons = tables.plain_number(goods.tons)
    return goods.d66, goods.name, goods.base, purchase, resale, goods.quantity, tons, goods.banned_at


def _weekly_lot_gaps(rows: Sequence[Goods]) -> str:
    return tables.missing_rows(sorted(set(D66) - {row.d66 for row in rows}), "the market has nothing")


WEEKLY_LOTS = Table(
    "goods",
    {heading: others for heading, others in _GOODS_COLUMNS.items() if heading != "Sold at"},
    "Modifiers go by trade class, such as A-7 or Hi+2. Tons is one unit's size, and Banned a law level.",
    lambda cells: _read_goods(_read_d66(cells["d66"]), cells),
    _write_weekly_lot,
    lambda goods: f"D66 {goods.d66}",
    _weekly_lot_gaps,
)


def _read_stocked_goods(cells: Cells) -> Goods:
    goods = _read_goods(None if parsing.means_none(cells["d66"]) else _read_d66(cells["d66"]), cells)
    words = [] if parsing.means_none(cells["soldat"]) else parsing.fold(cells["soldat"]).replace(",", " ").split()
    return replace(goods, sold_at=("All",) if "all" in words else tuple(dict.fromkeys(map(classes.read_code, words))))


def _write_stocked_goods(goods: Goods) -> Sequence[object]:
    purchase, resale = (classes.write_modifiers(each, classes.LATER_CODES) for each in (goods.purchase, goods.resale))
    sold_at = " ".join(code if code == "All" else classes.LATER_CODES.get(code, code) for code in goods.sold_at)
    return goods.d66, goods.name, sold_at, goods.base, purchase, resale, goods.quantity, goods.banned_at


STOCKED_GOODS = Table(
    "goods",
    {heading: others for heading, others in _GOODS_COLUMNS.items() if heading != "Tons"},
    "Sold at is All, or the classes that always stock it. Rows 61 and up are illegal goods, and Banned is a law level.",
    _read_stocked_goods,
    _write_stocked_goods,
    lambda goods: f"D66 {goods.d66}" if goods.d66 else goods.name,
)

# Prices.


def _read_price(cells: Cells) -> PriceRow:
    purchase, sale = (
        parsing.whole(cells[column].removesuffix("%"), "A percent", 1, limits.PERCENT)
        for column in ("purchase", "sale")
    )
    return PriceRow(parsing.whole(cells["throw"], "A throw", -limits.TABLE_ROWS, limits.TABLE_ROWS), purchase, sale)


def _price_gaps(rows: Sequence[PriceRow]) -> str:
    given = {row.throw for row in rows}
    return tables.missing_rows(sorted(set(range(min(given), max(given))) - given), "the next lower one applies")


PRICES = Table(
    "prices",
    {"Throw": ("roll", "result"), "Purchase": ("buy", "purchaseprice"), "Sale": ("sell", "saleprice")},
    "Each total of a price throw gives a percent of the base price. A total past either end takes that end's row.",
    _read_price,
    astuple,
    lambda row: f"The throw {row.throw}",
    _price_gaps,
)

# Traffic.

_MOST = dict.fromkeys(PASSENGER_COLUMNS, limits.TABLE_PASSENGERS) | dict.fromkeys(FREIGHT_COLUMNS, limits.TABLE_LOTS)


def _dice_or_none(cells: Cells, column: str, most: int) -> str:
    return "" if parsing.means_none(cells[column]) else tables.read_dice(cells[column], column.capitalize(), most)


def _read_traffic(cells: Cells) -> TrafficRow:
    typed = parsing.fold(cells["population"]).removesuffix("+")
    population = parsing.whole("10" if typed == "a" else typed, "A population", 0, POPULATIONS[-1])
    return TrafficRow(population, **{column: _dice_or_none(cells, column, most) for column, most in _MOST.items()})


def _traffic_gaps(rows: Sequence[TrafficRow]) -> str:
    missing = sorted(set(POPULATIONS[1:]) - {row.population for row in rows})
    return tables.missing_rows([f"population {each}" for each in missing], "there is no traffic")


TRAFFIC_BY_POPULATION = Table(
    "traffic",
    {"Population": ("pop",)}
    | {
        column.capitalize(): (f"{column}passengers", f"{column}passage", f"{column}lots", f"{column}cargo")
        for column in _MOST
    },
    "A row for each population of the ship's world. Cells are dice such as 3D-1D, or empty for none.",
    _read_traffic,
    astuple,
    lambda row: f"Population {row.population}",
    _traffic_gaps,
)


def _read_dice_row(heading: str, keys: Sequence[str], most: Mapping[str, int], cells: Cells) -> DiceRow:
    key = parsing.choice(cells[heading.lower()], keys, f"the {heading.lower()}")
    return DiceRow(key, tuple(_dice_or_none(cells, column, highest) for column, highest in most.items()))


def traffic_by(heading: str, keys: Sequence[str], most: Mapping[str, int]) -> Table[DiceRow]:
    """Declare a table of traffic that has a row for each of `keys`. `most` has each column with its highest result."""
    return Table(
        "traffic",
        {heading: (), **{column.capitalize(): () for column in most}},
        f"A row for each {heading.lower()}. Cells are dice such as 3D or 1D-1, or empty for none.",
        partial(_read_dice_row, heading, keys, most),
        lambda row: (row.key, *row.dice),
        lambda row: f"{heading} {row.key}",
        lambda rows: tables.missing_rows(
            [key for key in keys if all(row.key != key for row in rows)], "there is no traffic"
        ),
        stored_as="traffic_dice",
    )
