"""Cards that end in a choice: a scene's result, followed by the decisions that it leaves open."""

from dataclasses import replace

from bot.cards.card import BUTTONS_A_CARD, Button, Card
from rules.core import formatting
from rules.core.scene import Shortcut
from rules.core.state.campaign import Campaign
from rules.core.steps import Heading, Line, Step, aside
from rules.law import declarations
from rules.law.decisions import Decision

SHORTCUTS = {"encounter": "Roll an encounter", "customs": "Go to customs"}


def with_decisions(card: Card, decisions: list[Decision], ping: bool = False) -> Card:
    steps: list[Step] = []
    buttons = []
    each = max(BUTTONS_A_CARD // max(len(decisions), 1), 1)
    for decision in decisions:
        if decision.heading:
            steps.append(Heading(decision.heading))
            steps += [Line(option.prospect, option.label) for option in decision.options if option.prospect]
            steps += map(aside, decision.notes)
        whose = f" ({formatting.shorten(decision.about, 20)})" if decision.about and len(decisions) > 1 else ""
        buttons += [
            Button("choice", option.action, option.label + whose, str(option.pause or decision.pause))
            for option in decision.options[:each]
        ]
    if len(decisions) > BUTTONS_A_CARD or any(len(decision.options) > each for decision in decisions):
        steps.append(aside("Not every button fits. `/arrest` with a name gives all of one case's."))
    deciders = {decision.decider.id: decision.decider for decision in decisions if decision.decider and ping}
    return replace(card.plus(*steps), buttons=(*buttons, *card.buttons), ping=tuple(deciders.values()))


def shortcuts(game: Campaign, offered: list[Shortcut]) -> list[Button]:
    """The usual next steps of a port call, to save typing on a phone."""
    return [
        Button("port", action, SHORTCUTS[action], str(game.visit.opened)) for action in offered if is_next(game, action)
    ]


def is_next(game: Campaign, action: Shortcut) -> bool:
    if action == "encounter":
        return not game.visit.encountered
    return not game.visit.leaving and bool(declarations.waiting(game, "import"))


def footer(game: Campaign, *more: str) -> str:
    return " · ".join(filter(None, (game.name, formatting.date(game.day), *more)))
