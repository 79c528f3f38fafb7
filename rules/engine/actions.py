"""Define actions, the things that a user can tap. Each is declared once, and other code refers to that object.

An action answers an open decision, is a step of a port call, or is `lasting`. Its subject's rulebook lists it.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import wraps
from typing import Any, Generic, TypeVar

from rules.basics.records import Remembers, quick, remembered
from rules.basics.refusal import Refusal
from rules.engine.controls import Answer, Field, Item, Style, Viewer
from rules.engine.decisions import Decision, Question
from rules.engine.reports import Moment
from rules.engine.rights import Right
from rules.engine.scene import Scene
from rules.engine.sums import Sum
from rules.engine.terms import Plain, Terms, act_on
from rules.state.campaign import Campaign
from rules.state.world import World

# What an action is about: the decision that it answers or, for a step of a port call, the Viewer.
About = TypeVar("About")


@quick
class Control(Remembers):
    """Describe how an action looks on one card: as a button, a select, or a button that opens a form."""

    label: str = ""  # replaces the action's own label, if given
    prospect: str = ""  # the stakes of a `plain` action, or of a form, in words
    style: Style = "plain"
    shown: bool = True  # if False, new cards leave it out, but it still works on earlier cards
    items: tuple[Item, ...] = ()  # the lines of a select
    form: tuple[Field, ...] = ()  # the boxes of a form
    variant: int | None = None  # tells apart several controls of one action, as in `press bribe:2`
    world: int | None = None  # the id of a world that the action needs, since worlds are stored apart from the state
    merits: tuple[Fraction | int, ...] = ()  # scores to compare with the other controls' scores; higher is better
    token: str | None = None  # ends the button's id, in place of the token of its decision, subject or visit
    quoted: tuple[int | str | None, ...] = ()  # the figures that its form states, such as the price of one unit

    @property
    @remembered
    def by_value(self) -> dict[str, Item]:
        return {item.value: item for item in reversed(self.items)}

    @classmethod
    def select(cls, items: Sequence[Item], shown: bool = True) -> "Control":
        """Make a select, which is hidden if none of its lines is shown."""
        return cls(items=tuple(items), shown=shown and any(item.shown for item in items))


def always(control: Control) -> Callable[[Campaign, Any], list[Control]]:
    """Return a `controls` function that gives this one control, whatever the state."""
    return lambda game, about: [control]


def plain(
    rule: "Callable[[Campaign, Scene, Tap[About]], Campaign]", *sums: Sum
) -> "Callable[[Campaign, Scene, Tap[About]], Terms]":
    """Make the plan for a rule whose stakes never vary. `sums` are all the money that it may move."""

    @wraps(rule)
    def plan(game: Campaign, scene: Scene, tap: Tap[About]) -> Terms:
        return Plain(lambda game, scene: rule(game, scene, tap), sums, tap.control.prospect)

    return plan


@dataclass(frozen=True, eq=False)
class Action(Generic[About]):
    """Declare one thing that a user can do. The first line of the docstring of `plan` describes it in the manual."""

    key: str  # part of its buttons' ids, so it must never change; `press` and `pick` take it too
    label: str
    right: Right  # who may do it, by a tap or by the command that shares this declaration
    plan: "Callable[[Campaign, Scene, Tap[About]], Terms]"
    controls: Callable[[Campaign, About], Sequence[Control]] = always(Control())  # when and how it is offered
    decision: type[About] | None = None  # the kind of decision that it answers; None for a step of a port call
    offered_at: tuple[Moment, ...] = ("arrival", "in port")  # for a step of a port call
    prominence: int = 0  # of such a step: a card shows the highest first, and only a few
    command: str = ""  # such as "books pay": adds a slash command, with no options, that does the same
    needs_worlds: bool = False  # its controls list the worlds within one jump, which takes a query
    needs_region: bool = False  # carrying it out needs the worlds within two jumps, as `Tap.region`
    keeps_dice: bool = True  # its dice stay readable in the channel, where a later tap would otherwise replace them
    lasting: bool = False  # it is on a subject's own card, such as a sheet, and its control outlives the port call
    # A line of its select opens the form of that action's control whose token is the line's value. `plan` then serves
    # only to refuse a line that cannot work.
    opens: "AnyAction | None" = None

    @property
    def description(self) -> str:
        """Return the line that describes this action in the manual."""
        return (inspect.getdoc(self.plan) or self.label).partition("\n")[0]

    def taps(self, game: Campaign, about: About) -> "list[Tap[About]]":
        """List the taps that are possible in this state, including those on controls that only earlier cards show."""
        if isinstance(about, Decision):
            usual = about.token
        else:
            usual = about.about if self.lasting and isinstance(about, Viewer) else str(game.visit.opened)
        return [Tap(self, about, control, control.token or usual) for control in self.controls(game, about)]


@quick
class Tap(Generic[About]):
    """Describe one use of a control, either as a card offers it or, with `answer` filled in, as a user made it."""

    action: Action[About]
    about: About
    control: Control
    token: str  # ends its button's id. A button works for as long as a tap with its key and token is possible
    answer: Answer = Answer()
    world: World | None = None  # the one that the control names, or that was typed in its form
    navy_base: World | None = None  # the closest naval base, in case a decision ends in a naval arrest
    region: Sequence[World] = ()

    @property
    def key(self) -> str:
        """Return the action's key, with the control's variant if it has one, as in `bribe:2`."""
        return self.action.key if self.control.variant is None else f"{self.action.key}:{self.control.variant}"

    @property
    def label(self) -> str:
        return self.control.label or self.action.label

    @property
    def picked(self) -> Item | None:
        """Return the line that the user picked in the select, or None if no such line is on offer."""
        return self.control.by_value.get(self.answer.values[0]) if self.answer.values else None

    def require_pick(self) -> Item:
        """Return the line that the user picked, or refuse if it is no longer on offer."""
        if item := self.picked:
            return item
        raise Refusal("That is no longer on offer. `/status` shows what is.", code="no_longer_offered")

    def require_world(self) -> World:
        """Return the world that the control names, or refuse if it has been removed."""
        if self.world:
            return self.world
        raise Refusal("That world is gone. `/world list` shows those that there are.", code="world_gone")

    def with_pick(self, item: Item) -> "Tap[About]":
        """Return this tap as if the user had picked `item` in its select."""
        return Tap(self.action, self.about, self.control, self.token, Answer((item.value,)), self.world, self.navy_base)

    def terms(self, game: Campaign, scene: Scene) -> Terms:
        """Plan the action, and return its terms."""
        if self.answer.values:
            self.require_pick()
        return self.action.plan(game, scene, self)

    def carry_out(self, terms: Terms, game: Campaign, scene: Scene) -> Campaign:
        """Act on the tap's terms, first closing any question that it answers."""
        return act_on(terms, self.about.close(game) if isinstance(self.about, Question) else game, scene)


AnyAction = Action[Any]
AnyTap = Tap[Any]
