"""The home card, with what can be done here."""

from bot.cards import buttons, extra_steps, guide, status
from bot.cards.card import Card
from bot.dispatch import waiting
from bot.dispatch.turn import Turn
from rules.campaign import next_steps, rulebook
from rules.core import limits, rights
from rules.core.steps import warning
from rules.travel import port_call


async def card(turn: Turn, joining: bool = False) -> Card:
    game, entries = turn.game, turn.stored.entries
    if not game.started and not entries:
        return guide.welcome(for_players=False)
    decisions, requests = [choice for choice in turn.open_decisions if choice.waits], await turn.open_requests()
    board = status.Board(
        decisions=decisions,
        requests=requests,
        waiting=await waiting.of_decisions(turn.log, game, decisions) + waiting.of_requests(game, requests),
        pinned=await turn.log.pinned(limits.PINNED),
        latest=next(iter(await turn.log.numbered(entries, entries)), None),
    )
    has_none = game.started and rights.standing_of(game, turn.caller.person) == "onlooker"
    in_port = next_steps.in_port(rulebook.RULEBOOK)
    controls = await turn.port_buttons((*next_steps.ANYWHERE, *(() if decisions else in_port)))
    controls += [buttons.JOIN] if joining or has_none else []
    controls += [*extra_steps.set_up(game), *extra_steps.neighbours(game)] if turn.referee else []
    controls = [] if game.inspection else controls
    found = status.card(game, turn.scene(), board).offering(*controls)
    if not decisions and all(control.key != port_call.JUMP.key for control in controls):
        reason = port_call.why_no_jump(game, turn.scene(), await turn.nearby(game))
        found = found.plus(warning(reason)) if reason else found
    more = status.more(game, turn.scene())
    if not game.inspection:
        left_out = await turn.port_buttons(in_port) if decisions else not found.offering(more).has_room
        found = found.offering(buttons.IN_PORT) if left_out else found
    return turn.view(found.offering(more))


async def in_port(turn: Turn) -> Card:
    """The controls for which the home card has no room."""
    controls = await turn.port_buttons((*next_steps.in_port(rulebook.RULEBOOK), port_call.JUMP))
    return turn.view(Card(f"In port{turn.game.at_this_world()}", buttons=controls))
