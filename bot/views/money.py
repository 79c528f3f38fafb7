"""Build the cards about money."""

from bot.cards import buttons, taps
from bot.cards.card import Block, Card, form_card, next_step
from bot.cards.controls import Form
from rules.basics import formatting
from rules.engine.scene import Scene
from rules.engine.steps import Heading, Line, Step, warning
from rules.money import accounts, banking, bills, ledger, payouts, tickets
from rules.money.courier import Fees, Quote
from rules.state.campaign import Campaign
from rules.worlds import ports

USUAL_PERCENTS = (10, 25, 50, 100)


def holdings(game: Campaign, scene: Scene) -> Card:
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
    has_someone_to_pay = game.open_books and any(member.player or member.shares for member in game.crew)
    controls = [buttons.PAY_OUT] if game.cash > 0 and has_someone_to_pay else []
    controls += taps.lasting(game, scene, banking.DEPOSIT, banking.WITHDRAW)
    return Card(f"Purse: {formatting.credits(game.cash)}", steps, buttons=controls)


def payout_form(game: Campaign) -> Card:
    """Open the form that asks how much to pay out."""
    usual = {f"{each}% of the spare cash": payouts.spare_cash(game) * each // 100 for each in USUAL_PERCENTS}
    return form_card(buttons.PAY_OUT.label, Form(buttons.PAY_OUT, banking.amount_form(usual, "20k, or 15%")))


def payout(game: Campaign, scene: Scene, amount: int) -> Card:
    """Make the card that shows how a payout would be divided, with the button that makes it."""
    planned = payouts.plan(game, scene, str(amount), None)
    parts, total = [(game.character(id), part) for id, part in planned.parts], planned.total
    steps: list[Step] = [
        Line(
            formatting.credits(part) + (f", for {formatting.count(member.shares, 'share')}" if member.shares else ""),
            member.name,
        )
        for member, part in parts
    ]
    if unpaid := [
        member.name for member in game.crew if member.player and not member.dead and member not in dict(parts)
    ]:
        steps.append(warning(f"Nothing for {formatting.listing(unpaid)}. The referee gives shares with `/crew edit`."))
    steps.append(Line(formatting.credits((game.cash or 0) - total), "Left in the purse"))
    if total > payouts.spare_cash(game):
        steps.append(warning("That leaves too little for the arrears and the next bills."))
    confirm = taps.lasting(game, scene, payouts.DIVIDE, about=amount)
    return Card(f"Pay out {formatting.credits(total)}?", [Block(steps, confirm)])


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
    prices = {kind: tickets.price(game, kind) for kind in tickets.KINDS}
    steps = [
        Line(
            f"{formatting.credits(price)}, cashed for {formatting.credits(tickets.cash_value(price))}",
            kind.capitalize(),
        )
        for kind, price in prices.items()
    ]
    return Card(
        f"Passages held: {tickets.holdings(game)}",
        [*steps, next_step("`/money passages` also buys, cashes and uses them.")],
    )
