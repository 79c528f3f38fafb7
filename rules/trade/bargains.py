"""Work out the profit that goods on offer can be expected to make at a world in range, and rank them by it.

A lot that is impounded here or blocked there counts as bringing in nothing.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.basics import formatting
from rules.basics.records import Remembers, quick, remembered, remembered_by_identity, replace
from rules.engine import editions
from rules.engine.edition_parts import Selling
from rules.law import advice
from rules.law.odds import Prospect
from rules.ship import cargo
from rules.state.campaign import Campaign, HouseRules
from rules.state.people import Character
from rules.state.table_rows import OwnTables
from rules.state.trade import Goods, Market
from rules.state.vessel import Lot, Vessel, Visit
from rules.state.world import World
from rules.trade import classes, purchases
from rules.trade.classes import Classes

Checks = tuple[Prospect, ...]


@quick
class Bargain(Remembers):
    """Describe one kind of goods on offer, with where they would sell best."""

    offer: Market
    place: int  # in the stock
    goods: Goods
    units: int  # as many as the hold and the purse allow
    price: int  # of one unit
    cost: int  # of the `units`
    to: World | None  # None if no world in range has a market
    takings: float  # for one unit, on average, after customs at both ends. With no such world, at the base price
    checks: Checks  # the odds at customs here and there, wherever the goods are plainly illegal

    @property
    def profit(self) -> int:
        return round(self.takings * self.units) - self.cost

    @property
    def gain(self) -> int:
        """Return the average profit on one unit."""
        return round(self.takings) - self.price

    @property
    def outlook(self) -> str:
        """Say what the goods should make, and where."""
        result = formatting.result(self.profit if self.units else self.gain)
        each = "a ton" if self.goods.tons == 1 else "a unit"
        size = each if not self.units else f"on {self.units:,}" if self.units < self.offer.units else ""
        return " ".join(filter(None, (result, size, f"at {self.to.label}" if self.to else "at the base price")))

    @property
    def risk(self) -> str:
        """Give the odds of smuggling the goods with no bribe, or "" if they are legal at both ends."""
        if not self.checks:
            return ""
        first, *later = self.checks
        clear, arrest = first.all_clear, first.arrest
        for check in later:
            clear, arrest = clear * check.all_clear, arrest + clear * check.arrest
        return f"{formatting.percent(clear)} to get through customs, {formatting.percent(arrest)} arrest"


@remembered_by_identity(most=16)  # since a market's stock is slow to hash
def ranked(game: Campaign, stock: Sequence[Market], nearby: Sequence[World]) -> Sequence[Bargain]:
    """List what a market still has, with the most profitable first."""
    seller = _as_a_seller(game.crew, game.world, game.visit.flagged, game.house, game.own_tables)
    markets, found = _markets_among(seller, tuple(nearby)), []
    for place, offer in enumerate(stock):
        if (goods := offer.goods) and offer.units:
            units, price = purchases.can_take(game, offer), purchases.price_each(offer, goods)
            cost = purchases.cost(game, offer, goods, units)
            found.append(Bargain(offer, place, goods, units, price, cost, *_best_sale(seller, goods, markets)))
    return _best_first(found)


@remembered_by_identity(most=16)
def within_means(game: Campaign, bargains: Sequence[Bargain]) -> Sequence[Bargain]:
    """Rank bargains again, for only as much of each as the ship can take and still have what must be kept back."""
    sparing = replace(game, cash=(game.cash or 0) - purchases.kept_back(game))
    units = [purchases.can_take(sparing, each.offer) for each in bargains]
    return _best_first(
        each
        if most == each.units
        else replace(each, units=most, cost=purchases.cost(game, each.offer, each.goods, most))
        for each, most in zip(bargains, units, strict=True)
    )


def _best_first(bargains: Iterable[Bargain]) -> list[Bargain]:
    def order(bargain: Bargain) -> tuple[bool, int, int]:
        gain = bargain.gain
        return gain <= 0, -bargain.profit if gain > 0 else 0, -gain

    return sorted(bargains, key=order)


@remembered_by_identity(most=32)
def _as_a_seller(
    crew: tuple[Character, ...], world: World | None, flagged: bool, house: HouseRules, tables: OwnTables
) -> Campaign:
    """Make a campaign of only what offers and customs depend on.

    The best sale of each kind of goods is remembered with it, and so is not worked out again after a purchase.
    """
    return Campaign(crew=crew, house=house, own_tables=tables, vessel=Vessel(visit=Visit(world, flagged=flagged)))


@dataclass(frozen=True, eq=False)
class Markets:
    """Hold the worlds where goods could be sold next, and the trade classes of each."""

    worlds: list[World]
    classes: list[Classes]


@remembered
def _markets_among(game: Campaign, nearby: tuple[World, ...]) -> Markets:
    worlds, rows = [world for world in nearby if world.population != 0], editions.of(game).market.classes(game)
    return Markets(worlds, [classes.of(rows, world) for world in worlds])


@remembered
def _best_sale(game: Campaign, goods: Goods, markets: Markets) -> tuple[World | None, float, Checks]:
    """Find where goods sell best, counting each world's offer by its chance of getting through customs there.

    Return that world, the takings for one unit, and the odds at customs.
    """
    lot, market = purchases.as_a_lot(game, goods), editions.of(game).market
    percents = market.mean_offers(game, Selling(lot), markets.classes)
    to, percent, lands = None, 100.0, 1.0
    for mean, world in sorted(zip(percents, markets.worlds, strict=True), key=lambda pair: -pair[0]):
        if to and mean <= percent * lands:
            break
        chance = advice.chance_to_clear(game, world, lot)
        if not to or mean * chance > percent * lands:
            to, percent, lands = world, mean, chance
    chance = advice.chance_to_clear(game, game.world, lot) * lands
    return to, goods.base * percent / 100 * chance, (*_checks(game, lot, game.world), *_checks(game, lot, to))


def _checks(game: Campaign, lot: Lot, world: World | None) -> list[Prospect]:
    """Return the best presenter's odds at a world's customs, in a list that is empty if the lot is legal there."""
    if not world or world.law is None or not cargo.plainly_illegal(lot, world.law, world):
        return []
    return [advice.best_prospect(game, world, world.law, [lot])[1]]
