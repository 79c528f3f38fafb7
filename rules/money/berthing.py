"""The fee for a stay in port, which is one bill as the ship jumps."""

from rules.core import formatting
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.money import Bill
from rules.core.state.world import World
from rules.money import bills, rates

PORTS = "ABCDE"
FREE_DAYS = 6


def fee(game: Campaign, world: World | None, days: int) -> int:
    if not game.open_books or not world or world.port not in PORTS:
        return 0
    return rates.price(game, "Berthing") + rates.price(game, "Berthing day") * max(days - FREE_DAYS, 0)


def fee_so_far(game: Campaign) -> int:
    return fee(game, game.world, game.day - game.visit.since)


def charge(game: Campaign, scene: Scene) -> Campaign:
    days = game.day - game.visit.since
    stay = f", {formatting.count(days, 'day')}" if days else ""
    return bills.charge(game, scene, Bill(f"Berthing{game.at_this_world()}{stay}", fee_so_far(game), "berthing"))
