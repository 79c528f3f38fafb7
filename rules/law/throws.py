"""Every throw of the law, apart from what is done about it, so that the odds can run the very same ones."""

from dataclasses import dataclass, replace

from rules.core import checks
from rules.core.dice import Dice
from rules.core.state.campaign import Campaign, HouseRules
from rules.core.state.vessel import Declared, Inspection
from rules.core.steps import Throw, throw

BRIBE_LEVELS = range(1, 7)


@dataclass(frozen=True)
class Bribe:
    level: int
    skill: int
    law: int
    mood: int
    to_judge: bool = False

    def attempt(self, dice: Dice) -> Throw:
        skill = ("Bribery", -self.level) if self.level <= self.skill else ("beyond skill", 5)
        friendly = ("friendly", -2 if self.mood == 12 else 0)
        return throw(dice, f"Bribe, level {self.level}", skill, friendly).at_most(self.law, "taken", "refused")

    def price(self, natural: int) -> int:
        power = self.level + 1 if self.to_judge else self.level
        return natural * int(10**power)

    @property
    def prices(self) -> tuple[int, int]:
        return self.price(2), self.price(12)


@dataclass(frozen=True)
class Conditions:
    """Everything that the throws of one inspection depend on."""

    law: int
    admin: int
    forged: bool
    has_record: bool
    house: HouseRules
    refused_level: int = 0  # of a bribe


@dataclass(frozen=True)
class Finding:
    check: Throw
    cleared: bool
    charge: str | None  # why an arrest is due
    ruling: str | None = None
    critical: bool = False


def conditions_of(game: Campaign, inspection: Inspection) -> Conditions:
    presenter = game.character(inspection.presenter)
    has_record = presenter.record_on(game.here) is not None
    return Conditions(
        inspection.law or 0, presenter.admin_or(inspection.admin), inspection.forged, has_record, game.house
    )


def general_check(dice: Dice, conditions: Conditions) -> Throw:
    admin = conditions.admin if conditions.house.general_admin == "on" else 0
    return checks.law_check(dice, "General check", conditions.law, ("Admin", admin))


def officer(dice: Dice) -> tuple[Throw, int]:
    return checks.reaction(dice, "Officer", hears_on=checks.HEARS_AN_OFFER)


def report_check(dice: Dice) -> Throw:
    return replace(throw(dice, "Report").at_most(3, "reported", "not reported"), risk=True)


def check_lot(dice: Dice, conditions: Conditions, lot: Declared) -> Finding:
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
    return checks.law_check(dice, "Boarding check", law, ("Admin", admin))


def trial_check(dice: Dice, law: int, admin: int, lawyer: int) -> Throw:
    return checks.law_check(dice, "Trial", law, ("Admin", admin), ("lawyer", lawyer))


def weigh_count(dice: Dice, label: str, law: int, admin: int, lawyer: int) -> tuple[Throw, int]:
    thrown = throw(dice, label, ("", -7), ("law", law), ("Admin", -admin), ("lawyer", -lawyer))
    return thrown, max(thrown.total, 0)
