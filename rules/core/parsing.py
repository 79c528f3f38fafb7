"""Values as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Protocol, TypeVar

from rules.core import formatting, limits
from rules.core.refusal import Refusal

DASHES = re.compile("[\u2010-\u2015\u2212]")
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_AMOUNT = re.compile(
    r"(?P<sign>[-+]?)(?P<before>[mk]?cr\.?)?(?P<late_sign>[-+]?)"
    r"(?P<number>[\d.,]*\d)(?P<after>[mk]?(?:cr|credits?)?|million)"
)
_MULTIPLES = {"k": 1_000, "m": 1_000_000}


class Named(Protocol):
    @property
    def name(self) -> str: ...


Thing = TypeVar("Thing", bound=Named)
Word = TypeVar("Word", bound=str)


def tidy(text: str) -> str:
    """One line, without stray spaces or control characters."""
    return " ".join((text if text.isprintable() else _UNSEEN.sub("", text)).split())


def fold(text: str) -> str:
    """The form in which two spellings of one thing are equal."""
    if not text.isascii():
        text = DASHES.sub("-", unicodedata.normalize("NFKC", text)).replace("’", "'").replace("‘", "'")
    return tidy(text).casefold()


def quote(text: str) -> str:
    return f'"{formatting.shorten(tidy(text), limits.NAME)}"'


def line(text: str, what: str, limit: int) -> str:
    tidied = tidy(text)
    if not tidied:
        raise Refusal(f"The {what} is empty.", "Type one and try again.")
    if len(tidied) > limit:
        raise Refusal(f"A {what} can have at most {limit:,} characters; this has {len(tidied):,}. Shorten it.")
    return tidied


def name(text: str) -> str:
    return line(text, "name", limits.NAME)


def closest(text: str, names: Iterable[str]) -> list[str]:
    spelled = {fold(known): known for known in names}
    typed = fold(text)[: limits.NAME]
    close = [known for known in spelled if typed and typed in known][:3]
    return [spelled[known] for known in close or difflib.get_close_matches(typed, spelled, n=3)]


def nearest(text: str, names: Iterable[str]) -> str:
    """A question that suggests the names closest to a mistyped one, or nothing."""
    close = closest(text, names)
    return f" Did you mean {formatting.listing(close, 'or')}?" if close else ""


def named(things: Sequence[Thing], text: str) -> Thing | None:
    """The latest of `things` with this name."""
    wanted = fold(text)
    return next((thing for thing in reversed(things) if fold(thing.name) == wanted), None)


def find(things: Sequence[Thing], text: str, what: str, command: str) -> Thing:
    found = named(things, text)
    if found is None:
        hint = nearest(text, (thing.name for thing in things))
        raise Refusal(f"There is no {what} called {quote(text)}.{hint} `{command}` shows them all.")
    return found


def choice(text: str, choices: Sequence[Word], what: str) -> Word:
    """One of `choices`, typed whole or by a beginning that only it has."""
    spelled = {re.sub("[-_ ]", "", fold(known)): known for known in choices}
    typed = re.sub("[-_ ]", "", fold(text))
    begun = [known for short, known in spelled.items() if typed and short.startswith(typed)]
    if typed in spelled or len(begun) == 1:
        return spelled.get(typed) or begun[0]
    hint = nearest(text, choices) if len(choices) > 8 else ""
    raise Refusal(f"{quote(text)} is not a choice for {what}.{hint} Use {formatting.listing(choices, 'or')}.")


def number(text: str) -> Decimal:
    """A number with either kind of decimal mark and any thousands separators, unless that is ambiguous."""
    typed = fold(text).replace(" ", "")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", typed):
        typed = typed.replace(",", "")
    elif re.fullmatch(r"[-+]?[1-9]\d{0,2}((\.\d{3}){2,}(,\d+)?|\.\d{3},\d+)", typed):
        typed = typed.replace(".", "")
    if not re.fullmatch(r"[-+]?(\d{1,30}([.,]\d{1,12})?|[.,]\d{1,12})", typed):
        raise Refusal(f"{quote(text)} is not a number. Type it in digits, such as 12 or 1,500.")
    return Decimal(typed.replace(",", "."))


def credits(text: str) -> int:
    """An amount such as 1500, Cr1,500, 20k or 1.5MCr."""
    match = _AMOUNT.fullmatch(fold(text).replace(" ", "").replace("'", ""))
    if not match or (match["before"] and match["after"] not in ("", "k", "m")):
        raise Refusal(f"{quote(text)} is not an amount. Type it like 1500, Cr1,500 or 1.5MCr.")
    multiple = _MULTIPLES.get((match["before"] or " ")[0], 1) * _MULTIPLES.get(match["after"][:1], 1)
    amount = number(match["sign"] + match["late_sign"] + match["number"]) * multiple
    if abs(amount) > limits.CREDITS:
        raise Refusal(f"An amount can be at most {formatting.credits(limits.CREDITS)}. Type a smaller one.")
    could_be_thousands = multiple == 1 and re.fullmatch(r"\d+\.\d{3}", match["number"])
    if amount % 1 or could_be_thousands:
        raise Refusal(f"{quote(text)} is not a clear, whole number of credits. Type it like 1500 or Cr1,500.")
    return int(amount)


def date(text: str) -> int:
    """DDD-YYYY with any separator; the year may come first where it cannot be a day."""
    match = re.fullmatch(r"(\d{1,4}) ?[-/. ] ?(\d{1,4})", fold(text))
    day, year = (int(match[1]), int(match[2])) if match else (0, 0)
    if day > formatting.DAYS_A_YEAR and match and len(match[1]) == 4:
        day, year = year, day
    if not 1 <= day <= formatting.DAYS_A_YEAR:
        raise Refusal(f"{quote(text)} is not a date. Type the day (001 to 365) and the year, like 001-1105.")
    return year * formatting.DAYS_A_YEAR + day - 1


def price(text: str, what: str, most: int = limits.CREDITS) -> int:
    amount = credits(text)
    if not 0 <= amount <= most:
        raise Refusal(f"{what} runs from Cr0 to {formatting.credits(most)}, not {quote(text)}. Change it.")
    return amount


def whole(text: str, what: str, least: int, most: int) -> int:
    found = number(text)
    if found % 1 or not least <= found <= most:
        raise Refusal(f"{what} is a whole number from {least} to {most:,}, not {quote(text)}.")
    return int(found)


def means_none(text: str) -> bool:
    return fold(text) in ("", "-", "none", "never", "no", "n/a")


def unused_name(wanted: str, things: Sequence[Named]) -> str:
    """With a number after it, if it is taken."""
    name, number = wanted[: limits.NAME], 1
    while named(things, name):
        number += 1
        name = f"{wanted[: limits.NAME - 4]} {number}"
    return name
