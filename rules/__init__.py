"""Provide Purser's game rules: pure functions over frozen state, with the dice passed in.

The names in `__all__` are public and keep working in later releases. Every submodule is internal.
"""

from rules.basics.refusal import Refusal
from rules.core.dice import Dice, RandomDice, ScriptedDice
from rules.core.rolls import roll
from rules.core.steps import Throw

__all__ = ["Dice", "RandomDice", "Refusal", "ScriptedDice", "Throw", "roll"]
