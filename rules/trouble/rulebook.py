"""List what hostile ships, damage and being stranded add to the game."""

from rules.engine.rulebook import Rulebook
from rules.engine.situations import HOSTILE_SHIP, SEIZURE
from rules.trouble import repairs, rigs, settlements, standoffs, stranding

RULES = Rulebook(
    actions=(
        standoffs.RUN,
        standoffs.COMPLY,
        standoffs.FIGHT,
        settlements.SPARE,
        settlements.PLUNDER,
        settlements.STRIP,
        settlements.SEIZE,
        settlements.ADD_DAMAGE,
        repairs.ASK_THE_YARD,
        repairs.REPAIR,
        rigs.RIG,
        stranding.FREEZE,
        stranding.WAKE,
        stranding.RESCUE,
    ),
    decisions=(standoffs.Threatened, standoffs.Overtaken, settlements.Boarded, repairs.Quote),
    situations=(HOSTILE_SHIP, SEIZURE),
)
