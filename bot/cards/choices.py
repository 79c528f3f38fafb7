"""Cards that end in a choice: a scene's result, followed by what it leaves open."""

from collections.abc import Sequence

from bot.cards.card import ANY_CAMPAIGN, BUTTONS_A_CARD, DECISION, Button, Card, Form
from bot.cards.waits import Wait
from rules.core import formatting
from rules.core.choices import Choice, Option
from rules.core.controls import Item
from rules.core.frozen import replace
from rules.core.state.campaign import Campaign
from rules.core.steps import Heading, Line, Step, aside

VISIT = "visit"


def with_choices(card: Card, game: Campaign, shown: Sequence[Choice], waiting: Sequence[Wait] = ()) -> Card:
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
        buttons += [button_of(choice, option, whose) for option in worthwhile[:each]]
        buttons += [replace(button_of(choice, option, whose), tucked=True, detail=option.prospect) for option in tucked]
        all_fit = all_fit and len(worthwhile) <= each
    if not all_fit:
        steps.append(aside("Not every button fits. `/arrest` with a name gives all of one case's."))
    return replace(card.plus(*steps), buttons=(*buttons, *card.buttons))


def key_of(choice: Choice) -> str:
    """What its buttons hold."""
    if choice.on_request:
        return f"{VISIT} {choice.opened}" if choice.route != Choice.route else ""
    return f"{DECISION if choice.waits else 'choice'} {choice.tokens[0]}"


def button_of(choice: Choice, option: Option, whose: str = "") -> Button:
    label, token = option.label + whose, choice.token_of(option)
    return Button(choice.route, option.key, label, token, style=option.style, items=option.items, holds=key_of(choice))


def select_of_tucked(buttons: Sequence[Button]) -> list[Button]:
    """Each line stands for a button, and has its whole id."""
    items = tuple(Item(button.id, button.label, button.detail) for button in buttons if button.tucked)
    return [Button("other", "other", "Worse odds…", campaign=ANY_CAMPAIGN, items=items)] if items else []


def form_of(choice: Choice, option: Option) -> Card:
    return form_card(option.label, Form(button_of(choice, option), option.form))


def form_card(title: str, form: Form) -> Card:
    """Discord shows only the form. The lines are for the terminal."""
    steps = [
        Line(" ".join([field.label, *(f"· {item.label}" for item in field.items)]), field.name) for field in form.fields
    ]
    return Card(title, steps, form=form, private=True)
