"""Rank a supplier's goods by the profit that they can be expected to make at a world in range."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core import editions, formatting
from rules.core.editions import Selling
from rules.core.state.campaign import Campaign
from rules.core.state.trade import Goods, Market, Supplier
from rules.core.state.vessel import Lot
from rules.core.state.world import World
from rules.law import advice
from rules.law.odds import Prospect
from rules.ship import cargo
from rules.trade import classes, purchases
from rules.trade.classes import Classes


@dataclass(frozen=True)
class Bargain:
    """Describe one kind of goods on offer, with where they would sell best."""

    offer: Market
    goods: Goods
    tons: int  # as many as the hold and the purse allow
    to: World | None  # None if no world in range has a market
    gain: int  # a ton, on average, if it gets there. With no such world, at the base price
    checks: tuple[Prospect, ...]  # the odds at customs here and there, wherever the goods are plainly illegal

    @property
    def profit(self) -> int:
        return self.gain * self.tons

    @property
    def price(self) -> int:
        """Return the price of a ton."""
        return purchases.price_each(self.offer, self.goods)

    @property
    def outlook(self) -> str:
        """Say what the goods should make, and where."""
        result = formatting.result(self.profit if self.tons else self.gain)
        size = "a ton" if not self.tons else f"on {self.tons:,}" if self.tons < self.offer.units else ""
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


def ranked(game: Campaign, supplier: Supplier, nearby: Sequence[World]) -> list[Bargain]:
    """List what a supplier still has, with the most profitable first."""
    rows = editions.of(game).classes(game)
    markets = [(world, classes.of(rows, world)) for world in nearby if world.population != 0]
    found = [_bargain(game, offer, offer.goods, markets) for offer in supplier.stock if offer.goods and offer.units]
    return sorted(found, key=lambda each: (each.gain <= 0, -each.profit, -each.gain))


def _bargain(game: Campaign, offer: Market, goods: Goods, markets: list[tuple[World, Classes]]) -> Bargain:
    """Find where goods sell best. Where they are plainly illegal, an offer counts only by its chance of landing."""
    lot = Lot(0, goods.name, banned_at=goods.banned_at, goods=goods)
    percents = editions.of(game).mean_offers(game, Selling(lot), [each for _, each in markets])
    to, percent, best = None, 100.0, -1.0
    for mean, (world, _) in sorted(zip(percents, markets, strict=True), key=lambda pair: -pair[0]):
        if mean <= best:
            break
        worth = mean * float(min((check.all_clear for check in _checks(game, lot, world)), default=1))
        if worth > best:
            to, percent, best = world, mean, worth
    gain = round(goods.base * percent / 100) - purchases.price_each(offer, goods)
    checks = (*_checks(game, lot, game.world), *_checks(game, lot, to))
    return Bargain(offer, goods, purchases.can_take(game, offer), to, gain, checks)


def _checks(game: Campaign, lot: Lot, world: World | None) -> list[Prospect]:
    """Return the best presenter's odds at a world's customs, in a list that is empty if the lot is legal there."""
    if not world or world.law is None or not cargo.illegal_at([lot], world):
        return []
    return [advice.best_prospect(game, world, world.law, [lot])[1]]
