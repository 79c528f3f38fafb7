"""Wake someone from a low berth, and give the chance that they die of it."""

from fractions import Fraction

from rules.core import chance, formatting
from rules.core.dice import Dice
from rules.core.state.campaign import Campaign
from rules.core.steps import Throw, throw

GROUP = "Low berths"  # the group of these throws on a card
SURVIVES_ON = 5
MEDIC_SKILL = 2  # the least that gives +1


def throw_to_wake(dice: Dice, game: Campaign, label: str) -> Throw:
    """Throw for one sleeper to survive being woken."""
    has_medic = any((member.level_in("Medic") or 0) >= MEDIC_SKILL for member in game.aboard)
    return throw(dice, label, ("medic", 1 if has_medic else 0)).at_least(SURVIVES_ON, "wakes", "dies").among(GROUP)


def chance_of_death(game: Campaign) -> Fraction:
    """Return the chance that a sleeper dies, with the medic who is aboard now."""
    return chance.chance(lambda dice: not throw_to_wake(dice, game, "").passed)


def risk_in_words(game: Campaign) -> str:
    return f"{formatting.percent(chance_of_death(game))} risk of death"
