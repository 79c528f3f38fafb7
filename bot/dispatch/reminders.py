"""Pinging whoever keeps the game waiting: by a nudge, or by the campaign's reminders."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass, replace

from bot import real_time
from bot.cards import waits
from bot.cards.card import Card, Upkeep
from bot.cards.waits import Wait
from bot.dispatch import waiting
from bot.dispatch.turn import Turn
from bot.storage import slow_play
from bot.storage.campaigns import Stored
from bot.storage.database import Database
from bot.storage.entries import Log
from bot.storage.slow_play import SlowPlay
from rules.core import formatting, limits
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.steps import Heading, Line, Step, aside

HOUR = 3_600
LAST = 2  # the stage that pings the referee too
MOST_LINES = 5


@dataclass(frozen=True)
class Reminder:
    wait: Wait
    stage: int
    due: int


async def set_hours(turn: Turn, hours: int | None) -> Card:
    def announce(game: Campaign, scene: Scene) -> Campaign:
        scene.kind = "note"
        scene.headline(f"Reminders after {formatting.count(hours, 'hour')}" if hours else "Reminders are off")
        if hours:
            scene.hints.append(
                Line("Whoever is waited for that long is pinged, and later once more, with the referee.")
            )
        return game

    card = await turn.play(announce)
    await SlowPlay(turn.db, turn.stored.id).set_hours(hours)
    return replace(card, upkeep=replace(card.upkeep, reminds=hours is not None))


async def nudge(turn: Turn) -> Card:
    turn.require_at_the_table("A nudge")
    pending, kept = await waiting.in_campaign(turn.log, turn.game), SlowPlay(turn.db, turn.stored.id)
    if not pending:
        raise Refusal("Nothing is waiting for anyone now. `/status` shows where things stand.", code="nothing_waiting")
    now, pause = real_time.now(), limits.NUDGE_HOURS * HOUR
    fresh = [at for at in {wait.position for wait in pending} if await kept.claim(at, slow_play.NUDGE, now, pause)]
    if not fresh:
        raise Refusal(
            f"They have been nudged in the last {limits.NUDGE_HOURS} hours. Give them a little longer.",
            code="nudged_recently",
        )
    nudged = [wait for wait in pending if wait.position in fresh]
    card = Card(f"A nudge from {turn.caller.person.name}", [*_lines(nudged), aside("Home has the buttons.")], "warning")
    upkeep = Upkeep(claims=tuple((position, slow_play.NUDGE) for position in fresh))
    return turn.view(replace(card, ping=waits.everyone(nudged) or turn.game.referees, upkeep=upkeep))


async def coming(db: Database, stored: Stored) -> list[Reminder]:
    """The next one for each decision and request that has any left."""
    if not stored.remind_hours or stored.unreadable:
        return []
    pending = await waiting.in_campaign(Log(db, stored.id), stored.game)
    sent = await SlowPlay(db, stored.id).sent([wait.position for wait in pending]) if pending else {}
    found = []
    for wait in pending:
        first = sent.get((wait.position, 1))
        if (wait.position, LAST) not in sent:
            found.append(Reminder(wait, LAST if first else 1, (first or wait.since) + stored.remind_hours * HOUR))
    return found


async def claim_due(db: Database, stored: Stored) -> list[Reminder]:
    """Those that are now the caller's to send."""
    now, kept, reminders = real_time.now(), SlowPlay(db, stored.id), await coming(db, stored)
    due = {(each.wait.position, each.stage) for each in reminders if each.due <= now}
    won = [key for key in due if await kept.claim(*key, now)]
    return [each for each in reminders if (each.wait.position, each.stage) in won]


def added_to(card: Card, game: Campaign, due: list[Reminder]) -> Card:
    referees = game.referees if any(each.stage == LAST or not each.wait.users for each in due) else ()
    ping = waits.everyone((each.wait for each in due), *card.ping, *referees)
    upkeep = replace(card.upkeep, claims=(*card.upkeep.claims, *((each.wait.position, each.stage) for each in due)))
    return replace(card.plus(*_lines([each.wait for each in due])), ping=ping, upkeep=upkeep)


def _lines(pending: list[Wait]) -> list[Step]:
    rest = [aside(f"And {len(pending) - MOST_LINES} more.")] if len(pending) > MOST_LINES else []
    return [*(wait.line_in_full for wait in pending[:MOST_LINES]), *rest]


async def on_a_reply(turn: Turn, card: Card) -> Card:
    """One that is overdue could not be sent by itself. The reply is saved already, so nothing here may fail it."""
    with suppress(sqlite3.Error):
        stored = (await turn.reloaded()).stored
        if due := await claim_due(turn.db, stored):
            return added_to(card.plus(Heading("Reminder")), stored.game, due)
    return card
