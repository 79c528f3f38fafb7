"""Define the scene, which gives a rule the dice, the actor, and somewhere to tell what happened."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, TypeVar

from rules.dice.sources import Dice, NoDice
from rules.dice.throws import Modifier, Throw, throw
from rules.engine.reports import EntryKind, Patrol, Posting
from rules.engine.rights import Privilege, allow_all
from rules.engine.steps import NEXT, Line, Step, Tone, changes, warning
from rules.state.campaign import Campaign
from rules.state.people import Character, Person
from rules.state.vessel import Foe
from rules.state.world import World

if TYPE_CHECKING:
    from rules.engine.rulebook import Rulebook

Value = TypeVar("Value")
Rule = Callable[[Campaign, "Scene"], Campaign]
# Who learns of an action: everyone, those in a private thread, or only the actor and the referee.
Audience = Literal["table", "thread", "referee"]
ChangedWorlds = dict[int, tuple[World | None, World | None]]  # by id: each world before and after, or None


@dataclass
class Facts:
    """Hold what is noted about an action besides the text of its card. Most actions set none of these."""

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
    reverses: int | None = None  # the log position of the entry whose money this takes back
    recalled: list[int] = field(default_factory=list)  # the log positions of open decisions to show again
    affected: list[Character] = field(default_factory=list)  # those affected in a way that the state does not show


@dataclass
class Scene:
    """Give a rule its dice and its actor, and collect what it reports.

    This is the second argument of every rule: `(campaign, scene, ...) -> campaign`.
    """

    rulebook: "Rulebook"
    dice: Dice
    actor: Person
    position: int  # the place in the log that this action will take
    permit: Callable[[Privilege], None] = allow_all  # raises Refusal if the actor may not
    doer: str = "The crew"  # how a title names the actor: by their character, since the log keeps no user's name

    title: str = ""
    tone: Tone = "plain"
    meaning: str = ""  # what the action means for the crew, in a sentence or two
    kind: EntryKind = "change"
    audience: Audience = "table"
    steps: list[Step] = field(default_factory=list)  # the lines of the card, which the log keeps
    hints: list[Step] = field(default_factory=list)  # more lines for the card, which the log does not keep
    rulings: list[str] = field(default_factory=list)  # the keys of the rulings and house rules that were cited
    postings: list[Posting] = field(default_factory=list)
    by_the_clock: list[Posting] = field(default_factory=list)  # those of them that events made as days passed
    changed_worlds: ChangedWorlds = field(default_factory=dict)
    facts: Facts = field(default_factory=Facts)

    # Throwing dice.

    def throw(self, label: str, *modifiers: Modifier, count: int = 2) -> Throw:
        """Throw dice without showing them. Pass the throw to `show` once it has its verdict."""
        return throw(self.dice, label, *modifiers, count=count)

    def show(self, throw: Throw) -> Throw:
        """Put a throw on the card, and return it."""
        self.steps.append(throw)
        return throw

    def show_behind_why(self, throw: Throw) -> Throw:
        """Log a throw that stays off the card, and return it. Only the law, life support and encounters show dice."""
        self.steps.append(replace(throw, on_card=False))
        return throw

    def blank(self) -> "Scene":
        """Return a blank scene with no dice, for running a rule without telling anyone."""
        return Scene(self.rulebook, NoDice(), self.actor, self.position, self.permit, self.doer)

    # Telling what happened.

    def headline(self, title: str, tone: Tone = "plain") -> None:
        """Set the card's title and colour."""
        self.title, self.tone = title, tone

    def caution(self) -> None:
        """Colour the card as a warning, unless it is worse already."""
        if self.tone != "bad":
            self.tone = "warning"

    def say(self, text: str, label: str = "") -> None:
        """Add a line to the card."""
        self.steps.append(Line(text, label))

    def explain(self, sentence: str) -> None:
        """Say what the action means for the crew. The card begins with this."""
        self.meaning = f"{self.meaning} {sentence}".strip()

    def detail(self, text: str, label: str = "") -> None:
        """Log a line that stays off the card, and that Why shows."""
        self.steps.append(Line(text, label, "detail"))

    def warn(self, text: str) -> None:
        """Add a warning to the card."""
        self.steps.append(warning(text))

    def hint(self, text: str) -> None:
        """Add advice on what to do next, which the log does not keep."""
        self.hints.append(Line(text, NEXT))

    def cite(self, ruling: str) -> None:
        """Note that the result rests on a ruling or a house rule in the manual."""
        if ruling not in self.rulings:
            self.rulings.append(ruling)

    def show_changes(self, was: Mapping[str, object], now: Mapping[str, object]) -> None:
        """Add a line for each value that differs, under its label."""
        self.steps += changes(was, now)

    def add_to_history(self, world: int, text: str) -> None:
        """Add a line to a world's history, which `/world show` lists."""
        self.facts.mark = (world, text)

    def repost(self, title: str, decision: int | None = None) -> None:
        """Make this a card that changes and logs nothing. `decision` is the log position of one to show again."""
        self.title, self.kind = title, "repost"
        if decision:
            self.facts.recalled.append(decision)

    def put_world(self, game: Campaign, old: World | None, new: World) -> Campaign:
        """Add or change a world. Worlds are stored beside the campaign, which copies only what it needs."""
        self.changed_worlds[new.id] = (old, new)
        if new.id == game.here:
            game = game.with_visit(replace(game.visit, world=new))
        return game.with_world_name(new) if new.id in game.world_names else game

    # Announcing what not everyone may do.

    def needs_referee(self, deed: str) -> None:
        """Announce that what follows is for a referee alone. `deed` completes "Only the referee can"."""
        self.permit(Privilege(deed))

    def act_for(self, character: Character, can_be_asked: bool = False) -> None:
        """Announce that what follows is decided for this character, and note it if they are not the actor's own."""
        if not character.played_by(self.actor):
            self.permit(Privilege(character=character, can_be_asked=can_be_asked))
            self.facts.acting_for = character.name

    def known_or_typed(self, what: str, known: Value | None, typed: Value | None) -> Value | None:
        """Return a typed value in place of an unknown one. Replacing a known one is for a referee."""
        if typed is None or typed == known:
            return known
        if known is not None:
            self.needs_referee(f"override {what}, which is {known}")
            self.say(f"{what} {typed} in place of {known}", "Referee's override")
        return typed
