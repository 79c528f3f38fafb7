"""Let the other players agree with, or object to, a request or a risky decision. Their names decide nothing."""

from bot.cards import buttons, taps
from bot.cards.card import Card, Upkeep
from bot.cards.controls import Press
from bot.dispatch import waiting
from bot.dispatch.turn import Turn
from bot.operations import redrawing
from bot.storage.documents import Entry
from bot.views import requests
from rules.basics.records import replace
from rules.basics.refusal import Refusal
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
    wait = (
        waiting.of_decision(turn.game, decision, entry.at) if decision else waiting.of_requests(turn.game, [entry])[0]
    )
    (wait,) = await waiting.with_opinions(turn.log, [wait])
    is_new = all(each.id != user.id for each in (wait.agreed if agrees else wait.objected))
    upkeep = (await turn.play(_note, entry, agrees)).upkeep if is_new else Upkeep()
    holds = {taps.key_of_decision(decision) if decision else requests.key_of(position)}
    return replace(await redrawing.as_it_stands(turn, entry, holds), turns_page=True, upkeep=upkeep)


def _note(game: Campaign, scene: Scene, entry: Entry, agrees: bool) -> Campaign:
    """Log an opinion. This is a rule that changes nothing."""
    scene.kind, scene.facts.opinion = "note", (entry.position, agrees)
    scene.headline(f"{scene.doer} {'agrees with' if agrees else 'objects to'} entry {entry.number}")
    return game
