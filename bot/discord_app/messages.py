"""Turn a card into a Discord message, within Discord's limits."""

import gzip
import io
import re
from collections.abc import Mapping
from typing import Any

import discord

from bot.cards import text
from bot.cards.card import Card, File
from bot.discord_app import components, sizes
from rules.engine.steps import Step, Tone

TITLE, FIELD = 256, 1024  # the longest that Discord takes. A card that fits a phone is within its other limits
MOST_PINGS = 25
COLOURS: dict[Tone, int] = {"good": 0x3BA55D, "bad": 0xED4245, "warning": 0xF0B232, "plain": 0x5B8DD9}
NO_MENTIONS: Mapping[str, str] = {}
_COMMAND = re.compile("`/([a-z ]+)`")  # a command in backticks, such as `/world import`


def _as_a_title(words: str) -> str:
    return sizes.cut(text.escape(words), TITLE)


def _fields(heading: str, lines: list[str]) -> list[dict[str, Any]]:
    """Join lines into as few embed fields as will hold them. Only the first shows the heading."""
    fields = [{"name": _as_a_title(heading), "value": sizes.cut(lines[0], FIELD), "inline": False}]
    for line in lines[1:]:
        if sizes.size(joined := f"{fields[-1]['value']}\n{line}") <= FIELD:
            fields[-1]["value"] = joined
        else:
            fields.append({"name": "\u200b", "value": sizes.cut(line, FIELD), "inline": False})
    return fields


def _with_mentions(line: str, mentions: Mapping[str, str]) -> str:
    """Turn each command in a line into a mention that can be tapped. `mentions` has each command's id by name."""
    return _COMMAND.sub(lambda found: f"</{found[1]}:{mentions[found[1]]}>" if found[1] in mentions else found[0], line)


def _lines(steps: list[Step], mentions: Mapping[str, str]) -> list[str]:
    return [_with_mentions(line, mentions) if "`/" in line else line for line in map(text.markdown, steps)]


class Embed(discord.Embed):
    """Hand discord.py an embed as Discord's own JSON, which is quicker than to build it there piece by piece."""

    def __init__(self, parts: dict[str, Any]) -> None:
        self._parts = parts

    def to_dict(self) -> Any:
        return self._parts


def _embed_of(card: Card, mentions: Mapping[str, str]) -> Embed:
    """Make the embed for a card that fits a phone."""
    parts: dict[str, Any] = {"type": "rich", "title": _as_a_title(card.title), "color": COLOURS[card.tone]}
    (_, first), *sections = text.sections(card.steps)
    if first:
        parts["description"] = "\n".join(_lines(first, mentions))
    if sections:
        parts["fields"] = [field for heading, steps in sections for field in _fields(heading, _lines(steps, mentions))]
    if card.footer:
        parts["footer"] = {"text": card.footer}
    for file in card.files:
        if file.alt:
            parts["image"] = {"url": f"attachment://{file.name}"}
    return Embed(parts)


def squeeze(files: list[File], limit: int) -> tuple[list[File], list[str]]:
    """Fit files into an upload, compressing them if need be. Return those that fit, and the names of the rest."""
    if sum(len(file.data) for file in files) > limit:
        files = [
            file if file.name.endswith(".gz") else File(f"{file.name}.gz", gzip.compress(file.data, 6))
            for file in files
        ]
    return [file for file in files if len(file.data) <= limit], [file.name for file in files if len(file.data) > limit]


class _Upload(discord.File):
    def to_dict(self, index: int) -> dict[str, Any]:
        """Give the attachment's id as a string, as Discord's schema asks. discord.py would send a number."""
        return super().to_dict(index) | {"id": str(index)}


def message_of(card: Card, mentions: Mapping[str, str] = NO_MENTIONS) -> dict[str, Any]:
    """Return the keyword arguments for sending a card that has been fitted to a phone."""
    files = card.files
    # A Person's id is a string, as Discord's schema asks. Skip any id from an import that is not one of Discord's.
    pinged: list[Any] = [person for person in card.ping if person.id.isdecimal() and len(person.id) < 20][:MOST_PINGS]
    allowed = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=pinged)
    message: dict[str, Any] = {"embed": _embed_of(card, mentions), "allowed_mentions": allowed}
    if pinged:
        message["content"] = " ".join(f"<@{person.id}>" for person in pinged)
    if card.controls:
        message["view"] = components.Rows(card.controls, in_place=card.may_be_replaced)
    if files:
        message["files"] = [_Upload(io.BytesIO(file.data), file.name, description=file.alt) for file in files]
    return message


def as_edit(card: Card, mentions: Mapping[str, str]) -> dict[str, Any]:
    """Return the keyword arguments for replacing a message's embed, controls and files with a card's."""
    message = message_of(card, mentions)
    files = message.pop("files", [])
    cleared = {} if card.turns_page else {"content": None}  # an earlier card's ping is not this one's
    return {"view": None, **cleared, **message, "attachments": files}
