"""Define what an edition supplies to each subject: people, the upkeep of ships, traffic and markets."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from types import MappingProxyType

from rules.basics import limits
from rules.dice.sources import Dice
from rules.dice.throws import Modifier, Throw
from rules.engine.scene import Scene
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.table_rows import ClassRow
from rules.state.trade import Goods, Market, TradeClass, Traffic
from rules.state.vessel import Design, Lot, PassengerClass
from rules.state.world import World


@dataclass(frozen=True)
class ShipType:
    """Describe a standard type of ship."""

    design: Design  # with the figures that every campaign needs
    tank: int  # tons of fuel. This and the fields below are applied when the books are opened
    plant: int | None  # the power plant's rating
    value: int
    payments: int  # on a new mortgage
    plant_tons: float | None = None  # the fuel that the plant burns in 28 days, in place of a rating


@dataclass(frozen=True)
class Room:
    """Hold how many more passengers and tons the ship can take on."""

    staterooms: int
    high: int  # high passengers, limited by the number of stewards
    middle: tuple[int, ...]  # for each number of high passengers who are taken first, from none
    low: int
    tons: int  # of freight
    basic: int = 0
    spare_beds: int = 0  # in a stateroom that one basic passenger has alone
    hold: int = 0  # the free tons, which mail and freight share
    takes_mail: bool = True


@dataclass(frozen=True)
class MeanLoad:
    """Hold the average numbers of passengers and tons in the best load for a destination."""

    high: float
    middle: float
    low: float
    tons: float
    basic: float = 0
    mail: float = 0  # containers


@dataclass(frozen=True)
class Selling:
    """Hold what affects the offer for a lot, besides the world."""

    lot: Lot
    seller: Character | None = None  # None for whoever aboard would do best
    broker: int = 0  # the hired broker's skill; 0 for none


class PeopleRules:
    """Supply the rules for characters and their checks."""

    navigators_skill: str  # the skill that a new navigator is given
    bribery_skills: tuple[str, ...]  # the law reads the best of these
    checks_use_characteristics: bool  # a check adds its skill's usual characteristic, unless it names another
    heals_an_effect = 2  # the points that each of a medic's Effect heals
    surgery_harm = 0  # the damage of a failed surgery, besides the amount by which it failed
    study_period: int | None = None  # the weeks that earn a throw to learn; None if weeks alone give a level
    initiative_scores: tuple[str, ...] = ("DEX",)  # the best of these counts
    adds_strength_in_melee = False  # to the damage
    crew_know_every_weapon = False  # so they are never below level 0 with one
    fights_by_its_own_rules = True
    career_skills: Mapping[str, str] = MappingProxyType({})  # its nearest skill, for each of the careers' that it lacks

    def dodge(self, member: Character) -> int:
        """Return what a dodge takes off an attack, before any parry."""
        return 1

    def modifier(self, score: int) -> int:
        """Return the modifier of a characteristic: -3 at 0, and then one more for each 3 points, from -2 up to +3."""
        return -3 if score == 0 else min(score // 3 - 2, 3)


class UpkeepRules(ABC):
    """Supply the standard ships and their bills."""

    raise_a_level: int  # the percent more salary, for each level of skill above 1
    buys_cheapest_fuel: bool  # a ship that is safe on unrefined fuel takes that where it is cheaper
    unrefined_fuel_at: str = "ABCD"  # the starports that sell it
    bills_empty_low_berths = False  # flat life support counts every low berth, and not only those in use
    overhaul_part: Fraction  # of the ship's value, once a year; 0 if there is no overhaul
    maintenance_part: Fraction  # of the ship's value, each month

    @abstractmethod
    def designs(self, game: Campaign) -> Mapping[str, ShipType]:
        """Return the standard ships by their type codes."""

    @abstractmethod
    def mean_berthing(self, game: Campaign, world: World, days: int) -> int:
        """Return the fee for a stay in port, or its average if it is thrown."""

    def berthing_range(self, game: Campaign, world: World, days: int) -> tuple[int, int]:
        """Return the lowest and the highest fee for a stay."""
        fee = self.mean_berthing(game, world, days)
        return fee, fee

    def berthing(self, game: Campaign, scene: Scene, world: World, days: int) -> int:
        """Return the fee for a stay that is ending, throwing for it if the edition does."""
        return self.mean_berthing(game, world, days)


class TrafficRules(ABC):
    """Supply the rules for passengers and freight."""

    passages: tuple[PassengerClass, ...]  # the classes that pay a fare, in the order of loading
    unknown_distance: int | None  # the parsecs that an unknown distance counts as
    traffic_needs_population: bool  # there is none at a world whose population is unknown
    stewards_rule: str  # says what high passengers need, and how to provide it
    waking_on: int  # the throw that someone in a low berth needs to survive

    @abstractmethod
    def waking_modifiers(self, game: Campaign) -> Sequence[Modifier]:
        """List the modifiers of a throw to wake from a low berth."""

    @abstractmethod
    def high_passengers(self, game: Campaign, middle: int) -> int:
        """Return how many high passengers those aboard can look after, beside this many middle ones."""

    def middle_passengers(self, game: Campaign, high: int) -> int:
        """Return how many middle passengers those aboard can look after, beside this many high ones."""
        return limits.HEADS

    @abstractmethod
    def throw_traffic(self, game: Campaign, scene: Scene, here: World, to: World) -> Traffic:
        """Throw the passengers, freight and mail on offer for a destination."""

    @abstractmethod
    def mean_loads(self, game: Campaign, here: World, worlds: Sequence[World], room: Room) -> list[MeanLoad]:
        """Work out what the best load for each of these destinations would be on average."""


class MarketRules(ABC):
    """Supply the rules for speculative trade."""

    part_percent: int  # of the usual price, for buying only a part of what is on offer
    has_a_black_market: bool
    sells_by_the_row: bool  # a lot keeps its row of the table of goods, and a typed lot of that name takes it
    ruling_on_offers: str  # the key in the manual of the ruling that an offer rests on

    def best_broker(self, game: Campaign) -> int:
        """Return the highest level of broker who can be hired here."""
        return limits.BROKER

    @abstractmethod
    def goods(self, game: Campaign) -> tuple[Goods, ...]:
        """Return the rows of the table of goods."""

    @abstractmethod
    def classes(self, game: Campaign) -> tuple[ClassRow, ...]:
        """Return the rows that define the trade classes."""

    @abstractmethod
    def throw_market(self, game: Campaign, scene: Scene, black: bool) -> list[Market] | None:
        """Throw what is for sale at the ship's world. Return None if nobody is selling."""

    @abstractmethod
    def throw_offer(self, game: Campaign, dice: Dice, selling: Selling) -> tuple[Throw, int]:
        """Throw an offer for a lot here. Return the throw, and the percent of the lot's value that it gives."""

    @abstractmethod
    def mean_offers(self, game: Campaign, selling: Selling, at: Sequence[Mapping[TradeClass, str]]) -> list[float]:
        """Return the average percent that `throw_offer` would give at worlds that have these classes."""

    @abstractmethod
    def show(self, game: Campaign, scene: Scene, nearby: Sequence[World], black: bool) -> Campaign:
        """Show a market, throwing it first if need be. `nearby` has the worlds where its goods could be sold next."""

    @abstractmethod
    def buy(self, game: Campaign, scene: Scene, goods: str | None, units: int | None) -> Campaign:
        """Buy at the market's own price. With no `units`, buy as many as the hold and the purse allow."""
