"""Work out how much life support a voyage needs, and what that would cost."""

from dataclasses import dataclass
from math import ceil

from rules.engine.clock import WEEK
from rules.ship import cargo, life_support, resupply
from rules.ship.life_support import SEVENTHS
from rules.state.campaign import Campaign


@dataclass(frozen=True)
class Modules:
    """Describe the extra ELS modules that the ship needs to carry a voyage's stores all at once."""

    count: int
    price: int  # of all of them
    hold_short: float | None  # the tons of free hold if that is too little for them, or else None


@dataclass(frozen=True)
class Needs:
    """Describe the life support that a voyage needs."""

    units: int  # LSUs for the whole voyage
    until: int  # the day on which the voyage ends
    short: int  # whole LSUs to buy
    left_over: int  # sevenths of an LSU that would remain at the end
    modules: Modules | None  # None if the ship can store enough as it is


def for_weeks(game: Campaign, weeks: int) -> Needs:
    """Work out what a voyage of some weeks needs, with those who are aboard now."""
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
    """Return the extra modules that the ship needs to store `units` LSUs, or None if it needs none."""
    count = ceil((units - life_support.capacity(game.require_ship())) / life_support.LSU_A_MODULE)
    if count <= 0:
        return None
    free = cargo.hold_free(game)
    return Modules(count, count * resupply.MODULE_PRICE, free if free is not None and free < count else None)


def cost(units: int, price: int | None) -> tuple[int, int]:
    """Return the least and the most that `units` LSUs could cost. They are the same once the price is rolled."""
    low, high = (price, price) if price else resupply.PRICES
    return units * low, units * high
