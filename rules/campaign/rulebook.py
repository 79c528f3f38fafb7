"""Everything that runs on the clock. Something new is one more line here."""

from rules.core.scene import Rulebook
from rules.encounters import raids
from rules.law import prison, trials
from rules.money import courier
from rules.ship import life_support

# Those of one day happen in this order.
EVENTS = (
    prison.END_OF_TERM,
    courier.ARRIVAL,
    raids.TURN_OF_EVENTS,
    trials.TRIAL_DATE,
)

SUPPLIES = (life_support.STORES,)

RULEBOOK = Rulebook(EVENTS, SUPPLIES)
