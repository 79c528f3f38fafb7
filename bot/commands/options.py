"""Define the kinds of option that commands take, in a form that Discord and the terminal can both supply."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

import aiohttp
import discord
from discord import app_commands
from discord.app_commands import Range, Transform

from rules.basics import formatting, limits, parsing
from rules.basics.refusal import Refusal
from rules.state.people import Person
from rules.worlds.profiles import read_law


@dataclass(frozen=True)
class Upload:
    """Describe a file that a user has attached, which is not fetched until it is read."""

    name: str
    size: int  # in bytes
    fetch: Callable[[], Awaitable[bytes]]

    async def read(self, megabytes: int) -> bytes:
        """Fetch the file's contents. Refuse one that is larger than `megabytes` or cannot be fetched."""
        if self.size > megabytes * 2**20:
            raise Refusal(
                f"That file is {self.size / 2**20:,.1f} MB, over the limit of {megabytes} MB. Send a smaller one.",
                code="file_too_large",
            )
        try:
            return await self.fetch()
        except (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError) as error:
            raise Refusal(
                f"{parsing.quote(self.name)} could not be read. Attach it again.", code="upload_failed"
            ) from error


@dataclass(frozen=True)
class Channel:
    """Describe a channel that a user has named in an option."""

    id: str  # empty for a category
    name: str
    parent: str | None = None  # the id of its channel, if it is a thread


@lru_cache(maxsize=1024)
def person(id: object, name: str) -> Person:
    """Make a Person from a user's id and display name, with the name tidied and cut to length."""
    return Person(str(id), formatting.shorten(parsing.tidy(name), limits.NAME) or "someone")


class _User(app_commands.Transformer[discord.Client]):
    """Convert Discord's user option to a Person."""

    type = discord.AppCommandOptionType.user

    async def transform(self, interaction: discord.Interaction, value: Any) -> Person:
        return person(value.id, value.display_name)


class _Attachment(app_commands.Transformer[discord.Client]):
    """Convert Discord's attachment option to an Upload."""

    type = discord.AppCommandOptionType.attachment

    async def transform(self, interaction: discord.Interaction, value: Any) -> Upload:
        return Upload(value.filename, value.size, value.read)


class _Channel(app_commands.Transformer[discord.Client]):
    """Convert Discord's channel option to a Channel."""

    type = discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = ("text", "news", "voice", "stage_voice", "forum", "public_thread", "private_thread", "news_thread")
        return [discord.ChannelType[kind] for kind in kinds]

    async def transform(self, interaction: discord.Interaction, value: Any) -> Channel:
        if value.type is discord.ChannelType.category:  # Discord's picker hides these, but one can still be sent
            return Channel("", value.name)
        is_thread = isinstance(value, app_commands.AppCommandThread)
        return Channel(str(value.id), value.name, str(value.parent_id) if is_thread else None)


User: TypeAlias = Transform[Person, _User]
Attachment: TypeAlias = Transform[Upload, _Attachment]
OtherChannel: TypeAlias = Transform[Channel, _Channel]

Name: TypeAlias = Range[str, 1, limits.NAME]
WorldName: TypeAlias = Range[str, 1, 100]  # with room for a hex and a sector
Short: TypeAlias = Range[str, 1, 40]  # a typed amount, date, level, profile or hex
Memo: TypeAlias = Range[str, 1, limits.MEMO]
Long: TypeAlias = Range[str, 1, limits.NOTE]
Pasted: TypeAlias = Range[str, 1, limits.LIST]
Skill: TypeAlias = Range[int, 0, limits.SKILL]
Heads: TypeAlias = Range[int, 1, limits.HEADS]
Mass: TypeAlias = Range[int, 1, limits.MASS]
Items: TypeAlias = Range[int, 1, limits.OF_ONE_ITEM]
Points: TypeAlias = Range[int, 0, limits.POINTS]
Lots: TypeAlias = Range[int, 1, limits.LOTS]
Weeks: TypeAlias = Range[int, 1, limits.WEEKS]
Staterooms: TypeAlias = Range[int, 1, limits.STATEROOMS]
Jumps: TypeAlias = Range[int, 1, limits.JUMPS]
SectorPlace: TypeAlias = Range[int, -limits.SECTOR_PLACE, limits.SECTOR_PLACE]
GasGiants: TypeAlias = Range[int, 0, 15]
Tons: TypeAlias = Range[float, 0, limits.TONS]
Page: TypeAlias = Range[int, 1, 1_000_000]


def law_level(text: str | None) -> int | None:
    """Parse a typed law level, or return None if the option was left out."""
    return None if text is None else read_law(text)


def amount_of(text: str | None) -> int | None:
    """Parse a typed amount of credits, or return None if the option was left out."""
    return None if text is None else parsing.credits(text)


def price_of(text: str | None, what: str) -> int | None:
    """Parse a typed price, or return None if the option was left out. `what` names it in a refusal."""
    return None if text is None else parsing.price(text, what)


def day_of(text: str | None) -> int | None:
    """Parse a typed date into a day number, or return None if the option was left out."""
    return None if text is None else parsing.date(text)


def require_file_or_reset(file: Upload | None, reset: bool) -> None:
    """Refuse a command that was given both a file and `reset`. Giving neither is allowed."""
    if file and reset:
        raise Refusal("Give `file` to change the table or `reset` to restore it, not both.", code="conflicting_options")
