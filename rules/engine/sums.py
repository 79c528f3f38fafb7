"""Define money as an action states it beforehand, and as the log keeps it afterwards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import field
from typing import Literal

from rules.basics import formatting
from rules.basics.records import quick
from rules.state.money import Category
from rules.state.values import Credits, Day, Serial

Account = Literal["purse", "elsewhere"]  # the latter is any wallet, any account on a world, or a courier
PURSE: Account = "purse"
ELSEWHERE: Account = "elsewhere"


@quick
class Sum:
    """State one amount of money that an action may move."""

    what: str = field(compare=False)  # such as "Berthing"
    amount: int  # the most that it can be; below 0 for money that is paid out
    account: Account = PURSE
    least: int | None = None  # the least that it can be, without a sign, if the dice decide it

    @property
    def direction(self) -> str:
        return "in" if self.amount > 0 else "out"

    @property
    def smallest(self) -> int:
        return abs(self.amount) if self.least is None else self.least

    @property
    def figure(self) -> str:
        """Return the amount with no sign, such as Cr100 or Cr100-600."""
        return formatting.credit_range(self.smallest, abs(self.amount))


def total(sums: Sequence[Sum]) -> Sum:
    """Add up sums that all go the same way."""
    return Sum("", sum(each.amount for each in sums), least=sum(each.smallest for each in sums))


@quick
class Posting:
    """Record one amount paid into or out of one account."""

    key: str  # identifies the account, even after it is renamed
    account: str  # the account's name on the day, in case its world or its owner is later removed
    amount: Credits  # below 0 for money paid out
    memo: str
    category: Category
    day: Day
    world: Serial | None  # where the ship was


def unstated(postings: Iterable[Posting], sums: Iterable[Sum]) -> Counter[tuple[Account, str]]:
    """Return by how much the postings exceed the sums, for each kind of account and each direction."""
    excess: Counter[tuple[Account, str]] = Counter()
    for posting in postings:
        if posting.key == PURSE or posting.category != "salaries":  # a salary is stated once, as it leaves the purse
            account = PURSE if posting.key == PURSE else ELSEWHERE
            excess[account, "in" if posting.amount > 0 else "out"] += abs(posting.amount)
    for each in sums:
        excess[each.account, each.direction] -= abs(each.amount)
    return +excess
