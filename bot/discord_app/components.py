"""Turn controls and forms into Discord's components, and read what users enter in them."""

import re
import secrets
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import discord

from bot.cards import layout
from bot.cards.card import ITEMS
from bot.cards.controls import Button, Form
from bot.commands.options import Upload
from bot.discord_app import sizes
from rules.engine.controls import Answer, Field, Item, Style

BUTTON_LABEL, ITEM_TEXT, FORM_LABEL = 80, 100, 45  # Discord's limits, in characters
IN_PLACE = "^"  # ends the id of each control on a card that a tap may edit
STYLES: dict[Style, discord.ButtonStyle] = {
    "usual": discord.ButtonStyle.primary,
    "plain": discord.ButtonStyle.secondary,
    "grave": discord.ButtonStyle.danger,
}


def view_of(controls: Sequence[Button], in_place: bool = False) -> discord.ui.View:
    """Make the components for a card's controls. With `in_place`, their ids say that a tap may edit the card."""
    return _view(tuple(controls), in_place)


@lru_cache(maxsize=64)  # most cards have the same one or two buttons
def _view(controls: tuple[Button, ...], in_place: bool) -> discord.ui.View:
    """Lay out the buttons, and then a row for each select. If rows run out, the last of each kind is still shown."""
    view = discord.ui.View(timeout=None)
    for row, controls_in_row in enumerate(layout.rows_of(controls)):
        for control in controls_in_row:
            id = control.id + (IN_PLACE if in_place else "")
            if control.items:
                options, label = [_option(item) for item in control.items[:ITEMS]], sizes.cut(control.label, ITEM_TEXT)
                view.add_item(discord.ui.Select(custom_id=id, placeholder=label, options=options, row=row))
            else:
                label = sizes.cut(control.label, BUTTON_LABEL)
                view.add_item(discord.ui.Button(label=label, custom_id=id, style=STYLES[control.style], row=row))
    view.stop()  # taps are routed by their ids alone, so discord.py need not remember the view
    return view


def _option(item: Item) -> discord.SelectOption:
    detail = sizes.cut(item.detail, ITEM_TEXT) or None
    return discord.SelectOption(label=sizes.cut(item.label, ITEM_TEXT), value=item.value, description=detail)


def modal_of(title: str, form: Form, in_place: bool = False) -> discord.ui.Modal:
    """Build a Discord form. Each gets a new id, or a phone would fill it with what was last typed under that id."""
    id = f"{form.submit.id}{IN_PLACE if in_place else ''}#{secrets.token_hex(4)}"
    modal = discord.ui.Modal(title=sizes.cut(title, FORM_LABEL), custom_id=id)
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
    """Return the id of the control or the form that was used, without the marks that only Discord needs."""
    return _marked_id(interaction).removesuffix(IN_PLACE)


def may_edit_its_card(interaction: discord.Interaction) -> bool:
    """Tell whether an interaction is a tap, or a form that a tap opened, on a card that may be edited in answer.

    A form can be sent long after it was opened, so this looks at what the message has since become.
    """
    if not interaction.message or not _marked_id(interaction).endswith(IN_PLACE):
        return False
    rows = [row for row in interaction.message.components if isinstance(row, discord.ActionRow)]
    return any((control.custom_id or "").endswith(IN_PLACE) for row in rows for control in row.children)


def _marked_id(interaction: discord.Interaction) -> str:
    data: Any = interaction.data
    is_form = interaction.type is discord.InteractionType.modal_submit
    return re.sub("#[0-9a-f]{8}$", "", data["custom_id"]) if is_form else str(data["custom_id"])


def is_pick(interaction: discord.Interaction) -> bool:
    """Tell whether the interaction is a pick from a select."""
    data: Any = interaction.data
    return interaction.type is discord.InteractionType.component and bool(data.get("values"))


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
