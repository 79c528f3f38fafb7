"""Make the throws that several procedures share: the law check and the reaction."""

from rules.basics.records import replace
from rules.dice.sources import Dice
from rules.dice.throws import Modifier, Throw, throw

MOODS = {
    2: "violent",
    3: "hostile",
    4: "hostile",
    5: "hostile",
    6: "unreceptive",
    7: "non-committal",
    8: "interested",
    9: "intrigued",
    10: "responsive",
    11: "enthusiastic",
    12: "friendly",
}
HEARS_AN_OFFER = 7  # the lowest mood in which an official will listen to a bribe
JUDGE_HEARS_AN_OFFER = 8


def law_check(dice: Dice, label: str, law: int, *modifiers: Modifier) -> Throw:
    """Throw 2D, which passes on the law level or more."""
    return replace(throw(dice, label, *modifiers).at_least(law), against="law")


def is_critical(check: Throw, law: int) -> bool:
    """Tell whether a check is a critical: a natural 2 at law level 3 or more. Use it only for patrols and lots."""
    return check.natural == 2 and law >= 3


def reaction(dice: Dice, label: str, *modifiers: Modifier, hears_on: int | None = None) -> tuple[Throw, int]:
    """Throw a reaction. Return the throw, and the mood from 2 to 12 that it gives.

    A natural 2 or 12 ignores the modifiers. `hears_on` is the lowest mood in which a bribe will be listened to.
    """
    thrown = throw(dice, label, *modifiers)
    if thrown.natural in (2, 12):
        thrown, mood = replace(thrown, modifiers=()), thrown.natural
    else:
        mood = min(max(thrown.total, 3), 12)
    verdict = MOODS[mood]
    if hears_on:
        verdict += ", will hear an offer" if mood >= hears_on else ", will hear no offer"
    return thrown.meaning(verdict), mood
