"""Decide what a tap does to the card that it was made on, and what needs a message of its own."""

import discord

from bot.cards import buttons, taps
from bot.cards.card import Card
from bot.dispatch.callers import Caller
from bot.dispatch.dispatcher import Dispatcher, ready_to_send
from bot.dispatch.handlers import Job
from bot.operations import home, port_card
from bot.storage.slow_play import SlowPlay
from rules.basics.records import quick, replace


@quick
class Reply:
    """Hold the two things that an answer can do. It does at least one."""

    edit: Card | None = None  # replaces the card that was tapped
    new: Card | None = None  # is sent as a message


async def plan(
    tapped: discord.Message, may_edit: bool, dispatcher: Dispatcher, caller: Caller, job: Job, card: Card
) -> Reply:
    """Fit a job's card into the channel, so that a port call takes few messages and nothing to notice is missed."""
    if card.turns_page and card.private == tapped.flags.ephemeral:
        return Reply(edit=card)
    if card.private or card.form or card.turns_page:
        return Reply(new=card)
    kept = dispatcher.db.recent.get(card.upkeep.campaign)
    turn = dispatcher.turn_at(caller, kept[1]) if kept else await dispatcher.turn(replace(caller, interaction=None))
    is_port_step = job.pressed is not None and job.pressed.kind in taps.PORT_CALL_KINDS
    is_news = card.standing == "news" or bool(card.ping or card.files or card.notice) or card.upkeep.left_port
    pin = await SlowPlay(dispatcher.db, turn.stored.id).pin() if turn.stored.has_pin else None
    may_edit = may_edit and not (pin and pin.message == str(tapped.id))
    if card.standing == "live":
        return Reply(edit=card) if may_edit and not card.ping else Reply(new=card)
    if not may_edit:
        starts_a_port_card = is_port_step and not is_news and card.standing == "passing"
        return Reply(new=await port_card.around(turn, card) if starts_a_port_card else card)

    if card.upkeep.left_port:
        return Reply(await port_card.on_leaving(turn, card.position), card)
    if is_news and not (card.upkeep.saved and turn.game.started):
        return Reply(new=card)
    if is_news and job.pressed and job.pressed.kind == taps.PORT_STEP:
        return Reply(await port_card.without_a_result(turn, [buttons.HOME]), card)
    if is_news:  # such as the answer to a decision, on a home card that may show others
        return Reply(ready_to_send(await home.card(turn), turn), card)
    if card.standing == "kept":
        return Reply(*await port_card.after_dice(turn, card))
    return Reply(edit=await port_card.around(turn, card) if is_port_step else card)
