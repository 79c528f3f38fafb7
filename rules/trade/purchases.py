"""Price goods that are on offer, pay for them, and enter a purchase that was struck in play."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.basics.rounding import divided_up
from rules.engine import editions
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import Terms
from rules.law import advice, declarations
from rules.money import berthing, bills, months, purse
from rules.ship import cargo, fuel
from rules.state.campaign import Campaign
from rules.state.trade import Goods, Market, Purchase
from rules.state.vessel import Lot
from rules.trade import prices
from rules.travel import stays
from rules.worlds import ports

DAYS_TO_SELL = 14  # a jump to another world, and a week in either port


def cost(game: Campaign, market: Market, goods: Goods, units: int) -> int:
    """Return the price of some units of the goods on offer. In Classic, taking only a part costs more."""
    lot_percent = 100 if units == market.units else editions.of(game).market.part_percent
    return divided_up(goods.base * units * market.percent * lot_percent, 100 * 100)


def price_each(market: Market, goods: Goods) -> int:
    """Return the price of one unit, without any extra for taking a part."""
    return prices.percent_of(goods.base, market.percent)


def can_take(game: Campaign, market: Market) -> int:
    """Return how many units of the goods on offer the free hold and the purse allow."""
    goods, room = market.goods, cargo.room_for_more(game)
    if not goods:
        return 0
    units = market.units
    if goods.tons:
        units = min(units, floor(round((limits.TONS if room is None else max(room, 0)) / goods.tons, 6)))
    if not purse.covers(game, cost(game, market, goods, units)):
        affordable = (
            purse.at_hand(game) * 100 * 100 // (goods.base * market.percent * editions.of(game).market.part_percent)
        )
        units = min(units, affordable)
    return units


def amount_in_words(goods: Goods, units: int) -> str:
    """Write an amount of goods as tons or, if a unit is not a ton, as units with their tons."""
    if goods.tons == 1:
        return formatting.tons(units)
    return f"{formatting.count(units, 'unit')} ({formatting.tons(units * goods.tons)})"


def bills_before_a_sale(game: Campaign) -> int:
    """Return the arrears, and the bills that fall due before goods that are bought today could be sold."""
    books = game.require_books()
    return bills.owed(game) + (
        max(bills.total(months.bills_due(game)), 0) if books.due <= game.day + DAYS_TO_SELL else 0
    )


def kept_back(game: Campaign) -> int:
    """Return what a careful buyer leaves in the purse: the bills before a sale, the berth here and the next fuel."""
    berth = -sum(each.amount for each in berthing.sums(game, stays.days_still_to_stay(game)))
    return bills_before_a_sale(game) + berth + fuel.cost_of_the_next_fill(game)


def can_spare(game: Campaign, market: Market) -> int:
    """Return how many units the ship can take, and still have what must be kept back."""
    return can_take(replace(game, cash=(game.cash or 0) - kept_back(game)), market)


def warn_of_bills(game: Campaign, scene: Scene, price: int) -> None:
    """Warn if the purse, less this price, would not cover the bills that come before a sale."""
    due, left = bills_before_a_sale(game), (game.cash or 0) - price
    if due > max(left, 0):
        leaves = f"That leaves {formatting.credits(left)}, but" if price else "The purse is too low:"
        scene.warn(f"{leaves} {formatting.credits(due)} of bills fall due before these goods can be sold.")
        scene.caution()


def report_export_odds(game: Campaign, scene: Scene, lot: Lot) -> None:
    """Give the odds of getting a lot aboard through customs here, if it must face them."""
    if declarations.is_exempt(game, lot):
        return
    scene.steps += advice.odds_with(game, lot, "export")
    if game.world and cargo.illegal_at([lot], game.world):
        scene.warn(f"Plainly illegal here: {lot.name}.")
        scene.caution()


def require_room_to_buy(game: Campaign) -> None:
    """Refuse unless the books are open and have room for one more lot."""
    game.require_books("Buying goods")
    cargo.require_room_for_lots(game, 1)


@dataclass(frozen=True)
class TypedPurchase(Terms):
    """State a purchase that was struck in play: the goods, how many, their price, and what they are then worth."""

    goods: Goods
    units: int
    price: int
    value: int

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        return buy_as_new_lot(game, scene, self.goods, self.units, self.price, self.value)

    def sums(self) -> Sequence[Sum]:
        return [Sum("Price", -self.price)]

    def details(self, game: Campaign) -> Sequence[Line]:
        return [Line(formatting.credits(self.value), "Their base value")]

    def deed(self, game: Campaign) -> str:
        return f"to buy {amount_in_words(self.goods, self.units)} of {self.goods.name}"


def plan_typed(game: Campaign, scene: Scene, name: str, units: int, price: int) -> Terms:
    """Plan a purchase that was struck in play, at a typed price.

    Goods that are in the table take their figures from it. Any others are a ton a unit, and worth what was paid.
    """
    require_room_to_buy(game)
    ports.require_in_system(game)
    rows = editions.of(game).market.goods(game)
    listed = parsing.named(rows, cargo.as_listed(rows, name))
    goods = listed or Goods(
        d66=11, name=parsing.name(name), base=0, purchase=(), resale=(), quantity="", tons=1, banned_at=None
    )
    room, tons = cargo.room_for_more(game), units * goods.tons
    if round(tons, 6) > (limits.TONS if room is None else room):
        free = formatting.tons(limits.TONS if room is None else max(room, 0))
        raise Refusal(
            f"That needs {formatting.tons(tons)} of hold, and {free} of it is free. Buy fewer `units`.",
            code="hold_full",
        )
    purse.require(game, price, "That deal")
    return TypedPurchase(goods, units, price, goods.base * units if listed else price)


def as_a_lot(game: Campaign, goods: Goods, units: int = 1, price: int = 0) -> Lot:
    """Return the lot that goods would make if they were bought here, before it has an id."""
    return Lot(
        id=0,
        name=goods.name,
        tons=round(units * goods.tons, 6),
        banned_at=goods.banned_at,
        where="dockside",
        through=True,
        units=units,
        purchase=Purchase(game.here, price, goods.resale),
        goods=goods if editions.of(game).market.sells_by_the_row and goods.quantity else None,
    )


def buy_as_new_lot(game: Campaign, scene: Scene, goods: Goods, units: int, price: int, value: int) -> Campaign:
    """Pay for goods, and make them a new lot, which waits on the dock if it must clear export customs."""
    game, id = game.next_id()
    name = parsing.unused_name(goods.name, game.cargo)
    lot = replace(as_a_lot(game, goods, units, price), id=id, name=name, value=value)
    scene.headline(f"{scene.doer} buys {amount_in_words(goods, units)} of {goods.name}", "good")
    if declarations.is_exempt(game, lot):
        lot = replace(lot, where="aboard", cleared=True)
        scene.explain("The goods are legal here, and go straight into the hold.")
        scene.cite("customs")
    else:
        scene.explain("The goods wait on the dock, and come aboard through export customs.")
    game = purse.pay(game, scene, price, f"{units:,} {goods.name}", "purchases")
    warn_of_bills(game, scene, 0)
    report_export_odds(game, scene, lot)
    return cargo.with_new_lot(game, scene, lot)


def require_spare(game: Campaign, offer: Market) -> int:
    """Return how many units of an offer the bills leave enough for, or refuse if that is none."""
    if units := can_spare(game, offer):
        return units
    raise Refusal(
        "The bills, the berth and the next fuel leave nothing to spare now. `/trade market` shows the offer.",
        code="nothing_to_spare",
    )
