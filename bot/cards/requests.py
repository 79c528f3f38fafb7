"""Build the cards about requests, which are actions that wait for approval."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import buttons, log, text
from bot.cards.card import DECISION, Card
from bot.cards.controls import Button
from bot.cards.decisions import opinion_buttons
from bot.cards.terms import in_words
from bot.cards.text import Timed
from bot.cards.waits import Wait
from bot.storage.documents import Entry
from rules.campaign.terms import Terms
from rules.core import characters, formatting, limits, parsing
from rules.core.reports import SavedCommand
from rules.core.rights import Options
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.steps import Heading, Line, Step, aside

SHOWN = 3  # the most requests on one card
DETAILS = 60  # the most characters of a request's details that the home card shows


def describe(game: Campaign, scene: Scene, wanted: str, options: Options, found: Terms) -> Campaign:
    """Tell what a user asks for, and what its rehearsal says it would cost. This is a rule that changes nothing.

    `wanted` completes the title, after "Dov asks".
    """
    scene.kind = "request"
    asker = characters.doer(
        game, scene.actor, otherwise="A newcomer" if not characters.own(game, scene) else "A player"
    )
    scene.headline(f"{asker} asks {wanted}", "warning")
    told = {line.label for line in found.moves}
    for option, value in options.items():
        label = option.strip("_").replace("_", " ").capitalize()
        # An edit's old and new values say more than its options, and an option that is off says nothing.
        if value != "" and value is not False and label not in told and (option == "name" or not found.edits):
            scene.say(formatting.shorten(parsing.tidy(formatting.value(value)), limits.MEMO), label)
    scene.steps += in_words(found)
    scene.hints.append(aside(f"Nothing changes until {scene.actor.name}'s request is approved."))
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


def own_buttons(position: int, asked: SavedCommand | None) -> list[Button]:
    """Make the buttons for a request's own card. A request to join is no risk to the ship, so nobody votes on it."""
    holds = key_of(position)
    opinions = [] if is_to_join(asked) else opinion_buttons(position, holds)
    reason = replace(buttons.DECLINE_WITH_A_REASON.about(position), holds=holds)
    return [*buttons_of(position), reason, *opinions, buttons.NUDGE]


def is_to_join(asked: SavedCommand | None) -> bool:
    """Tell whether a request is for a character to play."""
    return asked is not None and (
        asked.command in ("crew add", "crew import")
        or (asked.button or "").partition("|")[0] == buttons.SEND_A_CHARACTER.kind
    )


def in_brief(request: Entry) -> str:
    """Sum up on one line what a request asks for. Its details may be cut short, but never what it would cost."""
    lines = [step for step in request.report.steps if isinstance(step, Line) and not text.is_ruling(step)]
    details = "; ".join(text.plain(line).rstrip(".") for line in lines if line.label or line.style == "warning")
    effects = [line.text.rstrip(".") for line in lines if not line.label and line.style == "plain"]
    return ". ".join(filter(None, (request.report.title, formatting.shorten(details, DETAILS), *effects)))


def with_requests(card: Card, open_now: Sequence[Entry], waiting: Sequence[Wait]) -> Card:
    """Add a line for each of the first few open requests to the end of a card, with their buttons."""
    steps: list[Step] = [Heading("Requests")] if open_now else []
    controls = []
    for entry in open_now[:SHOWN]:
        wait = next(wait for wait in waiting if wait.position == entry.position)
        said = " ".join(filter(None, (f"{in_brief(entry)}.", wait.opinions, f"Waiting for {wait.who}, since")))
        steps.append(Timed(said, f"#{entry.number} {log.actor(entry)}", at=wait.since))
        controls += buttons_of(entry.position, f" #{entry.number}" if len(open_now) > 1 else "")
    if len(open_now) > SHOWN:
        steps.append(aside(f"{len(open_now) - SHOWN} more wait behind these."))
    return replace(card.plus(*steps), buttons=(*card.buttons, *controls))
