"""The open decisions and requests, with whom each waits for."""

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
    """Those of the position `unsaved` have just begun."""
    waiting = [choice for choice in open_now if choice.waits]
    logged = [choice.opened for choice in waiting if choice.opened != unsaved]
    times = await log.times(logged) if logged else {}
    found = []
    for choice in waiting:
        prompt = choice.prompt(game)
        users = (prompt.decider,) if prompt.decider else ()
        found.append(Wait(choice.opened, times.get(choice.opened, real_time.now()), prompt.heading, users))
    return found


def of_requests(game: Campaign, requests: Sequence[Entry]) -> list[Wait]:
    return [
        Wait(entry.position, entry.at, entry.report.title, approvers(game, entry.report.for_pursers))
        for entry in requests
    ]


def approvers(game: Campaign, pursers_too: bool) -> tuple[Person, ...]:
    return waits.everyone([], *game.referees, *(game.pursers if pursers_too else ()))


async def in_campaign(log: Log, game: Campaign) -> list[Wait]:
    pending = await of_decisions(log, game, rulebook.RULEBOOK.open_decisions(game))
    return pending + of_requests(game, await log.open_requests(game.vessel.departed))
