"""The campaign as a whole."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, TypeVar

from annotated_types import Interval, MaxLen

from rules.core import formatting, limits
from rules.core.refusal import Refusal
from rules.core.state.money import Account, Passage, Transfer
from rules.core.state.people import Character, Person
from rules.core.state.values import Credits, Day, Name, Serial
from rules.core.state.vessel import Inspection, Lot, Passengers, Ship, Visit
from rules.core.state.world import OwnTable, World

FIRST_DAY = 1105 * formatting.DAYS_A_YEAR


Switch = Literal["off", "on"]


@dataclass(frozen=True)
class HouseRules:
    general_admin: Switch = "off"
    contraband: Literal["always", "on_failure"] = "always"
    refused_bribe: Literal["arrest", "block"] = "arrest"
    sparse_space: Switch = "off"
    safe_fuel: Literal["tech", "streamlined"] = "tech"
    torch_drives: Switch = "off"


@dataclass(frozen=True)
class Raid:
    world: Serial
    began: Day
    opened: Serial


@dataclass(frozen=True)
class Campaign:
    name: Name | None = None  # the ship's; None until a referee starts the campaign
    referees: Annotated[tuple[Person, ...], MaxLen(limits.REFEREES)] = ()
    day: Day = FIRST_DAY
    house: HouseRules = HouseRules()
    ship: Ship | None = None
    visit: Visit = Visit()
    crew: Annotated[tuple[Character, ...], MaxLen(limits.CREW)] = ()
    passengers: Annotated[tuple[Passengers, ...], MaxLen(limits.PASSENGER_GROUPS)] = ()
    cargo: Annotated[tuple[Lot, ...], MaxLen(limits.LOTS)] = ()
    inspection: Inspection | None = None
    doomed: Serial | None = None  # the log position of a misjump that the referee has yet to confirm as fatal
    cash: Credits | None = None
    accounts: Annotated[tuple[Account, ...], MaxLen(limits.ACCOUNTS)] = ()
    transfers: Annotated[tuple[Transfer, ...], MaxLen(limits.TRANSFERS)] = ()
    passages: dict[Passage, Annotated[int, Interval(ge=0, le=limits.HEADS)]] = field(default_factory=dict)
    tas_member: bool = False
    raids: Annotated[tuple[Raid, ...], MaxLen(limits.RAIDS)] = ()
    table: OwnTable = ()
    world_names: dict[Serial, Name] = field(default_factory=dict)  # of the worlds that this state refers to
    serial: Serial = 0  # the last id given to a character, a lot or a world

    @property
    def title(self) -> str:
        return f"the {self.name}'s campaign" if self.name else "this channel's campaign"

    @property
    def world(self) -> World | None:
        return self.visit.world

    @property
    def here(self) -> int | None:
        return self.visit.world.id if self.visit.world else None

    @property
    def aboard(self) -> list[Character]:
        return [member for member in self.crew if member.where == "aboard" and not member.stand_in]

    @property
    def passenger_count(self) -> int:
        return sum(group.count for group in self.passengers)

    def is_referee(self, person: Person) -> bool:
        return self.name is None or any(referee.id == person.id for referee in self.referees)

    def is_at(self, world: int | None) -> bool:
        """Whatever has no world of its own is wherever the ship is."""
        return world is None or world == self.here

    def world_name(self, world: int | None) -> str:
        return self.world_names.get(world or self.here or 0, "this world")

    def at_world(self, world: int | None = None) -> str:
        """The phrase for a sentence that must also read well where there is no world."""
        return f" at {self.world_name(world)}" if world or self.here else ""

    def character(self, id: int) -> Character:
        return next(member for member in self.crew if member.id == id)

    def with_character(self, character: Character) -> "Campaign":
        return replace(self, crew=_put(self.crew, character))

    def with_lot(self, lot: Lot) -> "Campaign":
        return replace(self, cargo=_put(self.cargo, lot))

    def naming(self, world: World) -> "Campaign":
        return replace(self, world_names=self.world_names | {world.id: world.label})

    def next_id(self) -> tuple["Campaign", int]:
        return replace(self, serial=self.serial + 1), self.serial + 1

    def require_ship(self) -> Ship:
        if self.ship:
            return self.ship
        if self.name:
            raise Refusal("The ship has no figures yet. The referee gives them with `/ship edit type:A`.")
        raise Refusal("This channel has no ship yet. Set one up with `/campaign start`, or try `/campaign sample`.")


Item = TypeVar("Item", bound=Character | Lot)


def _put(items: tuple[Item, ...], new: Item) -> tuple[Item, ...]:
    if all(item.id != new.id for item in items):
        return (*items, new)
    return tuple(new if item.id == new.id else item for item in items)
