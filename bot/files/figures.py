"""Find the figures in a table that its separator may have cut in two, or makes ambiguous."""

import re
from collections.abc import Iterator, Mapping

Rows = list[tuple[int, list[str]]]  # the cells of each line, with its number

_THOUSANDS = re.compile(r"(?i)(^|cr\.? ?)\d{1,3}$")  # what could come before a thousands comma, such as Cr12
_THREE_DIGITS = re.compile(r"\d{3}(\.\d+)?")  # what could come after one


def doubts(rows: Rows, separator: str, width: int, places: Mapping[str, int]) -> Iterator[str]:
    """Yield a message for each line that could be read in two ways. `width` is the number of headings."""
    rows = [
        (number, [cell.strip() for cell in cells]) for number, cells in rows if not cells[0].lstrip().startswith("#")
    ]
    used = set(places.values())
    numeric = {at for at in range(width) if all(at < len(cells) and cells[at][:1].isdigit() for _, cells in rows)}
    for number, cells in rows:
        # The end of a cut figure lands in the next column, where it stands out unless that column is all numbers.
        for at in range(1, len(cells)) if separator == "," else ():
            is_out_of_place = cells[at].startswith("0") or (at not in used and at not in numeric)
            if (
                at - 1 in used
                and _THOUSANDS.search(cells[at - 1])
                and _THREE_DIGITS.fullmatch(cells[at])
                and is_out_of_place
            ):
                yield (
                    f"On line {number}, {cells[at - 1]},{cells[at]} could be one figure or two cells. "
                    "Take the commas out of its numbers."
                )
        if any(cells[width:]):
            yield (
                f"Line {number} has more cells than the header. "
                "Take the commas out of its numbers, and put quotation marks round its text."
            )
        tons = cells[places["tons"]] if separator == ";" and places.get("tons", len(cells)) < len(cells) else ""
        if doubt := doubt_between_semicolons(tons):
            yield f"Line {number}: {doubt}"


def doubt_between_semicolons(tons: str) -> str | None:
    """Return a message if these tons are ambiguous between semicolons, where a comma is often the decimal mark."""
    found = re.fullmatch(r"([1-9]\d{0,2})[.,](\d{3})\D*", tons)
    if not found:
        return None
    whole, digits = found.groups()
    return f"{tons} could be {whole}{digits} tons, or {whole} and a bit. Write {whole}{digits} or {whole}.{digits}0."
