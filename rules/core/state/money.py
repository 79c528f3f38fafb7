"""Money that is not in the purse."""

from dataclasses import dataclass
from typing import Literal

from rules.core.state.values import Credits, Day, Serial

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
