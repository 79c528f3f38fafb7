"""Find what waits for someone now. A request that events have overtaken waits for nobody."""

from bot.cards.card import Card
from bot.cards.waits import Wait
from bot.dispatch import taps, waiting
from bot.dispatch.promises import Promise, TermsFound
from bot.dispatch.turn import Turn
from bot.storage.documents import Entry
from bot.views.requests import Request, lines_of
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.reports import SavedCommand


async def requests(turn: Turn) -> list[Request]:
    """List the open requests that could still be approved, each with its terms as they stand, oldest first."""
    return [request for entry in await turn.open_requests() if (request := await _as_it_stands(turn, entry))]


async def _as_it_stands(turn: Turn, entry: Entry) -> Request | None:
    """Plan a request again. Return None if it would be refused, or would do nothing."""
    asker, saved = entry.actor, entry.report.wish
    if not asker or not saved:
        return None
    as_asker = replace(turn.as_asker(asker), promise=Promise(is_wanted=True), approval=None)
    try:
        await run_for_asker(as_asker, saved)
    except Refusal:
        return None
    except TermsFound as found:
        proposal = found.proposal
        return Request(entry, lines_of(turn.game, saved.options, proposal.terms, proposal.typed_faces), proposal.stamp)
    return None


async def run_for_asker(as_asker: Turn, saved: SavedCommand) -> Card:
    """Run the job that a request saved, in the turn of its asker."""
    job = await taps.resolve(as_asker, as_asker.job_of(saved, as_asker.caller.person))
    as_asker.authority.must_ask(job.right, job.options, job.deed)  # refuses an asker who may no longer ask
    return await job.run(replace(as_asker, action=job.action))


async def everything(turn: Turn) -> list[Wait]:
    """Return a Wait for every open decision and request in the campaign."""
    decisions = await waiting.of_decisions(turn.log, turn.game, turn.open_decisions)
    return decisions + waiting.of_requests(turn.game, [request.entry for request in await requests(turn)])
