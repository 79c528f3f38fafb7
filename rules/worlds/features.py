"""Read a world's bases, zone and gas giants as people write them, and report what is not understood."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rules.basics import parsing
from rules.state.world import digit

Codes = Literal["traveller", "cepheus"]  # which game's letters a file uses for bases

# T5 and legacy letters never contradict each other, so one set reads both.
_NAVAL: dict[Codes, str] = {"traveller": "2ABFGHJKLNPZ", "cepheus": "AN"}
_SCOUT: dict[Codes, str] = {"traveller": "2ASV", "cepheus": "AGS"}
_NEITHER: dict[Codes, str] = {"traveller": "CDEMOQRTWXY", "cepheus": "P"}
T5_LETTERS = frozenset("CDEKMNORSTVW")
CEPHEUS_LETTERS, PIRATE_LETTERS = frozenset("AGNPS"), frozenset("GP")
GAS_GIANT_MARKS = ("g", "gg", "y", "yes", "true", "x", "*", "✓")
_NEGATIONS = {"no", "not", "non", "none", "without", "former", "ex", "abandoned", "closed", "false"}
_FILLERS = {"base", "bases", "or", "nor", "yes", "true", "na", "imperial", "station", "zone", "travel", "green"}
_ZONES = {"amber": "A", "yellow": "A", "red": "R", "interdicted": "R", "forbidden": "F", "unabsorbed": "U", "blue": "B"}


@dataclass(frozen=True)
class Bases:
    """Hold the bases that were read from some text."""

    naval: bool = False
    scout: bool = False
    unread: tuple[str, ...] = ()  # the words and letters that were not understood


def _clauses(text: str) -> list[list[str]]:
    """Split text into clauses, each as a list of words. Leave out negative clauses, such as "no scout base"."""
    parted = re.split(r"(?i)[,;/+&]|\band\b|\bbut\b|\b(?=no |not )", re.sub(r"(?i)\bn/a\b", "", text))
    clauses = [re.findall(r"[^\W_]+", clause) for clause in parted]
    return [words for words in clauses if not _NEGATIONS & {word.lower() for word in words}]


def read_bases(text: str, codes: Codes = "traveller", legend: Mapping[str, Bases] | None = None) -> Bases:
    """Read T5 letters, legacy letters or words. A letter in the file's own `legend` means what that says."""
    letters, unread, from_legend = set(), [], []
    for words in _clauses(text):
        for word in words:
            if word.lower().startswith(("nav", "scout")):
                letters.add(word[0].upper())
            elif word.lower() in _FILLERS or (word in "aA" and len(words) > 1 and len(max(words, key=len)) > 3):
                continue
            elif legend and set(word.upper()) <= legend.keys():
                from_legend += [legend[letter] for letter in word.upper()]
            elif _is_code(word):
                from_legend += [legend[letter] for letter in word.upper() if legend and letter in legend]
                others = [letter for letter in word.upper() if letter not in (legend or ())]
                # A legacy code is always a single letter, so a longer code can use only T5's letters.
                known = (
                    T5_LETTERS
                    if len(word) > 1 and codes == "traveller"
                    else _NAVAL[codes] + _SCOUT[codes] + _NEITHER[codes]
                )
                letters |= {letter for letter in others if letter in known}
                unread += [letter for letter in others if letter not in known]
            else:
                unread.append(word)
    naval = bool(letters & set(_NAVAL[codes])) or any(meaning.naval for meaning in from_legend)
    scout = bool(letters & set(_SCOUT[codes])) or any(meaning.scout for meaning in from_legend)
    return Bases(naval, scout, tuple(unread))


def _is_code(word: str) -> bool:
    """Tell whether a word is a run of letters that each stand for a base, rather than a word such as Lab or TAS."""
    letters = set(word.upper())
    if len(word) == 1 or len(letters) < len(word) or not word.isascii():
        return len(word) == 1
    if not word.isupper():
        return len(word) == 2 and letters <= T5_LETTERS
    # Allow one unknown letter among T5's, so that the rest are still read. In a word such as MINE a vowel is second.
    is_no_word = len(word) == 3 or list(word) == sorted(word) or word[1] not in "AEIOU"
    is_nearly_t5 = len(letters - T5_LETTERS) == 1 and word != "TAS" and is_no_word
    return letters <= T5_LETTERS or len(word) == 2 or not letters & set("AEIOU") or is_nearly_t5


def read_zone(text: str) -> tuple[str, bool]:
    """Read a zone's letter or name. Return the letter ("" for Green), and whether the text was understood."""
    words = [parsing.fold(word) for clause in _clauses(text) for word in clause]
    if named := sorted({_ZONES[word] for word in words if word in _ZONES}, key="FRAUB".index):
        return named[0], True
    if words and re.fullmatch("[a-z]", words[0]):
        return words[0].upper().replace("G", ""), words[0] in "arfubg"
    return "", not words or "green" in words


def read_yes_or_no(text: str) -> bool | None:
    """Read a cell of a yes-or-no column, such as Naval Base. Return None if it is neither."""
    typed = parsing.fold(text)
    if typed in ("y", "yes", "true", "1", "x", "*", "✓", "✔", "s", "naval", "navy", "scout"):
        return True
    return False if typed in ("n", "false", "0") or parsing.means_none(typed) else None


def read_gas_giants(text: str) -> int | None:
    """Read a number of gas giants, or a mark that means one. Return None if the number is not known."""
    typed = re.sub("[.,]0+$", "", parsing.fold(text))
    if typed in GAS_GIANT_MARKS:
        return 1
    if typed in ("n", "no", "none", "false", "-"):
        return 0
    return int(typed) if re.fullmatch("[0-9]|1[0-5]", typed) else None


def gas_giants_in(pbg: str) -> int | None:
    """Return the gas giants in a PBG code (population, belts, gas giants). A spreadsheet may drop its leading zeros."""
    figures = re.sub("[.,]0+$", "", pbg.strip("'= \"")).upper()
    return digit(figures[-1]) if re.fullmatch("[0-9A-FX?]{1,3}", figures) else None
