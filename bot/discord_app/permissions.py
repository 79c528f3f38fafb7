"""Track what the bot may do in a channel on its own. Replies to interactions need none of these permissions."""

from collections.abc import Awaitable, Callable

import aiohttp
import discord

from bot.errors import log
from bot.storage.slow_play import SlowPlay

NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "pin_messages": "Pin Messages",
}
WANTED = discord.Permissions(**dict.fromkeys(NAMES, True))
# What each kind of request needs.
EDITING = discord.Permissions(view_channel=True)
REFRESHING = discord.Permissions(view_channel=True, embed_links=True)
REFRESHING_WITH_A_FILE = discord.Permissions(view_channel=True, embed_links=True, attach_files=True)
SENDING = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)
PINNING = discord.Permissions(view_channel=True, read_message_history=True, pin_messages=True)

# Discord's error codes.
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, PINS_FULL, TOO_MANY_EDITS = 10003, 10008, 30003, 30046
NO_ACCESS, THREAD_ARCHIVED, THREAD_LOCKED = 50001, 50083, 160005
JOIN_THE_THREAD = "Purser is not a member of this private thread. Mention it here, which adds it"
NOT_ALLOWED, NO_ANSWER = -1, -2  # Purser's own codes, which cannot clash with Discord's


def granted(interaction: discord.Interaction) -> discord.Permissions:
    """Return which of the wanted permissions the bot has in the interaction's channel.

    In a thread, `send_messages` stands for Send Messages in Threads.
    """
    if not interaction.guild_id:  # a direct message has no permissions, and the bot can do all of this there
        return discord.Permissions(WANTED.value)
    given = discord.Permissions(interaction.app_permissions.value & WANTED.value)
    given.send_messages = getattr(given, _send_permission(interaction))
    return given


def in_private_thread(interaction: discord.Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()


def _send_permission(interaction: discord.Interaction) -> str:
    """Return the name of the permission that sending a message needs in this channel or thread."""
    return "send_messages_in_threads" if isinstance(interaction.channel, discord.Thread) else "send_messages"


def may_edit(interaction: discord.Interaction) -> bool:
    """Tell whether the bot can edit its own messages in the interaction's channel."""
    return EDITING.is_subset(granted(interaction))


def missing(
    interaction: discord.Interaction, needed: discord.Permissions = SENDING | PINNING | REFRESHING_WITH_A_FILE
) -> list[str]:
    """Return the names, as Discord shows them, of the needed permissions that the bot lacks here."""
    lacking = needed & ~granted(interaction)
    return [
        NAMES[_send_permission(interaction) if name == "send_messages" else name]
        for name in NAMES
        if getattr(lacking, name)
    ]


async def allows(kept: SlowPlay, channel: str, needed: discord.Permissions) -> bool:
    """Tell whether a request is worth making, by the permissions last seen in the channel. If none were, it is."""
    value, refused = await kept.permissions(channel) or (needed.value, False)
    return not refused and needed.is_subset(discord.Permissions(value))


async def attempt(
    kept: SlowPlay, channel: str, needed: discord.Permissions, request: Callable[[], Awaitable[object]]
) -> int | None:
    """Make a request if the permissions allow it. Return None if it worked, and otherwise an error code.

    After a 403 or an unknown channel, nothing more is tried in that channel until the permissions change.
    """
    if not await allows(kept, channel, needed):
        return NOT_ALLOWED
    try:
        await request()
    except discord.HTTPException as error:
        if (
            error.status == 403 and error.code not in (THREAD_ARCHIVED, THREAD_LOCKED)
        ) or error.code == UNKNOWN_CHANNEL:
            value, _ = await kept.permissions(channel) or (WANTED.value, False)
            await kept.set_permissions(channel, value, refused=True)
            log.warning("Discord refused a request in channel %s (code %s), so no more are made", channel, error.code)
        return NO_ANSWER if error.status >= 500 else error.code or NO_ANSWER
    except (aiohttp.ClientError, OSError, TimeoutError):
        return NO_ANSWER
    return None
