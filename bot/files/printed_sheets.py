"""Read characters as books and generators print them: a name, a UPP, perhaps an age, careers and cash, and skills."""

import re
from dataclasses import dataclass, field

from rules.core import characteristics, formatting, limits, parsing, skill_lists, skill_names
from rules.core.characteristics import Scores
from rules.core.refusal import Refusal
from rules.core.skill_lists import TypedSkill
from rules.ship import crew
from rules.ship.crew_imports import ReadSheet, Roster

_MARKUP = re.compile(r"\*\*|__|`+\w*$|`|^ *(?:[-*+•>]|#+|\d\d?[.)]) +|^[-=_* ]+$")
_LABEL = re.compile(r"([^\W\d][^\d:,()]{1,24}): *(.*)")
_LABELS_IN_A_LINE = re.compile(
    r"(?i)(?:(?<=[\d,;.|)]) +|\s\s+|\t)(?=(?:skills?|equipment|gear|benefits|notes|role|homeworld) ?:)"
)
_SKILLS, _GEAR = ("skills", "skill"), ("equipment", "gear", "benefits", "weapons", "possessions", "contacts", "allies")
_WORD = r"(?<![^\s,;:(\[|])%s(?![^\s,;.)\]|])"
_UPP = re.compile(_WORD % r"(?i:UPP:? *\w+|(?=[a-f]*\d)[0-9a-f]{6}|[A-F]{6}(?= +(?i:age)))(?:-\w)?")
# What may be a UPP with a wrong digit, or with one too many or too few.
_LIKE_A_UPP = re.compile(_WORD % r"(?:(?=(?:[A-Za-z]*\d){3})[\w?!]{5,7}|(?=[A-Z]*\d)[0-9A-Z]{6})(?:-\w)?")
_AMOUNT = r"\d(?:[\d.,']{0,24}\d)?(?: \d{3}\b){0,5}(?: ?(?:million|[mk])\b)?"
_CASH = re.compile(
    rf"(?i)\b(?:(?:cash|credits|money)[: ]+(?P<labelled>(?:[mk]?cr\.? ?)?{_AMOUNT}(?: ?[mk]?cr\b)?)"
    rf"|(?P<pension>pension[: ]+)?(?:[mk]?cr\.? ?{_AMOUNT}|{_AMOUNT} ?(?:[mk]?cr|credits)\b)"
    r"(?P<yearly> ?(?:/ ?\w+|(?:per|a) (?:year|month)|pension|retirement))?)"
)
_AGE = re.compile(r"(?i)\baged?:? *\d+|\b\d+ (?:years|yrs)(?: old)?")
_CAREER = re.compile(r"(?i)(?:\b[^\W\d]+[- ]){0,3}\(?\d+ terms?\b\)?|\b(?:terms?|rank):? *\d+")
_NO_SKILLS = ("tl", "hits", "armour", "armor", "shipshares", "shipshare", "lifeblood", "stamina", "page", "level")
# The six names on one line, with their scores on the next.
_SCORES_BELOW = re.compile(r"(?im)^[| \t]*(STR\W+DEX\W+END\W+INT\W+EDU\W+SOC(?:[| \t]+PSI)?)[-|:\s]*\n(.*)")


@dataclass
class _Draft:
    """Collect one character while their lines are read."""

    name: str = ""
    is_named_by_a_label: bool = False
    scores: Scores = field(default_factory=dict)
    skills: list[TypedSkill] = field(default_factory=list)
    cash: int | None = None
    labelled: dict[str, str] = field(default_factory=dict)  # the role and the notes
    passed_over: list[str] = field(default_factory=list)
    section: str = ""  # the latest label that stood alone, such as "skills", since the lines under it belong to it


def has_a_sheet(text: str) -> bool:
    """Tell whether text has what only a character's sheet has: a UPP, several characteristics, or "Skills:"."""
    lines = _plain_lines(text)
    if len(characteristics.LABELLED.findall("\n".join(lines))) >= 3 or re.search(r"(?i)\bskills ?:", text):
        return True
    found = [upp for line in lines if (upp := _find_upp(line)) and upp[0] != text.strip()]
    # A name such as Unit 12345 is no UPP with a wrong digit, unless an age or a skill's level goes with it.
    return any(upp.re is _UPP for upp in found) or bool(found and (_AGE.search(text) or re.search(r"[a-z]-\d", text)))


def read(text: str) -> Roster:
    """Read every character in the text. Refuse it if there is none."""
    drafts, starts_a_paragraph = [_Draft()], True
    for line in _plain_lines(text):
        if line and _starts_another(drafts[-1], line, starts_a_paragraph):
            drafts.append(_Draft())
        if line:
            _read_line(drafts[-1], line)
        starts_a_paragraph = not line
    sheets = [_finished(draft) for draft in drafts if draft.scores or draft.skills]
    if not sheets:
        raise Refusal(
            "No character was found in that. Give a name, a UPP and skills, as in Ilse 7A8B96 Pilot-2, Admin-1; or a "
            "Foundry export; or a table with a header.",
            code="not_a_character",
        )
    strays = [draft.name for draft in drafts if draft.name and not (draft.scores or draft.skills)]
    passed_over = [*strays, *(each for draft in drafts for each in draft.passed_over)]
    return Roster(tuple(sheets), tuple(dict.fromkeys(formatting.shorten(each, limits.NAME) for each in passed_over)))


def _plain_lines(text: str) -> list[str]:
    """Split text into lines without Markdown, with a line of its own for each label such as "Skills:"."""
    lengths = [len(line) for line in text.splitlines()]
    if sum(lengths) > limits.SHEET_TEXT or max(lengths, default=0) > limits.LIST:
        raise Refusal(
            f"Sheets as text can have {limits.SHEET_TEXT:,} characters, and {limits.LIST:,} on a line. Send less.",
            code="text_too_long",
        )
    text = re.sub(r"[^\S\r\n]{3,}", "\t", parsing.DASHES.sub("-", text))  # long gaps would slow every search
    text = _SCORES_BELOW.sub(_beside_their_names, text)
    lines = [_MARKUP.sub("", line).strip(" \t,;|") for line in text.splitlines()]
    return [part.strip() for line in lines for part in _LABELS_IN_A_LINE.split(line)]


def _beside_their_names(found: re.Match[str]) -> str:
    names, scores = re.findall(r"\w+", found[1]), re.findall(r"\w+", re.sub(r"\(.*?\)", "", found[2]))
    return " ".join(map(" ".join, zip(names, scores, strict=True))) if len(names) == len(scores) else found[0]


def _label_of(line: str) -> tuple[str, str]:
    """Split a line such as "Skills: Pilot-2" into its label, in lower case, and the rest. Most lines have no label."""
    found = _LABEL.fullmatch(line)
    return (parsing.fold(found[1]), found[2]) if found else ("", line)


def _find_upp(line: str) -> re.Match[str] | None:
    """Find a line's UPP, or else what may be one with a wrong digit. A sum of money or a world's profile is neither."""
    blanked = _AGE.sub(_blank, _CASH.sub(_blank, line))
    if _label_of(line)[0] in (*_GEAR, "notes", "homeworld", "birthworld", "born", "birthdate", "date"):
        return None
    return _UPP.search(blanked) or _LIKE_A_UPP.search(blanked)


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _starts_another(draft: _Draft, line: str, starts_a_paragraph: bool) -> bool:
    """Tell whether a line begins a new character, and so is no part of this one."""
    label = _label_of(line)[0]
    if label == "name":
        return bool(draft.name)
    if _find_upp(line):
        return bool(draft.scores or draft.skills) and (bool(_name_in(line)) or len(draft.scores) >= 6)
    return starts_a_paragraph and bool(draft.name) and not label and bool(_name_in(line))


def _name_in(line: str) -> str:
    """Return the text before a line's first figure or skill, which is where a name stands."""
    marks = [_find_upp(line), *(each.search(line) for each in (characteristics.LABELLED, _AGE, _CASH))]
    ends = [mark.start() for mark in marks if mark]
    if not ends and _CAREER.match(line):
        return ""
    if not marks[0]:  # or else a rank such as Pilot may be a part of the name
        ends += [
            word.start() for word in re.finditer(r"(?<![^\s,;:])\w", line[: limits.MEMO]) if _starts_skills(line, word)
        ]
    return line[: min(ends, default=len(line))].strip(" \t,;:|-([")


def _starts_skills(line: str, word: re.Match[str]) -> bool:
    """Tell whether a list of skills starts at this word: one from the table, with a level or at the line's start."""
    item = skill_lists.items(line[word.start() : word.start() + limits.NAME])[0]
    return _is_in_the_table(item) and (not word.start() or bool(re.search(r"\d", item)))


def _is_in_the_table(item: str) -> bool:
    return skill_names.is_listed(skill_lists.without_level(item).partition(":")[0])


def _read_line(draft: _Draft, line: str) -> None:
    """Read one line into a character, by its label if it has one."""
    label, rest = _label_of(line)
    draft.section = draft.section if not label else "" if rest and label not in _SKILLS else label
    if label == "name":
        draft.name, draft.is_named_by_a_label = _name_in(rest) or rest, True
        _read_figures(draft, rest.replace(draft.name, "", 1))
    elif label in ("role", "position", "notes") and rest:
        draft.labelled["notes" if label == "notes" else "role"] = rest
    elif label in _GEAR or (draft.section not in ("", *_SKILLS, "characteristics") and not _find_upp(line)):
        draft.passed_over += [] if not label and draft.section not in _GEAR else [_take_cash(draft, line).strip(" :")]
    elif label in _SKILLS:
        _read_figures(draft, rest)
    else:
        _read_figures(draft, _take_name(draft, line))


def _take_name(draft: _Draft, line: str) -> str:
    """Take the character's name from the start of a line, if it is there. Return the rest of the line."""
    name = _name_in(line)
    # A name beside the UPP comes before an earlier line, which is then a title.
    is_beside_the_upp = not draft.is_named_by_a_label and _find_upp(line) and name.casefold() != "characteristics"
    if not name or (draft.name and not is_beside_the_upp):
        return line
    name = re.split(r"[,;\t(|]| - ", name)[0].strip()
    draft.passed_over += [draft.name] if draft.name else []
    draft.name = name
    return line.replace(name, "", 1)


def _read_figures(draft: _Draft, line: str) -> None:
    """Take the characteristics, the cash and the skills from a line, and pass over the rest."""
    if upp := _find_upp(line):
        draft.scores |= characteristics.read(upp[0])
        line = f"{line[: upp.start()].rstrip('([')}, {line[upp.end() :].lstrip(')]')}"
    draft.scores |= characteristics.read_labelled(line)
    line = _take_cash(draft, characteristics.LABELLED.sub(", ", line))
    for pattern in (_AGE, _CAREER):
        draft.passed_over += [found[0].strip() for found in pattern.finditer(line)]
        line = pattern.sub(", ", line)
    items = [item for item in skill_lists.items(line) if re.search(r"\w", item)]
    known = [item for item in items if _is_in_the_table(item)]
    is_a_list = draft.section in _SKILLS or known == items or any(re.search(r"\d", item) for item in known)
    for item in items:
        if _is_a_skill(item, is_a_list, is_labelled=draft.section in _SKILLS):
            draft.skills += skill_lists.read_item(item)
        else:
            draft.passed_over.append(item)


def _is_a_skill(item: str, is_in_a_list: bool, is_labelled: bool) -> bool:
    """Tell a skill from a career, a weapon or a remark. One that the table lacks needs a level or a label."""
    if _is_in_the_table(item):
        return is_in_a_list
    if skill_names.key(skill_lists.without_level(item)) in (*_NO_SKILLS, "", "none") or re.search(r"\bx ?\d", item):
        return False
    has_a_level = re.search(r"\D[- ]\d\d?$" if is_in_a_list else r"^[^\d:]+-\d$", item)
    return bool(has_a_level) or (is_labelled and not re.search(r"\d", item))


def _take_cash(draft: _Draft, line: str) -> str:
    """Take the character's cash from a line, and return the rest. A pension, or any later sum, is passed over."""
    for found in _CASH.finditer(line):
        if draft.cash is not None or found["yearly"] or found["pension"]:
            draft.passed_over.append(found[0])
        else:
            draft.cash = parsing.price(found["labelled"] or found[0], "Cash")
    return _CASH.sub(", ", line)


def _finished(draft: _Draft) -> ReadSheet:
    if not draft.name:
        raise Refusal("That character has no name. Put it before the UPP, as in Ilse 7A8B96.", code="no_name")
    details = crew.Details(
        parsing.name(draft.name),
        scores=draft.scores,
        skills=skill_lists.without_repeats(draft.skills),
        role=draft.labelled.get("role"),
        notes=draft.labelled.get("notes"),
    )
    return ReadSheet(details, draft.cash or 0)
