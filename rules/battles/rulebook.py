"""List what hostile ships add to the game."""

from rules.battles import piracy, prizes, rounds, settlements, standoffs
from rules.engine.rulebook import Rulebook
from rules.engine.situations import HOSTILE_SHIP, SEIZURE

RULES = Rulebook(
    actions=(
        standoffs.RUN,
        standoffs.COMPLY,
        standoffs.FIGHT,
        piracy.ATTACK,
        *rounds.ACTIONS,
        prizes.WON,
        settlements.SPARE,
        settlements.PLUNDER,
        settlements.STRIP,
        settlements.SEIZE,
        settlements.ADD_DAMAGE,
        prizes.LOOT,
        prizes.PRIZE,
        prizes.RELEASE,
    ),
    decisions=(
        standoffs.Threatened,
        standoffs.Overtaken,
        rounds.Battle,
        settlements.Boarded,
        prizes.Struck,
        piracy.Quarry,
    ),
    situations=(HOSTILE_SHIP, SEIZURE),
)
