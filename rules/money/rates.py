"""Look up fares and the rates for freight, fuel, berthing and salaries, in the referee's table or the standard one."""

from rules.core import limits, parsing, standard_tables
from rules.core.refusal import Refusal
from rules.core.standard_tables import Cells
from rules.core.state.campaign import Campaign
from rules.core.state.trade import Rate

BY_DISTANCE = ("High passage", "Middle passage", "Low passage", "Freight")


def _parse_rate(record: Cells, item: str) -> Rate:
    parsecs = None
    if not parsing.means_none(typed := record.get("parsecs", "")) and parsing.fold(typed) != "any":
        if item not in BY_DISTANCE:
            raise Refusal(
                f"{item} does not depend on the distance, so its Parsecs must be empty.", code="rate_has_no_distance"
            )
        parsecs = parsing.whole(typed, "Parsecs", 1, limits.PARSECS)
    return Rate(item, parsecs, parsing.price(record["credits"], "A rate", limits.PRICE))


STANDARD = tuple(_parse_rate(record, record["item"]) for record in standard_tables.records("rates"))
ITEMS = [rate.item for rate in STANDARD]
_STANDARD_BY_ITEM = {item: [rate for rate in STANDARD if rate.item == item] for item in ITEMS}


def read_row(record: Cells) -> Rate:
    """Parse one row of a referee's table of rates."""
    return _parse_rate(record, parsing.choice(record["item"], ITEMS, "an item"))


def in_force(game: Campaign) -> list[Rate]:
    """List the referee's own rates, with the standard ones for whatever they leave out, so every item has a price."""
    own = game.own_tables.rates
    overridden = {rate.item for rate in own if rate.parsecs is None}
    rates = [*own, *(rate for rate in STANDARD if rate.item not in overridden)]
    return sorted(rates, key=lambda rate: (ITEMS.index(rate.item), rate.parsecs or 0))


def price(game: Campaign, item: str, parsecs: int | None = None) -> int:
    """Return an item's rate for this distance, or else its general rate. The referee's rates need open books."""
    own = game.own_tables.rates if game.open_books else ()
    rates = {rate.parsecs: rate.credits for rate in (*_STANDARD_BY_ITEM[item], *own) if rate.item == item}
    return rates.get(parsecs, rates[None])
