"""Every button that belongs to no rule of the game, such as Home and Join. Each is declared here, once.

Cards refer to these objects, and a cog's `@button` gives each its right and its work. A kind or a key is part of the
ids on cards that are posted already, so it must never change.
"""

from dataclasses import dataclass

from bot.cards.controls import ANY_CAMPAIGN, Button
from rules.core.controls import Style


def _lasting(kind: str, key: str, label: str = "", token: str = "", style: Style = "plain") -> Button:
    """Declare a button that works on whichever campaign its channel has when it is pressed."""
    return Button(kind, key, label, token, ANY_CAMPAIGN, style)


@dataclass(frozen=True)
class Pager:
    """The two buttons that turn a card's pages."""

    back: Button
    more: Button

    @classmethod
    def of(cls, kind: str, back: str = "Back", more: str = "More") -> "Pager":
        return cls(Button(kind, "previous", back), Button(kind, "next", more))


# On any card.
HOME = _lasting("home", "home", "Home")
IN_PORT = _lasting("home", "port", "In port")
NUDGE = _lasting("nudge", "nudge", "Nudge")
WHY = Button("why", "why", "Why")
OPEN_AN_ENTRY = Button("why", "entry", "Open an entry, with its dice…")
APPROVE = Button("request", "approve", "Approve", style="usual")
DECLINE = Button("request", "decline", "Decline")

# Each line of these two selects holds the id of another button or, under More, the name of a command.
MORE = _lasting("more", "more", "More…")
WORSE_ODDS = _lasting("other", "other", "Worse odds…")

# People.
JOIN = _lasting("join", "join", "Join", style="usual")
SEND_A_CHARACTER = _lasting("character", "submit")
CLAIM = Button("claim", "claim", "This is my character", style="usual")

# Rolls, notes and secrets.
ROLL = _lasting("roll", "roll", "Roll dice")
SEND_A_ROLL = _lasting("roll", "submit")
NOTE = _lasting("note", "note", "Write a note")
SEND_A_NOTE = _lasting("note", "submit")
SECRETS = _lasting("secrets", "secrets", "See the secrets", token="1|")
REVEAL = Button("secret", "reveal", "Reveal", style="usual")

# Setting up.
SET_UP = _lasting("setup", "setup", "Set up", style="usual")
SAMPLE = _lasting("sample", "sample", "The sample, with no trade or bills")
SAMPLE_WITH_BOOKS = _lasting("sample", "trader", "Try the sample", token="books", style="usual")
OWN_SHIP = _lasting("start", "start", "Your own ship")
SECTOR_BY_NAME = _lasting("setup", "sector", "A sector by name", style="usual")
SECTOR_FILE = _lasting("setup", "file", "A file")
SAMPLE_WORLDS = _lasting("setup", "worlds", "The sample's worlds")
SEND_A_SECTOR = _lasting("fetch", "sector")
SEND_A_SECTOR_FILE = _lasting("fetch", "file")
PICK_A_PORT = Button("setup", "where", "The ship is at…")
NAME_A_WORLD = _lasting("setup", "name", "Name a world")
LOAD_A_CREW = _lasting("setup", "crew", "Load a crew")
LOAD_CARGO = _lasting("setup", "cargo", "Load cargo")
SEND_CARGO = _lasting("manifest", "submit")
NEIGHBOUR = Button("sector", "neighbour")

# Pictures.
STORES_CHART = Button("stores", "chart", "Chart")
ROUTE_MAP = Button("map", "map", "Map")

# What cannot be undone.
CONFIRM_IMPORT = Button("import", "confirm", "Replace it", style="grave")
CONFIRM_DELETE = Button("delete", "confirm", "Delete it for good", style="grave")
CONFIRM_FORGET = _lasting("forget", "confirm", "Forget me", style="grave")

LOG_PAGES = Pager.of("log", "Newer", "Older")
RECAP_PAGES = Pager.of("recap", "Newer", "Older")
SECRET_PAGES = Pager.of("secrets")
WORLD_PAGES = Pager.of("worlds")
DESTINATION_PAGES = Pager.of("trade")


@dataclass(frozen=True)
class Shortcut:
    """A line of More that runs a command with no options. Importing `cogs` fails if there is no such command."""

    command: str
    label: str


WHERE_NEXT = Shortcut("trade next", "Where next?")
MAP = Shortcut("world map", "Map")
RECAP = Shortcut("log recap", "What did I miss?")
LOG = Shortcut("log show", "Log")
BOOKS = Shortcut("books show", "Books")
CARGO = Shortcut("cargo list", "Cargo")
CREW = Shortcut("crew list", "Crew")
JOIN_FORM = Shortcut("join", "Join with a character")
WAIT_A_WEEK = Shortcut("lsu week", "Wait a week")
OVERHAUL = Shortcut("ship overhaul", "Overhaul")
UNDO = Shortcut("undo", "Undo the latest change")
HELP = Shortcut("help", "Help")
