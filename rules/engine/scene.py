"""Define the scene, which gives a rule the dice, the actor, the hooks, and somewhere to tell what happened."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from rules.basics.records import replace
from rules.dice.sources import Dice, NoDice
from rules.dice.throws import Modifier, Throw, throw
from rules.engine.reports import EntryKind, Facts, Moment
from rules.engine.rights import Privilege, allow_all
from rules.engine.situations import Situation
from rules.engine.steps import NEXT, Line, Step, Tone, changes, warning
from rules.engine.sums import Posting, Sum
from rules.state.campaign import Campaign
from rules.state.people import Character, Person
from rules.state.vessel import Lot
from rules.state.world import World

Value = TypeVar("Value")
Rule = Callable[[Campaign, "Scene"], Campaign]
# Who learns of an action: everyone, those in a private thread, or only the actor and the referee.
Audience = Literal["table", "thread", "referee"]
ChangedWorlds = dict[int, tuple[World | None, World | None]]  # by id: each world before and after, or None


@dataclass(slots=True)
class Scene:
    """Give a rule its dice and its actor, and collect what it reports.

    This is the second argument of every rule: `(campaign, scene, ...) -> campaign`.
    """

    hooks: "Hooks"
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
        return Scene(self.hooks, NoDice(), self.actor, self.position, self.permit, self.doer)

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

    def reach(self, *moments: Moment) -> None:
        """Say where this leaves the port call, so that the card offers the steps for that. The last word counts."""
        self.facts.moments = moments

    def offer(self, *actions: object, about: object = "") -> None:
        """Put lasting actions on the card, for the thing that they are `about`. Any that cannot work is left off."""
        self.facts.offers += [(action, str(about)) for action in actions]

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


@dataclass(frozen=True, eq=False)
class Event:
    """Describe something that happens on certain days."""

    days: Callable[[Campaign], Iterable[int]]  # the days on which it is due, as things stand
    happen: Callable[[Campaign, Scene], Campaign]  # called with the clock on one of those days
    awaits: str = ""  # such as "a trial": `/wait` stops for it, and it stays due until someone acts
    # An event with either of these is foreseen before time passes, so it must throw no dice.
    changes_use: bool = False  # it alters a supply's daily use
    moves_money: bool = False  # so a card that lets time pass states its sums


@dataclass(frozen=True)
class Supply:
    """Describe something that is used up day by day, such as life support. Time stops when it runs out."""

    name: str  # such as "the life support"
    remedy: Callable[[Campaign], str]  # says how to make it last, in a way that works where the ship is
    days_left: Callable[[Campaign], int | None]  # None while none is used
    use: Callable[[Campaign, int], tuple[Campaign, int]]  # uses some days' worth; also returns the shortfall
    report_shortfall: Callable[[Campaign, Scene, int], None]


@dataclass(frozen=True, eq=False, kw_only=True)
class Hooks:
    """List what happens by itself, which a rule sets off without knowing the subjects that take part."""

    situations: tuple[Situation, ...] = ()
    events: tuple[Event, ...] = ()  # those of one day happen in this order
    supplies: tuple[Supply, ...] = ()
    on_arrival: tuple[Rule, ...] = ()  # run when the ship has come to a world
    on_departure: tuple[Rule, ...] = ()  # run as the ship leaves, when it is too late to refuse
    after_unloading: tuple[Rule, ...] = ()  # run when a user has taken a lot or passengers off the books
    after_customs: tuple[Rule, ...] = ()  # run when an inspection is over
    after_free_weeks: tuple[Callable[[Campaign, Scene, int], Campaign], ...] = ()  # in jump, or of one wait
    after_any_change: tuple[Rule, ...] = ()  # run last, to follow up whatever any rule has done
    # These state the money that those rules may move, for the terms of the action that sets them off.
    sums_of_a_jump: tuple[Callable[[Campaign, int | None, int], Sequence[Sum]], ...] = ()  # given where and when
    sums_after_unloading: tuple[Callable[[Campaign], Sequence[Sum]], ...] = ()
    sums_after_customs: tuple[Callable[[Campaign, Sequence[Lot]], Sequence[Sum]], ...] = ()  # given the lots to land

    def due_on_arrival(self, game: Campaign, to: int | None, day: int) -> tuple[Sum, ...]:
        """List the money that may move as the ship leaves, and arrives on a day at a world or else in deep space."""
        return tuple(each for state in self.sums_of_a_jump for each in state(game, to, day))

    def due_after_unloading(self, game: Campaign) -> tuple[Sum, ...]:
        """List the money that moves now that some cargo or passengers are off the books."""
        return tuple(each for state in self.sums_after_unloading for each in state(game))

    def due_after_customs(self, game: Campaign, lots: Sequence[Lot]) -> tuple[Sum, ...]:
        """List the money that moves if these lots land."""
        return tuple(each for state in self.sums_after_customs for each in state(game, lots))
