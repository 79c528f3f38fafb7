"""A reply, as data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.core import formatting
from rules.core.refusal import Refusal
from rules.core.state.people import Person
from rules.core.steps import Line, Step, Tone

ANY_CAMPAIGN = -1
BUTTONS_A_CARD = 25  # Discord's limit


@dataclass(frozen=True)
class Button:
    kind: str  # which handler takes it
    action: str  # the key that `press` uses
    label: str = ""
    token: str = ""  # what it is about, such as the log position of a choice
    campaign: int = 0  # filled in by the table

    @property
    def id(self) -> str:
        return f"{self.kind}|{self.campaign}|{self.action}|{self.token}"

    @classmethod
    def from_id(cls, id: str) -> "Button":
        kind, campaign, action, token = id.split("|", 3)
        return cls(kind, action, "", token, int(campaign))


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str | None = None  # a picture has it, and is shown in the card


@dataclass(frozen=True)
class Form:
    """One box of text, whose answer goes to the handler of `submit`."""

    submit: Button
    label: str
    placeholder: str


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
    refused: bool = False
    turns_page: bool = False  # takes the place of the card whose button was pressed

    def plus(self, *steps: Step) -> "Card":
        return replace(self, steps=(*self.steps, *steps))


def refusal(message: str, title: str = "Nothing changed") -> Card:
    return Card(title, [Line(message)], "warning", private=True, refused=True)


def next_step(text: str) -> Line:
    return Line(text, "Next")


def require_page(page: int, items: int, a_page: int, what: str) -> int:
    """The number of pages, of which `page` must be one."""
    pages = max(-(-items // a_page), 1)
    if page > pages:
        raise Refusal(f"The {what} has {formatting.count(pages, 'page')}. Ask for an earlier one.")
    return pages


def page_buttons(
    kind: str, page: int, more: bool, query: str = "", labels: tuple[str, str] = ("Back", "More")
) -> list[Button]:
    """A query too long for a button's id leaves paging to the command's `page` option."""
    turns = [("previous", labels[0], page - 1)] * (page > 1) + [("next", labels[1], page + 1)] * more
    return [Button(kind, action, label, f"{to}|{query}") for action, label, to in turns if len(query.encode()) <= 50]


def page_of(button: Button) -> tuple[int, str]:
    page, _, query = button.token.partition("|")
    return int(page), query
