"""Keep each character's own money."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.engine.sums import ELSEWHERE, Sum
from rules.engine.terms import Terms
from rules.money import accounts, ledger, purse
from rules.people import characters
from rules.state.campaign import Campaign
from rules.state.money import Category
from rules.state.people import Character


def move(game: Campaign, scene: Scene, id: int, amount: int, memo: str, category: Category) -> Campaign:
    """Add a signed amount to a character's wallet, and post it to the ledger. Every change to a wallet comes here."""
    member = game.character(id)
    ledger.post(game, scene, ledger.wallet(member), amount, memo, category)
    return game.with_character(replace(member, wallet=member.wallet + amount))


def require_in_wallet(member: Character, amount: int) -> None:
    """Refuse unless a wallet holds this much."""
    if amount > member.wallet:
        raise Refusal(
            f"{member.name}'s wallet holds {formatting.credits(member.wallet)}. Give that much or less.",
            code="not_enough_in_wallet",
        )


def move_and_say(
    game: Campaign, scene: Scene, member: Character, amount: int, memo: str, category: Category
) -> Campaign:
    """Add a signed amount to a wallet, and show it on the card."""
    scene.say(ledger.movement_in_words(amount, member.wallet + amount), ledger.wallet(member).shown)
    return move(game, scene, member.id, amount, memo, category)


@dataclass(frozen=True)
class Adjustment(Terms):
    """State money that is added to a wallet or taken from it on somebody's word."""

    who: int
    amount: int
    memo: str = field(compare=False)
    kind: Category

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        member, amount = game.character(self.who), self.amount
        scene.headline(f"{member.name} {'gets' if amount > 0 else 'loses'} {formatting.credits(abs(amount))}")
        scene.say(self.memo, "For")
        return move_and_say(game, scene, member, amount, self.memo, self.kind)

    def sums(self) -> Sequence[Sum]:
        return [Sum("Amount", self.amount, ELSEWHERE)]

    def deed(self, game: Campaign) -> str:
        wallet = ledger.wallet(game.character(self.who)).shown
        return f"to take money out of {wallet}" if self.amount < 0 else f"to put money into {wallet}"


def plan_to_adjust(game: Campaign, scene: Scene, who: str, amount: int, memo: str | None, kind: Category) -> Terms:
    """Plan to add money to a wallet, or to take it out. A wallet never goes below zero."""
    game.require_books("A wallet")
    member = characters.find(game, who)
    if not amount:
        raise Refusal("Cr0 changes nothing. Give an amount, with a minus sign to take money out.", code="zero_amount")
    require_in_wallet(member, -amount)
    ledger.within_limit(member.wallet + amount)
    return Adjustment(member.id, amount, parsing.line(memo, "memo", limits.MEMO) if memo else purse.NO_MEMO, kind)


def spend(game: Campaign, scene: Scene, amount: int, memo: str | None, who: str | None) -> Campaign:
    """Spend money from the named character's wallet, or else from that of the user's only character."""
    game.require_books("A wallet")
    member = characters.find(game, who) if who else _only_own_character(game, scene)
    scene.act_for(member)
    characters.require_alive(member)
    require_in_wallet(member, accounts.positive(amount))
    scene.headline(f"{member.name} spends {formatting.credits(amount)}")
    memo = parsing.line(memo, "memo", limits.MEMO) if memo else "Spent"
    scene.say(memo, "For")
    return move_and_say(game, scene, member, -amount, memo, "other")


def _only_own_character(game: Campaign, scene: Scene) -> Character:
    own = characters.own(game, scene)
    if len(own) != 1:
        have = f"You play {formatting.listing(member.name for member in own)}" if own else "You have no character"
        raise Refusal(f"{have}. Say whose wallet with `who`.", code="wallet_not_named")
    return own[0]


def empty(game: Campaign, scene: Scene, member: Character) -> Campaign:
    """Move all of a wallet into the purse, for a character who leaves the campaign."""
    if not member.wallet:
        return game
    game = move(game, scene, member.id, -member.wallet, "To the purse", "transfer")
    return purse.earn(game, scene, member.wallet, f"{member.name}'s wallet", "transfer")
