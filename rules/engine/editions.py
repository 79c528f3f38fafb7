"""Define the interface to everything that differs between the editions of Traveller.

Each edition has one module in `rules/editions/`, and one folder of tables. The rest of the rules ask
`editions.of(game)`, and never test an edition's name.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Literal, get_args

from rules.basics import parsing
from rules.engine.edition_parts import MarketRules, PeopleRules, TrafficRules, UpkeepRules
from rules.engine.tables import AnyTable, is_installed
from rules.state.campaign import Campaign, EditionName


@dataclass(frozen=True)
class Sample:
    """Describe how the sample campaign starts."""

    cash: int
    goods: tuple[tuple[str, int, int], ...]  # each lot's name in the table of goods, its tons, and what was paid
    with_books: bool  # its books are open unless the user says otherwise


@dataclass(frozen=True, eq=False)
class Edition:
    """Hold an edition's name, and its rules for each subject."""

    name: EditionName  # of its module and of its folder of tables
    title: str
    about: str  # one line for choosing it
    turnaround: Literal["0", "7"]  # that house rule, for a campaign that starts in this edition
    sample: Sample
    tables: Sequence[AnyTable]  # those in its folder
    people: PeopleRules
    upkeep: UpkeepRules
    traffic: TrafficRules
    market: MarketRules


def of(game: Campaign) -> Edition:
    """Return the edition that a campaign plays."""
    return named(game.house.edition)


def installed() -> list[Edition]:
    """List the editions whose folders of tables are present. Only those are offered."""
    return [named(name) for name in get_args(EditionName) if is_installed(name)]


def read(text: str) -> Edition:
    """Return the installed edition that a user has named, or refuse."""
    by_name = {name: each for each in installed() for name in (each.name, each.title)}
    if found := next((each for name, each in by_name.items() if parsing.fold(name) == parsing.fold(text)), None):
        return found
    return named(parsing.choice(text, [each.name for each in installed()], "an edition that is installed"))


@cache
def named(name: str) -> Edition:
    """Load an edition by name. It is imported only when first needed, as its module imports the rules that call it."""
    edition: Edition = import_module(f"rules.editions.{name}").EDITION
    return edition
