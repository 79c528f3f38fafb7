"""List what checks add to the game."""

from rules.engine.rulebook import Rulebook
from rules.people import called_checks

RULES = Rulebook(actions=(called_checks.ROLL,), decisions=(called_checks.CalledCheck,))
