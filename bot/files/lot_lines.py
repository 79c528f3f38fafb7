"""Read a typed line of cargo: either name, tons, value and banned at in order, or words such as "10 tons of wool"."""

import re

from bot.files import figures
from bot.files.sheets import Record
from rules.basics import parsing
from rules.basics.refusal import Refusal

ORDER = ("tons", "value", "banned")
TONS = r"d?t(?:on(?:ne)?s?)?"  # t, dt, ton, dtons, tonnes and so on
_NUMBER = r"\d*[.,]?\d+(?:[ ,.]\d{3})*"
# Figures that say what they are, such as "10 tons of", "worth Cr500 each" and "banned at law 5".
_IN_WORDS = {
    "tons": re.compile(rf"(?i)(?<![\w.,])(?:x ?)?(?P<figure>{_NUMBER}) ?-?{TONS}\b(?P<of> of\b)?"),
    "value": re.compile(
        rf"(?i)(?:\b(?:worth|valued? at|value:?|for|at) |@ ?)?(?<!\w)"
        rf"(?P<figure>[mk]?cr\.? ?\d*[.,]?\d+(?:[,.]\d{{3}})*[mk]?"
        rf"|{_NUMBER} ?[mk]?(?:cr|credits)|(?<=worth ){_NUMBER}[mk]?)(?!\w)"
        rf"(?P<each> ?(?:each|(?:per |a |/ ?){TONS})\b)?"
    ),
    "banned": re.compile(r"(?i)\b(?:banned|illegal)(?: at| from)?(?: law)?(?: level)?:? (?P<figure>\d\d?|[A-H])\b\+?"),
}


def record_of(cells: list[str], between_semicolons: bool) -> Record:
    """Sort a line's cells into columns. A figure with a unit can be anywhere, and those without go in order."""
    name, *others = cells
    found: Record = {}
    bare = [cell for cell in others if _take_figures(cell, found, whole_cell=True)]
    # In "20 ton launch, 20" the first figure is part of the name.
    tons_in_name = _IN_WORDS["tons"].search(name)
    if not any(others) or (tons_in_name and tons_in_name["of"]) or not bare:
        name = _take_figures(name, found, whole_cell=False)
    _place_in_order(others, bare, found)
    if between_semicolons and (doubt := figures.doubt_between_semicolons(found.get("tons", ""))):
        raise Refusal(doubt, code="ambiguous_figure")
    if re.fullmatch("0[0-9]+", found.get("value", "")):
        raise Refusal(
            "A comma in it could part two figures or belong to one. Put a space after each that parts.",
            code="ambiguous_comma",
        )
    if found.pop("each", None):
        found["value"] = str(round(parsing.credits(found["value"]) * parsing.number(found.get("tons") or "1")))
    return {"name": name, **found}


def _take_figures(text: str, found: Record, whole_cell: bool) -> str:
    """Move the figures that have units from the text into `found`, and return the words that are left.

    With `whole_cell`, take nothing unless no words would be left.
    """
    left, taken = text, {}
    for column, pattern in _IN_WORDS.items():
        if column not in found and (match := pattern.search(left)):
            taken[column] = match["figure"]
            taken |= {"each": "yes"} if match.groupdict().get("each") else {}
            left = f"{left[: match.start()]} {left[match.end() :]}"
    left = parsing.tidy(re.sub(r"[(\[][ ,;]*[)\]]", " ", left)).strip(" -–—:;,.") if taken else text
    if whole_cell and left:
        return text
    found |= taken
    return left


def _place_in_order(cells: list[str], bare: list[str], found: Record) -> None:
    """Give each cell that has no unit the next column that is still free. An empty cell skips a column."""
    free = [column for column in ORDER if column not in found]
    unplaced = [cell for cell in cells if cell in bare or not cell]
    if any(unplaced[len(free) :]):
        raise Refusal("It has more than four parts.", code="too_many_parts")
    found.update(zip(free, unplaced, strict=False))
