"""Recognise a skill or a speciality by any of its names, from skills.csv and specialities.csv in rules/tables."""

import csv
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib import resources

from rules.basics import limits, parsing

PROFESSION = "Profession"  # each of its specialities is a skill of its own
WITH_ANY_SPECIALITY = ("Art", "Language", PROFESSION, "Science")  # no table could list all of theirs
SHORTEST = 3  # letters to which the name of a skill can be cut, as in Nav
# Such as "Gun Combat (slug)", "Gun Combat: slug" or "Gun Combat - slug".
_WITH_A_SPECIALITY = re.compile(r"(.+?) ?(?:[(\[](.*)[)\]]|(?::| - )(.+))")
_NO_SPECIALITY = ("any", "all", "")


@lru_cache(maxsize=1024)
def key(name: str) -> str:
    """Reduce a name to what tells it from others, without letter case, spaces, hyphens or apostrophes."""
    return re.sub(r"[-\s_'.]", "", parsing.fold(name))


def _rows(table: str) -> list[dict[str, str]]:
    return list(csv.DictReader((resources.files("rules") / "tables" / table).read_text("utf-8").splitlines()))


def _keys(name: str, row: dict[str, str]) -> list[str]:
    """List the keys of a row's name and of its other names."""
    return [key(each) for each in (name, *row["Also called"].split(";")) if each]


@dataclass(frozen=True, eq=False)
class Speciality:
    """Hold one row of the table of specialities."""

    name: str
    part_of: str  # the broader speciality that holds it, or ""
    filed_under: dict[str, str]  # its skill in each edition. Classic makes each weapon a skill of its own
    characteristic: str  # "" for the usual one of its skill

    def is_held_by(self, other: "Speciality") -> bool:
        """Tell whether this is the other speciality, or a part of it."""
        return self is other or (bool(self.part_of) and _SPECIALITIES[key(self.part_of)].is_held_by(other))


USUAL_CHARACTERISTIC = {row["Skill"]: row["Usual characteristic"] for row in _rows("skills.csv")}
_SKILLS = {each: row["Skill"] for row in _rows("skills.csv") for each in _keys(row["Skill"], row)}
_SPECIALITIES: dict[str, Speciality] = {}
for _row in _rows("specialities.csv"):
    _filed = {edition: _row[edition] for edition in ("classic", "mongoose", "cepheus")}
    _speciality = Speciality(_row["Speciality"], _row["Part of"], _filed, _row["Characteristic"])
    _SPECIALITIES |= dict.fromkeys(_keys(_speciality.name, _row), _speciality)


@dataclass(frozen=True)
class SkillName:
    """Name a skill, or one speciality of it."""

    name: str
    speciality: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.speciality})" if self.speciality else self.name

    @cached_property
    def row(self) -> Speciality | None:
        """Return the row of its speciality. A skill has one too if some edition makes it a speciality."""
        row = _SPECIALITIES.get(key(self.speciality or self.name))
        return row if row and self.name in row.filed_under.values() else None

    @cached_property
    def family(self) -> str:
        """Return the skill of the table that this belongs to, as Melee for Cutlass, or else its own name's key."""
        if self.name in USUAL_CHARACTERISTIC:
            return self.name
        return self.row.filed_under["cepheus"] if self.row else key(self.name)

    @property
    def is_in_the_table(self) -> bool:
        return self.family in USUAL_CHARACTERISTIC

    @property
    def is_a_weapon(self) -> bool:
        """Tell whether this is a skill that is named for one weapon, as Cutlass is."""
        return self.is_in_the_table and self.name != self.family

    @property
    def characteristic(self) -> str:
        """Return the characteristic that it is usually checked with, or "" if the tables give none."""
        return (self.row and self.row.characteristic) or USUAL_CHARACTERISTIC.get(self.family, "")

    def filed_in(self, edition: str) -> "SkillName":
        """Return the name that an edition gives it, as Electronics (Computers) for Computer in Mongoose's."""
        if not self.row or self.speciality or self.row.filed_under[edition] == self.name:
            return self
        return SkillName(self.row.filed_under[edition], self.row.name)

    def is_same_skill(self, other: "SkillName") -> bool:
        """Tell whether the other has the same name, in whatever speciality."""
        return key(self.name) == key(other.name)

    def is_exactly(self, other: "SkillName") -> bool:
        """Tell whether the other is the same skill and the same speciality, under whatever name."""
        if self.row or other.row:
            return self.row is other.row
        return self.is_same_skill(other) and key(self.speciality) == key(other.speciality)

    def level_for(self, wanted: "SkillName", level: int) -> int | None:
        """Return what a level in this skill gives in a check of the wanted one, or None if it gives nothing."""
        if self.is_exactly(wanted) or (self.row and wanted.row and wanted.row.is_held_by(self.row)):
            return level
        if self.family != wanted.family:
            return None
        if any(not each.speciality and not each.is_a_weapon for each in (self, wanted)):
            return level
        return None if self.name == PROFESSION else 0


def is_listed(name: str) -> bool:
    """Tell whether the tables have this name in full, for a skill or for a speciality."""
    return key(name) in _SKILLS or key(name) in _SPECIALITIES


def weapon_called(name: str) -> str:
    """Return the table's spelling of a weapon that has other names, as Submachinegun for SMG, or else the name."""
    row = _SPECIALITIES.get(key(name))
    return row.name if row and row.filed_under["classic"] == row.name and row.part_of else name


def cut_short(name: str) -> str | None:
    """Return the one skill whose name begins so, as Vacc Suit for Vacc, or None."""
    fitting = {skill for each, skill in _SKILLS.items() if each.startswith(key(name))}
    return fitting.pop() if len(fitting) == 1 and len(key(name)) >= SHORTEST else None


@lru_cache(maxsize=1024)
def read(text: str) -> SkillName:
    """Parse a skill's name, with any speciality. A skill that is not in the tables keeps the name that was typed."""
    typed = parsing.line(text, "skill's name", limits.NAME)
    parts = _WITH_A_SPECIALITY.fullmatch(typed)
    name, speciality = (parts[1], parts[2] or parts[3] or "") if parts else (typed, "")
    skill = spelled(parsing.name(name), parsing.tidy(speciality))
    parsing.line(str(skill), "skill's name", limits.NAME)
    return skill


@lru_cache(maxsize=1024)
def spelled(name: str, speciality: str = "") -> SkillName:
    """Return the tables' spelling of a skill and a speciality, where they have one."""
    skill = _alone(name)
    # twodsix puts a skill's short name in brackets, as in "Reconnaissance (Recon)". That is no speciality.
    if key(speciality) in _NO_SPECIALITY or _SKILLS.get(key(speciality)) == skill.name:
        return skill
    skill_name = skill.family if skill.is_a_weapon else skill.name  # as in Blade Combat (Cutlass)
    capitalised = re.sub(r"(?<![\w'’])\w", lambda letter: letter[0].upper(), speciality)
    row = SkillName(skill_name, speciality).row
    return SkillName(skill_name, row.name if row and key(row.name) == key(speciality) else capitalised)


def _alone(name: str) -> SkillName:
    """Return what a name means with no speciality after it."""
    if key(name) in _SKILLS:
        return SkillName(_SKILLS[key(name)])
    if row := _SPECIALITIES.get(key(name)):
        skill = row.filed_under["classic"]
        return SkillName(skill) if skill == row.name else SkillName(skill, row.name)
    return SkillName(cut_short(name) or name)
