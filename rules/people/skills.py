"""Read and change the skills on a character's sheet."""

from collections.abc import Iterable

from rules.basics import parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.basics.skill_names import SkillName
from rules.people import skill_lists
from rules.people.skill_lists import TypedSkill
from rules.state.people import Character, SheetSkill


def edited(member: Character, changes: Iterable[TypedSkill]) -> Character:
    """Return the character with these skills added, changed or removed, and the others as they were."""
    entries = list(member.skills)
    for typed in changes:
        skill = typed.skill
        if typed.level is None:
            entries = _without(member, entries, skill)
        elif old := next((entry for entry in entries if skill.is_exactly(entry.skill)), None):
            entries[entries.index(old)] = replace(old, level=typed.level)
        else:
            entries.append(SheetSkill(skill.name, typed.level, skill.speciality))
    skill_lists.require_room(len(entries))
    return replace(member, skills=tuple(entries))


def _without(member: Character, entries: list[SheetSkill], skill: SkillName) -> list[SheetSkill]:
    """Remove a speciality, or a skill with all its specialities. Refuse what looks like a slip for another name."""
    is_removed = skill.is_exactly if skill.speciality else skill.is_same_skill
    kept = [entry for entry in entries if not is_removed(entry.skill)]
    if len(kept) == len(entries) and not skill.is_in_the_table:
        hint = parsing.did_you_mean(str(skill), (str(entry.skill) for entry in entries))
        raise Refusal(
            f"{member.name} has no {skill} to remove.{hint} `/crew show` has the sheet.", code="unknown_skill"
        )
    return kept


def with_best(member: Character, names: tuple[str, ...], new_level: int) -> Character:
    """Set the character's best speciality of any of these skills. If they have none, give them the first."""
    entries = [entry for entry in member.skills if any(SkillName(name).is_same_skill(entry.skill) for name in names)]
    best = max(entries, key=lambda entry: entry.level, default=None)
    return edited(member, [TypedSkill(best.skill if best else SkillName(names[0]), new_level)])


def levels(member: Character) -> dict[str, int]:
    """Return each skill's level under its full name, in the order of the alphabet."""
    named = {str(entry.skill): entry.level for entry in member.skills}
    return {name: named[name] for name in sorted(named, key=str.casefold)}


def in_words(member: Character) -> str:
    """List a character's skills, as in "Admin 2, Gun Combat (Slug) 1"."""
    return ", ".join(f"{name} {level}" for name, level in levels(member).items())
