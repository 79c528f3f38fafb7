"""Sell a lot at an agreed price, and be paid when it lands."""

from collections.abc import Sequence

from rules.basics import formatting
from rules.basics.records import replace
from rules.engine.scene import Scene
from rules.engine.sums import Sum
from rules.law import advice, declarations
from rules.money import purse
from rules.state.campaign import Campaign
from rules.state.trade import Sale
from rules.state.vessel import Lot
from rules.trade import parts, prices


def standing(game: Campaign, lot: Lot) -> Sale | None:
    """Return the lot's offer or agreed sale, or None if it has neither or the offer has lapsed."""
    sale = lot.sale
    return sale if sale and (sale.is_agreed or game.day < sale.lapses) else None


def obstacle(game: Campaign, lot: Lot) -> str | None:
    """Return the reason that the lot cannot be sold on this visit, or None if it can be."""
    if lot.to is not None:
        return (
            f"The lot {lot.name} is freight, so it is not the ship's to sell. It is paid at {game.world_name(lot.to)}."
        )
    if lot.sale and lot.sale.stage == "paid":
        return f"The lot {lot.name} is sold already. `/cargo list` shows the other lots."
    if lot.purchase and game.here is not None and lot.purchase.world == game.here:
        return f"The lot {lot.name} was bought here, and sells only on another world. `/trade next` compares them."
    if lot.where == "blocked":
        return f"Customs blocked {lot.name}, so it gets no offer on this visit. Try another world."
    if parts.has_a_blocked_part(game, lot):
        return f"Customs blocked a part of {lot.name}, so the rest gets no offer on this visit. Try another world."
    if lot.where in ("dockside", "impounded"):
        return f"The lot {lot.name} is {lot.where}{game.at_world(lot.left_at)}. It must be aboard or landed."
    if lot.where == "aboard" and lot.cleared:
        return f"The lot {lot.name} was loaded on this visit, so it cannot land here. Sell it on another world."
    return None


def profit(lot: Lot, price: int) -> int:
    """Return the profit on a lot at this price, after what was paid for it and to brokers."""
    return price - lot.brokers - (lot.purchase.paid if lot.purchase else 0)


def profit_in_words(lot: Lot, price: int) -> str:
    costs = [f"{formatting.credits(lot.purchase.paid)} paid"] if lot.purchase else []
    if lot.brokers:
        costs.append(f"{formatting.credits(lot.brokers)} to brokers")
    after = f", after {formatting.listing(costs)}" if costs else ", with no cost on the books"
    return prices.profit_in_words(profit(lot, price)) + after


def outlook_in_words(game: Campaign, lot: Lot, price: int, fee: int = 0) -> str:
    """Give the profit of a sale. If customs could block it, give also the average with that risk counted."""
    lands = 1 if lot.where == "landed" else advice.chance_to_clear(game, game.world, lot)
    if lands == 1:
        return profit_in_words(lot, price - fee)
    average = prices.profit_in_words(profit(lot, round(price * lands) - fee))
    return f"{profit_in_words(lot, price - fee)}, if it lands; {average} on average, with the risk at customs"


def accept_offer(game: Campaign, scene: Scene, lot: Lot, sale: Sale) -> Campaign:
    """Accept an offer, splitting the lot if only a part is sold. It is paid now if it has landed, or else later."""
    if sale.part and sale.part < lot.size:
        game, lot = parts.split(game, scene, lot, sale.part)
    sale = replace(sale, stage="taken", part=None, unbrokered=0)
    price, lot = sale.price, replace(lot, sale=sale)
    if lot.where == "aboard" and declarations.is_exempt(game, lot):
        lot = replace(lot, where="landed", cleared=True)
        scene.cite("customs")
    if lot.where == "landed":
        scene.headline(f"{scene.doer} sells {lot.name}", "good")
        scene.kind = "change"
        scene.reach("sale")
        return _collect_payment(game, scene, lot, sale)
    scene.headline(f"{scene.doer} agrees to sell {lot.name} for {formatting.credits(price)}")
    scene.reach("agreed sale")
    scene.explain("The buyer pays once the goods have landed through customs.")
    scene.say(outlook_in_words(game, lot, price), "Profit")
    scene.steps += advice.odds_with(game, lot)
    return game.with_lot(lot)


def _collect_payment(game: Campaign, scene: Scene, lot: Lot, sale: Sale) -> Campaign:
    """Put the price of a landed lot in the purse, report the profit, and mark the sale as paid."""
    game = purse.earn(game, scene, sale.price, f"Sold {lot.name}", "sales")
    scene.say(profit_in_words(lot, sale.price), f"Profit on {lot.name}")
    return game.with_lot(replace(lot, sale=replace(sale, stage="paid")))


def after_customs(game: Campaign, scene: Scene) -> Campaign:
    """Collect payment for the sold lots that have landed, and call off the sale of any that customs blocked."""
    for lot in game.cargo if game.open_books else ():
        if lot.sale and lot.sale.stage == "taken" and lot.where == "landed":
            game = _collect_payment(game, scene, lot, lot.sale)
        elif lot.sale and lot.where == "blocked":
            unsold = "neither it nor the rest of its lot gets another" if lot.split_from else "it gets no other"
            scene.warn(f"The sale of {lot.name} is off, and {unsold} offer on this visit.")
            game = game.with_lot(replace(lot, sale=None))
    return game


def sums_after_customs(game: Campaign, lots: Sequence[Lot]) -> list[Sum]:
    """State what the lots that are sold already will pay if they land."""
    sold = [(lot, lot.sale) for lot in lots if lot.sale and lot.sale.stage == "taken" and game.open_books]
    return [Sum(f"Sale of {lot.name}, if it lands", sale.price) for lot, sale in sold]
