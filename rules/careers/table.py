"""Declare the table of careers, and read each career from its rows."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import lru_cache

from rules.basics import formatting, limits, parsing
from rules.basics.records import remembered
from rules.basics.refusal import Refusal
from rules.engine import tables
from rules.engine.tables import Cells, Table
from rules.people import characteristics, skill_lists
from rules.people.skill_lists import TypedSkill
from rules.state.campaign import Campaign
from rules.state.money import Passage
from rules.state.table_rows import CareerRow

DRIFTER = "Drifter"
SKILL_TABLES = ("Personal", "Service", "Specialist", "Advanced")
THROWS = ("Qualification", "Survival", "Commission", "Advancement", "Re-enlistment")
TICKETS: dict[str, Passage] = {"Low Passage": "low", "Mid Passage": "middle", "High Passage": "high"}
WEAPON, SHARES, SOCIETY = "Weapon", "1D Ship Shares", "Explorers' Society"
VESSELS = ("Courier Vessel", "Research Vessel")
HIGHEST_RANK = 6
_ROWS = {"Ranks": (0, HIGHEST_RANK), "Benefits": (1, 7), "Cash": (1, 7)} | dict.fromkeys(SKILL_TABLES, (1, 6))


@dataclass(frozen=True)
class Target:
    """Hold one of a career's throws, such as INT 6+."""

    characteristic: str  # empty for none
    least: int


@dataclass(frozen=True, eq=False)
class Career:
    name: str
    throws: Mapping[str, Target]
    tables: Mapping[str, Mapping[int, str]]  # each one's entries by their rows

    def entry(self, table: str, total: int) -> str:
        """Return a table's entry for a throw, or its last for a throw above that."""
        return self.tables[table][min(total, max(self.tables[table]))]

    def rank(self, number: int) -> tuple[str, tuple[TypedSkill, ...]]:
        return read_rank(self.tables["Ranks"].get(number, ""))


def read_target(text: str) -> Target:
    found = re.fullmatch(r"([a-z]*) ?([0-9]{1,2}) ?\+?", parsing.fold(text))
    if not found or (found[1] and not characteristics.named(found[1])):
        raise Refusal(f"{parsing.quote(text)} is not a throw. Write it like Int 6+, or 5+.", code="bad_throw")
    return Target(characteristics.named(found[1]) or "", int(found[2]))


def read_rank(text: str) -> tuple[str, tuple[TypedSkill, ...]]:
    """Parse a rank such as "Major [Tactics-1]" into its title and its skills."""
    title, _, skills = text.partition("[")
    return title.strip(), skill_lists.read(skills.rstrip("] ")) if skills else ()


def raised_score(entry: str) -> str | None:
    """Return the characteristic that an entry such as "+1 Dex" raises, or None if it is another kind of entry."""
    found = re.fullmatch(r"\+? ?1 ([a-z]+)|([a-z]+) ?\+ ?1", parsing.fold(entry))
    name = characteristics.named(found[1] or found[2]) if found else None
    if not name and re.search(r"\+|^\d+ ", entry):
        raise Refusal(f"{parsing.quote(entry)} raises no characteristic. Write it like +1 Dex.", code="bad_entry")
    return name


def _read_row(cells: Cells) -> CareerRow:
    career, entry = parsing.line(cells["career"], "career", 40), parsing.line(cells["entry"], "entry", limits.NAME)
    table = parsing.choice(cells["table"], ("Throws", *_ROWS), "Table")
    if table == "Throws":
        read_target(entry)
        return CareerRow(career, table, parsing.choice(cells["row"], THROWS, "a row of Throws"), entry)
    row = parsing.whole(cells["row"], f"A row of {table}", *_ROWS[table])
    if table == "Cash":
        entry = str(parsing.price(entry, "Cash", limits.PRICE))
    elif table == "Ranks":
        read_rank(entry)
    elif not raised_score(entry) and table == "Benefits":
        entry = parsing.choice(entry, (*TICKETS, WEAPON, SHARES, SOCIETY, *VESSELS), "a benefit")
    return CareerRow(career, table, str(row), entry)


def _lacks(career: Career) -> list[str]:
    """List what a career needs and has no row for."""
    throws = [name for name in ("Qualification", "Survival", "Re-enlistment") if name not in career.throws]
    tables = [
        name for name in (*SKILL_TABLES, "Benefits", "Cash") if not career.tables[name].keys() >= set(range(1, 7))
    ]
    return throws + tables


@lru_cache(maxsize=8)
def _from_rows(rows: tuple[CareerRow, ...]) -> list[Career]:
    by_name: dict[str, list[CareerRow]] = {}
    for row in rows:
        by_name.setdefault(parsing.caseless(row.career), []).append(row)
    return [
        Career(
            own[0].career,
            {row.row: read_target(row.entry) for row in own if row.table == "Throws"},
            {table: {int(row.row): row.entry for row in own if row.table == table} for table in _ROWS},
        )
        for own in by_name.values()
    ]


def _gaps(rows: Sequence[CareerRow]) -> str:
    careers = _from_rows(tuple(rows))
    lacking = [f"{each.name} ({formatting.listing(_lacks(each))})" for each in careers if _lacks(each)]
    too_many = f" Only the first {limits.CAREERS} careers are offered." if len(careers) > limits.CAREERS else ""
    return (tables.missing_rows(lacking, "a career is not offered") + too_many).strip()


def _with_a_drifter(own: tuple[CareerRow, ...], standard: tuple[CareerRow, ...]) -> tuple[CareerRow, ...]:
    has_one = any(parsing.caseless(row.career) == DRIFTER.casefold() for row in own)
    return own if has_one else (*own, *(row for row in standard if row.career == DRIFTER))


TABLE = Table(
    "careers",
    dict.fromkeys(("Career", "Table", "Row", "Entry"), ()),
    "A row for each of a career's throws, ranks, benefits, cash and skills. Each table needs its rows 1 to 6.",
    _read_row,
    astuple,
    lambda row: f"{row.career.title()}'s {row.table} {row.row}",
    gaps=_gaps,
    folder=tables.OPEN,
    most_rows=limits.CAREER_ROWS,
    merge=_with_a_drifter,
)


@remembered
def careers(game: Campaign) -> list[Career]:
    """List the careers that a campaign offers, with the Drifter last."""
    whole = [each for each in _from_rows(TABLE.in_force(game)) if not _lacks(each)]
    if not (drifter := parsing.named(whole, DRIFTER)):
        raise Refusal(
            "The table of careers has no whole Drifter. The referee mends it with `/books table`.", code="no_drifter"
        )
    return [*[each for each in whole if each is not drifter][: limits.CAREERS - 1], drifter]


@remembered
def find(game: Campaign, name: str) -> Career:
    """Find a career by its name, or refuse with the nearest names."""
    if career := parsing.named(careers(game), name):
        return career
    names = [each.name for each in careers(game)]
    hint = parsing.did_you_mean(name, names) or f" Use {formatting.listing(names, 'or')}."
    raise Refusal(f"There is no career called {parsing.quote(name)}.{hint}", code="unknown_career")


def whose(game: Campaign) -> str:
    return "The referee's own" if game.own_tables.careers else "Cepheus Engine's"
