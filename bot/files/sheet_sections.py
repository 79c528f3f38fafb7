"""Sort the pieces of printed sheets by character, and by the label that they stand under."""

import re
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Literal

from bot.files import sheet_pieces
from bot.files.sheet_pieces import Piece
from rules.basics import limits, parsing, skill_names
from rules.basics.records import replace
from rules.basics.refusal import Refusal, on_line
from rules.people import characteristics, roles
from rules.people.characteristics import Scores

Topic = Literal["", "name", "skills", "role", "notes", "other"]  # empty for what stands under no label

SCORES = ("upp", "score", "scores")  # the kinds of piece that give characteristics
_TOPICS: dict[Topic, str] = {
    "": sheet_pieces.SCORES,
    "name": "(?:character |full )?name",
    "skills": sheet_pieces.SKILLS,
    "role": sheet_pieces.ROLE,
    "notes": "notes",
}
_TITLE = re.compile(r"(?i)\b(crew|characters?|party|roster|n?pcs|travellers|sheets?)\b")


@dataclass
class Section:
    """Hold a label, or none, and the pieces that stand under it."""

    label: Piece | None = None
    pieces: list[Piece] = field(default_factory=list)

    @property
    def topic(self) -> Topic:
        label = parsing.fold(self.label.text).strip(" :") if self.label else "upp"
        return next((topic for topic, words in _TOPICS.items() if re.fullmatch(words, label)), "other")

    @property
    def text(self) -> str:
        return parsing.tidy("".join(piece.gap + piece.text for piece in self.pieces)).lstrip(" :-")

    def holds(self, piece: Piece) -> bool:
        """Tell whether the next piece still stands under this label."""
        if not self.label or not self.pieces or self.topic in ("", "skills"):
            return True
        if self.topic in ("name", "role"):
            if piece.starts_a_line and self.pieces[-1].fills_its_line and piece.kind == "words":
                raise doubt(piece, f"may be a part of the {self.topic} above it", "Put it on one line with its label.")
            is_words = piece.kind == "words" or (piece.kind == "skill" and self.topic == "role")
            return is_words and not piece.starts_a_line and "\t" not in piece.gap
        is_a_list = re.fullmatch(sheet_pieces.LISTS, parsing.fold(self.label.text).strip(" :"))
        if is_a_list:
            return self.pieces[0].starts_a_line or not piece.starts_a_paragraph
        return (
            not piece.starts_a_line
            or piece.follows_a_comma
            or (self.pieces[0].starts_a_line and not piece.starts_a_paragraph)
        )


def doubt(piece: Piece, what: str, remedy: str) -> Refusal:
    """Return the refusal for a piece that cannot be placed for certain."""
    return Refusal(f"Line {piece.line}: {parsing.quote(piece.text)} {what}. {remedy}", code="unclear_sheet")


def scores_in(piece: Piece) -> Scores:
    """Read the characteristics that a piece gives."""
    if piece.kind == "scores":
        figures = re.findall(r"\b(?:\d+|[A-L])\b", re.sub(r"\(.*?\)", "", piece.text).upper())
        return characteristics.read(" ".join(figures))
    with on_line(piece.line):
        return characteristics.read(re.sub(r"\s+[-+]\d$|(?<=-)\s", "", piece.text))


def characters(pieces: list[Piece]) -> list[tuple[str, list[Section]]]:
    """Return each character's name and sections."""
    found = [_named(each) for each in _parted(pieces)]
    limits.require_room(len(found), limits.CREW, "characters", "Send fewer.")
    return found


def _parted(pieces: list[Piece]) -> list[list[Piece]]:
    """Part the pieces by character. One begins at "Name:", or at the name that comes before a new set of scores."""
    parts: list[list[Piece]] = [[]]
    has_scores = any(piece.kind in SCORES for piece in pieces)
    for piece in pieces:
        limits.require_room(len(parts[-1]), limits.SHEET_ITEMS, "things on one sheet", "Send less.")
        current, start = parts[-1], None
        if piece.kind == "label" and Section(piece).topic == "name":
            start = (
                len(current) if any(_is_a_figure(each) or Section(each).topic == "name" for each in current) else None
            )
        elif _repeats_scores(current, piece) or (
            not has_scores and piece.kind == "skill" and _follows_a_name(current, piece)
        ):
            start = _start_of_the_next(current, piece)
        if start is not None:
            parts[-1:] = current[:start], current[start:]
        parts[-1].append(piece)
    return parts


def _is_a_figure(piece: Piece) -> bool:
    return piece.kind in (*SCORES, "skill")


def _follows_a_name(before: list[Piece], skill: Piece) -> bool:
    """Tell whether a skill follows words that begin a line, after the skills of someone else."""
    return (
        skill.gap == " " and before[-1].kind == "words" and before[-1].starts_a_line and any(map(_is_a_figure, before))
    )


def _repeats_scores(before: list[Piece], piece: Piece) -> bool:
    """Tell whether a piece begins a set of scores, for a character who has some."""
    if piece.kind not in SCORES or (piece.kind == "score" and characteristics.named(piece.text[:3]) != "STR"):
        return False
    return any(
        each.kind in SCORES for section in _sections(before) if section.topic != "other" for each in section.pieces
    )


def _start_of_the_next(before: list[Piece], first_figure: Piece) -> int | None:
    """Find where the next character begins among the pieces so far, or None if nothing there could be a name."""
    last = max(place for place, piece in enumerate(before) if _is_a_figure(piece))
    firsts = [section.pieces[0] for section in _sections(before) if section.label and section.pieces]
    taken_lines = {before[last].line, *(piece.line for piece in firsts)}

    def could_be_a_name(piece: Piece) -> bool:
        is_free = piece.fills_its_line or piece.line not in taken_lines
        return piece not in firsts and (piece.line == first_figure.line or (is_free and not piece.follows_a_comma))

    candidates = [piece for piece in before[last + 1 :] if piece.kind == "words" and could_be_a_name(piece)]
    if not candidates or (before[-1].kind == "label" and Section(before[-1]).topic == "other"):
        return None
    return before.index(_name_among(candidates, [*before[last + 1 :], first_figure]))


def _name_among(candidates: list[Piece], around: list[Piece]) -> Piece:
    """Pick the name from the words before a character's first figure. `around` has the pieces up to that figure."""
    careers = [piece for piece, after in pairwise(around) if re.search(r"(?i)\d\sterm", after.text)]
    others = [piece for piece in candidates if piece not in careers] or candidates
    first_on_each_line = [next(on_a_line) for _, on_a_line in groupby(others, key=lambda piece: piece.line)]
    names = [piece for piece in first_on_each_line if not _TITLE.search(piece.text)] or first_on_each_line[-1:]
    headings = [piece for piece in names if piece.is_a_heading]
    if headings and names[-1].line != around[-1].line and not headings[-1].fills_its_line:
        return headings[-1]
    paragraph = max((piece.line for piece in around if piece.starts_a_paragraph), default=0)
    names = [piece for piece in names if piece.line >= paragraph] or names
    if len(names) > 1:
        other = parsing.quote(names[-1].text)
        raise doubt(names[-2], f"and {other} could each be a name", "Put Name: before the name.")
    return names[0]


def _named(pieces: list[Piece]) -> tuple[str, list[Section]]:
    """Find a character's name, and sort their other pieces into sections."""
    sections = _sections(pieces)
    if labelled := next((section for section in sections if section.topic == "name" and section.pieces), None):
        return parsing.name(labelled.text), [section for section in sections if section is not labelled]
    first = next((place for place, piece in enumerate(pieces) if _is_a_figure(piece)), len(pieces) - 1)
    free = [piece for section in sections if not section.label for piece in section.pieces]
    candidates = [piece for piece in pieces[:first] if piece.kind == "words" and piece in free]
    if not candidates:
        raise Refusal("That character has no name. Put it before the UPP, as in Ilse 7A8B96.", code="no_name")
    piece = _name_among(candidates, pieces[: first + 1])
    at = pieces.index(piece)
    name, *rest = re.split(r"\s*(?=[(\f])| - ", piece.text, maxsplit=1)
    remarks = [replace(piece, kind="remark", text=each) for each in rest]
    if _is_a_given_name(name, given := pieces[at + 1]):
        return parsing.name(f"{name}, {given.text}"), _sections(pieces[:at] + pieces[at + 2 :])
    return parsing.name(name), _sections(pieces[:at] + remarks + pieces[at + 1 :])


def _is_a_given_name(name: str, following: Piece) -> bool:
    """Tell whether words after a comma complete a name, as in "Brandvold, Odalys", and are no role or career."""
    words = parsing.fold(following.text)
    is_a_trade = skill_names.is_listed(words) or words in roles.USUAL
    return (
        following.kind == "words"
        and following.gap == ", "
        and " " not in name
        and following.text.istitle()
        and not is_a_trade
    )


def _sections(pieces: list[Piece]) -> list[Section]:
    """Sort pieces under their labels. A character's first scores are theirs, whatever label comes before them."""
    sections, scored = [Section()], set[str]()
    for piece in pieces:
        section = sections[-1]
        is_labelled_upp = section.label and section.topic == ""
        if piece.kind == "upp" and piece.text.isdecimal() and "0" in piece.text and not is_labelled_upp:
            piece = replace(piece, kind="remark")  # a figure, since nobody living has a score of 0
        gives = piece.text[:3].upper() if piece.kind == "score" else "all"
        is_labelled_otherwise = section.topic in ("other", "notes") and not (section.pieces and piece.starts_a_line)
        is_theirs = piece.kind in SCORES and not {"all", gives} & scored
        if is_theirs := is_theirs and not (piece.kind == "upp" and is_labelled_otherwise):
            scored.add(gives)
        if piece.kind == "label":
            sections.append(Section(piece))
        elif (is_theirs and section.topic not in ("", "skills")) or not section.holds(piece):
            sections.append(Section(None, [piece]))
        else:
            section.pieces.append(piece)
    return sections
