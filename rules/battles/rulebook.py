"""List what hostile ships add to the game."""

from rules.battles import settlements, standoffs
from rules.engine.rulebook import Rulebook
from rules.engine.situations import HOSTILE_SHIP, SEIZURE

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
    ),
    decisions=(standoffs.Threatened, standoffs.Overtaken, settlements.Boarded),
    situations=(HOSTILE_SHIP, SEIZURE),
)
