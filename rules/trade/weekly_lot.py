"""Show and buy the one lot that a market has each week, in an edition that has no suppliers."""

from collections.abc import Sequence

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import editions
from rules.engine.scene import Scene
from rules.money import purse
from rules.state.campaign import Campaign
from rules.state.trade import Market
from rules.state.vessel import Lot
from rules.state.world import World
from rules.trade import bargains, classes, prices, purchases
from rules.trade.bargains import Bargain


def standing(game: Campaign) -> Market | None:
    """Return this week's market, or None if it has not been thrown or has lapsed."""
    market = game.visit.market
    return market if market and game.day < market.lapses else None


def _throw(game: Campaign, scene: Scene) -> Market:
    (lot,) = editions.of(game).market.throw_market(game, scene, black=False) or [Market(game.day + prices.STANDS)]
    return lot


def _with_market(game: Campaign, market: Market) -> Campaign:
    return game.with_visit(replace(game.visit, market=market))


def show(game: Campaign, scene: Scene, nearby: Sequence[World]) -> Campaign:
    """Show this week's market, throwing it first if need be."""
    game.require_books("The market")
    prices.require_traders(game)
    market = standing(game)
    if market:
        scene.kind = "repost"
    else:
        market = _throw(game, scene)
    _report_market(game, scene, market, bargains.ranked(game, [market], nearby))
    return _with_market(game, market)


def _report_market(game: Campaign, scene: Scene, market: Market, outlooks: Sequence[Bargain] = ()) -> None:
    """Say what is for sale, with its price, any outlook of profit and the odds of getting it through customs."""
    goods = market.goods
    if not goods or not market.units:
        scene.headline(f"The market{game.at_this_world()} has nothing until {formatting.date(market.lapses)}")
        return
    each = formatting.credits(purchases.price_each(market, goods))
    scene.headline(
        f"{scene.doer} finds {purchases.amount_in_words(goods, market.units)} of {goods.name} for sale, at {each} each"
    )
    units = purchases.can_take(game, market)
    units_quoted = units or market.units
    price = purchases.cost(game, market, goods, units_quoted)
    part = (
        "all of it"
        if units_quoted == market.units
        else f"the {purchases.amount_in_words(goods, units_quoted)} that hold and purse allow"
    )
    scene.say(f"{formatting.credits(price)} for {part}, at {market.percent}% of base", "Price")
    better = classes.names(editions.of(game).market.classes(game), (code for code, value in goods.resale if value > 0))
    where = f"; it sells better on worlds that are {formatting.listing(better)}" if better else ""
    for bargain in outlooks:
        scene.say(f"{bargain.outlook}, after the risk at customs{where}", "On average")
    if units:
        purchases.warn_of_bills(game, scene, price)
    purchases.report_export_odds(game, scene, Lot(0, goods.name, banned_at=goods.banned_at))
    scene.say(f"until {formatting.date(market.lapses - 1)}", "On offer")
    if not units:
        scene.warn("The free hold or the purse does not cover one unit.")


def buy(game: Campaign, scene: Scene, units: int | None) -> Campaign:
    """Buy `units` of this week's lot, or with None as many as the hold and the purse allow."""
    purchases.require_room_to_buy(game)
    prices.require_traders(game)
    was_standing = standing(game)
    market = was_standing or _throw(game, scene)
    goods, most = market.goods, purchases.can_take(game, market)
    # With its surcharge, a large part can cost more than the whole lot.
    if (
        not goods
        or not 0 < (units or most) <= most
        or not purse.covers(game, purchases.cost(game, market, goods, units or most))
    ):
        reason = _why_not_bought(market, most, units)
        if was_standing:
            raise Refusal(reason, code="cannot_buy")
        # Not a refusal, which would discard the dice and so offer a free reroll.
        _report_market(game, scene, market)
        scene.headline(f"{scene.title}, but buys none", "warning")
        scene.say(reason)
        return _with_market(game, market)
    units = units or most
    game = purchases.buy_as_new_lot(
        game, scene, goods, units, purchases.cost(game, market, goods, units), goods.base * units
    )
    if units < market.units:
        scene.say(
            f"{purchases.amount_in_words(goods, market.units - units)}. Taking a part cost 1% more.", "Still on offer"
        )
    return _with_market(game, replace(market, units=market.units - units))


def _why_not_bought(market: Market, most: int, units: int | None) -> str:
    """Explain why the purchase cannot be made, given the `most` units that the ship could take."""
    if not market.goods or not market.units:
        return f"Nothing is on offer until {formatting.date(market.lapses)}. `/wait` passes the time."
    if not most:
        return "The free hold or the purse does not cover one unit. Sell something first, or let this lot go."
    if units and units < most:
        return "A part costs 1% more, which the purse does not cover. Buy the whole lot, or fewer `units`."
    return f"Of the {market.units:,} on offer, hold and purse allow {most:,}. Give that many `units` or fewer."
