"""Every stated limit. `/help limits` and the manual are written from these."""

from rules.core.refusal import Refusal

NAME = 80
NOTE = 2_000
MEMO = 200
LIST = 4_000  # typed into a form, which is all that Discord allows

CREW = 100
PASSENGER_GROUPS = 200
LOTS = 200
BANS = 50
REFEREES = 20
WORLDS = 20_000
SECTORS = 200  # that have a place
SECTOR_PLACE = 10_000
ACCOUNTS = 200
TRANSFERS = 100
RAIDS = 50
OWN_BILLS = 30
ARREARS = 300  # kept one by one; later ones are added to the last of their kind
TRAFFIC = 150
TABLE_ROWS = 100
PAYMENTS = 10_000
REQUESTS = 10
PINNED = 3  # notes on the home card
REMIND_HOURS = 720
NUDGE_HOURS = 12
QUESTIONS = 200
IDS = 10**12

LAW = 30  # the next extended hex digit is X, which means unknown
SKILL = 15
ENDURANCE = 30
HEADS = 10_000
MASS = 100_000
TONS = 1_000_000
STATEROOMS = 2_000
MODULES = 10_000
LSU = 1_000_000
JUMP = 6
G = 6
TECH = 33
CREDITS = 10**15
PRICE = 10**10  # in a table, a salary or a fare
UNITS = 10**6
JUMPS = 100
DAYS = 36_500
WEEKS = 5_200
YEAR = 9_999
DICE = 100
ROLLS = 20
MULTIPLIER = 10**9
ROUNDS = 100
THROWS = 1_000
BILLS = 2_000
TABLE_DICE = 20
TABLE_LOTS = 60
TABLE_PASSENGERS = 300
PARSECS = 36

UNDO = 50
FILE_MB = 5
ARCHIVE_MB = 50
UNPACKED_MB = 2_000
FILE_LINES = 100_000
FILE_LINE = 20_000  # characters
TABLE_LINES = 2_000  # with remarks
COSTLY_A_MINUTE = 12


def require_room(count: int, limit: int, things: str, remedy: str) -> None:
    if count > limit:
        raise Refusal(f"A campaign holds at most {limit:,} {things}. {remedy}", code="campaign_full")
