"""Provide Purser's game rules: pure functions over frozen state, with the dice passed in.

The names in `__all__` are public and keep working in later releases. Every submodule is internal.
"""

from rules.basics.refusal import Refusal
from rules.dice.sources import Dice, RandomDice, ScriptedDice
from rules.dice.throws import Throw
from rules.people.rolls import roll

__all__ = ["Dice", "RandomDice", "Refusal", "ScriptedDice", "Throw", "roll"]
