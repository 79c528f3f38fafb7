"""Read tables from text files and spreadsheets as people really save them, and write CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from typing import TypeVar

from bot.files import figures, workbooks
from rules.basics import formatting, limits, parsing
from rules.basics.refusal import Refusal

Columns = Mapping[str, Sequence[str]]  # each column that matters, with its headings in order of preference
Record = dict[str, str]
Enough = Callable[[set[str]], bool]  # whether a row with these columns is the header

Row = TypeVar("Row")

FAULTS_SHOWN = 5
HEADER_WITHIN = 500  # how many lines are searched for a header
LONGEST_HEADER = 2_000
# A tab-separated cell that starts with a quotation mark but is not a properly quoted cell.
_STRAY_QUOTE = re.compile(r'(?:^|\t)"(?:[^"\t]*"[^"\t]|[^"\t]*\t)')
_COMMENT = re.compile(r"\s*#(?![A-Z/0]+[!?]|N/A)")  # starts with #, but is not a spreadsheet's error, such as #DIV/0!
_RULE = re.compile(r"[-:=+ `]*")  # under a Markdown header, or a code block's fence
_TOTAL = re.compile(
    r"((grand |sub-?)?totals?( (worlds|systems|cargo|lots|tons|tonnage|value|crew|pay|salar\w+|of .*|\(.*))?"
    r"|(cargo|crew|hold) total|average|sum):?"
)
# Text wrapped in Markdown's marks for bold, italics or code.
_WRAPPED = re.compile(r"(\*\*|__|[*_`])([^*_`\s](?:.*[^*_`\s])?|[*_`].*[*_`])\1")
_FORMULA = re.compile(r"'*[=+\-@\t\r]")  # the start of a cell that a spreadsheet could run as a formula

# Words that a heading can have besides its column's name, without changing what the cells mean.
_EXTRA_WORDS = {"cr", "credits", "dt", "dtons", "tons", "in", "monthly", "permonth", "month", "score", "level", "full"}
_EXTRA_WORDS |= {"crew", "member", "character", "pc", "item", "cargo", "lot", "goods"}


@dataclass(frozen=True)
class Sheet:
    """Hold the rows under a table's header, and what to tell the user about them."""

    rows: Iterable[tuple[int, Record]]  # each with its line number
    unused: list[str]  # the headings that match no known column
    doubts: Iterable[str] = ()  # about figures that the separator may have cut, or that it makes ambiguous


def text_of(data: bytes) -> str:
    """Decode a file as text, guessing its encoding and evening out its line endings. Refuse a binary file."""
    from bs4 import UnicodeDammit  # imported here, since it is slow to load and seldom needed

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise Refusal("That file is neither text nor a workbook. Send it as CSV, .xlsx or .ods.", code="not_text")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def lines_of(data: bytes, columns: Columns, enough: Enough) -> list[str]:
    """Return the lines of a text file, or of the one sheet of a workbook that has the header."""
    if not workbooks.is_workbook(data):
        return _lines(text_of(data))
    filled = {name: _lines(text) for name, text in workbooks.sheets_of(data).items() if text.strip()}
    fitting = [name for name, lines in filled.items() if _header(lines, columns, enough)]
    if len(fitting) > 1:
        names = formatting.listing(map(parsing.quote, fitting[:FAULTS_SHOWN]))
        raise Refusal(
            f"The sheets {names} could each be the table. Hide all but one, and send the workbook again.",
            code="ambiguous_sheet",
        )
    return filled[fitting[0]] if fitting else next(iter(filled.values()), [])


def _lines(text: str) -> list[str]:
    """Split text into lines, and refuse it if there are too many or one is too long."""
    text = text.rstrip(",; \t\n")  # a sheet can end in a million empty rows
    if text.count("\n") >= limits.FILE_LINES:
        raise Refusal(
            f"That file has more than {limits.FILE_LINES:,} lines. Send only the part that Purser needs.",
            code="too_many_lines",
        )
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > limits.FILE_LINE:
            raise Refusal(
                f"Line {number} has more than {limits.FILE_LINE:,} characters. Save the file as CSV again.",
                code="line_too_long",
            )
    return lines


def lines_of_table(data: bytes, columns: Columns, enough: Enough, most: int = limits.TABLE_LINES) -> list[str]:
    """Return a file's lines, and refuse it if more than `most` of them are filled."""
    lines = lines_of(data, columns, enough)
    if sum(bool(line.strip(",; \t")) for line in lines) > most:
        raise Refusal(
            f"That file has more than {most:,} filled lines. Send only the part that Purser needs.",
            code="too_many_rows",
        )
    return lines


def places_of(headings: Sequence[str], columns: Columns) -> dict[str, int]:
    """Return the index of each of `columns` that is found in a header row, perhaps with a unit or an extra word."""
    words = [re.findall("[a-z0-9]+", parsing.fold(heading).replace("per month", "permonth")) for heading in headings]
    plain = ["".join(each) for each in words]
    found = {column: [plain.index(name) for name in names if name in plain] for column, names in columns.items()}
    places = {column: places[0] for column, places in found.items() if places}
    for place, heading in enumerate(words):
        fitting = [column for column, names in columns.items() if _without_extra_words(heading) & set(names)]
        if len(free := [column for column in fitting if column not in places]) == 1 and place not in places.values():
            places[free[0]] = place
    return places


def _without_extra_words(words: list[str]) -> set[str]:
    """Return what a heading can be shortened to, as "salary" for Monthly Salary (Cr)."""
    if len(words) > 5:
        return set()
    spans = combinations(range(len(words) + 1), 2)
    return {"".join(words[start:end]) for start, end in spans if {*words[:start], *words[end:]} <= _EXTRA_WORDS}


def record(cells: Sequence[str], places: Mapping[str, int]) -> Record:
    """Pick a row's cells by column name. A cell that the row lacks is empty."""
    return {column: _unguard(cells[place].strip()) if place < len(cells) else "" for column, place in places.items()}


def unused(headings: Sequence[str], places: Mapping[str, int]) -> list[str]:
    """Return the headings that match none of the known columns."""
    return [
        heading.strip() for place, heading in enumerate(headings) if heading.strip() and place not in places.values()
    ]


def without_markdown(cell: str) -> str:
    """Take the marks of a link off a cell, and those for bold, italics or code if it is wrapped in them."""
    cell = without_links(cell)
    while wrapped := _WRAPPED.fullmatch(cell):
        cell = wrapped[2]
    return cell


def without_links(text: str) -> str:
    """Leave only the words of each link, such as [[Odalys]] or [Odalys](odalys.md)."""
    return re.sub(r"\[\[(?:[^][|]*\|)?([^][]+)\]\]|\[([^][]+)\]\([^()]*\)", r"\1\2", text)


def _header(lines: list[str], columns: Columns, enough: Enough) -> tuple[int, str, list[str]] | None:
    """Return the index, the separator and the headings of the first line that has enough of the columns."""
    for start, line in enumerate(lines[:HEADER_WITHIN]):
        for separator in "\t;,|":
            if separator in line and len(line) < LONGEST_HEADER:
                headings = next(csv.reader([line], delimiter=separator))
                if enough(set(places_of(headings, columns))):
                    return start, separator, headings
    return None


def read(lines: list[str], columns: Columns, enough: Enough) -> Sheet | None:
    """Return what is under the header, or None if there is no header."""
    if not (header := _header(lines, columns, enough)):
        return None
    start, separator, headings = header
    places, rows = places_of(headings, columns), _cells(lines[start + 1 :], separator, start + 1)
    if separator == "|":
        rows = [(number, [without_markdown(cell.strip()) for cell in cells]) for number, cells in rows]
    doubts = figures.doubts(rows, separator, len(headings), places)
    return Sheet(_records(rows, places, columns), unused(headings, places), doubts)


def read_table(lines: list[str], columns: Columns, enough: Enough) -> Sheet | None:
    """Read a referee's table or list as `read` does, but refuse it if any figure could be read in two ways."""
    sheet = read(lines, columns, enough)
    for doubt in sheet.doubts if sheet else ():
        raise Refusal(doubt, code="ambiguous_columns")
    return sheet


def _cells(lines: list[str], separator: str, before: int) -> list[tuple[int, list[str]]]:
    """Split lines into rows of cells, each with its line number. `before` counts the file's earlier lines."""
    # T5 files have no quoting, so there a name may simply begin with a quotation mark.
    is_unquoted = separator == "\t" and any(_STRAY_QUOTE.search(line) for line in lines)
    # A row that is still open at the end, for want of a closing quote, swallows the extra empty line.
    reader = csv.reader(
        (line + "\n" for line in [*lines, ""]),
        delimiter=separator,
        skipinitialspace=separator != "\t",
        quoting=csv.QUOTE_NONE if is_unquoted else csv.QUOTE_MINIMAL,
    )
    rows, lines_read = [], 0
    with suppress(csv.Error):  # a cell past csv's limit, which only an open quote makes
        for cells in reader:
            if reader.line_num > len(lines) and cells:
                break
            rows += [(before + lines_read + 1, cells)] if any(cells) else []
            lines_read = reader.line_num
    if lines_read <= len(lines):
        raise Refusal(
            f"Line {before + lines_read + 1} opens a quotation mark that never closes. Mend it and try again.",
            code="unclosed_quote",
        )
    return rows


def _records(
    rows: list[tuple[int, list[str]]], places: dict[str, int], columns: Columns
) -> Iterator[tuple[int, Record]]:
    """Yield a record for each row, skipping blank rows, repeated headers, ruled lines and comments."""
    for number, cells in rows:
        found = record(cells, places)
        filled = [(column, cell) for column, cell in found.items() if cell]
        header_again = all(places_of([cell], {column: columns[column]}) for column, cell in filled)
        is_rule = all(_RULE.fullmatch(cell) for cell in cells)
        if not header_again and not is_rule and not _COMMENT.match(cells[0]):
            yield number, found


def is_total(name: str) -> bool:
    """Tell whether a row's name marks it as a total or an average."""
    return bool(_TOTAL.fullmatch(parsing.fold(name)))


def read_rows(
    records: Iterable[tuple[int, Record]],
    read_row: Callable[[Record], Row | None],
    place: Callable[[Row], str],
    most: int = limits.TABLE_ROWS,
) -> list[Row]:
    """Convert each record with `read_row`, and refuse the whole table if any row is bad.

    `read_row` returns None for a remark. `place` names a row, and no two rows may have the same name.
    """
    lines: dict[str, int] = {}
    rows, faults = [], []
    for number, cells in records:
        try:
            row = read_row(cells)
            if row is None:
                continue
            if (earlier := lines.setdefault(place(row), number)) != number:
                raise Refusal(f"{place(row)} is on line {earlier} already.", code="duplicate_row")
            limits.require_room(len(lines), most, "rows in a table", "Take some out.")
            rows.append(row)
        except Refusal as reason:
            faults.append(f"Line {number}: {reason}")
            if len(faults) == FAULTS_SHOWN or len(lines) > most:
                break
    if faults or not rows:
        raise Refusal(f"{' '.join(faults) or 'That table has no rows.'} Mend that and send it again.", code="bad_line")
    return rows


def _unguard(cell: str) -> str:
    """Take off the quote that `write` puts before text that looks like a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write(rows: Iterable[Sequence[object]], separator: str = ",") -> str:
    """Write rows as CSV. Text that a spreadsheet would run as a formula gets a quote in front, which `read` removes."""
    out = io.StringIO()
    guarded = ([f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows)
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(guarded)
    return out.getvalue()
