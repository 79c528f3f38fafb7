"""Reading several lots that are typed at once."""

import re
from typing import Literal

from rules.core import parsing
from rules.core.refusal import Refusal
from rules.ship import cargo_edits


def read_manifest(text: str, where: Literal["aboard", "dockside"]) -> list[cargo_edits.Details]:
    """A lot a line (or between bars): name, tons, value, banned at."""
    lots = []
    for number, line in enumerate(re.split(r"[\n|]", text), 1):
        separator = r"[\t;]" if re.search(r"[\t;]", line) else ", " if ", " in line else ","
        cells = [cell.strip(" ,") or None for cell in re.split(separator, line)]
        if not any(cells) or [parsing.fold(cell or "") for cell in cells[:2]] == ["name", "tons"]:
            continue
        name, tons, value, banned_at, *extra = [*cells, None, None, None]
        try:
            if any(extra):
                raise Refusal("It has more than four parts.")
            weight = float(parsing.number(re.sub(r"(?i)\s*d?t(ons?)?$", "", tons))) if tons else None
            lots.append(cargo_edits.Details(parsing.name(name or ""), weight, value, banned_at, where))
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal} A line is: name, tons, value, banned at.") from None
    if not lots:
        raise Refusal("No lots were given. Type one a line: name, tons, value, banned at.")
    return lots
