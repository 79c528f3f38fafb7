"""Read sector files that have no header.

The hex and the profile are found by their shape, and the columns after them by comparing all the lines.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median_low

from bot.files.sheets import Record

LONGEST_LINE = 400
# A world's profile, such as A788899-C.
UWP = r"(?P<uwp>[A-HXYa-hxy?][-–]?[0-9A-Za-z?]{6}[-–—][0-9A-Za-z?-])(?![0-9a-z])"
# The three ways that a line starts: "Regina 1910 A788899-C", "1910 Regina A788899-C" and "Regina A788899-C".
_NAME_FIRST = re.compile(rf"(?P<hex>\d{{4}}) +{UWP}")
_HEX_FIRST = re.compile(rf" *(?P<hex>\d{{4}}) (?P<name>.*?) {UWP}")
_NO_HEX = re.compile(r"(?P<name>[^:]*?\S) +(?P<uwp>[A-EX]-?[0-9A][0-9A-Z]{5}-[0-9A-Z])(?= |$)")
# Something close to a hex or a profile, so that a mistyped line is reported and not passed over.
_LOOKS_LIKE_A_WORLD = re.compile(r"\d{4} +[A-Z?]\w?[\d?][\w?-]{2,}|\b[A-Z][\d?][\w?]{3,7}-\w|^ *\d{4} .* [\w?]{6,8}-\w")
# The figures for population, belts and gas giants, followed by an allegiance or the end of the line.
_PBG = re.compile(r"(?:(?<= )|(?<=[^A-Za-z][A-Z]))[\dX?][\dA-FX?]{2}(?= +[\w?-]{1,4}(?: |$)|[A-Z][a-z]| *$)")
_CODE = re.compile(r"[A-Z0-9*-]|[A-Z]{2,4}")  # the shape of a code for bases or a zone
_TRADE_CODES = {
    "AG",
    "AS",
    "BA",
    "DE",
    "FL",
    "GA",
    "HI",
    "HT",
    "IC",
    "IN",
    "LO",
    "LT",
    "NA",
    "NI",
    "PO",
    "RI",
    "VA",
    "WA",
}
NEAR = 5  # characters from the profile, within which a lone letter is always a base


@dataclass(frozen=True)
class _Word:
    """Hold a word that follows the profile, and where it starts."""

    text: str
    at: int  # counted from the end of the profile

    @property
    def is_code(self) -> bool:
        """Tell whether this could be a code for bases or a zone, and not a trade code or another remark."""
        return bool(_CODE.fullmatch(self.text)) and self.text not in _TRADE_CODES


@dataclass(frozen=True)
class _Line:
    """Hold one world's line, split into its parts."""

    start: Record  # the name, the hex and the profile
    words: list[_Word]  # from there to the PBG figures, or else to the end
    pbg: str
    hex_first: bool

    @property
    def remarks_at(self) -> int | None:
        """Return where the first remark starts, or None if the line has none."""
        return next((word.at for word in self.words if not word.is_code), None)


@dataclass(frozen=True)
class _Layout:
    """Describe where a file puts its bases, zones and gas giants."""

    bases_before: int  # the column where the remarks begin
    bases_last: bool  # as in T5, where they follow the remarks
    zones_at: int | None  # the column of the lone letters just before the PBG figures
    giants_at_end: bool  # a final G marks a gas giant, as in Cepheus Engine


def records(lines: list[tuple[int, str]]) -> Iterator[tuple[int, Record]]:
    """Yield a record for each world, with its line number. `lines` are pairs of a number and a line.

    A line that looks like a world but cannot be read gives a record with only the key "unread".
    """
    lines = [(number, line[:LONGEST_LINE].replace("\t", "    ").replace("\xa0", " ")) for number, line in lines]
    found = {number: parsed for number, line in lines if (parsed := _with_hex(line))}
    found = found or {number: parsed for number, line in lines if (parsed := _without_hex(line))}
    layout = _layout(list(found.values()))
    for number, line in lines:
        if number in found:
            yield number, _record(found[number], layout)
        elif _LOOKS_LIKE_A_WORLD.search(line):
            yield number, {"unread": line}


def _with_hex(line: str) -> _Line | None:
    """Split a line that has a hex and a profile, with its name before or after the hex. Return None for any other."""
    legacy, t5 = _NAME_FIRST.search(line), _HEX_FIRST.match(line)
    # Both fit where a name is, or ends in, four digits. A name that is only its hex is a legacy placeholder.
    if t5 and (not legacy or (t5["hex"] == legacy["hex"] and t5["name"].strip() not in ("", t5["hex"]))):
        return _line(t5.groupdict(), line[t5.end() :], hex_first=True)
    if not legacy:
        return None
    name = line[: legacy.start()]
    return _line({"name": name, **legacy.groupdict()}, line[legacy.end() :], hex_first=not name)


def _without_hex(line: str) -> _Line | None:
    """Split a line that has a name and a profile but no hex. Return None for any other."""
    plain = _NO_HEX.match(line)
    return _line(plain.groupdict(), line[plain.end() :], hex_first=False) if plain else None


def _line(start: Record, rest: str, hex_first: bool) -> _Line:
    """Split what follows the profile into words and PBG figures."""
    figures = _PBG.search(rest)
    words = re.finditer(r"\{[^}]*\}|\S+", rest[: figures.start()] if figures else rest)
    return _Line(start, [_Word(word[0], word.start()) for word in words], figures[0] if figures else "", hex_first)


def _layout(lines: list[_Line]) -> _Layout:
    """Work out a file's layout from all its lines together."""
    remarked = [(line, line.remarks_at) for line in lines if line.remarks_at is not None]
    bases_before = median_low([at for _, at in remarked]) if remarked else _end_of_bases(lines)
    t5_like = any(line.hex_first or any(word.text[0] == "{" for word in line.words) for line in lines)
    codes_first = sum(line.words[0].at < at for line, at in remarked)
    last_letters = {(word.text, word.at) for line in lines if not line.pbg for word in line.words[-1:]}
    # In the column of the zones, a G is for green.
    columns_of_g = {at for text, at in last_letters if text == "G" and at >= bases_before}
    is_green = any(text in ("A", "R") and at in columns_of_g for text, at in last_letters)
    zones = [word.at for line in lines if line.pbg for word in line.words[-1:] if word.text in ("A", "R")]
    return _Layout(
        zones_at=median_low(zones) if zones else None,
        bases_before=max(bases_before, NEAR + 1),
        bases_last=t5_like and bool(remarked) and not codes_first,
        giants_at_end=(bool(columns_of_g) and not is_green) or any(map(_has_a_zone_before_its_g, lines)),
    )


def _has_a_zone_before_its_g(line: _Line) -> bool:
    """Tell whether a line ends like "Ni Po A G", where the G cannot be a green zone."""
    after_remarks = line.remarks_at is not None or (len(line.words) > 1 and line.words[-2].at > NEAR)
    ending = [word.text for word in line.words[-2:]]
    return not line.pbg and after_remarks and ending in (["A", "G"], ["R", "G"], ["Amber", "G"], ["Red", "G"])


def _end_of_bases(lines: list[_Line]) -> int:
    """Return where the bases end in a file that has no remarks.

    The first column of letters is taken for the bases, unless they could all be zones.
    """
    words = [word for line in lines for word in line.words]
    first = min((word.at + len(word.text) for word in words), default=0)
    return 0 if all(word.text in ("A", "R", "G") for word in words if word.at < first) else first


def _record(line: _Line, layout: _Layout) -> Record:
    """Sort a line's words into bases, zone and gas giants, by the file's layout."""
    words, record = list(line.words), {**line.start, "pbg": line.pbg, "bases": "", "zone": ""}
    if not layout.bases_last:
        while (
            words
            and words[0].is_code
            and words[0].at < layout.bases_before
            and _continues_bases(record["bases"], words[0])
        ):
            record["bases"] += words.pop(0).text
    if layout.giants_at_end and not line.pbg:
        record["gas_giants"] = words.pop().text if words and words[-1].text == "G" else "no"
    if not line.pbg and len(words) > 1 and re.fullmatch("[A-Z][a-z]", words[-1].text) and _is_zone(words[-2].text):
        words.pop()  # an allegiance
    if words and (zone := _zone_in(words[-1], layout, line.pbg != "")):
        record["zone"] = zone
        words.pop()
    if layout.bases_last and words and words[-1].is_code and set(words[-1].text) - set("ABFH"):  # not the nobility
        record["bases"] = words[-1].text
    return record


def _continues_bases(bases: str, word: _Word) -> bool:
    """Tell whether a word belongs with the bases read so far. Only N and S are ever written as separate words."""
    return not bases or {bases, word.text} == {"N", "S"}


def _is_zone(text: str) -> bool:
    return text.lower() in ("a", "r", "f", "u", "g", "-", "amber", "red", "green")


def _zone_in(word: _Word, layout: _Layout, before_pbg: bool) -> str:
    """Return the travel zone that a line's last word gives, or "" if it gives none."""
    if _is_zone(word.text) or (word.at == layout.zones_at and re.fullmatch("[A-Z]", word.text)):
        return word.text
    # A long remark can run into the zone's column.
    return word.text[-1] if before_pbg and re.fullmatch(r".*[^A-Za-z][ARFU]", word.text) else ""
