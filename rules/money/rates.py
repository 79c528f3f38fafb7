"""Look up fares and the rates for freight, fuel, berthing and salaries, in the referee's table or the standard one."""

from collections.abc import Sequence
from functools import cache, partial

from rules.basics import formatting, limits, parsing
from rules.basics.refusal import Refusal
from rules.engine import tables
from rules.engine.tables import Cells, Table
from rules.state.campaign import Campaign
from rules.state.table_rows import Rate


@cache
def items(edition: str) -> list[str]:
    """List what an edition has rates for."""
    return list(dict.fromkeys(record["item"] for record in tables.records(edition, "rates")))


def _read_row(edition: str, record: Cells) -> Rate:
    item, parsecs = parsing.choice(record["item"], items(edition), "an item"), None
    if not parsing.means_none(typed := record["parsecs"]) and parsing.fold(typed) != "any":
        if not item.endswith((" passage", "Freight")):
            raise Refusal(
                f"{item} does not depend on the distance, so its Parsecs must be empty.", code="rate_has_no_distance"
            )
        parsecs = parsing.whole(typed, "Parsecs", 1, limits.PARSECS)
    return Rate(item, parsecs, parsing.price(record["credits"], "A rate", limits.PRICE))


def _label(rate: Rate) -> str:
    return f"{rate.item} at {formatting.count(rate.parsecs, 'parsec')}" if rate.parsecs else rate.item


def _merged(own: tuple[Rate, ...], standard: tuple[Rate, ...]) -> tuple[Rate, ...]:
    """List the referee's own rates, with the standard ones for whatever they leave out, so every item has a price."""
    given, order = {(rate.item, rate.parsecs) for rate in own}, [rate.item for rate in standard]
    others = [rate for rate in standard if not given & {(rate.item, None), (rate.item, rate.parsecs)}]
    return tuple(sorted([*own, *others], key=lambda rate: (order.index(rate.item), rate.parsecs or 0)))


def _gaps(edition: str, own: Sequence[Rate]) -> str:
    missing = [gap for item in items(edition) if (gap := _gap(item, own))]
    return tables.missing_rows(missing, "the standard rate applies")


def _gap(item: str, own: Sequence[Rate]) -> str:
    """Name an item that a referee's rates leave out, or the distances for which they do. Return "" for no gap."""
    given = {rate.parsecs for rate in own if rate.item == item}
    lacking = [str(parsecs) for parsecs in range(1, limits.JUMP + 1) if parsecs not in given]
    if None in given or not lacking:
        return ""
    return f"{item} at {formatting.listing(lacking, 'or')} parsecs" if given else item


@cache
def table(edition: str) -> Table[Rate]:
    """Return the table of rates for an edition, which takes only that edition's items."""
    return Table(
        "rates",
        {"Item": ("name",), "Parsecs": ("parsec", "distance", "jump"), "Credits": ("cr", "price", "cost", "rate")},
        "A fare or freight row with Parsecs is for that distance, and one without is for any other.",
        partial(_read_row, edition),
        lambda rate: (rate.item, rate.parsecs, rate.credits),
        _label,
        partial(_gaps, edition),
        merge=_merged,
    )


@cache
def _standard_by_item(edition: str) -> dict[str, dict[int | None, int]]:
    rows = tables.standard(table(edition), edition)
    return {item: {rate.parsecs: rate.credits for rate in rows if rate.item == item} for item in items(edition)}


def price(game: Campaign, item: str, parsecs: int | None = None) -> int:
    """Return an item's rate for this distance, or else its general rate. The referee's rates need open books.

    An item that has no general rate costs no more for a distance beyond its last row.
    """
    rates = _standard_by_item(game.house.edition)[item]
    if game.own_tables.rates and game.open_books:
        own = {rate.parsecs: rate.credits for rate in game.own_tables.rates if rate.item == item}
        rates = own if None in own else rates | own
    if parsecs in rates:
        return rates[parsecs]
    return rates[None] if None in rates else rates[min(parsecs or 1, limits.JUMP)]


def standard_price(game: Campaign, item: str, parsecs: int) -> int:
    """Return an item's rate for this distance in the edition's own table."""
    rates = _standard_by_item(game.house.edition)[item]
    return rates[parsecs if parsecs in rates else None]
