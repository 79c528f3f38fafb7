"""Sector files: T5 tab and column formats, legacy SEC and its cousins, and spreadsheets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.files import sheets
from bot.files.sheets import Record
from rules.core import limits, parsing
from rules.core.refusal import Refusal
from rules.core.state.world import UNKNOWN_PROFILE, World
from rules.worlds.hexes import read_hex
from rules.worlds.profiles import gas_giants_in, read_bases, read_gas_giants, read_uwp, read_zone, with_law, with_port

COLUMNS = {
    "name": ("name", "worldname", "world", "mainworld", "planetname", "planet", "systemname", "system"),
    "hex": ("hex", "hexnbr", "hexno", "hexnumber", "hexlocation", "loc", "location", "coords", "coordinates"),
    "uwp": ("uwp", "upp", "uppcode", "uwpcode", "profile", "worldprofile"),
    "port": ("starport", "port", "starportclass", "sp"),
    "law": ("law", "lawlevel", "lawlvl", "ll"),
    "bases": ("bases", "base", "b"),  # never N, which is nobility
    "zone": ("zone", "travelzone", "travelcode", "z"),
    "sector": ("sector",),
    "pbg": ("pbg",),
    "gas_giants": ("gg", "gasgiants", "gasgiant", "giants"),
}
MOST_LINES = 10 * limits.WORLDS
LONGEST_LINE = 400

_UWP = r"(?P<uwp>[A-HXYa-hxy?][0-9A-Za-z?]{6}[-–—][0-9A-Za-z?-])(?![0-9a-z])"
_NAME_FIRST = re.compile(rf"(?P<hex>\d{{4}}) +{_UWP}")
_HEX_FIRST = re.compile(rf" *(?P<hex>\d{{4}}) (?P<name>.*?) {_UWP}")
_NO_HEX = re.compile(r"(?P<name>[^:]*?\S) +(?P<uwp>[A-EX][0-9A][0-9A-Z]{5}-[0-9A-Z])(?= |$)")
_LOOKS_LIKE_A_WORLD = re.compile(r"\d{4} +[A-Z?]\w?[\d?][\w?-]{2,}|\b[A-Z][\d?][\w?]{3,7}-\w|^ *\d{4} .* [\w?]{6,8}-\w")
_BASE = re.compile(r" {1,5}([NS] [NS]|[A-Z0-9*]|[CDEKMNRSTVW]{2,3})(?= |$)")
# The population, belts and gas giants figures, and the lone letter before them, which is the zone.
_PBG = re.compile(
    r"(?:(?<![A-Za-z])(?P<zone>[A-Z]) {0,4}| )(?P<pbg>[\dX?][\dA-FX?]{2})(?= +[\w?-]{1,4}(?: |$)|[A-Z][a-z]| *$)"
)
_ZONE_WITHOUT_PBG = re.compile(r" (?P<zone>[ARFU]|Amber|Red)(?: +[A-Z][a-z])?(?: +G)? *$")
_PLACE = re.compile(r"# *(?P<x>-?\d{1,4}) *, *(?P<y>-?\d{1,4}) *")
# T5 has its bases and zone just before those figures, and either may be blank.
_T5_ENDING = re.compile(r"(?: (?P<bases>[CDEKMNOSTVW]|[CDEKMNORSTVW]{2,4}))? +(?:(?P<zone>[ARFUG-]) *)?$")


@dataclass
class Survey:
    worlds: list[World] = field(default_factory=list)
    skipped: list[tuple[int, str]] = field(default_factory=list)  # line number and reason
    columns: set[str] = field(default_factory=set)  # those of COLUMNS that the file has
    place: tuple[int, int] | None = None  # among sectors


def read(data: bytes) -> Survey:
    lines = sheets.lines_of(data)
    if sum(map(bool, lines)) > MOST_LINES:
        raise _too_many()
    survey = Survey(place=_stated_place(lines))
    places: dict[tuple[str, str, str], tuple[int, World]] = {}
    for number, record in sheets.read(lines, COLUMNS, _enough) or _in_columns(lines) or _line_by_line(lines):
        try:
            world = _world(record)
        except Refusal as reason:
            survey.skipped.append((number, reason.cause))
        else:
            if not world:
                continue
            place = (world.sector, world.hex, "" if world.hex else parsing.fold(world.name))
            if place in places:
                survey.skipped.append((places[place][0], f"{world.hex or world.name} is given again on line {number}."))
            places[place] = number, world
            survey.columns |= record.keys()
        if max(len(places), len(survey.skipped)) > limits.WORLDS:
            raise _too_many()
    survey.worlds = [world for _, world in places.values()]
    survey.skipped.sort()
    if not survey.worlds:
        first = "".join(f" Line {number}: {reason}" for number, reason in survey.skipped[:1])
        raise Refusal(
            f"No worlds were found in that file.{first} Send a T5 or SEC sector file, "
            "or a CSV with the columns Name and UWP (or Name, Starport and Law)."
        )
    return survey


def _stated_place(lines: list[str]) -> tuple[int, int] | None:
    """Traveller Map's downloads have it in a comment, with y negated."""
    stated = next(filter(None, map(_PLACE.fullmatch, lines[: sheets.HEADER_WITHIN])), None)
    return (int(stated["x"]), -int(stated["y"])) if stated else None


def _too_many() -> Refusal:
    return Refusal(f"That file has more rows than the {limits.WORLDS:,} worlds a campaign holds. Send fewer sectors.")


def _enough(columns: set[str]) -> bool:
    return bool(columns & {"name", "hex"} and columns & {"uwp", "port", "law"})


def _world(record: Record) -> World | None:
    """None for a row that is only a heading, a remark or a total."""
    if "unread" in record:
        raise Refusal(f"{parsing.quote(record['unread'])} has no readable hex and profile.")
    name, hex, uwp, port, law = (record.get(column, "") for column in ("name", "hex", "uwp", "port", "law"))
    if not (uwp or port or hex) and re.match(r"(grand |sub)?totals?\b|average$", parsing.fold(name)):
        return None
    if not (uwp or port or law or re.fullmatch(r"\d{3,4}", hex)):
        if name and "hex" not in record:
            raise Refusal(f"{parsing.quote(name)} has no profile, starport or law.")
        return None
    if not uwp.strip("?-"):
        uwp = with_port(UNKNOWN_PROFILE, _port(port))
        uwp = with_law(uwp, law) if law.strip("-") else uwp
    name = parsing.name(name) if parsing.tidy(name) else ""
    if not (name or hex.strip("-")):
        raise Refusal("It has neither a name nor a hex.")
    naval, scout = read_bases(record.get("bases", ""))
    sector = parsing.tidy(record.get("sector", ""))[: limits.NAME]
    return World(
        name=name,
        uwp=read_uwp(uwp),
        hex=read_hex(hex) if hex.strip("-") else "",
        sector=sector,
        naval=naval,
        scout=scout,
        zone=read_zone(record.get("zone", "")),
        gas_giants=read_gas_giants(record["gas_giants"])
        if record.get("gas_giants")
        else gas_giants_in(record.get("pbg", "")),
    )


def _port(text: str) -> str:
    typed = parsing.fold(text)
    if typed in ("", "-", "unknown", "none"):
        return "X" if typed == "none" else "?"
    if match := re.fullmatch(r"(?:class[ -]?)?([a-hxy?])(?:\W.*)?", typed):
        return match[1].upper()
    raise Refusal(f"{parsing.quote(text)} is not a starport class.")


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#") or line.startswith(("$", "@"))


def _in_columns(lines: list[str]) -> Iterator[tuple[int, Record]] | None:
    """The T5 column format, whose row of dashes gives the widths."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip() and not _is_comment(line)]
    for index, (_, rule) in enumerate(filled[1 : sheets.HEADER_WITHIN], 1):
        if len(rule) < LONGEST_LINE and re.fullmatch(r" *-+( +-+)+ *", rule):
            starts = [dashes.start() for dashes in re.finditer("-+", rule)]
            cuts = [slice(start, end) for start, end in zip(starts, [*starts[1:], None], strict=True)]
            places = sheets.places_of([filled[index - 1][1][cut] for cut in cuts], COLUMNS)
            if _enough(set(places)):
                return _cut(filled[index + 1 :], cuts, places)
    return None


def _cut(lines: list[tuple[int, str]], cuts: list[slice], places: dict[str, int]) -> Iterator[tuple[int, Record]]:
    gaps = [cut.start - 1 for cut in cuts[1 : max(places.values()) + 2]]
    for number, line in lines:
        record = sheets.record([line[cut] for cut in cuts], places)
        # A long name or remark pushes the rest of its row out of the columns.
        in_line = not any(line[gap : gap + 1].strip() for gap in gaps) and re.fullmatch(_UWP, record.get("uwp", ""))
        if found := record if in_line or "uwp" not in places else _loose(line):
            yield number, found


def _line_by_line(lines: list[str]) -> Iterator[tuple[int, Record]]:
    filled = [(number, line) for number, line in enumerate(lines, 1) if line and not _is_comment(line)]
    has_hexes = any("hex" in (_loose(line) or ()) for _, line in filled)
    for number, line in filled:
        plain = None if has_hexes else _NO_HEX.match(line[:LONGEST_LINE].replace("\t", " "))
        record = {**plain.groupdict(), **_after_profile(line[plain.end() : LONGEST_LINE])} if plain else _loose(line)
        if record:
            yield number, record


def _loose(line: str) -> Record | None:
    """A line with no columns to go by: the hex and profile are found by their shape, and the rest by them."""
    line = line[:LONGEST_LINE].replace("\t", "    ").replace("\xa0", " ")
    legacy, t5 = _NAME_FIRST.search(line), _HEX_FIRST.match(line)
    # Both fit where a name is, or ends in, four digits. A name that is only its hex is a legacy placeholder.
    if t5 and (not legacy or (t5["hex"] == legacy["hex"] and t5["name"].strip() not in ("", t5["hex"]))):
        return {**t5.groupdict(), **_after_profile(line[t5.end() :], hex_first=True)}
    if legacy:
        name, rest = line[: legacy.start()], line[legacy.end() :]
        return {"name": name, **legacy.groupdict(), **_after_profile(rest, hex_first=not name)}
    return {"unread": line} if _LOOKS_LIKE_A_WORLD.search(line) else None


def _after_profile(rest: str, hex_first: bool = False) -> Record:
    base = _BASE.match(rest)
    bases, rest = (base[1], rest[base.end() :]) if base else ("", rest)
    figures = _PBG.search(rest)
    if figures and not bases and (hex_first or "{" in rest):
        t5 = _T5_ENDING.search(f" {' '.join(rest[: figures.end() - 3].split()[-2:])} ")
        return (t5.groupdict("") if t5 else {"bases": "", "zone": ""}) | {"pbg": figures["pbg"]}
    ending = figures or _ZONE_WITHOUT_PBG.search(rest)
    giants = {"pbg": figures["pbg"]} if figures else {"gas_giants": "G" if rest.rstrip().endswith(" G") else ""}
    return {"bases": bases, "zone": (ending["zone"] or "") if ending else "", **giants}


def write(worlds: list[World]) -> bytes:
    rows = [
        (world.hex, world.name, world.uwp, world.bases, world.zone, world.sector, world.gas_giants) for world in worlds
    ]
    return sheets.write([("Hex", "Name", "UWP", "Bases", "Zone", "Sector", "GG"), *rows], "\t").encode()
