"""Gather what the home card shows, and the controls for what can be done here."""

import json

from bot.cards import buttons, taps
from bot.cards.card import Card, Upkeep
from bot.cards.controls import Button
from bot.dispatch import lookup, pending, waiting
from bot.dispatch.turn import Turn
from bot.storage.documents import Entry
from bot.views import extra_steps, guide, status
from rules.basics import limits
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import rights, tables
from rules.engine.reports import Moment
from rules.engine.steps import warning
from rules.travel import port_call
from rules.trouble import stranding


async def card(turn: Turn, joining: bool = False) -> Card:
    """Make the home card, or the welcome card in an unused channel. `joining` offers Join whoever the user is."""
    game = turn.game
    if not game.started and not turn.stored.entries:
        return guide.welcome(game, turn.caller.fingerprint, for_players=False)
    if game.started and not tables.is_installed(game.house.edition):
        notice = [warning(tables.why_missing(game.house.edition))]
        return Card(status.where_and_when(game), notice, "warning", upkeep=Upkeep(home=True))
    decisions, requests = [decision for decision in turn.open_decisions if decision.waits], await pending.requests(turn)
    waits = await waiting.of_decisions(turn.log, game, decisions)
    waits += waiting.of_requests(game, [request.entry for request in requests])
    board = status.Board(
        decisions=decisions,
        own=turn.rulebook.left_to(game, turn.caller.person),
        requests=requests,
        waiting=await waiting.with_opinions(turn.log, waits),
        pinned=await turn.log.pinned(limits.PINNED),
        latest=await _latest(turn),
        nearest=await lookup.nearest(turn, stranding.WORLDS_NAMED) if game.visit.in_deep_space else [],
    )
    in_port, is_held_up = turn.rulebook.offered_at("in port"), turn.rulebook.holds_up(game)
    controls = (
        await turn.port_buttons(turn.rulebook.offered_at("held up"))
        if is_held_up
        else await _controls(turn, not decisions or game.visit.in_deep_space, joining)
    )
    home = status.card(game, turn.scene(), board).offering(*controls)
    if not (decisions or is_held_up) and all(control.key != port_call.JUMP.key for control in controls):
        reason = port_call.why_no_jump(game, turn.scene(), await turn.nearby(game))
        home = home.plus(warning(reason)) if reason else home
    more = status.more(game, turn.scene(), turn.stored.has_pin)
    if not is_held_up and not game.visit.in_deep_space:
        left_out = await turn.port_buttons(in_port) if decisions else not home.offering(more).has_room
        home = home.offering(buttons.IN_PORT) if left_out else home
    return replace(home.offering(more), again=json.dumps([buttons.HOME.id]), in_port=not game.visit.in_deep_space)


async def _latest(turn: Turn) -> Entry | None:
    """Return the log's newest public entry, which is usually in memory already."""
    number = turn.stored.entries
    known = [entry for entry in turn.stored.changes[:1] if entry.number == number]
    return next(iter(known or await turn.log.numbered(number, number)), None)


async def _controls(turn: Turn, with_business: bool, joining: bool) -> list[Button]:
    """Make the home card's controls: the steps of the port call, then Join and the referee's set-up."""
    game = turn.game
    is_onlooker = not turn.referee and not rights.has_a_character(game, turn.caller.person)
    moments: tuple[Moment, ...] = ("anywhere", "in port") if with_business else ("anywhere",)
    controls = await turn.port_buttons(turn.rulebook.offered_at(*moments))
    if game.ship and game.visit.in_deep_space:
        controls.append(buttons.CALL_FOR_HELP)
    controls += taps.lasting(game, turn.scene(), stranding.RESCUE)
    controls += [buttons.JOBS] if game.jobs else []
    controls += [buttons.JOIN] if joining or is_onlooker else []
    controls += [*extra_steps.set_up(game), *extra_steps.neighbours(game)] if turn.referee else []
    return controls


async def in_port(turn: Turn) -> Card:
    """Make a card with the port's controls, for when the home card has no room for them."""
    controls = await turn.port_buttons(turn.rulebook.offered_at("in port", "anywhere"))
    return turn.with_footer(Card(f"In port{turn.game.at_this_world()}", buttons=controls))


async def pinned(turn: Turn, pin: bool) -> Card:
    """Make a home card that is to be pinned and kept up to date, or with False one that ends that."""
    if not turn.stored.position:
        raise Refusal("This channel has no campaign to pin yet. `/setup` begins one.", code="no_campaign")
    if pin:
        turn.require_at_the_table("The pinned card")
    home = await card(turn)
    return replace(home, upkeep=replace(home.upkeep, pin=pin), standing="news")
