"""Show and buy from the ordinary market and the black market, in an edition whose markets have many goods."""

from collections.abc import Sequence

from rules.basics import formatting, parsing
from rules.basics.records import remembered, replace
from rules.basics.refusal import Refusal
from rules.engine import editions
from rules.engine.scene import Scene
from rules.ship import cargo
from rules.state.campaign import Campaign
from rules.state.trade import Supplier
from rules.state.vessel import Lot
from rules.state.world import World
from rules.trade import bargains, classes, prices, purchases
from rules.trade.bargains import Bargain

IN_FULL = 3  # the goods that the card describes; it only names the next few


def standing(game: Campaign) -> list[Supplier]:
    """List the markets that have been searched and have not lapsed. The one that was looked at last comes last."""
    return [supplier for supplier in game.visit.suppliers if game.day < supplier.lapses]


def _with_supplier(game: Campaign, supplier: Supplier) -> Campaign:
    others = [each for each in standing(game) if each.black != supplier.black]
    return game.with_visit(replace(game.visit, suppliers=(*others, supplier)))


def show(game: Campaign, scene: Scene, nearby: Sequence[World], black: bool) -> Campaign:
    """Show the ordinary or the black market, searching for a supplier first if need be."""
    game.require_books("The market")
    prices.require_traders(game)
    supplier = next((each for each in standing(game) if each.black == black), None)
    if supplier:
        scene.kind, scene.facts.working_at = "repost", supplier.opened
    else:
        stock = editions.of(game).market.throw_market(game, scene, black)
        supplier = Supplier(black, scene.position, game.day + prices.STANDS, tuple(stock or ()), stock is not None)
        scene.cite("suppliers")
    game = _with_supplier(game, supplier)
    _report(game, scene, supplier, bargains.ranked(game, supplier.stock, nearby))
    return game


def _report(game: Campaign, scene: Scene, supplier: Supplier, best_first: Sequence[Bargain]) -> None:
    """Describe the best few goods, name the next, and leave the rest behind Why."""
    where = f"{' on the black market' if supplier.black else ''}{game.at_this_world()}"
    if not best_first:
        scene.headline(f"{scene.doer} finds {'nothing for sale' if supplier.found else 'no supplier'}{where}")
        scene.explain(f"The crew can search again on {formatting.date(supplier.lapses)}.")
        return
    scene.headline(f"{scene.doer} finds {formatting.count(len(best_first), 'kind')} of goods{where}")
    until = formatting.date(supplier.lapses - 1)
    scene.explain(f"On offer until {until}. Best first, by the average profit after customs at both ends.")
    for bargain in best_first[:IN_FULL]:
        scene.say(in_words(bargain), bargain.goods.name)
    if rest := best_first[IN_FULL:]:
        scene.say(f"{len(rest)} more, in the list below.")
    if scene.kind != "repost":
        for bargain in rest:
            scene.detail(in_words(bargain), bargain.goods.name)
        here = classes.of(editions.of(game).market.classes(game), game.world)
        scene.detail(formatting.listing(here.values()), "This world's classes")
    if supplier.black:
        scene.explain("If customs find illegal goods, they stop them and make an arrest. A bribe can prevent it.")
    else:
        purchases.report_export_odds(game, scene, Lot(0, ""))


@remembered
def in_words(bargain: Bargain) -> str:
    """Describe goods on offer: their tons and price, the likely profit, and any risk from the law."""
    offer = f"{formatting.tons(bargain.offer.units)} at {formatting.credits(bargain.price)}"
    return f"{offer}; {bargain.outlook}" + (f". Illegal: {bargain.risk}" if bargain.risk else "")


def buy(game: Campaign, scene: Scene, name: str | None, tons: int | None, among: Supplier | None = None) -> Campaign:
    """Buy goods from whichever standing market has them, or from `among`. This never throws a market."""
    purchases.require_room_to_buy(game)
    searched = [among] if among else standing(game)
    on_offer = {offer.goods: (each, offer) for each in searched for offer in each.stock if offer.goods and offer.units}
    if not on_offer:
        raise Refusal("No goods are on offer here. `/trade market` looks for a supplier.", code="no_market_yet")
    if name is None:
        raise Refusal("Say which `goods` to buy. `/trade market` lists them.", code="missing_option")
    goods = parsing.find(list(on_offer), cargo.as_listed(on_offer, name), "kind of goods on offer", "/trade market")
    supplier, offer = on_offer[goods]
    most = purchases.can_take(game, offer)
    if not 0 < (tons or most) <= most:
        allowed = f"{most:,}. Buy that many or fewer" if most else "none. Sell something first"
        raise Refusal(
            f"Of the {formatting.tons(offer.units)} of {goods.name} on offer, hold and purse allow {allowed}.",
            code="cannot_buy",
        )
    tons = tons or most
    price = purchases.cost(game, offer, goods, tons)
    game = purchases.buy_as_new_lot(game, scene, goods, tons, price, goods.base * tons)
    stock = tuple(replace(each, units=each.units - tons) if each is offer else each for each in supplier.stock)
    return _with_supplier(game, replace(supplier, stock=stock))
