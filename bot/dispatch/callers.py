"""Describe who sent a command or pressed a button, and where."""

import hashlib

from bot.storage.retention import DIRECT
from rules.basics.records import quick
from rules.state.people import Person


@quick
class Caller:
    """Hold who is acting, and where. This is all that the game learns from an interaction or a terminal line."""

    person: Person
    server: str
    channel: str
    parent: str | None = None  # the id of the thread's channel, if `channel` is a thread
    in_private_thread: bool = False
    in_forum: bool = False  # the thread is one of a forum's posts
    manages_server: bool = False  # the user has Discord's Manage Server permission
    interaction: int | None = None  # Discord's id for it, so that a second delivery is not played again

    @property
    def is_direct(self) -> bool:
        """Tell whether this is a direct message, whose campaign is its user's alone."""
        return self.server.startswith(DIRECT)

    @property
    def table(self) -> str:
        """Return the id that a channel and all its threads share, which is the channel's own."""
        return self.parent or self.channel

    @property
    def fingerprint(self) -> str:
        """Return a short hash of the user's id, which ties a button to them without storing who they are."""
        return hashlib.sha256(self.person.id.encode()).hexdigest()[:6]
