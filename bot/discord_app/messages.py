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
from rules.engine.steps import Tone

TITLE, FIELD = 256, 1024  # the longest that Discord takes. A card that fits a phone is within its other limits
MOST_PINGS = 25
COLOURS: dict[Tone, int] = {"good": 0x3BA55D, "bad": 0xED4245, "warning": 0xF0B232, "plain": 0x5B8DD9}
NO_MENTIONS: Mapping[str, str] = {}
_COMMAND = re.compile("`/([a-z ]+)`")  # a command in backticks, such as `/world import`


def _fields(lines: list[str]) -> list[str]:
    """Join lines into as few embed fields as will hold them."""
    values = [lines[0]]
    for line in lines[1:]:
        if sizes.size(values[-1]) + 1 + sizes.size(line) > FIELD:
            values.append(line)
        else:
            values[-1] += "\n" + line
    return values


def _with_mentions(line: str, mentions: Mapping[str, str]) -> str:
    """Turn each command in a line into a mention that can be tapped. `mentions` has each command's id by name."""
    if "`/" not in line:
        return line
    return _COMMAND.sub(lambda found: f"</{found[1]}:{mentions[found[1]]}>" if found[1] in mentions else found[0], line)


def embed_of(card: Card, mentions: Mapping[str, str] = NO_MENTIONS) -> discord.Embed:
    """Make the embed for a card that fits a phone."""
    (_, first), *sections = [
        (heading, [_with_mentions(text.markdown(step), mentions) for step in steps])
        for heading, steps in text.sections(card.steps)
    ]
    title = sizes.cut(text.escape(card.title), TITLE)
    embed = discord.Embed(title=title, description="\n".join(first) or None, colour=COLOURS[card.tone])
    for heading, lines in sections:
        for index, value in enumerate(_fields([sizes.cut(line, FIELD) for line in lines])):
            embed.add_field(
                name="\u200b" if index else sizes.cut(text.escape(heading), TITLE), value=value, inline=False
            )
    if card.footer:
        embed.set_footer(text=card.footer)
    return embed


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
    embed, files = embed_of(card, mentions), card.files
    # A Person's id is a string, as Discord's schema asks. Skip any id from an import that is not one of Discord's.
    pinged: list[Any] = [person for person in card.ping if person.id.isdecimal() and len(person.id) < 20][:MOST_PINGS]
    allowed = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=pinged)
    message: dict[str, Any] = {"embed": embed, "allowed_mentions": allowed}
    if pinged:
        message["content"] = " ".join(f"<@{person.id}>" for person in pinged)
    if card.controls:
        message["view"] = components.Rows(card.controls, in_place=card.may_be_replaced)
    if files:
        message["files"] = [_Upload(io.BytesIO(file.data), file.name, description=file.alt) for file in files]
    for picture in (file for file in files if file.alt):
        embed.set_image(url=f"attachment://{picture.name}")
    return message


def as_edit(card: Card, mentions: Mapping[str, str]) -> dict[str, Any]:
    """Return the keyword arguments for replacing a message's embed, controls and files with a card's."""
    message = message_of(card, mentions)
    files = message.pop("files", [])
    cleared = {} if card.turns_page else {"content": None}  # an earlier card's ping is not this one's
    return {"view": None, **cleared, **message, "attachments": files}
