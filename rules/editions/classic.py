"""Implement Classic Traveller, as in the 1981 books."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from operator import itemgetter

from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.dice import chance, notation
from rules.dice.sources import Dice
from rules.dice.throws import Modifier, Throw, throw
from rules.engine.edition_parts import (
    MarketRules,
    MeanLoad,
    PeopleRules,
    Room,
    Selling,
    ShipType,
    TrafficRules,
    UpkeepRules,
)
from rules.engine.editions import Edition, Sample
from rules.engine.scene import Scene
from rules.money import berthing, rates
from rules.ship import designs
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.table_rows import ClassRow, TrafficRow
from rules.state.trade import Goods, Market, Traffic
from rules.state.world import World
from rules.trade import classes, estimates, prices, trade_tables, traffic, weekly_lot
from rules.trade.classes import Classes
from rules.trade.traffic import TrafficDice

# fmt: off
# Each trade class, with the digits of a profile that it needs. The later classes serve a referee's own table of goods.
CLASSES = (
    #                                   size   air          water   people govt   law  tech
    ClassRow("A",  "agricultural",     ("",    "4-9",       "4-8",  "5-7", "",    "",  "")),
    ClassRow("NA", "non-agricultural", ("",    "0-3",       "0-3",  "6+",  "",    "",  "")),
    ClassRow("I",  "industrial",       ("",    "0-2 4 7 9", "",     "9+",  "",    "",  "")),
    ClassRow("NI", "non-industrial",   ("",    "",          "",     "0-6", "",    "",  "")),
    ClassRow("R",  "rich",             ("",    "6 8",       "",     "6-8", "4-9", "",  "")),
    ClassRow("P",  "poor",             ("",    "2-5",       "0-3",  "",    "",    "",  "")),
    ClassRow("As", "asteroid",         ("0",   "0",         "0",    "",    "",    "",  "")),
    ClassRow("Ba", "barren",           ("",    "",          "",     "0",   "0",   "0", "")),
    ClassRow("De", "desert",           ("",    "2-9",       "0",    "",    "",    "",  "")),
    ClassRow("Fl", "fluid oceans",     ("",    "10+",       "1+",   "",    "",    "",  "")),
    ClassRow("Ga", "garden",           ("6-8", "5 6 8",     "5-7",  "",    "",    "",  "")),
    ClassRow("Hi", "high population",  ("",    "",          "",     "9+",  "",    "",  "")),
    ClassRow("Ht", "high tech",        ("",    "",          "",     "",    "",    "",  "12+")),
    ClassRow("Ic", "ice-capped",       ("",    "0-1",       "1+",   "",    "",    "",  "")),
    ClassRow("Lo", "low population",   ("",    "",          "",     "1-3", "",    "",  "")),
    ClassRow("Lt", "low tech",         ("",    "",          "",     "1+",  "",    "",  "0-5")),
    ClassRow("Va", "vacuum",           ("",    "0",         "",     "",    "",    "",  "")),
    ClassRow("Wa", "water world",      ("",    "3-9 13+",   "10+",  "",    "",    "",  "")),
)
# fmt: on
GOOD_MEDIC = 2  # the level that helps someone to wake from a low berth
HIGH_A_STEWARD = 8  # high passengers that one steward can look after
SMALL, LARGE = 4, 8  # a destination's population lowers traffic up to SMALL, and raises it from LARGE
THIN, CROWDED = 5, 9  # a market's population shifts the goods throw down up to THIN, and up from CROWDED
# The percent of the base price that each total of a price throw gives.
PERCENT = dict(zip(range(2, 16), (40, 50, 70, 80, 90, 100, 110, 120, 130, 150, 170, 200, 300, 400), strict=True))


class ClassicPeople(PeopleRules):
    """Supply Classic's skills and modifiers."""

    navigators_skill = "Navigation"
    bribery_skills = ("Bribery",)
    checks_use_characteristics = False
    crew_know_every_weapon = True
    fights_by_its_own_rules = False


class ClassicUpkeep(UpkeepRules):
    """Supply Classic's berthing and other bills."""

    raise_a_level = 10
    buys_cheapest_fuel = False
    overhaul_part, maintenance_part = Fraction(1, 1_000), Fraction(0)

    def designs(self, game: Campaign) -> dict[str, ShipType]:
        return designs.CLASSIC

    def mean_berthing(self, game: Campaign, world: World, days: int) -> int:
        return berthing.by_the_day(game, world, days)


class ClassicTraffic(TrafficRules):
    """Supply Classic's passengers and freight."""

    passages = ("high", "middle", "low")
    unknown_distance = None
    traffic_needs_population = True
    stewards_rule = "High passengers need a steward aboard. `/crew edit` gives the role."
    waking_on = 5

    def waking_modifiers(self, game: Campaign) -> list[Modifier]:
        return [("medic", int(any((member.level_in("Medic") or 0) >= GOOD_MEDIC for member in game.hands)))]

    def high_passengers(self, game: Campaign, middle: int) -> int:
        return HIGH_A_STEWARD * sum("steward" in member.roles for member in game.hands)

    def throw_traffic(self, game: Campaign, scene: Scene, here: World, to: World) -> Traffic:
        cells = _traffic_cells(game, here, to)
        numbers = {
            size: traffic.throw_count(scene, cells.get(size), f"{size.capitalize()} lots") for size in traffic.LOT_TONS
        }
        lots = traffic.throw_lots(scene, numbers)
        high, middle, low = (
            traffic.throw_count(scene, cells.get(kind), kind.capitalize()) for kind in trade_tables.PASSENGER_COLUMNS
        )
        scene.cite("traffic")
        return Traffic(to.id, game.day + traffic.STANDS, high, middle, low, lots, mail=traffic.mail_for_guns(game))

    def mean_loads(self, game: Campaign, here: World, worlds: Sequence[World], room: Room) -> list[MeanLoad]:
        mail = traffic.mail_for_guns(game)
        return [estimates.mean_load(estimates.of_cells(_traffic_cells(game, here, to), mail), room) for to in worlds]


class ClassicMarket(MarketRules):
    """Supply Classic's markets and price throws."""

    part_percent = 101
    has_a_black_market = sells_by_the_row = False
    ruling_on_offers = "selling"

    def goods(self, game: Campaign) -> tuple[Goods, ...]:
        return trade_tables.WEEKLY_LOTS.in_force(game)

    def classes(self, game: Campaign) -> tuple[ClassRow, ...]:
        return CLASSES

    def throw_market(self, game: Campaign, scene: Scene, black: bool) -> list[Market] | None:
        population = game.world.population if game.world else None
        shift = 0
        if population is not None and not THIN < population < CROWDED:
            shift = 1 if population >= CROWDED else -1
        thrown = scene.throw(f"Goods (D66, first die {shift:+})" if shift else "Goods (D66)")
        d66 = 10 * min(max(thrown.faces[0] + shift, 1), 6) + thrown.faces[1]
        goods = next((row for row in self.goods(game) if row.d66 == d66), None)
        scene.show_behind_why(replace(thrown, worth=d66, verdict=goods.name if goods else "nothing"))
        scene.cite("market")
        if not goods:
            return None
        units = max(scene.show_behind_why(notation.read(goods.quantity).throw(scene.dice, "Quantity")).total, 0)
        modifiers = classes.modifiers_in(classes.of(CLASSES, game.world), goods.purchase)
        thrown, percent = _throw_price(scene.dice, "Price throw", *modifiers)
        scene.show_behind_why(thrown)
        return [Market(game.day + prices.STANDS, goods, units, percent)]

    def throw_offer(self, game: Campaign, dice: Dice, selling: Selling) -> tuple[Throw, int]:
        return _throw_price(dice, "Offer", *_offer_modifiers(game, selling, classes.of(CLASSES, game.world)))

    def mean_offers(self, game: Campaign, selling: Selling, at: Sequence[Classes]) -> list[float]:
        return [_mean_percent(sum(value for _, value in _offer_modifiers(game, selling, each))) for each in at]

    def show(self, game: Campaign, scene: Scene, nearby: Sequence[World], black: bool) -> Campaign:
        if black:
            raise Refusal(
                "Classic Traveller has no black market. The referee can enter such a deal with `/trade buy price:`.",
                code="wrong_edition",
            )
        return weekly_lot.show(game, scene, nearby)

    def buy(self, game: Campaign, scene: Scene, goods: str | None, units: int | None) -> Campaign:
        if goods is not None:
            raise Refusal(
                "A deal of your own needs both `goods` and `price`. Leave both out to buy from the market.",
                code="missing_option",
            )
        return weekly_lot.buy(game, scene, units)


EDITION = Edition(
    name="classic",
    title="Classic Traveller",
    about="The 1981 books: one lot of goods a week, and a yearly overhaul",
    turnaround="0",
    sample=Sample(150_000, (("Crystals", 6, 96_000), ("Liquor", 10, 70_000), ("Firearms", 2, 42_000)), False),
    tables=(rates.table("classic"), trade_tables.TRAFFIC_BY_POPULATION, trade_tables.WEEKLY_LOTS),
    people=ClassicPeople(),
    upkeep=ClassicUpkeep(),
    traffic=ClassicTraffic(),
    market=ClassicMarket(),
)


def _traffic_cells(game: Campaign, here: World, to: World) -> dict[str, TrafficDice]:
    """Return the dice and modifiers for each column of the traffic table, leaving out any that is empty or barred."""
    population = min(here.population or 0, trade_tables.POPULATIONS[-1])
    row = next(
        (row for row in trade_tables.TRAFFIC_BY_POPULATION.in_force(game) if row.population == population),
        TrafficRow(population),
    )
    small = to.population is not None and to.population <= SMALL
    large = to.population is not None and to.population >= LARGE
    tech = ("tech", 0 if here.tech is None or to.tech is None else here.tech - to.tech)
    for_passengers = _modifiers_that_apply(
        ("population", -3, small), ("population", 3, large), ("amber", -6, to.amber), ("red", -12, to.red)
    )
    for_freight = _modifiers_that_apply(("population", -4, small), ("population", 1, large))
    modifiers = dict.fromkeys(trade_tables.FREIGHT_COLUMNS, for_freight) | dict.fromkeys(
        trade_tables.PASSENGER_COLUMNS, for_passengers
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
        return ("middle", "low", *trade_tables.FREIGHT_COLUMNS)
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


def _selling_skill(member: Character) -> Modifier:
    """Return the higher of a character's Admin and Bribery."""
    skills = [(f"{member.name}'s {skill}", member.level_in(skill) or 0) for skill in ("Admin", "Bribery")]
    return max(skills, key=itemgetter(1))


def _offer_modifiers(game: Campaign, selling: Selling, at: Classes) -> list[Modifier]:
    lot, sellers = selling.lot, [selling.seller] if selling.seller else game.hands
    found = classes.modifiers_in(at, lot.purchase.resale if lot.purchase else ())
    return [*found, ("broker", selling.broker), max(map(_selling_skill, sellers), key=itemgetter(1), default=("", 0))]
