"""Fuel by the ton, which is counted while the books are open and the tanks' size is known."""

from dataclasses import replace
from fractions import Fraction

from rules.core import formatting
from rules.core.clock import WEEK, Supply
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.vessel import FUEL_PARTS, Ship
from rules.core.steps import Gauge, Step, warning

TONS_A_PARSEC = Fraction(1, 10)  # of the ship's own tons
PLANT_A_DAY = 10 * FUEL_PARTS // 28  # for each point


def held(game: Campaign) -> int | None:
    """None where fuel is not counted."""
    return game.ship.fuel if game.open_books and game.ship else None


def capacity(ship: Ship) -> int:
    return (ship.tank or 0) * FUEL_PARTS


def in_tons(parts: int) -> str:
    return formatting.tons(parts / FUEL_PARTS)


def gauges(game: Campaign) -> list[Step]:
    fuel = held(game)
    if fuel is None:
        return []
    ship = game.require_ship()
    steps: list[Step] = [Gauge("Fuel", fuel, capacity(ship), unit="tons", parts=FUEL_PARTS)]
    if ship.fuel_ran_out is not None:
        steps.append(warning(f"The fuel ran out on {formatting.date(ship.fuel_ran_out)}."))
    return steps


def with_fuel(game: Campaign, parts: int) -> Campaign:
    return game.with_ship(replace(game.require_ship(), fuel=parts, fuel_ran_out=None))


def jump_burn(ship: Ship, parsecs: int | None) -> int:
    distance = (ship.jump or 0) if parsecs is None else max(parsecs, 1)
    return int((ship.tons or 0) * distance * TONS_A_PARSEC * FUEL_PARTS)


def plant_burn(ship: Ship, days: int) -> int:
    return (ship.plant or 0) * PLANT_A_DAY * days


def needed(ship: Ship, parsecs: int | None) -> int:
    """For a jump and its week."""
    return jump_burn(ship, parsecs) + plant_burn(ship, WEEK)


def require_for_jump(game: Campaign, parsecs: int | None) -> None:
    fuel = held(game)
    if fuel is not None and fuel < (need := needed(game.require_ship(), parsecs)):
        raise Refusal(
            f"That jump needs {in_tons(need)} of fuel, and the tanks hold {in_tons(fuel)}. "
            "Fill them with `/ship refuel`, or the referee can force it.",
            code="not_enough_fuel",
        )


def burn_for_jump(game: Campaign, scene: Scene, parsecs: int | None) -> Campaign:
    if held(game) is None:
        return game
    game, short = _burn(game, jump_burn(game.require_ship(), parsecs), game.day)
    if short:
        scene.warn(f"The jump was {in_tons(short)} of fuel short. The effects are the referee's.")
        scene.cite("fuel-out")
    return game


def _burn(game: Campaign, parts: int, empty_on: int) -> tuple[Campaign, int]:
    ship = game.require_ship()
    left = (ship.fuel or 0) - parts
    if left >= 0:
        return game.with_ship(replace(ship, fuel=left)), 0
    ran_out = empty_on if ship.fuel_ran_out is None else ship.fuel_ran_out
    return game.with_ship(replace(ship, fuel=0, fuel_ran_out=ran_out)), -left


def _days_left(game: Campaign) -> int | None:
    """The plant burns only in jump and in deep space."""
    fuel = held(game) if game.visit.in_deep_space else None
    if fuel is None or not game.require_ship().plant:
        return None
    return fuel // plant_burn(game.require_ship(), 1)


def _use(game: Campaign, days: int) -> tuple[Campaign, int]:
    lasts = _days_left(game)
    if lasts is None:
        return game, 0
    return _burn(game, plant_burn(game.require_ship(), days), game.day + lasts)


def _report_shortfall(game: Campaign, scene: Scene, short: int) -> None:
    ran_out = formatting.date(game.require_ship().fuel_ran_out or 0)
    scene.warn(f"The power plant had no fuel after {ran_out}, {in_tons(short)} short. The effects are the referee's.")
    scene.caution()
    scene.cite("fuel-out")


PLANT = Supply(_days_left, _use, _report_shortfall)
