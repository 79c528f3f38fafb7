"""What a voyage needs in life support."""

from dataclasses import dataclass
from math import ceil

from rules.core.clock import WEEK
from rules.core.state.campaign import Campaign
from rules.ship import cargo, life_support, resupply
from rules.ship.life_support import SEVENTHS


@dataclass(frozen=True)
class Modules:
    """The ELS modules that it takes to carry some amount at once."""

    count: int
    price: int
    hold_short: float | None  # the free hold, if that is too little for them


@dataclass(frozen=True)
class Needs:
    units: int
    until: int
    short: int  # whole LSUs to buy
    left_over: int  # sevenths
    modules: Modules | None


def for_weeks(game: Campaign, weeks: int) -> Needs:
    units = life_support.weekly_use(game) * weeks
    left_over = game.require_ship().stores - SEVENTHS * units
    return Needs(
        units=units,
        until=game.day + WEEK * weeks,
        short=max(ceil(-left_over / SEVENTHS), 0),
        left_over=max(left_over, 0),
        modules=modules_for(game, units),
    )


def modules_for(game: Campaign, units: int) -> Modules | None:
    count = ceil((units - life_support.capacity(game.require_ship())) / life_support.LSU_A_MODULE)
    if count <= 0:
        return None
    free = cargo.hold_free(game)
    return Modules(count, count * resupply.MODULE_PRICE, free if free is not None and free < count else None)


def cost(units: int, price: int | None) -> tuple[int, int]:
    """The least and the most, which differ until the price is rolled."""
    low, high = (price, price) if price else resupply.PRICES
    return units * low, units * high
