"""Read the tables of goods and of traffic, and let a referee put their own tables in place of the standard ones."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Literal

from rules.core import formatting, limits, notation, parsing, standard_tables
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.standard_tables import Cells
from rules.core.state.campaign import Campaign
from rules.core.state.trade import Goods, OwnTables, TrafficRow
from rules.money import bills, rates, salaries
from rules.trade import classes
from rules.worlds.profiles import read_law

Table = Literal["rates", "traffic", "goods"]
PASSENGER_COLUMNS, FREIGHT_COLUMNS = ("high", "middle", "low"), ("major", "minor", "incidental")
D66 = [10 * tens + ones for tens, ones in product(range(1, 7), repeat=2)]
POPULATIONS = range(11)


def _read_dice(text: str, what: str, most: int) -> str:
    """Read a cell of dice, and return it in standard notation. Refuse dice that can come to more than `most`."""
    formula = notation.read(text)
    if formula.most > most:
        raise Refusal(
            f"{what} can come to at most {most:,}, and {parsing.quote(text)} can come to {formula.most:,}.",
            code="out_of_range",
        )
    return formula.text


def read_traffic(cells: Cells) -> TrafficRow:
    """Read one row of a traffic table, and refuse a cell that makes no sense."""
    typed = parsing.fold(cells["population"]).removesuffix("+")
    population = parsing.whole("10" if typed == "a" else typed, "A population", 0, POPULATIONS[-1])
    most = dict.fromkeys(PASSENGER_COLUMNS, limits.TABLE_PASSENGERS) | dict.fromkeys(FREIGHT_COLUMNS, limits.TABLE_LOTS)
    given = [column for column in most if not parsing.means_none(cells[column])]
    return TrafficRow(
        population, **{column: _read_dice(cells[column], column.capitalize(), most[column]) for column in given}
    )


def read_goods(cells: Cells) -> Goods:
    """Read one row of a table of goods, and refuse a cell that makes no sense."""
    d66 = parsing.whole(cells["d66"], "D66", D66[0], D66[-1])
    if d66 not in D66:
        raise Refusal(f"{d66} is no result of D66, whose digits run from 1 to 6.", code="not_d66")
    tons = float(parsing.number(cells["tons"])) if cells.get("tons") else 1.0
    if not 0 <= tons <= limits.TONS:
        raise Refusal(
            f"A unit's tons run from 0 to {limits.TONS:,}, not {parsing.quote(cells['tons'])}.", code="out_of_range"
        )
    banned = cells.get("banned", "")
    return Goods(
        d66=d66,
        name=parsing.name(cells["goods"]),
        base=parsing.price(cells["base"], "A base price", limits.PRICE),
        purchase=classes.read_modifiers(cells["purchase"]),
        resale=classes.read_modifiers(cells["resale"]),
        quantity=_read_dice(cells["quantity"], "A quantity", limits.UNITS),
        tons=tons,
        banned_at=None if parsing.means_none(banned) else read_law(banned),
    )


STANDARD_TRAFFIC = tuple(map(read_traffic, standard_tables.records("traffic")))
STANDARD_GOODS = tuple(map(read_goods, standard_tables.records("goods")))


def traffic(game: Campaign) -> tuple[TrafficRow, ...]:
    """Return the campaign's own traffic table, or else the standard one."""
    return game.own_tables.traffic or STANDARD_TRAFFIC


def goods(game: Campaign) -> tuple[Goods, ...]:
    """Return the campaign's own table of goods, or else the standard one."""
    return game.own_tables.goods or STANDARD_GOODS


def are_sound(own: OwnTables) -> bool:
    """Return whether an imported campaign's own tables pass the checks that an uploaded table must pass."""
    try:
        for row in own.traffic:
            read_traffic({name: str(cell) for name, cell in vars(row).items()})
        for each in own.goods:
            _read_dice(each.quantity, "A quantity", limits.UNITS)
    except Refusal:
        return False
    return all(rate.item in rates.ITEMS for rate in own.rates)


def adopt(game: Campaign, scene: Scene, name: Table, tables: OwnTables) -> Campaign:
    """Make the table `name` of `tables` the campaign's own. An empty one restores the standard table."""
    rows = getattr(tables, name)
    scene.headline(f"The {name} table is {'your own now' if rows else 'the standard one again'}")
    if rows:
        scene.say(str(len(rows)), "Rows")
        _report_gaps(scene, name, tables)
    if not game.open_books:
        scene.hint("It applies once the referee runs `/books open`.")
    after = replace(game, own_tables=replace(game.own_tables, **{name: rows}))
    scene.show_changes(_salaries(game), _salaries(after))
    return after


def _salaries(game: Campaign) -> dict[str, str]:
    """Return the monthly salaries as a figure to compare, since a new table of rates can change them."""
    return {"Salaries, each month": formatting.credits(bills.total(salaries.bills(game)))}


def _report_gaps(scene: Scene, name: Table, tables: OwnTables) -> None:
    """Warn of the rows that a referee's table lacks, and say what happens without them."""
    missing: Sequence[object]
    if name == "rates":
        missing, effect = (
            [gap for item in rates.ITEMS if (gap := _gap_in_rates(item, tables))],
            "the standard rate applies",
        )
    elif name == "traffic":
        given = {row.population for row in tables.traffic}
        missing, effect = [f"population {each}" for each in POPULATIONS[1:] if each not in given], "there is no traffic"
    else:
        given = {row.d66 for row in tables.goods}
        missing, effect = [each for each in D66 if each not in given], "the market has nothing"
    if missing:
        scene.warn(f"With no row, {effect}: {formatting.listing(map(str, missing))}.")


def _gap_in_rates(item: str, tables: OwnTables) -> str:
    """Name an item that a referee's rates leave out, or the distances for which they do. Return "" for no gap."""
    given = {rate.parsecs for rate in tables.rates if rate.item == item}
    lacking = [str(parsecs) for parsecs in range(1, limits.JUMP + 1) if parsecs not in given]
    if None in given or not lacking:
        return ""
    return f"{item} at {formatting.listing(lacking, 'or')} parsecs" if given else item
