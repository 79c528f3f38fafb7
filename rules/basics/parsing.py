"""Parse names, numbers, amounts and dates as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Protocol, TypeVar

from rules.basics import formatting, limits
from rules.basics.refusal import Refusal

DASHES = re.compile("[\u2010-\u2015\u2212]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
# The accents of Latin, Greek and Cyrillic, and the optional vowels of Hebrew and Arabic.
# In other scripts a mark is part of the spelling, so it is kept.
_ACCENTS = "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]"
_PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"}
_ACCENTED = re.compile(f"{_ACCENTS}|[{''.join(_PLAIN_LETTERS)}]")
_AMOUNT = re.compile(
    r"(?P<sign>[-+]?) ?(?P<before>[mk]? ?cr\.?)? ?(?P<late_sign>[-+]?) ?"
    r"(?P<number>[\d.,][\d.,'_ ]*\d|\d) ?(?P<after>[mk]? ?(?:cr\.?|credits?)?|million)"
)
# In MCr.5 and Cr.5k the point is a decimal one, where in Cr.500 and MCr.37.5 it only shortens "credits".
_BEFORE_DECIMAL_POINT = re.compile(r"[mk] ?cr(?=\.\d+$)|cr(?=\.\d+ ?[mk])")
_MULTIPLES = {"k": 1_000, "m": 1_000_000}


class Named(Protocol):
    """Match anything that has a name."""

    @property
    def name(self) -> str: ...


Thing = TypeVar("Thing", bound=Named)
Word = TypeVar("Word", bound=str)


def tidy(text: str) -> str:
    """Return the text as one line, without stray spaces or control characters."""
    return " ".join((text if text.isprintable() else _INVISIBLE.sub("", text)).split())


def caseless(text: str) -> str:
    """Normalise a name for telling whether two are the same. Accents count, so René and Rene can be two characters."""
    if not text.isascii():
        text = DASHES.sub("-", unicodedata.normalize("NFKC", text)).replace("’", "'").replace("‘", "'")
    return tidy(text).casefold()


def fold(text: str) -> str:
    """Normalise text for searching, by removing letter case and accents."""
    text = caseless(text)
    if text.isascii():
        return text
    bare = _ACCENTED.sub(lambda found: _PLAIN_LETTERS.get(found[0], ""), unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare)


def quote(text: str) -> str:
    """Tidy, shorten and quote what a user typed, for use in a message."""
    return f'"{formatting.shorten(tidy(text), limits.NAME)}"'


def line(text: str, what: str, limit: int) -> str:
    """Tidy a line of text, or refuse if it is empty or too long. `what` names it in the refusal."""
    tidied = tidy(text)
    if not tidied:
        raise Refusal(f"The {what} is empty.", "Type one and try again.", code="empty_text")
    if len(tidied) > limit:
        raise Refusal(
            f"A {what} can have at most {limit:,} characters; this has {len(tidied):,}. Shorten it.",
            code="text_too_long",
        )
    return tidied


def name(text: str) -> str:
    """Tidy a name, or refuse if it is empty or too long."""
    return line(text, "name", limits.NAME)


def closest(text: str, names: Iterable[str]) -> list[str]:
    """Return up to three names that contain the text or, if none does, that are spelt most like it."""
    spelled = {fold(known): known for known in names}
    typed = fold(text)[: limits.NAME]
    close = [known for known in spelled if typed and typed in known][:3]
    return [spelled[known] for known in close or difflib.get_close_matches(typed, spelled, n=3)]


def did_you_mean(text: str, names: Iterable[str]) -> str:
    """Return " Did you mean ...?" with the names closest to a mistyped one, or "" if none is close."""
    close = closest(text, names)
    return f" Did you mean {formatting.listing(close, 'or')}?" if close else ""


def namesake(things: Sequence[Thing], text: str) -> Thing | None:
    """Return the last of `things` with this name, ignoring letter case but not accents."""
    wanted = caseless(text)
    return next((thing for thing in reversed(things) if caseless(thing.name) == wanted), None)


def best_fits(things: Sequence[Thing], text: str) -> list[Thing]:
    """Return the things with this name or, if there are none, those whose names differ from it only by accents."""
    alike = [thing for thing in things if fold(thing.name) == fold(text)]
    return [thing for thing in alike if caseless(thing.name) == caseless(text)] or alike


def named(things: Sequence[Thing], text: str) -> Thing | None:
    """Return the last of `things` that this name means, or None. Refuse if only accents could tell which is meant."""
    fits = best_fits(things, text)
    if len(spellings := {caseless(thing.name): thing.name for thing in fits}) > 1:
        raise Refusal(
            f"{quote(text)} could be {formatting.listing(spellings.values(), 'or')}. Type the accents too.",
            code="ambiguous_name",
        )
    return fits[-1] if fits else None


def find(things: Sequence[Thing], text: str, what: str, command: str) -> Thing:
    """Return the thing with this name, or refuse with suggestions and the `command` that lists them all."""
    found = named(things, text)
    if found is None:
        hint = did_you_mean(text, (thing.name for thing in things))
        raise Refusal(
            f"There is no {what} called {quote(text)}.{hint} `{command}` shows them all.", code="unknown_name"
        )
    return found


def choice(text: str, choices: Sequence[Word], what: str) -> Word:
    """Return the one of `choices` that was typed, whole or as a prefix that no other has. Refuse anything else."""
    spelled = {re.sub("[-_ ]", "", fold(known)): known for known in choices}
    typed = re.sub("[-_ ]", "", fold(text))
    prefixed = [known for short, known in spelled.items() if typed and short.startswith(typed)]
    if typed in spelled or len(prefixed) == 1:
        return spelled.get(typed) or prefixed[0]
    hint = did_you_mean(text, choices) if len(choices) > 8 else ""
    raise Refusal(
        f"{quote(text)} is not a choice for {what}.{hint} Use {formatting.listing(choices, 'or')}.", code="not_a_choice"
    )


def number(text: str) -> Decimal:
    """Parse a number with either kind of decimal mark and any thousands separators. Refuse one that is ambiguous."""
    typed = re.sub("^([-+]) ", r"\1", fold(text))
    if grouped := re.fullmatch(r"([-+]?[1-9]\d{0,2}(?:[ '_]\d{3})+)([.,]\d+)?", typed):
        typed = re.sub("[ '_]", "", grouped[1]) + (grouped[2] or "").replace(",", ".")
    elif re.fullmatch(r"[-+]?[1-9]\d{0,2}(, ?\d{3})+(\.\d+)?", typed):
        typed = re.sub("[, ]", "", typed)
    elif re.fullmatch(r"[-+]?[1-9]\d{0,2}((\.\d{3}){2,}(,\d+)?|\.\d{3},\d+)", typed):
        typed = typed.replace(".", "").replace(",", ".")
    elif re.fullmatch(r"[-+]?0*[1-9]\d*,\d{3,}", typed):
        raise Refusal(
            f"The comma in {quote(text)} could mark thousands or decimals.",
            "Type it like 15000, 15,000 or 1.5.",
            code="ambiguous_comma",
        )
    if not re.fullmatch(r"[-+]?(\d{1,30}([.,]\d{1,20})?|[.,]\d{1,20})", typed):
        raise Refusal(f"{quote(text)} is not a number. Type it in digits, such as 12 or 1,500.", code="not_a_number")
    return Decimal(typed.replace(",", "."))


def integer(text: str) -> int | None:
    """Parse a whole number. Return None for a fraction, and for the likes of 1.000, which could mean a thousand."""
    found = number(text)
    return (
        None
        if found != found.to_integral_value() or re.fullmatch(r"[-+]?0*[1-9]\d*\.\d{3,}", fold(text))
        else int(found)
    )


def credits(text: str) -> int:
    """Parse an amount of money, such as 1500, Cr1,500, 20k or 1.5MCr."""
    match = _AMOUNT.fullmatch(_BEFORE_DECIMAL_POINT.sub(r"\g<0>0", fold(text)))
    before, after = ((match["before"] or "")[:1], match["after"]) if match else ("", "")
    if not match or (before and after not in (("", "k", "m") if before == "c" else ("",))):
        raise Refusal(f"{quote(text)} is not an amount. Type it like 1500, Cr1,500 or 1.5MCr.", code="not_an_amount")
    multiple = _MULTIPLES.get(before, 1) * _MULTIPLES.get(after[:1], 1)
    figure = match["sign"] + match["late_sign"] + match["number"]
    if multiple > 1 and re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", figure):
        plain = figure.replace(",", "")
        raise Refusal(
            f"The comma in {quote(text)} could mark thousands or decimals.",
            f"Type the figure as {plain} or as {figure.replace(',', '.')}.",
            code="ambiguous_comma",
        )
    amount = number(figure) * multiple
    if abs(amount) > limits.CREDITS:
        raise Refusal(
            f"An amount can be at most {formatting.credits(limits.CREDITS)}. Type a smaller one.",
            code="amount_too_large",
        )
    if amount % 1 or (multiple == 1 and integer(figure) is None):
        raise Refusal(
            f"{quote(text)} is not a clear, whole number of credits. Type it like 1500 or Cr1,500.",
            code="not_whole_credits",
        )
    return int(amount)


def date(text: str) -> int:
    """Parse DDD-YYYY, with any separator, as a day. The year may come first if it cannot be mistaken for a day."""
    match = re.fullmatch(r"(\d{1,4}) ?[-/.: ] ?(\d{1,4})", fold(text))
    day, year = (int(match[1]), int(match[2])) if match else (0, 0)
    if day > formatting.DAYS_A_YEAR and match and len(match[1]) == 4:
        day, year = year, day
    if not 1 <= day <= formatting.DAYS_A_YEAR:
        raise Refusal(
            f"{quote(text)} is not a date. Type the day (001 to 365) and the year, like 001-1105.", code="not_a_date"
        )
    return year * formatting.DAYS_A_YEAR + day - 1


def price(text: str, what: str, most: int = limits.CREDITS) -> int:
    """Parse an amount from Cr0 to `most`. `what` names it in the refusal."""
    amount = credits(text)
    if not 0 <= amount <= most:
        raise Refusal(
            f"{what} runs from Cr0 to {formatting.credits(most)}, not {quote(text)}. Change it.", code="out_of_range"
        )
    return amount


def whole(text: str, what: str, least: int, most: int) -> int:
    """Parse a whole number from `least` to `most`. `what` names it in the refusal."""
    found = integer(text)
    if found is None or not least <= found <= most:
        raise Refusal(f"{what} is a whole number from {least} to {most:,}, not {quote(text)}.", code="out_of_range")
    return found


def means_none(text: str) -> bool:
    """Tell whether the text is empty, or a word such as "none"."""
    return fold(text) in ("", "-", "none", "never", "no", "n/a")


def unused_name(wanted: str, things: Sequence[Named]) -> str:
    """Return the wanted name, with a number after it if one of `things` has it already."""
    name, number = wanted[: limits.NAME], 1
    while namesake(things, name):
        number += 1
        name = f"{wanted[: limits.NAME - 4]} {number}"
    return name


def is_yes(text: str, what: str) -> bool:
    """Parse yes or no. `what` names the value in a refusal."""
    return choice(text, ("yes", "true", "no", "false"), what) in ("yes", "true")
