"""Make the throws of a career, and give their odds."""

from fractions import Fraction

from rules.basics import formatting
from rules.basics.records import replace
from rules.careers import table
from rules.careers.table import Career
from rules.dice import chance
from rules.dice.sources import Dice
from rules.dice.throws import Throw, throw
from rules.engine import editions
from rules.people import skill_checks
from rules.state.campaign import Campaign
from rules.state.life import Life

FOR_EACH_CAREER = -2  # on getting into another
AGEING_BEGINS = 34


def attempt(dice: Dice, game: Campaign, life: Life, career: Career, kind: str) -> Throw:
    """Throw one of a career's throws, such as Survival, which a natural 2 always fails."""
    target, sheet = career.throws[kind], life.sheet
    modifiers = [("earlier careers", FOR_EACH_CAREER * len(sheet.careers))] if kind == "Qualification" else []
    if target.characteristic:
        modifiers.append(skill_checks.characteristic_modifier(editions.of(game), sheet, target.characteristic))
    thrown = throw(dice, f"{career.name}, {kind.lower()}", *modifiers).at_least(target.least)
    return replace(thrown, passed=False, verdict="failed") if kind == "Survival" and thrown.natural == 2 else thrown


def odds(game: Campaign, life: Life, career: Career, kind: str) -> Fraction:
    """Return the chance of passing one of a career's throws. A Drifter needs none to get in."""
    if kind == "Qualification" and career is table.careers(game)[-1]:
        return Fraction(1)
    return chance.chance(lambda dice: attempt(dice, game, life, career, kind).passed)


def ageing(dice: Dice, terms: int) -> Throw:
    return throw(dice, "Ageing", ("terms", -terms))


def points_lost_to_age(total: int) -> int:
    """Return the points of STR, DEX and END that a throw for ageing costs. At -6 or less, one of INT goes too."""
    return min(max(1 - total, 0), 6)


def ageing_in_words(life: Life) -> str:
    """Say what the ageing at the end of another term may cost, or return "" if there is none yet."""
    if (life.sheet.age or 0) + 4 < AGEING_BEGINS:
        return ""
    lost = chance.outcomes(lambda dice: points_lost_to_age(ageing(dice, life.terms + 1).total))
    return f"{formatting.percent(1 - lost[0])} that ageing costs up to {formatting.count(max(lost), 'point')}"


def term_in_words(game: Campaign, life: Life, career: Career, rank: int | None) -> str:
    """Give the odds of a term in a career. `rank` is the one that is held in it, or None before getting in."""
    kinds = {"Qualification": "to get in"} if rank is None else {}
    kinds |= {"Survival": "to survive"} | ({"Advancement": "promotion"} if rank else {"Commission": "commission"})
    if rank == table.HIGHEST_RANK:
        del kinds["Advancement"]
    offered = [kind for kind in kinds if kind in career.throws]
    return ", ".join(f"{formatting.percent(odds(game, life, career, kind))} {kinds[kind]}" for kind in offered)
