"""Build the cards about requests, which are actions that wait for approval."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import buttons, log
from bot.cards.card import DECISION, Card
from bot.cards.controls import Button
from bot.cards.terms import in_words
from bot.cards.waits import Wait
from bot.storage.documents import Entry
from rules.campaign.terms import Terms
from rules.core import formatting, limits, parsing
from rules.core.rights import Options
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.steps import Heading, Step, aside

SHOWN = 3  # the most requests on one card


def describe(game: Campaign, scene: Scene, name: str, about: str, options: Options, found: Terms) -> Campaign:
    """Tell what a user asks for, and what its rehearsal says it would cost. This is a rule that changes nothing."""
    scene.kind = "request"
    scene.headline(f"Request: {name}", "warning")
    if about and not found.offer:
        scene.say(about)
    for option, value in options.items():
        # An edit's old and new values say more than its options.
        if value != "" and (option == "name" or not found.edits):
            label = option.strip("_").replace("_", " ").capitalize()
            scene.say(formatting.shorten(parsing.tidy(formatting.value(value)), limits.MEMO), label)
    scene.steps += in_words(found)
    scene.hints.append(aside(f"{scene.actor.name} asks. Nothing changes until it is approved."))
    return game


def key_of(position: int) -> str:
    """Name the request at this log position for `Button.holds`."""
    return f"{DECISION} request {position}"


def buttons_of(position: int, whose: str = "") -> list[Button]:
    """Make Approve and Decline for the request at this log position. `whose` is added to their labels."""
    return [
        replace(button.about(position), label=button.label + whose, holds=key_of(position))
        for button in (buttons.APPROVE, buttons.DECLINE)
    ]


def with_requests(card: Card, open_now: Sequence[Entry], waiting: Sequence[Wait]) -> Card:
    """Add the first few open requests to the end of a card, each with its buttons."""
    steps: list[Step] = []
    controls = []
    for entry in open_now[:SHOWN]:
        steps += [Heading(f"#{entry.number} {entry.report.title}, by {log.actor(entry)}"), *entry.report.steps]
        steps += [wait.line for wait in waiting if wait.position == entry.position]
        controls += buttons_of(entry.position, f" #{entry.number}" if len(open_now) > 1 else "")
    if len(open_now) > SHOWN:
        steps.append(aside(f"{len(open_now) - SHOWN} more wait behind these."))
    return replace(card.plus(*steps), buttons=(*card.buttons, *controls))
