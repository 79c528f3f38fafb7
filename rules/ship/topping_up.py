"""Take on both fuel and life support with one tap of Resupply."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.actions import Action, Control, Tap, always
from rules.engine.controls import Viewer
from rules.engine.decisions import Prompt, Question
from rules.engine.rights import BUSINESS
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum
from rules.engine.terms import Plain, Terms
from rules.money import purse
from rules.ship import drives, fuel, life_support, resupply, tanks
from rules.state.campaign import Campaign
from rules.state.vessel import FUEL_PARTS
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


@dataclass(frozen=True)
class Resupply(Terms):
    """State the fuel and the life support that are to be taken on, and their price."""

    taking: tuple[fuel.Kind, int] | None  # the kind of fuel, and its parts
    dumped: int  # the parts of unsafe fuel that go first
    room: int  # for LSUs, or 0 if none are to be bought
    price: Sum  # a range, until the price of life support is thrown
    is_unsafe: bool
    is_an_answer: bool = field(compare=False)  # to the question about unsafe fuel

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        game, taken = UnsafeFuel.withdraw(game), []
        if self.taking:
            kind, parts = self.taking
            game = fuel.take_on(game, scene, kind, parts)
            taken.append(f"{tanks.in_tons(parts)} of {'refined' if kind == 'refined' else 'unrefined'} fuel")
        if self.room:
            game, units = resupply.buy_what_the_purse_covers(game, scene)
            taken += [f"{units:,} LSU of life support"] if units else []
        scene.headline(
            f"{scene.doer} takes on {formatting.listing(taken) if taken else 'nothing'}", "good" if taken else "plain"
        )
        scene.reach("resupply")
        tanks.warn_if_low(game, scene)
        life_support.warn_if_low(game, scene)
        fuel.warn_if_unsafe(game, scene)
        return game

    def require(self, game: Campaign, scene: Scene) -> None:
        ports.require_in_system(game)

    def sums(self) -> Sequence[Sum]:
        return [self.price]

    def label(self, game: Campaign) -> str:
        return "" if self.is_an_answer else f"Resupply, {self.price.figure}"

    def prospect(self, game: Campaign) -> str:
        if not self.is_unsafe:
            return self._cost()
        risk = drives.risk_in_words(game.with_ship(replace(game.require_ship(), unrefined=True)))
        return f"{self._cost()}. {risk}"

    def _cost(self) -> str:
        taken = [*(["fuel"] if self.taking else []), *(["life support"] if self.room else [])]
        return f"{self.price.figure} for {formatting.listing(taken)}" if taken else "costs nothing"

    def details(self, game: Campaign) -> Sequence[Line]:
        lines = {
            "Dumped first": self.dumped and f"{tanks.in_tons(self.dumped)} of unrefined fuel",
            "Fuel": self.taking and f"{tanks.in_tons(self.taking[1])}, {self.taking[0].replace('skim', 'skimmed')}",
            "Life support": self.room and f"up to {self.room:,} LSU",
            "Price": self.prospect(game),
        }
        return [Line(text, label) for label, text in lines.items() if text]


def _terms(game: Campaign, taking: tuple[fuel.Kind, int] | None, is_an_answer: bool) -> Resupply:
    """Price the fuel in `taking`, plus as much life support as the rest of the purse would buy."""
    for_fuel = fuel.cost(game, *taking) if taking else 0
    after = replace(game, cash=None if game.cash is None else game.cash - for_fuel)
    room = resupply.room(game) if _can_buy_stores(after) else 0
    prices = [game.visit.lsu_price] if game.visit.lsu_price else resupply.EVERY_PRICE
    for_stores = [price * resupply.affordable(after, price) for price in prices] if room else [0]
    return Resupply(
        taking=taking,
        dumped=fuel.dumped_for(game.require_ship(), taking[0]) if taking else 0,
        room=room,
        price=Sum("Resupply", -for_fuel - max(for_stores), least=for_fuel + min(for_stores)),
        is_unsafe=taking is not None and _needs_consent(game, taking[0]),
        is_an_answer=is_an_answer,
    )


def _ask_about_unsafe_fuel(game: Campaign, scene: Scene) -> Campaign:
    scene.headline("The only fuel that the port and the purse allow is unsafe", "warning")
    return UnsafeFuel.ask(UnsafeFuel.withdraw(game), scene)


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


def _take_unsafe_fuel(game: Campaign, scene: Scene, tap: Tap[UnsafeFuel]) -> Terms:
    """Resupply, though the fuel is unsafe."""
    return _terms(game, _fuel_to_take(game), is_an_answer=True)


def _take_no_fuel(game: Campaign, scene: Scene, tap: Tap[UnsafeFuel]) -> Terms:
    """Resupply life support only, and leave the unsafe fuel."""
    return _terms(game, None, is_an_answer=True)


def _resupply(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Take on as much fuel and life support as the purse covers."""
    ports.require_in_system(game)
    terms = _terms(game, _fuel_to_take(game), is_an_answer=False)
    if terms.is_unsafe:
        return Plain(_ask_about_unsafe_fuel)
    if not (terms.taking or terms.room):
        raise Refusal(
            "There is nothing to take on: the ship is full, the port sells none, or the purse is empty.",
            code="nothing_to_resupply",
        )
    return terms


RESUPPLY = Action(
    "resupply",
    "Resupply",
    BUSINESS,
    _resupply,
    keeps_dice=False,
    offered_at=(
        "in port",
        "arrival",
        "encounter",
        "answer",
        "import",
        "sale",
        "booking",
        "resupply",
        "empty stores",
        "repair",
    ),
    prominence=70,
)
TAKE_UNSAFE_FUEL = Action(
    "confirm", "Take it", BUSINESS, _take_unsafe_fuel, always(Control(style="grave")), UnsafeFuel, keeps_dice=False
)
TAKE_NO_FUEL = Action("without", "No fuel", BUSINESS, _take_no_fuel, decision=UnsafeFuel, keeps_dice=False)
