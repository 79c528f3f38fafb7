"""Ping whoever keeps the game waiting, either on a nudge or when one of the campaign's reminders is due."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass

from bot import real_time
from bot.cards import waits
from bot.cards.card import Card, Upkeep
from bot.cards.waits import Wait
from bot.dispatch import pending
from bot.dispatch.turn import Turn
from bot.storage import slow_play
from bot.storage.slow_play import SlowPlay
from rules.basics import formatting, limits
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.scene import Scene
from rules.engine.steps import Heading, Line, Step, aside
from rules.state.campaign import Campaign

HOUR = 3_600  # seconds
LAST = 2  # the stage of the second and last reminder, which pings the referee too
MOST_LINES = 5  # the most decisions and requests that one card lists


@dataclass(frozen=True)
class Reminder:
    """Hold one reminder about an open decision or request."""

    wait: Wait
    stage: int  # 1 for the first reminder, or LAST
    due: int  # Unix time


async def set_hours(turn: Turn, hours: int | None) -> Card:
    """Set how many hours pass before a reminder, and note that in the log. None switches reminders off."""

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
    """Ping everyone whom the game waits for. Refuse if nothing waits, or if they were all nudged recently."""
    turn.require_at_the_table("A nudge")
    open_now, store = await pending.everything(turn), SlowPlay(turn.db, turn.stored.id)
    if not open_now:
        raise Refusal("Nothing is waiting for anyone now. `/status` shows where things stand.", code="nothing_waiting")
    now, pause = real_time.now(), limits.NUDGE_HOURS * HOUR
    claimed = [at for at in {wait.position for wait in open_now} if await store.claim(at, slow_play.NUDGE, now, pause)]
    if not claimed:
        raise Refusal(
            f"They have been nudged in the last {limits.NUDGE_HOURS} hours. Give them a little longer.",
            code="nudged_recently",
        )
    nudged = [wait for wait in open_now if wait.position in claimed]
    card = Card(f"A nudge from {turn.caller.person.name}", [*_lines(nudged), aside("Home has the buttons.")], "warning")
    upkeep = Upkeep(claims=tuple((position, slow_play.NUDGE) for position in claimed))
    ping = waits.everyone(nudged) or turn.game.referees
    return turn.with_footer(replace(card, standing="news", ping=ping, upkeep=upkeep))


async def next_reminders(turn: Turn) -> list[Reminder]:
    """Return the next reminder for each open decision and request that has not had its last."""
    db, stored = turn.db, turn.stored
    if not stored.remind_hours or stored.unreadable:
        return []
    open_now = await pending.everything(turn)
    sent = await SlowPlay(db, stored.id).sent([wait.position for wait in open_now]) if open_now else {}
    found = []
    for wait in open_now:
        first_sent_at = sent.get((wait.position, 1))
        if (wait.position, LAST) not in sent:
            found.append(
                Reminder(wait, LAST if first_sent_at else 1, (first_sent_at or wait.since) + stored.remind_hours * HOUR)
            )
    return found


async def claim_due(turn: Turn) -> list[Reminder]:
    """Mark the reminders that are due as sent, and return those that nobody else marked first, to be sent now."""
    now, store, reminders = real_time.now(), SlowPlay(turn.db, turn.stored.id), await next_reminders(turn)
    due = {(each.wait.position, each.stage) for each in reminders if each.due <= now}
    claimed = [key for key in due if await store.claim(*key, now)]
    return [each for each in reminders if (each.wait.position, each.stage) in claimed]


def added_to(card: Card, game: Campaign, due: list[Reminder]) -> Card:
    """Add these reminders and their pings to a card. A last one, or one for the whole table, pings the referees."""
    referees = game.referees if any(each.stage == LAST or not each.wait.users for each in due) else ()
    ping = waits.everyone((each.wait for each in due), *card.ping, *referees)
    upkeep = replace(card.upkeep, claims=(*card.upkeep.claims, *((each.wait.position, each.stage) for each in due)))
    return replace(card.plus(*_lines([each.wait for each in due])), ping=ping, upkeep=upkeep)


def _lines(open_now: list[Wait]) -> list[Step]:
    rest = [aside(f"And {len(open_now) - MOST_LINES} more.")] if len(open_now) > MOST_LINES else []
    return [*(wait.line_in_full for wait in open_now[:MOST_LINES]), *rest]


async def add_overdue(turn: Turn, card: Card) -> Card:
    """Add to a reply any overdue reminder, which Purser has not managed to send as a message of its own.

    The reply's change is saved already, so a database error here must not fail it.
    """
    with suppress(sqlite3.Error):
        turn = await turn.reloaded()
        if due := await claim_due(turn):
            return added_to(card.plus(Heading("Reminder")), turn.game, due)
    return card
