"""Decide which services a starport offers a ship, and which law level holds there."""

from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.state.campaign import Campaign
from rules.state.vessel import Ship
from rules.state.world import Port, World

MAIN_PORTS = "AB"
CAPITAL_TONS = 2_000  # a larger ship is a capital ship
TORCH_TONS = 400  # with torch drives, the largest ship that ports C and D take


def is_capital(ship: Ship) -> bool:
    return (ship.design.tons or 0) > CAPITAL_TONS


def life_support_ports(ship: Ship) -> str:
    """Return the letters of the ports that sell life support to this ship."""
    if is_capital(ship):
        return "A"
    return "ABC" if ship.design.jump == 0 else "AB"


def turns_away(game: Campaign, world: World) -> bool:
    """Tell whether the port is closed to a ship of this size, under the house rule for torch drives."""
    too_big = game.ship is not None and (game.ship.design.tons or 0) > TORCH_TONS
    return game.house.torch_drives == "on" and world.port in "CD" and too_big


def obstacle(game: Campaign, world: World, ports: str, what: str) -> str | None:
    """Return why the service `what`, which needs one of `ports`, cannot be had at this world, or None if it can."""
    if world.port == "?":
        return f"The starport at {world.label} is unknown; the referee sets it with `/world edit`."
    if world.port not in ports:
        needed = "port A" if ports == "A" else f"port {ports[-1]} or better"
        return f"{what} needs {needed}, and {world.label} has port {world.port}."
    if turns_away(game, world):
        return f"With torch drives, port {world.port} at {world.label} takes no ship over {TORCH_TONS} tons."
    return None


def life_support_obstacle(game: Campaign, world: World) -> str | None:
    """Return why the ship cannot buy life support at this world, or None if it can."""
    return obstacle(game, world, life_support_ports(game.require_ship()), "Life support for this ship")


def require_in_system(game: Campaign) -> None:
    """Refuse if the ship is in deep space."""
    if game.visit.in_deep_space:
        raise Refusal(
            "The ship is in deep space. `/status` shows the ways out.",
            code="in_deep_space",
        )


def require(game: Campaign, ports: str, what: str) -> None:
    """Refuse unless the ship is at one of `ports`. In a campaign without worlds, every service is available."""
    require_in_system(game)
    if game.world and (reason := obstacle(game, game.world, ports, what)):
        raise Refusal(f"{reason} `/world list` shows the ports nearby.", code="port_lacks_service")


def known_port(game: Campaign, scene: Scene, typed: Port | None) -> Port | None:
    """Return the typed starport, else the world's, else None. Only a referee can override a known one."""
    return scene.known_or_typed("the port", game.world.starport if game.world else None, typed)


def unknown_port(game: Campaign) -> Refusal:
    """Return the refusal for a command that needs a starport when none is known."""
    return Refusal(
        f"The starport{game.at_this_world()} is unknown. Add it to the command, as in `port:C`.", code="port_unknown"
    )


def known_law(game: Campaign, scene: Scene, typed: int | None) -> int | None:
    """Return the typed law level, else the world's, else None. Only a referee can override a known one."""
    return scene.known_or_typed("the law level", game.world.law if game.world else None, typed)


def law(game: Campaign, scene: Scene, typed: int | None) -> int:
    """Return the law level as `known_law` does, but refuse if it is unknown."""
    level = known_law(game, scene, typed)
    if level is None:
        raise unknown_law(game)
    return level


def unknown_law(game: Campaign) -> Refusal:
    """Return the refusal for a check that needs a law level when none is known."""
    command = "`/world edit`" if game.world else "`/world add`"
    return Refusal(
        f"The law level{game.at_this_world()} is unknown. Ask the referee, and add it to the command, "
        f"as in `law:7`. {command} sets it for good.",
        code="law_unknown",
    )
