"""Define the rows of the rulebooks' tables, and the tables that a referee has replaced."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, Len, MaxLen

from rules.basics import limits
from rules.state.gear import Listing
from rules.state.trade import Goods, Notation, Price, TradeClass
from rules.state.values import Credits, Law, Memo, Name, Tons


@dataclass(frozen=True)
class Rate:
    """Hold one row of the table of rates, such as a fare, a fee or a salary."""

    item: Name
    parsecs: Annotated[int, Interval(ge=1, le=limits.PARSECS)] | None  # None for any other distance
    credits: Price


@dataclass(frozen=True)
class TrafficRow:
    """Hold the dice for the passengers and freight lots that a world of one population offers."""

    population: Annotated[int, Interval(ge=0, le=10)]
    high: Notation = ""
    middle: Notation = ""
    low: Notation = ""
    major: Notation = ""
    minor: Notation = ""
    incidental: Notation = ""


@dataclass(frozen=True)
class DiceRow:
    """Hold one row of a later edition's table of traffic."""

    key: Name  # a throw's total, or a port
    dice: Annotated[tuple[Notation, ...], MaxLen(4)]  # in the order of the table's columns


@dataclass(frozen=True)
class ClassRow:
    """Define a trade class by the digits of a world's profile."""

    code: TradeClass
    name: Name
    digits: Annotated[tuple[Notation, ...], Len(7, 7)]  # for each from size to tech, such as "0-2 4 9+"; empty for any


@dataclass(frozen=True)
class PriceRow:
    """Hold the percents of the base price that one total of a price throw gives."""

    throw: Annotated[int, Interval(ge=-limits.TABLE_ROWS, le=limits.TABLE_ROWS)]
    purchase: Annotated[int, Interval(ge=1, le=limits.PERCENT)]
    sale: Annotated[int, Interval(ge=1, le=limits.PERCENT)]


@dataclass(frozen=True)
class ShipRow:
    """Hold the figures of one standard type of ship, in the order of the table's columns."""

    type: Name
    name: Name
    tons: Tons
    jump: int
    g: int
    streamlined: bool
    refiner: bool
    staterooms: int
    low_berths: int
    hold: Tons
    tank: Tons
    plant_tons: float  # of fuel in 28 days
    value: Credits
    payments: int


@dataclass(frozen=True)
class CareerRow:
    """Hold one entry of one of a career's tables, such as its throw to survive."""

    career: Name
    table: Name
    row: Name
    entry: Name


Prose = Annotated[str, MaxLen(limits.PROSE)]


@dataclass(frozen=True)
class StoryRow:
    """Hold one event or one twist, as its table's cells have it."""

    when: Name  # jump or port for an event; for a twist, the kind of job or "any"
    where: Memo
    title: Name
    text: Prose
    choice: Memo
    check: Memo
    success: Prose
    failure: Prose
    other_choice: Memo
    other: Prose


@dataclass(frozen=True)
class PatronRow:
    """Hold one patron, with the job that they offer."""

    kind: Literal["load", "people", "task"]
    where: Memo
    patron: Name
    job: Name
    reason: Prose
    size: Notation  # tons, people, or thousands of credits for a task
    banned_at: Law | None  # of a load
    ending: Prose  # told when the job is done


@dataclass(frozen=True)
class OwnTables:
    """Hold the tables that a referee has replaced. An empty one means that the standard table is used."""

    rates: Annotated[tuple[Rate, ...], MaxLen(limits.TABLE_ROWS)] = ()
    traffic: Annotated[tuple[TrafficRow, ...], MaxLen(limits.TABLE_ROWS)] = ()
    goods: Annotated[tuple[Goods, ...], MaxLen(limits.TABLE_ROWS)] = ()
    traffic_dice: Annotated[tuple[DiceRow, ...], MaxLen(limits.TABLE_ROWS)] = ()
    classes: Annotated[tuple[ClassRow, ...], MaxLen(limits.TABLE_ROWS)] = ()
    prices: Annotated[tuple[PriceRow, ...], MaxLen(limits.TABLE_ROWS)] = ()
    weapons: Annotated[tuple[Listing, ...], MaxLen(limits.TABLE_ROWS)] = ()
    armour: Annotated[tuple[Listing, ...], MaxLen(limits.TABLE_ROWS)] = ()
    gear: Annotated[tuple[Listing, ...], MaxLen(limits.TABLE_ROWS)] = ()
    patrons: Annotated[tuple[PatronRow, ...], MaxLen(limits.TABLE_ROWS)] = ()
    twists: Annotated[tuple[StoryRow, ...], MaxLen(limits.TABLE_ROWS)] = ()
    events: Annotated[tuple[StoryRow, ...], MaxLen(limits.TABLE_ROWS)] = ()
    careers: Annotated[tuple[CareerRow, ...], MaxLen(limits.CAREER_ROWS)] = ()
    ships: Annotated[tuple[ShipRow, ...], MaxLen(limits.TABLE_ROWS)] = ()
