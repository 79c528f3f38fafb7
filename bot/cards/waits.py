"""Who is waited for, and since when."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.cards.text import Timed
from rules.core import formatting
from rules.core.state.people import Person


@dataclass(frozen=True)
class Wait:
    """An open decision or request."""

    position: int  # in the log
    since: int  # Unix time
    about: str
    users: tuple[Person, ...]

    @property
    def who(self) -> str:
        return formatting.listing((user.name for user in self.users), "or") if self.users else "the table"

    @property
    def line(self) -> Timed:
        return Timed(f"Waiting for {self.who}, since", style="aside", at=self.since)

    @property
    def line_in_full(self) -> Timed:
        return Timed(f"waiting for {self.who}, since", self.about, at=self.since)


def everyone(waiting: Iterable[Wait], *others: Person) -> tuple[Person, ...]:
    return tuple({user.id: user for user in (*(user for wait in waiting for user in wait.users), *others)}.values())
