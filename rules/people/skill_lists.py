"""Parse a list of skills as people write it, such as "Pilot-2, Gun Combat (slug) 1, Admin 0"."""

import re
from dataclasses import dataclass

from rules.basics import limits, parsing, skill_names
from rules.basics.refusal import Refusal
from rules.basics.skill_names import SkillName
from rules.people import characteristics

# A separator, or the gap after a level, that is outside any brackets.
_BETWEEN_ITEMS = re.compile(r"(?:[,;|•\t\n]|(?<=[- :]\d)[ /.]+(?=[^\W\d])|(?<=[- :]\d\d) +(?=[^\W\d]))(?![^()]*\))")
_LEVEL = r"(?P<gap>[- :=+]*)(?P<level>\d[\d.]*|(?<=[- :=])none)"
_ENDS_IN_A_LEVEL = re.compile(rf"(?i)(?P<name>.*?){_LEVEL}")
_HAS_BRACKETS = re.compile(r"(?P<before>[^()]+?) ?\((?P<inside>[^()]*)\)(?P<after>[- :=+]*(?:\d[\d.]*|(?i:none)))?")


@dataclass(frozen=True)
class TypedSkill:
    """Hold one item of a list of skills."""

    skill: SkillName
    level: int | None  # None removes the skill


def read(text: str) -> tuple[TypedSkill, ...]:
    """Parse a whole list. Refuse one that is empty, or that gives a skill two levels."""
    found = [typed for item in items(text) for typed in read_item(item)]
    if not found:
        raise Refusal("No skill was given. Type them like Pilot-2, Gun Combat (slug) 1.", code="bad_skill")
    return without_repeats(found)


def without_repeats(found: list[TypedSkill]) -> tuple[TypedSkill, ...]:
    """Keep one of each skill. Refuse a skill that is given two levels, and a list that no sheet could hold."""
    unique: dict[tuple[str, bool], TypedSkill] = {}
    for typed in found:
        if unique.setdefault((skill_names.key(str(typed.skill)), typed.level is None), typed).level != typed.level:
            raise Refusal(f"{typed.skill} is given two levels. Keep one.", code="given_twice")
    require_room(len(unique))
    return tuple(unique.values())


def require_room(count: int) -> None:
    """Refuse more skills than a sheet holds."""
    if count > limits.SKILLS:
        raise Refusal(
            f"A sheet holds at most {limits.SKILLS} skills, and that makes {count:,}. Take some out.",
            code="too_many_skills",
        )


def items(text: str) -> list[str]:
    """Split a list into its items."""
    parts = _BETWEEN_ITEMS.split(re.sub(r"(?<=\d),(?=\d)", ".", parsing.DASHES.sub("-", text)))
    tidied = (re.sub(r"(?i)^([-*&+]|and) +", "", parsing.tidy(part)).strip(" .*`") for part in parts)
    return [item for item in tidied if item]


def without_level(item: str) -> str:
    """Return an item of a list as it would be with no level and no speciality."""
    name = item[: limits.MEMO].partition("(")[0].strip()
    found = _ENDS_IN_A_LEVEL.fullmatch(name)
    return found["name"] if found else name


def read_item(item: str) -> list[TypedSkill]:
    """Parse one item. It can hold several levels, as "Gun Combat 0 (slug 2, energy 1)" does."""
    item = parsing.line(item, "skill", limits.MEMO)
    if not (brackets := _HAS_BRACKETS.fullmatch(item)):
        name, level = _name_and_level(item)
        return [_typed(name, level)]
    name, level = _name_and_level(brackets["before"] + (brackets["after"] or ""))
    if level is None and brackets["inside"].strip().isdecimal():
        return [_typed(name, brackets["inside"])]
    inside = [
        (each, None) if brackets["after"] else _name_and_level(each) for each in specialities_in(brackets["inside"])
    ]
    specialities = [_typed(f"{name} ({each})", own or level) for each, own in inside]
    has_a_level_of_its_own = not inside or (level is not None and all(own for _, own in inside))
    return [_typed(name, level), *specialities] if has_a_level_of_its_own else specialities


def specialities_in(brackets: str) -> list[str]:
    """Split what stands in a skill's brackets. "And" parts only listed names, so Search and Rescue stays whole."""
    found: list[str] = []
    for item in items(re.sub(r"(?i)\bor\b|/", ",", brackets)):
        parts = re.split(r"(?i) (?:and|&) ", item)
        found += parts if all(skill_names.is_listed(without_level(part)) for part in parts) else [item]
    return found


def _name_and_level(item: str) -> tuple[str, str | None]:
    """Split an item into its name and the text of its level, if it has one."""
    if not (found := _ENDS_IN_A_LEVEL.fullmatch(item)):
        return item, None
    if not found["name"]:
        raise Refusal(f"The level {parsing.quote(item)} has no skill. Type it like Pilot-2.", code="bad_skill")
    if _ENDS_IN_A_LEVEL.fullmatch(found["name"]) and skill_names.is_listed(without_level(found["name"])):
        raise Refusal(f"{parsing.quote(item)} has two levels. Type it like Pilot-2.", code="bad_skill")
    if len(found["gap"]) > 1 and found["gap"].endswith("-"):
        raise Refusal(
            f"{parsing.quote(item)} could be a level or a penalty. Type a level like Pilot-2, and leave out a skill "
            "that the character lacks.",
            code="bad_skill",
        )
    return found["name"], found["level"]


def _typed(name: str, level: str | None) -> TypedSkill:
    """Make an item from a skill's name and the text of its level. With no level, it is 1."""
    skill = skill_names.read(name)
    if characteristics.named(name) and parsing.fold(name) not in characteristics.ALSO_SKILLS:
        raise Refusal(f"{name} is a characteristic, and not a skill. It goes in `upp`.", code="bad_skill")
    if not skill_names.key(skill.name) or skill_names.key(skill.name) == "none":
        raise Refusal(
            f"{parsing.quote(skill.name)} is not a skill. To remove one, type it like Pilot none.", code="bad_skill"
        )
    if level is None or parsing.fold(level) == "none":
        return TypedSkill(skill, None if level else 1)
    return TypedSkill(skill, read_level(level, skill))


def read_level(text: str, skill: SkillName) -> int:
    """Parse the level of a skill, or refuse one that is out of range."""
    return parsing.whole(text, f"The level of {skill}", 0, limits.SKILL)
