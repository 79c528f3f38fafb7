"""Report each month's income and costs from the ledger, and forecast how long the purse will last."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.sums import Posting
from rules.money import bills, ledger, months
from rules.state.campaign import FIRST_DAY, Campaign
from rules.state.money import Category

FORECAST_MONTHS = 480
NOT_PROFIT: tuple[Category, ...] = ("transfer", "capital")


@dataclass(frozen=True)
class Month:
    """Hold one month's income and costs, by category and largest first."""

    first: int  # its first day
    last: int  # its last day
    income: dict[Category, int]
    costs: dict[Category, int]
    capital: int = 0  # put into the purse, less any taken out

    @property
    def profit(self) -> int:
        return sum(self.income.values()) - sum(self.costs.values())


@dataclass(frozen=True)
class Statement:
    """Hold the latest months' figures, with the purse's history and forecast."""

    months: list[Month]  # the current month first
    past: list[tuple[int, int]]  # (day, balance of the purse)
    forecast: list[tuple[int, int]]  # (day, balance), with only the monthly bills counted
    short_on: int | None  # the first day on which the purse would not cover the bills


def first_day(game: Campaign, months_back: int = 0) -> int:
    """Return the first day of this month or of an earlier one. A month begins on the day that its bills are due."""
    due = game.books.due if game.books else FIRST_DAY
    return game.day - (game.day - due) % game.month - months_back * game.month


def report(game: Campaign, postings: Sequence[Posting], count: int) -> Statement:
    """Build the statement for the latest `count` months. `postings` must be those months' postings, oldest first."""
    starts = [first_day(game, back) for back in range(count)]
    earliest = postings[0].day if postings else game.day
    summaries = [_sum_up_month(game, start, postings) for start in starts if start + game.month > earliest]
    forecast, short_on = _forecast(game)
    return Statement(summaries, _past_balances(game, postings), forecast, short_on)


def is_business(posting: Posting) -> bool:
    """Tell whether a posting is the ship's income or cost: one of the purse's, and neither a transfer nor capital."""
    return posting.key == ledger.PURSE.key and posting.category not in NOT_PROFIT


def _sum_up_month(game: Campaign, first: int, postings: Sequence[Posting]) -> Month:
    sums: Counter[Category] = Counter()
    in_the_month = [posting for posting in postings if first <= posting.day < first + game.month]
    for posting in filter(is_business, in_the_month):
        sums[posting.category] += posting.amount
    capital = ledger.purse_change(posting for posting in in_the_month if posting.category == "capital")
    income = {category: amount for category, amount in sums.most_common() if amount > 0}
    costs = {category: -amount for category, amount in reversed(sums.most_common()) if amount < 0}
    return Month(first, first + game.month - 1, income, costs, capital)


def _past_balances(game: Campaign, postings: Sequence[Posting]) -> list[tuple[int, int]]:
    """Return the purse's balance at the end of each day on which it changed, working back from today's."""
    cash = game.cash or 0
    balances = {game.day: cash}
    for posting in reversed(postings):
        if posting.key == ledger.PURSE.key:
            balances.setdefault(posting.day, cash)
            cash -= posting.amount
    return sorted(balances.items())


def _forecast(game: Campaign) -> tuple[list[tuple[int, int]], int | None]:
    """Return the balance after each coming month's bills, and the first day on which it falls below zero, if any."""
    books, cash = game.open_books, (game.cash or 0) - bills.owed(game)
    points = [(game.day, game.cash or 0)]
    if not books:
        return points, None
    due = months.bills_due(game)
    ending = [(bill.amount, bill.payments) for bill in due if bill.payments]
    for_good = bills.total(due) - sum(amount for amount, _ in ending)
    for month in range(FORECAST_MONTHS):
        cash -= for_good + sum(amount for amount, payments in ending if month < payments)
        points.append((books.due + month * game.month, cash))
        if cash < 0:
            return points, points[-1][0]
    return points, None
