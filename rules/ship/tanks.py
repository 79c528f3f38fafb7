"""Count and burn fuel by the ton, while the books are open and the size of the tanks is known.

Amounts of fuel are whole numbers of parts, with FUEL_PARTS to the ton.
"""

from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.clock import WEEK
from rules.engine.scene import Scene, Supply
from rules.engine.steps import Gauge, Step, warning
from rules.state.campaign import Campaign
from rules.state.vessel import FUEL_PARTS, Ship

PARTS_A_PARSEC = FUEL_PARTS // 10  # of fuel, for each ton of ship
TONS_A_POINT, PLANT_DAYS = 10, 28  # each point of a power plant's rating burns 10 tons in 28 days


def fuel_aboard(game: Campaign) -> int | None:
    """Return the parts of fuel in the tanks, or None if fuel is not counted."""
    return game.ship.fuel if game.open_books and game.ship else None


def capacity(ship: Ship) -> int:
    """Return how many parts of fuel the tanks can hold, or 0 if their size is unknown."""
    return (ship.design.tank or 0) * FUEL_PARTS


def in_tons(parts: int) -> str:
    """Write some parts of fuel as tons, for a card."""
    return formatting.tons(parts / FUEL_PARTS)


def gauges(game: Campaign) -> list[Step]:
    """Return the fuel gauge, with a warning if the fuel has run out. The list is empty if fuel is not counted."""
    fuel = fuel_aboard(game)
    if fuel is None:
        return []
    ship = game.require_ship()
    steps: list[Step] = [Gauge("Fuel", fuel, capacity(ship), unit="tons", parts=FUEL_PARTS)]
    if ship.fuel_ran_out is not None:
        steps.append(warning(f"The fuel ran out on {formatting.date(ship.fuel_ran_out)}."))
    return steps


def with_fuel(game: Campaign, parts: int) -> Campaign:
    """Set the fuel in the tanks, and clear the date on which it ran out."""
    return game.with_ship(replace(game.require_ship(), fuel=parts, fuel_ran_out=None))


def jump_burn(ship: Ship, parsecs: int | None) -> int:
    """Return the parts of fuel that a jump burns. It pays for at least a parsec, or with None for the longest jump."""
    distance = (ship.design.jump or 0) if parsecs is None else max(parsecs, 1)
    return (ship.design.tons or 0) * distance * PARTS_A_PARSEC


def plant_burn(ship: Ship, days: int) -> int:
    """Return the parts of fuel that the power plant burns in some days."""
    tons = TONS_A_POINT * (ship.design.plant or 0) if ship.design.plant_tons is None else ship.design.plant_tons
    return round(tons * FUEL_PARTS / PLANT_DAYS) * days


def needed(ship: Ship, parsecs: int | None) -> int:
    """Return the parts of fuel that a jump needs, including the power plant's for the week that it takes."""
    return jump_burn(ship, parsecs) + plant_burn(ship, WEEK)


def require_for_jump(game: Campaign, parsecs: int | None) -> None:
    """Refuse a jump for which the tanks hold too little fuel, if fuel is counted."""
    fuel = fuel_aboard(game)
    if fuel is not None and fuel < (need := needed(game.require_ship(), parsecs)):
        remedy = "The" if game.visit.in_deep_space else "Fill them with `/ship refuel`, or the"
        raise Refusal(
            f"The jump would burn {in_tons(need)} of fuel, and the tanks hold {in_tons(fuel)}. "
            f"{remedy} referee can force it.",
            code="not_enough_fuel",
        )


def burn_for_jump(game: Campaign, scene: Scene, parsecs: int | None) -> Campaign:
    """Burn the jump drive's fuel, if fuel is counted, and warn if there was too little."""
    if fuel_aboard(game) is None:
        return game
    game, short = _burn(game, jump_burn(game.require_ship(), parsecs), game.day)
    if short:
        scene.warn(f"The jump was {in_tons(short)} of fuel short. The effects are the referee's.")
        scene.cite("fuel-out")
    return game


def _burn(game: Campaign, parts: int, empty_on: int) -> tuple[Campaign, int]:
    """Take fuel from the tanks, noting the day `empty_on` if they run dry. Return the campaign and the shortfall."""
    ship = game.require_ship()
    left = (ship.fuel or 0) - parts
    if left >= 0:
        return game.with_ship(replace(ship, fuel=left)), 0
    ran_out = empty_on if ship.fuel_ran_out is None else ship.fuel_ran_out
    return game.with_ship(replace(ship, fuel=0, fuel_ran_out=ran_out)), -left


def _days_left(game: Campaign) -> int | None:
    """Return how many days of fuel the power plant has, or None if it burns none.

    It burns fuel only in jump and in deep space.
    """
    fuel = fuel_aboard(game) if game.visit.in_deep_space else None
    if fuel is None or not plant_burn(game.require_ship(), 1):
        return None
    return fuel // plant_burn(game.require_ship(), 1)


def _run_plant(game: Campaign, days: int) -> tuple[Campaign, int]:
    """Burn some days of the power plant's fuel. Return the campaign, and the shortfall in parts."""
    lasts = _days_left(game)
    if lasts is None:
        return game, 0
    return _burn(game, plant_burn(game.require_ship(), days), game.day + lasts)


def _report_shortfall(game: Campaign, scene: Scene, short: int) -> None:
    ran_out = formatting.date(game.require_ship().fuel_ran_out or 0)
    scene.warn(f"The power plant had no fuel after {ran_out}, {in_tons(short)} short. The effects are the referee's.")
    scene.caution()
    scene.cite("fuel-out")


def _way_to_last(game: Campaign) -> str:
    return "Call for help with `/ship distress`"


PLANT = Supply("the power plant's fuel", _way_to_last, _days_left, _run_plant, _report_shortfall)


def warn_if_low(game: Campaign, scene: Scene) -> None:
    """Add the fuel gauge to the card, but only if the ship must refuel before it can jump."""
    held = fuel_aboard(game)
    if held is not None and held < needed(game.require_ship(), 1):
        scene.steps += gauges(game)
        scene.say("That is too little fuel for another jump.")
