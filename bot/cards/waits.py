"""Describe whom the game is waiting for, and since when."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.cards.text import Timed
from rules.basics import formatting
from rules.engine.steps import Line
from rules.state.people import Person


@dataclass(frozen=True)
class Wait:
    """Record whom an open decision or request waits for, and since when."""

    position: int  # of the log entry that opened it
    since: int  # Unix time
    about: str  # its heading or title
    users: tuple[Person, ...]  # empty if it waits for the whole table
    agreed: tuple[Person, ...] = ()
    objected: tuple[Person, ...] = ()

    @property
    def who(self) -> str:
        """Name the users who are waited for, or "the table" if it is nobody in particular."""
        names = [user.name for user in self.users]
        return (
            formatting.listing([*names[:3], f"{len(names) - 3} others"] if names[4:] else names, "or")
            if names
            else "the table"
        )

    def is_for(self, user: Person) -> bool:
        return not self.users or any(each.id == user.id for each in self.users)

    @property
    def line(self) -> Timed:
        """Return the "Waiting for" line that goes under the decision or request itself."""
        return Timed(f"Waiting for {self.who}, since", style="aside", at=self.since)

    @property
    def opinions(self) -> str:
        """Say who agrees and who objects, or return "" if nobody has spoken."""
        sides = {"Agreed": self.agreed, "Objected": self.objected}
        return " ".join(
            f"{side}: {formatting.listing(user.name for user in users)}." for side, users in sides.items() if users
        )

    @property
    def lines(self) -> list[Line]:
        """Return the lines that end its card: any opinions, and whom it waits for."""
        return [Line(self.opinions), self.line] if self.opinions else [self.line]

    @property
    def line_in_full(self) -> Timed:
        """Return a line that also names what is waiting, for a reminder or a recap."""
        return Timed(f"waiting for {self.who}, since", self.about, at=self.since)


def everyone(waiting: Iterable[Wait], *others: Person) -> tuple[Person, ...]:
    """Return all the users who are waited for, and any `others`, each only once."""
    return tuple({user.id: user for user in (*(user for wait in waiting for user in wait.users), *others)}.values())
