"""Show and buy the lot that a world's market has this week, or enter a purchase that was struck in play."""

from dataclasses import replace
from fractions import Fraction
from math import ceil, floor

from rules.core import editions, formatting, limits, parsing
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.trade import Goods, Market, Purchase
from rules.core.state.vessel import Lot
from rules.law import advice
from rules.money import bills, months, purse
from rules.ship import cargo
from rules.trade import classes, prices, tables
from rules.worlds import ports

PART_LOT_PERCENT = 101  # buying only a part of the lot costs 1% more
DAYS_TO_SELL = 14  # a jump to another world, and a week in either port


def standing(game: Campaign) -> Market | None:
    """Return this week's market, or None if it has not been thrown or has lapsed."""
    market = game.visit.market
    return market if market and game.day < market.lapses else None


def _with_market(game: Campaign, market: Market) -> Campaign:
    return game.with_visit(replace(game.visit, market=market))


def cost(market: Market, goods: Goods, units: int) -> int:
    """Return the price of some units of the market's lot. Taking only a part of it costs 1% more."""
    lot_percent = 100 if units == market.units else PART_LOT_PERCENT
    return ceil(Fraction(goods.base * units * market.percent * lot_percent, 100 * 100))


def price_each(market: Market, goods: Goods) -> int:
    """Return the price of one unit, without the extra 1% for taking a part."""
    return prices.percent_of(goods.base, market.percent)


def can_take(game: Campaign, market: Market) -> int:
    """Return how many units of the market's lot the free hold and the purse allow."""
    goods, room = market.goods, cargo.room_for_more(game)
    if not goods:
        return 0
    units = market.units
    if goods.tons:
        units = min(units, floor(round((limits.TONS if room is None else max(room, 0)) / goods.tons, 6)))
    if not purse.covers(game, cost(market, goods, units)):
        affordable = max(game.cash or 0, 0) * 100 * 100 // (goods.base * market.percent * PART_LOT_PERCENT)
        units = min(units, affordable)
    return units


def amount_in_words(goods: Goods, units: int) -> str:
    """Write an amount of goods as tons or, if a unit is not a ton, as units with their tons."""
    if goods.tons == 1:
        return formatting.tons(units)
    return f"{formatting.count(units, 'unit')} ({formatting.tons(units * goods.tons)})"


def show(game: Campaign, scene: Scene) -> Campaign:
    """Show this week's market, throwing it first if need be."""
    game.require_books("The market")
    prices.require_traders(game)
    market = standing(game)
    if market:
        scene.kind = "repost"
    else:
        market = editions.of(game).throw_market(game, scene)
    _report_market(game, scene, market)
    return _with_market(game, market)


def _report_market(game: Campaign, scene: Scene, market: Market) -> None:
    """Say what is for sale, with its price, its likely profit and the odds of getting it through customs."""
    goods = market.goods
    if not goods or not market.units:
        scene.headline(f"The market{game.at_this_world()} has nothing until {formatting.date(market.lapses)}")
        return
    each = formatting.credits(price_each(market, goods))
    scene.headline(
        f"{scene.doer} finds {amount_in_words(goods, market.units)} of {goods.name} for sale, at {each} each"
    )
    units = can_take(game, market)
    units_quoted = units or market.units
    price = cost(market, goods, units_quoted)
    part = (
        "all of it"
        if units_quoted == market.units
        else f"the {amount_in_words(goods, units_quoted)} that hold and purse allow"
    )
    scene.say(f"{formatting.credits(price)} for {part}, at {market.percent}% of base", "Price")
    better_classes = formatting.listing(classes.NAMES[code] for code, value in goods.resale if value > 0)
    where = (
        f"; it sells better on worlds that are {better_classes}" if any(value > 0 for _, value in goods.resale) else ""
    )
    scene.say(f"{prices.profit_in_words(goods.base * units_quoted - price)} at the base price{where}", "Profit")
    if units:
        _warn_of_bills(game, scene, price)
    _report_export_odds(game, scene, Lot(0, goods.name, banned_at=goods.banned_at))
    scene.say(f"until {formatting.date(market.lapses - 1)}", "On offer")
    if not units:
        scene.warn("The free hold or the purse does not cover one unit.")


def bills_before_a_sale(game: Campaign) -> int:
    """Return the arrears, and the bills that fall due before goods that are bought today could be sold."""
    books = game.require_books()
    return bills.owed(game) + (
        max(bills.total(months.bills_due(game)), 0) if books.due <= game.day + DAYS_TO_SELL else 0
    )


def can_spare(game: Campaign, market: Market) -> int:
    """Return how many units the ship can take and still pay the bills that come before a sale."""
    return can_take(replace(game, cash=(game.cash or 0) - bills_before_a_sale(game)), market)


def _warn_of_bills(game: Campaign, scene: Scene, price: int) -> None:
    """Warn if the purse, less this price, would not cover the bills that come before a sale."""
    due, left = bills_before_a_sale(game), (game.cash or 0) - price
    if due > max(left, 0):
        leaves = f"That leaves {formatting.credits(left)}, but" if price else "The purse is too low:"
        scene.warn(f"{leaves} {formatting.credits(due)} of bills fall due before these goods can be sold.")
        scene.caution()


def _report_export_odds(game: Campaign, scene: Scene, lot: Lot) -> None:
    scene.say(advice.odds_with(game, lot, "export"), "Export customs")
    if game.world and cargo.illegal_at([lot], game.world):
        scene.warn(f"Plainly illegal here: {lot.name}.")
        scene.caution()


def _require_room_to_buy(game: Campaign) -> None:
    """Refuse unless the books are open and have room for one more lot."""
    game.require_books("Buying goods")
    cargo.require_room_for_lots(game, 1)


def buy(game: Campaign, scene: Scene, units: int | None) -> Campaign:
    """Buy `units` of this week's lot, or with None as many as the hold and the purse allow."""
    _require_room_to_buy(game)
    prices.require_traders(game)
    was_standing = standing(game)
    market = was_standing or editions.of(game).throw_market(game, scene)
    goods, most = market.goods, can_take(game, market)
    # With its surcharge, a large part can cost more than the whole lot.
    if not goods or not 0 < (units or most) <= most or not purse.covers(game, cost(market, goods, units or most)):
        reason = _why_not_bought(game, market, most, units)
        if was_standing:
            raise Refusal(reason, code="cannot_buy")
        # Not a refusal, which would discard the dice and so offer a free reroll.
        _report_market(game, scene, market)
        scene.headline(f"{scene.title}, but buys none", "warning")
        scene.say(reason)
        return _with_market(game, market)
    units = units or most
    game = _buy_as_new_lot(game, scene, goods, units, cost(market, goods, units), goods.base * units)
    if units < market.units:
        scene.say(f"{amount_in_words(goods, market.units - units)}. Taking a part cost 1% more.", "Still on offer")
    return _with_market(game, replace(market, units=market.units - units))


def _why_not_bought(game: Campaign, market: Market, most: int, units: int | None) -> str:
    """Explain why the purchase cannot be made, given the `most` units that the ship could take."""
    if not market.goods or not market.units:
        return f"Nothing is on offer until {formatting.date(market.lapses)}. `/wait` passes the time."
    if not most:
        return "The free hold or the purse does not cover one unit. Sell something first, or let this lot go."
    if units and units < most:
        return "A part costs 1% more, which the purse does not cover. Buy the whole lot, or fewer `units`."
    return f"Of the {market.units:,} on offer, hold and purse allow {most:,}. Give that many `units` or fewer."


def buy_typed(game: Campaign, scene: Scene, name: str, units: int, price: int) -> Campaign:
    """Enter a purchase that was struck in play, at a typed price.

    Goods that are in the table take their figures from it. Any others are a ton a unit, and worth what was paid.
    """
    _require_room_to_buy(game)
    ports.require_in_system(game)
    listed = parsing.named(tables.goods(game), name)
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
    return _buy_as_new_lot(game, scene, goods, units, price, goods.base * units if listed else price)


def _buy_as_new_lot(game: Campaign, scene: Scene, goods: Goods, units: int, price: int, value: int) -> Campaign:
    """Pay for goods, and put them on the dock as a new lot that has still to clear export customs."""
    game, id = game.next_id()
    lot = Lot(
        id=id,
        name=parsing.unused_name(goods.name, game.cargo),
        tons=round(units * goods.tons, 6),
        value=value,
        banned_at=goods.banned_at,
        where="dockside",
        through=True,
        units=units,
        purchase=Purchase(game.here, price, goods.resale),
    )
    scene.headline(f"{scene.doer} buys {amount_in_words(goods, units)} of {goods.name}", "good")
    scene.explain("The goods wait on the dock, and come aboard through export customs.")
    game = purse.pay(game, scene, price, f"{units:,} {goods.name}", "purchases")
    _warn_of_bills(game, scene, 0)
    _report_export_odds(game, scene, lot)
    return cargo.with_new_lot(game, scene, lot)
