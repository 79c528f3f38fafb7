"""Cards that end in a choice: a scene's result, followed by what it leaves open."""

from collections.abc import Sequence

from bot.cards.card import BUTTONS_A_CARD, Button, Card, Form
from rules.core import formatting
from rules.core.choices import Choice, Option
from rules.core.frozen import replace
from rules.core.state.campaign import Campaign
from rules.core.steps import Heading, Line, Step, aside


def with_choices(card: Card, game: Campaign, shown: Sequence[Choice], ping: bool = False) -> Card:
    steps: list[Step] = []
    buttons = []
    deciders = {}
    each = max(BUTTONS_A_CARD // max(len(shown), 1), 1)
    all_fit = len(shown) <= BUTTONS_A_CARD
    for choice in shown:
        prompt = choice.prompt(game)
        options = [option for option in prompt.options if option.offered]
        if prompt.heading:
            steps.append(Heading(prompt.heading))
            steps += [Line(option.prospect, option.label) for option in options if option.prospect]
            steps += map(aside, prompt.notes)
        whose = f" ({formatting.shorten(prompt.about, 20)})" if prompt.about and len(shown) > 1 else ""
        buttons += [button_of(choice, option, whose) for option in options[:each]]
        all_fit = all_fit and len(options) <= each
        if prompt.decider and ping:
            deciders[prompt.decider.id] = prompt.decider
    if not all_fit:
        steps.append(aside("Not every button fits. `/arrest` with a name gives all of one case's."))
    return replace(card.plus(*steps), buttons=(*buttons, *card.buttons), ping=tuple(deciders.values()))


def button_of(choice: Choice, option: Option, whose: str = "") -> Button:
    label, token = option.label + whose, choice.token_of(option)
    return Button(choice.route, option.key, label, token, style=option.style, items=option.items)


def form_of(choice: Choice, option: Option) -> Card:
    return form_card(option.label, Form(button_of(choice, option), option.form))


def form_card(title: str, form: Form) -> Card:
    """Discord shows only the form. The lines are for the terminal."""
    steps = [
        Line(" ".join([field.label, *(f"· {item.label}" for item in field.items)]), field.name) for field in form.fields
    ]
    return Card(title, steps, form=form, private=True)
