"""Sending reminders when they fall due."""

from functools import partial

from bot import real_time
from bot.cards.card import HOME_BUTTON, Card
from bot.discord_app import messages, permissions
from bot.discord_app.errands import Errands
from bot.dispatch import reminders
from bot.dispatch.reminders import Reminder
from bot.dispatch.turn import Turn
from bot.storage import slow_play


async def remind_all(errands: Errands) -> None:
    """Run hourly, which is soon enough to meet each wait before its first reminder is due."""
    for campaign in await slow_play.reminding(errands.dispatcher.db):
        await remind(errands, campaign)


async def remind(errands: Errands, campaign: int) -> None:
    """Sends those that are due, and sets a timer for the next. What cannot be sent goes with the next reply."""
    if not (turn := await errands.turn(campaign)):
        return
    kept, coming = errands.kept(campaign), await reminders.coming(turn.db, turn.stored)
    last_played = (card.channel for card in await kept.cards() if not card.private)
    channel = next(last_played, turn.stored.channel)
    may_send = await permissions.allows(kept, channel, permissions.SENDING)
    if may_send and (due := await reminders.claim_due(turn.db, turn.stored, coming)):
        await _send(errands, turn, channel, due)
        coming = await reminders.coming(turn.db, turn.stored)
    now = real_time.now()
    if later := [each.due - now for each in coming if each.due > now]:
        errands.timers.set(("remind", campaign), min(later), partial(remind, errands, campaign))


async def _send(errands: Errands, turn: Turn, channel: str, due: list[Reminder]) -> None:
    kept = errands.kept(turn.stored.id)
    card = reminders.added_to(turn.view(Card("Reminder", tone="warning", buttons=[HOME_BUTTON])), turn.game, due)
    send = partial(errands.channel(channel).send, **messages.message_of(card, errands.mentions))
    # With no answer it may have been sent, and twice is worse than never.
    if await permissions.attempt(kept, channel, permissions.SENDING, send) not in (None, permissions.NO_ANSWER):
        for each in due:
            await kept.give_back(each.wait.position, each.stage)
