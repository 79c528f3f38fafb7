"""Reading several lots that are typed at once."""

import re
from typing import Literal

from rules.core import parsing
from rules.core.refusal import Refusal
from rules.ship import cargo_edits

_BULLET = re.compile(r"^ *(?:[-*•]|\d\d?[.)]) +(?=[^\s,])")


def read_manifest(text: str, where: Literal["aboard", "dockside"]) -> list[cargo_edits.Details]:
    """A lot a line: name, tons, value, banned at."""
    lots = []
    for number, cells in typed_rows(text):
        if [parsing.fold(cell) for cell in cells[:2]] == ["name", "tons"]:
            continue
        name, tons, value, banned_at, *extra = [*cells, "", "", ""]
        try:
            if re.fullmatch("0[0-9]+", value):
                raise Refusal(
                    "A comma in it could part two figures or belong to one. Put a space after each that parts."
                )
            if any(extra):
                raise Refusal("It has more than four parts.")
            lots.append(read_lot(name, tons, value, banned_at, where))
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal} A line is: name, tons, value, banned at.") from None
    if not lots:
        raise Refusal("No lots were given. Type one a line: name, tons, value, banned at.")
    return lots


def read_lot(
    name: str, tons: str | None, value: str | None, banned_at: str | None, where: Literal["aboard", "dockside"]
) -> cargo_edits.Details:
    if re.fullmatch(r"\d{3}", banned_at or ""):
        raise Refusal(f"{banned_at} is no law level. If it belongs to the value, take the comma out.")
    weight = float(parsing.number(re.sub(r"(?i)\s*d?t(ons?)?$", "", tons))) if tons else None
    return cargo_edits.Details(parsing.name(name), weight, value or None, banned_at or None, where)


def typed_rows(text: str) -> list[tuple[int, list[str]]]:
    """Each filled line (or part between bars), with its number."""
    lines = (_BULLET.sub("", line) for line in re.split(r"[\n|]", text))
    rows = ([cell.strip(" ,`") for cell in _cells(line)] for line in lines)
    return [(number, cells) for number, cells in enumerate(rows, 1) if any(cells)]


def _cells(line: str) -> list[str]:
    if re.search(r"[\t;]", line):
        return re.split(r"[\t;]", line)
    if "," not in line:
        return re.split(r" {2,}", line.strip())
    if ", " in line and not re.search(r"\D,\S|,[^\s\d]", line):
        return line.split(", ")  # so any other comma is inside a number
    cells = line.split(",")
    # No law level has three digits, so those belong to the value.
    while len(cells) > 3 and re.fullmatch(r"\d{3}(\.\d+)? ?[A-Za-z]* *", cells[3]) and cells[2][-1:].isdigit():
        cells[2:4] = [f"{cells[2]},{cells[3]}"]
    return cells
