"""Make the port card, which shows the latest tap's result, where the ship stands, and what else was done here."""

from collections.abc import Sequence

from bot.cards import buttons, heights, taps
from bot.cards.card import Card, Upkeep, footer_of
from bot.cards.controls import Button
from bot.dispatch.turn import Turn
from bot.storage import recent
from bot.storage.documents import Entry
from bot.views import status
from rules.basics import formatting
from rules.basics.records import replace
from rules.engine.steps import Heading, Line
from rules.worlds import descriptions

EARLIER = 3  # the most things done here that a port card lists
AT_THE_END = 6  # and the most on its last state, once the ship has left


async def around(turn: Turn, result: Card) -> Card:
    """Add the ship's state and the latest deeds to a result, and as many more steps of the port call as fit."""
    game, done = turn.game, await done_here(turn, EARLIER + 1)
    moved_money = any(entry.position == result.position and entry.report.postings for entry in done)
    card = result.plus(Heading(status.where_and_when(game)), *status.in_brief(game, with_purse=not moved_money))
    if not heights.fits(card):
        return result
    earlier = [entry for entry in done if entry.position != result.position][-EARLIER:]
    return await _with_more_steps(turn, _with_deeds(card, earlier))


async def without_a_result(turn: Turn, steps: Sequence[Button]) -> Card:
    """Make the port card for when the result has a message to itself."""
    game = turn.game
    card = Card(status.where_and_when(game), status.in_brief(game, with_purse=True), buttons=steps)
    card = replace(card, footer=footer_of(game), upkeep=Upkeep(campaign=turn.stored.id))
    return await _with_more_steps(turn, _with_deeds(card, await done_here(turn, EARLIER + 1)))


def _with_deeds(card: Card, done: list[Entry]) -> Card:
    """Add a line for each of these entries, or for as many of the latest as fit."""
    deeds, room = status.deeds(done), heights.TALLEST - heights.of_card(card)
    while deeds and sum(map(heights.of_step, deeds)) > room:
        deeds = deeds[1:]
    return card.plus(*deeds)


async def _with_more_steps(turn: Turn, card: Card) -> Card:
    """Add each step of the port call that can be taken and that the card lacks, as long as it fits."""
    shown = {control.key for control in card.controls}
    offered = [] if turn.rulebook.holds_up(turn.game) else turn.rulebook.offered_at("in port", "anywhere")
    steps = [step for step in offered if step.key not in shown]
    viewer, scene = await turn.viewer(turn.game, any(step.needs_worlds for step in steps)), turn.scene()
    # Each control is planned only when it is wanted, so none is planned for a card that is full.
    controls = taps.each_button(turn.game, scene, steps, viewer)
    used = heights.of_controls(card.controls)
    room = heights.TALLEST - heights.of_card(card) + used
    while room - used >= heights.SELECT_ROW and (control := next(controls, None)):
        wider = _with_control(card, replace(control, campaign=turn.stored.id, style="plain"))
        if wider.has_room and (height := heights.of_controls(wider.controls)) <= room:
            card, used = wider, height
    return card


def _with_control(card: Card, control: Button) -> Card:
    """Add a control after the card's own steps, and before Why and Home."""
    steps = [each for each in card.buttons if each.kind in taps.PORT_CALL_KINDS]
    return replace(
        card, buttons=[*steps, control, *(each for each in card.buttons if each.kind not in taps.PORT_CALL_KINDS)]
    )


async def after_dice(turn: Turn, result: Card) -> tuple[Card, Card]:
    """Split a result whose dice must stay in the channel into a card of those dice, and a port card to go on with."""
    kept = [each for each in result.buttons if each.kind not in (taps.PORT_STEP, buttons.HOME.kind)]
    steps = [each for each in result.buttons if each not in kept]
    return replace(result, buttons=kept), await without_a_result(turn, steps)


async def on_leaving(turn: Turn, position: int) -> Card:
    """Make the port card's last state, which tells the end of the call that the jump at this log position ended."""
    done = await done_here(turn, recent.CHANGES, before=position)
    arrival = done[0].report.mark if done and done[0].report.is_arrival else None
    world = await turn.worlds.get(arrival[0]) if arrival else None
    title = f"The {turn.game.name or 'ship'}'s call" + (f" at {world.label}" if world else "")
    card = _with_deeds(Card(title, footer=formatting.date(done[-1].day) if done else ""), done[-AT_THE_END:])
    words = descriptions.in_words(world) if world else ""
    described = replace(card, body=[Line(words), *card.body])
    return described if words and heights.fits(described) else card


async def done_here(turn: Turn, most: int, before: int | None = None) -> list[Entry]:
    """List the latest changes of one port call, oldest first, from its arrival onwards."""
    found = []
    latest = turn.stored.changes
    if not latest:
        latest += await turn.log.latest_changes(recent.CHANGES, turn.stored.position + 1)
    for entry in [each for each in latest if not before or each.position < before][:most]:
        found.append(entry)
        if entry.report.is_arrival:
            break
    return found[::-1]
