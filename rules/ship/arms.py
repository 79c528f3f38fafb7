"""Describe a ship's weapons, read turrets as people type them, and look up what each type of ship carries."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.engine import tables
from rules.ship import damage
from rules.state.vessel import Design, Ship, ShipWeapon, Turret

TONS_A_TURRET = 100
MOUNTS = {1: 200_000, 2: 500_000, 3: 1_000_000}  # the price of a turret, by the weapons that it holds
OTHER = "Other"  # the row of arms.csv for any type that has none of its own
_COUNTS = {"a": 1, "one": 1, "single": 1, "two": 2, "double": 2, "twin": 2, "dual": 2, "three": 3, "triple": 3}
_TURRET = re.compile(
    rf"(?:(?P<before>[0-9]{{1,4}}|(?:{'|'.join(_COUNTS)})\b) ?[x×]? ?(?:turret )?)?"
    r"(?P<weapon>beam|pulse|missile|sand)(?:[ -]?(?:laser|rack|launcher|caster))?s?(?: turret)?"
    r"(?: ?[x×] ?(?P<after>[0-9]{1,4}))?"
)


@dataclass(frozen=True)
class Figures:
    """Hold what one kind of weapon does and costs."""

    to_hit: int
    dice: int  # of damage; 0 for a weapon that fires nothing
    price: int
    is_laser: bool = False


WEAPONS: dict[ShipWeapon, Figures] = {
    "beam": Figures(4, 1, 1_000_000, is_laser=True),
    "pulse": Figures(2, 2, 500_000, is_laser=True),
    "missile": Figures(0, 4, 750_000),
    "sand": Figures(0, 0, 250_000),
}


@dataclass(frozen=True)
class Row:
    """Hold one row of arms.csv: how a type of ship fights when it is met."""

    armour: int
    turrets: tuple[Turret, ...]
    skill: int  # of its gunners
    nerve: int  # it fights on if it throws this or more


@cache
def row(kind: str) -> Row:
    """Return the row for a type's code, or for Corsair."""
    rows = {each["type"]: each for each in tables.records(tables.OURS, "arms")}
    cells = rows.get(kind, rows[OTHER])
    return Row(int(cells["armour"]), read(cells["turrets"]), int(cells["skill"]), int(cells["nerve"]))


def read(text: str) -> tuple[Turret, ...]:
    """Parse a list of turrets such as "2 pulse, 1 sand", or "none"."""
    if parsing.means_none(text):
        return ()
    parts = re.split(r"[,;+&/]|\band\b|(?<=[a-wyz]) (?=[0-9]+ ?[a-z])", parsing.fold(text))
    return tuple(_read_one(part.strip(" .")) for part in parts if part.strip(" ."))


def _read_one(typed: str) -> Turret:
    found = _TURRET.fullmatch(typed)
    if not found or (found["before"] and found["after"]):
        raise Refusal(
            f"{parsing.quote(typed)} is not a turret.{parsing.did_you_mean(typed.lstrip('0123456789 '), WEAPONS)}",
            f"Each is 1 to 3 of {formatting.listing(WEAPONS, 'or')}. Type them like 2 pulse, 1 sand.",
            code="unknown_weapon",
        )
    weapon, written = (
        parsing.choice(found["weapon"], list(WEAPONS), "a weapon"),
        found["before"] or found["after"] or "1",
    )
    count = _COUNTS.get(written) or int(written)
    if count not in MOUNTS:
        raise Refusal(
            f"A turret holds 1 to 3 weapons, not {count}. Type each turret, like 3 {weapon}, 1 {weapon}.",
            code="turret_too_large",
        )
    return Turret(weapon, count)


def in_words(turrets: Iterable[Turret]) -> str:
    """Write turrets as they are typed, or return "" if there are none."""
    return ", ".join(f"{turret.count} {turret.weapon}" for turret in turrets)


def condition(ship: Ship) -> str:
    """Give a ship's hull points, its armour and any failed parts, as in "hull 74 of 80, armour 2, jump failed"."""
    full, failed = ship.design.hull_points, damage.failed_on(ship)
    parts = [f"hull {ship.hull:,}{f' of {full:,}' if ship.hull_lost else ''}"] if full else []
    return ", ".join(
        [*parts, f"armour {ship.design.armour}", *([f"{formatting.listing(failed)} failed"] if failed else [])]
    )


def describe(ship: Ship) -> str:
    """Give a ship's condition and its turrets, as in "hull 74 of 80, armour 2; 3 pulse"."""
    return f"{condition(ship)}; {in_words(ship.design.turrets) or 'no turrets'}"


def price(turrets: Iterable[Turret]) -> int:
    """Return the price of some turrets, with their mounts."""
    return sum(MOUNTS[turret.count] + turret.count * WEAPONS[turret.weapon].price for turret in turrets)


def mounts(design: Design) -> int:
    """Return the most turrets that a ship can have. Unknown tons are not checked."""
    return limits.TURRETS if design.tons is None else min(design.tons // TONS_A_TURRET, limits.TURRETS)


def require_mounts(design: Design, remedy: str) -> None:
    """Refuse a design with more turrets than it can mount."""
    if len(design.turrets) > mounts(design):
        raise Refusal(
            f"That makes {formatting.count(len(design.turrets), 'turret')}, and the ship can mount {mounts(design)}: "
            f"one for each {TONS_A_TURRET} tons, up to {limits.TURRETS}. {remedy}",
            code="too_many_turrets",
        )


def as_built(design: Design, code: str) -> Design:
    """Give a standard design the armour of its row. Only the warships, types C and T, are built with turrets."""
    turrets = row(code).turrets[: mounts(design)] if code in ("C", "T") else ()
    return replace(design, armour=row(code).armour, turrets=turrets)


def switched(design: Design, armed: bool) -> Design:
    """Arm a ship with one pulse laser, or take out everything but its sand."""
    if not armed:
        return replace(design, turrets=tuple(turret for turret in design.turrets if turret.weapon == "sand"))
    kept = design.turrets[: max(mounts(design) - 1, 0)]
    return design if design.armed else replace(design, turrets=(Turret("pulse"), *kept))
