"""Build the card of `/books show`."""

from collections.abc import Mapping

from bot.cards.card import Card, next_step
from rules.basics import formatting
from rules.campaign import books
from rules.engine.steps import Heading, Line, Step, aside
from rules.money import bills
from rules.money.reports import Month, Statement
from rules.state.campaign import Campaign
from rules.state.money import Category

IN_FULL = 3  # months shown in full; earlier ones get a line each


def never_opened() -> Card:
    """Make the card that explains the books to a campaign that has never opened them."""
    steps = [
        Line("Open, they count fuel by the ton, pay the bills, and find passengers, freight and goods."),
        next_step("The referee runs `/books open`. `/help books` tells more."),
    ]
    return Card("The books have not been opened", steps)


def statement(game: Campaign, stated: Statement, profit: int | None) -> Card:
    """Make the card with the purse, the latest months' income and costs, and each earlier month's result."""
    steps: list[Step] = [
        Line(f"{formatting.credits(game.cash or 0)}. {_how_long_the_purse_lasts(game, stated)}", "Purse")
    ]
    if profit is not None:
        steps.append(Line(formatting.result(profit), "Since the books were opened"))
    if game.open_books:
        steps += [*books.terms_in_words(game), *books.unknowns(game)]
    for month in stated.months[:IN_FULL]:
        steps.append(Heading(f"{_date_range(month)}: {formatting.result(month.profit)}"))
        sides = {"In": month.income, "Out": month.costs}
        lines = [Line(_by_category(sums), side) for side, sums in sides.items() if sums]
        lines += [Line(f"{formatting.credits(month.capital)}, which is no profit", "Capital")] if month.capital else []
        steps += lines or [Line("Nothing moved.")]
    steps.append(aside("Payouts and banking move the purse too, but are no part of the profit."))
    steps.append(Heading("Earlier"))
    steps += [Line(formatting.result(month.profit), _date_range(month)) for month in stated.months[IN_FULL:]]
    in_trouble = bills.owed(game) or stated.months[0].profit < 0
    return Card(
        f"This month so far: {formatting.result(stated.months[0].profit)}", steps, "warning" if in_trouble else "good"
    )


def _how_long_the_purse_lasts(game: Campaign, stated: Statement) -> str:
    if not game.open_books:
        return "The books are closed, so nothing falls due."
    if stated.short_on is None:
        return "It covers the bills for good."
    return f"With no income, it falls short of the bills on {formatting.date(stated.short_on)}."


def _date_range(month: Month) -> str:
    return f"{formatting.date(month.first)} to {formatting.date(month.last)}"


def _by_category(sums: Mapping[Category, int]) -> str:
    return ", ".join(f"{category} {formatting.credits(amount)}" for category, amount in sums.items())
