"""Read the books' tables. They are data files, outside the code's licence; see rules/tables/classic/NOTICE.md."""

import csv
from collections.abc import Mapping
from importlib import resources

Cells = Mapping[str, str]  # a row's cells, by their headings in lower case


def records(name: str) -> list[Cells]:
    """Return the rows of the standard table with this name."""
    text = (resources.files("rules") / "tables" / "classic" / f"{name}.csv").read_text(encoding="utf-8")
    return [{heading.lower(): cell for heading, cell in row.items()} for row in csv.DictReader(text.splitlines())]
