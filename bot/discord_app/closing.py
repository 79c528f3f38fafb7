"""Taking the buttons off cards that are settled or replaced."""

from functools import partial

from bot.cards import choices, requests, status
from bot.discord_app import permissions
from bot.discord_app.errands import Errands
from bot.storage.slow_play import Posted

MOST_CARDS = 50  # of one campaign that keep their buttons, decisions aside


async def close(errands: Errands, campaign: int, card: Posted) -> None:
    edit = partial(errands.message(card).edit, view=None)
    await permissions.attempt(errands.kept(campaign), card.channel, permissions.EDITING, edit)


async def close_old(errands: Errands, campaign: int, earlier: list[Posted], newest: Posted | None) -> None:
    """`earlier` is newest first."""
    if not earlier or not (turn := await errands.turn(campaign)):
        return
    still_open = {status.key_of(turn.game), *map(choices.key_of, turn.open_choices)}
    still_open |= {requests.key_of(entry.position) for entry in await turn.open_requests()}
    for age, card in enumerate(earlier):
        if _is_over(card, card.holds & still_open, age, newest) and await errands.kept(campaign).take_card(card):
            await close(errands, campaign, card)


def _is_over(card: Posted, live: frozenset[str], age: int, newest: Posted | None) -> bool:
    if not live:
        return True
    # Any card of a visit may have the one button that somebody wants, so none replaces another.
    if all(key.startswith(choices.VISIT) for key in live):
        return age >= MOST_CARDS
    return newest is not None and newest.channel == card.channel and live <= newest.holds
