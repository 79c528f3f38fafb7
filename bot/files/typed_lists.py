"""Read lists that are typed or pasted with no header, with one item on each line or with bars between the items."""

import re

from bot.files import sheets

# The start of a list item, such as "- ", "1. " or "- [x] ".
_BULLET = re.compile(r"^ *(?:[-*+•]|\d\d?[.)]) +(?:\[[ x]\] +)?(?=[^\s,])")
# A line that is no item: "# Cargo", "Cargo:", a ruled line or a code fence.
_HEADING = re.compile(r" *(#+ .*|[^,;:\d|]+:[*_]*|[-=_*`]{3,}\w*) *")
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*|__)([^*_]+)\1")  # Markdown's **bold** or __underline__
# A comma before three digits belongs to the figure where that has a unit, or where other commas have spaces after them.
_WITH_A_UNIT = re.compile(
    r"(?i)(?<![mk])cr\.? ?\d{1,3}(,\d{3})+(?![\dmk])|(?<![^ (])\d{1,3}(,\d{3})+(?= ?(d?t(on(ne)?s?)?|cr|credits)\b)"
)
_ANY_FIGURE = re.compile(r"(?i)(?<![\d,])(?<![mk]cr)[1-9]\d{0,2}(,\d{3})+(?! ?[\dmk])")


def without_thousands_commas(line: str) -> str:
    """Take the commas out of figures such as Cr1,500, so that they are not read as separators."""
    has_spaced_commas = ", " in line and not re.search(r"\D,\S|,[^\s\d]", line)
    figure = _ANY_FIGURE if has_spaced_commas else _WITH_A_UNIT
    return line if ";" in line else figure.sub(lambda found: found[0].replace(",", ""), line)


def rows_of(lines: list[str]) -> list[tuple[int, list[str]]]:
    """Return each item's number and cells, skipping headings."""
    items = [part for line in lines for part in ([line] if line.lstrip().startswith("|") else line.split("|"))]
    rows = ((number, _plain_cells(item)) for number, item in enumerate(items, 1) if not _HEADING.fullmatch(item))
    return [(number, cells) for number, cells in rows if any(cell.strip("-: ") for cell in cells)]


def _plain_cells(thing: str) -> list[str]:
    """Split an item into cells, without its bullet or Markdown."""
    cells = [cell.strip(" ,`") for cell in _cells(_EMPHASIS.sub(r"\2", _BULLET.sub("", thing)))]
    is_markdown = _BULLET.match(thing) or thing.lstrip().startswith("|")
    return list(map(sheets.without_markdown, cells)) if is_markdown else cells


def _cells(line: str) -> list[str]:
    """Split a line at whichever separator it uses: bars, tabs or semicolons, commas, or wide gaps."""
    if line.lstrip().startswith("|"):
        return line.strip().strip("|").split("|")
    if re.search(r"[\t;]", line):
        return re.split(r"[\t;]", line)
    line = re.sub(r", (?=[^()]*\d[^()]*\))", " ", without_thousands_commas(line))  # as in Copper (6 dt, Cr500)
    if "," not in line:
        return re.split(r" {2,}", line.strip())
    if ", " in line and not re.search(r"\D,\S|,[^\s\d]", line):
        return line.split(", ")  # so any other comma is a decimal one
    cells = line.split(",")
    # No law level or skill has three digits, so those belong to the figure before them.
    while len(cells) > 3 and re.fullmatch(r"\d{3}(\.\d+)? ?[A-Za-z]* *", cells[3]) and cells[2][-1:].isdigit():
        cells[2:4] = [f"{cells[2]},{cells[3]}"]
    return cells


def _has_enough(columns: set[str]) -> bool:
    """Tell whether these columns make a header: a name, and at least one more."""
    return "name" in columns and len(columns) > 1


def lines_and_sheet(source: bytes | str, columns: sheets.Columns) -> tuple[list[str], sheets.Sheet | None]:
    """Return the lines of a file or of typed text, and what is under their header if they have one."""
    if isinstance(source, bytes):
        lines = sheets.lines_of_table(source, columns, _has_enough)
        return lines, sheets.read_table(lines, columns, _has_enough)
    lines = source.splitlines()
    if len(lines) == 1:
        return lines, None
    return lines, sheets.read_table(list(map(without_thousands_commas, lines)), columns, _has_enough)


def needs_a_header(source: bytes | str, lines: list[str]) -> bool:
    """Tell whether the source must have a header, as any file must unless it is a bulleted list."""
    return isinstance(source, bytes) and not any(map(_BULLET.match, lines))
