"""Read and change the skills on a character's sheet."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core import parsing, skill_lists, skill_names
from rules.core.refusal import Refusal
from rules.core.skill_lists import TypedSkill
from rules.core.skill_names import SkillName
from rules.core.state.people import Character, SheetSkill


def level(member: Character, skill: SkillName) -> int | None:
    """Return a character's level in a skill, or None if they lack it.

    With no speciality named, their best counts. A speciality that they lack is level 0 if they have the skill at all.
    """
    entries = [entry for entry in member.skills if skill.is_skill_of(entry)]
    counting = [entry for entry in entries if not skill.speciality or not entry.speciality or skill.is_exactly(entry)]
    return max((entry.level for entry in counting), default=0) if entries else None


def edited(member: Character, changes: Iterable[TypedSkill]) -> Character:
    """Return the character with these skills added, changed or removed, and the others as they were."""
    entries = list(member.skills)
    for typed in changes:
        skill = typed.skill
        if typed.level is None:
            entries = _without(member, entries, skill)
        elif old := next((entry for entry in entries if skill.is_exactly(entry)), None):
            entries[entries.index(old)] = replace(old, level=typed.level)
        else:
            entries.append(SheetSkill(skill.name, typed.level, skill.speciality))
    skill_lists.require_room(len(entries))
    return replace(member, skills=tuple(entries))


def _without(member: Character, entries: list[SheetSkill], skill: SkillName) -> list[SheetSkill]:
    """Remove a speciality, or a skill with all its specialities. Refuse what looks like a slip for another name."""
    is_removed = skill.is_exactly if skill.speciality else skill.is_skill_of
    kept = [entry for entry in entries if not is_removed(entry)]
    if len(kept) == len(entries) and not skill.is_in_the_table:
        hint = parsing.did_you_mean(str(skill), (str(skill_names.of(entry)) for entry in entries))
        raise Refusal(
            f"{member.name} has no {skill} to remove.{hint} `/crew show` has the sheet.", code="unknown_skill"
        )
    return kept


def with_best(member: Character, names: tuple[str, ...], new_level: int) -> Character:
    """Set the character's best speciality of any of these skills. If they have none, give them the first."""
    entries = [entry for entry in member.skills if any(SkillName(name).is_skill_of(entry) for name in names)]
    best = max(entries, key=lambda entry: entry.level, default=None)
    return edited(member, [TypedSkill(skill_names.of(best) if best else SkillName(names[0]), new_level)])


def levels(member: Character) -> dict[str, int]:
    """Return each skill's level under its full name, in the order of the alphabet."""
    named = {str(skill_names.of(entry)): entry.level for entry in member.skills}
    return {name: named[name] for name in sorted(named, key=str.casefold)}


def in_words(member: Character) -> str:
    """List a character's skills, as in "Admin 2, Gun Combat (Slug) 1"."""
    return ", ".join(f"{name} {level}" for name, level in levels(member).items())
