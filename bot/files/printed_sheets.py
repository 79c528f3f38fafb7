"""Read characters as rulebooks and generators print them, from the pieces that `sheet_pieces.py` cuts.

Each piece is placed as a name, a score, a skill, gear, cash, a role or a remark, which is listed as passed over. What
could be one thing or another is refused by its line, so that nothing is misread in silence.
"""

import re
from dataclasses import dataclass, field

from bot.files import sheet_pieces, sheet_sections, sheet_skills
from bot.files.sheet_pieces import Piece
from bot.files.sheet_sections import Section, doubt
from rules.basics import formatting, limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.gear import holdings
from rules.people import characteristics, skill_lists
from rules.people.characteristics import Scores
from rules.people.skill_lists import TypedSkill
from rules.ship import crew
from rules.ship.crew_imports import ReadSheet, Roster
from rules.state.gear import Gear

_REMARK_ON_A_ROLE = re.compile(r"(?i)\s*(\((?!\d+\)).*| - .*|[,;] (?:also|but|when|formerly)\b.*)")


@dataclass
class _Draft:
    """Collect what the pieces of one character turn out to be."""

    name: str
    scores: Scores = field(default_factory=dict)
    skills: list[TypedSkill] = field(default_factory=list)
    sums: list[Piece] = field(default_factory=list)  # each could be the character's cash
    gear: list[Gear] = field(default_factory=list)
    role: str | None = None
    notes: str | None = None
    remarks: list[Piece] = field(default_factory=list)


def has_a_sheet(text: str) -> bool:
    """Tell whether text has what only a character's sheet has: a UPP, several characteristics, or "Skills:"."""
    pieces = sheet_pieces.cut(text)
    kinds = [piece.kind for piece in pieces]
    if kinds.count("score") >= 3 or "scores" in kinds or re.search(r"(?i)\bskills ?:", text):
        return True
    upps = [piece.text for piece in pieces if piece.kind == "upp" and len(pieces) > 1]
    # A name such as Unit 12345 is no UPP with a wrong digit, unless an age or a skill's level goes with it.
    is_whole = any(re.fullmatch(r"(?i)[\da-f]{6}(-\w)?", upp) for upp in upps)
    return is_whole or bool(upps and re.search(r"(?i)\baged?\b|[a-z]-\d", text))


def read(text: str) -> Roster:
    """Read every character in the text. Refuse it if there is none."""
    pieces = sheet_pieces.cut(text)
    if not any(piece.kind == "skill" for piece in pieces) and not has_a_sheet(text):
        raise Refusal(
            "No character was found in that. Give a name, a UPP and skills, as in Ilse 7A8B96 Pilot-2, Admin-1; or a "
            "Foundry export; or a table with a header.",
            code="not_a_character",
        )
    sheets, passed_over = [], []
    for name, sections in sheet_sections.characters(pieces):
        draft = _Draft(name)
        for section in sections:
            _place(draft, section)
        sheets.append(_finished(draft))
        passed_over += [formatting.shorten(parsing.tidy(piece.text), limits.NAME) for piece in draft.remarks]
    return Roster(tuple(sheets), tuple(dict.fromkeys(passed_over)))


def role_and_remark(text: str) -> tuple[str, str]:
    """Split a role from any remark after it, as in "Steward (also cooks)"."""
    role, *remark = _REMARK_ON_A_ROLE.split(parsing.DASHES.sub("-", text), maxsplit=1)
    return role, "".join(remark).strip(" -,;()")


def _place(draft: _Draft, section: Section) -> None:
    """Place the pieces of one section."""
    if not section.pieces:
        return
    whole = replace(section.pieces[0], kind="remark", text=section.text)
    if section.topic == "role":
        draft.role, remark = role_and_remark(section.text)
        draft.remarks += [replace(whole, text=remark)] if remark else []
    elif section.topic == "notes":
        draft.notes = section.text
    elif section.topic == "other":
        _place_remarks(draft, section)
    else:
        for piece in section.pieces:
            if piece.kind in sheet_sections.SCORES:
                _take_scores(draft, piece)
        skills, others = sheet_skills.read(section)
        draft.skills += skills
        _place_remarks(
            draft,
            replace(section, label=None, pieces=[each for each in others if each.kind not in sheet_sections.SCORES]),
        )


def _place_remarks(draft: _Draft, section: Section) -> None:
    """Pass over a section's pieces, but for any gear and cash. A sum that follows words is a price or a debt."""
    may_have_cash = not section.label or re.match(r"(?i)benefits|equipment|gear|possessions", section.label.text)
    is_gear = section.label and re.match(r"(?i)equipment|gear|possessions|weapons|armou?r", section.label.text)
    before = None
    for piece in section.pieces:
        is_a_price = (
            before and before.kind == "words" and before.line == piece.line and not re.search(r"[,;\t|]", piece.gap)
        )
        if is_gear and piece.kind == "words" and len(piece.text) <= limits.NAME:
            draft.gear += holdings.read(piece.text)
        elif piece.kind == "cash" or (piece.kind == "sum" and may_have_cash and not is_a_price):
            draft.sums.append(piece)
        elif section.label and piece is section.pieces[0]:
            draft.remarks.append(replace(piece, text=f"{section.label.text} {piece.text}"))
        else:
            draft.remarks.append(piece)
        before = piece


def _take_scores(draft: _Draft, piece: Piece) -> None:
    scores = sheet_sections.scores_in(piece)
    if again := [name for name in scores if name in draft.scores]:
        raise doubt(piece, f"gives {draft.name}'s {again[0]} a second time", "Keep one, or put a name above it.")
    draft.scores |= scores


def _cash(draft: _Draft) -> int:
    """Return the sum that is labelled as cash, or else the only one. The others are passed over."""
    sums = [piece for piece in draft.sums if piece.kind == "cash"] or draft.sums
    if len(sums) > 1:
        raise doubt(sums[1], f"is a second sum that could be {draft.name}'s cash", "Put Cash: before only one.")
    draft.remarks += [piece for piece in draft.sums if piece not in sums]
    if not sums:
        return 0
    amount = re.sub(r"(?i)^(cash|credits|money|wallet|funds)\D*?(?=[mk]?cr|\d)", "", parsing.tidy(sums[0].text))
    return parsing.price(amount, "Cash")


def _finished(draft: _Draft) -> ReadSheet:
    """Make the sheet. Refuse it if it lacks what a piece that was passed over may have given."""
    for piece in draft.remarks:
        if not draft.scores and (
            piece.kind in sheet_sections.SCORES or re.search(r"\b(STR|DEX|UPP|\d{6})\b", piece.text)
        ):
            raise doubt(piece, f"may be {draft.name}'s characteristics", "Give them like UPP: 7A8B96.")
        if not draft.skills and piece.kind == "skill":
            raise doubt(piece, f"may be a skill of {draft.name}'s", "Put Skills: before the skills.")
    characteristics.require_all_or_none(draft.scores, f"{draft.name}'s sheet")
    cash, skills = _cash(draft), skill_lists.without_repeats(draft.skills)
    return ReadSheet(
        crew.Details(
            draft.name, scores=draft.scores, skills=skills, role=draft.role, notes=draft.notes, gear=tuple(draft.gear)
        ),
        cash,
    )
