"""Pay each month's bills, following the order in `/help books`."""

from collections.abc import Sequence

from rules.basics import formatting, limits
from rules.basics.records import remembered, replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Event, Scene
from rules.money import bills, mortgage, own_bills, running_costs, salaries, wallets
from rules.state.campaign import Campaign
from rules.state.money import Bill
from rules.state.vessel import OtherShip


@remembered
def bills_due(game: Campaign) -> Sequence[Bill]:
    """List a month's bills as they are paid: salaries, running costs, the referee's, the mortgage, and other ships'."""
    own = [
        *salaries.bills(game),
        *running_costs.bills(game),
        *game.require_books().bills,
        *mortgage.bills_of(game.ship),
    ]
    return own + [bill for other in game.fleet for bill in bills_for(game, other)]


def bills_for(game: Campaign, other: OtherShip) -> list[Bill]:
    upkeep = running_costs.maintenance(game, other.ship, f"Maintenance of the {other.name}")
    return upkeep + mortgage.bills_of(other.ship, f"Mortgage on the {other.name}")


def require_bills_fit_the_log(game: Campaign, days: int) -> None:
    """Refuse to pass so many days at once that their bills, a ledger row each, would not fit in one log entry."""
    if game.open_books and days > game.month:
        most_months = limits.BILLS // (len(bills_due(game)) + 1)
        if days > most_months * game.month:
            raise Refusal(
                f"With these bills, at most {most_months * game.month:,} days can pass at once. Use a shorter time.",
                code="too_many_bills",
            )


def _due_days(game: Campaign) -> list[int]:
    return [game.open_books.due] if game.open_books else []


def _meet_bills(game: Campaign, scene: Scene) -> Campaign:
    """Pay the arrears and then this month's bills, and ask the referee about skipping if the bank is owed enough."""
    game, cleared = bills.clear_arrears(game, scene)
    paid: list[Bill] = []
    unpaid: list[Bill] = []
    for bill in bills_due(game):
        game, was_paid = bills.meet(game, scene, bill)
        (paid if was_paid else unpaid).append(bill)
    summary = [f"arrears {formatting.credits(bills.total(cleared))}"] if cleared else []
    if paid:
        summary.append(bills.in_words(paid))
    if summary:
        scene.detail(
            f"Bills: {', '.join(summary)}; leaving {formatting.credits(game.cash or 0)}.", formatting.date(game.day)
        )
    if unpaid:
        bills.report_owed(game, scene, unpaid)
    for member in [each for each in game.crew if salaries.pension(game, each)]:
        game = wallets.move(game, scene, member.id, salaries.pension(game, member), "Pension", "other")
    game = mortgage.count_a_month(own_bills.count_a_month(game, scene), scene)
    game = game.with_books(replace(game.require_books(), due=game.day + game.month))
    if any(bill.category == "mortgage" for bill in unpaid) and mortgage.has_skipped(game):
        game = mortgage.Skipping.ask(mortgage.Skipping.withdraw(game), scene)
    return game


BILLS = Event(_due_days, _meet_bills, moves_money=True)
