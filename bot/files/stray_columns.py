"""Remove a column that has run into the names of a file with no header, such as row numbers or subsector letters."""

import re
from collections import Counter

from bot.files.sector_notes import Numbered, subsector_of

MOST = 0.7  # the share of the names that must show a pattern
_GAP = re.compile(r" {2,}")
_ROW_NUMBER = re.compile(r"^\d+[.)]? +")


def remove_from_names(records: Numbered) -> tuple[Numbered, str | None]:
    """Return the records with any stray column removed from their names, and an example of what was removed."""
    names = {number: record["name"].strip() for number, record in records if record.get("name", "").strip()}
    hexes = {number: record.get("hex", "") for number, record in records}
    cleaned = _without_a_column(names) or _without_row_numbers(names) or _without_subsector_letters(names, hexes)
    if not cleaned or len(names) < 2:
        return records, None
    example = next(
        names[number].replace(cleaned[number], "", 1).strip() for number in cleaned if cleaned[number] != names[number]
    )
    return [
        (number, record | {"name": cleaned[number]} if number in cleaned else record) for number, record in records
    ], example


def _without_a_column(names: dict[int, str]) -> dict[int, str] | None:
    """Keep the column with the most different words, if wide gaps part most names into columns. Else return None."""
    parted = {number: _GAP.split(name) for number, name in names.items()}
    ((columns, lines),) = Counter(map(len, parted.values())).most_common(1) or [(0, 0)]
    if columns < 2 or lines < MOST * len(names):
        return None
    regular = [cells for cells in parted.values() if len(cells) == columns]
    words = [{cells[at] for cells in regular if re.search(r"[^\W\d]{2}", cells[at])} for at in range(columns)]
    kept = max(range(columns), key=lambda at: len(words[at]))
    # A long name leaves only one space before the next column, and an empty one leaves the stray column alone.
    return {
        number: cells[kept] if len(cells) == columns else " ".join(_between(names[number].split(), kept, columns))
        for number, cells in parted.items()
    }


def _between(words: list[str], kept: int, columns: int) -> list[str]:
    """Return the words of column `kept`, assuming that every other column has one word."""
    return words[kept : len(words) - (columns - kept - 1)]


def _without_row_numbers(names: dict[int, str]) -> dict[int, str] | None:
    """Return the names without their row numbers, or None unless every name starts with one."""
    if not all(map(_ROW_NUMBER.match, names.values())):
        return None
    return {number: _ROW_NUMBER.sub("", name) for number, name in names.items()}


def _without_subsector_letters(names: dict[int, str], hexes: dict[int, str]) -> dict[int, str] | None:
    """Return the names without their subsector's letter, or None unless all start or all end with it."""
    letters = {number: subsector_of(hexes[number]) if hexes[number] else "" for number in names}
    if all(letters[number] and name.endswith(f" {letters[number]}") for number, name in names.items()):
        return {number: name[:-2].strip() for number, name in names.items()}
    if all(letters[number] and name.startswith(f"{letters[number]} ") for number, name in names.items()):
        return {number: name[2:].strip() for number, name in names.items()}
    return None


def may_remain(records: Numbered) -> bool:
    """Tell whether a stray column may still be in the names.

    The signs are that most have a wide gap, or begin or end in a lone letter or a number, or that all begin alike.
    """
    names = [name for _, record in records if (name := record.get("name", "").strip())]
    odd = sum(bool(re.search(r"\S {2,}\S|^(\w|\d+\.?) | (\w|\d+)$", name)) for name in names)
    beginnings = {name.partition(" ")[0] if " " in name else None for name in names}
    return len(names) > 1 and (odd > MOST * len(names) or (len(beginnings) == 1 and None not in beginnings))
