"""Decide which pieces of a printed sheet's section are skills, and at what levels."""

import re

from bot.files.sheet_pieces import Piece
from bot.files.sheet_sections import SCORES, Section, doubt
from rules.basics import parsing, skill_names
from rules.basics.records import replace
from rules.basics.refusal import on_line
from rules.people import skill_lists
from rules.people.skill_lists import TypedSkill

LONGEST_NAME = 3  # words in a skill that the tables do not list
_NO_SKILLS = (
    "tl",
    "hits",
    "armour",
    "armor",
    "shipshares",
    "shipshare",
    "lifeblood",
    "stamina",
    "page",
    "level",
    "term",
)
_ENDS_IN_A_LEVEL = re.compile(r"[^\d:]+(?:[-\s]|(?P<colon>:\s*))\d\d?")
_NOT_HELD = re.compile(r"(?i).*(?:\b(?:untrained|unskilled|none|n/a)\)?|[-:])")


def read(section: Section) -> tuple[list[TypedSkill], list[Piece]]:
    """Return the skills of a section, and its other pieces."""
    skills: list[TypedSkill] = []
    others = [piece for piece in section.pieces if piece.kind in SCORES]
    pieces = _with_whole_names([piece for piece in section.pieces if piece.kind not in SCORES], section)
    for run in _runs(pieces):
        for piece in run:
            following = next(iter(pieces[pieces.index(piece) + 1 :]), None)
            item = _as_a_skill(piece, run, section)
            _require_whole(piece, following, is_a_skill=bool(item))
            if item:
                item, remark = _without_a_remark(item)
                skills += _read_item(piece, item)
                others += [replace(piece, kind="remark", text=remark)] if remark else []
            else:
                others.append(piece)
        _require_own_levels(run)
    return skills, others


def _with_whole_names(pieces: list[Piece], section: Section) -> list[Piece]:
    """Join words to the listed skill right after them, as in "Combat Engineering 1", where a list makes that sure."""
    whole: list[Piece] = []
    for piece in pieces:
        before = whole[-1] if whole and whole[-1].kind == "words" else None
        if (
            piece.kind == "skill"
            and before
            and before.line == piece.line
            and piece.gap == " "
            and not re.search(r"\d$", before.text)
        ):
            if not before.follows_a_comma and not (section.topic == "skills" and len(whole) == 1):
                joined = replace(before, text=f"{before.text} {piece.text}")
                raise doubt(joined, "could be one skill, or a remark and a skill", "Part them with a comma.")
            whole[-1] = replace(piece, kind="words", text=f"{before.text} {piece.text}", gap=before.gap)
        else:
            if (
                piece.kind == "skill"
                and before
                and before.starts_a_paragraph
                and any(each.kind == "skill" for each in whole)
            ):
                raise doubt(before, "could be a heading, or another character", "Give them a UPP, or take it out.")
            whole.append(piece)
    return whole


def _runs(pieces: list[Piece]) -> list[list[Piece]]:
    """Group the pieces that commas join into one list."""
    runs: list[list[Piece]] = []
    for piece in pieces:
        if runs and piece.follows_a_comma and all(each.kind in ("skill", "words") for each in (piece, runs[-1][-1])):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return runs


def _as_a_skill(piece: Piece, run: list[Piece], section: Section) -> str | None:
    """Return a piece as an item of a list of skills, or None if it is no skill."""
    text = parsing.tidy(piece.text)
    if piece.kind != "words":
        return text if piece.kind == "skill" else None
    name, is_labelled = skill_lists.without_level(text), section.topic == "skills"
    if _NOT_HELD.fullmatch(text) or skill_names.key(name) in (*_NO_SKILLS, "") or len(name.split()) > LONGEST_NAME:
        return None
    is_in_a_list = any(each.kind == "skill" for each in run)
    if levelled := _ENDS_IN_A_LEVEL.fullmatch(text):
        if levelled["colon"]:  # "Cooking: 2" is a skill only among skills that are written so
            return text if any(each.kind == "skill" and ":" in each.text for each in section.pieces) else None
        return text if is_labelled or is_in_a_list or re.search(r"-\s?\d+$", text) else None
    if re.search(r"[\d:]", text):
        return None
    has_no_levels = not any(each.kind == "skill" for each in section.pieces)
    if is_labelled and (is_in_a_list or run[0] is section.pieces[0] or (has_no_levels and skill_names.is_listed(name))):
        return f"{text} {_level_of_the_label(piece, section)}"
    is_listed = skill_names.is_listed(name) and not skill_names.spelled(name).is_a_weapon
    return f"{text} 1" if is_listed and is_in_a_list else None


def _level_of_the_label(piece: Piece, section: Section) -> str:
    """Return the level of a skill that has none of its own: that of a label such as "Level 0:", or else 1."""
    label = parsing.fold(section.label.text).strip(" :") if section.label else ""
    if level := re.search(r"\d", label):
        return level[0]
    if label not in ("skill", "skills"):
        raise doubt(piece, "has no level", "Give it one, as in Pilot-0.")
    return "1"


def _require_whole(piece: Piece, following: Piece | None, is_a_skill: bool) -> None:
    """Refuse words with no level, if what follows them may be the rest of one item."""
    if piece.kind != "words" or not following or following.follows_a_comma or _ENDS_IN_A_LEVEL.fullmatch(piece.text):
        return
    is_broken = (
        following.starts_a_line and not following.starts_a_paragraph and (piece.fills_its_line or piece.follows_a_comma)
    )
    if is_a_skill:
        both_listed = following.kind == "skill" and skill_names.is_listed(piece.text)
        may_run_on = following.text[0] in "(0123456789" or (is_broken and not both_listed)
    else:
        may_run_on = is_broken and following.kind == "words" and bool(_ENDS_IN_A_LEVEL.fullmatch(following.text))
    if may_run_on and following.kind in ("words", "skill"):
        raise doubt(piece, "may run on into the next line", "Put each skill and its level on one line.")


def _require_own_levels(run: list[Piece]) -> None:
    """Refuse skills that share one level, as in "Carouse, Medic (all 0)", which would give the others level 1."""
    for piece in run:
        if len(run) > 1 and re.search(r"(?i)(?<!-)\b(all|each|both|level)\b(?!-\s*t)\D{0,12}\d", piece.text):
            raise doubt(
                piece, "may give its level to several skills", "Give each its own, or list them after Level 0:."
            )


def _without_a_remark(item: str) -> tuple[str, str]:
    """Split from a skill the brackets after its level, unless they hold its specialities."""
    if not (found := re.fullmatch(r"(?P<skill>[^()]*\d|.*\) ?-?\d+) ?\((?P<inside>[^()]*)\)", item)):
        return item, ""
    skill = skill_names.spelled(skill_lists.without_level(found["skill"]))
    inside = skill_lists.specialities_in(found["inside"])
    if "(" not in found["skill"] and all(_is_a_speciality(skill.family, each) for each in inside):
        return item, ""
    return found["skill"], found["inside"]


def _is_a_speciality(skill: str, text: str) -> bool:
    name = skill_lists.without_level(text)
    if skill in skill_names.WITH_ANY_SPECIALITY:
        return bool(re.fullmatch(r"[^\W\d]+( \w+)?", name))
    return bool(name and skill_names.SkillName(skill, name).row)


def _read_item(piece: Piece, item: str) -> list[TypedSkill]:
    with on_line(piece.line):
        return skill_lists.read_item(item)
