"""A world, its profile and its place on the hex map."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from annotated_types import Interval, Len, MaxLen, Predicate

from rules.core import limits, parsing
from rules.core.refusal import Refusal

EHEX = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
UNKNOWN_PROFILE = "???????-?"
PROFILE = r"[A-HXY?][0-9A-Z?]{6}-[0-9A-Z?-]"
COLUMNS, ROWS = 32, 40
RED_ZONES = ("R", "F")  # F is the Zhodani "forbidden"

# T5 and legacy base letters never contradict each other, so one table reads both.
_NAVAL_LETTERS, _SCOUT_LETTERS = set("2abfghjklnpz"), set("2asv")
_ZONE_WORDS = {"amber": "A", "red": "R", "interdicted": "R", "forbidden": "F", "unabsorbed": "U", "blue": "B"}

Port = Literal["A", "B", "C", "D", "E", "X"]
PORTS: tuple[Port, ...] = get_args(Port)


def is_hex(text: str) -> bool:
    on_map = re.fullmatch("[0-9]{4}", text) and 1 <= int(text[:2]) <= COLUMNS and 1 <= int(text[2:]) <= ROWS
    return bool(on_map)


Text = Annotated[str, MaxLen(limits.NAME)]
Hex = Annotated[str, Predicate(lambda text: not text or is_hex(text))]


@dataclass(frozen=True)
class TableRow:
    """One cell of an encounter table."""

    port: Port
    roll: Annotated[int, Interval(ge=2, le=15)]
    ship: Annotated[str, MaxLen(8)]
    name: Text = ""
    notes: Annotated[str, MaxLen(limits.MEMO)] = ""


OwnTable = Annotated[tuple[TableRow, ...], MaxLen(6 * 14)]


@dataclass(frozen=True)
class World:
    id: Annotated[int, Interval(ge=0, le=10**12)] = 0
    name: Text = ""
    uwp: Annotated[str, Len(9, 9)] = UNKNOWN_PROFILE
    hex: Hex = ""
    sector: Text = ""
    naval: bool = False
    scout: bool = False
    zone: Annotated[str, MaxLen(1)] = ""
    bans: Annotated[tuple[Text, ...], MaxLen(limits.BANS)] = ()
    table: OwnTable = ()
    sector_guessed: bool = False  # from a file's name

    @property
    def label(self) -> str:
        return self.name or self.hex

    @property
    def port(self) -> str:
        return self.uwp[0]

    @property
    def starport(self) -> Port | None:
        """None where it is unknown, or a mere spaceport."""
        return next((port for port in PORTS if port == self.port), None)

    @property
    def population(self) -> int | None:
        return _digit(self.uwp[4])

    @property
    def law(self) -> int | None:
        return _digit(self.uwp[6])

    @property
    def bases(self) -> str:
        return "N" * self.naval + "S" * self.scout

    @property
    def red(self) -> bool:
        return self.zone in RED_ZONES


def _digit(character: str) -> int | None:
    return EHEX.index(character) if character in EHEX and character != "X" else None


def parsecs(one: str, other: str) -> int:
    """Between two hexes of a sector, where even columns sit half a hex lower."""
    columns = abs(int(one[:2]) - int(other[:2]))
    half_rows = abs(half_row(one) - half_row(other))
    return columns + max(0, (half_rows - columns) // 2)


def half_row(hex: str) -> int:
    return 2 * int(hex[2:]) + (int(hex[:2]) % 2 == 0)


def distance(one: World | None, other: World | None) -> int | None:
    """In parsecs, where both worlds have a hex in the same sector."""
    if one and other and one.hex and other.hex and one.sector == other.sector:
        return parsecs(one.hex, other.hex)
    return None


def read_uwp(text: str) -> str:
    typed = parsing.fold(text).upper().replace(" ", "")
    profile = f"{typed[:7]}-{typed[7:].removeprefix('-') or '?'}"
    if not re.fullmatch(PROFILE, profile):
        raise Refusal(f"{parsing.quote(text)} is not a world profile. Type it like A788899-C, with ? for unknowns.")
    return profile


def read_hex(text: str) -> str:
    """Spreadsheets drop the leading zero, or guard it with a quote."""
    typed = re.sub(r"[-'=\" ]|[.,]0+$", "", parsing.fold(text))
    if len(typed) < 3 or not is_hex(typed.zfill(4)):
        raise Refusal(
            f"{parsing.quote(text)} is not a hex. Type the column (01-{COLUMNS}) and row (01-{ROWS}), like 1910."
        )
    return typed.zfill(4)


def read_law(text: str) -> int:
    typed = re.sub("[.,]0+$", "", parsing.fold(text).upper())
    level = int(typed) if re.fullmatch("[0-9]{1,2}", typed) else _digit(typed) if len(typed) == 1 else None
    if level is None or level > limits.LAW:
        raise Refusal(f"{parsing.quote(text)} is not a law level. Type 0 to {limits.LAW}, or a digit such as A.")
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
