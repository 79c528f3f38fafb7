"""List what money adds to the game."""

from rules.engine.rulebook import Rulebook
from rules.money import banking, courier, deadlines, months, mortgage, payouts

RULES = Rulebook(
    actions=(mortgage.MARK_WANTED, mortgage.OVERLOOK, payouts.DIVIDE, banking.DEPOSIT, banking.WITHDRAW),
    decisions=(mortgage.Skipping,),
    events=(courier.ARRIVAL, months.BILLS, deadlines.DEADLINE),
)
