"""Send money by courier, and compare that with carrying it as passage tickets."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil

from rules.basics import formatting, limits
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.basics.rounding import divided_up
from rules.dice import chance, checks
from rules.dice.chance import outcomes
from rules.dice.sources import Dice
from rules.dice.throws import Throw, throw
from rules.engine.clock import WEEK
from rules.engine.scene import Event, Scene
from rules.engine.sums import ELSEWHERE, PURSE, Sum
from rules.engine.terms import Terms
from rules.money import accounts, ledger, purse, tickets
from rules.people import characters
from rules.state.campaign import Campaign
from rules.state.money import Transfer
from rules.state.world import World
from rules.worlds import hexes, ports

PARSECS_A_JUMP = 2


@dataclass(frozen=True)
class Order:
    """Hold a request to move money by courier."""

    amount: int
    world: World  # the other world, which the money goes to or comes from
    jumps: int
    who: str | None = None  # the character whose Admin is used against tariffs
    law: int | None = None  # a typed law level for the destination


def jumps_to(game: Campaign, far_end: World, typed: int | None) -> int:
    """Return how many jumps the courier makes: the typed number, or else one worked out from the map."""
    if typed is not None:
        return typed
    parsecs = hexes.distance(game, far_end)
    if parsecs is None:
        raise Refusal(
            f"The distance to {far_end.label} is unknown. Say how many `jumps` the courier makes.",
            code="distance_unknown",
        )
    if parsecs > limits.JUMPS * PARSECS_A_JUMP:
        raise Refusal(
            f"{far_end.label} is more than the {limits.JUMPS} jumps that a courier makes. Send it in stages.",
            code="too_far_for_courier",
        )
    return max(ceil(parsecs / PARSECS_A_JUMP), 1)


def roll_fee(dice: Dice, amount: int, jumps: int, law: int, admin: int) -> tuple[Throw, Throw, int]:
    """Throw the courier's rate and the tariff check. Return both throws and the fee, which a failed check doubles."""
    rate = throw(dice, "Courier's rate")
    check = checks.law_check(dice, "Tariffs", law, ("Admin", admin))
    fee = divided_up(amount * rate.total * jumps, 100) * (1 if check.passed else 2)
    return (
        rate.meaning(f"{rate.total}% a jump"),
        check.meaning("passed" if check.passed else "failed, the fee doubles"),
        fee,
    )


def fees(amount: int, jumps: int, law: int, admin: int) -> dict[int, Fraction]:
    """Return every possible fee with its chance."""
    return outcomes(lambda dice: roll_fee(dice, amount, jumps, law, admin)[2])


def obstacle(game: Campaign, far_end: World) -> str | None:
    """Return why no courier can run between here and `far_end`, or None if one can."""
    if far_end.id == game.here:
        return f"The ship is at {far_end.label}, where `/money deposit` and `/money withdraw` are free."
    ends = [world for world in (game.world, far_end) if world]
    return next(filter(None, (ports.obstacle(game, end, ports.MAIN_PORTS, "A courier") for end in ends)), None)


@dataclass(frozen=True)
class Sending(Terms):
    """State the money that a courier is to carry, where to, and the range of the fee."""

    amount: int
    far_end: int  # the world that it goes to or, if it is `sent_for`, comes from
    to: int
    sent_for: bool
    jumps: int
    law: int
    admin: int
    fees: tuple[int, int]
    worlds: tuple[World, World] = field(compare=False)  # the far end and the destination

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        far_end, destination = self.worlds
        game = game.with_world_name(far_end)
        rate, check, fee = roll_fee(scene.dice, self.amount, self.jumps, self.law, self.admin)
        scene.show_behind_why(rate)
        scene.show(check)

        arrives = game.day + WEEK * self.jumps * (2 if self.sent_for else 1)
        scene.headline(f"{scene.doer} sends money to {destination.label} by courier")
        for amount, memo in ((self.amount, f"Sent to {destination.label}"), (fee, "Courier's fee")):
            if self.sent_for:
                game = accounts.move(game, scene, far_end.id, -amount, memo)
            else:
                game = purse.pay(game, scene, amount, memo, "transfer")
        each_way = " each way" if self.sent_for else ""
        scene.say(f"{formatting.date(arrives)}, after {formatting.count(self.jumps, 'jump')}{each_way}", "Arrives")
        scene.cite("courier")
        if game.cash is None:
            return game
        ledger.post(game, scene, ledger.IN_TRANSIT, self.amount, f"To {destination.label}", "transfer")
        return replace(game, transfers=(*game.transfers, Transfer(self.to, self.amount, arrives)))

    def sums(self) -> Sequence[Sum]:
        source = ELSEWHERE if self.sent_for else PURSE
        return (
            Sum("Amount", -self.amount, source),
            Sum("Courier's fee", -self.fees[1], source, least=self.fees[0]),
            Sum(f"Account at {self.worlds[1].label}", self.amount, ELSEWHERE),
        )


def plan(game: Campaign, scene: Scene, order: Order, sent_for: bool) -> Terms:
    """Plan to send money from the purse to the account on another world.

    With `sent_for`, fetch it from that account to the one here instead, which takes twice as long.
    """
    here = accounts.require_bank(game, order.amount)
    if reason := obstacle(game, order.world):
        raise Refusal(f"{reason} `/money quote` shows the other ways.", code="courier_unavailable")
    destination = here if sent_for else order.world
    law = scene.known_or_typed("the law level", destination.law, order.law)
    if law is None:
        raise Refusal(
            f"The law level at {destination.label} is unknown. Ask the referee, and add it as in `law:7`.",
            code="law_unknown",
        )
    _, clerk = characters.volunteer(game, scene, order.who)
    possible = fees(order.amount, order.jumps, law, clerk.admin)
    _require_cover(game, order, order.amount + max(possible), sent_for)
    accounts.require_room(game, destination.id, order.amount)
    limits.require_room(len(game.transfers) + 1, limits.TRANSFERS, "transfers under way", "Wait for some to arrive.")

    return Sending(
        amount=order.amount,
        far_end=order.world.id,
        to=destination.id,
        sent_for=sent_for,
        jumps=order.jumps,
        law=law,
        admin=clerk.admin,
        fees=(min(possible), max(possible)),
        worlds=(order.world, destination),
    )


def _require_cover(game: Campaign, order: Order, most: int, sent_for: bool) -> None:
    """Refuse unless the amount and the highest fee are covered, as a refusal after the dice would be a free reroll."""
    what = f"With the highest fee, sending {formatting.credits(order.amount)}"
    if not sent_for:
        purse.require(game, most, what, "Send less; `/money quote` shows the fees.")
    elif most > (held := accounts.balance(game, order.world.id)):
        raise Refusal(
            f"{what} needs {formatting.credits(most)}, and the account at {order.world.label} holds "
            f"{formatting.credits(held)}. Send for less.",
            code="not_enough_in_account",
        )


def _arrival_days(game: Campaign) -> list[int]:
    return [transfer.arrives for transfer in game.transfers]


def _deliver_transfers(game: Campaign, scene: Scene) -> Campaign:
    """Pay each transfer that has arrived into its world's account."""
    for due in [transfer for transfer in game.transfers if transfer.arrives <= game.day]:
        scene.say(f"The courier reaches {game.world_name(due.world)}.", formatting.date(game.day))
        ledger.post(game, scene, ledger.IN_TRANSIT, -due.amount, f"Arrived at {game.world_name(due.world)}", "transfer")
        game = accounts.move(game, scene, due.world, due.amount, "Courier transfer")
        game = replace(game, transfers=tuple(transfer for transfer in game.transfers if transfer is not due))
    return game


ARRIVAL = Event(_arrival_days, _deliver_transfers, moves_money=True)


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
    if reason := obstacle(game, to):
        return reason
    if to.law is None:
        return f"The fee depends on the law level at {to.label}, which is unknown."
    possible = fees(amount, jumps, to.law, admin)
    return Fees(min(possible), max(possible), round(chance.mean(possible)))
