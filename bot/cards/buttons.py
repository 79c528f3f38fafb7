"""Declare, once each, the buttons that belong to no rule of the game, such as Home and Join.

Cards refer to these objects, and a cog's `@button` gives each its right and its handler. A kind or a key is part of the
ids on cards that are posted already, so it must never change.
"""

from dataclasses import dataclass

from bot.cards.controls import ANY_CAMPAIGN, Button
from rules.engine.controls import Style


def _for_any_campaign(kind: str, key: str, label: str = "", token: str = "", style: Style = "plain") -> Button:
    """Declare a button that works on whichever campaign its channel has when it is pressed."""
    return Button(kind, key, label, token, ANY_CAMPAIGN, style)


@dataclass(frozen=True)
class Pager:
    """Hold the two buttons that turn a card's pages."""

    back: Button
    more: Button

    @classmethod
    def of(cls, kind: str, back: str = "Back", more: str = "More") -> "Pager":
        """Make the two buttons for the handler of this kind, with these labels."""
        return cls(Button(kind, "previous", back), Button(kind, "next", more))


# On any card.
HOME = _for_any_campaign("home", "home", "Home")
IN_PORT = _for_any_campaign("home", "port", "In port")
NUDGE = _for_any_campaign("nudge", "nudge", "Nudge")
WHY = Button("why", "why", "Why")
OPEN_AN_ENTRY = Button("why", "entry", "Open an entry, with its dice…")
APPROVE = Button("request", "approve", "Approve", style="usual")
DECLINE = Button("request", "decline", "Decline")
DECLINE_WITH_A_REASON = Button("request", "reason", "Decline, saying why")
AGREE = Button("opinion", "agree", "Agree")
OBJECT = Button("opinion", "object", "Object")
OPEN_WHAT_WAITS = Button("waiting", "waiting", "Open one, with its buttons…")
PIN = _for_any_campaign("pin", "pin", "Pin this card")
UNDO_AGAIN = Button("undo", "confirm", "Undo it", style="grave")

# Each line of these two selects holds the id of another button or, under More, the name of a command.
MORE = _for_any_campaign("more", "more", "More…")
MORE_CHOICES = Button("other", "other", "More choices…")

# People.
JOIN = _for_any_campaign("join", "join", "Join", style="usual")
SEND_A_CHARACTER = Button("character", "submit", campaign=ANY_CAMPAIGN, detail="Join with a character")
ROLL_UP = _for_any_campaign("life", "create", "Roll up a character")
CHOOSE_IN_LIFE = Button("life", "choose")  # its key becomes that of the choice
GIVE_UP_A_LIFE = Button("life", "abandon", "Start again")
SEND_A_LIFE = Button("lived", "lived", campaign=ANY_CAMPAIGN, detail="Join with a character")
CHECK_A_SKILL = Button("check", "check", "Make a check…")
SHOP_FOR = Button("shop", "shop", "Shop")
OPEN_A_SHEET = Button("crew", "sheet", "Open a sheet…")

# Rolls, notes and secrets.
ROLL = _for_any_campaign("roll", "roll", "Roll dice")
SEND_A_ROLL = _for_any_campaign("roll", "submit")
NOTE = _for_any_campaign("note", "note", "Write a note")
SEND_A_NOTE = _for_any_campaign("note", "submit")
SECRETS = _for_any_campaign("secrets", "secrets", "See the secrets", token="1|")
REVEAL = Button("secret", "reveal", "Reveal", style="usual")

# Setting up.
SET_UP = _for_any_campaign("setup", "setup", "Set up", style="usual")
SAMPLE = _for_any_campaign("sample", "sample", "The sample, with no trade or bills")
SAMPLE_WITH_BOOKS = _for_any_campaign("sample", "trader", "Try the sample", token="books", style="usual")
OWN_SHIP = _for_any_campaign("start", "start", "Your own ship")
PICK_AN_EDITION = _for_any_campaign("edition", "edition", "Which edition?")
PICK_A_RULE = _for_any_campaign("edition", "rule")  # its key becomes the name of a house rule
SECTOR_BY_NAME = _for_any_campaign("setup", "sector", "A sector by name", style="usual")
SECTOR_FILE = _for_any_campaign("setup", "file", "A file")
TYPE_WORLDS = _for_any_campaign("setup", "type", "Type a few")
SAMPLE_WORLDS = _for_any_campaign("setup", "worlds", "The sample's worlds")
SEND_A_SECTOR = _for_any_campaign("fetch", "sector")
SEND_A_SECTOR_FILE = _for_any_campaign("fetch", "file")
PICK_A_PORT = Button("setup", "where", "The ship is at…")
NAME_A_WORLD = _for_any_campaign("setup", "name", "Name a world")
LOAD_A_CREW = _for_any_campaign("setup", "crew", "Load a crew")
LOAD_CARGO = _for_any_campaign("setup", "cargo", "Load cargo")
SEND_CARGO = Button("manifest", "submit", campaign=ANY_CAMPAIGN, detail="Add cargo")
NEIGHBOUR = Button("sector", "neighbour")

# Money and jobs.
PAY_OUT = Button("payout", "payout", "Pay out")
JOBS = Button("jobs", "jobs", "Jobs")
OPEN_A_JOB = Button("jobs", "job", "Open a job…")

SEE_A_TWIST = Button("twist", "peek", "Twist (referee)")
START_A_FIGHT = _for_any_campaign("fight", "ambush", "Start a fight (referee)")

# Trouble in space.
CALL_FOR_HELP = Button("distress", "distress", "Call for help")

# Pictures.
STORES_CHART = Button("stores", "chart", "Chart")
ROUTE_MAP = Button("map", "map", "Map")

# What cannot be undone.
CONFIRM_IMPORT = Button("import", "confirm", "Replace it", style="grave")
CONFIRM_DELETE = Button("delete", "confirm", "Delete it for good", style="grave")
CONFIRM_FORGET = _for_any_campaign("forget", "confirm", "Forget me", style="grave")

# These run a card's command again, and show another part of the result. Their tokens name the command.
REST_OF_THE_CARD = Pager(_for_any_campaign("page", "back", "Read back"), _for_any_campaign("page", "on", "Read on"))
LOG_PAGES = Pager.of("log", "Newer", "Older")
RECAP_PAGES = Pager.of("recap", "Newer", "Older")
LAST_RECAP = Button("recap", "again", "The last recap again")
SECRET_PAGES = Pager.of("secrets")
WORLD_PAGES = Pager.of("worlds")
DESTINATION_PAGES = Pager.of("trade")


@dataclass(frozen=True)
class Shortcut:
    """Describe a line of the More select that runs a command with no options.

    Importing `cogs` fails if there is no such command.
    """

    command: str
    label: str


WHERE_NEXT = Shortcut("trade next", "Where next?")
MAP = Shortcut("world map", "Map")
RECAP = Shortcut("log recap", "What did I miss?")
LOG = Shortcut("log show", "Log")
BOOKS = Shortcut("books show", "Books")
MONEY = Shortcut("money show", "Money: pay out, or bank it")
JOB_LIST = Shortcut("job list", "Jobs")
CARGO = Shortcut("cargo list", "Cargo")
SHIPS = Shortcut("ship list", "Ships: buy, sell, arm or board")
CREW = Shortcut("crew list", "Crew")
SHEET = Shortcut("crew show", "My sheet, and checks")
SHOP = Shortcut("gear shop", "Shop for gear")
JOIN_FORM = Shortcut("join", "Join with a character")
UNDO = Shortcut("undo", "Undo the latest change")
HELP = Shortcut("help", "Help")
