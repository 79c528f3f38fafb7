"""Define the interface to everything that differs between the editions of Traveller.

Each edition has one module in `rules/editions/`, and one folder of tables. The rest of the rules ask
`editions.of(game)`, and never test an edition's name.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from rules.core.dice import Dice
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character
from rules.core.state.trade import Market, Traffic
from rules.core.state.vessel import Lot, Ship
from rules.core.state.world import World
from rules.core.steps import Throw


@dataclass(frozen=True)
class Design:
    """Describe a standard type of ship."""

    ship: Ship  # with the figures that every campaign needs
    tank: int  # tons of fuel. This and the fields below are applied when the books are opened
    plant: int  # the power plant's rating
    value: int
    payments: int  # on a new mortgage


@dataclass(frozen=True)
class Room:
    """Hold how many more passengers and tons the ship can take on."""

    staterooms: int
    high: int  # high passengers, limited by the number of stewards
    middle: int
    low: int
    tons: int


@dataclass(frozen=True)
class MeanLoad:
    """Hold the average numbers of passengers and tons in the best load for a destination."""

    high: float
    middle: float
    low: float
    tons: float


@dataclass(frozen=True)
class Selling:
    """Hold everything that affects the offer for a lot."""

    lot: Lot
    world: World | None
    seller: Character | None
    broker: int = 0  # the hired broker's skill; 0 for none


class Edition(ABC):
    """Define the rules that each edition must supply."""

    name: str  # of its module and of its folder of tables
    navigators_skill: str  # the skill that a new navigator is given
    checks_use_characteristics: bool  # a check adds its skill's usual characteristic, unless it names another

    # Ships and their bills.

    @property
    @abstractmethod
    def designs(self) -> Mapping[str, Design]:
        """Return the standard ships by their type codes."""

    @abstractmethod
    def salary(self, game: Campaign, member: Character) -> int:
        """Return what a character's roles pay each month."""

    @abstractmethod
    def overhaul_price(self, value: int) -> int | None:
        """Return the price of the yearly overhaul for a ship of this value, or None if the edition has none."""

    @abstractmethod
    def berthing(self, game: Campaign, world: World, days: int) -> int:
        """Return the fee for a stay in port."""

    # Passengers and freight.

    @abstractmethod
    def high_passengers(self, game: Campaign) -> int:
        """Return how many high passengers those aboard can look after."""

    @abstractmethod
    def throw_traffic(self, game: Campaign, scene: Scene, here: World, to: World) -> Traffic:
        """Throw the passengers and freight on offer for a destination."""

    @abstractmethod
    def mean_load(self, game: Campaign, here: World, to: World, room: Room) -> MeanLoad:
        """Work out what the best load for a destination would be on average."""

    # Speculative trade.

    @abstractmethod
    def throw_market(self, game: Campaign, scene: Scene) -> Market:
        """Throw what is for sale at the ship's world."""

    @abstractmethod
    def best_seller(self, game: Campaign) -> Character | None:
        """Return whoever aboard would get the best offers."""

    @abstractmethod
    def throw_offer(self, game: Campaign, dice: Dice, selling: Selling) -> tuple[Throw, int]:
        """Throw an offer for a lot. Return the throw, and the percent of the lot's value that it gives."""

    @abstractmethod
    def mean_offer(self, game: Campaign, selling: Selling) -> float:
        """Return the average of the percent that `throw_offer` gives."""


def of(game: Campaign) -> Edition:
    """Return the edition that a campaign plays."""
    return named("classic")


@cache
def named(name: str) -> Edition:
    """Load an edition by name. It is imported only when first needed, as its module imports the rules that call it."""
    edition: Edition = import_module(f"rules.editions.{name}").EDITION
    return edition
