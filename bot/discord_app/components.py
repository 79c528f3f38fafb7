"""Turn controls and forms into Discord's components, and read what users enter in them."""

import re
import secrets
from collections.abc import Sequence
from functools import partial
from typing import Any

import discord

from bot.cards import layout
from bot.cards.card import ITEMS
from bot.cards.controls import Button, Form
from bot.commands.options import Upload
from bot.discord_app import sizes
from rules.basics.records import remembered
from rules.engine.controls import Answer, Field, Item, Style

BUTTON_LABEL, ITEM_TEXT, FORM_LABEL = 80, 100, 45  # Discord's limits, in characters
IN_PLACE = "^"  # ends the id of each control on a card that a tap may edit
STYLES: dict[Style, discord.ButtonStyle] = {
    "usual": discord.ButtonStyle.primary,
    "plain": discord.ButtonStyle.secondary,
    "grave": discord.ButtonStyle.danger,
}


class Rows(discord.ui.View):
    """Hand discord.py a card's controls as Discord's own JSON. Taps are routed by their ids, so it needs no objects."""

    timeout = None

    def __init__(self, controls: Sequence[Button], in_place: bool = False) -> None:
        """Lay out the controls. With `in_place`, their ids say that a tap may edit the card."""
        rows = ([_component(each, IN_PLACE if in_place else "") for each in row] for row in layout.rows_of(controls))
        self._rows = [{"type": discord.ComponentType.action_row.value, "components": row} for row in rows]

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows

    def is_finished(self) -> bool:
        return True  # so that discord.py does not remember it

    def is_dispatchable(self) -> bool:
        return False

    def has_components_v2(self) -> bool:
        return False


def _component(control: Button, mark: str) -> dict[str, Any]:
    if control.items:
        options, label = [_option(item) for item in control.items[:ITEMS]], sizes.cut(control.label, ITEM_TEXT)
        parts = {"type": discord.ComponentType.select.value, "placeholder": label, "options": options}
    else:
        label, style = sizes.cut(control.label, BUTTON_LABEL), STYLES[control.style].value
        parts = {"type": discord.ComponentType.button.value, "label": label, "style": style}
    return parts | {"custom_id": control.id + mark}


@remembered
def _option(item: Item) -> dict[str, Any]:
    detail = {"description": sizes.cut(item.detail, ITEM_TEXT)} if item.detail else {}
    return {"label": sizes.cut(item.label, ITEM_TEXT), "value": item.value, **detail}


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
        options = [discord.SelectOption(**_option(item)) for item in field.items[:ITEMS]]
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
