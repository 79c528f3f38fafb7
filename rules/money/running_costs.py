"""Work out the monthly bills that only some campaigns have: flat life support, and maintenance."""

from math import ceil

from rules.engine import editions
from rules.money import rates
from rules.state.campaign import Campaign
from rules.state.money import Bill
from rules.state.vessel import Ship


def life_support(game: Campaign) -> int:
    """Return a month's flat life support: for each stateroom, each person who is awake, and each low berth."""
    groups = [group for group in game.passengers if not group.tiny]
    frozen = len(game.in_cold_sleep) + sum(group.count for group in groups if group.travel_class == "low")
    awake = len(game.aboard) + sum(group.count for group in groups if group.travel_class != "low")
    if editions.of(game).upkeep.bills_empty_low_berths:
        frozen = max(frozen, game.require_ship().design.low_berths or 0)
    counts = {"stateroom": game.require_ship().design.staterooms, "person": awake, "low berth": frozen}
    return sum(count * rates.price(game, f"Life support {what}") for what, count in counts.items())


def maintenance(game: Campaign, ship: Ship, memo: str = "Maintenance") -> list[Bill]:
    """List a ship's bill for maintenance, if the edition has one."""
    amount = ceil((ship.design.value or 0) * editions.of(game).upkeep.maintenance_part)
    return [Bill(memo, amount, "upkeep")] if amount else []


def bills(game: Campaign) -> list[Bill]:
    """List whichever of the two bills apply to the crew's ship, in the order of payment."""
    if not game.ship:
        return []
    flat = life_support(game) if game.house.life_support == "flat" else 0
    return [*([Bill("Life support", flat, "life support")] if flat else []), *maintenance(game, game.ship)]
