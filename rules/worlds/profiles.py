"""Reading a world's profile, bases and zone as people write them."""

import re

from rules.core import limits, parsing
from rules.core.refusal import Refusal
from rules.core.state.world import EHEX, digit

# T5 and legacy base letters never contradict each other, so one table reads both.
_NAVAL_LETTERS, _SCOUT_LETTERS = set("2abfghjklnpz"), set("2asv")
_ZONE_WORDS = {"amber": "A", "red": "R", "interdicted": "R", "forbidden": "F", "unabsorbed": "U", "blue": "B"}
PROFILE = r"[A-HXY?][0-9A-Z?]{6}-[0-9A-Z?-]"


def read_uwp(text: str) -> str:
    typed = parsing.fold(text).upper().replace(" ", "")
    profile = f"{typed[:7]}-{typed[7:].removeprefix('-') or '?'}"
    if not re.fullmatch(PROFILE, profile):
        raise Refusal(f"{parsing.quote(text)} is not a world profile.", "Type it like A788899-C, with ? for unknowns.")
    return profile


def read_law(text: str) -> int:
    typed = re.sub("[.,]0+$", "", parsing.fold(text).upper())
    level = int(typed) if re.fullmatch("[0-9]{1,2}", typed) else digit(typed) if len(typed) == 1 else None
    if level is None or level > limits.LAW:
        raise Refusal(f"{parsing.quote(text)} is not a law level.", f"Type 0 to {limits.LAW}, or a digit such as A.")
    return level


def with_port(uwp: str, port: str) -> str:
    return port + uwp[1:]


def with_law(uwp: str, text: str) -> str:
    unknown = parsing.fold(text) in ("?", "x", "i", "o", "unknown", "n/a")
    return uwp[:6] + ("?" if unknown else EHEX[read_law(text)]) + uwp[7:]


def read_bases(text: str) -> tuple[bool, bool]:
    """Whether there is a naval base and a scout base, from T5 letters, legacy letters or words."""
    found = re.findall("[A-Za-z0-9]+", re.sub("(?i)n/a", "", text))
    letters = {letter for word in found if _is_base_code(word) for letter in word.lower()}
    naval = any(word.lower().startswith("nav") for word in found) or bool(letters & _NAVAL_LETTERS)
    scout = any(word.lower().startswith("scout") for word in found) or bool(letters & _SCOUT_LETTERS)
    return naval, scout


def _is_base_code(word: str) -> bool:
    """Any one letter, or several different T5 letters, as opposed to a word such as Lab or None."""
    distinct = len(set(word)) == len(word) and set(word.upper()) <= set("CDEKMNRSTVW")
    return len(word) == 1 or (distinct and (len(word) == 2 or word.isupper()))


def read_zone(text: str) -> str:
    """A letter, or a word such as Amber. Green is no zone."""
    word = parsing.fold(text).partition(" ")[0]
    return word.upper() if re.fullmatch("[a-fh-z]", word) else _ZONE_WORDS.get(word, "")


def read_gas_giants(text: str) -> int | None:
    """A number, or a mark that there is one. None where it is not known."""
    typed = re.sub("[.,]0+$", "", parsing.fold(text))
    if typed in ("g", "gg", "y", "yes", "true", "*", "✓"):
        return 1
    if typed in ("n", "no", "none", "false", "-"):
        return 0
    return int(typed) if re.fullmatch("[0-9]|1[0-5]", typed) else None


def gas_giants_in(pbg: str) -> int | None:
    """The last of the figures for population, belts and gas giants. A spreadsheet drops their leading zeros."""
    figures = re.sub("[.,]0+$", "", pbg.strip("'= \"")).upper()
    return digit(figures[-1]) if re.fullmatch("[0-9A-FX?]{1,3}", figures) else None
