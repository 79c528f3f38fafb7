"""Say on a card how it was settled, and remove the controls from those that are settled or replaced."""

from collections.abc import Sequence
from functools import partial

from bot.cards import fitting, taps
from bot.cards.card import HOME, holds_a_decision
from bot.discord_app import messages, permissions
from bot.discord_app.errands import Errands
from bot.dispatch.dispatcher import ready_to_send
from bot.dispatch.turn import Turn
from bot.operations import home, redrawing
from bot.storage.slow_play import Posted
from bot.views import guide, requests, status
from rules.basics.records import replace

MOST_CARDS = 50  # how many of a campaign's cards keep their controls, not counting those with decisions


async def close(errands: Errands, campaign: int, card: Posted) -> int | None:
    """Remove the card's controls. Return Discord's error code if that fails."""
    edit = partial(errands.message(card).edit, view=None)
    return await permissions.attempt(errands.slow_play(campaign), card.channel, permissions.EDITING, edit)


async def unpin(errands: Errands, campaign: int, card: Posted) -> int | None:
    """Unpin the card and remove its controls. Return Discord's error code if the controls could not be removed."""
    await permissions.attempt(
        errands.slow_play(campaign), card.channel, permissions.PINNING, errands.message(card).unpin
    )
    return await close(errands, campaign, card)


async def abandon(errands: Errands, campaign: int, cards: Sequence[Posted], pin: Posted | None) -> None:
    """Unpin and close the cards of a campaign that is gone.

    Stop at the first error, since there is no campaign left in which to record that Discord refused.
    """
    harmless = (None, permissions.UNKNOWN_MESSAGE)
    if pin and await unpin(errands, campaign, pin) not in harmless:
        return
    for card in cards:
        if await close(errands, campaign, card) not in harmless:
            return


async def close_old(errands: Errands, campaign: int, earlier: list[Posted], newest: Posted | None) -> None:
    """Close the cards whose controls are no longer needed. `earlier` is ordered newest first.

    `newest` is checked too, since it may have been settled while it was being sent.
    """
    if not (earlier or newest) or not (turn := await errands.turn(campaign)):
        return
    still_open = {
        status.key_of(turn.game),
        taps.key_of_visit(turn.game),
        *map(taps.key_of_decision, turn.open_decisions),
    }
    still_open |= {requests.key_of(entry.position) for entry in await turn.open_requests()}
    if not turn.game.place:
        still_open.add(guide.PLACE if turn.stored.worlds else guide.WORLDS)
    outdated = [card for age, card in enumerate(earlier) if _should_close(card, card.holds & still_open, age, newest)]
    for card in [*outdated, *([newest] if newest and not newest.holds & still_open else [])]:
        is_settled = card.position and not card.holds & still_open
        if not (is_settled and await _redraw(errands, turn, card)) and await errands.slow_play(campaign).take_card(
            card
        ):
            await close(errands, campaign, card)
    for card in earlier:
        over = card.holds - still_open
        if card not in outdated and (holds_a_decision(over) if _is_home(card) else card.position and over):
            await _redraw(errands, turn, card)


async def _redraw(errands: Errands, turn: Turn, card: Posted) -> bool:
    """Bring up to date a card that shows a decision which has been settled. Return False if that is left undone."""
    entry = await turn.log.at(card.position) if card.position else None
    if not entry and not _is_home(card):
        return False
    drawn = await (redrawing.as_it_stands(turn, entry, card.holds) if entry else home.card(turn))
    shown, store = fitting.fitted(ready_to_send(drawn, turn))[-1], errands.slow_play(turn.stored.id)
    if not await store.take_card(card):
        return True
    if shown.holds:
        await store.add_card(replace(card, holds=frozenset(shown.holds)))
    changes = messages.as_edit(shown if shown.holds else replace(shown, body=shown.steps, buttons=()), errands.mentions)
    edit = partial(errands.message(card).edit, **changes)
    if await permissions.attempt(store, card.channel, permissions.REFRESHING, edit) and not shown.holds:
        await close(errands, turn.stored.id, card)
    return True


def _is_home(card: Posted) -> bool:
    return any(key.startswith(HOME) for key in card.holds)


def _should_close(card: Posted, live: frozenset[str], age: int, newest: Posted | None) -> bool:
    """Tell whether an earlier card should lose its controls.

    `live` has the keys of what is still open on the card, and `age` is its place among the earlier cards.
    """
    if not live:
        return True
    # Only a home card gives way to a newer one. Any other may have the one button that somebody wants.
    if _is_home(card):
        return newest is not None and newest.channel == card.channel and _is_home(newest)
    return age >= MOST_CARDS and not holds_a_decision(live)
