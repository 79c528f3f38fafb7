"""Define the state of a campaign as a whole."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal, TypeVar

from annotated_types import Interval, MaxLen

from rules.basics import formatting, limits
from rules.basics.records import remembered, remembered_by_identity, replace, shortcut
from rules.basics.refusal import Refusal
from rules.state.fight import Fight
from rules.state.money import Account, Books, Job, Passage, Transfer
from rules.state.people import Character, Person
from rules.state.stories import Stories
from rules.state.table_rows import OwnTables
from rules.state.values import Credits, Day, Memo, Name, Serial
from rules.state.vessel import Inspection, Lot, OtherShip, Passengers, Ship, Standoff, Vessel, Visit
from rules.state.world import OwnTable, Place, Sector, World

FIRST_DAY = 1105 * formatting.DAYS_A_YEAR


Access = Literal["open", "players"]
EditionName = Literal["classic", "mongoose", "cepheus"]  # each has a module in rules/editions/
Switch = Literal["off", "on"]


@dataclass(frozen=True)
class HouseRules:
    """Hold the setting of each house rule. manual.toml explains them."""

    general_admin: Switch = "off"
    contraband: Literal["always", "on_failure"] = "always"
    refused_bribe: Literal["arrest", "block"] = "arrest"
    sparse_space: Switch = "off"
    safe_fuel: Literal["tech", "streamlined"] = "tech"
    torch_drives: Switch = "off"
    month: Literal["28", "30"] = "28"
    crew_cabins: Literal["single", "double"] = "single"
    own_dice: Switch = "off"
    edition: EditionName = "classic"
    customs: Literal["all", "illegal_only"] = "all"
    life_support: Literal["units", "flat"] = "units"
    turnaround: Literal["0", "7"] = "0"
    damage: Literal["enforced", "referee"] = "enforced"
    solo: Switch = "off"


@dataclass(frozen=True)
class Raid:
    """Record a pirate raid on a world."""

    world: Serial
    began: Day
    opened: Serial  # the log position at which it began


@dataclass(frozen=True)
class StoredQuestion:
    """Record an open decision that has no other state; see `Question` in engine/decisions.py."""

    kind: Name
    opened: Serial  # the log position that opened it
    number: Serial  # tells apart the questions that one action opened
    about: Memo = ""  # any text that its answers need


@dataclass(frozen=True)
class Campaign:
    """Hold the whole state of one channel's game, except for its worlds and its log."""

    started: bool = False  # until then everybody is a referee
    referees: Annotated[tuple[Person, ...], MaxLen(limits.REFEREES)] = ()
    access: Access = "players"
    pursers: Annotated[tuple[Person, ...], MaxLen(limits.REFEREES)] = ()
    day: Day = FIRST_DAY
    house: HouseRules = HouseRules()
    switches: dict[Name, Name] = field(default_factory=dict)  # the house rules that subjects bring, once they are set
    vessel: Vessel = Vessel()
    fleet: Annotated[tuple[OtherShip, ...], MaxLen(limits.SHIPS)] = ()
    are_pirates: bool = False  # so the crew are wanted, on whatever ship they board
    crew: Annotated[tuple[Character, ...], MaxLen(limits.CREW)] = ()
    questions: Annotated[tuple[StoredQuestion, ...], MaxLen(limits.QUESTIONS)] = ()
    fight: Fight | None = None
    has_fought: bool = False
    cash: Credits | None = None  # the ship's purse; None while money is not tracked
    accounts: Annotated[tuple[Account, ...], MaxLen(limits.ACCOUNTS)] = ()
    transfers: Annotated[tuple[Transfer, ...], MaxLen(limits.TRANSFERS)] = ()
    # The passage tickets that are held, by class.
    passages: dict[Passage, Annotated[int, Interval(ge=0, le=limits.HEADS)]] = field(default_factory=dict)
    tas_member: bool = False  # of the Travellers' Aid Society
    books: Books | None = None  # None until they are first opened
    own_tables: OwnTables = OwnTables()  # for the edition that is being played
    shelved_tables: dict[EditionName, OwnTables] = field(default_factory=dict)  # those made for another edition
    jobs: Annotated[tuple[Job, ...], MaxLen(limits.JOBS)] = ()
    stories: Stories = Stories()
    raids: Annotated[tuple[Raid, ...], MaxLen(limits.RAIDS)] = ()
    table: OwnTable = ()  # the referee's own encounter table
    sectors: Annotated[tuple[Sector, ...], MaxLen(limits.SECTORS)] = ()  # those that have a place on the map
    world_names: dict[Serial, Name] = field(default_factory=dict)  # of the worlds that this state refers to
    serial: Serial = 0  # the last id given to a character, a lot, a job or a world

    # Shortcuts to the vessel's parts.

    name: ClassVar[str | None] = shortcut("vessel.name")
    ship: ClassVar[Ship | None] = shortcut("vessel.ship")
    visit: ClassVar[Visit] = shortcut("vessel.visit")
    world: ClassVar[World | None] = shortcut("vessel.visit.world")
    passengers: ClassVar[tuple[Passengers, ...]] = shortcut("vessel.passengers")
    cargo: ClassVar[tuple[Lot, ...]] = shortcut("vessel.cargo")
    inspection: ClassVar[Inspection | None] = shortcut("vessel.inspection")

    def with_name(self, name: str | None) -> "Campaign":
        return replace(self, vessel=replace(self.vessel, name=name))

    def with_ship(self, ship: Ship | None) -> "Campaign":
        return replace(self, vessel=replace(self.vessel, ship=ship))

    def with_visit(self, visit: Visit) -> "Campaign":
        return replace(self, vessel=replace(self.vessel, visit=visit))

    def with_passengers(self, passengers: tuple[Passengers, ...]) -> "Campaign":
        return replace(self, vessel=replace(self.vessel, passengers=passengers))

    def with_cargo(self, cargo: tuple[Lot, ...]) -> "Campaign":
        return replace(self, vessel=replace(self.vessel, cargo=cargo))

    def with_lot(self, lot: Lot) -> "Campaign":
        """Add a lot to the cargo, or replace the lot that has its id."""
        return self.with_cargo(_put(self.cargo, lot))

    def without_lot(self, lot: Lot) -> "Campaign":
        return self.with_cargo(tuple(other for other in self.cargo if other.id != lot.id))

    def with_inspection(self, inspection: Inspection | None) -> "Campaign":
        return replace(self, vessel=replace(self.vessel, inspection=inspection))

    def with_standoff(self, standoff: Standoff | None) -> "Campaign":
        return self.with_visit(replace(self.visit, standoff=standoff))

    @property
    def is_wanted(self) -> bool:
        """Tell whether a patrol would seize the ship, for piracy or for skipping on its mortgage."""
        return self.are_pirates or (self.ship is not None and self.ship.wanted)

    def with_other_ship(self, other: OtherShip) -> "Campaign":
        """Add a ship to the fleet, or replace the one that has its name."""
        if all(each.name != other.name for each in self.fleet):
            return replace(self, fleet=(*self.fleet, other))
        return replace(self, fleet=tuple(other if each.name == other.name else each for each in self.fleet))

    def without_other_ship(self, name: str) -> "Campaign":
        return replace(self, fleet=tuple(each for each in self.fleet if each.name != name))

    def with_each_ship(self, change: Callable[[Ship], Ship]) -> "Campaign":
        """Make a change to the crew's ship, and to every other."""
        fleet = tuple(replace(each, ship=change(each.ship)) for each in self.fleet)
        return replace(self.with_ship(self.ship and change(self.ship)), fleet=fleet)

    def require_ship(self) -> Ship:
        """Return the ship's figures, or refuse if there are none yet."""
        if ship := self.vessel.ship:
            return ship
        if self.started:
            raise Refusal(
                "The ship has no figures yet. The referee gives them with `/ship edit`.", code="no_ship_figures"
            )
        raise Refusal("This channel has no ship yet. `/setup` makes one, or tries the sample.", code="no_ship")

    # Places. Wherever a world's id is expected, None means no world.

    @property
    def here(self) -> int | None:
        """Return the id of the world that the ship is at, or None."""
        return world.id if (world := self.vessel.visit.world) else None

    @property
    def place(self) -> Place | None:
        """Return the ship's world or, if it is at none, its hex if that is known."""
        return self.visit.world or self.visit.spot

    def place_of(self, thing: Character | Lot) -> int | None:
        """Return the id of the world where a character or a lot is: the ship's, unless it was left behind."""
        world = thing.left_at if isinstance(thing, Lot) else thing.place.world
        return self.here if world is None else world

    def is_here(self, thing: Character | Lot) -> bool:
        """Tell whether a character or a lot is at the same place as the ship."""
        return self.place_of(thing) == self.here and thing.where != "travelling"

    def world_name(self, world: int) -> str:
        return self.world_names.get(world, "this world")

    def at_world(self, world: int | None) -> str:
        """Return a phrase such as " at Regina", or "" for no world, so that a sentence reads well either way."""
        return "" if world is None else f" at {self.world_name(world)}"

    def at_this_world(self) -> str:
        return self.at_world(self.here)

    def with_world_name(self, world: World) -> "Campaign":
        """Remember a world's name, so that rules can print it from the world's id."""
        return replace(self, world_names=self.world_names | {world.id: world.label})

    def worlds_in_use(self) -> set[int]:
        """Return the ids of the worlds that the state refers to."""
        used = [self.here]
        used += [world for lot in self.cargo for world in (lot.left_at, lot.to)]
        used += [group.to for group in self.passengers]
        used += [account.world for account in self.accounts]
        used += [transfer.world for transfer in self.transfers]
        used += [raid.world for raid in self.raids]
        used += [job.to for job in self.jobs]
        used += [other.world for other in self.fleet]
        for member in self.crew:
            used += [member.place.world, *(record.world for record in member.records)]
            if member.case:
                used.append(member.case.world)
        return {world for world in used if world is not None}

    # People.

    @property
    def aboard(self) -> tuple[Character, ...]:
        """Return the characters who are aboard, leaving out stand-ins."""
        return _aboard(self.crew)

    @property
    @remembered
    def hands(self) -> tuple[Character, ...]:
        """Return those aboard who are conscious, and so can lend their skills."""
        return tuple(member for member in self.aboard if member.conscious)

    @property
    def in_cold_sleep(self) -> list[Character]:
        """List the characters who are in the ship's own low berths."""
        return [member for member in self.crew if member.where == "frozen"]

    @property
    def passenger_count(self) -> int:
        return sum(group.count for group in self.passengers)

    @property
    def first_referee(self) -> Person | None:
        return self.referees[0] if self.referees else None

    @property
    def is_played_alone(self) -> bool:
        """Tell whether the house rule solo is on, and one user is the whole table."""
        if self.house.solo == "off":
            return False
        users = [*self.referees, *self.pursers, *(member.player for member in self.crew)]
        return len({user.id for user in users if user}) == 1

    def is_referee(self, person: Person) -> bool:
        """Tell whether a user is a referee. Everybody is one until the campaign has started."""
        return not self.started or person.id in [referee.id for referee in self.referees]

    def character(self, id: int) -> Character:
        return next(member for member in self.crew if member.id == id)

    def with_character(self, character: Character) -> "Campaign":
        """Add a character to the crew, or replace the one that has their id."""
        return replace(self, crew=_put(self.crew, character))

    # The books.

    @property
    def open_books(self) -> Books | None:
        """Return the books if they are open, or else None."""
        return self.books if self.books and self.books.open else None

    @property
    def month(self) -> int:
        """Return the length of a month in days."""
        return int(self.house.month)

    def require_books(self, what: str = "That") -> Books:
        """Return the books, or refuse if they are not open. `what` names the thing that needs them."""
        if books := self.open_books:
            return books
        raise Refusal(
            f"{what} needs the ship's books to be open. The referee opens them with `/books open`.", code="books_closed"
        )

    def with_books(self, books: Books) -> "Campaign":
        return replace(self, books=books)

    def with_job(self, job: Job) -> "Campaign":
        """Add a job, or replace the one that has its id."""
        return replace(self, jobs=_put(self.jobs, job))

    # The campaign itself.

    @property
    def title(self) -> str:
        return f"the {self.name}'s campaign" if self.name else "this channel's campaign"

    def next_id(self) -> tuple["Campaign", int]:
        """Take a new id for a character, a lot or a world. Return the updated campaign, and the id."""
        limits.require_room(
            self.serial + 1, limits.IDS, "characters, lots and worlds in all its life", "Start a new one."
        )
        return replace(self, serial=self.serial + 1), self.serial + 1


Numbered = TypeVar("Numbered", bound=Character | Lot | Job)


@remembered_by_identity(most=512)
def _aboard(crew: tuple[Character, ...]) -> tuple[Character, ...]:
    return tuple(member for member in crew if member.where == "aboard" and not member.stand_in)


def _put(items: tuple[Numbered, ...], new: Numbered) -> tuple[Numbered, ...]:
    """Replace the item that has the same id as `new`, or else add `new` at the end."""
    for index, item in enumerate(items):
        if item.id == new.id:
            return (*items[:index], new, *items[index + 1 :])
    return (*items, new)
