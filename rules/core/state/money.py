"""Define the money that is outside the purse, and the money that is owed."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen

from rules.core import limits
from rules.core.state.values import Credits, Day, Memo, Serial

Passage = Literal["high", "middle", "low"]


@dataclass(frozen=True)
class Account:
    """Hold money that is banked on a world."""

    world: Serial
    balance: Credits


@dataclass(frozen=True)
class Transfer:
    """Hold money that a courier is taking to a world."""

    world: Serial
    amount: Credits
    arrives: Day


Category = Literal[
    "fares", "freight", "sales", "purchases", "broker", "fuel", "life support",
    "berthing", "salaries", "mortgage", "upkeep", "law", "transfer", "other",
]  # fmt: skip


@dataclass(frozen=True)
class Bill:
    """Describe one payment that falls due, or that is in arrears."""

    memo: Memo
    amount: Credits  # below 0 for income
    category: Category
    wallet: Serial | None = None  # the character who is paid
    since: Day = 0  # when it joined the arrears


@dataclass(frozen=True)
class Books:
    """Hold the terms of a ship's books. They are kept unchanged while the books are closed."""

    open: bool
    due: Day  # when the next monthly bills fall due
    overhaul: Day  # when the next overhaul is due
    payments: Annotated[int, Interval(ge=0, le=limits.PAYMENTS)] = 0  # left on the mortgage
    payment: Credits | None = None  # one mortgage payment; None for the usual share of the ship's value
    subsidized: bool = False
    bills: Annotated[tuple[Bill, ...], MaxLen(limits.OWN_BILLS)] = ()  # the referee's own, each month
    arrears: Annotated[tuple[Bill, ...], MaxLen(4 * limits.ARREARS)] = ()
