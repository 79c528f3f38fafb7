"""Read characters from whatever a user has: a Foundry export, a spreadsheet, printed sheets or typed lines."""

import re
from collections.abc import Iterable

from bot.files import foundry, printed_sheets, sheets, typed_lists, workbooks
from bot.files.sheets import Columns, Record
from rules.basics import limits, parsing, skill_names
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.gear import holdings
from rules.people import characteristics, skill_lists
from rules.ship import crew
from rules.ship.crew_imports import ReadSheet, Roster

IN_ORDER = ("name", "role", "admin", "bribery", "skill", "endurance", "salary")  # the parts of a typed line
COLUMNS: Columns = {
    "name": ("name", "charactername", "character", "crewmember", "crew", "pc", "traveller"),
    "role": ("role", "position", "job"),
    "admin": ("admin",),
    "bribery": ("bribery",),
    "skill": ("skill",),
    "level": ("level", "skilllevel"),
    "salary": ("salary", "pay"),
    "upp": ("upp", "characteristics", "stats"),
    "skills": ("skills", "skilllist"),
    "cash": ("cash", "credits", "cashcr", "money", "wallet"),
    "notes": ("notes", "note"),
    "gear": ("gear", "equipment"),
} | {
    name: (name.lower(), *(long.replace(" ", "") for long in characteristics.LONG_NAMES[name]))
    for name in characteristics.NAMES
}
_SKILL_COLUMN = "level of "  # begins the name of a column that is headed by a skill
_LABELLED = re.compile(r"(?i)(admin|bribery|endurance)[- ]*(\d+)")  # such as Admin-2, as a character sheet has it
_SALARY = re.compile(r"((?:[,;\t] *\d{0,2} *){3})[,;\t] *\d{5,7}\b")  # which ends a typed line, and is no UPP
_ROLE_MARK = re.compile(r" [-–] |: | \(|\)(?=,|$)", re.MULTILINE)  # Ilse - pilot, or Ilse (pilot)


def read(source: bytes | str, in_order: bool = False) -> Roster:
    """Read a file or pasted text. With `in_order`, text that has no sheet is read as lines of IN_ORDER."""
    if isinstance(source, str) or not workbooks.is_workbook(source):
        text = (source if isinstance(source, str) else sheets.text_of(source)).strip().strip("`").removeprefix("json")
        if foundry.is_json(text):
            return _without_namesakes(foundry.read(text))
    lines, table = typed_lists.lines_and_sheet(source, COLUMNS)
    if table:
        return _from_table(source, table)
    if sheets.read(lines, COLUMNS, lambda columns: len(columns - {"skill", "level", *characteristics.NAMES}) > 1):
        raise Refusal("That table has no column called Name. Add one, with each character's name.", code="no_header")
    if not in_order or printed_sheets.has_a_sheet(_SALARY.sub(r"\1", "\n".join(lines))):
        # A typed line cannot be broken, so a bar parts its characters.
        return _without_namesakes(printed_sheets.read("\n".join(lines if len(lines) > 1 else lines[0].split("|"))))
    if typed_lists.needs_a_header(source, lines):
        raise Refusal("That file has no UPP, and no header with Name and Role or Skills. Add one.", code="no_header")
    rows = typed_lists.rows_of([_ROLE_MARK.sub(", ", line) for line in lines])
    return _from_rows(sheets.Sheet([(number, _crew_record(cells)) for number, cells in rows], []))


def is_a_sheet(text: str) -> bool:
    """Tell a pasted character from a name alone."""
    is_long = "\n" in text.strip() or len(text) > limits.NAME
    return foundry.is_json(text) or printed_sheets.has_a_sheet(text) or (is_long and bool(re.search(r"\d", text)))


def _without_namesakes(roster: Roster) -> Roster:
    """Return the roster, or refuse it if it has one name twice or more characters than a campaign holds."""
    limits.require_room(len(roster.sheets), limits.CREW, "characters", "Send fewer.")
    names = [parsing.caseless(sheet.details.name or "") for sheet in roster.sheets]
    for sheet, name in zip(roster.sheets, names, strict=True):
        if names.count(name) > 1:
            raise Refusal(f"{sheet.details.name} is there twice. Keep one, or rename the other.", code="given_twice")
    return roster


def _from_table(source: bytes | str, table: sheets.Sheet) -> Roster:
    """Read a table that has a header. It can have a column for each skill, or a row for each."""
    headings = [each for each in table.unused if skill_names.is_listed(skill_lists.without_level(each))]
    if headings:
        own = {f"{_SKILL_COLUMN}{each}": (re.sub("[^a-z0-9]", "", parsing.fold(each)),) for each in headings}
        rows = list((typed_lists.lines_and_sheet(source, {**COLUMNS, **own})[1] or table).rows)
        # A column such as Profession may hold words and no levels.
        wordy = [column for column in own if any(re.search(r"[^\W\d]", _level_in(row[column])) for _, row in rows)]
        unused = [each for each in table.unused if each not in headings or f"{_SKILL_COLUMN}{each}" in wordy]
        table = sheets.Sheet([(number, row | dict.fromkeys(wordy, "")) for number, row in rows], unused)
    return _from_rows(replace(table, rows=_with_skills_as_lists(table.rows)))


def _level_in(cell: str) -> str:
    """Return a cell that gives a skill's level, or "" if it says that the character lacks the skill."""
    return "" if parsing.means_none(cell) or parsing.fold(cell) in ("untrained", "unskilled", "-3") else cell


def _with_skills_as_lists(rows: Iterable[tuple[int, Record]]) -> list[tuple[int, Record]]:
    """Gather into one list each character's columns of skills, and their rows of a skill and its level."""
    gathered: list[tuple[int, Record]] = []
    for number, row in rows:
        levels = {key.removeprefix(_SKILL_COLUMN): cell for key, cell in row.items() if key.startswith(_SKILL_COLUMN)}
        names_a_skill = re.search(r"[^\W\d]{2}", _level_in(row.get("skill", "")))
        if names_a_skill and "level" in row:
            levels[row.pop("skill")] = row.pop("level")
        listed = [row.get("skills", ""), row.pop("skill", "") if names_a_skill else ""]
        listed += [f"{skill} {level}" for skill, level in levels.items() if _level_in(level)]
        row["skills"] = ", ".join(filter(_level_in, listed))
        above = gathered[-1][1] if gathered else {}
        if (
            names_a_skill
            and above
            and all(cell in ("", above.get(key)) for key, cell in row.items() if key != "skills")
        ):
            above["skills"] += f", {row['skills']}"
        else:
            gathered.append((number, row))
    return gathered


def _from_rows(table: sheets.Sheet) -> Roster:
    found = sheets.read_rows(table.rows, _character, lambda sheet: sheet.details.name or "")
    return Roster(tuple(found), tuple(f"the column {heading}" for heading in table.unused))


def _crew_record(cells: list[str]) -> Record:
    """Assign a typed crew line's cells to columns in order, except for labelled ones such as "Admin-2"."""
    if any(cells[len(IN_ORDER) :]):
        raise Refusal(f"{cells[0]}'s line has too many parts. A line is: {', '.join(IN_ORDER)}.", code="too_many_parts")
    found = dict.fromkeys(IN_ORDER, "")
    for column, cell in zip(IN_ORDER, cells, strict=False):
        labelled = _LABELLED.fullmatch(cell)
        column, cell = (labelled[1].lower(), labelled[2]) if labelled else (column, cell)
        if cell and found[column]:
            raise Refusal(f"{cells[0]}'s line gives {column} twice. Keep one.", code="given_twice")
        found[column] = cell or found[column]
    return found


def _character(cells: Record) -> ReadSheet | None:
    """Read a row as a character. Return None for a row of totals."""
    if sheets.is_total(cells["name"]):
        return None
    filled = {column: cell for column, cell in cells.items() if not parsing.means_none(cell)}
    role = printed_sheets.role_and_remark(filled.get("role", ""))[0]
    filled = {column: cell for column, cell in filled.items() if _level_in(cell) or column == "notes"}

    def figure(column: str, least: int = 0, most: int = limits.SKILL) -> int | None:
        return parsing.whole(filled[column], column.capitalize(), least, most) if column in filled else None

    scores = characteristics.read(filled["upp"]) if "upp" in filled else {}
    for name in characteristics.NAMES:
        if name in filled or (cells.get(name) and name != "PSI" and name not in scores):
            scores[name] = characteristics.score(cells[name], name)
    if cells.keys() >= set(characteristics.SIX):
        characteristics.require_all_or_none(scores, cells["name"])
    skill = figure("skill") if "skill" in filled else figure("level")
    details = crew.Details(
        name=parsing.name(cells["name"]),
        role=role or None,
        admin=figure("admin"),
        bribery=figure("bribery"),
        skill=skill if role or skill else None,
        endurance=figure("endurance", 1, limits.ENDURANCE),
        salary=cells.get("salary") or None,
        scores=scores,
        skills=skill_lists.read(filled["skills"]) if "skills" in filled else (),
        notes=filled.get("notes"),
        gear=holdings.read(filled.get("gear", "")),
    )
    return ReadSheet(details, parsing.price(filled.get("cash", "0"), "Cash"))
