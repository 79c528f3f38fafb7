"""Who is asking, and where."""

from dataclasses import dataclass

from rules.core.state.people import Person


@dataclass(frozen=True)
class Caller:
    """Who is asking, and where: all that the game ever learns from an interaction or a terminal line."""

    person: Person
    server: str
    channel: str
    parent: str | None = None  # of a thread
    in_private_thread: bool = False
    in_forum: bool = False  # the thread is one of a forum's posts
    manages_server: bool = False
    interaction: int | None = None

    @property
    def table(self) -> str:
        """The channel, for it and all its threads."""
        return self.parent or self.channel
