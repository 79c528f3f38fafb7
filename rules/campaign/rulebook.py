"""Everything that runs on the clock or waits for a tap. Something new is one more line here."""

from rules.core.scene import Rulebook
from rules.encounters import raids
from rules.law import arrest, cases, customs, patrols, prison, sentences, trials
from rules.money import courier
from rules.ship import life_support
from rules.travel import misjumps, port_call

# Those of one day happen in this order.
EVENTS = (
    prison.END_OF_TERM,
    courier.ARRIVAL,
    raids.TURN_OF_EVENTS,
    trials.TRIAL_DATE,
)

SUPPLIES = (life_support.STORES,)

# A card shows them in this order.
CHOICES = (
    misjumps.LostShip,
    patrols.Boarding,
    patrols.PatrolOffer,
    customs.OfficerOffer,
    arrest.Custody,
    sentences.Sentencing,
    cases.DecidedCase,
    port_call.PortCall,
)

RULEBOOK = Rulebook(EVENTS, SUPPLIES, CHOICES)
