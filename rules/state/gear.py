"""Define the things that a character can hold."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen

from rules.basics import limits
from rules.state.trade import Notation, Price
from rules.state.values import Law, Name

Reach = Literal["melee", "pistol", "shotgun", "assault", "rifle"]
Points = Annotated[int, Interval(ge=0, le=limits.POINTS)]


@dataclass(frozen=True)
class Weapon:
    """Hold how an item attacks."""

    skill: Name
    damage: Notation
    reach: Reach | Annotated[int, Interval(ge=1, le=limits.METRES)] = "melee"  # or its range in metres
    specialities: Annotated[tuple[Name, ...], MaxLen(10)] = ()  # of its skill, any of which will do
    burst: Notation = ""  # what a burst adds to the damage
    laser: bool = False
    ap: Points = 0  # the armour that it ignores


@dataclass(frozen=True)
class Armour:
    protection: Points
    against_lasers: Points


@dataclass(frozen=True)
class Gear:
    """Describe one kind of item that a character holds, with its own copy of its figures, or one row of a table."""

    name: Name
    count: Annotated[int, Interval(ge=1, le=limits.OF_ONE_ITEM)] = 1
    weapon: Weapon | None = None
    armour: Armour | None = None
    banned_at: Law | None = None  # the lowest law level at which it is illegal


@dataclass(frozen=True)
class Listing:
    """Hold one row of a table of weapons, armour or other gear."""

    gear: Gear
    tech: Annotated[int, Interval(ge=0, le=limits.TECH)] | None = None
    cost: Price | None = None  # None for what no shop sells

    @property
    def name(self) -> str:
        return self.gear.name
