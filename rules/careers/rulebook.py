"""List what careers add to the game."""

from rules.careers import joining, table
from rules.engine.rulebook import Rulebook

RULES = Rulebook(actions=(joining.GRANT, joining.WITHHOLD), decisions=(joining.Grant,), tables=(table.TABLE,))
