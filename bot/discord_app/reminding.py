"""Sending reminders when they fall due."""

from functools import partial

from bot import real_time
from bot.cards.card import HOME_BUTTON, Card, decides
from bot.discord_app import messages, permissions, timers
from bot.discord_app.errands import Errands
from bot.dispatch import reminders
from bot.dispatch.turn import Turn
from bot.storage import slow_play


async def remind_all(errands: Errands) -> None:
    """Run hourly, which is soon enough to meet each wait before its first reminder is due."""
    for campaign in await slow_play.reminding(errands.dispatcher.db):
        await timers.guarded(partial(remind, errands, campaign))


async def remind(errands: Errands, campaign: int) -> None:
    """Sends those that are due, and sets a timer for the next. What cannot be sent goes with the next reply."""
    if not (turn := await errands.turn(campaign)):
        return
    kept = errands.kept(campaign)
    # Where the oldest decision was put to the table, and failing that the campaign's own channel.
    asked_in = [card.channel for card in await kept.cards() if not card.private and decides(card.holds)][-1:]
    for channel in dict.fromkeys([*asked_in, turn.stored.channel]):
        if await permissions.allows(kept, channel, permissions.SENDING):
            await _send(errands, turn, channel)
    now = real_time.now()
    if later := [each.due - now for each in await reminders.coming(turn.db, turn.stored) if each.due > now]:
        errands.timers.set(("remind", campaign), min(later), partial(remind, errands, campaign))


async def _send(errands: Errands, turn: Turn, channel: str) -> None:
    if not (due := await reminders.claim_due(turn.db, turn.stored)):
        return
    kept = errands.kept(turn.stored.id)
    card = reminders.added_to(turn.view(Card("Reminder", tone="warning", buttons=[HOME_BUTTON])), turn.game, due)
    send = partial(errands.channel(channel).send, **messages.message_of(card, errands.mentions))
    # With no answer it may have been sent, and twice is worse than never.
    if await permissions.attempt(kept, channel, permissions.SENDING, send) not in (None, permissions.NO_ANSWER):
        for each in due:
            await kept.give_back(each.wait.position, each.stage)
