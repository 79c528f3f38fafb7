"""Fares, freight, fuel, berthing and salaries, from the referee's table or else the standard one."""

from rules.core import limits, parsing, standard_tables
from rules.core.refusal import Refusal
from rules.core.standard_tables import Cells
from rules.core.state.campaign import Campaign
from rules.core.state.trade import Rate

BY_DISTANCE = ("High passage", "Middle passage", "Low passage", "Freight")


def _rate(record: Cells, item: str) -> Rate:
    parsecs = None
    if not parsing.means_none(typed := record.get("parsecs", "")) and parsing.fold(typed) != "any":
        if item not in BY_DISTANCE:
            raise Refusal(
                f"{item} does not depend on the distance, so its Parsecs must be empty.", code="rate_has_no_distance"
            )
        parsecs = parsing.whole(typed, "Parsecs", 1, limits.PARSECS)
    return Rate(item, parsecs, parsing.price(record["credits"], "A rate", limits.PRICE))


STANDARD = tuple(_rate(record, record["item"]) for record in standard_tables.records("rates"))
ITEMS = [rate.item for rate in STANDARD]
_STANDARD_OF = {item: [rate for rate in STANDARD if rate.item == item] for item in ITEMS}


def read_row(record: Cells) -> Rate:
    return _rate(record, parsing.choice(record["item"], ITEMS, "an item"))


def in_force(game: Campaign) -> list[Rate]:
    """There is always a price: what an own table leaves out is the standard one."""
    own = game.own_tables.rates
    given = {rate.item for rate in own if rate.parsecs is None}
    rates = [*own, *(rate for rate in STANDARD if rate.item not in given)]
    return sorted(rates, key=lambda rate: (ITEMS.index(rate.item), rate.parsecs or 0))


def price(game: Campaign, item: str, parsecs: int | None = None) -> int:
    own = game.own_tables.rates if game.open_books else ()
    rates = {rate.parsecs: rate.credits for rate in (*_STANDARD_OF[item], *own) if rate.item == item}
    return rates.get(parsecs, rates[None])
