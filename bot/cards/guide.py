"""The cards and forms of `/setup`."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card, Upkeep, form_card
from bot.cards.controls import ANY_CAMPAIGN, Button, Form
from rules.core import limits
from rules.core.controls import YES_OR_NO, Field, Item
from rules.core.state.world import World
from rules.core.steps import Heading, Line, aside
from rules.ship import designs

WORLDS, PLACE = "setup worlds", "setup place"  # what the buttons of those steps hold


def _button(action: str, label: str, kind: str = "setup", likely: bool = False) -> Button:
    return Button(kind, action, label, campaign=ANY_CAMPAIGN, style="usual" if likely else "plain")


def _form(title: str, kind: str, action: str, *fields: Field) -> Card:
    return form_card(title, Form(_button(action, title, kind), fields))


def welcome(for_players: bool) -> Card:
    """`for_players` is for `/setup`. On an empty channel's own card, the key `sample` means the plain sample."""
    steps = [
        Line("A Free Trader with a crew, a mortgage and goods to sell, to try things on.", "The sample"),
        Line("A short form, then your worlds. You are the referee.", "Your own ship"),
        aside("`/roll` and `/customs` work as it is."),
    ]
    sample = Button("sample", "sample" if for_players else "trader", "Try the sample", "books", ANY_CAMPAIGN, "usual")
    buttons = [sample, _button("start", "Your own ship", "start")]
    if not for_players:
        buttons.append(Button("sample", "sample", "The sample, with no trade or bills", campaign=ANY_CAMPAIGN))
    return Card("No campaign in this channel yet", steps, buttons=buttons, upkeep=Upkeep(home=True))


def ship_form() -> Card:
    types = tuple(Item(code, ship.design, designs.figures(ship)) for code, ship in designs.STANDARD.items())
    return _form(
        "Your own ship",
        "start",
        "start",
        Field("name", "The ship's name", "Marigold"),
        Field("ship", "Its type (a Free Trader unless given)", required=False, items=types),
        Field("cash", "The purse", "Cr150,000", required=False),
        Field("date", "The date", "001-1105", required=False),
        Field("books", "Count fuel, bills and trade? (yes if empty)", required=False, items=YES_OR_NO),
    )


def asking_for_worlds(card: Card) -> Card:
    buttons = [
        _button("sector", "A sector by name", likely=True),
        _button("file", "A file"),
        _button("worlds", "The sample's worlds"),
    ]
    return card.plus(
        Heading("Which worlds?"), Line("From Traveller Map, a sector file or spreadsheet, or 16 invented ones.")
    ).offering(*(replace(button, holds=WORLDS) for button in buttons))


def sector_form() -> Card:
    return _form(
        "A sector by name", "fetch", "sector", Field("sector", "Its name on Traveller Map", "Spinward Marches")
    )


def file_form() -> Card:
    return _form("A file of worlds", "fetch", "file", Field("file", "A sector file, or a spreadsheet", file=True))


def asking_where(card: Card, ports: Sequence[World]) -> Card:
    items = tuple(Item(str(world.id), world.label, f"{world.hex} {world.uwp}".strip()) for world in ports)
    select = Button("setup", "where", "The ship is at…", items=items, holds=PLACE)
    said = Line("Pick one of the best ports, or name any world.")
    return card.plus(Heading("Where is the ship?"), said).offering(select, _button("name", "Name a world"))


def place_form() -> Card:
    return _form("Where is the ship?", "setup", "name", Field("world", "The world's name or hex", "Regina"))


def loading(card: Card) -> Card:
    return card.offering(_button("crew", "Load a crew"), _button("cargo", "Load cargo"))


def list_form(what: str, columns: str, example: str) -> Card:
    return _form(
        f"Load {what}",
        "setup",
        what,
        Field("text", f"A line each: {columns}", example, required=False, long=True, longest=limits.LIST),
        Field("file", "Or a spreadsheet with those headings", required=False, file=True),
    )
