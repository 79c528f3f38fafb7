"""Read the crew's roles aboard, and find the skill that goes with each."""

import re
from collections.abc import Sequence

from rules.basics import limits, parsing, skill_names
from rules.basics.records import remembered_by_identity, replace
from rules.basics.refusal import Refusal
from rules.basics.skill_names import SkillName
from rules.engine import editions
from rules.people import skills
from rules.state.campaign import Campaign
from rules.state.people import Character, SheetSkill, best_level

USUAL = ("pilot", "navigator", "engineer", "steward", "medic", "gunner")
NAVIGATORS_SKILLS = ("Navigation", "Astrogation")
_OTHER_NAMES = {"astrogator": "navigator", "doctor": "medic", "medical": "medic", "gunnery": "gunner"}
_LEVEL = r"[-:( ]*([0-9]*)\)?"


def _skills_of(role: str) -> tuple[str, ...]:
    """Return the skills that can serve in a role, of which the best counts."""
    return NAVIGATORS_SKILLS if role == "navigator" else (skill_names.read(role.capitalize()).name,)


def level(member: Character, role: str) -> int | None:
    """Return a character's level in the skill of a role, or None if they lack it."""
    return _level(member.skills, role)


@remembered_by_identity(most=2048)  # since each payday makes a new character, with the same sheet
def _level(sheet: Sequence[SheetSkill], role: str) -> int | None:
    return best_level(sheet, _skills_of(role))


def revised(game: Campaign, member: Character, typed: str | None, skill: int | None) -> Character:
    """Return the character with the typed roles, and with the skills that those need.

    `typed` is text such as "pilot" or "pilot 2, navigator 1". `skill` is the level for any role typed without one.
    """
    if typed is None and skill is None:
        return member
    if typed is None and len(member.roles) != 1:
        raise Refusal(
            "A skill belongs to one role. Give both, as in `role:pilot 2, navigator 1`.", code="skill_needs_one_role"
        )
    roles = dict.fromkeys(member.roles) if typed is None else _read(typed)
    for role, own_level in roles.items():
        member = with_skill(game, member, role, skill if own_level is None else own_level)
    return replace(member, roles=tuple(roles))


def with_skill(game: Campaign, member: Character, role: str, typed: int | None) -> Character:
    """Set the level of a role's skill. If none is typed, add the skill at level 1 to a sheet that lacks it."""
    names = _skills_of(role)
    # A role such as captain is no skill, unless a level is typed for it.
    if typed is None and (level(member, role) is not None or not SkillName(names[0]).is_in_the_table):
        return member
    if role == "navigator":
        names = (editions.of(game).people.navigators_skill, *names)
    return skills.with_best(member, names, 1 if typed is None else typed)


def _read(typed: str) -> dict[str, int | None]:
    """Parse up to two roles, each with its level if one is typed."""
    if parsing.means_none(typed):
        return {}
    parts = [part.strip() for part in re.split(r"\band\b|[,;/+&]", parsing.caseless(typed)) if part.strip()]
    found = _usual_roles(typed) or [role for part in parts for role in _usual_roles(part) or [_any_role(part)]]
    if not 1 <= len(found) <= 2 or len(dict(found)) < len(found):
        raise Refusal("A character can hold two different roles at most. Name one or two.", code="too_many_roles")
    return {role: parsing.whole(text, "A skill", 0, limits.SKILL) if text else None for role, text in found}


def _usual_roles(typed: str) -> list[tuple[str, str]]:
    """Read text that has only the usual roles, which may be cut short as in "nav 2". Return [] for any other text."""
    text = re.sub(r"\band\b|[-,;/+&():]", " ", parsing.fold(typed))
    if not re.fullmatch(r"(?: *[a-z]+\b *[0-9]{0,2}| *[a-z]+[0-9]{1,2})+ *", text):
        return []
    found = []
    for word, typed_level in re.findall(r"([a-z]+) *([0-9]*)", text):
        fitting = [role for role in USUAL if role.startswith(_OTHER_NAMES.get(word, word))]
        if not fitting:
            return []
        found.append((fitting[0], typed_level))
    return found


def _any_role(typed: str) -> tuple[str, str]:
    """Read a role such as "first officer 2" as its name and the text of its level."""
    found = re.fullmatch(rf"(.*?[^\W\d].*?){_LEVEL}", typed)
    if not found:
        raise Refusal(
            f"{parsing.quote(typed)} is not a role. Type it like pilot, or pilot 2, navigator 1.", code="unknown_role"
        )
    return parsing.line(found[1], "role", limits.ROLE), found[2]
