"""Add, change and remove lots of cargo by hand, as `/cargo` does."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Literal

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import editions, steps
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import Differences, Terms, differences
from rules.ship import cargo
from rules.state.campaign import Campaign
from rules.state.trade import Goods
from rules.state.vessel import Lot
from rules.state.world import World
from rules.worlds.profiles import read_law


@dataclass(frozen=True)
class Details:
    """Hold what a user typed about a lot. A field of None leaves that figure as it is."""

    name: str | None = None
    tons: float | None = None
    value: str | None = None
    banned_at: str | None = None  # the law level from which it is illegal, or "none"
    where: Literal["aboard", "dockside"] | None = None
    through: bool | None = None  # bound for another port, so not presented to customs here
    to: World | None = None  # makes it freight for that world
    pays: str | None = None  # what freight pays on delivery


def _as_freight(game: Campaign, lot: Lot, details: Details) -> Lot:
    """Return the lot as freight, with the typed destination and payment, or refuse if they do not make sense."""
    game.require_books("Freight")
    if not details.to:
        raise Refusal(
            "Freight is paid on delivery, so `pays` needs a destination. Add `to`.", code="destination_needed"
        )
    if details.to.id == game.here:
        raise Refusal(f"The ship is at {details.to.label} already. Give another world as `to`.", code="already_there")
    if lot.where != "aboard":
        raise Refusal(
            "Freight skips customs, and so goes straight aboard. Leave `where` out.", code="conflicting_options"
        )
    return replace(lot, through=True, to=details.to.id, pays=parsing.price(details.pays or "0", "A payment"))


def listed_goods(game: Campaign, name: str) -> Goods | None:
    """Return the row that a typed lot of this name is sold as, in an edition whose goods go by the ton."""
    goods = editions.of(game).market.goods(game) if editions.of(game).market.sells_by_the_row else ()
    return parsing.namesake(goods, cargo.as_listed(goods, name))


def as_listed(game: Campaign, lot: Lot) -> Lot:
    """Give a typed lot that has the name of a row of goods that row's ban and, unless it is freight, its value."""
    goods = None if lot.purchase else listed_goods(game, lot.name)
    if not goods:
        return lot
    lot = replace(lot, banned_at=goods.banned_at)
    return lot if lot.to else replace(lot, goods=goods, value=min(ceil(goods.base * lot.tons), limits.CREDITS))


def _revised(game: Campaign, old: Lot, details: Details) -> Lot:
    """Return the lot with the typed details applied, apart from those of freight."""
    lot = old if details.tons is None else _resized(old, details.tons)
    if details.through is not None:
        lot = replace(lot, through=details.through)
    if details.value is not None:
        lot = replace(lot, value=parsing.credits(details.value))
    if details.name is not None:
        lot = as_listed(game, replace(lot, name=parsing.name(details.name), to=details.to.id if details.to else lot.to))
    if details.banned_at is not None:
        legal = parsing.means_none(details.banned_at)
        lot = replace(lot, banned_at=None if legal else read_law(details.banned_at))
    if details.where and details.where != lot.where:
        lot = replace(lot, where=details.where, cleared=False, left_at=None)
    return lot if (lot.tons, lot.value) == (old.tons, old.value) else _off_offer(lot)


def _off_offer(lot: Lot) -> Lot:
    """Withdraw the price of a lot whose size or value has changed. Its throw stays, or an edit would be a reroll."""
    sale = lot.sale
    if not sale or sale.percent is None:
        return replace(lot, sale=None)
    return replace(lot, sale=replace(sale, stage="thrown", part=None))


def _resized(lot: Lot, tons: float) -> Lot:
    """Return the lot with new tons. Bought or listed goods keep their value a ton."""
    if lot.goods and not lot.purchase and tons != lot.tons:
        return replace(lot, tons=tons, value=min(ceil(lot.goods.base * tons), limits.CREDITS))
    if not lot.purchase or not lot.tons or tons == lot.tons:
        return replace(lot, tons=tons)
    value = min(ceil((lot.value or 0) * tons / lot.tons), limits.CREDITS)
    units = min(round((lot.units or 0) * tons / lot.tons), limits.UNITS)
    return replace(lot, tons=tons, value=value, units=units or None)


def _checked(game: Campaign, old: Lot, details: Details) -> Lot:
    """Return a new or existing lot with the details applied. Refuse bad figures, a taken name or a lack of room."""
    lot = _revised(game, old, details)
    if details.to or details.pays is not None:
        lot = _as_freight(game, lot, details)
    if (lot.value or 0) < 0 or not 0 <= lot.tons <= limits.TONS:
        raise Refusal(
            f"A lot's tons run from 0 to {limits.TONS:,}, and its value from Cr0. Correct {lot.name}.",
            code="out_of_range",
        )
    others = game.without_lot(lot)
    in_play = [other for other in others.cargo if other.where not in ("landed", "impounded") and not other.left_at]
    if parsing.namesake(in_play, lot.name):
        raise Refusal(
            f"There is already a lot called {lot.name}. Give this one another name, or use `/cargo edit`.",
            code="name_taken",
        )
    if lot.where in ("aboard", "blocked"):
        cargo.require_hold(others, lot.tons, lot.name)
    return lot


def _put(game: Campaign, scene: Scene, lot: Lot, details: Details) -> Campaign:
    """Put a new or changed lot in the campaign, and report it."""
    game = game.with_world_name(details.to) if details.to else game
    scene.say(cargo.describe(game, lot), lot.name)
    if lot.goods and not lot.purchase and details.name:
        scene.say(
            f"It is sold as the table's {lot.goods.name}, at a base of {formatting.credits(lot.goods.base)} a ton."
        )
    if details.through:
        scene.meaning = "Through cargo is bound for another port, so it stays in the hold and is not shown to customs."
    is_new = all(other.id != lot.id for other in game.cargo)
    return cargo.with_new_lot(game, scene, lot) if is_new else game.with_lot(lot)


@dataclass(frozen=True)
class Adding(Terms):
    """State the lots that a user has typed in. They have no ids until they are added."""

    lots: tuple[Lot, ...]
    typed: Sequence[Details] = field(compare=False)

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        for lot, details in zip(self.lots, self.typed, strict=True):
            game, id = game.next_id()
            game = _put(game, scene, replace(lot, id=id), details)
        scene.headline(f"{scene.doer} adds {self._named}")
        _report_hold(game, scene)
        return game

    @property
    def _named(self) -> str:
        return self.lots[0].name if len(self.lots) == 1 else formatting.count(len(self.lots), "lot")

    def details(self, game: Campaign) -> Sequence[Line]:
        for details in self.typed:
            game = game.with_world_name(details.to) if details.to else game
        lines = [Line(cargo.describe(game, lot), lot.name) for lot in self.lots]
        worth = sum((lot.value or 0) + lot.pays for lot in self.lots)
        return [Line(formatting.credits(worth), "Worth in all"), *lines] if len(lines) > 1 else lines

    def deed(self, game: Campaign) -> str:
        return f"to add {self._named} to the cargo"


def plan_to_add(game: Campaign, scene: Scene, typed: Sequence[Details]) -> Adding:
    """Plan to add one or more lots."""
    cargo.require_room_for_lots(game, len(typed))
    lots = []
    for details in typed:
        game, id = game.next_id()
        lot = _checked(game, Lot(id, ""), details)
        game = cargo.with_new_lot(game, scene.blank(), lot)  # so that the next is checked with this one aboard
        lots.append(replace(lot, id=0))
    return Adding(tuple(lots), typed)


def _find_changeable_lot(game: Campaign, name: str) -> Lot:
    """Find a lot by its name, and refuse if it is before customs."""
    lot = cargo.find(game, name)
    cargo.require_not_before_customs(game, lot)
    return lot


@dataclass(frozen=True)
class Editing(Terms):
    """State what is to change about a lot."""

    lot: int
    changes: Differences
    old: Lot = field(compare=False)
    new: Lot = field(compare=False)
    typed: Details = field(compare=False)

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        scene.headline(f"{scene.doer} changes the lot {self.old.name}")
        scene.steps += self.details(game)
        game = _put(game, scene, self.new, self.typed)
        _report_hold(game, scene)
        return game

    def details(self, game: Campaign) -> Sequence[Line]:
        return steps.changes(_figures(self.old), _figures(self.new))

    def deed(self, game: Campaign) -> str:
        return f"to change the lot {self.old.name}"


def plan_to_edit(game: Campaign, scene: Scene, name: str, details: Details) -> Editing:
    """Plan to change a lot's details. A lot that is sold or before customs cannot be changed."""
    lot = _find_changeable_lot(game, name)
    if details == Details():
        raise Refusal(
            "Nothing to change was given. Add an option such as tons, value or where.", code="nothing_to_change"
        )
    if cargo.is_sold(lot):
        raise Refusal(
            f"The lot {lot.name} is sold, and no longer the ship's. `/undo` takes back a sale.", code="lot_sold"
        )
    new = _checked(game, lot, details)
    return Editing(lot.id, differences(lot, new), lot, new, details)


def _figures(lot: Lot) -> dict[str, object]:
    """Return the figures that an edit compares to show what changed."""
    return {
        "Name": lot.name,
        "Tons": float(lot.tons),
        "Value": formatting.credits_if_any(lot.value),
        "Banned at law": lot.banned_at,
        "Where": lot.where,
        "Through cargo": lot.through,
    }


@dataclass(frozen=True)
class Removing(Terms):
    """State the lot that is to be taken off the books, and any advance that is then returned."""

    lot: Lot
    due: tuple[Sum, ...]

    lists_options = False

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        scene.headline(f"{scene.doer} takes {self.lot.name} off the books")
        game = game.without_lot(self.lot)
        for rule in scene.hooks.after_unloading:
            game = rule(game, scene)
        _report_hold(game, scene)
        return game

    def sums(self) -> Sequence[Sum]:
        return self.due

    def details(self, game: Campaign) -> Sequence[Line]:
        return [Line(f"{cargo.describe(game, self.lot)} → gone", self.lot.name)]

    def deed(self, game: Campaign) -> str:
        return f"to take {self.lot.name} off the books"


def plan_to_remove(game: Campaign, scene: Scene, name: str) -> Removing:
    """Plan to take a lot off the books, unless it is before customs."""
    lot = _find_changeable_lot(game, name)
    return Removing(lot, scene.hooks.due_after_unloading(game.without_lot(lot)))


def _report_hold(game: Campaign, scene: Scene) -> None:
    if game.ship:
        scene.say(cargo.hold_in_words(game), "Hold")
