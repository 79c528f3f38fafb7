"""Find what fuel a world offers, and take it on.

Until the books count fuel by the ton, only its kind is tracked. An amount called `parts` is in FUEL_PARTS of a ton.
"""

from collections.abc import Sequence
from typing import Literal

from rules.basics import formatting
from rules.basics.records import remembered, replace
from rules.basics.refusal import Refusal
from rules.basics.rounding import divided_up
from rules.engine import editions
from rules.engine.scene import Scene
from rules.money import purse, rates
from rules.ship import damage, drives, tanks
from rules.state.campaign import Campaign
from rules.state.vessel import FUEL_PARTS, Ship
from rules.state.world import World
from rules.worlds import ports

Kind = Literal["refined", "unrefined", "skim"]
REFINED_AT = "AB"  # the starports that sell it
THICKEST_ATMOSPHERE = 9  # with a higher atmosphere digit, a world's seas are not water


def sold_at(game: Campaign, kind: Kind) -> str:
    """Return the letters of the starports that sell refined or unrefined fuel."""
    return REFINED_AT if kind == "refined" else editions.of(game).upkeep.unrefined_fuel_at


def price_a_ton(game: Campaign, kind: Kind) -> int:
    return 0 if kind == "skim" else rates.price(game, f"{kind.capitalize()} fuel")


def nothing_to_skim(world: World) -> bool:
    """Return whether the world is known to have neither a gas giant nor water."""
    dry = world.hydrographics == 0 or (world.atmosphere or 0) > THICKEST_ATMOSPHERE
    return world.gas_giants == 0 and dry


@remembered
def kinds_at(game: Campaign, world: World) -> Sequence[Kind]:
    """List the kinds of fuel that the ship can get at a world, best first."""
    can_skim = game.require_ship().design.streamlined and not damage.lacking(game, damage.TO_SKIM)
    available: dict[Kind, bool] = {
        "refined": not ports.obstacle(game, world, sold_at(game, "refined"), "Fuel"),
        "skim": can_skim and not (game.open_books and nothing_to_skim(world)),
        "unrefined": not ports.obstacle(game, world, sold_at(game, "unrefined"), "Fuel"),
    }
    kinds = [kind for kind in available if available[kind]]
    if editions.of(game).upkeep.buys_cheapest_fuel and is_safe(game, "unrefined"):
        return sorted(kinds, key=lambda kind: (kind == "skim", price_a_ton(game, kind)))
    return kinds


def could_jump_on(game: Campaign, world: World, *legs: int | None) -> bool:
    """Tell whether the ship could leave a world again, after jumps of so many parsecs to it on the fuel aboard."""
    aboard = tanks.fuel_aboard(game)
    if aboard is None or kinds_at(game, world):
        return True
    return aboard >= sum(tanks.needed(game.require_ship(), leg) for leg in (*legs, 1))


def is_safe(game: Campaign, kind: Kind) -> bool:
    return kind == "refined" or drives.takes_unrefined(game, game.require_ship())


def best_at(game: Campaign, world: World) -> str:
    """Name the best fuel that the ship can get at a world, as in "refined fuel" or "no fuel"."""
    kinds = kinds_at(game, world)
    sold = [kind for kind in ("refined", "unrefined") if kind in kinds]
    if sold:
        return f"{sold[0]} fuel"
    return "fuel by skimming only" if kinds else "no fuel"


def kind_in_words(game: Campaign) -> str:
    """Say which kind of fuel is in the tanks and, if it is unrefined, whether it is safe."""
    if not game.require_ship().unrefined:
        return "refined"
    return "unrefined, and unsafe" if drives.unsafe_fuel(game) else "unrefined, and safe"


def refuel(game: Campaign, scene: Scene, kind: Kind, tons: float | None = None) -> Campaign:
    """Buy or skim fuel: by the ton if the books count it, and otherwise as one whole fill."""
    game.require_ship()
    _require_source(game, kind)
    if tanks.fuel_aboard(game) is not None:
        game = _refuel_by_the_ton(game, scene, kind, tons)
    elif tons is not None:
        game.require_books("Fuel by the ton")
        raise Refusal(
            "The size of the tanks is unknown. The referee gives it with `/ship edit` and `tank`.",
            code="tank_size_unknown",
        )
    else:
        game = _with_kind(_refuel_by_the_fill(game, scene, kind), kind)
    scene.steps += tanks.gauges(game)
    warn_if_unsafe(game, scene)
    return game


def _with_kind(game: Campaign, kind: Kind) -> Campaign:
    return game.with_ship(replace(game.require_ship(), unrefined=kind != "refined"))


def warn_if_unsafe(game: Campaign, scene: Scene) -> None:
    """Warn of the risks if the fuel in the tanks is unsafe, and cite any house rule that bears on it."""
    if drives.unsafe_fuel(game):
        scene.tone = "warning"
        scene.warn(f"Unsafe for this ship. {drives.risk_in_words(game)}")
    if game.require_ship().unrefined and game.house.safe_fuel == "streamlined":
        scene.cite("safe_fuel")


def _require_source(game: Campaign, kind: Kind) -> None:
    """Refuse if the ship cannot get this kind of fuel where it is."""
    if kind != "skim":
        ports.require(game, sold_at(game, kind), f"{kind.capitalize()} fuel")
        return
    ports.require_in_system(game)
    if not game.require_ship().design.streamlined:
        raise Refusal(
            "Only a streamlined ship can skim fuel. Buy refined or unrefined fuel at the port.", code="not_streamlined"
        )
    damage.require(game, damage.TO_SKIM, "skim fuel")
    if game.open_books and game.world and nothing_to_skim(game.world):
        raise Refusal(
            f"{game.world.label} has no gas giant and no water, so there is nothing to skim. "
            "Buy fuel if the port sells it, or ask the referee.",
            code="nothing_to_skim",
        )


def _refuel_by_the_fill(game: Campaign, scene: Scene, kind: Kind) -> Campaign:
    """Pay for the fuel of one longest jump, in a campaign that does not count fuel by the ton."""
    ship = game.require_ship()
    if kind == "skim":
        scene.headline(f"{scene.doer} skims unrefined fuel, for nothing")
        return game
    if ship.design.tons is None or ship.design.jump is None:
        raise Refusal(
            "Fuel is priced by the ship's tons and jump. The referee gives them with `/ship edit`.",
            code="no_ship_figures",
        )
    parts = tanks.jump_burn(ship, ship.design.jump)
    price = cost(game, kind, parts)
    purse.require(game, price, f"A fill of {kind} fuel")
    scene.headline(f"{scene.doer} buys {kind} fuel")
    return purse.pay(game, scene, price, f"{tanks.in_tons(parts)} of {kind} fuel", "fuel")


def cost(game: Campaign, kind: Kind, parts: int) -> int:
    """Return the price of some parts of fuel, rounded up to a whole credit."""
    return divided_up(parts * price_a_ton(game, kind), FUEL_PARTS)


def dumped_for(ship: Ship, kind: Kind) -> int:
    """Return the parts of fuel to dump before taking on this kind, as refined is never added to unrefined."""
    return (ship.fuel or 0) if kind == "refined" and ship.unrefined else 0


def room_for(ship: Ship, kind: Kind) -> int:
    """Return how many parts of this kind of fuel would fit, after any dumping."""
    return tanks.capacity(ship) - (ship.fuel or 0) + dumped_for(ship, kind)


def cost_of_the_next_fill(game: Campaign) -> int:
    """Return the price of filling the tanks here, or of replacing the longest jump's fuel if that is more."""
    ship = game.require_ship()
    if tanks.fuel_aboard(game) is None:
        return 0
    on_sale = kinds_at(game, game.world) if game.world else []
    kind: Kind = on_sale[0] if on_sale else "refined"
    return cost(
        game, kind, max(room_for(ship, kind), min(tanks.needed(ship, ship.design.jump or 1), tanks.capacity(ship)))
    )


def _refuel_by_the_ton(game: Campaign, scene: Scene, kind: Kind, tons: float | None) -> Campaign:
    """Take on `tons` of fuel, or with None fill the tanks. Refuse what does not fit or cannot be paid for."""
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
        affordable = purse.at_hand(game) // price_a_ton(game, kind)
        remedy = f"It covers {formatting.tons(affordable)}; give that as `tons`." if affordable else ""
        purse.require(game, price, f"{tanks.in_tons(parts)} of {kind} fuel", remedy)
    if kind == "skim":
        scene.headline(f"{scene.doer} skims {tanks.in_tons(parts)} of unrefined fuel, for nothing")
    else:
        scene.headline(f"{scene.doer} buys {tanks.in_tons(parts)} of {kind} fuel")
    return take_on(game, scene, kind, parts)


def take_on(game: Campaign, scene: Scene, kind: Kind, parts: int) -> Campaign:
    """Pay for fuel and put it in the tanks. The caller must check that it fits and that the purse covers it."""
    ship = game.require_ship()
    if dumped := dumped_for(ship, kind):
        scene.say(f"{tanks.in_tons(dumped)} of unrefined fuel", "Dumped first")
    if dumped or (kind != "refined" and ship.fuel and not ship.unrefined):
        scene.cite("mixed-fuel")
    game = purse.pay(game, scene, cost(game, kind, parts), f"{tanks.in_tons(parts)} of {kind} fuel", "fuel")
    return _with_kind(tanks.with_fuel(game, (ship.fuel or 0) - dumped + parts), kind)
