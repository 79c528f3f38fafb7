"""Pay money from the purse into the characters' wallets, equally or by their shares."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import floor

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.actions import Action, Control, Tap, always
from rules.engine.controls import Viewer
from rules.engine.reports import Fate
from rules.engine.rights import TRUSTED
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.engine.sums import ELSEWHERE, Sum
from rules.engine.terms import Terms
from rules.money import bills, ledger, months, purse, wallets
from rules.people import characters
from rules.state.campaign import Campaign
from rules.state.people import Character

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


@dataclass(frozen=True)
class Payout(Terms):
    """State what each wallet gets from the purse, or with negative parts pays back."""

    parts: tuple[tuple[int, int], ...]  # each character's id and part
    left: int | None  # in the purse afterwards, if the card has said so
    members: tuple[Character, ...] = field(compare=False)
    by_shares: bool = field(compare=False)

    lists_options = False

    @property
    def total(self) -> int:
        return sum(part for _, part in self.parts)

    @property
    def names(self) -> str:
        return formatting.listing(member.name for member in self.members)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        is_out, names = self.total > 0, self.names
        scene.headline(f"{scene.doer} pays {names} from the purse" if is_out else f"The purse is paid back by {names}")
        if self.by_shares:
            scene.explain(f"It is divided by shares, of {formatting.listing(str(one.shares) for one in self.members)}.")
        if is_out:
            paid = f"{formatting.credits(self.total)} was paid out to {formatting.shorten(names, limits.MEMO)}"
            scene.facts.fates.append(Fate("payout", paid))
        memo = formatting.shorten(f"Paid to {names}" if is_out else f"Paid back by {names}", limits.MEMO)
        game = purse.receive(game, scene, -self.total, memo, "transfer")
        for id, part in self.parts:
            memo = "From the purse" if is_out else "To the purse"
            game = wallets.move_and_say(game, scene, game.character(id), part, memo, "transfer")
        return game

    def sums(self) -> Sequence[Sum]:
        each = zip(self.members, self.parts, strict=True)
        return Sum("Purse", -self.total), *(Sum(ledger.wallet(one).shown, part, ELSEWHERE) for one, (_, part) in each)

    def label(self, game: Campaign) -> str:
        return f"Pay {formatting.credits(self.total)}"

    def details(self, game: Campaign) -> Sequence[Line]:
        return [] if self.left is None else [Line(formatting.credits(self.left), "Left in the purse")]

    def deed(self, game: Campaign) -> str:
        names = formatting.shorten(self.names, 60)
        return f"to pay {names} from the purse" if self.total > 0 else f"to take money from {names} for the purse"


def plan(game: Campaign, scene: Scene, typed: str, who: str | None) -> Payout:
    """Plan to move money from the purse to the wallets, or back if it is negative. Any remainder stays where it is."""
    amount = read_amount(game, typed)
    game.require_books("A wallet")
    parts, sign = division(game, amount, who), 1 if amount > 0 else -1
    if amount > 0:
        purse.require(game, sum(part for _, part in parts), "That", "Pay out less.")
    for member, part in parts if amount < 0 else ():
        wallets.require_in_wallet(member, part)
    members = tuple(member for member, _ in parts)
    by_shares = not who and any(member.shares for member in members)
    return Payout(tuple((member.id, sign * part) for member, part in parts), None, members, by_shares)


def _divide(game: Campaign, scene: Scene, tap: Tap[Viewer]) -> Terms:
    """Pay the crew from the purse, as the card shows."""
    payout = plan(game, scene, tap.token, None)
    return replace(payout, left=(game.cash or 0) - payout.total)


DIVIDE = Action("divide", "Pay it", TRUSTED, _divide, always(Control(style="usual")), lasting=True)
