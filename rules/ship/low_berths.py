"""Wake someone from a low berth, and give the chance that they die of it."""

from fractions import Fraction

from rules.basics import formatting
from rules.dice import chance
from rules.dice.sources import Dice
from rules.dice.throws import Throw, throw
from rules.engine import editions
from rules.state.campaign import Campaign

GROUP = "Low berths"  # the group of these throws on a card


def throw_to_wake(dice: Dice, game: Campaign, label: str) -> Throw:
    """Throw for one sleeper to survive being woken."""
    edition = editions.of(game)
    thrown = throw(dice, label, *edition.traffic.waking_modifiers(game))
    return thrown.at_least(edition.traffic.waking_on, "wakes", "dies").among(GROUP)


def chance_of_death(game: Campaign) -> Fraction:
    """Return the chance that a sleeper dies, with the medic who is aboard now."""
    rules = editions.of(game).traffic
    return 1 - chance.of_2d(rules.waking_on - sum(value for _, value in rules.waking_modifiers(game)))


def risk_in_words(game: Campaign) -> str:
    return f"{formatting.percent(chance_of_death(game))} risk of death"
