"""Charge the fee for a stay in port, as one bill when the ship jumps."""

from rules.basics import formatting
from rules.engine import editions
from rules.engine.scene import Scene
from rules.engine.sums import Sum
from rules.money import bills, rates
from rules.state.campaign import Campaign
from rules.state.money import Bill
from rules.state.world import World

PORTS_WITH_A_FEE = "ABCDE"
FREE_DAYS = 6  # that the basic fee covers


def by_the_day(game: Campaign, world: World, days: int) -> int:
    """Return a basic fee, and one for each later day, which is how Classic and Cepheus charge."""
    if world.port not in PORTS_WITH_A_FEE:
        return 0
    return rates.price(game, "Berthing") + rates.price(game, "Berthing day") * max(days - FREE_DAYS, 0)


def mean_fee(game: Campaign, world: World | None, days: int) -> int:
    """Return the fee for a stay, or its average if it is thrown. It is 0 with no world, or with the books closed."""
    return editions.of(game).upkeep.mean_berthing(game, world, days) if game.open_books and world else 0


def sums(game: Campaign, more_days: int) -> list[Sum]:
    """State the fee for a stay that ends after some more days."""
    if not game.open_books or not game.world:
        return []
    least, most = editions.of(game).upkeep.berthing_range(game, game.world, game.day + more_days - game.visit.since)
    return [Sum("Berthing", -most, least=least)] if most else []


def charge(game: Campaign, scene: Scene) -> Campaign:
    """Charge for the stay that is ending, and add the fee to the arrears if the purse cannot cover it."""
    days = game.day - game.visit.since
    stay = f", {formatting.count(days, 'day')}" if days else ""
    fee = editions.of(game).upkeep.berthing(game, scene, game.world, days) if game.open_books and game.world else 0
    return bills.charge(game, scene, Bill(f"Berthing{game.at_this_world()}{stay}", fee, "berthing"))
