"""Post a request when a user needs approval. A request is only a log entry, so undo passes over it."""

import re
from collections.abc import Sequence
from functools import partial

from bot import real_time
from bot.cards import buttons
from bot.cards.card import Card
from bot.cards.waits import Wait
from bot.dispatch import pending, waiting
from bot.dispatch.handlers import Job
from bot.dispatch.promises import Proposal, TermsFound
from bot.dispatch.turn import Turn
from bot.views import requests
from bot.views.requests import Request
from rules.basics import limits
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import rights
from rules.engine.steps import Step


async def ask(turn: Turn, job: Job) -> Card:
    """Post a request for a job. It is planned first, so that what could not be done at all is refused at once."""
    try:
        # A job that only shows something gets through, since it needs no approval.
        return await job.run(replace(turn, promise=replace(turn.promise, is_wanted=True)))
    except TermsFound as found:
        proposal = found.proposal
    own = await own_requests(turn)
    for earlier in own:
        if earlier.entry.report.wish == job.saved:
            again = Card("You have asked that already", tone="warning")
            card = requests.with_requests(again, [earlier], waiting.of_requests(turn.game, [earlier.entry]))
            return turn.with_footer(card.offering(buttons.NUDGE))
    require_room(turn, own, requests.is_to_join(job.saved))
    return await _post(turn, job, proposal)


async def own_requests(turn: Turn) -> list[Request]:
    user = turn.caller.person
    return [each for each in await pending.requests(turn) if each.entry.actor and each.entry.actor.id == user.id]


def require_room(turn: Turn, own: Sequence[Request], is_to_join: bool) -> None:
    """Refuse a user who has too many requests open, or a newcomer who has asked to join already."""
    if own and is_to_join and not rights.has_a_character(turn.game, turn.caller.person):
        raise Refusal(
            f"You have asked to join already, in entry {own[0].entry.number}. Decline that to ask anew.",
            code="already_asked_to_join",
        )
    if len(own) >= limits.REQUESTS:
        raise Refusal(
            f"You have {limits.REQUESTS} requests open, which is the most. `/status` can withdraw one.",
            code="too_many_requests",
        )


async def _post(turn: Turn, job: Job, proposal: Proposal) -> Card:
    """Log a request with its terms, and return its card, which pings those who can approve it."""
    lines = requests.lines_of(turn.game, job.saved.options, proposal.terms, proposal.typed_faces)
    steps: list[Step] = [*lines, *proposal.terms.earlier_throws()]
    wanted = proposal.terms.deed(turn.game) or _in_words(job)
    outcome = turn.run(partial(requests.describe, wanted=wanted, steps=steps))
    for_pursers = turn.authority.pursers_may(job.right, job.options)
    report = replace(
        outcome.report, wish=job.saved, terms=proposal.terms.record, stamp=proposal.stamp, for_pursers=for_pursers
    )
    card = await turn.publish(replace(outcome, report=report, action=None))
    wait = Wait(outcome.position, real_time.now(), report.title, waiting.approvers(turn.game, for_pursers))
    return replace(requests.own_card(card, outcome.position, report, wait), ping=wait.users)


def _in_words(job: Job) -> str:
    """Say what a job does, after "Dov asks": by a tap's label, or by the first clause of its description."""
    if job.pressed and job.action:
        return f"for approval: {job.name}"
    described = next((button.detail for button in job.buttons if button.detail), job.about)
    clause = re.split(r"[.,;:] |\.$", described)[0]
    return f"to {clause[:1].lower()}{clause[1:]}"
