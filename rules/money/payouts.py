"""Pay money from the purse into the characters' wallets, equally or by their shares."""

import re
from math import floor

from rules.core import characters, formatting, limits, parsing
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character
from rules.money import bills, months, purse, wallets

_PERCENT = re.compile(r"(.*?) ?(?:%|per ?cent)")


def spare_cash(game: Campaign) -> int:
    """Return the purse, less the arrears and the next month's bills net of any monthly income."""
    due = max(bills.total(months.bills_due(game)), 0) + bills.owed(game) if game.open_books else 0
    return max((game.cash or 0) - due, 0)


def read_amount(game: Campaign, typed: str) -> int:
    """Parse an amount of credits, or a percentage of the spare cash, which is rounded down."""
    if not (found := _PERCENT.fullmatch(parsing.fold(typed))):
        return parsing.credits(typed)
    game.require_books("A wallet")
    percent = parsing.number(found[1])
    if not 0 < percent <= 100:
        raise Refusal(f"A percentage is above 0 and up to 100, not {parsing.quote(typed)}.", code="out_of_range")
    if not spare_cash(game):
        raise Refusal(
            "There is no spare cash: the arrears and the next bills take all of the purse. Give a sum in credits.",
            code="nothing_to_spare",
        )
    return floor(spare_cash(game) * percent / 100)


def division(game: Campaign, amount: int, who: str | None) -> list[tuple[Character, int]]:
    """Divide an amount by shares if anyone has some, or else equally among the players' living characters.

    Each part is rounded down, and one that comes to nothing is left out.
    """
    living = [member for member in game.crew if not member.dead]
    weights = [(member, member.shares) for member in living if member.shares]
    weights = [(characters.find(game, who), 1)] if who else weights or [(each, 1) for each in living if each.player]
    if not weights:
        raise Refusal(
            "No character has a player or shares, so there is nobody to share it among. Name one with `who`.",
            code="nobody_to_pay",
        )
    whole = sum(weight for _, weight in weights)
    if parts := [(member, part) for member, weight in weights if (part := abs(amount) * weight // whole)]:
        return parts
    raise Refusal("That comes to Cr0 each. Give a larger amount, with a minus sign to pay it back.", code="zero_amount")


def pay(game: Campaign, scene: Scene, typed: str, who: str | None) -> Campaign:
    """Move money from the purse to the wallets, or back again if it is negative. Any remainder stays where it is."""
    amount = read_amount(game, typed)
    game.require_books("A wallet")
    parts, sign = division(game, amount, who), 1 if amount > 0 else -1
    names, total = formatting.listing(member.name for member, _ in parts), sum(part for _, part in parts)
    if amount > 0:
        purse.require(game, total, "That", "Pay out less.")
        scene.headline(f"{scene.doer} pays {names} from the purse")
    else:
        for member, part in parts:
            wallets.require_in_wallet(member, part)
        scene.headline(f"The purse is paid back by {names}")
    if not who and (shares := [str(member.shares) for member, _ in parts if member.shares]):
        scene.explain(f"It is divided by shares, of {formatting.listing(shares)}.")
    memo = formatting.shorten(f"Paid to {names}" if amount > 0 else f"Paid back by {names}", limits.MEMO)
    game = purse.receive(game, scene, -sign * total, memo, "transfer")
    for member, part in parts:
        game = wallets.move_and_say(
            game, scene, member, sign * part, "From the purse" if amount > 0 else "To the purse", "transfer"
        )
    return game


def pay_as_shown(game: Campaign, scene: Scene, amount: int) -> Campaign:
    """Make a payout whose card has shown what it leaves in the purse, so that this is one of its terms."""
    game = pay(game, scene, str(amount), who=None)
    scene.stake(formatting.credits(game.cash or 0), "Left in the purse")
    return game
