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
from rules.core.steps import Tone

TITLE, DESCRIPTION, FIELD, FOOTER, EMBED = 256, 4096, 1024, 1024, 6000  # the longest that each part may be
MOST_PINGS = 25
MOST_SECTIONS = 14  # with the fields that continue them, these stay under Discord's 25
COLOURS: dict[Tone, int] = {"good": 0x3BA55D, "bad": 0xED4245, "warning": 0xF0B232, "plain": 0x5B8DD9}
Sections = list[tuple[str, list[str]]]  # each heading with its lines
NO_MENTIONS: Mapping[str, str] = {}
_COMMAND = re.compile("`/([a-z ]+)`")  # a command in backticks, such as `/world import`
CUT = "… the rest is in the attached file"


def _divide_room(needs: list[int], room: int) -> list[int]:
    """Divide the room among sections.

    Short ones get all they need and long ones split the rest, so that a long list never hides a decision.
    """
    shares = [0] * len(needs)
    for done, index in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
        shares[index] = min(needs[index], room // (len(needs) - done))
        room -= shares[index]
    return shares


def _fit(lines: list[str], room: int, longest: int) -> list[str]:
    """Cut each line to `longest`, and replace the lines that do not fit in `room` with a note."""
    lines = [sizes.cut(line, longest) for line in lines]
    if sum(sizes.size(line) + 1 for line in lines) <= room:
        return lines
    kept: list[str] = []
    room -= len(CUT) + 1
    for line in lines:
        if sizes.size(line) + 1 > room:
            break
        kept.append(line)
        room -= sizes.size(line) + 1
    return [*kept, CUT]


def _fields(lines: list[str]) -> list[str]:
    """Join lines into as few embed fields as will hold them."""
    values = [lines[0]]
    for line in lines[1:]:
        if sizes.size(values[-1]) + 1 + sizes.size(line) > FIELD:
            values.append(line)
        else:
            values[-1] += "\n" + line
    return values


def _cut_to_fit(sections: Sections, room: int) -> Sections:
    """Shorten the sections so that together they fit in `room`."""
    sections = sections[:MOST_SECTIONS]
    room -= sum(sizes.size(heading) + 2 for heading, _ in sections)
    needs = [sizes.size("\n".join(lines)) + 1 for _, lines in sections]
    shares = _divide_room([min(needs[0], DESCRIPTION), *needs[1:]], room)
    fitted = []
    for (heading, lines), need, share in zip(sections, needs, shares, strict=True):
        longest = share if need <= share else share - len(CUT) - 2
        fitted.append((heading, _fit(lines, share, min(longest, FIELD) if heading else longest)))
    return fitted


def _with_mentions(line: str, mentions: Mapping[str, str]) -> str:
    """Turn each command in a line into a mention that can be tapped. `mentions` has each command's id by name."""
    if "`/" not in line:
        return line
    return _COMMAND.sub(lambda found: f"</{found[1]}:{mentions[found[1]]}>" if found[1] in mentions else found[0], line)


def embed_of(card: Card, mentions: Mapping[str, str] = NO_MENTIONS) -> tuple[discord.Embed, bool]:
    """Return a card's embed, and whether anything had to be left out of it."""
    whole_title, footer = text.escape(card.title), sizes.cut(card.footer, FOOTER)
    title = sizes.cut(whole_title, TITLE)
    shown = whole = [
        (sizes.cut(text.escape(heading), 120), [_with_mentions(text.markdown(step), mentions) for step in steps])
        for heading, steps in text.sections(card.steps)
    ]
    # Most cards are too short to meet any limit.
    if len(whole) > MOST_SECTIONS or sizes.size("".join("\n".join(lines) for _, lines in whole)) > FIELD:
        shown = _cut_to_fit(whole, EMBED - sizes.size(title) - sizes.size(footer))
    embed = discord.Embed(title=title, description="\n".join(shown[0][1]) or None, colour=COLOURS[card.tone])
    for heading, lines in shown[1:]:
        for index, value in enumerate(_fields(lines)):
            embed.add_field(name="\u200b" if index else heading, value=value, inline=False)
    if footer:
        embed.set_footer(text=footer)
    return embed, shown != whole or title != whole_title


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
    """Return the keyword arguments for sending a card. If it had to be cut, its whole text is attached."""
    embed, was_cut = embed_of(card, mentions)
    files = [*card.files, *([File("card.txt", text.whole_card(card).encode())] if was_cut else [])]
    # A Person's id is a string, as Discord's schema asks. Skip any id from an import that is not one of Discord's.
    pinged: list[Any] = [person for person in card.ping if person.id.isdecimal() and len(person.id) < 20][:MOST_PINGS]
    allowed = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=pinged)
    message: dict[str, Any] = {"embed": embed, "allowed_mentions": allowed}
    if pinged:
        message["content"] = " ".join(f"<@{person.id}>" for person in pinged)
    if card.buttons:
        message["view"] = components.view_of(card.buttons)
    if files:
        message["files"] = [_Upload(io.BytesIO(file.data), file.name, description=file.alt) for file in files]
    for picture in (file for file in files if file.alt):
        embed.set_image(url=f"attachment://{picture.name}")
    return message


def as_edit(card: Card, mentions: Mapping[str, str]) -> dict[str, Any]:
    """Return the keyword arguments for replacing a message's embed, controls and files with a card's."""
    message = message_of(card, mentions)
    files = message.pop("files", [])
    return {"view": None, **message, "attachments": files}
