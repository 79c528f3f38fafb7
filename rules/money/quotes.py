"""Work out what each way of moving money would cost."""

from dataclasses import dataclass
from math import ceil

from rules.dice import chance
from rules.money import courier, tickets
from rules.state.campaign import Campaign
from rules.state.world import World


@dataclass(frozen=True)
class Fees:
    """Hold the range and the average of a courier's possible fees."""

    lowest: int
    highest: int
    average: int


@dataclass(frozen=True)
class Quote:
    """Hold the cost of moving an amount to another world, by courier or as passage tickets."""

    amount: int
    to: World
    jumps: int
    courier: Fees | str  # the fees, or the reason why none can be quoted
    high_passages: int  # the number of tickets that would carry the amount
    lost_on_cashing: int  # the credits lost when tickets worth the amount are cashed


def quote(game: Campaign, amount: int, to: World, jumps: int, admin: int) -> Quote:
    """Compare a courier with passage tickets, as ways to move an amount to another world."""
    return Quote(
        amount=amount,
        to=to,
        jumps=jumps,
        courier=_courier_fees(game, amount, to, jumps, admin),
        high_passages=ceil(amount / tickets.price(game, "high")),
        lost_on_cashing=amount - tickets.cash_value(amount),
    )


def _courier_fees(game: Campaign, amount: int, to: World, jumps: int, admin: int) -> Fees | str:
    """Return the courier's possible fees, or the reason why none can be quoted."""
    if obstacle := courier.obstacle(game, to):
        return obstacle
    if to.law is None:
        return f"The fee depends on the law level at {to.label}, which is unknown."
    fees = courier.fees(amount, jumps, to.law, admin)
    return Fees(min(fees), max(fees), round(chance.mean(fees)))
