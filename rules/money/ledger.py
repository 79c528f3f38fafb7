"""Name the ledger's accounts, and record every movement of money."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rules.basics import formatting, limits
from rules.basics.refusal import Refusal
from rules.engine import sums
from rules.engine.scene import Scene
from rules.engine.sums import Posting
from rules.state.campaign import Campaign
from rules.state.money import Category, Job
from rules.state.people import Character
from rules.state.vessel import Passengers


@dataclass(frozen=True)
class AccountName:
    """Identify an account in the ledger."""

    key: str  # stored with each posting, such as "world:3"
    shown: str  # the name that users see


PURSE = AccountName(sums.PURSE, "Purse")
IN_TRANSIT = AccountName("transit", "In transit")


def world_account(world: int, name: str) -> AccountName:
    return AccountName(f"world:{world}", f"Account at {name}")


def wallet(member: Character) -> AccountName:
    return AccountName(f"wallet:{member.id}", f"{member.name}'s wallet")


# A reversal knows an advance and a fare by these memos, so their wording must not change.
def advance_memo(job: Job) -> str:
    return f"Advance for {job.name}"


def fare_memo(group: Passengers) -> str:
    return f"Fares: {group.name}"


def world_of(key: str) -> int | None:
    """Return the id of the world whose account has this key, or None for any other kind of account."""
    kind, _, id = key.partition(":")
    return int(id) if kind == "world" and id.isdecimal() else None


def post(game: Campaign, scene: Scene, account: AccountName, amount: int, memo: str, category: Category) -> None:
    """Record a movement of money in the scene's postings. The caller changes the balance itself."""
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
    """Return the balance, or refuse it if it is too far above or below zero."""
    if abs(balance) > limits.CREDITS:
        raise Refusal(
            f"No balance can pass {formatting.credits(limits.CREDITS)}. Use a smaller amount.", code="balance_too_large"
        )
    return balance


def movement_in_words(amount: int, balance: int) -> str:
    """Describe a movement and the new balance, as in "Cr100 out, leaving Cr900"."""
    return (
        f"{formatting.credits(abs(amount))} {'out, leaving' if amount < 0 else 'in, making'} "
        f"{formatting.credits(balance)}"
    )


def purse_change(postings: Iterable[Posting]) -> int:
    """Return the net amount by which these postings change the purse."""
    return sum(posting.amount for posting in postings if posting.key == PURSE.key)


# These categories say too little by themselves.
_NAMED_BY_MEMO = ("law", "upkeep", "transfer", "capital", "jobs", "losses", "other")


def purse_in_words(postings: Iterable[Posting], cash: int) -> str:
    """Say once what an action brought into the purse and took out of it, and what is left. Return "" if nothing."""
    moved = [posting for posting in postings if posting.key == PURSE.key and posting.amount]
    sums: Counter[tuple[bool, str]] = Counter()
    for posting in moved:
        by_memo = posting.category in _NAMED_BY_MEMO and len(moved) <= 3
        sums[posting.amount > 0, formatting.shorten(posting.memo, 60) if by_memo else posting.category] += (
            posting.amount
        )
    sentences = []
    for verb, is_income in (("Received", True), ("Paid", False)):
        parts = [
            f"{formatting.credits(abs(sum_))} ({what})" for (kind, what), sum_ in sums.items() if kind == is_income
        ]
        verb = "Lost" if not is_income and all(posting.category == "losses" for posting in moved) else verb
        sentences += [f"{verb} {formatting.listing(parts)}."] if parts else []
    return " ".join([*sentences, f"Purse {formatting.credits(cash)}."]) if moved else ""


def net_in_words(postings: Iterable[Posting]) -> str:
    """Give the purse's net change for the end of a one-line summary, as in " (+Cr500)". Return "" if there is none."""
    net = purse_change(postings)
    return f" ({'+' if net > 0 else ''}{formatting.credits(net)})" if net else ""
