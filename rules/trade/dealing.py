"""Declare the actions of a port call with the books open: loading, buying, selling and paying arrears."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from rules.basics import formatting, limits, parsing
from rules.basics.records import remembered, replace
from rules.engine import editions
from rules.engine.actions import Action, Control, Tap
from rules.engine.controls import SELECT_LINES, Field, Item, Viewer
from rules.engine.reports import Moment
from rules.engine.rights import BUSINESS, TRUSTED, given
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import FREE, Plain, Terms
from rules.money import bills
from rules.ship import cargo
from rules.state.campaign import Campaign
from rules.state.trade import Market, Traffic
from rules.state.vessel import Lot
from rules.state.world import World
from rules.trade import loading, markets, offers, prices, purchases, sales, traffic, weekly_lot
from rules.travel import port_call

_DEALING = BUSINESS.but(given(TRUSTED, "price"))  # any player may deal, but typing a price needs a further right
BROKERS = tuple(
    Item(
        str(level),
        f"Level {level}",
        f"+{level} on the throw, for {offers.BROKER_PERCENT_A_LEVEL * level}% of the offer",
    )
    for level in range(1, limits.BROKER + 1)
)


def is_trading(game: Campaign) -> bool:
    """Return whether the books are open and there is a ship, which every action here needs."""
    return bool(game.open_books and game.ship)


def typed_units(tap: Tap[Viewer]) -> int | None:
    """Return the number typed in a form's `units` box, or None if there is none."""
    typed = tap.answer.field("units")
    return parsing.whole(typed, "The number", 1, limits.UNITS) if typed else None


# Passengers and freight.


def _destinations(game: Campaign, viewer: Viewer) -> Sequence[Control]:
    """Return the select of worlds whose traffic can be asked about."""
    return port_call.destinations(game, viewer) if is_trading(game) else []


def _show_traffic(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Show the passengers and freight on offer for a world in range."""
    to = port_call.picked_world(tap)
    traffic.require_origin(game, to)
    return Plain(partial(loading.show_traffic, to=to))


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


@dataclass(frozen=True)
class Booking(Terms):
    """State which passengers and freight are to be taken on, and the fares that are paid as they board."""

    load: Traffic
    fares: int
    to: World = field(compare=False)
    most: loading.LoadCaps = field(compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        return loading.take_load(game, scene, self.to, self.most)

    def sums(self) -> Sequence[Sum]:
        return [Sum("Fares", self.fares)]

    def details(self, game: Campaign) -> Sequence[Line]:
        return [Line("nothing fits" if self.load.is_empty else traffic.in_words(self.load), f"For {self.to.label}")]


def _booking(game: Campaign, to: World, is_light: bool) -> Booking:
    """Plan the best load for a world or, with `is_light`, the best that the stores can carry safely."""
    traffic.require_origin(game, to)
    loading.require_room_for_a_load(game)
    offered = traffic.standing(game, to.id) or Traffic(to.id, game.day)
    most = loading.caps_within_stores(game, offered, to) if is_light else loading.LoadCaps()
    load = loading.best(offered, loading.room(game, most))
    fares = loading.takings(game, loading.as_a_mean(replace(load, lots=(), bulk=0, mail=0)), to)
    return Booking(load, fares, to, most)


def _load(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Take on the best load of passengers and freight."""
    return _booking(game, tap.require_world(), is_light=False)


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


def _load_less(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Take on the best load that the life support stores can carry safely."""
    return _booking(game, tap.require_world(), is_light=True)


LOAD_LESS = Action(
    "lighter",
    "Take what the stores allow",
    BUSINESS,
    _load_less,
    _lighter_load_buttons,
    needs_worlds=True,
    offered_at=("traffic",),
    prominence=46,
)
TRAFFIC = Action(
    "traffic",
    "Passengers and freight for…",
    BUSINESS,
    _show_traffic,
    _destinations,
    needs_worlds=True,
    offered_at=("in port", "open books", "market", "black market", "in the hold", "traffic", "resupply"),
    prominence=15,
)
LOAD = Action(
    "load",
    "Take the best load",
    BUSINESS,
    _load,
    _load_buttons,
    needs_worlds=True,
    offered_at=("traffic",),
    prominence=45,
)

# Buying.


def _while_trading(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return a plain button, if the ship is trading."""
    return [Control()] if is_trading(game) else []


def _show_market(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Show what the market has this week."""
    return markets.plan_to_show(game, tap.about.nearby)


def _token(game: Campaign, lot: Market) -> str:
    """Name this week's lot at this port, for a button's id."""
    return f"{game.visit.opened}.{lot.lapses}"


def _buy_button(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return the button that buys as much of the market's lot as the hold and the purse allow."""
    lot = weekly_lot.standing(game)
    if not is_trading(game) or not lot or not lot.goods:
        return []
    return [Control(style="usual", token=_token(game, lot))]


def _form_for_a_part(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return the button that asks how many units to buy. It is hidden unless more than one can be bought."""
    lot = weekly_lot.standing(game)
    if not is_trading(game) or not lot or not lot.goods:
        return []
    most, each = purchases.can_take(game, lot), purchases.price_each(lot, lot.goods)
    control = Control(
        form=(
            Field("units", f"How many, at {formatting.credits(each)} each", f"Up to {most:,}. A part costs 1% more"),
        ),
        shown=most > 1,
        token=_token(game, lot),
        quoted=(lot.goods.name, each),
    )
    return [control]


def _this_weeks_lot(game: Campaign) -> Market:
    return weekly_lot.standing(game) or Market(game.day)


def _buy(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Buy the market's lot, or a part of it."""
    lot = _this_weeks_lot(game)
    is_whole = purchases.can_take(game, lot) == lot.units
    label = "Buy for {price}" if is_whole else "Buy {units} for {price}"
    return markets.plan_a_purchase(game, lot, typed_units(tap), label=label)


def _what_the_bills_allow(game: Campaign, viewer: Viewer) -> list[Control]:
    """Offer the part of the lot that leaves enough for the bills, if that is less than the ship could take."""
    lot = weekly_lot.standing(game)
    if not is_trading(game) or not lot or not lot.goods:
        return []
    units = purchases.can_spare(game, lot)
    return [Control(shown=0 < units < purchases.can_take(game, lot), token=_token(game, lot))]


def _buy_what_the_bills_allow(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Buy only as much of the market's lot as leaves enough for the bills, the berth and the next fuel."""
    lot, label = _this_weeks_lot(game), "Spare the bills: {units} for {price}"
    return markets.plan_a_purchase(game, lot, purchases.require_spare(game, lot), label=label)


BUY_SPARINGLY = Action(
    "sparing",
    "Spare the bills",
    _DEALING,
    _buy_what_the_bills_allow,
    _what_the_bills_allow,
    offered_at=("market",),
    prominence=39,
)
MARKET = Action(
    "market",
    "Market",
    BUSINESS,
    _show_market,
    _while_trading,
    needs_worlds=True,
    offered_at=("in port", "open books", "encounter", "answer", "import", "sale", "black market", "resupply", "repair"),
    prominence=30,
)
BUY = Action("buy", "Buy", _DEALING, _buy, _buy_button, offered_at=("market",), prominence=40)
BUY_A_PART = Action("part", "Buy a part", _DEALING, _buy, _form_for_a_part, offered_at=("market",), prominence=38)

# Selling.


def _for_sale(game: Campaign) -> list[Lot]:
    """List the lots that can get an offer here, without those that are sold and only wait to land."""
    lots = {lot.name: lot for lot in game.cargo}.values()  # of lots with one name, only the latest can be picked
    return [
        lot
        for lot in lots
        if lot.value is not None and not sales.obstacle(game, lot) and not (lot.sale and lot.sale.stage == "taken")
    ]


@remembered
def _as_items(game: Campaign) -> Sequence[tuple[Lot, Item]]:
    """Make a line for each lot that can get an offer here. Those past the end of a select need no description."""
    lots = _for_sale(game) if prices.has_traders(game) else []
    return [
        (lot, _as_an_item(lot, cargo.describe(game, lot) if at < SELECT_LINES else "")) for at, lot in enumerate(lots)
    ]


@remembered
def _as_an_item(lot: Lot, description: str) -> Item:
    return Item(lot.name, lot.name, description, record="" if lot.sale else FREE)


def _lots_for_sale(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return the select of lots that can get an offer here."""
    return [Control.select([item for _, item in _as_items(game)])] if is_trading(game) else []


def _get_an_offer(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Get an offer for a lot."""
    return offers.plan(game, scene, offers.Order(tap.require_pick().value))


def _form_for_a_broker(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return the button that asks for a lot and a broker. It is shown only while some lot has no offer yet."""
    if not is_trading(game):
        return []
    without_an_offer = tuple(item for lot, item in _as_items(game) if not sales.standing(game, lot))
    form = (
        Field("lot", "The lot", items=without_an_offer),
        Field(
            "broker", "The broker, who is paid either way", items=BROKERS[: editions.of(game).market.best_broker(game)]
        ),
        Field("units", "How many units or tons (all unless given)", required=False),
    )
    return [Control(form=form, shown=bool(without_an_offer))]


def _hire_a_broker(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Hire a broker, and get an offer for a lot."""
    broker = parsing.whole(tap.answer.field("broker") or "0", "A broker's level", 0, len(BROKERS))
    return offers.plan(game, scene, offers.Order(tap.answer.field("lot") or "", broker, units=typed_units(tap)))


_TO_SELL: tuple[Moment, ...] = (
    "in port",
    "beginning",
    "arrival",
    "encounter",
    "answer",
    "offer",
    "agreed sale",
    "import",
    "sale",
    "staying",
)

OFFER = Action(
    "offer", "Get an offer for…", _DEALING, _get_an_offer, _lots_for_sale, offered_at=_TO_SELL, prominence=20
)
BROKER = Action(
    "broker", "Hire a broker", _DEALING, _hire_a_broker, _form_for_a_broker, offered_at=_TO_SELL, prominence=21
)

# Arrears.


def _while_in_arrears(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return the button that pays the arrears, which is hidden while nothing is owed."""
    return [Control(shown=is_trading(game) and bool(bills.owed(game)))]


def _pay(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Pay the arrears, oldest first, as far as the purse goes."""
    return bills.plan_to_pay(game)


PAY = Action(
    "pay",
    "Pay the arrears",
    BUSINESS,
    _pay,
    _while_in_arrears,
    command="books pay",
    offered_at=("in port",),
    prominence=25,
)
