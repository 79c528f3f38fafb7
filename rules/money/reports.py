"""What the ledger says about each month, and how long the purse lasts."""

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
    first: int
    last: int
    income: dict[Category, int]
    costs: dict[Category, int]

    @property
    def profit(self) -> int:
        return sum(self.income.values()) - sum(self.costs.values())


@dataclass(frozen=True)
class Statement:
    months: list[Month]  # this one first
    past: list[tuple[int, int]]  # the purse by day
    forecast: list[tuple[int, int]]  # with nothing but the month's bills
    short_on: int | None  # the first bills that the purse would not cover


def first_day(game: Campaign, months_back: int = 0) -> int:
    """A month begins with its bills."""
    due = game.books.due if game.books else FIRST_DAY
    return game.day - (game.day - due) % game.month - months_back * game.month


def report(game: Campaign, postings: Sequence[Posting], count: int) -> Statement:
    """`postings` are those of the latest `count` months, in order."""
    starts = [first_day(game, back) for back in range(count)]
    earliest = postings[0].day if postings else game.day
    found = [_month(game, start, postings) for start in starts if start + game.month > earliest]
    forecast, short_on = _forecast(game)
    return Statement(found, _past(game, postings), forecast, short_on)


def is_business(posting: Posting) -> bool:
    """Wallets are not the ship's, and a transfer is neither income nor cost."""
    return posting.category != "transfer" and not ledger.is_wallet(posting.key)


def _month(game: Campaign, first: int, postings: Sequence[Posting]) -> Month:
    sums: Counter[Category] = Counter()
    for posting in postings:
        if first <= posting.day < first + game.month and is_business(posting):
            sums[posting.category] += posting.amount
    income = {category: amount for category, amount in sums.most_common() if amount > 0}
    costs = {category: -amount for category, amount in reversed(sums.most_common()) if amount < 0}
    return Month(first, first + game.month - 1, income, costs)


def _past(game: Campaign, postings: Sequence[Posting]) -> list[tuple[int, int]]:
    """Worked back from today's purse, with the balance at the end of each day."""
    cash = game.cash or 0
    balances = {game.day: cash}
    for posting in reversed(postings):
        if posting.key == ledger.PURSE.key:
            balances.setdefault(posting.day, cash)
            cash -= posting.amount
    return sorted(balances.items())


def _forecast(game: Campaign) -> tuple[list[tuple[int, int]], int | None]:
    books, cash = game.open_books, (game.cash or 0) - bills.owed(game)
    points = [(game.day, game.cash or 0)]
    if not books:
        return points, None
    on_the_ship = bills.total(mortgage.bills(game))
    others = bills.total(months.bills_due(game)) - on_the_ship
    for month in range(FORECAST_MONTHS):
        cash -= others + (on_the_ship if month < books.payments else 0)
        points.append((books.due + month * game.month, cash))
        if cash < 0:
            return points, points[-1][0]
    return points, None
