"""Provide the sums and checks that buying and selling both need."""

from rules.basics import formatting
from rules.basics.refusal import Refusal
from rules.basics.rounding import divided_up
from rules.engine.clock import WEEK
from rules.state.campaign import Campaign
from rules.worlds import ports

STANDS = WEEK  # the days for which a market or an offer stands


def percent_of(amount: int, percent: int) -> int:
    """Return a percentage of an amount, rounded up to a whole credit."""
    return divided_up(amount * percent, 100)


def profit_in_words(profit: int) -> str:
    return formatting.credits(profit) if profit >= 0 else f"a loss of {formatting.credits(-profit)}"


def has_traders(game: Campaign) -> bool:
    """Return whether anyone here buys and sells. Nobody does in deep space, or on a world with no population."""
    return not game.visit.in_deep_space and not (game.world and game.world.population == 0)


def require_traders(game: Campaign) -> None:
    """Refuse if there is nobody here to trade with."""
    ports.require_in_system(game)
    if game.world and not has_traders(game):
        raise Refusal(
            f"Nobody lives at {game.world.label}, so nobody buys or sells. `/trade next` shows where they do.",
            code="no_market",
        )
