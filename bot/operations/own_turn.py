"""Show a user all that waits for them, in the room that the first screen of their recap has for it."""

from bot.cards import buttons, heights, taps
from bot.cards.card import Block, Card
from bot.cards.decisions import block_of, own_blocks
from bot.dispatch import pending, waiting
from bot.dispatch.turn import Turn
from bot.views import requests
from rules.basics import formatting
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine.controls import Item
from rules.engine.steps import Line

SPARE = 8  # lines of a phone's screen that are kept for the select, and the buttons that lead on


async def _blocks(turn: Turn) -> list[tuple[Item, Block]]:
    """List what waits for the user or for the whole table, each with a line of a select that names it."""
    game, user, scene = turn.game, turn.caller.person, turn.scene()
    decisions, asked = [each for each in turn.open_decisions if each.waits], await pending.requests(turn)
    of_decisions = await waiting.of_decisions(turn.log, game, decisions)
    of_requests = waiting.of_requests(game, [each.entry for each in asked])
    found: list[tuple[Item, Block]] = []
    own = turn.rulebook.left_to(game, user)
    for decision, block in zip(own, own_blocks(game, scene, own), strict=True):
        found.append((Item(taps.key_of_decision(decision), decision.prompt(game).reminder), block))
    for decision, wait in zip(decisions, of_decisions, strict=True):
        if wait.is_for(user):
            block = block_of(game, scene, decision, wait, len(decisions) > 1)
            found.append((Item(taps.key_of_decision(decision), wait.about), block))
    for request, wait in zip(asked, of_requests, strict=True):
        if wait.is_for(user):
            block = requests.block_of(request, wait, len(asked) > 1)
            found.append((Item(requests.key_of(wait.position), wait.about), block))
    return found


async def added_to(turn: Turn, card: Card) -> Card:
    """Add to a card as many of the things that wait as fit in full, and a select that opens the others."""
    rest = []
    for item, block in await _blocks(turn):
        wider = card.plus(block)
        has_room = wider.offering(replace(buttons.OPEN_WHAT_WAITS, items=(item,)), *[buttons.HOME] * 3).has_room
        if has_room and heights.of_card(wider) + SPARE <= heights.TALLEST:
            card = wider
        else:
            rest.append(item)
    if not rest:
        return card
    others = f", and {len(rest) - 1} more in the menu below" if rest[1:] else ", in the menu below"
    count = Line(formatting.shorten(rest[0].label, 70) + others, "Also waiting" if card.body else "Waiting for you")
    return card.plus(Block([count], [replace(buttons.OPEN_WHAT_WAITS, items=tuple(rest))]))


async def one(turn: Turn, key: str) -> Card:
    """Make a card of one thing that waits for the user, with its buttons."""
    for item, block in await _blocks(turn):
        if item.value == key:
            return turn.view(Card("Waiting for you", [block], "warning"))
    raise Refusal("That no longer waits for you. `/status` shows what is open.", code="choice_closed")
