"""Keep track of the lots of cargo in the hold and on the dock, and of the room that is left."""

import re
from collections.abc import Iterable, Sequence

from rules.basics import formatting, limits, parsing
from rules.basics.records import remembered
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.engine.steps import Gauge
from rules.state.campaign import Campaign
from rules.state.trade import Goods
from rules.state.vessel import Lot
from rules.state.world import World


def plainly_illegal(lot: Lot, law: int | None, world: World | None) -> bool:
    """Return whether the law level bans the lot, or the world bans words that are in its name."""
    by_level = lot.banned_at is not None and law is not None and law >= lot.banned_at
    if by_level or not world or not world.bans:
        return by_level
    name = parsing.fold(lot.name)
    return any(re.search(rf"(?<!\w){re.escape(parsing.fold(ban))}(?!\w)", name) for ban in world.bans)


def illegal_at(lots: Iterable[Lot], world: World) -> list[str]:
    """List the names of the lots that are plainly illegal at a world."""
    return [lot.name for lot in lots if plainly_illegal(lot, world.law, world)]


def as_listed(goods: Iterable[Goods], typed: str) -> str:
    """Return a typed name as the table of goods spells it, since the rulebooks write both "&" and "and"."""
    by_name = {parsing.caseless(row.name).replace(" & ", " and "): row.name for row in goods}
    return by_name.get(parsing.caseless(typed).replace(" & ", " and "), typed)


def find(game: Campaign, name: str) -> Lot:
    """Return the latest lot of this name, or refuse."""
    return _by_name(game).get(name) or parsing.find(game.cargo, name, "lot", "/cargo list")


@remembered
def _by_name(game: Campaign) -> dict[str, Lot]:
    return {lot.name: lot for lot in game.cargo}


@remembered
def in_hold(game: Campaign) -> Sequence[Lot]:
    """List the lots in the hold, including those that customs has blocked from landing."""
    return [lot for lot in game.cargo if lot.where in ("aboard", "blocked")]


def on_the_dock(game: Campaign) -> list[Lot]:
    """List the lots that wait to be loaded at the ship's world."""
    return [lot for lot in game.cargo if lot.where == "dockside" and game.is_here(lot)]


def is_sold(lot: Lot) -> bool:
    """Return whether the lot is sold and paid for."""
    return lot.sale is not None and lot.sale.stage == "paid"


def sold_but_not_landed(game: Campaign) -> list[Lot]:
    """List the lots whose sale is agreed, and which will be paid for once they land."""
    return [lot for lot in game.cargo if lot.sale and lot.sale.stage == "taken"]


def is_for_here(game: Campaign, lot: Lot) -> bool:
    """Return whether the lot is to be presented to customs at this world.

    Through cargo is presented only if it has a buyer here, or is freight for this world that could not be delivered
    without customs.
    """
    if not lot.through or not game.open_books:
        return not lot.through
    return (lot.sale is not None and lot.sale.stage == "taken") or (lot.to is not None and lot.to == game.here)


def unsold_ashore(game: Campaign) -> list[Lot]:
    """List the ship's own goods that a jump would leave behind here."""
    landed = [lot for lot in game.cargo if lot.where == "landed" and lot.to is None]
    return [lot for lot in landed if not is_sold(lot)] + on_the_dock(game)


def under_inspection(game: Campaign, lot: Lot) -> bool:
    return game.inspection is not None and any(item.lot == lot.id for item in game.inspection.lots)


def hold_aboard(game: Campaign) -> float:
    """Return the tons of hold that the lots and ELS modules now aboard take up."""
    return round(sum(lot.tons for lot in in_hold(game)) + (game.ship.modules if game.ship else 0), 6)


@remembered
def hold_used(game: Campaign) -> float:
    """Return the tons of hold in use, counting exports under inspection so that they have room when they clear."""
    coming = [lot for lot in game.cargo if lot.where == "dockside" and under_inspection(game, lot)]
    return round(hold_aboard(game) + sum(lot.tons for lot in coming), 6)


def hold_free(game: Campaign) -> float | None:
    """Return the tons of hold that are free, or None if the size of the hold is unknown."""
    if not game.ship or game.ship.design.hold is None:
        return None
    return round(game.ship.design.hold - hold_used(game), 6)


@remembered
def room_for_more(game: Campaign) -> float | None:
    """Return the tons left free once the ship's goods on this dock are loaded, or None if the hold is unknown."""
    free = hold_free(game)
    coming = [lot for lot in on_the_dock(game) if not under_inspection(game, lot)]
    return None if free is None else round(free - sum(lot.tons for lot in coming), 6)


def require_room_for_lots(game: Campaign, count: int) -> None:
    """Refuse more lots than a campaign holds. Impounded ones do not count, as they make way for new ones."""
    kept = sum(lot.where != "impounded" for lot in game.cargo)
    limits.require_room(kept + count, limits.LOTS, "lots", "Remove some with `/cargo remove`.")
    game.next_id()  # called only because it refuses once the ids have run out


def with_new_lot(game: Campaign, scene: Scene, lot: Lot) -> Campaign:
    """Add a lot. If the books are full, write off the oldest impounded lot, and one at another world if possible."""
    scene.reach("on the dock" if lot.where == "dockside" else "in the hold" if lot.purchase else "new lot")
    if len(game.cargo) >= limits.LOTS:
        oldest = min((each for each in game.cargo if each.where == "impounded"), key=game.is_here)
        scene.warn(
            f"{oldest.name}, impounded{game.at_world(game.place_of(oldest))}, is written off to make room in the books."
        )
        game = game.without_lot(oldest)
    return game.with_lot(lot)


def with_a_find(game: Campaign, scene: Scene, name: str, tons: float, worth: int) -> Campaign:
    """Add a lot that cost nothing, such as plunder, under a name that no other lot has."""
    game, id = game.next_id()
    lot = Lot(id, parsing.unused_name(name, game.cargo), tons, worth, through=game.open_books is not None)
    return with_new_lot(game, scene, lot)


def require_hold(game: Campaign, tons: float, what: str) -> None:
    """Refuse if the free hold is known to be less than `tons`. `what` names the thing that needs the room."""
    free = hold_free(game)
    if free is not None and tons > 0 and round(tons, 6) > free:
        raise Refusal(
            f"{what} needs {formatting.tons(tons)} of hold, and {formatting.tons(max(free, 0))} of it is free. "
            "Make room with `/cargo remove` or `/cargo edit`.",
            code="hold_full",
        )


def describe(game: Campaign, lot: Lot) -> str:
    """Describe a lot in one line: where it is, its size and value, any deal, and whether it is illegal."""
    world, bound_for = game.world, "" if lot.to is None else game.world_name(lot.to)
    is_illegal = world is not None and plainly_illegal(lot, world.law, world) and game.is_here(lot)
    return _description(lot, game.at_world(lot.left_at), bound_for) + (", plainly illegal here" if is_illegal else "")


@remembered
def _description(lot: Lot, left_at: str, bound_for: str) -> str:
    parts = [lot.where + left_at]
    if lot.tons:
        parts.append(formatting.tons(lot.tons))
    if lot.value is not None:
        parts.append(formatting.credits(lot.value))
    if lot.banned_at is not None:
        parts.append(f"banned at law {lot.banned_at}")
    return ", ".join(parts + _deal_in_words(lot, bound_for))


def _deal_in_words(lot: Lot, bound_for: str) -> list[str]:
    """Return the phrases that say where freight is bound, or what goods were bought and sold for."""
    if lot.to is not None:
        pays = f", paying {formatting.credits(lot.pays)}" if lot.pays else ""
        return [f"freight for {bound_for}{pays}"]
    parts = [f"bought for {formatting.credits(lot.purchase.paid)}"] if lot.purchase else []
    if lot.sale and lot.sale.is_agreed:
        parts.append(f"sold for {formatting.credits(lot.sale.price)}{'' if is_sold(lot) else ' once it lands'}")
    elif lot.through:
        parts.append("through cargo")
    return parts


def hold_in_words(game: Campaign) -> str:
    """Say how much of the hold is used, as in "10 tons used of 82"."""
    hold = game.ship.design.hold if game.ship else None
    return formatting.tons(hold_used(game)) + (" used" if hold is None else f" used of {hold:,}")


def gauges(game: Campaign) -> list[Gauge]:
    """Return the hold's gauge in a list, which is empty if the size of the hold is unknown."""
    hold = game.ship.design.hold if game.ship else None
    return [Gauge("Hold", round(hold_used(game) * 100), hold * 100, unit="tons", parts=100)] if hold else []


def require_not_before_customs(game: Campaign, lot: Lot) -> None:
    """Refuse to touch a lot that is part of an open inspection."""
    if under_inspection(game, lot):
        raise Refusal(
            f"The lot {lot.name} is before customs. Finish the inspection first; `/status` has its buttons.",
            code="inspection_open",
        )
