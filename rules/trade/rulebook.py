"""List what trade and jobs add to the game."""

from rules.engine.rulebook import Rulebook
from rules.trade import dealing, deliveries, job_taps, jobs, offers, sales, shopping

RULES = Rulebook(
    actions=(
        dealing.TRAFFIC,
        dealing.LOAD,
        dealing.LOAD_LESS,
        dealing.MARKET,
        dealing.BUY,
        dealing.BUY_SPARINGLY,
        dealing.BUY_A_PART,
        shopping.BLACK_MARKET,
        shopping.BUY_THE_BEST,
        shopping.PICK_GOODS,
        shopping.BUY_TONS,
        dealing.OFFER,
        dealing.BROKER,
        offers.SELL,
        offers.SELL_A_PART,
        dealing.PAY,
        job_taps.TAKE,
        job_taps.PASS,
        job_taps.ADD_TERMS,
        job_taps.DONE,
        job_taps.POST,
        job_taps.DROP,
    ),
    decisions=(offers.OpenOffer, job_taps.JobOffer, job_taps.JobInHand),
    on_arrival=(jobs.drop_the_unloaded, deliveries.on_arrival, jobs.pay_for_deliveries, jobs.mention_offers),
    after_unloading=(jobs.drop_the_unloaded,),
    after_customs=(sales.after_customs, deliveries.after_customs, jobs.pay_for_deliveries),
    sums_of_a_jump=(deliveries.sums_of_a_jump, jobs.sums_of_a_jump),
    sums_after_unloading=(jobs.advances_to_return,),
    sums_after_customs=(sales.sums_after_customs, deliveries.sums_after_customs, jobs.sums_after_customs),
)
