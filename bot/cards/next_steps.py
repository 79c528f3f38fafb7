"""The controls that a card ends with."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from bot.cards.card import ANY_CAMPAIGN, ITEMS, JOIN_BUTTON, Button, stamped
from bot.cards.decisions import button_of
from rules.campaign import terms
from rules.core.controls import Answer, Viewer
from rules.core.decisions import Decision, Option
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.worlds import sectors

Suggested = list[tuple[Decision, list[Option]]]
SET_UP = Button("setup", "setup", "Set up", campaign=ANY_CAMPAIGN, style="usual")


def suggested(game: Campaign, open_now: Sequence[Decision], keys: Collection[str]) -> Suggested:
    """The options with these keys, where they can be taken."""
    found = []
    for choice in open_now:
        if choice.on_request:
            options = choice.prompt(game).options
            found.append(
                (choice, [each for each in options if each.offered and (each.key in keys or each.follows in keys)])
            )
    return found


def buttons(game: Campaign, scene: Scene, found: Suggested, viewer: Viewer) -> list[Button]:
    """Each is rehearsed, and a select line by line, so that what cannot work here is left out."""
    shown = []
    for choice, options in found:
        for option in choice.offers(game, options, viewer):
            stamp = partial(terms.stamp_of, game, scene, choice, option)
            if option.items:
                lines = ((item, stamp(Answer((item.value,), nearby=viewer.nearby))) for item in option.items)
                working = (replace(item, value=stamped(item.value, found)) for item, found in lines if found)
                option = replace(option, items=tuple(islice(working, ITEMS)))
                shown += [button_of(choice, option)] if option.items else []
            elif found_stamp := stamp(Answer(nearby=viewer.nearby)):
                shown.append(button_of(choice, option, stamp=found_stamp))
    return shown


def others(game: Campaign, keys: Collection[str], referee: bool) -> list[Button]:
    """Those that are no rule's."""
    found = [JOIN_BUTTON] if "join" in keys else []
    if referee and "setup" in keys and not game.place and not game.visit.in_deep_space:
        found.append(SET_UP)
    for direction, (x, y) in sectors.missing_neighbours(game).items() if referee and "neighbour" in keys else ():
        found.append(Button("sector", f"neighbour:{direction}", f"Import the sector {_towards(direction)}", f"{x}|{y}"))
    return found


def _towards(direction: str) -> str:
    return direction if direction == "here" else f"to {direction}"
