"""Put an old mistake right, by posting the opposite of each movement of money in its entry."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rules.basics import formatting, limits
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.reports import Report
from rules.engine.scene import Scene
from rules.engine.sums import Posting
from rules.money import accounts, ledger
from rules.state.campaign import Campaign
from rules.state.world import World


def reverse(
    game: Campaign, scene: Scene, position: int, number: int, report: Report, worlds: Mapping[int, World]
) -> Campaign:
    """Reverse the money of the entry at a log position. `worlds` has those of its accounts that still exist."""
    changes: Counter[str] = Counter()
    for posting in report.postings:
        changes[posting.key] -= posting.amount
    for key, change in changes.items():
        posting = next(each for each in report.postings if each.key == key)
        game = _with_change(game, scene, posting, change, worlds)
    for posting in report.postings:
        account = ledger.AccountName(posting.key, posting.account)
        memo = formatting.shorten(f"Reversed: {posting.memo}", limits.MEMO)
        ledger.post(game, scene, account, -posting.amount, memo, posting.category)
    scene.headline(f"The referee reverses the money of entry {number}")
    scene.explain(f"That was: {report.title}. Nothing but its money is taken back.")
    scene.facts.reverses = position
    return _no_longer_to_return(game, position, report.postings)


def _no_longer_to_return(game: Campaign, position: int, postings: Sequence[Posting]) -> Campaign:
    """Forget each advance, fare and fine among these postings, so that nothing takes it back a second time."""
    memos = {posting.memo for posting in postings}
    for job in game.jobs:
        if job.opened <= position and ledger.advance_memo(job) in memos:
            game = game.with_job(replace(job, advance=0))
    for member in game.crew:
        if member.case and member.case.paid and member.case.paid_at == position:
            game = game.with_character(replace(member, case=replace(member.case, paid=0)))
    groups = [
        replace(group, fare=0) if group.boarded <= position and ledger.fare_memo(group) in memos else group
        for group in game.passengers
    ]
    return game.with_passengers(tuple(groups))


def _with_change(game: Campaign, scene: Scene, posting: Posting, change: int, worlds: Mapping[int, World]) -> Campaign:
    """Change the balance of a posting's account. Refuse if the account is gone, or cannot cover it."""
    if not change:
        return game
    if posting.key == ledger.PURSE.key:
        return replace(game, cash=_new_balance(posting, game.cash or 0, change))
    scene.say(f"{formatting.credits(abs(change))} {'in' if change > 0 else 'out'}", posting.account)
    if member := next((each for each in game.crew if ledger.wallet(each).key == posting.key), None):
        return game.with_character(replace(member, wallet=_new_balance(posting, member.wallet, change)))
    if world := worlds.get(ledger.world_of(posting.key) or 0):
        accounts.require_room(game, world.id, change)
        balance = _new_balance(posting, accounts.balance(game, world.id), change)
        return accounts.with_balance(game.with_world_name(world), world.id, balance)
    if posting.key == ledger.IN_TRANSIT.key:
        return _without_transfer(game, posting, -change)
    raise Refusal(
        f"{posting.account} is gone, so that entry cannot be reversed. `/money add` corrects a balance.",
        code="account_gone",
    )


def _new_balance(posting: Posting, balance: int, change: int) -> int:
    if change < 0 and balance + change < 0:
        raise Refusal(
            f"Reversing that takes {formatting.credits(-change)} from {posting.account}, which holds "
            f"{formatting.credits(balance)}. Put the money there first.",
            code="cannot_cover_reversal",
        )
    return ledger.within_limit(balance + change)


def _without_transfer(game: Campaign, posting: Posting, amount: int) -> Campaign:
    """Call back the courier that a posting sent, or refuse if it has arrived."""
    for place, transfer in enumerate(game.transfers):
        if transfer.amount == amount and posting.memo == f"To {game.world_name(transfer.world)}":
            return replace(game, transfers=game.transfers[:place] + game.transfers[place + 1 :])
    raise Refusal(
        "That entry's courier has arrived, so its money is no longer in transit. `/money add` corrects a balance.",
        code="cannot_cover_reversal",
    )
