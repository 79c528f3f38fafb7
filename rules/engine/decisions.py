"""Define decisions: situations that wait for a tap, such as an officer who will hear an offer.

Each kind of decision says when it is open and what it asks. Its answers are actions; see `actions.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from rules.basics.records import replace
from rules.engine.scene import Scene
from rules.engine.steps import Line
from rules.state.campaign import Campaign, StoredQuestion
from rules.state.people import Person


@dataclass(frozen=True)
class Prompt:
    """Hold what a card says about a decision, apart from the prospect of each answer."""

    heading: str
    decider: Person | None = None  # who is pinged and waited for
    notes: Sequence[str] = ()
    about: str = ""  # a name that tells its buttons apart from those of other decisions on the same card
    shared: Sequence[Line] = ()  # lines that each give the prospects of several answers
    others: Sequence[Person] = ()  # who else is pinged, since some answers are for them alone
    lead: str = ""  # sets the scene, between the heading and the answers
    reminder: str = ""  # says what is asked on a card that did not ask it, if the heading does not
    topic: str = ""  # ends the labels of its buttons there


@dataclass(frozen=True)
class Decision(ABC):
    """Represent one open decision. It holds what it is about, so a card can show just those that an action changed."""

    opened: int  # the log position that opened it

    waits: ClassVar[bool] = True  # the game waits for an answer, so the home card shows it
    risks_the_ship: ClassVar[bool] = False  # so the other players can agree or object on its card
    is_live: ClassVar[bool] = False  # its card is one message, which each of its answers edits
    most_buttons: ClassVar[int] = 4  # which makes six with Why and Home. Its other answers go in a select

    @classmethod
    @abstractmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        """List the decisions of this kind that are open."""

    @abstractmethod
    def prompt(self, game: Campaign) -> Prompt:
        """Say what is asked, and of whom."""

    def is_news_at(self, position: int) -> bool:
        """Tell whether the action at this log position should show it in a new message, which pings its deciders."""
        return self.waits or self.risks_the_ship

    @property
    def token(self) -> str:
        """Return the text that ends its buttons' ids. They work for as long as a decision with this token is open."""
        return str(self.opened)


@dataclass(frozen=True)
class Question(Decision):
    """Represent a decision that the rest of the state does not show, so it is stored from `ask` until answered."""

    question: StoredQuestion

    kind: ClassVar[str]  # its name in stored campaigns, so it must never change

    @classmethod
    def ask(cls, game: Campaign, scene: Scene, about: str = "") -> Campaign:
        """Open a question of this kind. `about` is any text that its answers will need."""
        number = 1 + sum(question.opened == scene.position for question in game.questions)
        return replace(game, questions=(*game.questions, StoredQuestion(cls.kind, scene.position, number, about)))

    @classmethod
    def withdraw(cls, game: Campaign) -> Campaign:
        """Close every question of this kind."""
        return replace(game, questions=tuple(question for question in game.questions if question.kind != cls.kind))

    @classmethod
    def open_in(cls, game: Campaign) -> Sequence[Self]:
        return [cls(question.opened, question) for question in game.questions if question.kind == cls.kind]

    @property
    def token(self) -> str:
        return f"{self.opened}.{self.question.number}"

    def close(self, game: Campaign) -> Campaign:
        """Remove this question from the campaign's open questions."""
        return replace(game, questions=tuple(question for question in game.questions if question != self.question))


def opened_at(token: str) -> int:
    """Return the log position at which the decision with this token was opened."""
    return int(token.partition(".")[0])
