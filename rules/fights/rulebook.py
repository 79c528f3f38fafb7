"""List what fights on the ground add to the game."""

from rules.engine.rulebook import Rulebook
from rules.engine.situations import FIGHT
from rules.fights import aftermath, board, turns

RULES = Rulebook(
    actions=(*board.ACTIONS, *aftermath.ACTIONS),
    decisions=(board.CrewsTurn, board.FoesTurn, aftermath.AfterAFight),
    situations=(FIGHT,),
    after_any_change=(turns.settle,),
)
