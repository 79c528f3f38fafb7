"""Tell the real time, as opposed to the game's."""

import discord


def now() -> int:
    """Return the Unix time in seconds. It comes from discord.py's clock, which a simulator can move."""
    return int(discord.utils.utcnow().timestamp())
