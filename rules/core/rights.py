"""When a user must ask, and a referee approve."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.core import formatting
from rules.core.state.campaign import Campaign
from rules.core.state.people import Person

Options = Mapping[str, Any]  # of a command, or the fields of a form


@dataclass(frozen=True)
class When:
    """A use of a command for which anyone but a referee must ask."""

    says: str
    applies: Callable[[Campaign, Person, Options], bool]


def given(*names: str, books_open: bool = False) -> When:
    """With any of these options; and with `books_open`, only while the books are."""

    def applies(game: Campaign, person: Person, options: Options) -> bool:
        return any(options.get(name) is not None for name in names) and bool(game.open_books or not books_open)

    listed = formatting.listing((f"`{name}`" for name in names), "or")
    return When(f"with {listed}{', once the books are open' if books_open else ''}", applies)
