"""Define and log the errors that come from outside the game."""

import logging
import secrets
import sqlite3
import traceback

from rules.campaign.invariants import BrokenInvariant

log = logging.getLogger("purser")
NO_CERTIFICATES = (
    "This Python may have no root certificates: on macOS, run Install Certificates.command in its folder under "
    "Applications; on Linux, install ca-certificates."
)


class SetupError(Exception):
    """Report something that the host must fix. The message is one plain line that says what."""


def incident(error: BaseException, during: str) -> str:
    """Log an error's traceback under a new id, and return the id to show to the user.

    An exception's message can quote what a player typed, so only the system's own messages are logged.
    """
    id = secrets.token_hex(4)
    detail = f": {error}" if isinstance(error, sqlite3.Error | OSError | BrokenInvariant) else ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error(
        "error %s in %s\nTraceback (most recent call last):\n%s%s%s", id, during, frames, type(error).__name__, detail
    )
    return id
