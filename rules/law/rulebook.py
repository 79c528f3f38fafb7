"""List what the law adds to the game."""

from rules.engine.rulebook import Rulebook
from rules.engine.situations import BOARDING, INSPECTION
from rules.law import arrest, cases, customs, inspections, patrols, prison, sentences, trials

RULES = Rulebook(
    actions=(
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
    ),
    decisions=(
        patrols.Boarding,
        patrols.PatrolOffer,
        customs.OfficerOffer,
        arrest.Custody,
        sentences.Sentencing,
        cases.DecidedCase,
    ),
    situations=(BOARDING, INSPECTION),
    events=(prison.END_OF_TERM, trials.TRIAL_DATE),
)
