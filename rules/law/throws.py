"""Make the law's throws without acting on them, so that `odds.py` can run the very same code."""

from dataclasses import dataclass

from rules.basics.records import replace
from rules.dice import checks
from rules.dice.sources import Dice
from rules.dice.throws import Throw, throw
from rules.state.campaign import Campaign, HouseRules
from rules.state.vessel import Declared, Inspection

BRIBE_LEVELS = range(1, 7)


@dataclass(frozen=True)
class Bribe:
    """Describe one offer of a bribe, with everything that its throw and its price depend on."""

    level: int  # 1 to 6; each level costs ten times the one below
    skill: int  # the briber's Bribery
    law: int
    mood: int  # the official's reaction, from 2 to 12
    to_judge: bool = False

    def attempt(self, dice: Dice) -> Throw:
        """Throw to see whether the bribe is taken, which needs the law level or less."""
        skill = ("its level", -self.level) if self.level <= self.skill else ("a level beyond their skill", 5)
        friendly = ("friendly", -2 if self.mood == 12 else 0)
        return throw(dice, f"Bribe, level {self.level} (low is good)", skill, friendly).at_most(
            self.law, "taken", "refused"
        )

    def price(self, natural: int) -> int:
        """Return the price for this unmodified roll of the dice. A judge costs ten times as much."""
        power = self.level + 1 if self.to_judge else self.level
        return natural * int(10**power)

    @property
    def prices(self) -> tuple[int, int]:
        """Return the lowest and the highest possible price."""
        return self.price(2), self.price(12)


@dataclass(frozen=True)
class Conditions:
    """Hold everything that the throws of one inspection depend on."""

    law: int
    admin: int
    forged: bool  # the papers are forged
    has_record: bool  # the presenter has a criminal record on this world
    house: HouseRules
    refused_level: int = 0  # the level of a bribe that the officer refused, or 0


@dataclass(frozen=True)
class Finding:
    """Hold the result of inspecting one lot."""

    check: Throw
    cleared: bool
    charge: str | None  # the reason for an arrest, if one is due
    ruling: str | None = None  # the key of the ruling or house rule to cite
    critical: bool = False


def conditions_of(game: Campaign, inspection: Inspection) -> Conditions:
    """Gather an inspection's conditions from its presenter and the house rules."""
    presenter = game.character(inspection.presenter)
    has_record = presenter.record_on(game.here) is not None
    return Conditions(
        inspection.law or 0, presenter.admin_or(inspection.admin), inspection.forged, has_record, game.house
    )


def general_check(dice: Dice, conditions: Conditions) -> Throw:
    """Throw the first check of customs. A pass clears all the cargo without an inspection."""
    admin = conditions.admin if conditions.house.general_admin == "on" else 0
    return checks.law_check(dice, "General check", conditions.law, ("Admin", admin))


def officer(dice: Dice) -> tuple[Throw, int]:
    """Throw the customs officer's reaction. Return the throw and the mood."""
    return checks.reaction(dice, "Officer", hears_on=checks.HEARS_AN_OFFER)


def report_check(dice: Dice) -> Throw:
    """Throw to see whether the officer reports a refused bribe. A pass means that it is reported."""
    return replace(throw(dice, "Report").at_most(3, "reported", "not reported"), risk=True)


def check_lot(dice: Dice, conditions: Conditions, lot: Declared) -> Finding:
    """Inspect one lot, and return whether it clears and whether it leads to an arrest."""
    modifiers = ("Admin", conditions.admin), ("refused bribe", -conditions.refused_level)
    check = checks.law_check(dice, lot.name, conditions.law, *modifiers)
    if checks.is_critical(check, conditions.law):
        return Finding(check, False, "a critical at customs", "critical", critical=True)
    if lot.illegal and (conditions.house.contraband == "always" or not check.passed):
        return Finding(check, False, "plainly illegal cargo", "contraband")
    if check.passed:
        return Finding(check, True, None, "contraband" if lot.illegal else None)
    if conditions.forged:
        return Finding(check, False, "forged papers", "forged")
    if conditions.has_record:
        return Finding(check, False, "failed customs with a record here")
    if conditions.refused_level:
        charge = "a failed lot after a refused bribe" if conditions.house.refused_bribe == "arrest" else None
        return Finding(check, False, charge, "refused_bribe")
    return Finding(check, False, None)


def boarding_check(dice: Dice, law: int, admin: int) -> Throw:
    """Throw to see whether the ship's papers satisfy a patrol."""
    return checks.law_check(dice, "Boarding check", law, ("Admin", admin))


def trial_check(dice: Dice, law: int, admin: int, lawyer: int) -> Throw:
    """Throw for the verdict. A pass is an acquittal."""
    return checks.law_check(dice, "Trial", law, ("Admin", admin), ("lawyer", lawyer))


def throw_sentence(dice: Dice, label: str, law: int, admin: int, lawyer: int) -> tuple[Throw, int]:
    """Throw the sentence for one count. Return the throw and the years, which are never below 0."""
    thrown = throw(dice, label, ("", -7), ("law", law), ("Admin", -admin), ("lawyer", -lawyer))
    return thrown, max(thrown.total, 0)


def facing_customs(house: HouseRules, lots: tuple[Declared, ...]) -> tuple[Declared, ...]:
    """Return those of the lots that customs looks at: all of them, or by a house rule only the plainly illegal."""
    return lots if house.customs == "all" else tuple(lot for lot in lots if lot.illegal)
