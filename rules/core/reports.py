"""What the log keeps of an action."""

from dataclasses import dataclass, field
from typing import Literal

from rules.core.postings import Posting
from rules.core.state.values import Law, Mood, Name, Serial
from rules.core.steps import Step, Throw, Tone

# Only a change can be undone; a repost is not logged at all.
EntryKind = Literal["change", "note", "undo", "request", "repost"]


@dataclass(frozen=True)
class Patrol:
    """A patrol that has been rolled, and boards as soon as the players know of it."""

    mood: Mood
    law: Law | None
    who: Name | None


@dataclass(frozen=True)
class SavedCommand:
    """A command or a press that waits for approval, with all that it takes to run it then."""

    command: str | None = None
    button: str | None = None  # its id
    options: dict[str, bool | int | float | str] = field(default_factory=dict)  # or a form's fields
    values: tuple[str, ...] = ()


@dataclass(frozen=True)
class Report:
    """The part of a scene that the log keeps."""

    title: str
    tone: Tone = "plain"
    steps: tuple[Step, ...] = ()
    postings: tuple[Posting, ...] = ()
    acting_for: str = ""
    mark: tuple[Serial, str] | None = None  # a line in a world's law record
    patrol: Patrol | None = None  # waiting for a secret encounter to be revealed
    hostile: bool = False  # an encounter that the ship cannot simply sail on from
    wish: SavedCommand | None = None  # of a request
    stamp: str = ""  # of a request's terms; see campaign/terms.py
    for_pursers: bool = False  # a request that they can approve too
    pinned: bool = False  # a note for the home card

    @property
    def throws(self) -> list[Throw]:
        return [step for step in self.steps if isinstance(step, Throw)]
