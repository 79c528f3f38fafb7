"""Declare the actions of a market that has many goods: the black market, picking goods, and buying them."""

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import editions
from rules.engine.actions import Action, Control, Tap
from rules.engine.controls import SELECT_LINES, Field, Item, Viewer
from rules.engine.rights import BUSINESS
from rules.engine.scene import Scene
from rules.engine.terms import Terms
from rules.state.campaign import Campaign
from rules.state.trade import Market, Supplier
from rules.trade import bargains, dealing, markets, purchases, suppliers


def _standing(game: Campaign) -> list[Supplier]:
    return suppliers.standing(game) if dealing.is_trading(game) else []


def _token(supplier: Supplier, place: int) -> str:
    """Name the goods at one place in the stock of one search of a market, for a button's id."""
    return f"{supplier.opened}.{place}"


def _offer_of(game: Campaign, token: str) -> tuple[Supplier, Market]:
    for supplier in _standing(game):
        for place, offer in enumerate(supplier.stock):
            if _token(supplier, place) == token:
                return supplier, offer
    raise Refusal("That is no longer on offer. `/trade market` shows what is.", code="no_longer_offered")


def _black_market_button(game: Campaign, viewer: Viewer) -> list[Control]:
    return [Control()] if dealing.is_trading(game) and editions.of(game).market.has_a_black_market else []


def _show_the_black_market(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Show what the black market has this week, with the risk of smuggling it."""
    return markets.plan_to_show(game, tap.about.nearby, black=True)


def _forms_for_tons(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return a hidden button for each kind of goods on offer. A line of the select opens its form."""
    controls = []
    for supplier in _standing(game):
        for place, offer, goods in [(at, each, each.goods) for at, each in enumerate(supplier.stock) if each.goods]:
            most, each = purchases.can_take(game, offer), purchases.price_each(offer, goods)
            box = Field("units", f"Tons at {formatting.credits(each)} each, up to {most:,}", str(most))
            control = Control(goods.name, shown=False, form=(box,), quoted=(goods.name, each))
            controls.append(replace(control, token=_token(supplier, place)))
    return controls


def _buy_tons(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Buy some tons of the goods that were picked."""
    supplier, offer = _offer_of(game, tap.token)
    return markets.plan_a_purchase(game, offer, dealing.typed_units(tap), supplier)


def _selects_of_goods(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return the selects of each standing market's goods, best first. Only the latest market's are shown."""
    controls, standing = [], _standing(game)
    for supplier in standing:
        ranked = bargains.ranked(game, supplier.stock, viewer.nearby)
        for page, first in enumerate(range(0, len(ranked), SELECT_LINES), 1):
            # The order changes with the purse, so a line that has moved to another select can still be picked.
            lines = [
                Item(_token(supplier, each.place), each.goods.name, suppliers.in_words(each), 0 <= rank < SELECT_LINES)
                for rank, each in enumerate(ranked, -first)
            ]
            select = Control.select(lines, shown=supplier is standing[-1] and page <= 2)
            select = replace(select, token=str(supplier.opened))
            controls.append(replace(select, label="More goods…", variant=page) if page > 1 else select)
    return controls


def _pick_goods(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Pick goods from the market, and open a form for the tons."""
    supplier, offer = _offer_of(game, tap.require_pick().value)
    return markets.plan_a_purchase(game, offer, 1, supplier)


def _best_buy_buttons(game: Campaign, viewer: Viewer) -> list[Control]:
    """Offer the legal goods that make the most on what the bills leave. Hidden buttons answer earlier cards."""
    controls, standing = [], _standing(game)
    for supplier in standing:
        best_first = bargains.within_means(game, bargains.ranked(game, supplier.stock, viewer.nearby))
        best = next((each for each in best_first if each.profit > 0 and each.to and not each.checks), None)
        for each in best_first:
            shown = each is best and supplier is standing[-1]
            controls.append(Control(style="usual", shown=shown, token=_token(supplier, each.place)))
    return controls


def _buy_the_best(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Buy the market's most profitable legal goods, keeping back the bills, the berth and the next fuel."""
    supplier, offer = _offer_of(game, tap.token)
    tons = purchases.require_spare(game, offer)
    return markets.plan_a_purchase(game, offer, tons, supplier, "Buy {units} tons of {goods}, {price}")


BLACK_MARKET = Action(
    "black",
    "Black market",
    BUSINESS,
    _show_the_black_market,
    _black_market_button,
    needs_worlds=True,
    offered_at=("market",),
    prominence=28,
)
BUY_TONS = Action("tons", "Buy", BUSINESS, _buy_tons, _forms_for_tons, offered_at=())
PICK_GOODS = Action(
    "goods",
    "Buy goods…",
    BUSINESS,
    _pick_goods,
    _selects_of_goods,
    needs_worlds=True,
    opens=BUY_TONS,
    offered_at=("market", "black market", "on the dock", "in the hold"),
    prominence=35,
)
BUY_THE_BEST = Action(
    "best",
    "Buy the best",
    BUSINESS,
    _buy_the_best,
    _best_buy_buttons,
    needs_worlds=True,
    offered_at=("market", "black market"),
    prominence=37,
)
