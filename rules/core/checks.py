"""The throws that several procedures share: the law check, the reaction and the bribe."""

from dataclasses import replace

from rules.core.dice import Dice
from rules.core.steps import Modifier, Throw, throw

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
HEARS_AN_OFFER = 7
JUDGE_HEARS_AN_OFFER = 8


def law_check(dice: Dice, label: str, law: int, *modifiers: Modifier) -> Throw:
    return throw(dice, label, *modifiers).at_least(law)


def is_critical(check: Throw, law: int) -> bool:
    """For patrol and lot checks only."""
    return check.natural == 2 and law >= 3


def reaction(dice: Dice, label: str, *modifiers: Modifier, hears_on: int | None = None) -> tuple[Throw, int]:
    """The throw, and the mood from 2 to 12 that it gives."""
    thrown = throw(dice, label, *modifiers)
    if thrown.natural in (2, 12):
        thrown, mood = replace(thrown, modifiers=()), thrown.natural
    else:
        mood = min(max(thrown.total, 3), 12)
    verdict = MOODS[mood]
    if hears_on:
        verdict += ", will hear an offer" if mood >= hears_on else ", will hear no offer"
    return thrown.meaning(verdict), mood
