"""Turn controls and forms into Discord's components, and read what users enter in them."""

import re
import secrets
from collections.abc import Sequence
from functools import lru_cache, partial
from math import ceil
from typing import Any

import discord

from bot.cards.card import A_ROW, ITEMS, ROWS
from bot.cards.controls import Button, Form
from bot.commands.options import Upload
from bot.discord_app import sizes
from rules.core.controls import Answer, Field, Item, Style

BUTTON_LABEL, ITEM_TEXT, FORM_LABEL = 80, 100, 45  # Discord's limits, in characters
PHONE, MARGIN = 48, 6  # in letters: a phone's width, and what a button adds to its label
STYLES: dict[Style, discord.ButtonStyle] = {
    "usual": discord.ButtonStyle.primary,
    "plain": discord.ButtonStyle.secondary,
    "grave": discord.ButtonStyle.danger,
}


def view_of(controls: Sequence[Button]) -> discord.ui.View:
    """Lay out a card's controls for Discord, leaving out those that are tucked away."""
    return _view(tuple(control for control in controls if not control.tucked))


@lru_cache(maxsize=64)  # most cards have the same one or two buttons
def _view(controls: tuple[Button, ...]) -> discord.ui.View:
    """Lay out the buttons, and then a row for each select. If rows run out, the last of each kind is still shown."""
    view = discord.ui.View(timeout=None)
    selects, buttons = [each for each in controls if each.items], [each for each in controls if not each.items]
    selects = _at_most(selects, max(ROWS - ceil(len(buttons) / A_ROW), 2))
    buttons = _at_most(buttons, A_ROW * (ROWS - len(selects)))
    rows = _rows(buttons, ROWS - len(selects))
    for row, row_buttons in enumerate(rows):
        for button in row_buttons:
            label = sizes.cut(button.label, BUTTON_LABEL)
            view.add_item(discord.ui.Button(label=label, custom_id=button.id, style=STYLES[button.style], row=row))
    for row, select in enumerate(selects, len(rows)):
        options, label = [_option(item) for item in select.items[:ITEMS]], sizes.cut(select.label, ITEM_TEXT)
        view.add_item(discord.ui.Select(custom_id=select.id, placeholder=label, options=options, row=row))
    view.stop()  # taps are routed by their ids alone, so discord.py need not remember the view
    return view


def _rows(buttons: list[Button], most: int) -> list[list[Button]]:
    """Arrange buttons in rows no wider than a phone, since a row that wraps leaves a line half empty.

    If that takes more than `most` rows, fill each row instead.
    """
    rows: list[list[Button]] = []
    for button in buttons:
        if rows and len(rows[-1]) < A_ROW and sum(len(each.label) + MARGIN for each in (*rows[-1], button)) <= PHONE:
            rows[-1].append(button)
        else:
            rows.append([button])
    return rows if len(rows) <= most else [buttons[at : at + A_ROW] for at in range(0, len(buttons), A_ROW)]


def _at_most(controls: list[Button], room: int) -> list[Button]:
    """Cut a list of controls down to `room`, always keeping the last one."""
    return controls if len(controls) <= room else [*controls[: room - 1], controls[-1]]


def _option(item: Item) -> discord.SelectOption:
    detail = sizes.cut(item.detail, ITEM_TEXT) or None
    return discord.SelectOption(label=sizes.cut(item.label, ITEM_TEXT), value=item.value, description=detail)


def modal_of(title: str, form: Form) -> discord.ui.Modal:
    """Build a Discord form. Each gets a new id, or a phone would fill it with what was last typed under that id."""
    modal = discord.ui.Modal(title=sizes.cut(title, FORM_LABEL), custom_id=f"{form.submit.id}#{secrets.token_hex(4)}")
    for field in form.fields:
        modal.add_item(discord.ui.Label(text=sizes.cut(field.label, FORM_LABEL), component=_input_for(field)))
    modal.stop()
    return modal


def _input_for(field: Field) -> discord.ui.Item[Any]:
    """Build the input for one field of a form: a file upload, a select or a text box."""
    if field.file:
        return discord.ui.FileUpload(custom_id=field.name, required=field.required, min_values=int(field.required))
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
        max_length=field.longest,
    )


def id_of(interaction: discord.Interaction) -> str:
    """Return the id of the control that was used, without the suffix that each opening of a form has."""
    data: Any = interaction.data
    is_form = interaction.type is discord.InteractionType.modal_submit
    return re.sub("#[0-9a-f]{8}$", "", data["custom_id"]) if is_form else str(data["custom_id"])


def is_pick(interaction: discord.Interaction) -> bool:
    """Tell whether the interaction is a pick from a select."""
    data: Any = interaction.data
    return interaction.type is discord.InteractionType.component and bool(data.get("values"))


def unchanged_view(interaction: discord.Interaction) -> discord.ui.View | None:
    """Return the controls of the message that was tapped. Sending them again clears a select's pick."""
    if not interaction.message:
        return None
    view = discord.ui.View.from_message(interaction.message, timeout=None)
    view.stop()
    return view


def answer_of(interaction: discord.Interaction) -> Answer:
    """Return what the user entered in a form, apart from files, or picked from a select."""
    data: Any = interaction.data
    if interaction.type is discord.InteractionType.modal_submit:
        boxes = [part["component"] for part in data["components"]]
        typed = [box for box in boxes if box["type"] != discord.ComponentType.file_upload.value]
        return Answer(fields={box["custom_id"]: box.get("value") or "".join(box.get("values") or ()) for box in typed})
    return Answer(values=tuple(data.get("values", ())))


def uploads_of(interaction: discord.Interaction) -> dict[str, Upload]:
    """Return the files that were sent with a form, by field name."""
    data: Any = interaction.data
    attached = data.get("resolved", {}).get("attachments", {})
    found = {}
    for box in (part["component"] for part in data.get("components", ())):
        for file in (attached[id] for id in box.get("values") or () if id in attached):
            fetch = partial(interaction.client.http.get_from_cdn, file["url"])
            found[box["custom_id"]] = Upload(file["filename"], file["size"], fetch)
    return found
