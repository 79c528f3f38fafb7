"""Whatever waits for a tap. Each kind declares its options and their answers in one class, beside its rule.

The kinds are listed in campaign/rulebook.py.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, Self

from rules.core.controls import Answer, Field, Item, Style, Viewer
from rules.core.refusal import Refusal
from rules.core.rights import Right
from rules.core.scene import Rulebook, Scene
from rules.core.state.campaign import Campaign, StoredQuestion
from rules.core.state.people import Person
from rules.core.steps import Line


class Stale(Refusal):
    """The choice that a button belongs to is no longer open."""


@dataclass(frozen=True)
class Option:
    key: str  # as in `press bribe:1`
    label: str
    answer: Callable[[Campaign, Scene, Answer], Campaign]
    prospect: str = ""  # its odds, price and stakes
    style: Style = "plain"
    offered: bool = True  # if not, it still answers the button of an earlier card
    items: tuple[Item, ...] = ()  # makes it a select
    form: tuple[Field, ...] = ()  # makes it open a form first
    world: int | None = None  # one that its answer needs, since worlds are stored apart from the state
    needs_worlds: bool = False  # those within one jump, to be offered and to be answered
    follows: str = ""  # the key of the option that it is shown beside
    merits: tuple[Fraction | int, ...] = ()  # more of each is better; for comparing it with the others
    token: str | None = None  # where it is not its choice's first
    terms: str | None = None  # all that its card promises, in place of its prospect and its rehearsed effects


@dataclass(frozen=True)
class Prompt:
    heading: str
    options: Sequence[Option]
    decider: Person | None = None
    notes: Sequence[str] = ()
    about: str = ""  # tells its buttons from those of other choices on one card
    shared: Sequence[Line] = ()  # each gives the prospects of several options

    def is_outdone(self, option: Option) -> bool:
        """Another on offer is at least as good in every way, and better in one."""
        return bool(option.merits) and any(
            other.merits != option.merits and all(a >= b for a, b in zip(other.merits, option.merits, strict=True))
            for other in self.options
            if other.offered and other.merits
        )


@dataclass(frozen=True)
class Decision(ABC):
    """One open choice. It holds what it is about, so a card can show just those that an action changed."""

    opened: int  # the log position that opened it

    rights: ClassVar[Mapping[str, Right]]  # by each option's key, up to any colon
    route: ClassVar[str] = "choice"  # the start of its buttons' ids
    waits: ClassVar[bool] = True  # for someone to decide, and so `/status` shows it
    on_request: ClassVar[bool] = False  # only the options that a rule suggests are shown
    holds_clock: ClassVar[bool] = False
    stale: ClassVar[str] = "That choice is no longer open. `/status` shows the ones that are."

    @classmethod
    @abstractmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]: ...

    @abstractmethod
    def prompt(self, game: Campaign) -> Prompt: ...

    @property
    def tokens(self) -> tuple[str, ...]:
        """What its buttons' ids end in. A button works exactly while a choice with its token is open."""
        return (str(self.opened),)

    def owns(self, token: str) -> bool:
        return token in self.tokens

    def offers(self, game: Campaign, options: Sequence[Option], viewer: Viewer) -> Sequence[Option]:
        """What a card shows of the `options` that were suggested, for a choice that is `on_request`."""
        return options

    def right_to(self, option: Option) -> Right:
        return self.rights[option.key.partition(":")[0]]

    def token_of(self, option: Option) -> str:
        return option.token or self.tokens[0]

    def require_clock_free(self, scene: Scene, force: bool) -> None:  # noqa: B027 (most choices let time pass)
        """For a kind that `holds_clock`: refuses if time may not pass while this is open."""


@dataclass(frozen=True)
class Question(Decision):
    """A choice with no state of its own: it is stored as a StoredQuestion, from `ask` until it is answered."""

    question: StoredQuestion

    kind: ClassVar[str]

    @classmethod
    def ask(cls, game: Campaign, scene: Scene, about: str = "") -> Campaign:
        number = 1 + sum(question.opened == scene.position for question in game.questions)
        return replace(game, questions=(*game.questions, StoredQuestion(cls.kind, scene.position, number, about)))

    @classmethod
    def withdraw(cls, game: Campaign) -> Campaign:
        """Closes all of this kind."""
        return replace(game, questions=tuple(question for question in game.questions if question.kind != cls.kind))

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        return [cls(question.opened, question) for question in game.questions if question.kind == cls.kind]

    @property
    def tokens(self) -> tuple[str, ...]:
        return (f"{self.opened}.{self.question.number}",)

    def close(self, game: Campaign) -> Campaign:
        return replace(game, questions=tuple(question for question in game.questions if question != self.question))


def open_decisions(game: Campaign, rulebook: Rulebook) -> list[Decision]:
    return [choice for kind in rulebook.decisions for choice in kind.open_in(game)]


def put_to_the_table(game: Campaign, rulebook: Rulebook) -> list[Decision]:
    """The open ones that are shown unasked."""
    return [choice for kind in rulebook.decisions if not kind.on_request for choice in kind.open_in(game)]


def require_clock_free(game: Campaign, scene: Scene, force: bool = False) -> None:
    for kind in scene.rulebook.decisions:
        for choice in kind.open_in(game) if kind.holds_clock else ():
            choice.require_clock_free(scene, force)


def find(game: Campaign, rulebook: Rulebook, route: str, token: str, key: str) -> tuple[Decision, Option]:
    """The option that a button's id stands for."""
    for choice in open_decisions(game, rulebook):
        if choice.route == route and choice.owns(token):
            for option in choice.prompt(game).options:
                if option.key == key and choice.token_of(option) == token:
                    return choice, option
    raise Stale(next(kind.stale for kind in rulebook.decisions if kind.route == route), code="choice_closed")


def opened_at(token: str) -> int:
    return int(token.partition(".")[0])


def answer(game: Campaign, scene: Scene, choice: Decision, option: Option, given: Answer) -> Campaign:
    if option.items and not (given.values and set(given.values) <= {item.value for item in option.items}):
        raise Refusal("That is no longer on offer. `/status` shows what is.", code="no_longer_offered")
    scene.answers, scene.offer = choice.opened, option.prospect if option.terms is None else option.terms
    return option.answer(choice.close(game) if isinstance(choice, Question) else game, scene, given)
