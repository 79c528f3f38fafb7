"""Define a fight on the ground, and what it leaves behind."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import MaxLen

from rules.basics import limits
from rules.state.gear import Gear
from rules.state.people import Character
from rules.state.values import Count, Name, Serial

Band = Literal["close", "short", "medium", "long", "very long"]
Side = Literal["crew", "foes"]
Told = Annotated[str, MaxLen(1_000)]


@dataclass(frozen=True)
class Stance:
    """Hold how one fighter stands, on either side."""

    id: Serial
    has_turn: bool = False
    aims: bool = False
    in_cover: bool = False
    dodges: bool = False
    dodged: Count = 0  # the attacks that their dodge has modified since their last turn
    dealt: Count = 0  # the damage that they have done


@dataclass(frozen=True)
class Fight:
    """Track a fight. The crew's wounds are on their own sheets, and each foe is a copy."""

    opened: Serial  # the log position at which it began
    turn_opened: Serial  # and that at which this side's turn did
    turn: Side
    range: Band
    foes: Annotated[tuple[Character, ...], MaxLen(limits.FIGHTERS)]
    stances: Annotated[tuple[Stance, ...], MaxLen(2 * limits.FIGHTERS)]  # of all who are in it
    foes_turns: Count = 0  # that have been played
    nerve_thrown: bool = False
    foes_gave_up: bool = False  # and have not been made to go on
    foes_closed: bool = False  # in their last turn
    used_a_banned_weapon: bool = False  # one of the crew did
    anyone_died: bool = False
    blows: Annotated[tuple[Told, ...], MaxLen(10)] = ()  # the last few, in words


@dataclass(frozen=True)
class Spoil:
    """Hold an item of a fallen foe."""

    foe: Name
    item: Gear


@dataclass(frozen=True)
class Aftermath:
    """Hold what can still come of a fight, until the ship leaves."""

    opened: Serial  # the log position at which the fight ended
    crew: Annotated[tuple[Serial, ...], MaxLen(limits.FIGHTERS)]  # those who did the most damage first
    spoils: Annotated[tuple[Spoil, ...], MaxLen(limits.FIGHTERS * limits.GEAR)]
    anyone_died: bool
    used_a_banned_weapon: bool
    police_thrown: bool = False
