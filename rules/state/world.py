"""Define worlds and places. Worlds are stored beside the campaign, which keeps a copy of the ship's current one."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, get_args

from annotated_types import Interval, Len, MaxLen, Predicate

from rules.basics import limits

EHEX = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # Traveller's extended hex digits, which skip I and O
UNKNOWN_PROFILE = "???????-?"
COLUMNS, ROWS = 32, 40  # of hexes in a sector
RED_ZONES = ("R", "F")  # F is the Zhodani "forbidden"


Port = Literal["A", "B", "C", "D", "E", "X"]
PORTS: tuple[Port, ...] = get_args(Port)


def is_hex(text: str) -> bool:
    """Tell whether the text is four digits that name a hex of a sector, such as 1910."""
    on_map = re.fullmatch("[0-9]{4}", text) and 1 <= int(text[:2]) <= COLUMNS and 1 <= int(text[2:]) <= ROWS
    return bool(on_map)


Text = Annotated[str, MaxLen(limits.NAME)]
Hex = Annotated[str, Predicate(lambda text: not text or is_hex(text))]


@dataclass(frozen=True)
class TableRow:
    """Hold one cell of an encounter table."""

    port: Port
    roll: Annotated[int, Interval(ge=2, le=15)]
    ship: Annotated[str, MaxLen(8)]
    name: Text = ""
    notes: Annotated[str, MaxLen(limits.MEMO)] = ""


OwnTable = Annotated[tuple[TableRow, ...], MaxLen(6 * 14)]


@dataclass(frozen=True)
class Sector:
    """Hold a sector's place on the map, as Traveller Map counts: x grows to trailing, and y to rimward."""

    name: Annotated[str, Len(1, limits.NAME)]
    x: Annotated[int, Interval(ge=-limits.SECTOR_PLACE, le=limits.SECTOR_PLACE)]
    y: Annotated[int, Interval(ge=-limits.SECTOR_PLACE, le=limits.SECTOR_PLACE)]
    milieu: Text = ""  # set if it came from Traveller Map


@dataclass(frozen=True)
class Spot:
    """Locate a hex, with or without a world. Beyond the known sectors, columns and rows run on past `sector`'s edge."""

    sector: Text
    column: Annotated[int, Interval(ge=-limits.IDS, le=limits.IDS)]
    row: Annotated[int, Interval(ge=-limits.IDS, le=limits.IDS)]

    @classmethod
    def at(cls, sector: str, hex: str) -> "Spot":
        """Make a spot from a sector's name and a hex number, such as 1910."""
        return cls(sector, int(hex[:2]), int(hex[2:]))

    @property
    def hex(self) -> str:
        """Return the hex number within whichever sector the spot lies in."""
        return f"{(self.column - 1) % COLUMNS + 1:02}{(self.row - 1) % ROWS + 1:02}"

    @property
    def uncharted(self) -> bool:
        """Tell whether the spot lies past the edge of `sector`."""
        return not (1 <= self.column <= COLUMNS and 1 <= self.row <= ROWS)

    @property
    def label(self) -> str:
        if self.uncharted:
            return f"hex {self.hex}, beyond {self.sector or 'the edge'}"
        return f"hex {self.hex} {self.sector}".strip()

    def in_its_sector(self, hex: str) -> "Spot":
        """Return the spot of another hex in the sector that this spot lies in, even if that is uncharted."""
        own, other = Spot.at(self.sector, self.hex), Spot.at(self.sector, hex)
        return Spot(self.sector, self.column - own.column + other.column, self.row - own.row + other.row)


@dataclass(frozen=True)
class World:
    """Describe one world: its profile, its place, its bases, and what the referee has added."""

    id: Annotated[int, Interval(ge=0, le=limits.IDS)] = 0
    name: Text = ""
    uwp: Annotated[str, Len(9, 9)] = UNKNOWN_PROFILE
    hex: Hex = ""
    sector: Text = ""
    naval: bool = False
    scout: bool = False
    zone: Annotated[str, MaxLen(1)] = ""
    bans: Annotated[tuple[Text, ...], MaxLen(limits.BANS)] = ()  # the names of goods that are illegal here
    table: OwnTable = ()  # the world's own encounter table
    sector_guessed: bool = False  # the sector's name was taken from a file's name
    gas_giants: Annotated[int, Interval(ge=0, le=len(EHEX))] | None = None

    @property
    def label(self) -> str:
        """Return the world's name or, if it has none, its hex."""
        return self.name or self.hex

    @cached_property
    def spot(self) -> Spot | None:
        return Spot.at(self.sector, self.hex) if self.hex else None

    @property
    def port(self) -> str:
        """Return the first character of the profile, which may be a spaceport's letter or "?"."""
        return self.uwp[0]

    @cached_property
    def starport(self) -> Port | None:
        """Return the starport's class, or None if it is unknown or only a spaceport."""
        return next((port for port in PORTS if port == self.port), None)

    @cached_property
    def size(self) -> int | None:
        return digit(self.uwp[1])

    @cached_property
    def atmosphere(self) -> int | None:
        return digit(self.uwp[2])

    @cached_property
    def hydrographics(self) -> int | None:
        return digit(self.uwp[3])

    @cached_property
    def government(self) -> int | None:
        return digit(self.uwp[5])

    @cached_property
    def tech(self) -> int | None:
        return digit(self.uwp[8])

    @cached_property
    def population(self) -> int | None:
        return digit(self.uwp[4])

    @cached_property
    def law(self) -> int | None:
        return digit(self.uwp[6])

    @property
    def bases(self) -> str:
        """Return the letters of the world's bases: N for naval, and S for scout."""
        return ("N" if self.naval else "") + ("S" if self.scout else "")

    @property
    def amber(self) -> bool:
        return self.zone == "A"

    @property
    def red(self) -> bool:
        return self.zone in RED_ZONES

    @property
    def features(self) -> list[str]:
        """List the world's bases and travel zone in words."""
        has = {"naval base": self.naval, "scout base": self.scout, "red zone": self.red, "amber zone": self.amber}
        return [feature for feature in has if has[feature]]


Place = World | Spot


def digit(character: str) -> int | None:
    """Return the value of an extended hex digit, or None for X (unknown) and for anything else."""
    return EHEX.index(character) if character in EHEX and character != "X" else None
