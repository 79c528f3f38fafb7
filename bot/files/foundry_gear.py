"""Read the gear and the wounds of an actor that Foundry VTT has exported, from Mongoose's system or from twodsix."""

import re
from typing import Any

from rules.basics import formatting, limits, parsing, skill_names
from rules.basics.refusal import Refusal
from rules.gear import catalogue
from rules.people import characteristics
from rules.state.gear import Armour, Gear, Reach, Weapon
from rules.state.people import BODY, Wounds

Json = dict[str, Any]
# The types of item that a character carries. Others are careers, contacts, traits and the like.
CARRIED = (
    "weapon",
    "armour",
    "armor",
    "item",
    "equipment",
    "tool",
    "consumable",
    "augment",
    "computer",
    "junk",
    "storage",
)
_BANDS: dict[str, Reach] = {
    "closequarters": "melee", "extendedreach": "melee", "melee": "melee", "personal": "melee",
    "pistol": "pistol", "shotgun": "shotgun", "assaultweapon": "assault", "rifle": "rifle", "rocket": "rifle",
}  # fmt: skip
_BURSTS = {100: "4D", 20: "3D", 10: "2D", 4: "1D", 3: "1"}  # what Cepheus Engine adds for so many rounds


def gear(items: list[Json], passed_over: list[str]) -> tuple[Gear, ...]:
    """Read what an actor carries, and add to `passed_over` every other item and each figure that makes no sense."""
    found: list[Gear] = []
    for item in [item for item in items if item.get("type") != "skills"]:
        name, system = parsing.tidy(str(item.get("name"))), item.get("system") or item.get("data") or {}
        count = _number(system.get("quantity"), 1, limits.OF_ONE_ITEM)
        if (
            item.get("type") not in CARRIED
            or not count
            or not name
            or len(found) >= limits.GEAR
            or name == catalogue.UNARMED.name
        ):
            passed_over.append(name)
            continue
        name = formatting.shorten(name, limits.NAME)
        try:
            weapon = _weapon(name, system) if item["type"] == "weapon" else None
            found.append(Gear(name, count, weapon, _armour(system) if item["type"] in ("armour", "armor") else None))
        except Refusal:
            found.append(Gear(name, count))
            passed_over.append(f"the figures of {name}")
    return tuple(found)


def _number(value: object, otherwise: int, most: int = limits.POINTS) -> int:
    """Read the whole number that a field begins with, as in "5" or "10/40"."""
    found = re.match(r"\+?(\d{1,9})", str(value).strip())
    return min(int(found[1]), most) if found else otherwise


def _weapon(name: str, system: Json) -> Weapon | None:
    figures = system.get("weapon") or system
    if not figures.get("damage"):
        return None
    traits = dict(re.findall(r"([a-z]+)\W*(\d+)", str(figures.get("traits", "")).lower()))
    band = _BANDS.get(skill_names.key(str(figures.get("rangeBand", ""))))
    reach: Reach | int = band or _number(figures.get("range"), 0, limits.METRES) or "melee"
    rounds = max(map(int, re.findall(r"\d{1,4}", str(figures.get("rateOfFire", "")))), default=0)
    # Mongoose's system names a skill by its ids, as in guncombat.slug.
    named = (
        re.sub(r"\.(.+)", r" (\1)", str(figures.get("skill") or ""))
        if "weapon" in system
        else figures.get("associatedSkillName")
    )
    skill = skill_names.read(str(named or ("Melee" if reach == "melee" else "Gun Combat")))
    return Weapon(
        skill=skill.name,
        damage=catalogue.read_damage(str(figures["damage"])),
        reach=reach,
        specialities=(skill.speciality,) if skill.speciality else (),
        burst=str(
            _number(traits.get("auto"), 0) or next((dice for least, dice in _BURSTS.items() if rounds >= least), "")
        ),
        laser="laser" in f"{name} {figures.get('damageType', '')}".lower(),
        ap=_number(traits.get("ap") or figures.get("armorPiercing"), 0),
    )


def _armour(system: Json) -> Armour | None:
    if figures := system.get("armour"):
        protection = _number(figures.get("protection"), 0)
        more = (
            _number(figures.get("otherProtection"), 0) if "laser" in str(figures.get("otherTypes", "")).lower() else 0
        )
        return Armour(protection, min(protection + more, limits.POINTS))
    if "armor" not in system:
        return None
    protection, second = _number(system["armor"], 0), system.get("secondaryArmor") or {}
    is_for_lasers = "laser" in str(second.get("protectionTypes", "")).lower()
    return Armour(protection, _number(second.get("value"), protection) if is_for_lasers else protection)


def wounds(system: Json) -> Wounds:
    """Read the points that STR, DEX and END have lost."""
    lost = {characteristics.named(key): each.get("damage") for key, each in system["characteristics"].items()}
    lost |= {key: each.get("value") for key, each in (system.get("damage") or {}).items() if isinstance(each, dict)}
    strength, dexterity, endurance = (_number(lost.get(name), 0, limits.ENDURANCE) for name in BODY)
    return Wounds(strength, dexterity, endurance)
