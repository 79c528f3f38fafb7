"""Work out whom each open decision and request waits for, and since when."""

from collections.abc import Sequence

from bot import real_time
from bot.cards import waits
from bot.cards.waits import Wait
from bot.storage.documents import Entry
from bot.storage.entries import Log
from rules.basics.records import replace
from rules.engine.decisions import Decision
from rules.state.campaign import Campaign
from rules.state.people import Person


async def of_decisions(log: Log, game: Campaign, open_now: Sequence[Decision], unsaved: int = 0) -> list[Wait]:
    """List whom each decision waits for. Those at the log position `unsaved` have only just opened."""
    waiting = [decision for decision in open_now if decision.waits]
    logged = [decision.opened for decision in waiting if decision.opened != unsaved]
    times = await log.times(logged) if logged else {}
    return [of_decision(game, decision, times.get(decision.opened, real_time.now())) for decision in waiting]


def of_decision(game: Campaign, decision: Decision, since: int) -> Wait:
    prompt = decision.prompt(game)
    return Wait(
        decision.opened,
        since,
        prompt.heading,
        waits.everyone([], prompt.decider, *prompt.others) if prompt.decider else (),
    )


def of_requests(game: Campaign, requests: Sequence[Entry]) -> list[Wait]:
    """Return a Wait for each request, naming those who can approve it."""
    return [
        Wait(entry.position, entry.at, entry.report.title, approvers(game, entry.report.for_pursers))
        for entry in requests
    ]


def approvers(game: Campaign, pursers_too: bool) -> tuple[Person, ...]:
    """Return the users who can approve a request: the referees, and the pursers if `pursers_too`."""
    return waits.everyone([], *game.referees, *(game.pursers if pursers_too else ()))


async def with_opinions(log: Log, waiting: Sequence[Wait]) -> list[Wait]:
    """Add to each wait who agrees with it and who objects. Only a user's latest opinion counts."""
    said = await log.opinions(min(wait.position for wait in waiting)) if waiting else []
    found = []
    for wait in waiting:
        views = {
            entry.actor.id: (entry.actor, entry.report.opinion[1])
            for entry in said
            if entry.actor and entry.report.opinion and entry.report.opinion[0] == wait.position
        }.values()
        agreed, objected = (tuple(user for user, agrees in views if agrees is side) for side in (True, False))
        found.append(replace(wait, agreed=agreed, objected=objected))
    return found
