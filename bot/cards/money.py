"""Cards about money."""

from math import ceil

from bot.cards.card import Card, next_step
from rules.core import formatting
from rules.core.state.campaign import Campaign
from rules.core.state.world import World
from rules.core.steps import Heading, Line, Step, warning
from rules.money import accounts, courier, tickets
from rules.worlds import ports


def holdings(game: Campaign) -> Card:
    if game.cash is None:
        hint = next_step("The referee starts a purse with `/money add`.")
        return Card("No cash is tracked", [Line("Prices are shown, and nothing is charged."), hint])
    steps: list[Step] = [warning("The ship is in debt.")] * (game.cash < 0)
    at_hand = accounts.at_hand(game)
    for account in game.accounts:
        steps.append(
            Line(
                formatting.credits(account.balance) + ", at hand" * (account in at_hand),
                f"Account at {game.world_name(account.world)}",
            )
        )
    for transfer in game.transfers:
        text = (
            f"{formatting.credits(transfer.amount)} to {game.world_name(transfer.world)}, "
            f"due {formatting.date(transfer.arrives)}"
        )
        steps.append(Line(text, "In transit"))
    steps += [Line(tickets.holdings(game), "Passages")] * any(game.passages.values())
    steps += [Line("member", "Travellers' Aid Society")] * game.tas_member
    steps.append(next_step("`/money quote` prices each way to move it: cash, courier, passages or the Society."))
    return Card(f"Purse: {formatting.credits(game.cash)}", steps)


def quote(game: Campaign, amount: int, to: World, jumps: int, admin: int) -> Card:
    """What each way of moving money would cost."""
    count = ceil(amount / tickets.PRICES["high"])
    loss = amount - tickets.cash_value(amount)
    society = "free" if game.tas_member else f"{formatting.credits(accounts.TAS_FEE)} to join, then free"
    if to.port not in ports.MAIN_PORTS:
        society = f"not at port {to.port}"
    steps: list[Step] = [
        Line("free, but it is aboard for any pirate", "Cash"),
        Line(_courier(game, amount, to, jumps, admin), "Courier"),
        Line(
            f"{formatting.credits(loss)} lost on cashing about {formatting.count(count, 'high passage')}; "
            "nothing if used",
            "Passages",
        ),
        Line(society, "Travellers' Aid Society"),
        Heading("Next"),
        Line("`/money send`, `/money passages`, or `/money tas` and `/money deposit`."),
    ]
    return Card(f"Moving {formatting.credits(amount)} to {to.label}, {formatting.count(jumps, 'jump')}", steps)


def _courier(game: Campaign, amount: int, to: World, jumps: int, admin: int) -> str:
    if obstacle := courier.obstacle(game, to):
        return obstacle
    if to.law is None:
        return f"The fee depends on the law level at {to.label}, which is unknown."
    fees = courier.fees(amount, jumps, to.law, admin)
    average = round(sum(fee * chance for fee, chance in fees.items()))
    return (
        f"{formatting.credit_range(min(fees), max(fees))}, on average {formatting.credits(average)}; "
        f"{formatting.count(jumps, 'week')}"
    )


def passage_prices(game: Campaign) -> Card:
    steps = [
        Line(
            f"{formatting.credits(price)}, cashed for {formatting.credits(tickets.cash_value(price))}",
            kind.capitalize(),
        )
        for kind, price in tickets.PRICES.items()
    ]
    return Card(
        f"Passages held: {tickets.holdings(game)}", [*steps, next_step("`/money passages action:buy` buys one.")]
    )
