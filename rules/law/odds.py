"""The chances behind each choice.

Every figure comes from running the real throws over all their dice. Lots are independent, so their chances
are multiplied and not enumerated together.
"""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from rules.core import checks, formatting
from rules.core.chance import chance, outcomes
from rules.core.controls import Style
from rules.core.dice import Dice
from rules.core.formatting import percent
from rules.core.state.campaign import Campaign
from rules.core.state.vessel import Declared, Direction
from rules.law import throws
from rules.law.throws import Bribe, Conditions

NONE = Fraction(0)


@dataclass(frozen=True)
class Prospect:
    """How one way through customs may end."""

    all_clear: Fraction  # every lot clears, and nobody is arrested
    lose_lots: Fraction
    arrest: Fraction
    taken: Fraction = NONE
    expected_cost: Fraction = NONE

    @property
    def risk(self) -> tuple[Fraction, Fraction]:
        """For ranking: an arrest weighs most."""
        return self.arrest, self.lose_lots

    @property
    def merits(self) -> tuple[Fraction, ...]:
        return self.all_clear, -self.lose_lots, -self.arrest


@lru_cache(maxsize=1024)
def _lot(conditions: Conditions, illegal: bool) -> tuple[Fraction, Fraction]:
    """The chance that one lot clears, and that it brings no charge."""
    lot = Declared("", illegal)
    findings = outcomes(lambda dice: throws.check_lot(dice, conditions, lot)).items()
    clears = sum((weight for finding, weight in findings if finding.cleared), NONE)
    return clears, sum((weight for finding, weight in findings if not finding.charge), NONE)


def submitting(conditions: Conditions, lots: tuple[Declared, ...], charged: Fraction = NONE) -> Prospect:
    """`charged` is the chance that an arrest is due before any lot is looked at."""
    clears = no_charge = Fraction(1)
    for illegal, count in Counter(lot.illegal for lot in lots).items():
        lot_clears, lot_no_charge = _lot(conditions, illegal)
        clears, no_charge = clears * lot_clears**count, no_charge * lot_no_charge**count
    return Prospect(clears * (1 - charged), 1 - clears, 1 - no_charge * (1 - charged))


@lru_cache(maxsize=1024)
def bribe_taken(bribe: Bribe) -> tuple[Fraction, Fraction]:
    """The chance, and the expected cost."""
    taken = {attempt: weight for attempt, weight in outcomes(bribe.attempt).items() if attempt.passed}
    cost = sum((bribe.price(attempt.natural) * weight for attempt, weight in taken.items()), NONE)
    return sum(taken.values(), NONE), cost


def bribing(conditions: Conditions, lots: tuple[Declared, ...], bribe: Bribe) -> Prospect:
    taken, cost = bribe_taken(bribe)
    reported = chance(lambda dice: throws.report_check(dice).passed)
    refused = submitting(replace(conditions, refused_level=bribe.level), lots, reported)
    fails = 1 - taken
    return Prospect(taken + fails * refused.all_clear, fails * refused.lose_lots, fails * refused.arrest, taken, cost)


@lru_cache(maxsize=1024)
def general_check(conditions: Conditions) -> Fraction:
    return chance(lambda dice: throws.general_check(dice, conditions).passed)


def best_admin(game: Campaign) -> int:
    return max((member.admin for member in game.aboard), default=0)


def general_check_at(game: Campaign, law: int) -> Fraction:
    """For the ship's best presenter."""
    return general_check(Conditions(law, best_admin(game), False, False, game.house))


def stopped_at(game: Campaign, law: int) -> Fraction:
    return 1 - general_check_at(game, law)


def officer_listens() -> Fraction:
    return chance(lambda dice: throws.officer(dice)[1] >= checks.HEARS_AN_OFFER)


@lru_cache(maxsize=1024)
def overall(conditions: Conditions, lots: tuple[Declared, ...], flagged: bool) -> Prospect:
    """From the start, for a presenter who offers no bribe."""
    stopped = Fraction(1) if flagged else 1 - general_check(conditions)
    inspected = submitting(conditions, lots, Fraction(conditions.has_record and not flagged))
    return Prospect(
        1 - stopped + stopped * inspected.all_clear, stopped * inspected.lose_lots, stopped * inspected.arrest
    )


def boarding(law: int, admin: int) -> tuple[Fraction, Fraction]:
    """The chance of a pass, and of a critical."""
    thrown = outcomes(lambda dice: throws.boarding_check(dice, law, admin)).items()
    critical = sum((weight for check, weight in thrown if checks.is_critical(check, law)), NONE)
    passed = sum((weight for check, weight in thrown if check.passed and not checks.is_critical(check, law)), NONE)
    return passed, critical


@lru_cache(maxsize=1024)
def trial(law: int, admin: int, lawyer: int, bribe_refused: bool) -> tuple[Fraction, int]:
    """The chance of walking free, and the heaviest sentence."""

    def weigh(dice: Dice) -> int:
        return throws.weigh_count(dice, "", law, admin, lawyer)[1]

    acquitted = chance(lambda dice: throws.trial_check(dice, law, admin, lawyer).passed)
    weights = outcomes(weigh)
    nothing = weights.get(0, NONE)
    walks = (acquitted + (1 - acquitted) * nothing) * (nothing if bribe_refused else 1)
    counts = [acquitted < 1, bribe_refused].count(True)
    return walks, max(weights) * counts


def bribe_in_words(bribe: Bribe) -> str:
    return f"{percent(bribe_taken(bribe)[0])} taken, for {formatting.credit_range(*bribe.prices)}"


def prospect_in_words(prospect: Prospect, direction: Direction = "import") -> str:
    lost = "a lot is blocked" if direction == "import" else "a lot is impounded"
    return endings_in_words({"all clear": prospect.all_clear, lost: prospect.lose_lots, "arrest": prospect.arrest})


def endings_in_words(endings: dict[str, Fraction]) -> str:
    """What cannot happen is left out."""
    return ", ".join(f"{percent(chance)} {ending}" for ending, chance in endings.items() if chance)


def style_for(arrest: Fraction, likely: bool = True) -> Style:
    """Of a button. The likely choice is blue only while an arrest is less likely than not."""
    return "grave" if arrest == 1 else "usual" if likely and arrest < Fraction(1, 2) else "plain"
