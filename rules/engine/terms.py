"""Define terms: what an action costs, gives or risks, as a small frozen record of ids and numbers.

A card is drawn from the record, its control carries the record's stamp, and the rule acts on the record. So rewording a
card stales no button, and no money moves that the card did not show.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cache
from hashlib import blake2b
from typing import Any, ClassVar

from rules.dice.throws import Throw
from rules.engine.rights import Right
from rules.engine.scene import Rule, Scene
from rules.engine.steps import Line
from rules.engine.sums import Sum, unstated
from rules.state.campaign import Campaign
from rules.state.people import Person

_JSON = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)
FREE = _JSON.encode({"money": [], "sums": []})  # the record of whatever costs, gives and risks nothing


@dataclass(frozen=True)
class Terms(ABC):
    """State what one action would cost, give or risk. Its fields make its stamp, so they hold no words.

    A field with `compare=False` is left out of the stamp, such as a name to show or a world to act on.

    A *plan* is a function `(campaign, scene, ...) -> terms`. It throws no dice, and refuses what cannot be done.
    """

    lists_options: ClassVar[bool] = True  # a request's card lists the options that were typed, as well as `details`

    @abstractmethod
    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        """Do what these terms say."""

    def require(self, game: Campaign, scene: Scene) -> None:  # noqa: B027 (most plans make all their own checks)
        """Refuse if the terms cannot be met just now. An answer to a decision is still shown, with its price."""

    def right(self, game: Campaign) -> Right | None:
        """Return a stricter right than the command's, if only the plan can tell that it is needed."""
        return None

    @property
    def is_slow(self) -> bool:
        """Tell whether carrying it out takes so long that other channels must be served meanwhile."""
        return False

    def sums(self) -> Sequence[Sum]:
        """List all the money that the action may move. It is a fault in Purser for it to move more."""
        return ()

    def label(self, game: Campaign) -> str:
        """Return a label for its button in place of the action's own, if it has one."""
        return ""

    def prospect(self, game: Campaign) -> str:
        """Give its odds, price and stakes on one line, for beside its button."""
        return ""

    def details(self, game: Campaign) -> Sequence[Line]:
        """Describe it in full, apart from its sums, for someone who is asked to approve it."""
        return [Line(prospect)] if (prospect := self.prospect(game)) else []

    def earlier_throws(self) -> Sequence[Throw]:
        """List any dice that were thrown in private and led to these terms. A request keeps them behind Why."""
        return ()

    def deed(self, game: Campaign) -> str:
        """Say what it does, to follow "Dov asks". Without this, the command's description says it."""
        return ""

    @property
    def record(self) -> str:
        """Return the terms as JSON, which is how a request keeps them in the log."""
        return _JSON.encode(figures(self) | {"sums": figures(self.sums())})


@dataclass(frozen=True)
class Plain(Terms):
    """Stand for a rule whose stakes never vary, apart from any sums of money that are given."""

    rule: Rule = field(compare=False)
    money: tuple[Sum, ...] = ()
    stakes: str = field(default="", compare=False)

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        return self.rule(game, scene)

    def prospect(self, game: Campaign) -> str:
        return self.stakes

    def sums(self) -> Sequence[Sum]:
        return self.money

    @property
    def record(self) -> str:
        return super().record if self.money else FREE


@dataclass(frozen=True)
class Repost(Terms):
    """Stand for an action that turns out only to show something again, and so needs no approval."""

    title: str = field(compare=False)
    decision: int | None = None  # the log position of an open decision to show

    def carry_out(self, game: Campaign, scene: Scene) -> Campaign:
        scene.repost(self.title, self.decision)
        return game


def figures(value: Any) -> Any:
    """Reduce a value to what its stamp covers, in a form that JSON can hold. No user's name or id is kept."""
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, (tuple, list)):
        return list(map(figures, value))
    if isinstance(value, Person):
        return "a user"
    if hasattr(value, "__dataclass_fields__"):
        return {name: figures(getattr(value, name)) for name in _stamped_fields(value.__class__)}
    if isinstance(value, float):
        return int(value) if value.is_integer() else value  # since saving a campaign can turn 5 into 5.0
    if isinstance(value, dict):
        return {key: figures(each) for key, each in value.items()}
    if isinstance(value, Fraction):
        return str(value)
    raise TypeError(f"Terms cannot state a {type(value).__name__}. Give its field `compare=False`.")


@cache
def _stamped_fields(kind: type) -> list[str]:
    return [each.name for each in fields(kind) if each.compare]


Differences = dict[str, tuple[Any, Any]]


def differences(old: Any, new: Any) -> Differences:
    """Return the old and the new value of each field in which two records of one kind differ."""
    pairs = {each.name: (getattr(old, each.name), getattr(new, each.name)) for each in fields(old)}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def stamp_of(*stated: object) -> str:
    """Return a short hash of some terms' record, or of the figures that a form quotes."""
    return blake2b(repr(stated).encode(), digest_size=4).hexdigest()


def act_on(terms: Terms, game: Campaign, scene: Scene) -> Campaign:
    """Carry out terms. Raise RuntimeError, so that nothing is saved, if that moves money which they did not state."""
    after = terms.carry_out(game, scene)
    by_the_clock = set(map(id, scene.by_the_clock))
    own = [posting for posting in scene.postings if id(posting) not in by_the_clock]
    if own and (excess := unstated(own, terms.sums())):
        raise RuntimeError(f"{type(terms).__name__} moved money that its sums did not state: {dict(excess)}")
    return after
