"""Implement Classic Traveller, as in the 1981 books."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import ceil

from rules.core import chance, notation, roles
from rules.core.dice import Dice
from rules.core.editions import Design, Edition, MeanLoad, Room, Selling
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character
from rules.core.state.trade import Market, Traffic, TrafficRow
from rules.core.state.world import World
from rules.core.steps import Modifier, Throw, throw
from rules.money import rates
from rules.ship.designs import STANDARD
from rules.trade import classes, estimates, prices, tables, traffic
from rules.trade.traffic import TrafficDice

# fmt: off
DESIGNS = {
    #                           tank plant value        payments
    "S":  Design(STANDARD["S"],  40,  2,  29_430_000,  0),
    "A":  Design(STANDARD["A"],  30,  1,  37_080_000,  480),
    "A2": Design(STANDARD["A2"], 50,  1,  66_175_000,  480),
    "R":  Design(STANDARD["R"],  50,  1,  100_035_000, 480),
    "M":  Design(STANDARD["M"],  210, 3,  245_970_000, 480),
    "Y":  Design(STANDARD["Y"],  50,  1,  51_057_000,  0),
    "C":  Design(STANDARD["C"],  270, 3,  429_804_000, 0),
    "T":  Design(STANDARD["T"],  160, 4,  229_590_000, 0),
}
# fmt: on
PERCENT_A_LEVEL = 10  # more salary, for each level of skill above 1
TWO_ROLES_PERCENT = 75  # of both salaries together
OVERHAUL_PART = Fraction(1, 1_000)  # of the ship's value
PORTS_WITH_A_FEE = "ABCDE"
FREE_DAYS = 6  # that the basic fee for berthing covers
HIGH_A_STEWARD = 8  # high passengers that one steward can look after
SMALL, LARGE = 4, 8  # a destination's population lowers traffic up to SMALL, and raises it from LARGE
THIN, CROWDED = 5, 9  # a market's population shifts the goods throw down up to THIN, and up from CROWDED
# The percent of the base price that each total of a price throw gives.
PERCENT = dict(zip(range(2, 16), (40, 50, 70, 80, 90, 100, 110, 120, 130, 150, 170, 200, 300, 400), strict=True))


class Classic(Edition):
    """Supply Classic Traveller's ships, bills, traffic and trade."""

    name = "classic"
    navigators_skill = "Navigation"
    checks_use_characteristics = False

    @property
    def designs(self) -> dict[str, Design]:
        return DESIGNS

    def salary(self, game: Campaign, member: Character) -> int:
        levels = {role: roles.level(member, role) or 0 for role in member.roles if role in roles.USUAL}
        hundredths = sum(
            rates.price(game, role.capitalize()) * (100 + PERCENT_A_LEVEL * max(level - 1, 0))
            for role, level in levels.items()
        )
        return ceil(Fraction(hundredths * (TWO_ROLES_PERCENT if len(levels) > 1 else 100), 100 * 100))

    def overhaul_price(self, value: int) -> int | None:
        return ceil(value * OVERHAUL_PART)

    def berthing(self, game: Campaign, world: World, days: int) -> int:
        if world.port not in PORTS_WITH_A_FEE:
            return 0
        return rates.price(game, "Berthing") + rates.price(game, "Berthing day") * max(days - FREE_DAYS, 0)

    def high_passengers(self, game: Campaign) -> int:
        return HIGH_A_STEWARD * sum("steward" in member.roles for member in game.aboard)

    def throw_traffic(self, game: Campaign, scene: Scene, here: World, to: World) -> Traffic:
        cells = _traffic_cells(game, here, to)
        numbers = {
            size: traffic.throw_count(scene, cells.get(size), f"{size.capitalize()} lots") for size in traffic.LOT_TONS
        }
        lots = traffic.throw_lots(scene, numbers)
        high, middle, low = (
            traffic.throw_count(scene, cells.get(kind), kind.capitalize()) for kind in tables.PASSENGER_COLUMNS
        )
        scene.cite("traffic")
        return Traffic(to=to.id, lapses=game.day + traffic.STANDS, high=high, middle=middle, low=low, lots=lots)

    def mean_load(self, game: Campaign, here: World, to: World, room: Room) -> MeanLoad:
        return estimates.mean_load(_traffic_cells(game, here, to), room)

    def throw_market(self, game: Campaign, scene: Scene) -> Market:
        population = game.world.population if game.world else None
        shift = 0
        if population is not None and not THIN < population < CROWDED:
            shift = 1 if population >= CROWDED else -1
        thrown = scene.throw(f"Goods (D66, first die {shift:+})" if shift else "Goods (D66)")
        d66 = 10 * min(max(thrown.faces[0] + shift, 1), 6) + thrown.faces[1]
        goods = next((row for row in tables.goods(game) if row.d66 == d66), None)
        scene.show_behind_why(replace(thrown, worth=d66, verdict=goods.name if goods else "nothing"))
        scene.cite("market")
        if not goods:
            return Market(game.day + prices.STANDS)
        units = max(scene.show_behind_why(notation.read(goods.quantity).throw(scene.dice, "Quantity")).total, 0)
        thrown, percent = _throw_price(scene.dice, "Price throw", *classes.modifiers_at(game.world, goods.purchase))
        scene.show_behind_why(thrown)
        return Market(game.day + prices.STANDS, goods, units, percent)

    def best_seller(self, game: Campaign) -> Character | None:
        return max(game.aboard, key=_selling_skill, default=None)

    def throw_offer(self, game: Campaign, dice: Dice, selling: Selling) -> tuple[Throw, int]:
        return _throw_price(dice, "Offer", *_offer_modifiers(selling))

    def mean_offer(self, game: Campaign, selling: Selling) -> float:
        return _mean_percent(sum(value for _, value in _offer_modifiers(selling)))


EDITION = Classic()


def _traffic_cells(game: Campaign, here: World, to: World) -> dict[str, TrafficDice]:
    """Return the dice and modifiers for each column of the traffic table, leaving out any that is empty or barred."""
    population = min(here.population or 0, tables.POPULATIONS[-1])
    row = next((row for row in tables.traffic(game) if row.population == population), TrafficRow(population))
    small = to.population is not None and to.population <= SMALL
    large = to.population is not None and to.population >= LARGE
    tech = ("tech", 0 if here.tech is None or to.tech is None else here.tech - to.tech)
    for_passengers = _modifiers_that_apply(
        ("population", -3, small), ("population", 3, large), ("amber", -6, to.amber), ("red", -12, to.red)
    )
    for_freight = _modifiers_that_apply(("population", -4, small), ("population", 1, large))
    modifiers = dict.fromkeys(tables.FREIGHT_COLUMNS, for_freight) | dict.fromkeys(
        tables.PASSENGER_COLUMNS, for_passengers
    )
    return {
        column: TrafficDice(notation.read(getattr(row, column)), (*modifiers[column], tech))
        for column in modifiers
        if getattr(row, column) and column not in _barred_columns(to)
    }


def _modifiers_that_apply(*modifiers: tuple[str, int, bool]) -> tuple[Modifier, ...]:
    """Return the name and value of each modifier whose condition is true."""
    return tuple((name, value) for name, value, applies in modifiers if applies)


def _barred_columns(to: World) -> tuple[str, ...]:
    """Return the columns of the traffic table that a destination's travel zone rules out."""
    if to.red:
        return ("middle", "low", *tables.FREIGHT_COLUMNS)
    return ("major",) if to.amber else ()


def _throw_price(dice: Dice, label: str, *modifiers: Modifier) -> tuple[Throw, int]:
    """Throw a price. Return the throw, and the percent of the base price that it gives."""
    thrown = throw(dice, label, *modifiers)
    percent = PERCENT[min(max(thrown.total, min(PERCENT)), max(PERCENT))]
    return thrown.meaning(f"{percent}% of base"), percent


@lru_cache(maxsize=256)
def _mean_percent(modifier: int) -> float:
    """Return the average percent of the base price that a price throw gives with this modifier."""
    return chance.mean(chance.outcomes(lambda dice: _throw_price(dice, "", ("", modifier))[1]))


def _selling_skill(member: Character) -> int:
    return max(member.admin, member.bribery)


def _offer_modifiers(selling: Selling) -> list[Modifier]:
    lot, seller = selling.lot, selling.seller
    found = classes.modifiers_at(selling.world, lot.purchase.resale if lot.purchase else ())
    found.append(("broker", selling.broker))
    if seller:
        skill = "Admin" if seller.admin >= seller.bribery else "Bribery"
        found.append((f"{seller.name}'s {skill}", _selling_skill(seller)))
    return found
