"""List what wounds and study add to the game."""

from rules.engine.rulebook import Rulebook
from rules.health import recovery, training, treatment

RULES = Rulebook(
    actions=(treatment.TREAT, treatment.HOSPITAL, training.STUDY, training.TRAIN),
    decisions=(training.StudyDue,),
    events=(recovery.REST,),
    after_free_weeks=(training.count_weeks,),
)
