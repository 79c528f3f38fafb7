"""Charge the fee for a stay in port, as one bill when the ship jumps."""

from rules.core import editions, formatting
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.money import Bill
from rules.core.state.world import World
from rules.money import bills


def fee(game: Campaign, world: World | None, days: int) -> int:
    """Return the fee for a stay of some days at a world. It is 0 with no world, or unless the books are open."""
    return editions.of(game).berthing(game, world, days) if game.open_books and world else 0


def fee_so_far(game: Campaign) -> int:
    """Return what the ship would owe for its stay if it left today."""
    return fee(game, game.world, game.day - game.visit.since)


def charge(game: Campaign, scene: Scene) -> Campaign:
    """Charge for the stay that is ending, and add the fee to the arrears if the purse cannot cover it."""
    days = game.day - game.visit.since
    stay = f", {formatting.count(days, 'day')}" if days else ""
    return bills.charge(game, scene, Bill(f"Berthing{game.at_this_world()}{stay}", fee_so_far(game), "berthing"))
