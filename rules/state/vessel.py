"""Define the vessel, and everything that travels with it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal

from annotated_types import Interval, MaxLen

from rules.basics import formatting, limits
from rules.basics.records import replace
from rules.state.fight import Aftermath
from rules.state.people import Character
from rules.state.trade import Goods, Market, Purchase, Sale, Supplier, Traffic
from rules.state.values import Count, Credits, Day, Law, Mass, Memo, Mood, Name, Serial, Skill, Tons
from rules.state.world import Spot, World

# Fuel is counted in parts of a ton, so that a day of the power plant, and tons typed to three decimals, are whole.
FUEL_PARTS = 7_000

Service = Literal["civilian", "scout", "naval", "military"]
PassengerClass = Literal["high", "middle", "basic", "low", "rider"]
Direction = Literal["import", "export"]
Part = Literal["hull", "manoeuvre", "jump", "plant"]  # of a ship, which can fail
ShipWeapon = Literal["beam", "pulse", "missile", "sand"]
LotState = Literal["aboard", "landed", "blocked", "dockside", "impounded"]


@dataclass(frozen=True)
class Turret:
    weapon: ShipWeapon
    count: Annotated[int, Interval(ge=1, le=3)] = 1


@dataclass(frozen=True)
class Design:
    """Hold how a ship is built. A figure of None is unknown, and is not checked."""

    name: Name  # of its type, such as Free Trader
    tons: Tons | None
    staterooms: Annotated[int, Interval(ge=1, le=limits.STATEROOMS)]
    low_berths: Annotated[int, Interval(ge=0, le=limits.HEADS)] | None = None
    hold: Tons | None = None
    jump: Annotated[int, Interval(ge=0, le=limits.JUMP)] | None = None
    g: Annotated[int, Interval(ge=0, le=limits.G)] | None = None  # its acceleration
    streamlined: bool = False
    service: Service = "civilian"
    tech: Annotated[int, Interval(ge=0, le=limits.TECH)] | None = None
    refiner: bool = False  # makes unrefined fuel safe
    value: Credits | None = None
    tank: Annotated[int, Interval(ge=1, le=limits.TONS)] | None = None  # in tons
    plant: Annotated[int, Interval(ge=0, le=limits.TECH)] | None = None  # the power plant's rating
    plant_tons: Annotated[float, Interval(ge=0, le=limits.TONS)] | None = None  # burnt in 28 days, in place of a rating
    armour: Annotated[int, Interval(ge=0, le=limits.POINTS)] = 0
    turrets: Annotated[tuple[Turret, ...], MaxLen(limits.TURRETS)] = ()

    @property
    def armed(self) -> bool:
        return any(turret.weapon != "sand" for turret in self.turrets)

    @cached_property
    def hull_points(self) -> int | None:
        """Return two fifths of the tons, rounded up, or None if those are unknown."""
        return (2 * self.tons + 4) // 5 if self.tons else None


@dataclass(frozen=True)
class Mortgage:
    """Hold what is owed on a ship. It is paid only while the books are open."""

    payments: Annotated[int, Interval(ge=0, le=limits.PAYMENTS)] = 0  # that are left
    payment: Credits | None = None  # each month; None for the usual share of the ship's value
    subsidized: bool = False  # so nothing is paid, and the ship keeps half of its fares and freight


@dataclass(frozen=True)
class Ship:
    """Hold one ship: its design, its mortgage, and the condition that it is in."""

    design: Design
    mortgage: Mortgage = Mortgage()
    wanted: bool = False  # for skipping on its mortgage
    modules: Annotated[int, Interval(ge=0, le=limits.MODULES)] = 0  # extended life support (ELS) modules
    stores: Annotated[int, Interval(ge=0)] = 0  # sevenths of an LSU: one person for one day
    ran_out: Day | None = None  # the last day that was supplied, once time has been forced past it
    fuel: Annotated[int, Interval(ge=0)] | None = None  # in FUEL_PARTS of a ton; None until the books count it
    fuel_ran_out: Day | None = None
    unrefined: bool = False  # the tanks hold unrefined fuel
    damage: dict[Part, Literal["failed", "rigged"]] = field(default_factory=dict)  # a rig works until a jump ends
    hull_lost: Tons = 0  # hull points
    origin: Literal["first", "bought", "prize"] = "first"  # how it came to the campaign

    @property
    def hull(self) -> int | None:
        """Return the hull points that are left, or None if the ship's tons are unknown."""
        full = self.design.hull_points
        return None if full is None else max(full - self.hull_lost, 0)

    def refitted(self, **figures: Any) -> "Ship":
        """Return the ship with these figures of its design changed."""
        return replace(self, design=replace(self.design, **figures))


@dataclass(frozen=True)
class OtherShip:
    """Hold a ship that the crew own but do not live on. It is in company if it has a pilot, and else laid up."""

    name: Name
    ship: Ship
    pilot: Serial | None = None  # the character's id
    world: Serial | None = None  # where it is laid up
    in_deep_space: bool = False  # or else it is laid up there
    spot: Spot | None = None  # its hex in deep space, if known
    overhaul_in: Annotated[int, Interval(ge=-limits.IDS, le=limits.IDS)] = formatting.DAYS_A_YEAR  # days of use

    @property
    def in_company(self) -> bool:
        return self.pilot is not None


@dataclass(frozen=True)
class Passengers:
    """Describe a group of passengers who travel together."""

    name: Name
    travel_class: PassengerClass
    count: Annotated[int, Interval(ge=1, le=limits.HEADS)] = 1
    exotic: bool = False  # they need exotic life support
    mass: Mass | None = None  # of each, in kg
    tiny: bool = False  # tiny pets, which use no life support
    to: Serial | None = None  # the id of the world that they are bound for
    fare: Credits = 0  # what the ship kept of each passenger's fare
    job: Serial | None = None  # the id of the job that they travel for
    boarded: Serial = 0  # the log position at which they came aboard


@dataclass(frozen=True)
class Lot:
    """Describe one lot of cargo: either the ship's own goods, or freight."""

    id: Serial
    name: Name
    tons: Annotated[float, Interval(ge=0, le=limits.TONS)] = 0
    value: Credits | None = None
    banned_at: Law | None = None  # the lowest law level at which it is illegal
    where: LotState = "aboard"
    through: bool = False  # bound for another port, so not presented here
    cleared: bool = False  # has been through customs on this visit
    left_at: Serial | None = None  # the world where the ship left it behind, if it did
    to: Serial | None = None  # the id of its destination, which makes it freight
    pays: Credits = 0  # on delivery
    purchase: Purchase | None = None
    sale: Sale | None = None  # on this visit
    brokers: Credits = 0  # the fees paid to brokers so far
    units: Count | None = None  # of goods that were bought by the unit
    split_from: Serial | None = None  # the lot that it was split from on this visit
    goods: Goods | None = None  # the row of a later edition's table that it is sold as
    job: Serial | None = None  # the id of the job that it is carried for

    @property
    def size(self) -> float:
        """Return how many units the lot has, or its tons if it has no units."""
        return self.units or self.tons


@dataclass(frozen=True)
class Declared:
    """Describe a lot as it is presented to a customs officer."""

    name: Name
    illegal: bool = False
    lot: Serial | None = None  # its id; None for a lot that is made up for the check


@dataclass(frozen=True)
class Inspection:
    """Track a patrol's boarding or a customs inspection while it waits for a decision."""

    stage: Literal["boarding", "patrol_offer", "officer_offer"]
    pause: Serial  # the log position that opened the current decision
    presenter: Serial  # the id of the character who deals with the officer
    law: Law | None
    admin: Skill | None = None  # a typed level that replaces the presenter's own
    mood: Mood = 7  # the officer's reaction
    direction: Direction = "import"
    lots: Annotated[tuple[Declared, ...], MaxLen(limits.LOTS)] = ()
    forged: bool = False  # the papers are forged

    def admin_override(self, member: Character) -> int | None:
        """Return the typed Admin level if this character is the presenter, or else None."""
        return self.admin if member.id == self.presenter else None


@dataclass(frozen=True)
class Foe:
    """Describe a ship that was met, and how."""

    name: Memo
    figures: Memo
    g: Annotated[int, Interval(ge=0, le=limits.G)] | None = None  # its acceleration, if known
    is_patrol: bool = False  # so it can seize the ship
    while_slowing: bool = False  # the crew's ship was on a leg towards a world or a gas giant
    is_hostile: bool = True  # if not, it fights only if the crew attack it
    ship: Ship | None = None  # with its arms and its damage; None if its figures are unknown
    skill: Skill = 0  # of its gunners
    nerve: Count = 0  # it fights on if it throws this or more


@dataclass(frozen=True)
class Standoff:
    """Track a meeting with a hostile ship, until the crew get away or the referee settles it."""

    foe: Foe
    pause: Serial  # the log position that opened the current decision
    caught: bool = False  # so the crew cannot run
    answer: Literal["comply", "fight", "struck"] | None = None  # the last is the foe's, when it gives up
    rounds: Count = 0  # that have been fought
    looted: bool = False


@dataclass(frozen=True)
class Visit:
    """Hold where the ship is, and what has happened since it arrived."""

    world: World | None = None
    opened: Serial = 0  # the log position of the arrival
    in_deep_space: bool = False
    lsu_price: Annotated[int, Interval(ge=20, le=120)] | None = None  # once it has been thrown
    flagged: bool = False  # by a patrol, so customs skips the general check
    encountered: bool = False  # an encounter has been rolled on this visit
    leaving: bool = False  # the latest encounter was on the way out
    legs: Annotated[tuple[Name, ...], MaxLen(4)] = ()  # the legs of the visit that have had their encounter
    since: Day = 0  # the start of the stay in port
    traffic: Annotated[tuple[Traffic, ...], MaxLen(limits.TRAFFIC)] = ()
    market: Market | None = None
    spot: Spot | None = None  # the ship's hex in deep space, if known; in jump, the hex that it left
    suppliers: Annotated[tuple[Supplier, ...], MaxLen(2)] = ()  # the one that was looked at last comes last
    standoff: Standoff | None = None
    quarry: Standoff | None = None  # the peaceful ship that was just met, which the crew could attack
    quotes: dict[Part, Credits] = field(default_factory=dict)  # the yard's price for mending each part
    other_quotes: dict[Name, dict[Part, Credits]] = field(default_factory=dict)  # for ships that the crew have left
    ship_offers: dict[Name, Count] = field(default_factory=dict)  # the throw that a buyer has made for each ship
    searched: Day | None = None  # when the crew last looked for a patron here
    jumped: bool = False  # the ship came here by a jump
    brought_passengers: bool = False  # on that jump
    events: Annotated[int, Interval(ge=0, le=2)] = 0  # how many have been told: that of the jump, and then the port's
    aftermath: Aftermath | None = None  # of the latest fight on the ground


@dataclass(frozen=True)
class Vessel:
    """Hold the ship, together with its passengers, its cargo and its current visit."""

    name: Name | None = None
    ship: Ship | None = None  # None until it has figures, and once it is lost
    visit: Visit = Visit()
    passengers: Annotated[tuple[Passengers, ...], MaxLen(limits.PASSENGER_GROUPS)] = ()
    cargo: Annotated[tuple[Lot, ...], MaxLen(limits.LOTS)] = ()
    inspection: Inspection | None = None
    departed: Serial = 0  # the log position at which it last left a world
