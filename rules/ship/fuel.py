"""Taking on fuel. Only the kind in the tanks is tracked, not the quantity."""

from dataclasses import replace
from typing import Literal

from rules.core import formatting
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.world import World
from rules.money import purse
from rules.ship import drives
from rules.worlds import ports

Kind = Literal["refined", "unrefined", "skim"]
PRICE_A_TON = {"refined": 500, "unrefined": 100}
SOLD_AT = {"refined": "AB", "unrefined": "ABCD"}


def best_at(game: Campaign, world: World) -> str:
    """The best fuel that the ship can get at a world, in words."""
    for kind, sold_at in SOLD_AT.items():
        if not ports.obstacle(game, world, sold_at, kind):
            return f"{kind} fuel"
    return "fuel by skimming only" if game.require_ship().streamlined else "no fuel"


def kind_in_words(game: Campaign) -> str:
    if not game.require_ship().unrefined:
        return "refined"
    return "unrefined, and unsafe" if drives.unsafe_fuel(game) else "unrefined, and safe"


def refuel(game: Campaign, scene: Scene, kind: Kind) -> Campaign:
    ship = game.require_ship()
    if kind == "skim":
        ports.require_in_system(game)
        if not ship.streamlined:
            raise Refusal("Only a streamlined ship can skim fuel. Buy refined or unrefined fuel at the port.")
        scene.headline("Skimmed unrefined fuel, for nothing")
    else:
        ports.require(game, SOLD_AT[kind], f"{kind.capitalize()} fuel")
        if ship.tons is None or ship.jump is None:
            raise Refusal("Fuel is priced by the ship's tons and jump. The referee gives them with `/ship edit`.")
        price = ship.tons * ship.jump * PRICE_A_TON[kind] // 10
        purse.require(game, price, f"A fill of {kind} fuel")
        scene.headline(f"Took on {kind} fuel for {formatting.credits(price)}")
        game = purse.pay(game, scene, price, f"{formatting.tons(ship.tons * ship.jump / 10)} of {kind} fuel", "fuel")
    game = game.with_ship(replace(ship, unrefined=kind != "refined"))
    if drives.unsafe_fuel(game):
        scene.tone = "warning"
        scene.warn(f"Unsafe for this ship. {drives.risk_in_words(game)}")
    else:
        scene.say("Safe for this ship: no risk on a jump from 100 diameters out.")
    if kind != "refined" and game.house.safe_fuel == "streamlined":
        scene.cite("safe_fuel")
    return game
