"""List what damage and being stranded add to the game."""

from rules.engine.rulebook import Rulebook
from rules.trouble import repairs, rigs, stranding

RULES = Rulebook(
    actions=(repairs.ASK_THE_YARD, repairs.REPAIR, rigs.RIG, stranding.FREEZE, stranding.WAKE, stranding.RESCUE),
    decisions=(repairs.Quote,),
)
