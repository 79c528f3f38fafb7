"""A reply, as data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.cards.controls import Button, Form
from bot.storage.slow_play import Posted
from rules.core import formatting
from rules.core.refusal import Refusal
from rules.core.state.campaign import Campaign
from rules.core.state.people import Person
from rules.core.steps import NEXT, Line, Step, Throw, Tone

BUTTONS_A_CARD = 15  # of choices, which leaves Discord two of its five rows
ROWS, A_ROW, ITEMS = 5, 5, 25  # Discord's: rows of controls, buttons in a row and lines in a select
DECISION = "decision"


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str | None = None  # a picture has it, and is shown in the card


@dataclass(frozen=True)
class Upkeep:
    """What a card means for the earlier messages of its campaign."""

    saved: bool = False
    settles: bool = False  # a choice, a request or a visit may have ended
    home: bool = False
    pin: bool | None = None  # keep this card pinned and up to date, or stop that
    reminds: bool = False  # the reminders' setting has changed
    claims: tuple[tuple[int, int], ...] = ()  # the position and stage of each reminder or nudge that it carries
    abandons: tuple[Posted, ...] = ()  # the cards of a campaign that is gone
    unpins: Posted | None = None  # and its pinned one
    campaign: int = 0  # this and the rest are filled in by the dispatcher
    has_pin: bool = False


@dataclass(frozen=True)
class Card:
    title: str
    steps: Sequence[Step] = ()
    tone: Tone = "plain"
    buttons: Sequence[Button] = ()
    files: Sequence[File] = ()
    footer: str = ""
    ping: Sequence[Person] = ()
    form: Form | None = None
    private: bool = False
    refusal: str | None = None  # the code of the cause, if the action was refused
    throws: Sequence[Throw] = ()  # all that the action made, including any that the card folds away
    notice: "Card | None" = None  # for the whole channel, after a private card
    turns_page: bool = False  # takes the place of the card whose button was pressed
    upkeep: Upkeep = Upkeep()

    @property
    def refused(self) -> bool:
        return self.refusal is not None

    @property
    def holds(self) -> set[str]:
        """What must end before it loses its buttons: the decisions that it shows, or else its other controls."""
        held = {button.holds for button in self.buttons if button.holds}
        return {key for key in held if key.startswith(DECISION)} or held

    @property
    def has_room(self) -> bool:
        """Whether Discord can show all its controls."""
        selects = sum(bool(each.items) for each in self.buttons) + any(each.tucked for each in self.buttons)
        return sum(not each.items and not each.tucked for each in self.buttons) <= A_ROW * (ROWS - selects)

    def offering(self, *buttons: Button) -> "Card":
        return replace(self, buttons=(*self.buttons, *buttons)) if buttons else self

    def plus(self, *steps: Step) -> "Card":
        return replace(self, steps=(*self.steps, *steps))


def decides(holds: Iterable[str]) -> bool:
    return any(key.startswith(DECISION) for key in holds)


def refusal(reason: Refusal, title: str = "Nothing changed") -> Card:
    return Card(title, [Line(str(reason))], "warning", private=True, refusal=reason.code)


def next_step(text: str) -> Line:
    return Line(text, NEXT)


def without_next_steps(card: Card) -> Card:
    steps = [step for step in card.steps if not (isinstance(step, Line) and step.label == NEXT)]
    return replace(card, steps=steps, buttons=())


def footer_of(game: Campaign, *more: str) -> str:
    return " · ".join(filter(None, (game.name, formatting.date(game.day), *more)))


def form_card(title: str, form: Form) -> Card:
    """Make a reply that opens a form. Discord shows only the form, and the terminal lists its boxes."""
    steps = [
        Line(" ".join([field.label, *(f"· {item.label}" for item in field.items)]), field.name) for field in form.fields
    ]
    return Card(title, steps, form=form, private=True)
