"""Define the rulebook, which lists what each subject adds to the game. `campaign/rulebook.py` fills it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields

from rules.engine import situations
from rules.engine.actions import AnyAction, AnyTap
from rules.engine.clock import Event, Supply
from rules.engine.decisions import Decision
from rules.engine.scene import Rule
from rules.engine.situations import Situation
from rules.engine.terms import Sum
from rules.state.campaign import Campaign
from rules.state.vessel import Lot


@dataclass(frozen=True)
class Rulebook:
    """List the game's actions, decisions, situations, events and supplies, and the rules that run automatically."""

    actions: tuple[AnyAction, ...] = ()  # a card shows their controls in this order
    decisions: tuple[type[Decision], ...] = ()  # a card shows them in this order
    situations: tuple[Situation, ...] = ()
    events: tuple[Event, ...] = ()  # those of one day happen in this order
    supplies: tuple[Supply, ...] = ()
    on_arrival: tuple[Rule, ...] = ()  # run when the ship has come to a world
    on_departure: tuple[Rule, ...] = ()  # run as the ship leaves, when it is too late to refuse
    after_unloading: tuple[Rule, ...] = ()  # run when a user has taken a lot or passengers off the books
    after_customs: tuple[Rule, ...] = ()  # run when an inspection is over
    # These state the money that those rules may move, for the terms of the action that sets them off.
    sums_of_a_jump: tuple[Callable[[Campaign, int | None, int], Sequence[Sum]], ...] = ()  # given where and when
    sums_after_unloading: tuple[Callable[[Campaign], Sequence[Sum]], ...] = ()
    sums_after_customs: tuple[Callable[[Campaign, Sequence[Lot]], Sequence[Sum]], ...] = ()  # given the lots to land

    def plus(self, *others: "Rulebook") -> "Rulebook":
        """Return this rulebook with the entries of others, such as a house rule's, after its own."""
        books = (self, *others)
        lists = {each.name: [entry for book in books for entry in getattr(book, each.name)] for each in fields(self)}
        return Rulebook(**{name: tuple(entries) for name, entries in lists.items()})

    def open_decisions(self, game: Campaign) -> list[Decision]:
        """List the open decisions of every kind."""
        return [decision for kind in self.decisions for decision in kind.open_in(game)]

    def holds_up(self, game: Campaign) -> bool:
        """Tell whether the campaign is in a situation, which puts a stop to the usual steps of a port call."""
        return bool(situations.open_in(game, self.situations))

    def due_on_arrival(self, game: Campaign, to: int | None, day: int) -> tuple[Sum, ...]:
        """List the money that may move as the ship leaves, and arrives on a day at a world or else in deep space."""
        return tuple(each for state in self.sums_of_a_jump for each in state(game, to, day))

    def due_after_unloading(self, game: Campaign) -> tuple[Sum, ...]:
        """List the money that moves now that some cargo or passengers are off the books."""
        return tuple(each for state in self.sums_after_unloading for each in state(game))

    def due_after_customs(self, game: Campaign, lots: Sequence[Lot]) -> tuple[Sum, ...]:
        """List the money that moves if these lots land."""
        return tuple(each for state in self.sums_after_customs for each in state(game, lots))

    def answers_to(self, decision: Decision) -> list[AnyAction]:
        """List the actions that can answer a decision."""
        return [action for action in self.actions if action.decision and isinstance(decision, action.decision)]

    def taps_for(self, game: Campaign, decision: Decision) -> list[AnyTap]:
        """List every tap that would answer a decision."""
        return [tap for action in self.answers_to(decision) for tap in action.taps(game, decision)]

    @property
    def port_actions(self) -> list[AnyAction]:
        """List the actions that are steps of a port call, and so answer no decision."""
        return [action for action in self.actions if not (action.decision or action.lasting)]
