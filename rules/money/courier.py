"""Send money between worlds by courier."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from rules.core import characters, checks, formatting, limits
from rules.core.chance import outcomes
from rules.core.clock import WEEK, Event
from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.money import Transfer
from rules.core.state.world import World
from rules.core.steps import Throw, throw
from rules.money import accounts, ledger, purse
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
    fee = ceil(Fraction(amount * rate.total * jumps, 100)) * (1 if check.passed else 2)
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


def transfer(game: Campaign, scene: Scene, order: Order, sent_for: bool) -> Campaign:
    """Send money from the purse to the account on another world.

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
    game, clerk = characters.volunteer(game.with_world_name(order.world), scene, order.who)
    _require_cover(game, order, law, clerk.admin, sent_for)
    accounts.require_room(game, destination.id, order.amount)
    limits.require_room(len(game.transfers) + 1, limits.TRANSFERS, "transfers under way", "Wait for some to arrive.")

    rate, check, fee = roll_fee(scene.dice, order.amount, order.jumps, law, clerk.admin)
    scene.show_behind_why(rate)
    scene.show(check)
    arrives = game.day + WEEK * order.jumps * (2 if sent_for else 1)
    scene.headline(f"{scene.doer} sends money to {destination.label} by courier")
    for amount, memo in ((order.amount, f"Sent to {destination.label}"), (fee, "Courier's fee")):
        if sent_for:
            game = accounts.move(game, scene, order.world.id, -amount, memo)
        else:
            game = purse.pay(game, scene, amount, memo, "transfer")
    each_way = " each way" if sent_for else ""
    scene.say(f"{formatting.date(arrives)}, after {formatting.count(order.jumps, 'jump')}{each_way}", "Arrives")
    scene.cite("courier")
    if game.cash is None:
        return game
    ledger.post(game, scene, ledger.IN_TRANSIT, order.amount, f"To {destination.label}", "transfer")
    return replace(game, transfers=(*game.transfers, Transfer(destination.id, order.amount, arrives)))


def _require_cover(game: Campaign, order: Order, law: int, admin: int, sent_for: bool) -> None:
    """Refuse unless the amount and the highest fee are covered, as a refusal after the dice would be a free reroll."""
    most = order.amount + max(fees(order.amount, order.jumps, law, admin))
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
