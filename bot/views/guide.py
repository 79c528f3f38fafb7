"""Build the cards and forms of `/setup`."""

from collections.abc import Sequence

from bot.cards import buttons
from bot.cards.card import ITEMS, Card, Upkeep, form_card, next_step
from bot.cards.controls import Button, Form
from rules.basics import limits
from rules.basics.records import replace
from rules.campaign import changing_edition, setup
from rules.engine import editions
from rules.engine.controls import YES_OR_NO, Field, Item
from rules.engine.steps import Heading, Line, aside
from rules.ship import designs
from rules.state.campaign import Campaign
from rules.state.world import World

WORLDS, PLACE = "setup worlds", "setup place"  # the `Button.holds` keys of those two steps
# The house rules that are offered with an edition. Each has a label, and each of its settings in plain words.
RULES_IN_WORDS = {
    "customs": (
        "Customs",
        {
            "all": "Every lot faces customs. At law 9, up to half of all legal exports are impounded",
            "illegal_only": "Only illegal goods face customs",
        },
    ),
    "life_support": ("Life support", {"units": "Stores are counted week by week", "flat": "One flat bill each month"}),
    "turnaround": ("Time in port", {"0": "The ship can leave the day it lands", "7": "Each call takes a week"}),
}


def _form(title: str, submit: Button, *fields: Field) -> Card:
    return form_card(title, Form(submit, fields))


def _owned(controls: Sequence[Button], owner: str) -> list[Button]:
    """Tie the controls that start a campaign to one user, since whoever starts it becomes its referee."""
    return [control.about(f"{control.token}.{owner}") for control in controls]


def welcome(game: Campaign, owner: str, for_players: bool) -> Card:
    """Make the card for a channel with no campaign, which offers the sample or a ship of one's own.

    `/setup` passes `for_players`, which leaves out the plain sample and gives its key, `sample`, to the one with books.
    """
    steps = [
        Line(f"{setup.edition_to_start(game, None).title}, unless you pick another below.", "The rules"),
        Line("A trader with a crew, a mortgage and goods to sell, to try things on.", "The sample"),
        Line("A short form, then your worlds. You are the referee.", "Your own ship"),
        aside("`/roll` and `/customs` work as it is."),
    ]
    controls = [buttons.SAMPLE_WITH_BOOKS, buttons.OWN_SHIP, buttons.SAMPLE]
    if for_players:
        controls = [replace(buttons.SAMPLE_WITH_BOOKS, key=buttons.SAMPLE.key), buttons.OWN_SHIP]
    items = tuple(Item(each.name, each.title, each.about) for each in editions.installed())
    controls.append(replace(buttons.PICK_AN_EDITION, items=items))
    return Card("No campaign in this channel yet", steps, buttons=_owned(controls, owner), upkeep=Upkeep(home=True))


def choosing_rules(game: Campaign, owner: str, card: Card) -> Card:
    """Make the card that follows the choice of an edition: its three house rules, and the two ways to start."""
    steps, selects = [], []
    for name, (label, settings) in RULES_IN_WORDS.items():
        steps.append(Line(settings[getattr(game.house, name)], label))
        items = tuple(Item(value, words) for value, words in settings.items())
        selects.append(replace(buttons.PICK_A_RULE, key=name, label=f"{label}…", items=items))
    steps.append(next_step("Change any of those, and then start. `/campaign rule` can change them later too."))
    starts = [replace(buttons.SAMPLE_WITH_BOOKS, key=buttons.SAMPLE.key), buttons.OWN_SHIP]
    return replace(
        card, title=f"Playing {editions.of(game).title}", body=steps, buttons=_owned([*starts, *selects], owner)
    )


def ship_form(game: Campaign, owner: str) -> Card:
    """Open the form that begins a campaign with the user's own ship."""
    game = changing_edition.choose(game, setup.edition_to_start(game, None))
    standard = list(editions.of(game).upkeep.designs(game).items())[:ITEMS]
    types = tuple(Item(code, design.design.name, designs.describe(design.design)) for code, design in standard)
    return _form(
        "Your own ship",
        _owned([buttons.OWN_SHIP], owner)[0],
        Field("name", "The ship's name", "Marigold"),
        Field("ship", "Its type (a type A trader unless given)", required=False, items=types),
        Field("cash", "The purse", "Cr150,000", required=False),
        Field("date", "The date", "001-1105", required=False),
        Field("books", "Count fuel, bills and trade? (yes if empty)", required=False, items=YES_OR_NO),
    )


def asking_for_worlds(card: Card) -> Card:
    """Add to a card the question of where to get worlds, with a button for each source."""
    sources = [buttons.SECTOR_BY_NAME, buttons.SECTOR_FILE, buttons.TYPE_WORLDS, buttons.SAMPLE_WORLDS]
    return card.plus(
        Heading("Which worlds?"),
        Line("From Traveller Map, a sector file or spreadsheet, a few that you type, or 16 invented ones."),
    ).offering(*(replace(button, holds=WORLDS) for button in sources))


def sector_form() -> Card:
    """Open the form that asks for a sector's name on Traveller Map."""
    return _form(
        "A sector by name", buttons.SEND_A_SECTOR, Field("sector", "Its name on Traveller Map", "Spinward Marches")
    )


def file_form() -> Card:
    """Open the form that asks for a file of worlds."""
    return _form(
        "A file of worlds",
        buttons.SEND_A_SECTOR_FILE,
        Field("file", "A sector file, or columns Name, Hex and UWP", file=True),
    )


def typed_worlds_form() -> Card:
    """Open the form that takes a few worlds, a line each."""
    example = "Regina 1910 A788899-C\nYori 2110 C360757-A"
    box = Field("text", "A line each: name, hex and profile (UWP)", example, long=True, longest=limits.LIST)
    return _form("Type a few worlds", buttons.TYPE_WORLDS, box)


def asking_where(card: Card, ports: Sequence[World]) -> Card:
    """Add to a card the question of where the ship is, with these ports to pick from."""
    items = tuple(Item(str(world.id), world.label, f"{world.hex} {world.uwp}".strip()) for world in ports)
    select = replace(buttons.PICK_A_PORT, items=items, holds=PLACE)
    hint = Line("Pick one of the best ports, or name any world.")
    return card.plus(Heading("Where is the ship?"), hint).offering(select, buttons.NAME_A_WORLD)


def place_form() -> Card:
    """Open the form that asks which world the ship is at."""
    return _form("Where is the ship?", buttons.NAME_A_WORLD, Field("world", "The world's name or hex", "Regina"))


def with_load_buttons(card: Card) -> Card:
    """Add to a card the buttons that load a crew and cargo."""
    return card.offering(buttons.LOAD_A_CREW, buttons.LOAD_CARGO)


def list_form(submit: Button, columns: str, example: str) -> Card:
    """Open a form that takes a list with these columns, as typed lines or as a spreadsheet."""
    return _form(
        submit.label,
        submit,
        Field("text", f"A line each: {columns}", example, required=False, long=True, longest=limits.LIST),
        Field("file", "Or a spreadsheet with those headings", required=False, file=True),
    )
