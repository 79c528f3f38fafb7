"""Work out the odds of each way to deal with the law.

Every figure comes from running the real throws over every possible roll. Lots are independent, so their chances
are multiplied rather than enumerated together.
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rules.basics import formatting
from rules.basics.formatting import percent
from rules.basics.records import replace
from rules.dice import checks
from rules.dice.chance import chance, outcomes
from rules.dice.sources import Dice
from rules.engine.controls import Style
from rules.law import throws
from rules.law.throws import Bribe, Conditions
from rules.state.campaign import Campaign
from rules.state.vessel import Declared, Direction

NONE = Fraction(0)


@dataclass(frozen=True)
class Prospect:
    """Hold the odds of each outcome of one way through customs."""

    all_clear: Fraction  # every lot clears, and nobody is arrested
    lose_lots: Fraction  # at least one lot is blocked or impounded
    arrest: Fraction
    taken: Fraction = NONE  # the bribe is taken
    expected_cost: Fraction = NONE  # of the bribe, which costs nothing if it is refused

    @property
    def risk(self) -> tuple[Fraction, Fraction]:
        """Return a sort key that puts the safest first: by the chance of arrest, then of losing a lot."""
        return self.arrest, self.lose_lots

    @property
    def merits(self) -> tuple[Fraction, ...]:
        """Return the scores for comparing this with other prospects. More of each is better."""
        return self.all_clear, -self.lose_lots, -self.arrest


@lru_cache(maxsize=1024)
def _lot_odds(conditions: Conditions, illegal: bool) -> tuple[Fraction, Fraction]:
    """Return the chance that one lot clears, and the chance that it brings no charge."""
    lot = Declared("", illegal)
    findings = outcomes(lambda dice: throws.check_lot(dice, conditions, lot)).items()
    clears = sum((weight for finding, weight in findings if finding.cleared), NONE)
    return clears, sum((weight for finding, weight in findings if not finding.charge), NONE)


def submitting(conditions: Conditions, lots: tuple[Declared, ...], charged: Fraction = NONE) -> Prospect:
    """Return the odds of having every lot inspected.

    `charged` is the chance that an arrest is already due before any lot is looked at.
    """
    clears = no_charge = Fraction(1)
    for illegal, count in Counter(lot.illegal for lot in throws.facing_customs(conditions.house, lots)).items():
        lot_clears, lot_no_charge = _lot_odds(conditions, illegal)
        clears, no_charge = clears * lot_clears**count, no_charge * lot_no_charge**count
    return Prospect(clears * (1 - charged), 1 - clears, 1 - no_charge * (1 - charged))


@lru_cache(maxsize=1024)
def bribe_taken(bribe: Bribe) -> tuple[Fraction, Fraction]:
    """Return the chance that a bribe is taken, and its expected cost."""
    taken = {attempt: weight for attempt, weight in outcomes(bribe.attempt).items() if attempt.passed}
    cost = sum((bribe.price(attempt.natural) * weight for attempt, weight in taken.items()), NONE)
    return sum(taken.values(), NONE), cost


def bribing(conditions: Conditions, lots: tuple[Declared, ...], bribe: Bribe) -> Prospect:
    """Return the odds of offering a bribe, including the inspection that follows if it is refused."""
    taken, cost = bribe_taken(bribe)
    reported = chance(lambda dice: throws.report_check(dice).passed)
    refused = submitting(replace(conditions, refused_level=bribe.level), lots, reported)
    fails = 1 - taken
    return Prospect(taken + fails * refused.all_clear, fails * refused.lose_lots, fails * refused.arrest, taken, cost)


@lru_cache(maxsize=1024)
def general_check(conditions: Conditions) -> Fraction:
    """Return the chance of passing the general check, which clears the cargo without an inspection."""
    return chance(lambda dice: throws.general_check(dice, conditions).passed)


def best_admin(game: Campaign) -> int:
    """Return the highest Admin skill aboard, or 0 if nobody is aboard."""
    return max((member.admin for member in game.hands), default=0)


def general_check_at(game: Campaign, law: int) -> Fraction:
    """Return the chance that the best Admin aboard passes the general check at this law level."""
    return general_check(Conditions(law, best_admin(game), False, False, game.house))


def stopped_at(game: Campaign, law: int) -> Fraction:
    """Return the chance that the best Admin aboard fails the general check at this law level."""
    return 1 - general_check_at(game, law)


def officer_listens() -> Fraction:
    """Return the chance that a customs officer will hear the offer of a bribe."""
    return chance(lambda dice: throws.officer(dice)[1] >= checks.HEARS_AN_OFFER)


@lru_cache(maxsize=1024)
def without_a_bribe(conditions: Conditions, lots: tuple[Declared, ...], flagged: bool) -> Prospect:
    """Return the odds of customs from start to finish, for a presenter who offers no bribe."""
    if lots and not throws.facing_customs(conditions.house, lots):
        return Prospect(Fraction(1), NONE, NONE)
    stopped = Fraction(1) if flagged else 1 - general_check(conditions)
    inspected = submitting(conditions, lots, Fraction(conditions.has_record and not flagged))
    return Prospect(
        1 - stopped + stopped * inspected.all_clear, stopped * inspected.lose_lots, stopped * inspected.arrest
    )


def boarding(law: int, admin: int) -> tuple[Fraction, Fraction]:
    """Return the chance of passing a patrol's boarding check, and the chance of a critical failure."""
    results = outcomes(lambda dice: throws.boarding_check(dice, law, admin)).items()
    critical = sum((weight for check, weight in results if checks.is_critical(check, law)), NONE)
    passed = sum((weight for check, weight in results if check.passed and not checks.is_critical(check, law)), NONE)
    return passed, critical


@lru_cache(maxsize=1024)
def trial(law: int, admin: int, lawyer: int, bribe_refused: bool) -> tuple[Fraction, int]:
    """Return the chance of walking free from a trial, and the longest possible sentence in years."""

    def years_for_count(dice: Dice) -> int:
        return throws.throw_sentence(dice, "", law, admin, lawyer)[1]

    acquitted = chance(lambda dice: throws.trial_check(dice, law, admin, lawyer).passed)
    year_odds = outcomes(years_for_count)
    no_years = year_odds.get(0, NONE)
    walks = (acquitted + (1 - acquitted) * no_years) * (no_years if bribe_refused else 1)
    counts = [acquitted < 1, bribe_refused].count(True)
    return walks, max(year_odds) * counts


def bribe_in_words(bribe: Bribe) -> str:
    """Describe a bribe's chance of being taken, and its price range."""
    return f"{percent(bribe_taken(bribe)[0])} taken, for {formatting.credit_range(*bribe.prices)}"


def prospect_in_words(prospect: Prospect, direction: Direction = "import") -> str:
    """Describe the chances of clearing customs, of losing a lot and of arrest."""
    lost = "cargo blocked" if direction == "import" else "cargo impounded"
    return endings_in_words({"all clear": prospect.all_clear, lost: prospect.lose_lots, "arrest too": prospect.arrest})


def endings_in_words(endings: dict[str, Fraction]) -> str:
    """List outcomes with their percentages, leaving out those that cannot happen."""
    return ", ".join(f"{percent(chance)} {ending}" for ending, chance in endings.items() if chance)


def style_for(arrest: Fraction, likely: bool = True) -> Style:
    """Return a button's style for this chance of arrest.

    A certain arrest is red. The `likely` action is blue only while the chance of arrest is under a half.
    """
    return "grave" if arrest == 1 else "usual" if likely and arrest < Fraction(1, 2) else "plain"
