"""From a pressed button to the option of an open choice that it stands for."""

from dataclasses import replace

from bot.cards import log
from bot.cards.card import Card, Press
from bot.cards.decisions import form_of
from bot.dispatch import lookup
from bot.dispatch.turn import Turn
from rules.campaign import rulebook
from rules.core import decisions
from rules.core.decisions import Decision
from rules.core.refusal import Refusal


async def answer(turn: Turn, pressed: Press) -> Card:
    try:
        choice, option = decisions.find(turn.game, rulebook.RULEBOOK, pressed.kind, pressed.token, pressed.action)
    except decisions.Stale:
        if pressed.kind == Decision.route:
            await _explain(turn, decisions.opened_at(pressed.token))
        raise
    if option.form and pressed.answer.fields is None:
        return form_of(choice, option, turn.stamp)
    world = None if option.world is None else await turn.worlds.get(option.world)
    nearby = await turn.nearby(turn.game) if option.needs_worlds else []
    given = replace(pressed.answer, navy_base=await lookup.navy_base(turn), world=world, nearby=nearby)
    return await turn.play(decisions.answer, choice, option, given)


async def _explain(turn: Turn, opened: int) -> None:
    """Refuses with what became of the choice, if the log tells."""
    if (opening := await turn.log.at(opened)) and opening.undone:
        raise Refusal(
            f"That choice came from entry {opening.number}, which was undone. See `/status`.", code="choice_undone"
        )
    if closing := await turn.log.answer_to(opened):
        settled = f"{log.actor(closing)}, in entry {closing.number} ({closing.report.title})"
        raise Refusal(f"That choice is settled already, by {settled}. See `/status`.", code="choice_settled")
