"""List everything that can be tapped, waits for an answer, runs on the clock or follows an arrival."""

from rules.encounters import raids
from rules.engine.rulebook import Rulebook
from rules.engine.situations import BOARDING, HOSTILE_SHIP, INSPECTION, SEIZURE
from rules.law import arrest, cases, customs, inspections, patrols, prison, sentences, trials
from rules.money import banking, courier, deadlines, months, mortgage, payouts
from rules.people import called_checks
from rules.ship import crew_edits, life_support, overhauls, tanks, topping_up, waiting
from rules.trade import dealing, deliveries, job_taps, jobs, offers, sales, shopping
from rules.travel import jumps, misjumps, port_call
from rules.trouble import repairs, rigs, settlements, standoffs, stranding

# A house rule keeps a Rulebook of its own in its file. Import the file above, and name that rulebook here.
HOUSE_RULES: list[Rulebook] = []

PORT_ACTIONS = (
    port_call.ENCOUNTER,
    port_call.OUTBOUND,
    port_call.CUSTOMS,
    port_call.EXPORT,
    port_call.PRESENTER,
    port_call.EXPORTER,
    topping_up.RESUPPLY,
    repairs.ASK_THE_YARD,
    stranding.FREEZE,
    stranding.WAKE,
    rigs.RIG,
    port_call.PLACE,
    port_call.JUMP,
    dealing.LOAD_LESS,
    dealing.LOAD,
    dealing.BUY,
    dealing.BUY_SPARINGLY,
    dealing.BUY_A_PART,
    shopping.BUY_THE_BEST,
    shopping.PICK_GOODS,
    shopping.BUY_TONS,
    dealing.MARKET,
    shopping.BLACK_MARKET,
    dealing.PAY,
    dealing.BROKER,
    dealing.OFFER,
    dealing.TRAFFIC,
)
ANSWERS = (
    misjumps.LOSE_THE_SHIP,
    misjumps.SPARE_THE_SHIP,
    standoffs.RUN,
    standoffs.COMPLY,
    standoffs.FIGHT,
    settlements.SPARE,
    settlements.PLUNDER,
    settlements.STRIP,
    settlements.SEIZE,
    settlements.ADD_DAMAGE,
    repairs.REPAIR,
    patrols.BOARD,
    patrols.ACCEPT_THE_FLAG,
    customs.SUBMIT,
    inspections.BRIBE,
    inspections.BRIBE_AS_THE_BEST,
    arrest.STAND_TRIAL,
    arrest.BRIBE_THE_JUDGE,
    arrest.HIRE_A_LAWYER,
    sentences.FINE,
    sentences.FINE_AS_A_DEBT,
    sentences.IMPRISON,
    cases.OVERRULE,
    mortgage.MARK_WANTED,
    mortgage.OVERLOOK,
    jumps.JUMP_ANYWAY,
    jumps.STAY,
    offers.SELL,
    offers.SELL_A_PART,
    topping_up.TAKE_UNSAFE_FUEL,
    topping_up.TAKE_NO_FUEL,
    called_checks.ROLL,
    job_taps.TAKE,
    job_taps.PASS,
    job_taps.ADD_TERMS,
    job_taps.DONE,
)
LASTING = (
    waiting.WAIT_A_WEEK,
    overhauls.OVERHAUL,
    job_taps.POST,
    job_taps.DROP,
    *crew_edits.WALKS,
    stranding.RESCUE,
    payouts.DIVIDE,
    banking.DEPOSIT,
    banking.WITHDRAW,
)

DECISIONS = (
    misjumps.LostShip,
    standoffs.Threatened,
    standoffs.Overtaken,
    settlements.Boarded,
    repairs.Quote,
    patrols.Boarding,
    patrols.PatrolOffer,
    customs.OfficerOffer,
    arrest.Custody,
    sentences.Sentencing,
    cases.DecidedCase,
    mortgage.Skipping,
    jumps.ConfirmJump,
    offers.OpenOffer,
    topping_up.UnsafeFuel,
    called_checks.CalledCheck,
    job_taps.JobOffer,
    job_taps.JobInHand,
)
EVENTS = (
    prison.END_OF_TERM,
    courier.ARRIVAL,
    raids.TURN_OF_EVENTS,
    months.BILLS,
    overhauls.OVERHAUL_DUE,
    trials.TRIAL_DATE,
    deadlines.DEADLINE,
)

STANDARD = Rulebook(
    actions=(*PORT_ACTIONS, *ANSWERS, *LASTING),
    decisions=DECISIONS,
    situations=(misjumps.LOST_IN_JUMP, HOSTILE_SHIP, SEIZURE, BOARDING, INSPECTION),
    events=EVENTS,
    supplies=(life_support.STORES, tanks.PLANT),
    on_arrival=(jobs.drop_the_unloaded, deliveries.on_arrival, jobs.pay_for_deliveries, jobs.mention_offers),
    after_unloading=(jobs.drop_the_unloaded,),
    after_customs=(sales.after_customs, deliveries.after_customs, jobs.pay_for_deliveries),
    sums_of_a_jump=(deliveries.sums_of_a_jump, jobs.sums_of_a_jump),
    sums_after_unloading=(jobs.advances_to_return,),
    sums_after_customs=(sales.sums_after_customs, deliveries.sums_after_customs, jobs.sums_after_customs),
)
RULEBOOK = STANDARD.plus(*HOUSE_RULES)
