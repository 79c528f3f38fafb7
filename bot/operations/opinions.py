"""Let the other players agree with, or object to, a request or a risky decision. Their names decide nothing."""

from bot.cards import brevity, buttons, taps
from bot.cards.card import Card, footer_of
from bot.cards.controls import Press
from bot.cards.decisions import opinion_buttons, with_decisions
from bot.cards.waits import Wait
from bot.dispatch import waiting
from bot.dispatch.turn import Turn
from bot.storage.documents import Entry
from bot.views import requests
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.decisions import Decision
from rules.engine.scene import Scene
from rules.state.campaign import Campaign


async def give(turn: Turn, pressed: Press) -> Card:
    """Log the user's opinion, and redraw the card that they pressed with their name on it."""
    turn.require_at_the_table("An opinion")
    position, agrees, user = int(pressed.token), pressed.is_of(buttons.AGREE), turn.caller.person
    request = next((entry for entry in await turn.open_requests() if entry.position == position), None)
    decision = next((each for each in turn.open_decisions if each.risks_the_ship and each.opened == position), None)
    entry = await turn.log.at(position)
    if not entry or not (request or decision):
        raise Refusal("That is settled already. `/status` shows what is open.", code="choice_closed")
    if request and request.actor and request.actor.id == user.id:
        raise Refusal("That is your own request. Decline withdraws it.", code="own_request")

    (wait,) = await waiting.with_opinions(turn.log, [_wait_for(turn, entry, decision)])
    if all(each.id != user.id for each in (wait.agreed if agrees else wait.objected)):
        logged = await turn.play(_note, entry, agrees)
        (wait,) = await waiting.with_opinions(turn.log, [wait])
        return replace(_redrawn(turn, entry, decision, wait), upkeep=logged.upkeep)
    return _redrawn(turn, entry, decision, wait)


def _wait_for(turn: Turn, entry: Entry, decision: Decision | None) -> Wait:
    if not decision:
        return waiting.of_requests(turn.game, [entry])[0]
    return waiting.of_decision(turn.game, decision, entry.at)


def _note(game: Campaign, scene: Scene, entry: Entry, agrees: bool) -> Campaign:
    """Log an opinion. This is a rule that changes nothing."""
    scene.kind, scene.facts.opinion = "note", (entry.position, agrees)
    scene.headline(f"{scene.doer} {'agrees with' if agrees else 'objects to'} entry {entry.number}")
    return game


def _redrawn(turn: Turn, entry: Entry, decision: Decision | None, wait: Wait) -> Card:
    """Make the card of a request or a decision again, with the opinions on it."""
    report, footer = entry.report, footer_of(turn.game, f"entry {entry.number}")
    card = Card(report.title, report.steps, report.tone, footer=footer, turns_page=True, standing="news")
    if decision:
        card = with_decisions(card, turn.game, turn.scene(), [decision], [wait])
        card = card.offering(*opinion_buttons(entry.position, taps.key_of_decision(decision)), buttons.NUDGE)
    else:
        card = requests.own_card(card, entry.position, report, wait)
    return brevity.brief(card, entry.position)
