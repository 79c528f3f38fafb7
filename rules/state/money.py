"""Define the money that is outside the purse, and the money that is owed."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen

from rules.basics import limits
from rules.state.values import Credits, Day, Law, Memo, Name, Serial, Tons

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
    "fares", "freight", "sales", "purchases", "broker", "fuel", "life support", "berthing",
    "salaries", "mortgage", "upkeep", "law", "jobs", "losses", "gear", "prizes", "transfer", "capital", "other",
]  # fmt: skip


@dataclass(frozen=True)
class Bill:
    """Describe one payment that falls due, or that is in arrears."""

    memo: Memo
    amount: Credits  # below 0 for income
    category: Category
    wallet: Serial | None = None  # the character who is paid
    since: Day = 0  # when it joined the arrears
    payments: Annotated[int, Interval(ge=1, le=limits.PAYMENTS)] | None = None  # left, of a monthly bill that ends


@dataclass(frozen=True)
class Books:
    """Hold the terms of a ship's books. They are kept unchanged while the books are closed."""

    open: bool
    due: Day  # when the next monthly bills fall due
    overhaul: Day  # when the next overhaul is due
    bills: Annotated[tuple[Bill, ...], MaxLen(limits.OWN_BILLS)] = ()  # the referee's own, each month
    arrears: Annotated[tuple[Bill, ...], MaxLen(4 * limits.ARREARS)] = ()
    opened: Serial = 0  # the log position at which they were last opened
    closed_on: Day = 0  # the day on which they were last closed


Late = Literal["full", "half", "nothing"]  # what a job pays after its deadline


@dataclass(frozen=True)
class Job:
    """Hold a patron's offer, from when it is posted until it is done or dropped."""

    id: Serial
    opened: Serial  # the log position at which it was posted
    name: Name
    pays: Annotated[int, Interval(ge=0, le=limits.CREDITS)]  # including the advance
    advance: Annotated[int, Interval(ge=0, le=limits.CREDITS)] = 0
    to: Serial | None = None  # the id of its world
    due: Day | None = None  # the last day that is on time
    late: Late = "half"
    tons: Tons = 0  # of freight to carry
    people: Annotated[int, Interval(ge=0, le=limits.HEADS)] = 0  # who are still to be carried
    patron: Annotated[str, MaxLen(limits.NAME)] = ""
    taken: bool = False
    reason: Annotated[str, MaxLen(2 * limits.PROSE)] = ""  # the patron's, for a job that was found
    ending: Annotated[str, MaxLen(2 * limits.PROSE)] = ""  # what is told when such a job is done
    banned_at: Law | None = None  # the lowest law level at which its freight is illegal

    @property
    def carries(self) -> bool:
        return bool(self.tons or self.people)

    def is_late_on(self, day: int) -> bool:
        return self.due is not None and day > self.due

    def still_to_pay(self, day: int) -> int:
        """Return what it pays if it is done on a day, less the advance."""
        earned = {"full": self.pays, "half": (self.pays + 1) // 2, "nothing": 0}[self.late]
        return max((earned if self.is_late_on(day) else self.pays) - self.advance, 0)
