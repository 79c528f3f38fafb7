"""The accounts, and the one place where a movement of money is written down."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.core import formatting, limits
from rules.core.postings import Posting
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.state.money import Category
from rules.core.state.people import Character


@dataclass(frozen=True)
class AccountName:
    key: str
    shown: str


PURSE = AccountName("purse", "Purse")
IN_TRANSIT = AccountName("transit", "In transit")


def world_account(world: int, name: str) -> AccountName:
    return AccountName(f"world:{world}", f"Account at {name}")


def wallet(member: Character) -> AccountName:
    return AccountName(f"wallet:{member.id}", f"{member.name}'s wallet")


def is_wallet(key: str) -> bool:
    return key.startswith("wallet:")


def world_of(key: str) -> int | None:
    """The world whose account has this key."""
    kind, _, id = key.partition(":")
    return int(id) if kind == "world" and id.isdecimal() else None


def post(game: Campaign, scene: Scene, account: AccountName, amount: int, memo: str, category: Category) -> None:
    posting = Posting(
        key=account.key,
        account=account.shown,
        amount=amount,
        memo=memo,
        category=category,
        day=game.day,
        world=game.here,
    )
    scene.postings.append(posting)


def within_limit(balance: int) -> int:
    if abs(balance) > limits.CREDITS:
        raise Refusal(
            f"No balance can pass {formatting.credits(limits.CREDITS)}. Use a smaller amount.", code="balance_too_large"
        )
    return balance


def movement_in_words(amount: int, balance: int) -> str:
    return (
        f"{formatting.credits(abs(amount))} {'out, leaving' if amount < 0 else 'in, making'} "
        f"{formatting.credits(balance)}"
    )


def purse_change(postings: Iterable[Posting]) -> int:
    return sum(posting.amount for posting in postings if posting.key == PURSE.key)


def is_part_of_the_action(posting: Posting, began: int) -> bool:
    """Tell an action's own price from the bills and deliveries of the days that it takes."""
    return posting.day <= began and posting.category != "berthing"
