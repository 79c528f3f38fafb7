"""List what encounters add to the game."""

from rules.encounters import raids
from rules.engine.rulebook import Rulebook

RULES = Rulebook(events=(raids.TURN_OF_EVENTS,))
