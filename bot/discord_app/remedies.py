"""Tell the host what to do when Purser cannot connect to Discord."""

import ssl

import aiohttp
import discord

from bot.errors import NO_CERTIFICATES, SetupError

PORTAL = "Bot > Reset Token at https://discord.com/developers/applications"
BAD_TOKEN, BAD_SETTINGS = 4004, range(4010, 4015)  # the gateway's close codes, which no retry mends
UNREACHABLE = (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError, TimeoutError)


def require_token(token: str) -> str:
    """Return the token without spaces or quotes around it. Raise SetupError if it is missing or malformed."""
    token = token.strip().strip("'\"")
    if not token:
        raise SetupError(
            f"DISCORD_TOKEN is not set. Get a token from {PORTAL}, or try `purser play`, which needs none."
        )
    if not (token.isascii() and token.isprintable()):
        raise SetupError(f"DISCORD_TOKEN holds characters that no token has. Copy it again from {PORTAL}.")
    return token


def remedy_if_permanent(error: BaseException) -> str | None:
    """Return the remedy for an error that waiting will not mend, or None if it may pass."""
    code = error.code if isinstance(error, discord.ConnectionClosed) else None
    if isinstance(error, discord.LoginFailure) or code == BAD_TOKEN:
        return f"Discord rejected DISCORD_TOKEN. Get a new one from {PORTAL}."
    if code in BAD_SETTINGS:
        return f"Discord closed the connection with code {code}. Check --shard-count and --shard-ids."
    return str(error) if isinstance(error, SetupError) else None


def cause(error: BaseException) -> str:
    """Name an error briefly, by its HTTP status or its type."""
    return f"HTTP {error.status}" if isinstance(error, discord.HTTPException) else type(error).__name__


def startup_remedy(error: BaseException) -> str:
    """Return the remedy for an error that kept the first session from starting."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError | ssl.SSLCertVerificationError):
        return f"Discord's certificate could not be verified. {NO_CERTIFICATES}"
    return (
        remedy_if_permanent(error)
        or f"Could not start a session with Discord ({cause(error)}). Check the network, and start again."
    )


def endpoint_url_problem(bot: discord.Client) -> str | None:
    """Return what to do if Discord sends the application's interactions to a URL, and so never to the bot."""
    if not bot.application or not bot.application.interactions_endpoint_url:
        return None
    return (
        "The application has an Interactions Endpoint URL, so no command can reach Purser. "
        "Clear it under General Information at https://discord.com/developers/applications."
    )
