"""Keep each character's own money."""

from dataclasses import replace

from rules.core import characters, formatting, limits, parsing
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.money import Category
from rules.core.state.people import Character
from rules.money import accounts, ledger, purse


def move(game: Campaign, scene: Scene, id: int, amount: int, memo: str, category: Category) -> Campaign:
    """Add a signed amount to a character's wallet, and post it to the ledger. Every change to a wallet comes here."""
    member = game.character(id)
    ledger.post(game, scene, ledger.wallet(member), amount, memo, category)
    return game.with_character(replace(member, wallet=member.wallet + amount))


def _require_in_wallet(member: Character, amount: int) -> None:
    if amount > member.wallet:
        raise Refusal(
            f"{member.name}'s wallet holds {formatting.credits(member.wallet)}. Give that much or less.",
            code="not_enough_in_wallet",
        )


def _move_and_say(
    game: Campaign, scene: Scene, member: Character, amount: int, memo: str, category: Category
) -> Campaign:
    scene.say(f"{ledger.movement_in_words(amount, member.wallet + amount)}", ledger.wallet(member).shown)
    return move(game, scene, member.id, amount, memo, category)


def pay(game: Campaign, scene: Scene, amount: int, who: str | None) -> Campaign:
    """Move money from the purse to a wallet, or back again if `amount` is negative.

    With no `who`, share it equally among the players' characters. Any remainder stays where it is.
    """
    game.require_books("A wallet")
    members = [characters.find(game, who)] if who else [member for member in game.crew if member.player]
    if not members:
        raise Refusal(
            "No character has a player, so there is nobody to share it among. Name one with `who`.",
            code="nobody_to_pay",
        )
    each = abs(amount) // len(members)
    if not each:
        raise Refusal(
            "That comes to Cr0 each. Give a larger amount, with a minus sign to pay it back.", code="zero_amount"
        )
    names, total = formatting.listing(member.name for member in members), each * len(members)
    if amount > 0:
        purse.require(game, total, "That", "Pay out less.")
        scene.headline(f"{scene.doer} pays {names} from the purse")
    else:
        for member in members:
            _require_in_wallet(member, each)
        scene.headline(f"The purse is paid back by {names}")
        each, total = -each, -total
    memo = formatting.shorten(f"Paid to {names}" if amount > 0 else f"Paid back by {names}", limits.MEMO)
    game = purse.receive(game, scene, -total, memo, "transfer")
    for member in members:
        game = _move_and_say(game, scene, member, each, "From the purse" if amount > 0 else "To the purse", "transfer")
    return game


def spend(game: Campaign, scene: Scene, amount: int, memo: str | None, who: str | None) -> Campaign:
    """Spend money from the named character's wallet, or else from that of the user's only character."""
    game.require_books("A wallet")
    member = characters.find(game, who) if who else _only_own_character(game, scene)
    scene.act_for(member)
    _require_in_wallet(member, accounts.positive(amount))
    scene.headline(f"{member.name} spends {formatting.credits(amount)}")
    memo = parsing.line(memo, "memo", limits.MEMO) if memo else "Spent"
    scene.say(memo, "For")
    return _move_and_say(game, scene, member, -amount, memo, "other")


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
