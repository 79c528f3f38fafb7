"""Read and write characteristics."""

import re
from dataclasses import astuple, fields

from rules.basics import formatting, limits, parsing
from rules.basics.refusal import Refusal
from rules.state.people import Characteristics
from rules.state.world import EHEX

Scores = dict[str, int]  # by a characteristic's short name; one that is left out stays as it is

NAMES = tuple(field.name for field in fields(Characteristics))
SIX = NAMES[:6]
HIGHEST_DIGIT = "L"  # of a typed UPP. A later letter is far more likely a slip, such as S for 5
LONG_NAMES = {
    "STR": ("strength",),
    "DEX": ("dexterity",),
    "END": ("endurance",),
    "INT": ("intelligence", "intellect"),
    "EDU": ("education",),
    "SOC": ("social standing", "social status", "social"),
    "PSI": ("psionic strength", "psionics"),
}
ALSO_SKILLS = ("social", "psionics")  # some games have a skill of that name
_BY_WORD = {word: name for name in NAMES for word in (*LONG_NAMES[name], name.lower())}
# Such as "STR 7", "Dex: A" or "Strength 9 (+1)", but not the speciality in "Athletics (strength) 1".
LABELLED = re.compile(
    rf"(?i)(?<![\w(])(?P<name>{'|'.join(_BY_WORD)})\b[\s:=.]*-?(?P<score>\d+|(?-i:[A-Z]))\b(?:\s*\((?:DM ?)?[-+]?\d\))?"
)


def named(text: str) -> str | None:
    """Return the short name of the characteristic that the text names, or None."""
    return _BY_WORD.get(parsing.fold(text))


def upp(scores: Characteristics) -> str:
    """Write characteristics as a UPP, such as 7A8B96, with any PSI after a dash."""
    *six, psi = (EHEX[score] for score in astuple(scores))
    return "".join(six) + (f"-{psi}" if scores.PSI else "")


def score(text: str, name: str) -> int:
    """Parse the score of one characteristic, as a number or as a UPP's digit. A modifier after it is ignored."""
    typed = re.sub(r"\s*\(.*\)$", "", parsing.tidy(text)).upper()
    if len(typed) == 1 and typed in EHEX[: EHEX.index(HIGHEST_DIGIT) + 1]:
        return EHEX.index(typed)
    if not re.search(r"\d", typed):
        raise Refusal(f"{name} is {parsing.quote(text)}, which is no score. Give a number.", code="bad_upp")
    return parsing.whole(typed, name, 0, limits.ENDURANCE)


def read(text: str) -> Scores:
    """Parse a UPP such as 7A8B96-5, six numbers, or labelled scores such as "STR 7 DEX 10"."""
    typed = parsing.DASHES.sub("-", parsing.tidy(text))
    if LABELLED.search(typed):
        if rest := LABELLED.sub("", typed).strip(" ,;/|"):
            raise Refusal(
                f"{parsing.quote(rest)} is not a characteristic. Type them like STR 7 DEX 10, or as a UPP.",
                code="bad_upp",
            )
        return read_labelled(typed)
    typed = re.sub("^UPP:? *", "", typed.upper())
    apart = re.split("[-, /]+", typed)
    if len(apart) in (len(SIX), len(NAMES)):
        return {name: score(each, name) for name, each in zip(NAMES, apart, strict=False)}
    return _read_upp(typed.replace(" ", ""))


def read_labelled(text: str) -> Scores:
    """Collect every labelled score in a text."""
    scores: Scores = {}
    for found in LABELLED.finditer(text):
        name = _BY_WORD[parsing.fold(found["name"])]
        if scores.setdefault(name, score(found["score"], name)) != score(found["score"], name):
            raise Refusal(f"{name} is given twice. Keep one.", code="given_twice")
    return scores


def _read_upp(typed: str) -> Scores:
    six, _, psi = typed.partition("-")
    if len(six) != len(SIX) or len(psi) > 1:
        raise Refusal(
            f"{parsing.quote(typed)} is not a UPP, which has six digits. Type it like 7A8B96, or 7A8B96-5 with PSI.",
            code="bad_upp",
        )
    for name, digit in zip(NAMES, six + psi, strict=False):
        if digit not in EHEX[: EHEX.index(HIGHEST_DIGIT) + 1]:
            raise Refusal(
                f"The UPP {parsing.quote(typed)} has {parsing.quote(digit)} for {name}. Its digits run 0 to 9, and "
                f"then A to {HIGHEST_DIGIT} without I. Type a higher score like {name} 22.",
                code="bad_upp",
            )
    return {name: EHEX.index(digit) for name, digit in zip(NAMES, six + psi, strict=False)}


def require_all_or_none(scores: Scores, whose: str) -> None:
    """Refuse an imported sheet that gives only some of the six scores, rather than make the others up."""
    if scores and (missing := [name for name in SIX if name not in scores]):
        raise Refusal(
            f"{whose} has no score for {formatting.listing(missing, 'or')}. Give all six, or none.", code="bad_upp"
        )
