"""A world. Worlds are stored beside the campaign, which keeps a copy of the ship's own."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from annotated_types import Interval, Len, MaxLen, Predicate

from rules.core import limits

EHEX = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
UNKNOWN_PROFILE = "???????-?"
COLUMNS, ROWS = 32, 40
RED_ZONES = ("R", "F")  # F is the Zhodani "forbidden"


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
class Sector:
    """A sector's place among sectors, as Traveller Map counts: x grows to trailing, and y to rimward."""

    name: Annotated[str, Len(1, limits.NAME)]
    x: Annotated[int, Interval(ge=-limits.SECTOR_PLACE, le=limits.SECTOR_PLACE)]
    y: Annotated[int, Interval(ge=-limits.SECTOR_PLACE, le=limits.SECTOR_PLACE)]
    milieu: Text = ""  # where it came from Traveller Map


@dataclass(frozen=True)
class Spot:
    """A hex, with or without a world. Where no sector is known, the count runs on past the edge of `sector`."""

    sector: Text
    column: Annotated[int, Interval(ge=-limits.IDS, le=limits.IDS)]
    row: Annotated[int, Interval(ge=-limits.IDS, le=limits.IDS)]

    @classmethod
    def at(cls, sector: str, hex: str) -> "Spot":
        return cls(sector, int(hex[:2]), int(hex[2:]))

    @property
    def hex(self) -> str:
        return f"{(self.column - 1) % COLUMNS + 1:02}{(self.row - 1) % ROWS + 1:02}"

    @property
    def uncharted(self) -> bool:
        return not (1 <= self.column <= COLUMNS and 1 <= self.row <= ROWS)

    @property
    def label(self) -> str:
        if self.uncharted:
            return f"hex {self.hex}, beyond {self.sector or 'the edge'}"
        return f"hex {self.hex} {self.sector}".strip()

    def in_its_sector(self, hex: str) -> "Spot":
        own, other = Spot.at(self.sector, self.hex), Spot.at(self.sector, hex)
        return Spot(self.sector, self.column - own.column + other.column, self.row - own.row + other.row)


@dataclass(frozen=True)
class World:
    id: Annotated[int, Interval(ge=0, le=limits.IDS)] = 0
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
    gas_giants: Annotated[int, Interval(ge=0, le=len(EHEX))] | None = None

    @property
    def label(self) -> str:
        return self.name or self.hex

    @property
    def spot(self) -> Spot | None:
        return Spot.at(self.sector, self.hex) if self.hex else None

    @property
    def port(self) -> str:
        return self.uwp[0]

    @property
    def starport(self) -> Port | None:
        """None where it is unknown, or a mere spaceport."""
        return next((port for port in PORTS if port == self.port), None)

    @property
    def size(self) -> int | None:
        return digit(self.uwp[1])

    @property
    def atmosphere(self) -> int | None:
        return digit(self.uwp[2])

    @property
    def hydrographics(self) -> int | None:
        return digit(self.uwp[3])

    @property
    def government(self) -> int | None:
        return digit(self.uwp[5])

    @property
    def tech(self) -> int | None:
        return digit(self.uwp[8])

    @property
    def population(self) -> int | None:
        return digit(self.uwp[4])

    @property
    def law(self) -> int | None:
        return digit(self.uwp[6])

    @property
    def bases(self) -> str:
        return ("N" if self.naval else "") + ("S" if self.scout else "")

    @property
    def amber(self) -> bool:
        return self.zone == "A"

    @property
    def red(self) -> bool:
        return self.zone in RED_ZONES

    @property
    def features(self) -> list[str]:
        has = {"naval base": self.naval, "scout base": self.scout, "red zone": self.red, "amber zone": self.amber}
        return [feature for feature in has if has[feature]]


Place = World | Spot


def digit(character: str) -> int | None:
    return EHEX.index(character) if character in EHEX and character != "X" else None
