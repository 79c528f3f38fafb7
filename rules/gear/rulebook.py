"""List what gear adds to the game."""

from rules.engine.rulebook import Rulebook
from rules.gear import catalogue, handling, shop

RULES = Rulebook(actions=(shop.BUY, handling.PART_WITH), tables=catalogue.TABLES)
