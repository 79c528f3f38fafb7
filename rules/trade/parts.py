"""Count a lot in units or tons, and split off a part of it to sell."""

from fractions import Fraction

from rules.basics import formatting, parsing
from rules.basics.records import remembered, replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.ship import cargo
from rules.state.campaign import Campaign
from rules.state.vessel import Lot


def in_words(lot: Lot, units: float) -> str:
    """Write an amount of a lot as tons or as units, whichever the lot is counted in."""
    return formatting.tons(units) if lot.size == lot.tons else formatting.count(round(units), "unit")


def share(lot: Lot, units: float | None) -> Fraction:
    """Return the fraction of the lot that `units` make up. None means the whole lot."""
    whole = lot.size
    return Fraction(1) if units is None or units >= whole else Fraction(str(units)) / Fraction(str(whole))


def require_part(game: Campaign, lot: Lot, units: int | None) -> int | None:
    """Refuse a part that cannot be split off. Return its units, or None if they are the whole lot."""
    whole = lot.size
    if units is None or units == whole:
        return None
    if units > whole:
        raise Refusal(
            f"The lot {lot.name} is only {in_words(lot, whole)}. Give fewer `units`, or none to sell it all.",
            code="lot_too_small",
        )
    if lot.sale and lot.sale.is_agreed:
        raise Refusal(f"All of {lot.name} is sold already, once it lands. `/undo` takes back a sale.", code="lot_sold")
    require_room_to_split(game, lot)
    return units


def require_room_to_split(game: Campaign, lot: Lot) -> None:
    """Refuse if the lot is before customs, or the books have no room for one more lot."""
    cargo.require_not_before_customs(game, lot)
    cargo.require_room_for_lots(game, 1)


def part_of(lot: Lot, units: float) -> Lot:
    """Return some units of a lot, with their share of its tons, its value and its costs."""
    fraction, whole = share(lot, units), lot.size
    brokered_units = max(whole - lot.sale.unbrokered, units) if lot.sale else whole
    return replace(
        lot,
        tons=round(lot.tons * fraction, 6),
        units=round(units) if whole != lot.tons or lot.units else None,
        value=None if lot.value is None else round(lot.value * fraction),
        purchase=lot.purchase and replace(lot.purchase, paid=round(lot.purchase.paid * fraction)),
        brokers=round(lot.brokers * units / brokered_units),
        sale=None,
    )


def split(game: Campaign, scene: Scene, lot: Lot, units: float) -> tuple[Campaign, Lot]:
    """Split some units off as a lot of their own. Return the campaign and the new lot."""
    require_room_to_split(game, lot)
    left = round(lot.size - units, 6)
    game, id = game.next_id()
    part = replace(part_of(lot, units), id=id, name=parsing.unused_name(lot.name, game.cargo), split_from=lot.id)
    scene.say(f"{in_words(lot, left)} of {lot.name}", "Not sold")
    return cargo.with_new_lot(game.with_lot(_remainder(lot, part, left)), scene, part), part


def _remainder(lot: Lot, part: Lot, left: float) -> Lot:
    """Return the rest of the lot. It keeps its offer's throw, and stays in the hold when the part goes to customs."""
    purchase, sale = lot.purchase, lot.sale
    if purchase and part.purchase:
        purchase = replace(purchase, paid=purchase.paid - part.purchase.paid)
    return replace(
        lot,
        tons=round(lot.tons - part.tons, 6),
        units=round(left) if part.units else None,
        value=None if lot.value is None else lot.value - (part.value or 0),
        purchase=purchase,
        brokers=lot.brokers - part.brokers,
        sale=sale and replace(sale, stage="thrown", part=None, unbrokered=min(sale.unbrokered, left)),
        through=True,
    )


def has_a_blocked_part(game: Campaign, lot: Lot) -> bool:
    """Tell whether customs has blocked a part that was split from this lot on this visit."""
    return lot.id in _with_blocked_parts(game)


@remembered
def _with_blocked_parts(game: Campaign) -> set[int | None]:
    return {lot.split_from for lot in game.cargo if lot.where == "blocked"}
