"""Asking in place of refusing. A request is a log entry: it changes no state, and so undo passes over it."""

from dataclasses import replace

from bot import real_time
from bot.cards import buttons, requests
from bot.cards.card import Card
from bot.cards.waits import Wait
from bot.dispatch import waiting
from bot.dispatch.jobs import Job
from bot.dispatch.turn import Rehearsed, Turn
from bot.storage.campaigns import Change
from rules.core import limits
from rules.core.refusal import Refusal


async def ask(turn: Turn, job: Job) -> Card:
    """Rehearses the job, so that what could not be done at all is refused at once."""
    try:
        return await job.run(replace(turn, rehearsing=True))  # one that only shows something needs no approval
    except Rehearsed as rehearsed:
        scene = requests.scene_of(turn.scene(), *_named(job), job.wish, rehearsed.terms)
    own = [entry for entry in await turn.open_requests() if entry.actor and entry.actor.id == turn.caller.person.id]
    for earlier in own:
        if earlier.report.wish == job.wish:
            again = Card("You have asked that already", tone="warning")
            card = requests.with_requests(again, [earlier], waiting.of_requests(turn.game, [earlier]))
            return turn.view(card.offering(buttons.NUDGE))
    if len(own) >= limits.REQUESTS:
        raise Refusal(
            f"You have {limits.REQUESTS} requests open, which is the most. `/status` can withdraw one.",
            code="too_many_requests",
        )
    scene.for_pursers = turn.authority.pursers_may(job.right, job.options)
    wait = Wait(scene.position, real_time.now(), scene.title, waiting.approvers(turn.game, scene.for_pursers))
    card = (await turn.commit(scene, Change())).plus(wait.line)
    return replace(card, buttons=[*requests.buttons_of(scene.position), buttons.NUDGE], ping=wait.users)


def _named(job: Job) -> tuple[str, str]:
    """A form has no name of its own, so it goes by what it does."""
    if job.pressed and not job.action:
        return job.about.rstrip("."), ""
    return job.name, job.about
