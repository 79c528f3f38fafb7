"""Buttons, selects and forms as Discord's components, and back."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.cards.card import Button, Form
from bot.discord_app import sizes
from rules.core.controls import Answer, Field, Item, Style

ROWS, A_ROW, ITEMS = 5, 5, 25
BUTTON_LABEL, ITEM_TEXT, FORM_LABEL = 80, 100, 45
STYLES: dict[Style, discord.ButtonStyle] = {
    "usual": discord.ButtonStyle.primary,
    "plain": discord.ButtonStyle.secondary,
    "grave": discord.ButtonStyle.danger,
}


def view_of(controls: Sequence[Button]) -> discord.ui.View:
    """The buttons first, and a row for each select, as far as the rows go."""
    view = discord.ui.View(timeout=None)
    selects = [control for control in controls if control.items][: ROWS - 1]
    buttons = [control for control in controls if not control.items][: A_ROW * (ROWS - len(selects))]
    for button in buttons:
        label = sizes.cut(button.label, BUTTON_LABEL)
        view.add_item(discord.ui.Button(label=label, custom_id=button.id, style=STYLES[button.style]))
    for select in selects:
        options = [_option(item) for item in select.items[:ITEMS]]
        view.add_item(
            discord.ui.Select(custom_id=select.id, placeholder=sizes.cut(select.label, ITEM_TEXT), options=options)
        )
    view.stop()  # presses are routed by their ids alone, so discord.py need not remember the view
    return view


def _option(item: Item) -> discord.SelectOption:
    detail = sizes.cut(item.detail, ITEM_TEXT) or None
    return discord.SelectOption(label=sizes.cut(item.label, ITEM_TEXT), value=item.value, description=detail)


def modal_of(title: str, form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=sizes.cut(title, FORM_LABEL), custom_id=form.submit.id)
    for field in form.fields:
        modal.add_item(discord.ui.Label(text=sizes.cut(field.label, FORM_LABEL), component=_box(field)))
    modal.stop()
    return modal


def _box(field: Field) -> discord.ui.Item[Any]:
    if field.items:
        options = [_option(item) for item in field.items[:ITEMS]]
        return discord.ui.Select(
            custom_id=field.name, options=options, required=field.required, min_values=int(field.required)
        )
    return discord.ui.TextInput(
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        custom_id=field.name,
        placeholder=field.example or None,
        required=field.required,
    )


def answer_of(interaction: discord.Interaction) -> Answer:
    data: Any = interaction.data
    if interaction.type is discord.InteractionType.modal_submit:
        boxes = [part["component"] for part in data["components"]]
        return Answer(fields={box["custom_id"]: box.get("value") or "".join(box.get("values") or ()) for box in boxes})
    return Answer(values=tuple(data.get("values", ())))
