"""A campaign's state. Stored as one document: see docs/architecture.md before changing a field."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, TypeVar

from annotated_types import Interval, Len, MaxLen

from rules.core import formatting, limits
from rules.core.refusal import Refusal
from rules.core.world import EHEX, OwnTable, World

FIRST_DAY = 1105 * formatting.DAYS_A_YEAR

Name = Annotated[str, Len(1, limits.NAME)]
Serial = Annotated[int, Interval(ge=0, le=10**12)]
Day = Annotated[int, Interval(ge=0, le=2 * limits.YEAR * formatting.DAYS_A_YEAR)]
Law = Annotated[int, Interval(ge=0, le=len(EHEX))]
Skill = Annotated[int, Interval(ge=0, le=limits.SKILL)]
Mood = Annotated[int, Interval(ge=2, le=12)]
Mass = Annotated[int, Interval(ge=1, le=limits.MASS)]
Tons = Annotated[int, Interval(ge=0, le=limits.TONS)]
Credits = Annotated[int, Interval(ge=-limits.CREDITS, le=limits.CREDITS)]
Memo = Annotated[str, MaxLen(limits.MEMO)]

Service = Literal["civilian", "scout", "naval", "military"]
Passage = Literal["high", "middle", "low"]
PassengerClass = Literal["high", "middle", "low", "rider"]
Direction = Literal["import", "export"]
LotState = Literal["aboard", "landed", "blocked", "dockside", "impounded"]
Whereabouts = Literal["aboard", "ashore", "custody", "prison", "brig"]
Switch = Literal["off", "on"]


@dataclass(frozen=True)
class Person:
    """A user, as opposed to a character."""

    id: Name
    name: Name


@dataclass(frozen=True)
class HouseRules:
    general_admin: Switch = "off"
    contraband: Literal["always", "on_failure"] = "always"
    refused_bribe: Literal["arrest", "block"] = "arrest"
    sparse_space: Switch = "off"
    safe_fuel: Literal["tech", "streamlined"] = "tech"
    torch_drives: Switch = "off"


@dataclass(frozen=True)
class Ship:
    """A figure of None is unknown, and is not checked."""

    design: Name
    tons: Tons | None
    staterooms: Annotated[int, Interval(ge=1, le=limits.STATEROOMS)]
    low_berths: Annotated[int, Interval(ge=0, le=limits.HEADS)] | None = None
    hold: Tons | None = None
    jump: Annotated[int, Interval(ge=0, le=limits.JUMP)] | None = None
    g: Annotated[int, Interval(ge=0, le=limits.G)] | None = None
    streamlined: bool = False
    service: Service = "civilian"
    tech: Annotated[int, Interval(ge=0, le=limits.TECH)] | None = None
    refiner: bool = False
    wanted: bool = False
    value: Credits | None = None
    modules: Annotated[int, Interval(ge=0, le=limits.MODULES)] = 0
    stores: Annotated[int, Interval(ge=0)] = 0  # sevenths of an LSU: one person for one day
    unrefined: bool = False
    failed: Annotated[tuple[Name, ...], MaxLen(3)] = ()  # drives, until the referee says that they are repaired


@dataclass(frozen=True)
class Record:
    world: Serial
    day: Day
    why: Memo


@dataclass(frozen=True)
class Case:
    """One arrest. It stays, closed, until the ship leaves, so that the referee can still overrule it."""

    stage: Literal["custody", "sentencing", "prison", "brig", "closed"]
    opened: Serial  # the log position of the arrest
    pause: Serial  # the log position that opened the present choice
    why: Memo
    world: Serial | None
    until: Day  # the trial, and then the end of the term
    law: Law = 0
    admin: Skill | None = None  # where it stands in for the suspect's own
    judge: Mood = 7
    bribe_refused: bool = False
    lawyer: Skill = 0
    sentence: Annotated[int, Interval(ge=0, le=100)] = 0
    debt_offered: bool = False
    paid: Credits = 0
    left_record: bool = False


@dataclass(frozen=True)
class Character:
    id: Serial
    name: Name
    player: Person | None = None
    admin: Skill = 0
    bribery: Skill = 0
    endurance: Annotated[int, Interval(ge=1, le=limits.ENDURANCE)] = 7
    exotic: bool = False
    mass: Mass | None = None
    ashore: bool = False
    left_at: Serial | None = None  # the world where they are ashore, once the ship is elsewhere
    case: Case | None = None
    records: tuple[Record, ...] = ()
    stand_in: bool = False  # made up for a check in a campaign that has no crew

    @property
    def where(self) -> Whereabouts:
        if not self.case or self.case.stage == "closed":
            return "ashore" if self.ashore else "aboard"
        return "custody" if self.case.stage == "sentencing" else self.case.stage

    @property
    def free(self) -> bool:
        return self.where in ("aboard", "ashore")

    def admin_or(self, override: int | None) -> int:
        return self.admin if override is None else override

    def record_on(self, world: int | None) -> Record | None:
        return next((record for record in self.records if record.world == world), None)

    def played_by(self, person: Person) -> bool:
        return self.player is not None and self.player.id == person.id


@dataclass(frozen=True)
class Passengers:
    name: Name
    travel_class: PassengerClass
    count: Annotated[int, Interval(ge=1, le=limits.HEADS)] = 1
    exotic: bool = False
    mass: Mass | None = None
    tiny: bool = False


@dataclass(frozen=True)
class Lot:
    id: Serial
    name: Name
    tons: Annotated[float, Interval(ge=0, le=limits.TONS)] = 0
    value: Credits | None = None
    banned_at: Law | None = None
    where: LotState = "aboard"
    through: bool = False  # bound for another port, so not presented here
    cleared: bool = False  # has been through customs on this visit
    left_at: Serial | None = None  # the world that holds it, once the ship is elsewhere


@dataclass(frozen=True)
class Declared:
    """A lot as it stands before an officer."""

    name: Name
    illegal: bool = False
    lot: Serial | None = None  # None for a stand-in


@dataclass(frozen=True)
class Inspection:
    stage: Literal["boarding", "patrol_offer", "officer_offer"]
    pause: Serial
    presenter: Serial
    law: Law | None
    admin: Skill | None = None  # where it stands in for the presenter's own
    mood: Mood = 7
    direction: Direction = "import"
    lots: Annotated[tuple[Declared, ...], MaxLen(limits.LOTS)] = ()
    forged: bool = False

    def admin_override(self, member: Character) -> int | None:
        return self.admin if member.id == self.presenter else None


@dataclass(frozen=True)
class Visit:
    world: World | None = None
    opened: Serial = 0  # the log position of the arrival
    in_deep_space: bool = False
    lsu_price: Annotated[int, Interval(ge=20, le=120)] | None = None
    flagged: bool = False
    encountered: bool = False
    leaving: bool = False  # the latest encounter was on the way out


@dataclass(frozen=True)
class Account:
    world: Serial
    balance: Credits


@dataclass(frozen=True)
class Transfer:
    world: Serial
    amount: Credits
    arrives: Day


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
