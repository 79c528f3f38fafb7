"""What belongs to the vessel, and goes where it goes."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen

from rules.core import limits
from rules.core.state.people import Character
from rules.core.state.trade import Market, Purchase, Sale, Traffic
from rules.core.state.values import Count, Credits, Day, Law, Mass, Mood, Name, Serial, Skill, Tons
from rules.core.state.world import Spot, World

FUEL_PARTS = 7_000  # a day of the power plant, and any tons typed to three decimals, are then whole numbers

Service = Literal["civilian", "scout", "naval", "military"]
PassengerClass = Literal["high", "middle", "low", "rider"]
Direction = Literal["import", "export"]
LotState = Literal["aboard", "landed", "blocked", "dockside", "impounded"]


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
    ran_out: Day | None = None  # the last day that was supplied, once time has been forced past it
    unrefined: bool = False
    failed: Annotated[tuple[Name, ...], MaxLen(3)] = ()  # drives, until the referee says that they are repaired
    tank: Annotated[int, Interval(ge=1, le=limits.TONS)] | None = None
    plant: Annotated[int, Interval(ge=0, le=limits.TECH)] | None = None
    fuel: Annotated[int, Interval(ge=0)] | None = None  # in FUEL_PARTS of a ton; None until the books count it
    fuel_ran_out: Day | None = None


@dataclass(frozen=True)
class Passengers:
    name: Name
    travel_class: PassengerClass
    count: Annotated[int, Interval(ge=1, le=limits.HEADS)] = 1
    exotic: bool = False
    mass: Mass | None = None
    tiny: bool = False
    to: Serial | None = None
    fare: Credits = 0  # what the ship kept of each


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
    left_at: Serial | None = None  # the world where the ship left it behind, if it did
    to: Serial | None = None  # makes it freight
    pays: Credits = 0  # on delivery
    purchase: Purchase | None = None
    sale: Sale | None = None  # on this visit
    brokers: Credits = 0  # their fees so far
    units: Count | None = None  # of goods that were bought by the unit
    split_from: Serial | None = None  # the lot that it was split from on this visit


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
    legs: Annotated[tuple[Name, ...], MaxLen(4)] = ()  # that have had their encounter
    since: Day = 0  # the start of the stay in port
    traffic: Annotated[tuple[Traffic, ...], MaxLen(limits.TRAFFIC)] = ()
    market: Market | None = None
    spot: Spot | None = None  # in deep space, where it is known; in jump, where the ship left from


@dataclass(frozen=True)
class Vessel:
    name: Name | None = None
    ship: Ship | None = None  # None until it has figures, and once it is lost
    visit: Visit = Visit()
    passengers: Annotated[tuple[Passengers, ...], MaxLen(limits.PASSENGER_GROUPS)] = ()
    cargo: Annotated[tuple[Lot, ...], MaxLen(limits.LOTS)] = ()
    inspection: Inspection | None = None
    departed: Serial = 0  # the log position at which it last left a world
