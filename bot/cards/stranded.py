"""Build the controls that a ship in deep space has: the call for help, and the rescue."""

from collections.abc import Sequence

from bot.cards import buttons
from bot.cards.card import Card, form_card
from bot.cards.controls import Button, Form
from rules.core.controls import Field
from rules.core.state.campaign import Campaign
from rules.core.state.world import World


def controls(game: Campaign) -> list[Button]:
    """Offer the call for help and the rescue, to a ship in deep space."""
    return [buttons.CALL_FOR_HELP, buttons.RESCUE] if game.ship and game.visit.in_deep_space else []


def rescue_form(nearest: Sequence[World]) -> Card:
    """Open the form in which the referee says how the ship is rescued."""
    fields = (
        Field("to", "The world that it is brought to", nearest[0].label if nearest else ""),
        Field("days", "How many days pass", "30"),
        Field("cost", "What it costs, if anything", "Cr50,000", required=False),
    )
    return form_card("Rescue the ship", Form(buttons.RESCUE, fields))
