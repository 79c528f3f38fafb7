"""Send reminders when they fall due."""

from functools import partial
from hashlib import blake2b

from bot import real_time
from bot.cards import buttons, fitting
from bot.cards.card import Card, holds_a_decision
from bot.discord_app import messages, permissions
from bot.discord_app.errands import Errands, guarded
from bot.dispatch import reminders
from bot.dispatch.turn import Turn
from bot.storage import slow_play

RETRY = 60  # seconds. Discord drops a second message with the same nonce for a few minutes


async def remind_all(errands: Errands) -> None:
    """Check every campaign that has reminders on. Hourly is enough to find each wait before its reminder is due."""
    for campaign in await slow_play.reminding(errands.dispatcher.db):
        await guarded(partial(remind, errands, campaign))


async def remind(errands: Errands, campaign: int) -> None:
    """Send the reminders that are due, and set a timer for the next. Any that cannot be sent go with the next reply."""
    if not (turn := await errands.turn(campaign)):
        return
    store = errands.slow_play(campaign)
    # Try the channel where the oldest decision was posted, and then the campaign's own.
    asked_in = [card.channel for card in await store.cards() if not card.private and holds_a_decision(card.holds)][-1:]
    for channel in dict.fromkeys([*asked_in, turn.stored.channel]):
        is_allowed = await permissions.allows(store, channel, permissions.SENDING)
        if is_allowed and await _send(errands, turn, channel) == permissions.NO_ANSWER:
            errands.timers.set(("remind", campaign), RETRY, partial(remind, errands, campaign))
            return
    now = real_time.now()
    if later := [each.due - now for each in await reminders.next_reminders(turn) if each.due > now]:
        errands.timers.set(("remind", campaign), min(later), partial(remind, errands, campaign))


async def _send(errands: Errands, turn: Turn, channel: str) -> int | None:
    """Send the reminders that are due. If that fails, release them for another try and return Discord's error code."""
    if not (due := await reminders.claim_due(turn)):
        return None
    store = errands.slow_play(turn.stored.id)
    card = reminders.added_to(
        turn.view(Card("Reminder", tone="warning", standing="news", buttons=[buttons.HOME])), turn.game, due
    )
    (card, *_) = fitting.fitted(card)
    nonce = blake2b(repr((turn.stored.id, card.upkeep.claims)).encode(), digest_size=10).hexdigest()
    send = partial(errands.channel(channel).send, **messages.message_of(card, errands.mentions), nonce=nonce)
    if (code := await permissions.attempt(store, channel, permissions.SENDING, send)) is not None:
        await store.release_claims(card.upkeep.claims)
    return code
