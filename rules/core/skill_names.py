"""Recognise a skill by any of its names, from rules/tables/skills.csv."""

import csv
import re
from dataclasses import dataclass
from functools import lru_cache
from importlib import resources

from rules.core import limits, parsing
from rules.core.state.people import SheetSkill

_ROWS = list(csv.DictReader((resources.files("rules") / "tables" / "skills.csv").read_text("utf-8").splitlines()))
USUAL_CHARACTERISTIC = {row["Skill"]: row["Usual characteristic"] for row in _ROWS}
# Such as "Gun Combat (slug)", "Gun Combat: slug" or "Gun Combat - slug".
_WITH_A_SPECIALITY = re.compile(r"(.+?) ?(?:[(\[](.*)[)\]]|(?::| - )(.+))")
_NO_SPECIALITY = ("any", "all", "")


@lru_cache(maxsize=1024)
def key(name: str) -> str:
    """Reduce a name to what tells it from others, without letter case, spaces, hyphens or apostrophes."""
    return re.sub(r"[-\s_'.]", "", parsing.fold(name))


@dataclass(frozen=True)
class SkillName:
    """Name a skill, or one speciality of it."""

    name: str
    speciality: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.speciality})" if self.speciality else self.name

    @property
    def is_in_the_table(self) -> bool:
        return self.name in USUAL_CHARACTERISTIC

    def is_skill_of(self, entry: SheetSkill) -> bool:
        """Tell whether an entry of a sheet is this skill, in whatever speciality."""
        return key(entry.name) == key(self.name)

    def is_exactly(self, entry: SheetSkill) -> bool:
        """Tell whether an entry of a sheet is this skill and this speciality."""
        return self.is_skill_of(entry) and key(entry.speciality) == key(self.speciality)


def _cell(row: dict[str, str], column: str) -> list[str]:
    return [name.strip() for name in row[column].split(";") if name.strip()]


_SKILLS = {key(name): SkillName(row["Skill"]) for row in _ROWS for name in (row["Skill"], *_cell(row, "Also called"))}
_SPECIALITIES = {key(name): SkillName(row["Skill"], name) for row in _ROWS for name in _cell(row, "Specialities")}


def is_listed(name: str) -> bool:
    """Tell whether the table has this name, for a skill or for a speciality."""
    return key(name) in _SKILLS or key(name) in _SPECIALITIES


def of(entry: SheetSkill) -> SkillName:
    return SkillName(entry.name, entry.speciality)


def read(text: str) -> SkillName:
    """Parse a skill's name, with any speciality. A skill that is not in the table keeps the name that was typed."""
    typed = parsing.line(text, "skill's name", limits.NAME)
    if parts := _WITH_A_SPECIALITY.fullmatch(typed):
        return _of_parts(parts[1], parts[2] or parts[3] or "")
    return _of_parts(typed)


def _of_parts(name: str, speciality: str = "") -> SkillName:
    """Return the table's spelling of a skill and a speciality, where it has one."""
    name, speciality = parsing.name(name), parsing.tidy(speciality)
    skill = _SKILLS.get(key(name)) or _SPECIALITIES.get(key(name)) or SkillName(name)
    # twodsix puts a skill's short name in brackets, as in "Reconnaissance (Recon)". That is no speciality.
    is_its_other_name = _SKILLS.get(key(speciality)) == skill
    if key(speciality) not in _NO_SPECIALITY and not is_its_other_name:
        listed = _SPECIALITIES.get(key(speciality))
        capitalised = re.sub(r"(?<![\w'’])\w", lambda letter: letter[0].upper(), speciality)
        skill = SkillName(skill.name, listed.speciality if listed else capitalised)
    parsing.line(str(skill), "skill's name", limits.NAME)
    return skill
