"""Work out whom each open decision and request waits for, and since when."""

from collections.abc import Sequence

from bot import real_time
from bot.cards import waits
from bot.cards.waits import Wait
from bot.storage.documents import Entry
from bot.storage.entries import Log
from rules.campaign import rulebook
from rules.core.decisions import Decision
from rules.core.state.campaign import Campaign
from rules.core.state.people import Person


async def of_decisions(log: Log, game: Campaign, open_now: Sequence[Decision], unsaved: int = 0) -> list[Wait]:
    """Return a Wait for each of these decisions that holds up the game.

    `unsaved` is the position of an entry that is not in the log yet, so its decisions count as opened just now.
    """
    waiting = [decision for decision in open_now if decision.waits]
    logged = [decision.opened for decision in waiting if decision.opened != unsaved]
    times = await log.times(logged) if logged else {}
    found = []
    for decision in waiting:
        prompt = decision.prompt(game)
        users = (prompt.decider,) if prompt.decider else ()
        found.append(Wait(decision.opened, times.get(decision.opened, real_time.now()), prompt.heading, users))
    return found


def of_requests(game: Campaign, requests: Sequence[Entry]) -> list[Wait]:
    """Return a Wait for each request, naming those who can approve it."""
    return [
        Wait(entry.position, entry.at, entry.report.title, approvers(game, entry.report.for_pursers))
        for entry in requests
    ]


def approvers(game: Campaign, pursers_too: bool) -> tuple[Person, ...]:
    """Return the users who can approve a request: the referees, and the pursers if `pursers_too`."""
    return waits.everyone([], *game.referees, *(game.pursers if pursers_too else ()))


async def in_campaign(log: Log, game: Campaign) -> list[Wait]:
    """Return a Wait for every open decision and request in the campaign."""
    pending = await of_decisions(log, game, rulebook.RULEBOOK.open_decisions(game))
    return pending + of_requests(game, await log.open_requests(game.vessel.departed))
