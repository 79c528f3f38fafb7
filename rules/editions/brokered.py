"""Implement what Mongoose Traveller and Cepheus Engine share: their bills, and markets where skill sets the price."""

from abc import abstractmethod
from bisect import bisect
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from operator import attrgetter, itemgetter

from rules.basics import limits
from rules.basics.records import remembered_by_identity
from rules.dice import chance, notation
from rules.dice.sources import Dice
from rules.dice.throws import Modifier, Throw, throw
from rules.engine import editions
from rules.engine.edition_parts import MarketRules, Selling, ShipType, UpkeepRules
from rules.engine.scene import Scene
from rules.engine.tables import AnyTable
from rules.money import rates
from rules.people import skill_checks
from rules.ship import designs, ship_table
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.table_rows import ClassRow, PriceRow
from rules.state.trade import ClassModifiers, Goods, Market, TradeClass
from rules.state.vessel import Lot
from rules.state.world import World
from rules.trade import classes, prices, suppliers, trade_tables
from rules.trade.classes import Classes

SUPPLIER_ON = 8
SUPPLIER_BY_PORT = {"A": 6, "B": 4, "C": 2}
FIRST_ILLEGAL_ROW = 61


class BrokeredUpkeep(UpkeepRules):
    """Supply the bills that both editions have."""

    raise_a_level = 0
    buys_cheapest_fuel = True
    overhaul_part, maintenance_part = Fraction(0), Fraction(1, 12_000)

    def designs(self, game: Campaign) -> dict[str, ShipType]:
        return designs.CLASSIC | {row.type: ship_table.design(row) for row in ship_table.TABLE.in_force(game)}


class BrokeredMarket(MarketRules):
    """Supply markets that have suppliers, a black market and the Broker skill."""

    part_percent = 100
    has_a_black_market = sells_by_the_row = True
    ruling_on_offers = "buyers"
    price_dice: int
    price_characteristics: tuple[str, ...]  # the best of these counts, with the skill
    skill_for_illegal_goods: str
    other_broker: int  # the modifier for the other side's skill

    @abstractmethod
    def extra_goods(self, game: Campaign, scene: Scene) -> int:
        """Return how many goods the ordinary market has by chance, throwing for that if the edition does."""

    def quantity_modifier(self, game: Campaign) -> int:
        """Return what is added to the dice of each quantity at this world, before they are multiplied."""
        return 0

    def goods(self, game: Campaign) -> tuple[Goods, ...]:
        return trade_tables.STOCKED_GOODS.in_force(game)

    def classes(self, game: Campaign) -> tuple[ClassRow, ...]:
        return classes.TABLE.in_force(game)

    def throw_market(self, game: Campaign, scene: Scene, black: bool) -> list[Market] | None:
        port = game.world.port if game.world else ""
        skill = skill_checks.crews_best(game, ("Streetwise" if black else "Broker",), ("EDU", "SOC"))
        search = scene.throw("Finding a supplier", skill, (f"port {port}", SUPPLIER_BY_PORT.get(port, 0)))
        if not scene.show_behind_why(search.at_least(SUPPLIER_ON, "found", "nobody")).passed:
            return None
        here, rows = classes.of(self.classes(game), game.world), self.goods(game)
        extra = [_throw_extra_goods(scene, rows) for _ in range(0 if black else self.extra_goods(game, scene))]
        modifier, stock = self.quantity_modifier(game), []
        for row in rows:
            times = extra.count(row.d66 or 0) + (is_illegal(row) == black and _is_sold_at(row, here))
            if times and (tons := sum([_throw_quantity(scene, row, modifier) for _ in range(times)])):
                stock.append(self._throw_price(game, scene, row, min(tons, limits.UNITS), here))
        return stock

    def _throw_price(self, game: Campaign, scene: Scene, goods: Goods, tons: int, here: Classes) -> Market:
        """Throw the price of goods, and return the offer of these tons of them."""
        modifiers = self._skill(game, goods), *_for_and_against(here, goods.purchase, goods.resale)
        thrown = self.price_throw(scene.dice, f"{goods.name}, price", modifiers)
        percent = _row(trade_tables.PRICES.in_force(game), thrown.total).purchase
        scene.show_behind_why(thrown.meaning(f"{percent}% of base"))
        return Market(game.day + prices.STANDS, goods, tons, percent)

    def _skill(self, game: Campaign, goods: Goods | None, seller: Character | None = None) -> Modifier:
        """Return the best that the crew, or else the seller, bring to a price throw."""
        skill = self.skill_for_illegal_goods if goods and is_illegal(goods) else "Broker"
        if seller:
            return skill_checks.best_of(seller, editions.of(game), (skill,), self.price_characteristics)
        return skill_checks.crews_best(game, (skill,), self.price_characteristics)

    def price_throw(self, dice: Dice, label: str, modifiers: Sequence[Modifier]) -> Throw:
        """Throw for a price, to buy or to sell."""
        return throw(dice, label, *modifiers, ("their broker", self.other_broker), count=self.price_dice)

    def _seller(self, game: Campaign, selling: Selling) -> Modifier:
        """Return the skill that sells a lot. A hired broker's level replaces the crew's."""
        if selling.broker:
            return "hired broker", selling.broker
        return self._skill(game, selling.lot.goods, selling.seller)

    def throw_offer(self, game: Campaign, dice: Dice, selling: Selling) -> tuple[Throw, int]:
        by_class = _for_and_against(classes.of(self.classes(game), game.world), *_class_modifiers(selling.lot))
        thrown = self.price_throw(dice, "Offer", (self._seller(game, selling), *by_class))
        percent = _row(trade_tables.PRICES.in_force(game), thrown.total).sale
        return thrown.meaning(f"{percent}% of base"), percent

    def mean_offers(self, game: Campaign, selling: Selling, at: Sequence[Classes]) -> list[float]:
        skill = self._seller(game, selling)[1]
        mean_sale, wanted = _mean_sale(self, trade_tables.PRICES.in_force(game)), _class_modifiers(selling.lot)
        return [mean_sale(skill + _sum_for_and_against(tuple(each), *wanted)) for each in at]

    def show(self, game: Campaign, scene: Scene, nearby: Sequence[World], black: bool) -> Campaign:
        return suppliers.show(game, scene, nearby, black)

    def buy(self, game: Campaign, scene: Scene, goods: str | None, units: int | None) -> Campaign:
        return suppliers.buy(game, scene, goods, units)


def tables_of(edition: str, traffic: AnyTable) -> Sequence[AnyTable]:
    """List the tables in an edition's folder."""
    return (
        rates.table(edition),
        traffic,
        trade_tables.STOCKED_GOODS,
        classes.TABLE,
        trade_tables.PRICES,
        ship_table.TABLE,
    )


def is_illegal(goods: Goods) -> bool:
    """Tell whether goods are those of the black market."""
    return (goods.d66 or 0) >= FIRST_ILLEGAL_ROW


def _is_sold_at(goods: Goods, here: Classes) -> bool:
    return "All" in goods.sold_at or not here.keys().isdisjoint(goods.sold_at)


def _throw_extra_goods(scene: Scene, rows: tuple[Goods, ...]) -> int:
    """Throw D66 for legal goods, throwing the first die again while it shows 6. Return the result."""
    faces = scene.dice.roll(1)
    while faces[-1] == 6:
        faces += scene.dice.roll(1)
    faces += scene.dice.roll(1)
    d66 = 10 * faces[-2] + faces[-1]
    found = next((row.name for row in rows if row.d66 == d66), "nothing")
    scene.show_behind_why(Throw("Extra goods (D66)", faces, worth=d66, verdict=found))
    return d66


def _throw_quantity(scene: Scene, goods: Goods, modifier: int) -> int:
    """Throw the tons of goods. The modifier goes on the dice before they are multiplied, and those stop at 0."""
    formula = notation.read(goods.quantity)
    by_population = ("population", modifier * formula.dice[0].times if formula.dice else 0)
    thrown = formula.throw(scene.dice, f"{goods.name}, tons", by_population)
    tons = max(thrown.total, 0)
    scene.show_behind_why(thrown if tons else thrown.meaning("none"))
    return tons


def _for_and_against(at: Classes, helping: ClassModifiers, hindering: ClassModifiers) -> list[Modifier]:
    """Return the largest helping modifier that fits a world, and the opposite of the largest hindering one."""
    best, (name, worst) = (
        max(classes.modifiers_in(at, each), key=itemgetter(1), default=("", 0)) for each in (helping, hindering)
    )
    return [best, (name, -worst)]


def _class_modifiers(lot: Lot) -> tuple[ClassModifiers, ClassModifiers]:
    """Return what helps a lot's sale, and what hinders it. One that was bought under Classic has only the first."""
    if lot.goods:
        return lot.goods.resale, lot.goods.purchase
    return lot.purchase.resale if lot.purchase else (), ()


@lru_cache(maxsize=4096)
def _sum_for_and_against(at: tuple[TradeClass, ...], helping: ClassModifiers, hindering: ClassModifiers) -> int:
    return sum(value for _, value in _for_and_against(dict.fromkeys(at, ""), helping, hindering))


def _row(rows: tuple[PriceRow, ...], total: int) -> PriceRow:
    """Return the row for a price throw, holding its total to the table."""
    in_order = _in_order(rows)
    return in_order[max(bisect(in_order, total, key=attrgetter("throw")) - 1, 0)]


@remembered_by_identity(most=32)
def _in_order(rows: tuple[PriceRow, ...]) -> list[PriceRow]:
    return sorted(rows, key=attrgetter("throw"))


@remembered_by_identity(most=32)
def _mean_sale(edition: BrokeredMarket, rows: tuple[PriceRow, ...]) -> Callable[[int], float]:
    """Return a function that gives the average percent of the base price that an offer makes with a modifier."""

    @cache
    def with_modifier(modifier: int) -> float:
        return chance.mean(
            chance.outcomes(lambda dice: _row(rows, edition.price_throw(dice, "", [("", modifier)]).total).sale)
        )

    return with_modifier
