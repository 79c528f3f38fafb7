"""Declare the actions of a port call with the books open: loading, buying, selling and paying arrears."""

from dataclasses import replace

from rules.core import formatting, limits, parsing
from rules.core.actions import Action, Control, Tap
from rules.core.controls import Field, Item, Viewer
from rules.core.rights import BUSINESS, TRUSTED, given
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.trade import Market
from rules.core.state.vessel import Lot
from rules.money import bills
from rules.ship import cargo
from rules.trade import loading, markets, prices, purchases, sales, traffic, weekly_lot
from rules.travel import port_call

_DEALING = BUSINESS.but(given(TRUSTED, "price"))  # any player may deal, but typing a price needs a further right
BROKERS = tuple(
    Item(
        str(level), f"Level {level}", f"+{level} on the throw, for {sales.BROKER_PERCENT_A_LEVEL * level}% of the offer"
    )
    for level in range(1, 5)
)


def is_trading(game: Campaign) -> bool:
    """Return whether the books are open and there is a ship, which every action here needs."""
    return bool(game.open_books and game.ship)


def typed_units(tap: Tap[Viewer]) -> int | None:
    """Return the number typed in a form's `units` box, or None if there is none."""
    typed = tap.answer.field("units")
    return parsing.whole(typed, "The number", 1, limits.UNITS) if typed else None


# Passengers and freight.


def _destinations(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return the select of worlds whose traffic can be asked about."""
    return port_call.destinations(game, viewer) if is_trading(game) else []


def _show_traffic(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Campaign:
    """Show the passengers and freight on offer for a world in range."""
    return loading.show_traffic(game, scene, port_call.picked_world(tap))


def _load_buttons(game: Campaign, viewer: Viewer) -> list[Control]:
    """Show a button for the world asked about last, and keep hidden ones so that earlier cards' buttons work."""
    standing = [each for each in game.visit.traffic if game.day < each.lapses] if is_trading(game) else []
    return [
        Control(
            style="usual",
            shown=offered == standing[-1]
            and not loading.best(offered, loading.room(game, loading.LoadCaps())).is_empty,
            world=offered.to,
            token=f"{game.visit.opened}.{offered.to}.{offered.lapses}",
        )
        for offered in standing
    ]


def _load(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Campaign:
    """Take on the best load of passengers and freight."""
    return loading.take_load(game, scene, tap.require_world(), loading.LoadCaps())


def _lighter_load_buttons(game: Campaign, viewer: Viewer) -> list[Control]:
    """Offer a load that the stores can carry, beside the best load, if that would be too many passengers."""
    controls = []
    for control in _load_buttons(game, viewer):
        to = next((world for world in viewer.nearby if world.id == control.world), None)
        if to and (offered := traffic.standing(game, to.id)):
            caps = (loading.LoadCaps(), loading.caps_within_stores(game, offered, to))
            full, lighter = (loading.best(offered, loading.room(game, each)) for each in caps)
            controls.append(replace(control, shown=control.shown and lighter != full and not lighter.is_empty))
    return controls


def _load_less(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Campaign:
    """Take on the best load that the life support stores can carry safely."""
    to = tap.require_world()
    offered = traffic.standing(game, to.id)
    return loading.take_load(
        game, scene, to, loading.caps_within_stores(game, offered, to) if offered else loading.LoadCaps()
    )


LOAD_LESS = Action(
    "lighter", "Take what the stores allow", BUSINESS, _load_less, _lighter_load_buttons, needs_worlds=True
)
TRAFFIC = Action("traffic", "Passengers and freight for…", BUSINESS, _show_traffic, _destinations, needs_worlds=True)
LOAD = Action("load", "Take the best load", BUSINESS, _load, _load_buttons, needs_worlds=True)

# Buying.


def _while_trading(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return a plain button, if the ship is trading."""
    return [Control()] if is_trading(game) else []


def _show_market(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Campaign:
    """Show what the market has this week."""
    return markets.show(game, scene, tap.about.nearby)


def _token(game: Campaign, lot: Market) -> str:
    """Name this week's lot at this port, for a button's id."""
    return f"{game.visit.opened}.{lot.lapses}"


def _buy_button(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return the button that buys as much of the market's lot as the hold and the purse allow."""
    lot = weekly_lot.standing(game)
    if not is_trading(game) or not lot or not lot.goods:
        return []
    most = purchases.can_take(game, lot)
    price = formatting.credits(purchases.cost(game, lot, lot.goods, most))
    label = f"Buy for {price}" if most == lot.units else f"Buy {most:,} for {price}"
    return [Control(label, style="usual", shown=most > 0, token=_token(game, lot))]


def _form_for_a_part(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return the button that asks how many units to buy. It is hidden unless more than one can be bought."""
    lot = weekly_lot.standing(game)
    if not is_trading(game) or not lot or not lot.goods:
        return []
    most, each = purchases.can_take(game, lot), formatting.credits(purchases.price_each(lot, lot.goods))
    control = Control(
        form=(Field("units", f"How many, up to {most:,}"),),
        shown=most > 1,
        token=_token(game, lot),
        terms=f"{lot.goods.name} at {each} each, and 1% more for a part",
    )
    return [control]


def _buy(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Campaign:
    """Buy the market's lot, or a part of it."""
    return weekly_lot.buy(game, scene, typed_units(tap))


def _what_the_bills_allow(game: Campaign, viewer: Viewer) -> list[Control]:
    """Offer the part of the lot that leaves enough for the bills, if that is less than the ship could take."""
    lot = weekly_lot.standing(game)
    if not is_trading(game) or not lot or not lot.goods:
        return []
    units = purchases.can_spare(game, lot)
    label = f"Buy {units:,} for {formatting.credits(purchases.cost(game, lot, lot.goods, units))}, sparing the bills"
    return [Control(label, shown=0 < units < purchases.can_take(game, lot), token=_token(game, lot))]


def _buy_what_the_bills_allow(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Campaign:
    """Buy only as much of the market's lot as leaves enough for the bills."""
    return weekly_lot.buy(game, scene, purchases.require_spare(game, weekly_lot.standing(game)))


BUY_SPARINGLY = Action("sparing", "Buy, sparing the bills", _DEALING, _buy_what_the_bills_allow, _what_the_bills_allow)
MARKET = Action("market", "Market", BUSINESS, _show_market, _while_trading, needs_worlds=True)
BUY = Action("buy", "Buy", _DEALING, _buy, _buy_button)
BUY_A_PART = Action("part", "Buy a part", _DEALING, _buy, _form_for_a_part)

# Selling.


def _for_sale(game: Campaign) -> list[Lot]:
    """List the lots that can get an offer here, without those that are sold and only wait to land."""
    lots = {lot.name: lot for lot in game.cargo}.values()  # of lots with one name, only the latest can be picked
    return [
        lot
        for lot in lots
        if lot.value is not None and not sales.obstacle(game, lot) and not (lot.sale and lot.sale.stage == "taken")
    ]


def _as_items(game: Campaign, lots: list[Lot]) -> tuple[Item, ...]:
    return tuple(Item(lot.name, lot.name, cargo.describe(game, lot)) for lot in lots)


def _lots_for_sale(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return the select of lots that can get an offer here."""
    return [Control.select(_as_items(game, _for_sale(game)))] if is_trading(game) else []


def _get_an_offer(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Campaign:
    """Get an offer for a lot."""
    return sales.sell(game, scene, sales.Order(tap.require_pick().value))


def _form_for_a_broker(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return the button that asks for a lot and a broker. It is shown only while some lot has no offer yet."""
    if not is_trading(game):
        return []
    without_an_offer = _as_items(game, [lot for lot in _for_sale(game) if not sales.standing(game, lot)])
    form = (
        Field("lot", "The lot", items=without_an_offer),
        Field("broker", "The broker, who is paid either way", items=BROKERS),
        Field("units", "How many units or tons (all unless given)", required=False),
    )
    return [Control(form=form, shown=bool(without_an_offer) and prices.has_traders(game))]


def _hire_a_broker(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Campaign:
    """Hire a broker, and get an offer for a lot."""
    broker = parsing.whole(tap.answer.field("broker") or "0", "A broker's level", 0, len(BROKERS))
    return sales.sell(game, scene, sales.Order(tap.answer.field("lot") or "", broker, units=typed_units(tap)))


OFFER = Action("offer", "Get an offer for…", _DEALING, _get_an_offer, _lots_for_sale)
BROKER = Action("broker", "Hire a broker", _DEALING, _hire_a_broker, _form_for_a_broker)

# Arrears.


def _while_in_arrears(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return the button that pays the arrears, which is hidden while nothing is owed."""
    if not is_trading(game) or not bills.owed(game):
        return [Control(shown=False)]
    return [Control(f"Pay {formatting.credits(bills.payable(game))} of arrears")]


def _pay(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Campaign:
    """Pay the arrears, oldest first, as far as the purse goes."""
    return bills.pay_arrears(game, scene)


PAY = Action("pay", "Pay the arrears", BUSINESS, _pay, _while_in_arrears, command="books pay")
