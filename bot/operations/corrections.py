"""Find the log entry that a user names, and reverse its money if that can be done."""

from bot.cards.card import Card
from bot.dispatch.turn import Turn
from bot.storage.documents import Entry
from bot.storage.entries import Log
from bot.views import log
from rules.basics.refusal import Refusal
from rules.engine.steps import warning
from rules.money import ledger, reversals


async def numbered(turn: Turn, number: int) -> Entry:
    """Return the entry that users know by this number, or refuse."""
    for found in await turn.log.numbered(number, number):
        return found
    raise Refusal(
        f"There is no entry {number:,}; the log has {turn.stored.entries:,}. `/log show` lists the latest.",
        code="no_such_entry",
    )


async def _reversal_of(turn: Turn, entry: Entry) -> Entry | None:
    async with turn.db.snapshot() as snapshot:
        return await Log(snapshot, turn.stored.id).reversal_of(entry.position)


async def in_full(turn: Turn, number: int) -> Card:
    """Show one entry with all its dice, and say if its money has been reversed since."""
    entry = await numbered(turn, number)
    reversal = await _reversal_of(turn, entry) if entry.report.postings else None
    return log.in_full(entry).plus(
        *([warning(f"Its money was reversed in entry {reversal.number}.")] if reversal else [])
    )


async def reverse(turn: Turn, number: int) -> Card:
    """Reverse the money of an entry, which works once for each."""
    entry = await numbered(turn, number)
    earlier = await _reversal_of(turn, entry)
    obstacles = {
        "was undone": entry.undone,
        "is an undo": entry.kind == "undo",
        "is itself a reversal": entry.report.reverses is not None,
        "moved no money": not any(posting.amount for posting in entry.report.postings),
        f"was reversed already, in entry {earlier and earlier.number}": earlier is not None,
    }
    if obstacle := next((obstacle for obstacle, applies in obstacles.items() if applies), None):
        raise Refusal(
            f"Entry {number} {obstacle}, so it cannot be reversed. `/log show` lists the entries, and `/money add` "
            "corrects any sum.",
            code="cannot_reverse",
        )
    ids = {id for posting in entry.report.postings if (id := ledger.world_of(posting.key))}
    worlds = {id: world for id in ids if (world := await turn.worlds.get(id))}
    return await turn.play(reversals.reverse, entry.position, number, entry.report, worlds)
