"""Where fuel can be had, and taking it on. Until the books count it by the ton, only its kind is tracked."""

from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import Literal

from rules.core import formatting
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.vessel import FUEL_PARTS, Ship
from rules.core.state.world import World
from rules.money import purse, rates
from rules.ship import drives, tanks
from rules.worlds import ports

Kind = Literal["refined", "unrefined", "skim"]
SOLD_AT = {"refined": "AB", "unrefined": "ABCD"}
THICKEST_ATMOSPHERE = 9  # under which a world's seas are water


def price_a_ton(game: Campaign, kind: Kind) -> int:
    return 0 if kind == "skim" else rates.price(game, f"{kind.capitalize()} fuel")


def nothing_to_skim(world: World) -> bool:
    """Only where that is known."""
    dry = world.hydrographics == 0 or (world.atmosphere or 0) > THICKEST_ATMOSPHERE
    return world.gas_giants == 0 and dry


def kinds_at(game: Campaign, world: World) -> list[Kind]:
    """What the ship can get at a world, best first."""
    ship = game.require_ship()
    has: dict[Kind, bool] = {
        "refined": not ports.obstacle(game, world, SOLD_AT["refined"], "Fuel"),
        "skim": ship.streamlined and not (game.open_books and nothing_to_skim(world)),
        "unrefined": not ports.obstacle(game, world, SOLD_AT["unrefined"], "Fuel"),
    }
    return [kind for kind in has if has[kind]]


def is_safe(game: Campaign, kind: Kind) -> bool:
    return kind == "refined" or drives.takes_unrefined(game, game.require_ship())


def best_at(game: Campaign, world: World) -> str:
    kinds = kinds_at(game, world)
    sold = [kind for kind in kinds if kind != "skim"]
    if sold:
        return f"{sold[0]} fuel"
    return "fuel by skimming only" if kinds else "no fuel"


def kind_in_words(game: Campaign) -> str:
    if not game.require_ship().unrefined:
        return "refined"
    return "unrefined, and unsafe" if drives.unsafe_fuel(game) else "unrefined, and safe"


def refuel(game: Campaign, scene: Scene, kind: Kind, tons: float | None = None) -> Campaign:
    game.require_ship()
    _require_source(game, kind)
    if tanks.held(game) is not None:
        game = _by_the_ton(game, scene, kind, tons)
    elif tons is not None:
        game.require_books("Fuel by the ton")
        raise Refusal(
            "The size of the tanks is unknown. The referee gives it with `/ship edit` and `tank`.",
            code="tank_size_unknown",
        )
    else:
        game = _with_kind(_by_the_fill(game, scene, kind), kind)
    scene.steps += tanks.gauges(game)
    warn_if_unsafe(game, scene)
    return game


def _with_kind(game: Campaign, kind: Kind) -> Campaign:
    return game.with_ship(replace(game.require_ship(), unrefined=kind != "refined"))


def warn_if_unsafe(game: Campaign, scene: Scene) -> None:
    if drives.unsafe_fuel(game):
        scene.tone = "warning"
        scene.warn(f"Unsafe for this ship. {drives.risk_in_words(game)}")
    if game.require_ship().unrefined and game.house.safe_fuel == "streamlined":
        scene.cite("safe_fuel")


def _require_source(game: Campaign, kind: Kind) -> None:
    if kind != "skim":
        ports.require(game, SOLD_AT[kind], f"{kind.capitalize()} fuel")
        return
    ports.require_in_system(game)
    if not game.require_ship().streamlined:
        raise Refusal(
            "Only a streamlined ship can skim fuel. Buy refined or unrefined fuel at the port.", code="not_streamlined"
        )
    if game.open_books and game.world and nothing_to_skim(game.world):
        raise Refusal(
            f"{game.world.label} has no gas giant and no water, so there is nothing to skim. "
            "Buy fuel if the port sells it, or ask the referee.",
            code="nothing_to_skim",
        )


def _by_the_fill(game: Campaign, scene: Scene, kind: Kind) -> Campaign:
    ship = game.require_ship()
    if kind == "skim":
        scene.headline("Skimmed unrefined fuel, for nothing")
        return game
    if ship.tons is None or ship.jump is None:
        raise Refusal(
            "Fuel is priced by the ship's tons and jump. The referee gives them with `/ship edit`.",
            code="no_ship_figures",
        )
    parts = tanks.jump_burn(ship, ship.jump)
    price = cost(game, kind, parts)
    purse.require(game, price, f"A fill of {kind} fuel")
    scene.headline(f"Took on {kind} fuel for {formatting.credits(price)}")
    return purse.pay(game, scene, price, f"{tanks.in_tons(parts)} of {kind} fuel", "fuel")


def cost(game: Campaign, kind: Kind, parts: int) -> int:
    return ceil(Fraction(parts * price_a_ton(game, kind), FUEL_PARTS))


def dumped_for(ship: Ship, kind: Kind) -> int:
    """Refined fuel is not put on top of unrefined."""
    return (ship.fuel or 0) if kind == "refined" and ship.unrefined else 0


def room_for(ship: Ship, kind: Kind) -> int:
    return tanks.capacity(ship) - (ship.fuel or 0) + dumped_for(ship, kind)


def _by_the_ton(game: Campaign, scene: Scene, kind: Kind, tons: float | None) -> Campaign:
    ship = game.require_ship()
    room = room_for(ship, kind)
    parts = room if tons is None else round(tons * FUEL_PARTS)
    if not room:
        raise Refusal("The tanks are full. `/ship show` has their gauge.", code="tanks_full")
    if not 0 < parts <= room:
        raise Refusal(
            f"There is room for {tanks.in_tons(room)}. Give more than 0 and up to that, or leave `tons` out.",
            code="too_much_fuel",
        )
    price = cost(game, kind, parts)
    if not purse.covers(game, price):
        affordable = max(game.cash or 0, 0) // price_a_ton(game, kind)
        remedy = f"It covers {formatting.tons(affordable)}; give that as `tons`." if affordable else ""
        purse.require(game, price, f"{tanks.in_tons(parts)} of {kind} fuel", remedy)
    if kind == "skim":
        scene.headline(f"Skimmed {tanks.in_tons(parts)} of unrefined fuel, for nothing")
    else:
        scene.headline(f"Took on {tanks.in_tons(parts)} of {kind} fuel for {formatting.credits(price)}")
    return take_on(game, scene, kind, parts)


def take_on(game: Campaign, scene: Scene, kind: Kind, parts: int) -> Campaign:
    """What fits, and what the purse covers."""
    ship = game.require_ship()
    if dumped := dumped_for(ship, kind):
        scene.say(f"{tanks.in_tons(dumped)} of unrefined fuel", "Dumped first")
        scene.stake(f"{tanks.in_tons(dumped)} of unrefined fuel", "Dumped first")
    if dumped or (kind != "refined" and ship.fuel and not ship.unrefined):
        scene.cite("mixed-fuel")
    game = purse.pay(game, scene, cost(game, kind, parts), f"{tanks.in_tons(parts)} of {kind} fuel", "fuel")
    return _with_kind(tanks.with_fuel(game, (ship.fuel or 0) - dumped + parts), kind)
