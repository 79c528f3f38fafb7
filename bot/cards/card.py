"""Define the card, which is a reply as plain data, and the helpers that most cards share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.cards.controls import Button, Form
from bot.storage.slow_play import Posted
from rules.basics import formatting
from rules.basics.records import Remembers, quick, remembered, replace
from rules.basics.refusal import Refusal
from rules.dice.throws import Throw
from rules.engine.controls import SELECT_LINES, Item
from rules.engine.steps import NEXT, Line, Step, Tone
from rules.state.campaign import Campaign
from rules.state.people import Person

ROWS, A_ROW, ITEMS = 5, 5, SELECT_LINES  # Discord's limits: rows of controls, buttons in a row and lines in a select
DECISION = "decision"  # starts the `Button.holds` of anything that the game waits for
LATEST = "Latest"  # labels the line of a home card that is the first to give way
HOME = "home"  # starts the `Button.holds` of a home card
# What may become of a card's message. A later tap may edit a passing card into another. One with dice or an arrival is
# kept as it is. News is kept too, and always gets a message of its own, since an edit notifies nobody.
# A live card, such as that of a fight, is edited by each tap, and gets a new message only to ping.
Standing = Literal["passing", "kept", "news", "live"]


@dataclass(frozen=True)
class File:
    """Hold a file that is attached to a card."""

    name: str
    data: bytes
    alt: str | None = None  # a picture's description; a file that has one is shown inside the card


@quick
class Upkeep:
    """Tell Discord's front end what to do about a campaign's pin, reminders and earlier cards after a reply."""

    saved: bool = False  # the campaign has changed, so its pinned card is out of date
    settles: bool = False  # a decision, a request or a visit may have ended
    left_port: bool = False  # the ship has jumped, which ends the port card
    home: bool = False  # this is a home card
    pin: bool | None = None  # True keeps this card pinned and up to date, and False stops that
    reminds: bool = False  # reminders have just been switched on, or given new hours
    claims: tuple[tuple[int, int], ...] = ()  # the log position and stage of each reminder or nudge on the card
    abandons: tuple[Posted, ...] = ()  # the cards of a campaign that is gone, to lose their buttons
    unpins: Posted | None = None  # that campaign's pinned card
    campaign: int = 0  # the campaign's id, filled in by the dispatcher
    has_pin: bool = False  # the campaign has a pinned card; filled in by the dispatcher


@quick
class Block:
    """Hold some lines together with the controls that they describe, such as a decision and its answers.

    A card is paged and trimmed by whole blocks, so no control is shown without its words.
    """

    steps: Sequence[Step]
    controls: Sequence[Button] = ()


Part = Step | Block


@quick
class Card(Remembers):
    """Hold one reply: its text, its controls, its files and who sees it."""

    title: str
    body: Sequence[Part] = ()  # lines, headings, throws and gauges, some of them in blocks
    tone: Tone = "plain"  # sets the colour
    buttons: Sequence[Button] = ()  # the controls that need no words but their labels, such as Home
    files: Sequence[File] = ()
    footer: str = ""
    ping: Sequence[Person] = ()
    form: Form | None = None  # a form to open in place of the card
    private: bool = False  # only the caller sees it
    refusal: str | None = None  # the code of the cause, if the action was refused
    throws: Sequence[Throw] = ()  # all that the action made, including any that the card folds away
    notice: "Card | None" = None  # a second card for the whole channel, after a private one
    turns_page: bool = False  # takes the place of the card whose button was pressed
    standing: Standing = "passing"
    position: int = 0  # of the log entry that it tells, if any
    is_view: bool = False  # making it changed nothing, so it can be made again
    again: str = ""  # for a view: its command or button, in a form that fits a button's id
    subject: Mapping[str, str] = field(default_factory=dict)  # options that make a view the same for anyone
    in_port: bool = False  # a home card whose steps of the port call can go behind In port, to make room
    page: int = 0  # which part of a view is wanted, if it is too tall for a phone
    upkeep: Upkeep = Upkeep()

    @property
    @remembered
    def steps(self) -> list[Step]:
        """List all the card's lines, including those of its blocks."""
        return [step for part in self.body for step in (part.steps if isinstance(part, Block) else [part])]

    @property
    @remembered
    def controls(self) -> list[Button]:
        """List all the card's controls, with those of its blocks first."""
        return [*(each for part in self.body if isinstance(part, Block) for each in part.controls), *self.buttons]

    @property
    def refused(self) -> bool:
        return self.refusal is not None

    @property
    def may_be_replaced(self) -> bool:
        """Tell whether a tap on one of the card's controls may edit its message into another card."""
        return self.standing in ("passing", "live") and not (self.private or self.is_view) and bool(self.controls)

    @property
    @remembered
    def holds(self) -> set[str]:
        """Return the keys of what keeps the card's buttons in use: its decisions, or else what its controls hold."""
        held = {button.holds for button in self.controls if button.holds}
        decisions = {key for key in held if key.startswith(DECISION)}
        return decisions | {key for key in held if key.startswith(HOME)} if decisions else held

    @property
    def has_room(self) -> bool:
        """Tell whether Discord can show all the card's controls."""
        places = [A_ROW if each.items else 1 for each in self.controls if not each.tucked]  # a select fills its row
        return sum(places) <= A_ROW * ROWS

    def offering(self, *buttons: Button) -> "Card":
        """Return the card with these controls added."""
        return replace(self, buttons=(*self.buttons, *buttons)) if buttons else self

    def plus(self, *parts: Part) -> "Card":
        """Return the card with these steps or blocks added at the end."""
        return replace(self, body=(*self.body, *parts)) if parts else self

    def with_each_control(self, change: Callable[[Button], Button]) -> "Card":
        """Return the card with a change made to every control."""
        body = [
            Block(part.steps, [*map(change, part.controls)]) if isinstance(part, Block) else part for part in self.body
        ]
        return replace(self, body=body, buttons=[*map(change, self.buttons)])


def holds_a_decision(holds: Iterable[str]) -> bool:
    """Tell whether any of these `Button.holds` keys is a decision or a request that the game waits for."""
    return any(key.startswith(DECISION) for key in holds)


def refusal(reason: Refusal, title: str = "Nothing changed") -> Card:
    """Make the private card that tells a user why they were refused."""
    return Card(title, [Line(str(reason))], "warning", private=True, refusal=reason.code)


def next_step(text: str) -> Line:
    """Make a "Next" line, which hints at what to do now."""
    return Line(text, NEXT)


def without_next_steps(card: Card) -> Card:
    """Return the card without its "Next" lines or any of its controls."""
    steps = [step for step in card.steps if not (isinstance(step, Line) and step.label == NEXT)]
    return replace(card, body=steps, buttons=())


def footer_of(game: Campaign, *more: str) -> str:
    """Make a footer of the ship's name, the date and any further notes."""
    return " · ".join(filter(None, (formatting.shorten(game.name or "", 30), formatting.date(game.day), *more)))


def form_card(title: str, form: Form) -> Card:
    """Make a reply that opens a form. Discord shows only the form, and the terminal lists its boxes."""
    steps = [
        Line(" ".join([field.label, *(f"· {item.label}" for item in field.items)]), field.name) for field in form.fields
    ]
    return Card(title, steps, form=form, private=True)


def selects_of(select: Button, items: Sequence[Item], later_label: str) -> list[Button]:
    """Spread lines over as many selects as they need. Those after the first are numbered, and have `later_label`."""
    pages = [tuple(items[at : at + ITEMS]) for at in range(0, len(items), ITEMS)]
    return [
        replace(select, key=f"{select.key}:{number}", label=later_label, items=page)
        if number > 1
        else replace(select, items=page)
        for number, page in enumerate(pages, 1)
    ]
