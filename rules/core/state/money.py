"""Money that is not in the purse, and money that is owed."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen

from rules.core import limits
from rules.core.state.values import Credits, Day, Memo, Serial

Passage = Literal["high", "middle", "low"]


@dataclass(frozen=True)
class Account:
    world: Serial
    balance: Credits


@dataclass(frozen=True)
class Transfer:
    world: Serial
    amount: Credits
    arrives: Day


Category = Literal[
    "fares", "freight", "sales", "purchases", "broker", "fuel", "life support",
    "berthing", "salaries", "mortgage", "upkeep", "law", "transfer", "other",
]  # fmt: skip


@dataclass(frozen=True)
class Bill:
    memo: Memo
    amount: Credits  # below 0 for income
    category: Category
    wallet: Serial | None = None  # the character who is paid
    since: Day = 0  # when it joined the arrears


@dataclass(frozen=True)
class Books:
    """The terms of a ship's books. They stay, frozen, while the books are closed."""

    open: bool
    due: Day  # the next month's bills
    overhaul: Day
    payments: Annotated[int, Interval(ge=0, le=limits.PAYMENTS)] = 0  # left on the mortgage
    payment: Credits | None = None  # where it is not the usual part of the ship's value
    subsidized: bool = False
    bills: Annotated[tuple[Bill, ...], MaxLen(limits.OWN_BILLS)] = ()  # the referee's own, each month
    arrears: Annotated[tuple[Bill, ...], MaxLen(4 * limits.ARREARS)] = ()
