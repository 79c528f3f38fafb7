"""Define a movement of money, as the log keeps it. `rules/money/ledger.py` makes them."""

from dataclasses import dataclass

from rules.state.money import Category
from rules.state.values import Credits, Day, Serial


@dataclass(frozen=True)
class Posting:
    """Record one amount paid into or out of one account."""

    key: str  # identifies the account, even after it is renamed
    account: str  # the account's name on the day, in case its world or its owner is later removed
    amount: Credits  # below 0 for money paid out
    memo: str
    category: Category
    day: Day
    world: Serial | None  # where the ship was
