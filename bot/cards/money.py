"""Build the cards about money."""

from bot.cards.card import Card, next_step
from rules.core import formatting
from rules.core.state.campaign import Campaign
from rules.core.steps import Heading, Line, Step, warning
from rules.money import accounts, bills, ledger, tickets
from rules.money.quotes import Fees, Quote
from rules.worlds import ports


def holdings(game: Campaign) -> Card:
    """Make the card that lists the purse, accounts, transfers, wallets, arrears and passages."""
    if game.cash is None:
        hint = next_step("The referee starts a purse with `/money add`.")
        return Card("No cash is tracked", [Line("Prices are shown, and nothing is charged."), hint])
    steps: list[Step] = [warning("The ship is in debt.")] if game.cash < 0 else []
    at_hand = accounts.at_hand(game)
    for account in game.accounts:
        reach = ", at hand" if account in at_hand else ""
        steps.append(Line(formatting.credits(account.balance) + reach, f"Account at {game.world_name(account.world)}"))
    for transfer in game.transfers:
        to, due = game.world_name(transfer.world), formatting.date(transfer.arrives)
        steps.append(Line(f"{formatting.credits(transfer.amount)} to {to}, due {due}", "In transit"))
    steps += [
        Line(formatting.credits(member.wallet), ledger.wallet(member).shown) for member in game.crew if member.wallet
    ]
    if owed := bills.owed(game):
        steps.append(warning(f"Arrears: {formatting.credits(owed)}. `/books pay` pays them."))
    if any(game.passages.values()):
        steps.append(Line(tickets.holdings(game), "Passages"))
    if game.tas_member:
        steps.append(Line("member", "Travellers' Aid Society"))
    steps.append(next_step("`/money quote` prices each way to move it: cash, courier, passages or the Society."))
    return Card(f"Purse: {formatting.credits(game.cash)}", steps)


def quote(game: Campaign, quoted: Quote) -> Card:
    """Make the card that compares the cost of each way to move money to another world."""
    society = "free" if game.tas_member else f"{formatting.credits(accounts.TAS_FEE)} to join, then free"
    if quoted.to.port not in ports.MAIN_PORTS:
        society = f"not at port {quoted.to.port}"
    by_courier = quoted.courier
    if isinstance(by_courier, Fees):
        fees, average = (
            formatting.credit_range(by_courier.lowest, by_courier.highest),
            formatting.credits(by_courier.average),
        )
        by_courier = f"{fees}, on average {average}; {formatting.count(quoted.jumps, 'week')}"
    loss, passages = formatting.credits(quoted.lost_on_cashing), formatting.count(quoted.high_passages, "high passage")
    steps: list[Step] = [
        Line("free, but it is aboard for any pirate", "Cash"),
        Line(by_courier, "Courier"),
        Line(f"{loss} lost on cashing about {passages}; nothing if used", "Passages"),
        Line(society, "Travellers' Aid Society"),
        Heading("Next"),
        Line("`/money send`, `/money passages`, or `/money tas` and `/money deposit`."),
    ]
    return Card(
        f"Moving {formatting.credits(quoted.amount)} to {quoted.to.label}, {formatting.count(quoted.jumps, 'jump')}",
        steps,
    )


def passage_prices(game: Campaign) -> Card:
    """Make the card with the passages held, and what each kind costs and is cashed for."""
    steps = [
        Line(
            f"{formatting.credits(price)}, cashed for {formatting.credits(tickets.cash_value(price))}",
            kind.capitalize(),
        )
        for kind, price in tickets.PRICES.items()
    ]
    return Card(
        f"Passages held: {tickets.holdings(game)}",
        [*steps, next_step("`/money passages` also buys, cashes and uses them.")],
    )
