"""The one way that each kind of figure is written."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

DAYS_A_WEEK = 7
DAYS_A_YEAR = 365


@lru_cache(1024)
def date(day: int) -> str:
    """Days count from 001-0000."""
    year, day_of_year = divmod(day, DAYS_A_YEAR)
    return f"{day_of_year + 1:03}-{year:04}"


def credits(amount: int) -> str:
    return f"{'-' if amount < 0 else ''}Cr{abs(amount):,}"


def credit_range(low: int, high: int) -> str:
    return credits(low) if low == high else f"{credits(low)}-{high:,}"


def tenths(numerator: int, denominator: int) -> str:
    """Never rounded up, so that stores and autonomy are never overstated."""
    whole, tenth = divmod(numerator * 10 // denominator, 10)
    return f"{whole:,}.{tenth}" if tenth else f"{whole:,}"


def lsu(sevenths: int) -> str:
    return tenths(sevenths, DAYS_A_WEEK)


def tons(amount: float) -> str:
    return f"{amount:,.2f}".rstrip("0").rstrip(".") + (" ton" if amount == 1 else " tons")


def percent(chance: Fraction) -> str:
    """Whole percent; only the impossible is 0% and only the certain 100%."""
    whole = int(chance * 100 + Fraction(1, 2))
    if whole == 0 and chance > 0:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def span(days: int) -> str:
    weeks, odd_days = divmod(days, DAYS_A_WEEK)
    return count(weeks, "week") if weeks and not odd_days else count(days, "day")


def listing(items: Iterable[str], last: str = "and") -> str:
    *others, final = [*items] or ["none"]
    return f"{', '.join(others)} {last} {final}" if others else final


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def value(figure: object) -> str:
    """Any figure that has no form of its own."""
    if isinstance(figure, bool):
        return "yes" if figure else "no"
    if isinstance(figure, float):
        return f"{figure:,.3f}".rstrip("0").rstrip(".")
    return "none" if figure is None or figure == "" else str(figure)


def credits_if_any(amount: int | None) -> str | None:
    return None if amount is None else credits(amount)
