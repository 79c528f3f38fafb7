"""Define what is on offer in port, and the deals that go with a lot."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen

from rules.basics import limits
from rules.state.values import Count, Credits, Day, Law, Name, Serial

# Classic's six trade classes, followed by those of later editions, and the travel zones.
TradeClass = Literal[
    "A", "NA", "I", "NI", "R", "P", "As", "Ba", "De", "Fl", "Ga", "Hi", "Ht", "Ic", "Lo", "Lt", "Va", "Wa",
    "Amber", "Red",
]  # fmt: skip
ClassModifiers = Annotated[tuple[tuple[TradeClass, Annotated[int, Interval(ge=-20, le=20)]], ...], MaxLen(20)]
Notation = Annotated[str, MaxLen(40)]  # dice, such as 3D-1D; empty for none
Units = Annotated[float, Interval(ge=0, le=limits.UNITS)]  # or tons, for a lot that has no units
Price = Annotated[int, Interval(ge=0, le=limits.PRICE)]


@dataclass(frozen=True)
class Goods:
    """Hold one row of the table of trade goods."""

    d66: Annotated[int, Interval(ge=11, le=66)] | None  # None for goods that no throw gives
    name: Name
    base: Price  # the base price of one unit
    purchase: ClassModifiers
    resale: ClassModifiers
    quantity: Notation
    tons: Annotated[float, Interval(ge=0, le=limits.TONS)]  # of one unit
    banned_at: Law | None  # the lowest law level at which it is illegal
    sold_at: Annotated[tuple[Literal[TradeClass, "All"], ...], MaxLen(21)] = ()  # where it is always in stock


@dataclass(frozen=True)
class Traffic:
    """Hold passengers, freight and mail for one destination: those still on offer, or a load of them."""

    to: Serial
    lapses: Day
    high: Count = 0
    middle: Count = 0
    low: Count = 0
    lots: Annotated[tuple[Count, ...], MaxLen(limits.THROWS)] = ()  # the tons of each
    basic: Count = 0
    bulk: Count = 0  # tons of freight of which any whole number can be taken
    mail: Count = 0  # containers, which are taken all together or not at all

    @property
    def freight(self) -> int:
        """Return the tons of freight, without the mail."""
        return sum(self.lots) + self.bulk

    @property
    def people(self) -> int:
        return self.high + self.middle + self.basic + self.low

    @property
    def is_empty(self) -> bool:
        return not (self.people or self.freight or self.mail)


@dataclass(frozen=True)
class Market:
    """Hold one kind of goods that is for sale at the ship's world."""

    lapses: Day
    goods: Goods | None = None  # None if the referee's own table has no row for the throw
    units: Count = 0  # still on offer
    percent: Count = 100  # of the base price


@dataclass(frozen=True)
class Supplier:
    """Hold what a search of a world's ordinary or black market found, in an edition whose markets have many goods."""

    black: bool
    opened: Serial  # the log position of the search
    lapses: Day
    stock: Annotated[tuple[Market, ...], MaxLen(limits.TABLE_ROWS)] = ()
    found: bool = True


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
    percent: Count | None = None  # of the lot's value; None for a typed price
    part: Units | None = None  # how much of the lot is on offer; None for all of it
    unbrokered: Units = 0  # how much of the lot the broker has not been paid for yet

    @property
    def is_agreed(self) -> bool:
        """Tell whether the offer has been accepted, whether or not it has been paid."""
        return self.stage in ("taken", "paid")
