"""Hold every stated limit. `/help limits` and the manual are written from these."""

from rules.basics.refusal import Refusal

# The longest texts, in characters.
NAME = 80
NOTE = 2_000
MEMO = 200
PROSE = 300  # in a cell of the tables of patrons, twists and events
ROLE = 40
LIST = 4_000  # a list typed into a form; Discord allows no more

# Mostly, how many of each thing a campaign can hold.
CREW = 100
SKILLS = 100  # on one sheet, counting each speciality
GEAR = 100  # kinds of item that one character holds
OF_ONE_ITEM = 10_000
NPCS = 500
FIGHTERS = 20  # on one side
PASSENGER_GROUPS = 200
LOTS = 200
TURRETS = 40  # on one ship, however large
SHIPS = 20  # besides the one that the crew live on
BANS = 50
REFEREES = 20
WORLDS = 20_000
SECTORS = 200  # that have a place on the map
SECTOR_PLACE = 10_000  # the largest x or y of a sector
ACCOUNTS = 200
TRANSFERS = 100
RAIDS = 50
OWN_BILLS = 30
JOBS = 50  # that are on offer or taken
SHARES = 10_000  # of one character
ARREARS = 300  # unpaid bills kept separately; each later one is added to the last of its kind
TRAFFIC = 150  # destinations with traffic on offer at once
TABLE_ROWS = 100
CAREER_ROWS = 1_900
CAREERS = 50
TOLD = 60  # the latest patrons, twists and events, which do not come up again while others can
DRAFT_DAYS = 30  # of real time, for which a character who is being made is kept
PAYMENTS = 10_000
REQUESTS = 10  # that one user can have open
PINNED = 3  # notes on the home card
REMIND_HOURS = 720
NUDGE_HOURS = 12  # the shortest gap between two nudges
QUESTIONS = 200
CALLED_CHECKS = 100  # that wait to be thrown; a new one takes the place of the oldest
IDS = 10**12

# The largest figures that a command or a table can use.
LAW = 30  # the next extended hex digit is X, which means unknown
SKILL = 15
BROKER = 4  # the level of a hired one
ENDURANCE = 30  # or any other characteristic
POINTS = 1_000  # of damage, healing, armour or AP
METRES = 100_000
HEADS = 10_000  # passengers, low berths or tickets
MASS = 100_000  # of one person, in kg
TONS = 1_000_000
STATEROOMS = 2_000
MODULES = 10_000
LSU = 1_000_000
JUMP = 6
G = 6
TECH = 33
CREDITS = 10**15
PRICE = 10**10  # in a table, a salary or a fare
PERCENT = 10_000  # of a base price
UNITS = 10**6
JUMPS = 100
DAYS = 36_500
WEEKS = 5_200
YEAR = 9_999
DICE = 100
TARGET = 30  # of a check, and the size of its modifier
ROLLS = 20
MULTIPLIER = 10**9
ROUNDS = 100  # of one burn
THROWS = 1_000  # in one action
BILLS = 2_000  # that can fall due in one action
TABLE_DICE = 20  # in one cell of a table
TABLE_LOTS = 60
TABLE_PASSENGERS = 300
TABLE_TONS = 10_000
PARSECS = 36

# Undoing, files and rate limits.
UNDO = 50  # how many changes can be undone
FILE_MB = 5
ARCHIVE_MB = 50
UNPACKED_MB = 2_000
FILE_LINES = 100_000
FILE_LINE = 20_000  # characters
TABLE_LINES = 2_000  # in a table's file, counting comment lines
SHEET_ITEMS = 1_500  # skills, gear and the like in one character's file
SHEET_TEXT = 100_000  # characters, of a file of printed sheets
COSTLY_A_MINUTE = 12  # pictures, imports and exports by one user


def require_room(count: int, limit: int, things: str, remedy: str) -> None:
    """Refuse if `count` is over the limit for these things, and suggest the remedy."""
    if count > limit:
        raise Refusal(f"A campaign holds at most {limit:,} {things}. {remedy}", code="campaign_full")
