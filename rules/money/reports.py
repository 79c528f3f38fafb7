"""Report each month's income and costs from the ledger, and forecast how long the purse will last."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.postings import Posting
from rules.core.state.campaign import FIRST_DAY, Campaign
from rules.core.state.money import Category
from rules.money import bills, ledger, months, mortgage

FORECAST_MONTHS = 480


@dataclass(frozen=True)
class Month:
    """Hold one month's income and costs, by category and largest first."""

    first: int  # its first day
    last: int  # its last day
    income: dict[Category, int]
    costs: dict[Category, int]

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
    """Tell whether a posting is the ship's income or cost, which transfers and the characters' wallets are not."""
    return posting.category != "transfer" and not ledger.is_wallet(posting.key)


def _sum_up_month(game: Campaign, first: int, postings: Sequence[Posting]) -> Month:
    sums: Counter[Category] = Counter()
    for posting in postings:
        if first <= posting.day < first + game.month and is_business(posting):
            sums[posting.category] += posting.amount
    income = {category: amount for category, amount in sums.most_common() if amount > 0}
    costs = {category: -amount for category, amount in reversed(sums.most_common()) if amount < 0}
    return Month(first, first + game.month - 1, income, costs)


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
    mortgage_due = bills.total(mortgage.bills(game))
    others_due = bills.total(months.bills_due(game)) - mortgage_due
    for month in range(FORECAST_MONTHS):
        cash -= others_due + (mortgage_due if month < books.payments else 0)
        points.append((books.due + month * game.month, cash))
        if cash < 0:
            return points, points[-1][0]
    return points, None
