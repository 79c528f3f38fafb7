"""List what arms and other ships add to the game."""

from rules.engine.rulebook import Rulebook
from rules.fleet import arming

RULES = Rulebook(actions=(arming.ARM,))
