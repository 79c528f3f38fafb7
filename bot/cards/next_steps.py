"""The controls that a card ends with."""

from collections.abc import Collection, Sequence

from bot.cards.card import Button
from bot.cards.choices import button_of
from rules.core.choices import Choice, Option
from rules.core.controls import Viewer
from rules.core.state.campaign import Campaign
from rules.worlds import sectors

Suggested = list[tuple[Choice, list[Option]]]


def suggested(game: Campaign, open_now: Sequence[Choice], keys: Collection[str]) -> Suggested:
    """The options with these keys, where they can be taken."""
    found = []
    for choice in open_now:
        if choice.on_request:
            options = choice.prompt(game).options
            found.append((choice, [each for each in options if each.offered and (each.follows or each.key) in keys]))
    return found


def buttons(game: Campaign, found: Suggested, viewer: Viewer) -> list[Button]:
    return [button_of(choice, option) for choice, options in found for option in choice.offers(game, options, viewer)]


def neighbours(game: Campaign) -> list[Button]:
    return [
        Button("sector", f"neighbour:{direction}", f"Import the sector {_towards(direction)}", f"{x}|{y}")
        for direction, (x, y) in sectors.missing_neighbours(game).items()
    ]


def _towards(direction: str) -> str:
    return direction if direction == "here" else f"to {direction}"
