"""The real time, as opposed to the game's."""

import discord


def now() -> int:
    """In Unix seconds, by discord.py's clock, which a simulator can move."""
    return int(discord.utils.utcnow().timestamp())
