"""Format each kind of figure, so that it is written the same way everywhere."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

DAYS_A_WEEK = 7
DAYS_A_YEAR = 365


@lru_cache(1024)
def date(day: int) -> str:
    """Format a day as DDD-YYYY. Day 0 is 001-0000."""
    year, day_of_year = divmod(day, DAYS_A_YEAR)
    return f"{day_of_year + 1:03}-{year:04}"


def credits(amount: int) -> str:
    """Format an amount, such as Cr1,500 or -Cr20."""
    return f"{'-' if amount < 0 else ''}Cr{abs(amount):,}"


def credit_range(low: int, high: int) -> str:
    """Format a range, such as Cr100-600, or one amount if both ends are the same."""
    return credits(low) if low == high else f"{credits(low)}-{high:,}"


def tenths(numerator: int, denominator: int) -> str:
    """Format a fraction to one decimal. It rounds down, so that stores and how long they last are never overstated."""
    whole, tenth = divmod(numerator * 10 // denominator, 10)
    return f"{whole:,}.{tenth}" if tenth else f"{whole:,}"


def lsu(sevenths: int) -> str:
    """Format life support stores, which are counted in sevenths of an LSU, as a number of LSU."""
    return tenths(sevenths, DAYS_A_WEEK)


def tons(amount: float) -> str:
    """Format tons to at most two decimals, such as "1 ton" or "2.5 tons"."""
    return f"{amount:,.2f}".rstrip("0").rstrip(".") + (" ton" if amount == 1 else " tons")


def percent(chance: Fraction) -> str:
    """Format a chance as a whole percent. Only the impossible is 0%, and only the certain is 100%."""
    part, whole = chance.as_integer_ratio()
    nearest = (200 * part + whole) // (2 * whole)
    if nearest == 0 and part > 0:
        return "<1%"
    return ">99%" if nearest == 100 and part < whole else f"{nearest}%"


def count(number: int, thing: str) -> str:
    """Format a number with its noun, such as "1 day" or "3 days"."""
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def span(days: int) -> str:
    """Format a length of time in weeks if it is a whole number of them, or else in days."""
    weeks, odd_days = divmod(days, DAYS_A_WEEK)
    return count(weeks, "week") if weeks and not odd_days else count(days, "day")


def listing(items: Iterable[str], last: str = "and") -> str:
    """Join items as in "a, b and c". Return "none" if there are none."""
    *others, final = [*items] or ["none"]
    return f"{', '.join(others)} {last} {final}" if others else final


def shorten(text: str, limit: int) -> str:
    """Cut text to at most `limit` characters, ending with an ellipsis if anything was cut."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def value(figure: object) -> str:
    """Format a value that has no format of its own, such as a yes or no, a decimal or None."""
    if isinstance(figure, bool):
        return "yes" if figure else "no"
    if isinstance(figure, float):
        return f"{figure:,.3f}".rstrip("0").rstrip(".")
    return "none" if figure is None or figure == "" else str(figure)


def credits_if_any(amount: int | None) -> str | None:
    return None if amount is None else credits(amount)


def result(profit: int) -> str:
    """Format a profit or a loss, as in "Cr500 loss"."""
    return f"{credits(abs(profit))} {'loss' if profit < 0 else 'profit'}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"
