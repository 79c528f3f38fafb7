"""A movement of money, as the log keeps it. rules/money/ledger.py makes them."""

from dataclasses import dataclass

from rules.core.state.money import Category
from rules.core.state.values import Credits, Day, Serial


@dataclass(frozen=True)
class Posting:
    key: str  # which account; it outlasts any renaming
    account: str  # its name on the day, for when its world or its owner is gone
    amount: Credits
    memo: str
    category: Category
    day: Day
    world: Serial | None  # where the ship was
