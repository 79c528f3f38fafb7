"""Cut printed sheets into pieces, and say of each what its shape makes it.

A line can be broken anywhere, so the text is read as a whole. Pieces of a fixed shape are lifted out first, and what
is left is parted into skills and other words. `printed_sheets.py` then decides what each piece means where it stands.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, product
from typing import Literal

from bot.files import sheets
from rules.basics import limits, parsing, skill_names
from rules.basics.refusal import Refusal
from rules.people import characteristics, skill_lists

# A skill is one of the tables with its level. A name, and a skill that is not listed or has no level, are words.
Kind = Literal["label", "upp", "score", "scores", "cash", "sum", "remark", "skill", "words"]

Span = tuple[int, int, Kind, str]  # where a piece starts and ends, with its kind and its text

SKILLS = (
    r"(?:(?:background|basic|career|other|service|untrained) )?skills?(?:\s*\(level[-\s]\d\))?"
    r"|level[-\s]\d(?:\s+skills)?"
)
SCORES = r"upp|characteristics|attributes|stats|profile"
ROLE = r"role|position"
LISTS = (
    r"equipment|gear|benefits|weapons|possessions|contacts|allies|enemies|rivals|notes|modifiers|dms|wounds|damage"
    r"|(?:service\s+|career\s+)?history|background|description"
)
_KNOWN_LABEL = rf"name|{SCORES}|{ROLE}|{LISTS}|skills?|level[-\s]\d|homeworld"
_ALONE = r"(?<![^\s,;:(\[|])(?:%s)(?![^\s,;.)\]|])"
_AMOUNT = r"\d(?:[\d.,']{0,24}\d)?(?:\s\d{3}\b){0,5}(?: ?(?:million|[mk])\b)?"
_SUM = rf"(?:[mk]?cr\.?\s?{_AMOUNT}|{_AMOUNT}\s?(?:[mk]?cr|credits)\b(?!:|\.?\s*\d))"
_NOT_CASH = r"debts?|owes|loan|mortgage|pension|salary|pay|savings|bank|cost|price|worth"
_GAP = r"[-|:\s]+"
_SIX_NAMES = _GAP.join(f"(?:{name}|{'|'.join(characteristics.LONG_NAMES[name])})" for name in characteristics.SIX)
_FIGURE = r"(?:\d\d?|[A-L])\b(?:\s*\((?:DM ?)?[-+]?\d\))?"
# In order: a piece that is lifted is out of the way of the later shapes.
_SHAPES: tuple[tuple[Kind, str], ...] = (
    ("remark", _ALONE % r"[A-EX](?=\w*\d)\w{6}-\w|\d{3}-\d{4}"),  # a world's profile, or a date
    ("remark", rf"(?i)\b(?:{_NOT_CASH})[:\s]+(?:{_SUM}|{_AMOUNT})"),
    ("remark", rf"(?i)\b{_SUM}\s?(?:/ ?\w+(?:\s+pension)?|(?:per|a)\s(?:year|month)|pension(?!:))"),
    (
        "cash",
        rf"(?i)\b(?:cash(?: on hand)?|(?<!\d\s)credits|credits(?=:)|money|wallet|funds)[:\s]+(?:{_SUM}|{_AMOUNT})",
    ),
    ("sum", rf"(?i)\b{_SUM}"),
    (
        "remark",
        r"(?i)\b(?:aged?|rank):?\s*\d+\b|\(?(?<![-\w])\d+\s(?:terms?|years old|yrs)\b(?!:)\)?|\bterms?:\s*\d+\b",
    ),
    ("scores", rf"(?i)\b{_SIX_NAMES}(?:{_GAP}PSI(?:{_GAP}{_FIGURE}){{7}}|(?:{_GAP}{_FIGURE}){{6}})"),
    ("score", characteristics.LABELLED.pattern + r"(?![^()\n]*\))(?:\s+[-+]\d\b)?"),
    ("label", rf"(?im)^(?:{SKILLS}) ?:|\b(?:{_KNOWN_LABEL}) ?:|^(?:{_KNOWN_LABEL})$|\b(?-i:SKILLS|UPP)\b"),
    ("label", r"(?m)^[^\W\d][^\d:,;()\n\r]{1,24}:(?! *\d\d? *$)"),
    ("upp", _ALONE % r"(?:(?i:(?=[a-f]*\d)[0-9a-f]{6})|[A-F]{6}(?=\s*;))(?:-\s?\w)?"),
    ("upp", _ALONE % r"(?:(?=(?:[A-Za-z]*\d){3})[\w?!]{5,7}|(?=[A-Z]*\d)[0-9A-Z]{6})(?:-\w)?"),  # with a wrong digit
)
_MARKUP = re.compile(r"\*\*|__|`+\w*$|`|^ *(?:[-*+•>]|#+)(?: +|$)|^[-=_*|: ]+$")
_BEFORE_A_LEVEL = re.compile(r"(?<=[^\s\d,;.|])[ \t|]*[\t|\r\n][\s|]*(?=\(|\d\d?\b)|(?<=\d) *\n *(?=\()")
_ITEM = re.compile(r"(?:\([^();]{0,100}\)|[^,;|•\t\r\n])+")
_AFTER_A_LEVEL = re.compile(r"(?:(?<=[- :]\d)|(?<=[- :]\d\d))[ /.]+(?![^()]*\))(?:(?P<dash>- +)|(?=[^\W\d]))")

_WITHOUT_ENDS = re.compile(r"""(?s)(?!and\b)[("']?\b\w.*(?<![\s.])""")  # an item with no "and" before or stop after
_HAS_A_LEVEL = re.compile(r"\d(?:\D*\))?$|\d\s\(.*\)$")


@dataclass(frozen=True)
class Piece:
    """Hold one piece of a sheet, with where it stands."""

    kind: Kind
    text: str
    line: int
    gap: str  # the spaces, line breaks and marks before it
    is_a_heading: bool
    fills_its_line: bool  # the next word would not have fitted, so the line may have been broken here

    @property
    def starts_a_line(self) -> bool:
        return "\n" in self.gap

    @property
    def starts_a_paragraph(self) -> bool:
        return "\n\n" in self.gap

    @property
    def follows_a_comma(self) -> bool:
        return bool(re.search("[,;]", self.gap))


def cut(text: str) -> list[Piece]:
    """Cut text into its pieces, in the order in which they stand."""
    lines = text.splitlines()
    if sum(map(len, lines)) > limits.SHEET_TEXT or max(map(len, lines), default=0) > limits.LIST:
        raise Refusal(
            f"Sheets as text can have {limits.SHEET_TEXT:,} characters, and {limits.LIST:,} on a line. Send less.",
            code="text_too_long",
        )
    plain = "\n".join(_without_marks(lines))
    starts, widest = [0, *accumulate(len(line) + 1 for line in plain.split("\n"))], max(map(len, lines), default=0)
    rest, spans = _lift_shapes(plain)
    pieces = []
    for start, end, kind, words in sorted([*spans, *_skills_and_words(_mended(rest, plain))]):
        first, last = bisect(starts, start) - 1, bisect(starts, end - 1) - 1
        before = "\n\n" + plain[max(start - 40, 0) : start]
        gap = before[len(before.rstrip(" \t\n,;|-•/.:([")) :]
        next_words = lines[last + 1].split() if last + 1 < len(lines) and end + 1 >= starts[last + 1] else []
        is_full = bool(next_words) and len(lines[last]) + 1 + len(next_words[0]) > widest
        pieces.append(Piece(kind, words, first + 1, gap, lines[first].lstrip().startswith("#"), is_full))
    return pieces


def _without_marks(lines: list[str]) -> Iterator[str]:
    """Yield each line without Markdown, and with a tab for each wide gap."""
    is_numbered = all(any(line.lstrip().startswith(f"{number}. ") for line in lines) for number in (1, 2))
    for line in lines:
        line = re.sub(r"\s{3,}", "\t", sheets.without_links(parsing.DASHES.sub("-", line)).strip())
        line = _MARKUP.sub("", re.sub(r"^\d\d?\. ", "", line) if is_numbered else line).strip(" \t|")
        yield re.sub(r"^([^\d,;]+)[,;] ?(\d\d?)$", r"\1 \2", re.sub(r"[^\S\t]+", " ", line))  # as in Broker,3


def _lift_shapes(text: str) -> tuple[str, list[Span]]:
    """Find the pieces of a fixed shape. Return the text with those blanked out, and where each of them stood."""
    spans: list[Span] = []
    for kind, shape in _SHAPES:
        letters = list(text)
        for found in re.finditer(shape, text):
            if not _is_part_of_a_skill(kind, found):
                spans.append((*found.span(), kind, found[0]))
                # Scores can stand in a column beside a list of skills, so an item may run on past them.
                letters[found.start() : found.end()] = ("\r" if kind == "score" else ";") * len(found[0])
        text = "".join(letters)
    return text, spans


def _is_part_of_a_skill(kind: Kind, found: re.Match[str]) -> bool:
    """Tell "Broker:" from a label, and the skill Social from the characteristic, which follows Education."""
    if kind == "score" and parsing.fold(found["name"]) in characteristics.ALSO_SKILLS:
        before = found.string[max(found.start() - 30, 0) : found.start()]
        return not re.search(r"(?i)\b(edu|education|soc|social|standing)\W+\w+(\s*\(.{1,5}\))?\W+$", before)
    return kind == "label" and skill_names.is_listed(found[0].strip(" :"))


def _mended(rest: str, plain: str) -> str:
    """Put form feeds in place of each break that lies inside one item, so that the text keeps its length."""
    inside = [found for found in _BEFORE_A_LEVEL.finditer(rest) if _begins_with_a_level(rest[found.end() :][:100])]
    for found in re.finditer(r" *[\r\n][\r\n ]*", rest):
        if "\n\n" not in plain[found.start() : found.end()] and _breaks_a_name(rest, *found.span()):
            inside.append(found)
    letters = list(rest)
    for found in inside:
        letters[found.start() : found.end()] = "\f" * len(found[0])
    return "".join(letters)


def _begins_with_a_level(text: str) -> bool:
    """Tell whether the text begins with brackets, or with a number that ends an item and so counts nothing."""
    return bool(re.match(r"\(|\d\d? *(?:$|[-,;.|(\t\r\n])", text)) or _begins_a_skill(text[2:])


def _breaks_a_name(text: str, start: int, end: int) -> bool:
    """Tell whether the words on both sides of a break make a listed name together, as "Vacc" and "Suit" do."""
    before = re.split(r"[,;|\t\d()]", text[max(start - 40, 0) : start])[-1].split()[-3:]
    after = re.split(r"[,;|\t\d(:]", text[end : end + 40])[0].split()[:3]
    spans = product(range(len(before)), range(1, len(after) + 1))
    return any(skill_names.is_listed(" ".join(before[first:] + after[:last])) for first, last in spans)


def _begins_a_skill(text: str) -> bool:
    """Tell whether the text begins with the whole name of a listed skill."""
    words = re.split(r"[,;|\d(:]", text)[0].split()[:4]
    return any(skill_names.is_listed(" ".join(words[: last + 1])) for last in range(len(words)))


def _skills_and_words(rest: str) -> Iterator[Span]:
    """Part what is left into items, and yield where each stands, with its kind and its text."""
    for item in _ITEM.finditer(rest):
        text, start = re.sub(r"\s", " ", item[0]), 0
        ends = [(found.start(), found.end(), found["dash"]) for found in _AFTER_A_LEVEL.finditer(text)]
        for end, following, dash in [*ends, (len(text), len(text), None)]:
            yield from _words_and_skill(item[0][start:end], item.start() + start)
            start = following
            if dash and not _begins_a_skill(text[start:]):  # as in "Broker 3 - ten years on the exchange"
                yield item.start() + start, item.end(), "remark", text[start:]
                break


def _words_and_skill(item: str, at: int) -> Iterator[Span]:
    """Yield an item as words, as a skill, or as words and then a skill, as in "Ana Pilot-1"."""
    if not (found := _WITHOUT_ENDS.search(item)):
        return
    text, start = found[0], at + found.start()
    for word in re.finditer(r"(?<!\S)\w", text.partition("(")[0][: limits.NAME]):
        skill = parsing.tidy(text[word.start() :])
        name = skill_lists.without_level(skill).partition(":")[0]
        is_listed = skill_names.is_listed(name) or (not word.start() and skill_names.cut_short(name))
        if is_listed and _HAS_A_LEVEL.search(skill):
            if before := text[: word.start()].rstrip():
                yield start, start + len(before), "words", before
            yield start + word.start(), start + len(text), "skill", skill
            return
    yield start, start + len(text), "words", text
