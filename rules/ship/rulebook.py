"""List what the ship adds to the game."""

from rules.engine.rulebook import Rulebook
from rules.ship import crew_edits, fleet, life_support, overhauls, tanks, topping_up, waiting

RULES = Rulebook(
    actions=(
        topping_up.RESUPPLY,
        topping_up.TAKE_UNSAFE_FUEL,
        topping_up.TAKE_NO_FUEL,
        waiting.WAIT_A_WEEK,
        overhauls.OVERHAUL,
        *crew_edits.WALKS,
    ),
    decisions=(topping_up.UnsafeFuel,),
    events=(overhauls.OVERHAUL_DUE,),
    on_arrival=(fleet.on_arrival,),
    supplies=(life_support.STORES, tanks.PLANT),
)
