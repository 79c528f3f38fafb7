"""Declare the tables of weapons, armour and other gear, and find an item in them by any of its names."""

from collections.abc import Sequence
from functools import lru_cache
from typing import get_args

from rules.basics import limits, parsing, skill_names
from rules.basics.records import remembered
from rules.basics.refusal import Refusal
from rules.engine import tables
from rules.engine.tables import OPEN, Cells, Table
from rules.state.campaign import Campaign
from rules.state.gear import Armour, Gear, Listing, Reach, Weapon
from rules.worlds.profiles import read_law

UNARMED = Gear("Unarmed", weapon=Weapon("Melee", "1D", specialities=("Natural Weapons", "Unarmed", "Brawling")))
_OTHER_NAMES = {"tl": ("tech", "techlevel"), "cost": ("price", "costcr"), "name": ("item",)}


def _columns(*headings: str) -> dict[str, tuple[str, ...]]:
    return {heading: _OTHER_NAMES.get(heading.lower(), ()) for heading in headings}


def _listing(cells: Cells, gear: Gear) -> Listing:
    tech = None if parsing.means_none(cells["tl"]) else parsing.whole(cells["tl"], "TL", 0, limits.TECH)
    cost = None if parsing.means_none(cells["cost"]) else parsing.price(cells["cost"], "A cost", limits.PRICE)
    return Listing(gear, tech, cost)


def read_points(text: str, what: str) -> int:
    return parsing.whole(text, what, 0, limits.POINTS)


def read_damage(text: str) -> str:
    return tables.read_dice(text, "Damage", limits.POINTS)


def _read_weapon(cells: Cells) -> Listing:
    reach = cells["reach"].strip().removesuffix("m") if cells["reach"][:1].isdecimal() else ""
    weapon = Weapon(
        skill=skill_names.read(cells["skill"]).name,
        damage=read_damage(cells["damage"]),
        reach=parsing.whole(reach, "Reach", 1, limits.METRES)
        if reach
        else parsing.choice(cells["reach"], get_args(Reach), "Reach"),
        specialities=tuple(
            parsing.name(each) for each in cells["specialities"].replace(",", ";").split(";") if each.strip()
        ),
        burst="" if parsing.means_none(cells["burst"]) else read_damage(cells["burst"]),
        laser=parsing.is_yes(cells["laser"] or "no", "Laser"),
    )
    banned_at = None if parsing.means_none(cells["banned"]) else read_law(cells["banned"])
    return _listing(cells, Gear(parsing.name(cells["name"]), weapon=weapon, banned_at=banned_at))


def _write_weapon(row: Listing) -> Sequence[object]:
    weapon = row.gear.weapon or Weapon("", "")
    figures = (weapon.skill, "; ".join(weapon.specialities), weapon.reach, weapon.damage, weapon.burst)
    return [row.name, *figures, "yes" if weapon.laser else "", row.tech, row.cost, row.gear.banned_at]


def _read_armour(cells: Cells) -> Listing:
    protection = read_points(cells["protection"], "Protection")
    against_lasers = read_points(cells["againstlasers"], "Against lasers") if cells["againstlasers"] else protection
    return _listing(cells, Gear(parsing.name(cells["name"]), armour=Armour(protection, against_lasers)))


def _write_armour(row: Listing) -> Sequence[object]:
    armour = row.gear.armour or Armour(0, 0)
    return [row.name, armour.protection, armour.against_lasers, row.tech, row.cost]


WEAPONS = Table(
    "weapons",
    _columns("Name", "Skill", "Specialities", "Reach", "Damage", "Burst", "Laser", "TL", "Cost", "Banned"),
    "Reach is melee, pistol, shotgun, assault, rifle or metres. Banned is the lowest law level that forbids it.",
    _read_weapon,
    _write_weapon,
    lambda row: row.name,
    folder=OPEN,
)
ARMOUR = Table(
    "armour",
    _columns("Name", "Protection", "Against lasers", "TL", "Cost"),
    "Protection is taken off each hit's damage. What characters hold already keeps its figures.",
    _read_armour,
    _write_armour,
    lambda row: row.name,
    folder=OPEN,
)
OTHER_GEAR = Table(
    "gear",
    _columns("Name", "TL", "Cost"),
    "A world sells whatever is of its tech level or lower.",
    lambda cells: _listing(cells, Gear(parsing.name(cells["name"]))),
    lambda row: [row.name, row.tech, row.cost],
    lambda row: row.name,
    folder=OPEN,
)
TABLES = (WEAPONS, ARMOUR, OTHER_GEAR)


@lru_cache(maxsize=1024)
def key(name: str) -> str:
    """Reduce an item's name to what tells it from others, so that Autopistol and Automatic Pistol are Auto Pistol."""
    return skill_names.key(skill_names.weapon_called(name)).replace("armor", "armour")


def _installed(game: Campaign) -> list[Table[Listing]]:
    return [table for table in TABLES if not table.is_missing or getattr(game.own_tables, table.field)]


@remembered
def listings(game: Campaign) -> dict[str, Listing]:
    """Return the rows of whichever tables there are, by the keys of their names."""
    return {key(row.name): row for table in _installed(game) for row in table.in_force(game)}


def require_tables(game: Campaign) -> None:
    """Refuse if there is no table of gear at all, and say which is missing."""
    if not _installed(game):
        WEAPONS.in_force(game)


def listed(game: Campaign, name: str) -> Listing | None:
    """Return the row of an item's name, which may be a plural, or None if no table has it."""
    rows = listings(game)
    return rows.get(key(name)) or rows.get(key(name.strip().removesuffix("s")))


def find(game: Campaign, name: str) -> Listing:
    """Return the row of an item's name, or refuse with the nearest names."""
    require_tables(game)
    if row := listed(game, name):
        return row
    hint = parsing.did_you_mean(name, (row.name for row in listings(game).values()))
    raise Refusal(f"No table has {parsing.quote(name)}.{hint} `/gear shop` lists what is sold.", code="unknown_item")
