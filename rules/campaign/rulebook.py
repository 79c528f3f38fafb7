"""Everything that runs on the clock, waits for a tap or follows an arrival. Something new is one more line here."""

from rules.campaign import access
from rules.core.scene import Rulebook
from rules.encounters import raids
from rules.law import arrest, cases, customs, patrols, prison, sentences, trials
from rules.money import courier, months, mortgage
from rules.ship import life_support, overhauls, tanks, topping_up
from rules.trade import dealing, deliveries, sales
from rules.travel import jumps, misjumps, port_call

# Those of one day happen in this order.
EVENTS = (
    prison.END_OF_TERM,
    courier.ARRIVAL,
    raids.TURN_OF_EVENTS,
    months.BILLS,
    overhauls.OVERHAUL_DUE,
    trials.TRIAL_DATE,
)

SUPPLIES = (life_support.STORES, tanks.PLANT)

# A card shows them in this order.
DECISIONS = (
    misjumps.LostShip,
    patrols.Boarding,
    patrols.PatrolOffer,
    customs.OfficerOffer,
    arrest.Custody,
    sentences.Sentencing,
    cases.DecidedCase,
    mortgage.Skipping,
    jumps.LeavingGoods,
    sales.OpenOffer,
    topping_up.UnsafeFuel,
    port_call.PortCall,
    dealing.Dealing,
    access.Openness,
)

RULEBOOK = Rulebook(
    events=EVENTS,
    supplies=SUPPLIES,
    decisions=DECISIONS,
    on_arrival=(deliveries.on_arrival,),
    after_customs=(sales.after_customs, deliveries.after_customs),
)
