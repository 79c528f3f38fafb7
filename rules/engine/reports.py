"""Define what the log keeps of an action."""

from dataclasses import dataclass, field
from typing import Any, Literal

from rules.basics.records import Remembers, quick, remembered
from rules.dice.throws import Throw
from rules.engine.steps import Step, Tone
from rules.engine.sums import Posting
from rules.state.people import Character
from rules.state.values import Law, Mood, Name, Serial
from rules.state.vessel import Foe

# Only a change can be undone; a repost is not logged at all.
EntryKind = Literal["change", "note", "undo", "request", "repost"]
# A point in a port call at which a card offers steps. The first three are on the home card: its usual business, what
# is there even beside an open decision, and what is there even in a situation. A rule reaches one of the others.
Moment = Literal[
    "in port", "anywhere", "held up", "beginning", "arrival", "deep space", "open books", "encounter", "answer",
    "new lot", "offer", "agreed sale", "import", "sale", "market", "black market", "on the dock", "in the hold",
    "traffic", "booking", "resupply", "empty stores", "damage", "rig", "repair", "staying", "leaving", "battle",
]  # fmt: skip
VISITED = "Visited"  # marks an arrival in stored logs, so it must never change


@dataclass(frozen=True)
class Patrol:
    """Hold a patrol that was rolled in secret, and that boards as soon as the players learn of it."""

    mood: Mood
    law: Law | None  # the law level, if one was typed
    who: Name | None  # the character who meets the patrol, if one was named


@quick
class SavedCommand:
    """Hold a command or a tap that waits for approval, with everything needed to run it later."""

    command: str | None = None
    button: str | None = None  # the id of the control that was tapped
    options: dict[str, bool | int | float | str] = field(default_factory=dict)  # or a form's fields
    values: tuple[str, ...] = ()  # picked in a select
    read: str = ""  # what the command's reader found in its file or text, which a request does not keep


FateKind = Literal["arrest", "death", "plunder", "payout", "other"]


@dataclass(frozen=True)
class Fate:
    """Hold something that befell the crew, which no recap may leave out."""

    kind: FateKind
    text: str
    whose: tuple[Serial, ...] = ()  # the ids of the characters that it befell


@quick
class Report(Remembers):
    """Hold the part of a scene that the log keeps."""

    title: str
    tone: Tone = "plain"
    steps: tuple[Step, ...] = ()
    postings: tuple[Posting, ...] = ()
    acting_for: str = ""  # the character's name, if they are not the actor's own
    mark: tuple[Serial, str] | None = None  # a world's id, and a line for its history
    patrol: Patrol | None = None  # one that boards when this secret encounter is revealed
    hostile: bool = False  # an encounter that the ship cannot simply sail on from
    foe: Foe | None = None  # the hostile ship, which must be answered once this encounter is known
    wish: SavedCommand | None = None  # for a request: what it asks to run
    terms: str = ""  # for a request: the record of its terms, as JSON
    stamp: str = ""  # for a request: the stamp on its own card's Approve button
    for_pursers: bool = False  # for a request: a purser can approve it too
    pinned: bool = False  # a note for the home card
    opinion: tuple[Serial, bool] | None = None  # the log position of a request or a decision, and whether they agree
    news: tuple[str, ...] = ()  # what a recap should tell, where the title may not
    fates: tuple[Fate, ...] = ()
    is_minor: bool = False  # a plain check or the like, which a recap only counts
    reverses: Serial | None = None  # the log position of the entry whose money it takes back

    @property
    @remembered
    def throws(self) -> list[Throw]:
        return [step for step in self.steps if isinstance(step, Throw)]

    @property
    def is_arrival(self) -> bool:
        return self.mark is not None and self.mark[1] == VISITED


@dataclass(slots=True)
class Facts:
    """Hold what is noted about an action besides the text of its card. Most actions set none of these."""

    moments: tuple[Moment, ...] = ()  # where it leaves the port call
    acting_for: str = ""  # the character, if they are not the actor's own
    mark: tuple[int, str] | None = None  # a world's id, and a line for its history
    patrol: Patrol | None = None  # one that boards when a secret encounter is revealed
    hostile: bool = False  # the ship cannot simply sail on from this encounter
    foe: Foe | None = None  # the hostile ship that was met
    pinned: bool = False  # this note stays on the home card
    opinion: tuple[int, bool] | None = None  # the log position of a request or a decision, and whether they agree
    answers: int | None = None  # the log position of the secret that this reveals, or of the note that it unpins
    working_at: int | None = None  # for a repost: the log position of the entry that Why should open
    news: list[str] = field(default_factory=list)  # what a recap should tell
    fates: list[Fate] = field(default_factory=list)  # those that a comparison of the states would not show
    is_minor: bool = False  # a plain check or the like, which a recap only counts
    reverses: int | None = None  # the log position of the entry whose money this takes back
    offers: list[tuple[Any, str]] = field(default_factory=list)  # lasting actions for its card, and what each is about
    recalled: list[int] = field(default_factory=list)  # the log positions of open decisions to show again
    affected: list[Character] = field(default_factory=list)  # those affected in a way that the state does not show
