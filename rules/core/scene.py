"""What a rule is given besides the state, and where it writes what happened."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, TypeVar

from rules.core import formatting, manual
from rules.core.dice import Dice, NoDice
from rules.core.postings import Posting
from rules.core.reports import EntryKind, Patrol, Report, SavedCommand
from rules.core.rights import Privilege, allow_all
from rules.core.state.campaign import Campaign
from rules.core.state.people import Character, Person
from rules.core.state.world import World
from rules.core.steps import NEXT, Line, Modifier, Step, Throw, Tone, throw, warning

if TYPE_CHECKING:
    from rules.core.rulebook import Rulebook

Value = TypeVar("Value")


@dataclass
class Scene:
    """A rule is `(campaign, scene, ...) -> campaign`. It draws dice from the scene and narrates into it."""

    rulebook: "Rulebook"
    dice: Dice
    actor: Person
    position: int  # in the log
    permit: Callable[[Privilege], None] = allow_all  # raises Refusal if the actor may not
    aside: bool = False  # in a private thread, away from the table

    title: str = ""
    tone: Tone = "plain"
    kind: EntryKind = "change"
    secret: bool = False
    thread_secret: bool = False  # only from those outside the thread
    steps: list[Step] = field(default_factory=list)
    rulings: list[str] = field(default_factory=list)
    postings: list[Posting] = field(default_factory=list)
    acting_for: str = ""
    mark: tuple[int, str] | None = None
    patrol: Patrol | None = None
    changes: list[Line] = field(default_factory=list)  # old and new values, which a request shows too
    at_stake: list[Line] = field(default_factory=list)  # what the dice are about to decide on; see `stake`
    stamp: str = ""
    wish: SavedCommand | None = None
    days_taken: int = 0  # known before any die, so that a request can say it
    hostile: bool = False
    natural_2_told: bool = False  # the title has it already
    changed_worlds: dict[int, tuple[World | None, World | None]] = field(default_factory=dict)  # before and after
    reveals: int | None = None  # the log position of a secret, or of a note that is unpinned
    recalled: list[int] = field(default_factory=list)  # open choices to show again, by log position
    befallen: list[Character] = field(default_factory=list)  # by something that leaves no trace in the state
    pinned: bool = False
    for_pursers: bool = False
    hints: list[Step] = field(default_factory=list)  # for the card, but not worth keeping in the log

    def headline(self, title: str, tone: Tone = "plain") -> None:
        self.title, self.tone = title, tone

    def caution(self) -> None:
        """Makes the card a warning, unless it is worse already."""
        if self.tone != "bad":
            self.tone = "warning"

    def throw(self, label: str, *modifiers: Modifier, count: int = 2) -> Throw:
        """Draws dice. Pass the throw to `show` once it has its verdict."""
        return throw(self.dice, label, *modifiers, count=count)

    def show(self, throw: Throw) -> Throw:
        self.steps.append(throw)
        return throw

    def say(self, text: str, label: str = "") -> None:
        self.steps.append(Line(text, label))

    def show_changes(self, was: Mapping[str, object], now: Mapping[str, object]) -> None:
        """Each value that differs, under its label."""
        changed = [
            Line(f"{formatting.value(was[label])} → {formatting.value(now[label])}", label)
            for label in now
            if was[label] != now[label]
        ]
        self.changes += changed
        self.steps += changed

    def stake(self, text: str, label: str) -> None:
        """Add to the action's terms something that a rehearsal cannot see, as it comes after a throw or a wait."""
        self.at_stake.append(Line(text, label))

    @property
    def is_rehearsal(self) -> bool:
        return isinstance(self.dice, NoDice)

    def warn(self, text: str) -> None:
        self.steps.append(warning(text))

    def hint(self, text: str) -> None:
        self.hints.append(Line(text, NEXT))

    def cite(self, ruling: str) -> None:
        """Notes that the result rests on a ruling or a house rule in the manual."""
        if ruling not in self.rulings:
            self.rulings.append(ruling)

    def as_note(self, secret: bool = False) -> None:
        """A note or a plain roll. It changes nothing, and in a private thread it is secret."""
        self.kind, self.secret, self.thread_secret = "note", secret or self.aside, self.aside and not secret

    def add_to_history(self, world: int, text: str) -> None:
        """For the world's law record."""
        self.mark = (world, text)

    def repost(self, title: str, pause: int | None = None) -> None:
        self.title, self.kind = title, "repost"
        if pause:
            self.recalled.append(pause)

    def put_world(self, game: Campaign, old: World | None, new: World) -> Campaign:
        """Adds or changes a world. Worlds are stored beside the campaign, which copies only what it needs."""
        self.changed_worlds[new.id] = (old, new)
        if new.id == game.here:
            game = game.with_visit(replace(game.visit, world=new))
        return game.naming(new) if new.id in game.world_names else game

    def rehearsal(self) -> "Scene":
        """A scene for finding out what a rule would do. It has no dice."""
        return Scene(self.rulebook, NoDice(), self.actor, self.position, self.permit, self.aside)

    def needs_referee(self, deed: str) -> None:
        """Announce that what follows is for a referee alone. `deed` completes "Only the referee can"."""
        self.permit(Privilege(deed))

    def act_for(self, character: Character, can_be_asked: bool = False) -> None:
        """Announce that what follows is decided for this character, and note it if they are not the actor's own."""
        if not character.played_by(self.actor):
            self.permit(Privilege(character=character, can_be_asked=can_be_asked))
            self.acting_for = character.name

    def known_or_typed(self, what: str, known: Value | None, typed: Value | None) -> Value | None:
        """An option stands in for what the campaign does not know; only a referee overrides what it does."""
        if typed is None or typed == known:
            return known
        if known is not None:
            self.needs_referee(f"override {what}, which is {known}")
            self.say(f"{what} {typed} in place of {known}", "Referee's override")
        return typed

    def report(self, game: Campaign) -> Report:
        throws = [step for step in self.steps if isinstance(step, Throw)]
        title = self.title
        lowest = next((each for each in throws if each.is_2d and each.natural == 2), None)
        if lowest and not self.natural_2_told:
            title += f" (natural 2: {lowest.label})" if len(throws) > 1 else " (natural 2)"
        steps = (*self.steps, *(manual.citation(ruling, game.house) for ruling in self.rulings))
        return Report(
            title=title,
            tone=self.tone,
            steps=steps,
            postings=tuple(self.postings),
            acting_for=self.acting_for,
            mark=self.mark,
            patrol=self.patrol,
            hostile=self.hostile,
            wish=self.wish,
            stamp=self.stamp,
            for_pursers=self.for_pursers,
            pinned=self.pinned,
        )
