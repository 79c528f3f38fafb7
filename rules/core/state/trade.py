"""Define what is on offer in port, the deals that go with a lot, and a referee's own tables."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen

from rules.core import limits
from rules.core.state.values import Count, Credits, Day, Law, Name, Serial

# Classic's six trade classes, followed by those of later editions.
TradeClass = Literal[
    "A", "NA", "I", "NI", "R", "P", "As", "Ba", "De", "Fl", "Ga", "Hi", "Ht", "Ic", "Lo", "Lt", "Va", "Wa"
]
ClassModifiers = Annotated[tuple[tuple[TradeClass, Annotated[int, Interval(ge=-20, le=20)]], ...], MaxLen(18)]
Notation = Annotated[str, MaxLen(40)]  # dice, such as 3D-1D; empty for none
Units = Annotated[float, Interval(ge=0, le=limits.UNITS)]  # or tons, for a lot that has no units
Price = Annotated[int, Interval(ge=0, le=limits.PRICE)]


@dataclass(frozen=True)
class Rate:
    """Hold one row of the table of rates, such as a fare, a fee or a salary."""

    item: Name
    parsecs: Annotated[int, Interval(ge=1, le=limits.PARSECS)] | None  # None for any other distance
    credits: Price


@dataclass(frozen=True)
class TrafficRow:
    """Hold the dice for the passengers and freight lots that a world of one population offers."""

    population: Annotated[int, Interval(ge=0, le=10)]
    high: Notation = ""
    middle: Notation = ""
    low: Notation = ""
    major: Notation = ""
    minor: Notation = ""
    incidental: Notation = ""


@dataclass(frozen=True)
class Goods:
    """Hold one row of the table of trade goods."""

    d66: Annotated[int, Interval(ge=11, le=66)]
    name: Name
    base: Price  # the base price of one unit
    purchase: ClassModifiers
    resale: ClassModifiers
    quantity: Notation
    tons: Annotated[float, Interval(ge=0, le=limits.TONS)]  # of one unit
    banned_at: Law | None  # the lowest law level at which it is illegal


@dataclass(frozen=True)
class OwnTables:
    """Hold the tables that a referee has replaced. An empty one means that the standard table is used."""

    rates: Annotated[tuple[Rate, ...], MaxLen(limits.TABLE_ROWS)] = ()
    traffic: Annotated[tuple[TrafficRow, ...], MaxLen(limits.TABLE_ROWS)] = ()
    goods: Annotated[tuple[Goods, ...], MaxLen(limits.TABLE_ROWS)] = ()


@dataclass(frozen=True)
class Traffic:
    """Hold the passengers and freight that are still on offer for one destination."""

    to: Serial
    lapses: Day
    high: Count = 0
    middle: Count = 0
    low: Count = 0
    lots: Annotated[tuple[Count, ...], MaxLen(limits.THROWS)] = ()  # the tons of each


@dataclass(frozen=True)
class Market:
    """Hold the goods that are for sale at the ship's world."""

    lapses: Day
    goods: Goods | None = None  # None if the referee's own table has no row for the throw
    units: Count = 0  # still on offer
    percent: Count = 100  # of the base price


@dataclass(frozen=True)
class Purchase:
    """Record where a lot was bought, what it cost, and the modifiers for selling it."""

    world: Serial | None
    paid: Credits
    resale: ClassModifiers = ()


@dataclass(frozen=True)
class Sale:
    """Hold the one offer that a lot has on this visit.

    Its stage is "offered", then "taken" once accepted, then "paid". It is "thrown" when a part of the lot has been
    sold and the rest is not on offer.
    """

    stage: Literal["thrown", "offered", "taken", "paid"]
    price: Credits  # of what is on offer
    opened: Serial  # the log position of the offer
    lapses: Day  # unless it is taken
    broker: Count = 0  # the hired broker's skill; 0 for none
    percent: Count | None = None  # of the lot's value; None for a typed price, and in offers of release 1.1
    part: Units | None = None  # how much of the lot is on offer; None for all of it
    unbrokered: Units = 0  # how much of the lot the broker has not been paid for yet

    @property
    def is_agreed(self) -> bool:
        """Tell whether the offer has been accepted, whether or not it has been paid."""
        return self.stage in ("taken", "paid")
