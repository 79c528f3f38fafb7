"""Cards that end in a choice: a scene's result, followed by what it leaves open."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import ANY_CAMPAIGN, BUTTONS_A_CARD, DECISION, Button, Card, Form, stamped
from bot.cards.waits import Wait
from rules.campaign import terms
from rules.campaign.terms import Terms
from rules.core import formatting
from rules.core.controls import Answer, Item
from rules.core.decisions import Decision, Option
from rules.core.scene import Scene
from rules.core.state.campaign import Campaign
from rules.core.steps import Heading, Line, Step, aside

VISIT = "visit"


def with_decisions(
    card: Card, game: Campaign, scene: Scene, shown: Sequence[Decision], waiting: Sequence[Wait] = ()
) -> Card:
    steps: list[Step] = []
    buttons = []
    each = max(BUTTONS_A_CARD // max(len(shown), 1), 1)
    all_fit = len(shown) <= BUTTONS_A_CARD
    for choice in shown:
        prompt = choice.prompt(game)
        options = [option for option in prompt.options if option.offered]
        tucked = [option for option in options if prompt.is_outdone(option)]
        worthwhile = [option for option in options if option not in tucked]
        if prompt.heading:
            steps.append(Heading(prompt.heading))
            steps += [Line(option.prospect, option.label) for option in worthwhile if option.prospect]
            steps += [*prompt.shared, *map(aside, prompt.notes)]
            steps += [wait.line for wait in waiting if wait.position == choice.opened][:1]
        whose = f" ({formatting.shorten(prompt.about, 20)})" if prompt.about and len(shown) > 1 else ""
        for option in worthwhile[:each] + tucked:
            button = _stamped_button(game, scene, choice, option, whose)
            buttons.append(replace(button, tucked=True, detail=option.prospect) if option in tucked else button)
        all_fit = all_fit and len(worthwhile) <= each
    if not all_fit:
        steps.append(aside("Not every button fits. `/arrest` with a name gives all of one case's."))
    return replace(card.plus(*steps), buttons=(*buttons, *card.buttons))


def key_of(choice: Decision) -> str:
    """What its buttons hold."""
    if choice.on_request:
        return f"{VISIT} {choice.opened}" if choice.route != Decision.route else ""
    return f"{DECISION if choice.waits else 'choice'} {choice.tokens[0]}"


def _stamped_button(game: Campaign, scene: Scene, choice: Decision, option: Option, whose: str) -> Button:
    """Make a decision's button. One that cannot work yet is still shown, and is held to its prospect."""

    def stamp(*values: str) -> str:
        found = terms.stamp_of(game, scene, choice, option, Answer(values))
        return found or Terms(option.prospect).stamp(terms.EFFECTS)

    if not option.items:
        return button_of(choice, option, whose, stamp())
    items = tuple(replace(item, value=stamped(item.value, stamp(item.value))) for item in option.items)
    return button_of(choice, replace(option, items=items), whose)


def button_of(choice: Decision, option: Option, whose: str = "", stamp: str = "") -> Button:
    return Button(
        kind=choice.route,
        action=option.key,
        label=option.label + whose,
        token=choice.token_of(option),
        style=option.style,
        items=option.items,
        holds=key_of(choice),
        stamp=stamp,
    )


def select_of_tucked(buttons: Sequence[Button]) -> list[Button]:
    """Each line stands for a button, and has its whole id."""
    items = tuple(Item(button.id, button.label, button.detail) for button in buttons if button.tucked)
    return [Button("other", "other", "Worse odds…", campaign=ANY_CAMPAIGN, items=items)] if items else []


def form_of(choice: Decision, option: Option, stamp: str) -> Card:
    return form_card(option.label, Form(button_of(choice, option, stamp=stamp), option.form))


def form_card(title: str, form: Form) -> Card:
    """Discord shows only the form. The lines are for the terminal."""
    steps = [
        Line(" ".join([field.label, *(f"· {item.label}" for item in field.items)]), field.name) for field in form.fields
    ]
    return Card(title, steps, form=form, private=True)
