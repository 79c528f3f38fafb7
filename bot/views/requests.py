"""Build the cards about requests, which are actions that wait for approval."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cards import buttons, terms
from bot.cards.card import DECISION, Block, Card
from bot.cards.controls import Button
from bot.cards.decisions import opinion_buttons
from bot.cards.waits import Wait
from bot.storage.documents import Entry
from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.engine.reports import Report, SavedCommand
from rules.engine.rights import Options
from rules.engine.scene import Scene
from rules.engine.steps import Heading, Line, Step, aside
from rules.engine.terms import Terms
from rules.people import characters
from rules.state.campaign import Campaign

SHOWN = 3  # the most requests on one card


@dataclass(frozen=True)
class Request:
    """Hold an open request, with what approving it would do now."""

    entry: Entry
    lines: Sequence[Line]  # its terms, in words
    stamp: str


def lines_of(game: Campaign, options: Options, found: Terms, typed_faces: Sequence[int]) -> list[Line]:
    """Describe what a user asks for: the options that they typed, and the terms."""
    lines = terms.in_full(game, found, typed_faces)
    told = {line.label for line in lines}
    typed = {option.strip("_").replace("_", " ").capitalize(): value for option, value in options.items()}
    return [
        Line(formatting.shorten(parsing.tidy(formatting.value(value)), limits.MEMO), label)
        for label, value in typed.items()
        if found.lists_options and value != "" and value is not False and label not in told
    ] + lines


def describe(game: Campaign, scene: Scene, wanted: str, steps: Sequence[Step]) -> Campaign:
    """Tell what a user asks for. This is a rule that changes nothing. `wanted` follows "Dov asks" in the title."""
    scene.kind = "request"
    asker = characters.doer(
        game, scene.actor, otherwise="A newcomer" if not characters.own(game, scene) else "A player"
    )
    scene.headline(f"{asker} asks {wanted}", "warning")
    scene.steps += steps
    scene.hints.append(aside(f"Nothing changes until {scene.actor.name}'s request is approved."))
    return game


def key_of(position: int) -> str:
    """Name the request at this log position for `Button.holds`."""
    return f"{DECISION} request {position}"


def buttons_of(position: int, stamp: str, whose: str = "") -> list[Button]:
    """Make Approve and Decline for the request at this log position. `whose` is added to their labels."""
    return [
        replace(button.about(position), label=button.label + whose, holds=key_of(position))
        for button in (replace(buttons.APPROVE, stamp=stamp), buttons.DECLINE)
    ]


def own_card(card: Card, position: int, asked: Report, wait: Wait) -> Card:
    """Put a request's own card in one block with its buttons. Nobody votes on a request to join."""
    holds = key_of(position)
    opinions = [] if is_to_join(asked.wish) else opinion_buttons(position, holds)
    reason = replace(buttons.DECLINE_WITH_A_REASON.about(position), holds=holds)
    block = Block([*card.steps, *wait.lines], [*buttons_of(position, asked.stamp), reason, *opinions])
    why = [each for each in card.buttons if each.kind == buttons.WHY.kind]
    return replace(card, body=[block], buttons=[buttons.NUDGE, *why])


def is_to_join(asked: SavedCommand | None) -> bool:
    """Tell whether a request is for a character to play."""
    return asked is not None and (
        asked.command in ("crew add", "crew import")
        or (asked.button or "").partition("|")[0] in (buttons.SEND_A_CHARACTER.kind, buttons.SEND_A_LIFE.kind)
    )


def block_of(request: Request, wait: Wait, is_one_of_several: bool) -> Block:
    """Show an open request with its terms as they are now, and its buttons."""
    entry = request.entry
    changed = [] if request.stamp == entry.report.stamp else [aside("These are the figures as they stand now.")]
    steps: list[Step] = [Heading(f"#{entry.number} {entry.report.title}"), *request.lines, *changed, *wait.lines]
    return Block(steps, buttons_of(entry.position, request.stamp, f" #{entry.number}" if is_one_of_several else ""))


def with_requests(card: Card, open_now: Sequence[Request], waiting: Sequence[Wait]) -> Card:
    """Add the first few open requests to the end of a card."""
    waits = {wait.position: wait for wait in waiting}
    card = card.plus(*(block_of(each, waits[each.entry.position], len(open_now) > 1) for each in open_now[:SHOWN]))
    return card.plus(aside(f"{len(open_now) - SHOWN} more wait behind these.")) if open_now[SHOWN:] else card
