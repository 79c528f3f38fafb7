"""Taking the buttons off cards that are settled or replaced."""

from collections.abc import Sequence
from functools import partial

from bot.cards import guide, requests, status, taps
from bot.discord_app import permissions
from bot.discord_app.errands import Errands
from bot.storage.slow_play import Posted

MOST_CARDS = 50  # of one campaign that keep their buttons, decisions aside


async def close(errands: Errands, campaign: int, card: Posted) -> int | None:
    """Gives any error's code."""
    edit = partial(errands.message(card).edit, view=None)
    return await permissions.attempt(errands.kept(campaign), card.channel, permissions.EDITING, edit)


async def unpin(errands: Errands, campaign: int, card: Posted) -> int | None:
    """And closes it."""
    await permissions.attempt(errands.kept(campaign), card.channel, permissions.PINNING, errands.message(card).unpin)
    return await close(errands, campaign, card)


async def abandon(errands: Errands, campaign: int, cards: Sequence[Posted], pin: Posted | None) -> None:
    """The campaign is gone, and with it the record of a refusal; so the first error ends this."""
    harmless = (None, permissions.UNKNOWN_MESSAGE)
    if pin and await unpin(errands, campaign, pin) not in harmless:
        return
    for card in cards:
        if await close(errands, campaign, card) not in harmless:
            return


async def close_old(errands: Errands, campaign: int, earlier: list[Posted], newest: Posted | None) -> None:
    """`earlier` is newest first. The newest may have been settled while it was on its way."""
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
    over = [card for age, card in enumerate(earlier) if _is_over(card, card.holds & still_open, age, newest)]
    for card in [*over, *([newest] if newest and not newest.holds & still_open else [])]:
        if await errands.kept(campaign).take_card(card):
            await close(errands, campaign, card)


def _is_over(card: Posted, live: frozenset[str], age: int, newest: Posted | None) -> bool:
    if not live:
        return True
    # Any card of a visit may have the one button that somebody wants, so none replaces another.
    if all(key.startswith(taps.VISIT) for key in live):
        return age >= MOST_CARDS
    return newest is not None and newest.channel == card.channel and live <= newest.holds
