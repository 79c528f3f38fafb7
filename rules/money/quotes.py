"""What each way of moving money would cost."""

from dataclasses import dataclass
from math import ceil

from rules.core import chance
from rules.core.state.campaign import Campaign
from rules.core.state.world import World
from rules.money import courier, tickets


@dataclass(frozen=True)
class Fees:
    lowest: int
    highest: int
    average: int


@dataclass(frozen=True)
class Quote:
    amount: int
    to: World
    jumps: int
    courier: Fees | str  # or why no fee can be named
    high_passages: int  # that would carry the amount
    lost_on_cashing: int


def quote(game: Campaign, amount: int, to: World, jumps: int, admin: int) -> Quote:
    return Quote(
        amount=amount,
        to=to,
        jumps=jumps,
        courier=_courier(game, amount, to, jumps, admin),
        high_passages=ceil(amount / tickets.PRICES["high"]),
        lost_on_cashing=amount - tickets.cash_value(amount),
    )


def _courier(game: Campaign, amount: int, to: World, jumps: int, admin: int) -> Fees | str:
    if obstacle := courier.obstacle(game, to):
        return obstacle
    if to.law is None:
        return f"The fee depends on the law level at {to.label}, which is unknown."
    fees = courier.fees(amount, jumps, to.law, admin)
    return Fees(min(fees), max(fees), round(chance.mean(fees)))
