"""Take on both fuel and life support with one tap of Resupply."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from rules.core import formatting
from rules.core.actions import Action, Control, Tap
from rules.core.controls import Viewer
from rules.core.decisions import Prompt, Question
from rules.core.refusal import Refusal
from rules.core.rights import BUSINESS
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.vessel import FUEL_PARTS
from rules.money import purse
from rules.ship import drives, fuel, life_support, resupply, tanks
from rules.worlds import ports


def _fuel_to_take(game: Campaign) -> tuple[fuel.Kind, int] | None:
    """Pick the best kind of fuel here, and as many parts as fit and the purse covers. Return None for no fuel.

    Fuel in the tanks is dumped only if it is unsafe and all of it can be replaced.
    """
    ship = game.require_ship()
    if tanks.fuel_aboard(game) is None or not game.world:
        return None
    for kind in fuel.kinds_at(game, game.world):
        price, dumped = fuel.price_a_ton(game, kind), fuel.dumped_for(ship, kind)
        parts = fuel.room_for(ship, kind)
        if price:
            parts = min(parts, purse.at_hand(game) * FUEL_PARTS // price)
        if parts and (not dumped or (parts >= dumped and drives.unsafe_fuel(game))):
            return kind, parts
    return None


def _can_buy_stores(game: Campaign) -> bool:
    """Return whether life support is sold here, there is room for it, and the purse may cover at least one LSU."""
    sold = not game.world or not ports.life_support_obstacle(game, game.world)
    is_wanted = life_support.is_counted(game) and resupply.room(game) > 0
    return sold and is_wanted and purse.covers(game, game.visit.lsu_price or resupply.PRICES[0])


def _needs_consent(game: Campaign, kind: fuel.Kind) -> bool:
    """Return whether this kind of fuel is unsafe while the fuel aboard is not, so that the user must agree first."""
    return not fuel.is_safe(game, kind) and not drives.unsafe_fuel(game)


def _resupply_label(game: Campaign) -> str:
    """Name the Resupply button with its price, which is a range until the price of life support is thrown."""
    taking = _fuel_to_take(game)
    if game.cash is None or (taking and _needs_consent(game, taking[0])):
        return "Resupply"
    return f"Resupply, {_price_in_words(game, taking)}"


def _price_in_words(game: Campaign, taking: tuple[fuel.Kind, int] | None) -> str:
    """State the price of the fuel in `taking`, plus as much life support as the rest of the purse would buy."""
    for_fuel = fuel.cost(game, *taking) if taking else 0
    game = replace(game, cash=None if game.cash is None else game.cash - for_fuel)
    prices = [game.visit.lsu_price] if game.visit.lsu_price else resupply.EVERY_PRICE
    for_stores = [price * resupply.affordable(game, price) for price in prices] if _can_buy_stores(game) else [0]
    return formatting.credit_range(for_fuel + min(for_stores), for_fuel + max(for_stores))


def top_up(game: Campaign, scene: Scene, take_unsafe: bool | None = None) -> Campaign:
    """Take on as much fuel and life support as fit and the purse covers, asking first if the fuel is unsafe.

    `take_unsafe` is the answer to that question, or None if it has not been asked.
    """
    ports.require_in_system(game)
    game, taking = UnsafeFuel.withdraw(game), _fuel_to_take(game)
    if taking and _needs_consent(game, taking[0]):
        if take_unsafe is None:
            scene.headline("The only fuel that the port and the purse allow is unsafe", "warning")
            return UnsafeFuel.ask(game, scene)
        taking = taking if take_unsafe else None
    if not taking and not _can_buy_stores(game) and take_unsafe is None:
        raise Refusal(
            "There is nothing to take on: the ship is full, the port sells none, or the purse is empty.",
            code="nothing_to_resupply",
        )
    taken = []
    if taking:
        game = fuel.take_on(game, scene, *taking)
        scene.stake(f"{tanks.in_tons(taking[1])}, {'skimmed' if taking[0] == 'skim' else taking[0]}", "Taken on")
        taken.append(f"{tanks.in_tons(taking[1])} of {'refined' if taking[0] == 'refined' else 'unrefined'} fuel")
    if _can_buy_stores(game):
        if game.visit.lsu_price is None:
            scene.stake(
                f"up to {resupply.room(game):,} LSU, for {_price_in_words(game, None)} as the dice fall", "Stores"
            )
        game, units = resupply.buy_what_the_purse_covers(game, scene)
        taken += [f"{units:,} LSU of life support"] if units else []
    scene.headline(
        f"{scene.doer} takes on {formatting.listing(taken) if taken else 'nothing'}", "good" if taken else "plain"
    )
    tanks.warn_if_low(game, scene)
    life_support.warn_if_low(game, scene)
    fuel.warn_if_unsafe(game, scene)
    return game


class UnsafeFuel(Question):
    """Ask whether to resupply when the only fuel to be had is unsafe."""

    kind = "unsafe-fuel"
    risks_the_ship = True
    waits = False

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        """List only the questions asked on this visit, since leaving port makes them pointless."""
        return [decision for decision in super().open_in(game) if decision.opened > game.visit.opened and game.ship]

    def prompt(self, game: Campaign) -> Prompt:
        taking = _fuel_to_take(game)
        return Prompt("Skim unrefined fuel?" if taking and taking[0] == "skim" else "Buy unrefined fuel?")


def _price_and_risk(game: Campaign, question: UnsafeFuel) -> list[Control]:
    """Return the button that takes the unsafe fuel, with its price and its risk on each jump."""
    risk = drives.risk_in_words(game.with_ship(replace(game.require_ship(), unrefined=True)))
    price = _price_in_words(game, _fuel_to_take(game))
    return [Control(prospect=f"{price} with any life support. {risk}", style="grave")]


def _take_unsafe_fuel(game: Campaign, scene: Scene, tap: Tap[UnsafeFuel]) -> Campaign:
    """Resupply, though the fuel is unsafe."""
    return top_up(game, scene, take_unsafe=True)


def _price_without_fuel(game: Campaign, question: UnsafeFuel) -> list[Control]:
    """Return the button that leaves the fuel, with the price of life support alone."""
    return [Control(prospect=f"{_price_in_words(game, None)}, for any life support")]


def _take_no_fuel(game: Campaign, scene: Scene, tap: Tap[UnsafeFuel]) -> Campaign:
    """Resupply life support only, and leave the unsafe fuel."""
    return top_up(game, scene, take_unsafe=False)


def _priced_button(game: Campaign, viewer: Viewer) -> list[Control]:
    """Return the Resupply button with its price in the label. It is hidden if there is no ship."""
    return [Control(_resupply_label(game)) if game.ship else Control(shown=False)]


def _resupply(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Campaign:
    """Take on as much fuel and life support as the purse covers."""
    return top_up(game, scene)


RESUPPLY = Action("resupply", "Resupply", BUSINESS, _resupply, _priced_button, keeps_dice=False)
TAKE_UNSAFE_FUEL = Action(
    "confirm", "Take it", BUSINESS, _take_unsafe_fuel, _price_and_risk, UnsafeFuel, keeps_dice=False
)
TAKE_NO_FUEL = Action("without", "No fuel", BUSINESS, _take_no_fuel, _price_without_fuel, UnsafeFuel, keeps_dice=False)
