"""What a starport will do for a ship."""

from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.vessel import Ship
from rules.core.state.world import Port, World

MAIN_PORTS = "AB"
CAPITAL_TONS = 2_000
TORCH_TONS = 400


def is_capital(ship: Ship) -> bool:
    return (ship.tons or 0) > CAPITAL_TONS


def life_support_ports(ship: Ship) -> str:
    if is_capital(ship):
        return "A"
    return "ABC" if ship.jump == 0 else "AB"


def turns_away(game: Campaign, world: World) -> bool:
    too_big = game.ship is not None and (game.ship.tons or 0) > TORCH_TONS
    return game.house.torch_drives == "on" and world.port in "CD" and too_big


def obstacle(game: Campaign, world: World, ports: str, what: str) -> str | None:
    """Why `what` cannot be had at this world, if it cannot."""
    if world.port == "?":
        return f"The starport at {world.label} is unknown; the referee sets it with `/world edit`."
    if world.port not in ports:
        needed = "port A" if ports == "A" else f"port {ports[-1]} or better"
        return f"{what} needs {needed}, and {world.label} has port {world.port}."
    if turns_away(game, world):
        return f"With torch drives, port {world.port} at {world.label} takes no ship over {TORCH_TONS} tons."
    return None


def life_support_obstacle(game: Campaign, world: World) -> str | None:
    return obstacle(game, world, life_support_ports(game.require_ship()), "Life support for this ship")


def require_in_system(game: Campaign) -> None:
    if game.visit.in_deep_space:
        raise Refusal(
            "The ship is in deep space. `/jump` to a world, or have the referee place it with `/world edit`.",
            code="in_deep_space",
        )


def require(game: Campaign, ports: str, what: str) -> None:
    """A campaign without worlds is always at a port that serves."""
    require_in_system(game)
    if game.world and (reason := obstacle(game, game.world, ports, what)):
        raise Refusal(f"{reason} `/world list` shows the ports nearby.", code="port_lacks_service")


def known_port(game: Campaign, scene: Scene, typed: Port | None) -> Port | None:
    return scene.known_or_typed("the port", game.world.starport if game.world else None, typed)


def unknown_port(game: Campaign) -> Refusal:
    return Refusal(
        f"The starport{game.at_this_world()} is unknown. Add it to the command, as in `port:C`.", code="port_unknown"
    )
