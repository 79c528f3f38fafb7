"""Define a rulebook, which lists what one subject adds to the game. `campaign/rulebook.py` joins them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

from rules.basics.records import remembered
from rules.engine import situations
from rules.engine.actions import AnyAction, AnyTap
from rules.engine.decisions import Decision, Question
from rules.engine.reports import Moment
from rules.engine.scene import Hooks
from rules.engine.tables import AnyTable
from rules.state.campaign import Campaign
from rules.state.people import Person


@dataclass(frozen=True)
class HouseRule:
    """Describe something that `/campaign rule` sets."""

    name: str  # stored with campaigns, so it must never change
    says: str  # completes "It decides"
    values: tuple[str, ...] = ("on", "off")  # the default first
    why: str = ""


@dataclass(frozen=True, eq=False)
class Rulebook(Hooks):
    """List a subject's actions and decisions, beside its hooks."""

    actions: tuple[AnyAction, ...] = ()  # a decision shows its answers in this order
    decisions: tuple[type[Decision], ...] = ()  # a card shows them in this order
    tables: tuple[AnyTable, ...] = ()  # that serve every edition, and that a referee can replace
    switch: HouseRule | None = None  # lets a referee switch the whole subject off

    @classmethod
    def joining(cls, subjects: Sequence["Rulebook"]) -> "Rulebook":
        """Make one rulebook of several, in their order."""
        names = [each.name for each in fields(cls) if each.name != "switch"]
        lists = {name: tuple(entry for subject in subjects for entry in getattr(subject, name)) for name in names}
        return cls(**lists, switch=None)

    def open_decisions(self, game: Campaign) -> Sequence[Decision]:
        """List the open decisions of every kind."""
        return _open_decisions(game, self)

    def left_to(self, game: Campaign, user: Person) -> list[Decision]:
        """List a user's own decisions that the game does not wait for, such as called checks, newest first."""
        others = [each for each in reversed(self.open_decisions(game)) if not each.waits]
        return [each for each in others if (decider := each.prompt(game).decider) and decider.id == user.id]

    def holds_up(self, game: Campaign) -> bool:
        """Tell whether the campaign is in a situation, which puts a stop to the usual steps of a port call."""
        return bool(situations.holding_up(game, self.situations))

    @remembered
    def with_key(self, key: str) -> Sequence[AnyAction]:
        """List the actions whose buttons have this key."""
        return [action for action in self.actions if action.key == key]

    def answers_to(self, decision: Decision) -> list[AnyAction]:
        """List the actions that can answer a decision."""
        return [action for action in self.actions if action.decision and isinstance(decision, action.decision)]

    def taps_for(self, game: Campaign, decision: Decision) -> list[AnyTap]:
        """List every tap that would answer a decision."""
        return [tap for action in self.answers_to(decision) for tap in action.taps(game, decision)]

    @cached_property
    def decisions_but_questions(self) -> list[type[Decision]]:
        """List the kinds of decision that can be open while no question is stored."""
        return [kind for kind in self.decisions if not issubclass(kind, Question)]

    @cached_property
    def port_actions(self) -> list[AnyAction]:
        """List the steps of a port call, which answer no decision, with the most prominent first."""
        steps = [action for action in self.actions if not (action.decision or action.lasting)]
        return sorted(steps, key=lambda action: -action.prominence)

    @remembered
    def offered_at(self, *moments: Moment) -> Sequence[AnyAction]:
        """List the steps that are offered at any of these moments, with the most prominent first."""
        return [action for action in self.port_actions if any(moment in action.offered_at for moment in moments)]


@remembered
def _open_decisions(game: Campaign, rulebook: Rulebook) -> Sequence[Decision]:
    kinds = rulebook.decisions if game.questions else rulebook.decisions_but_questions
    return [decision for kind in kinds for decision in kind.open_in(game)]
