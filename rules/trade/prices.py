"""The price throw that buying and selling share."""

from fractions import Fraction
from functools import lru_cache
from math import ceil

from rules.core import chance, formatting
from rules.core.clock import WEEK
from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.core.state.campaign import Campaign
from rules.core.steps import Modifier, Throw, throw
from rules.worlds import ports

LOWEST, HIGHEST = 2, 15
PERCENT = dict(
    zip(range(LOWEST, HIGHEST + 1), (40, 50, 70, 80, 90, 100, 110, 120, 130, 150, 170, 200, 300, 400), strict=True)
)
STANDS = WEEK


def throw_price(dice: Dice, label: str, *modifiers: Modifier) -> tuple[Throw, int]:
    """The throw, and the percent of the base price that it gives."""
    thrown = throw(dice, label, *modifiers)
    percent = PERCENT[min(max(thrown.total, LOWEST), HIGHEST)]
    return thrown.meaning(f"{percent}% of base"), percent


@lru_cache(maxsize=256)
def mean_percent(modifier: int) -> float:
    return chance.mean(chance.outcomes(lambda dice: throw_price(dice, "", ("", modifier))[1]))


def percent_of(amount: int, percent: int) -> int:
    return ceil(Fraction(amount * percent, 100))


def profit_in_words(profit: int) -> str:
    return formatting.credits(profit) if profit >= 0 else f"a loss of {formatting.credits(-profit)}"


def has_traders(game: Campaign) -> bool:
    return not game.visit.in_deep_space and not (game.world and game.world.population == 0)


def require_traders(game: Campaign) -> None:
    ports.require_in_system(game)
    if game.world and not has_traders(game):
        raise Refusal(
            f"Nobody lives at {game.world.label}, so nobody buys or sells. `/trade next` shows where they do.",
            code="no_market",
        )
