"""Read and write sector files: T5's tab and column formats, legacy SEC and its variants, and spreadsheets."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.files import headerless, sector_notes, sheets, stray_columns
from bot.files.sheets import Record, Sheet
from rules.basics import limits, parsing
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.state.world import UNKNOWN_PROFILE, World
from rules.worlds import features
from rules.worlds.features import Bases, Codes
from rules.worlds.hexes import read_hex
from rules.worlds.profiles import read_uwp, with_law, with_port

COLUMNS = {
    "name": ("name", "worldname", "world", "mainworld", "planetname", "planet", "systemname", "system"),
    "hex": ("hex", "hexnbr", "hexno", "hexnumber", "hexlocation", "loc", "location", "coords", "coordinates"),
    "uwp": ("uwp", "upp", "uppcode", "uwpcode", "profile", "worldprofile"),
    "port": ("starport", "port", "starportclass", "sp"),
    "law": ("law", "lawlevel", "lawlvl", "ll"),
    "bases": ("bases", "base", "b"),  # never N, which is nobility
    "zone": ("zone", "travelzone", "travelcode", "z"),
    "naval": ("navalbase", "naval", "navybase", "navy"),
    "scout": ("scoutbase", "scout", "scouts"),
    "sector": ("sector",),
    "subsector": ("subsector", "ss"),
    "pbg": ("pbg",),
    "gas_giants": ("gg", "gasgiants", "gasgiant", "giants"),
}
MOST_LINES = 2 * limits.WORLDS


@dataclass
class Survey:
    """Hold the worlds that were read from a sector file, and notes on what could not be read."""

    codes: Codes = "traveller"  # which game's letters the bases are read by
    worlds: list[World] = field(default_factory=list)
    skipped: list[tuple[int, str]] = field(default_factory=list)  # line number and reason
    columns: set[str] = field(default_factory=set)  # those of COLUMNS that the file has
    place: tuple[int, int] | None = None  # the sector's coordinates among sectors
    legend: dict[str, Bases] = field(default_factory=dict)  # what the file itself says its base letters mean
    unused_columns: list[str] = field(default_factory=list)
    unread: dict[str, Counter[str]] = field(default_factory=dict)  # texts not understood, counted by heading
    base_codes: Counter[str] = field(default_factory=Counter)
    repeated_hexes: int = 0
    stray_column: bool = False  # an extra column may have run into the names

    def not_understood(self, what: str, *texts: str) -> None:
        """Count texts that could not be read, under a heading such as "Bases"."""
        if texts:
            self.unread.setdefault(what, Counter()).update(texts)

    @property
    def may_be_pirates(self) -> int:
        """Count the bases that Cepheus Engine would read as pirates, or give 0 if the file has codes that it lacks."""
        fits = self.codes == "traveller" and set(self.base_codes) <= features.CEPHEUS_LETTERS
        return sum(self.base_codes[letter] for letter in features.PIRATE_LETTERS - self.legend.keys()) if fits else 0

    @property
    def hexes_restart_in_each_subsector(self) -> bool:
        """Tell whether the hexes seem to start again at 0101 in each subsector."""
        spots = [spot for world in self.worlds if (spot := world.spot)]
        return self.repeated_hexes > 0 and all(
            spot.column <= sector_notes.SUBSECTOR_COLUMNS and spot.row <= sector_notes.SUBSECTOR_ROWS for spot in spots
        )


def read(data: bytes, codes: Codes = "traveller") -> Survey:
    """Read the worlds in a sector file, noting any skipped lines. Refuse a file with no worlds, or too many."""
    lines = sheets.lines_of_table(data, COLUMNS, _enough, MOST_LINES)
    survey = Survey(codes, place=sector_notes.stated_place(lines), legend=sector_notes.legend(lines))
    places: dict[tuple[str, str, str], tuple[int, World]] = {}
    for number, record in sector_notes.placed_by_subsector(_records(lines, survey), lines):
        try:
            world = _world(record, survey)
        except Refusal as reason:
            survey.skipped.append((number, reason.cause))
        else:
            if not world:
                continue
            place = (world.sector, world.hex, "" if world.hex else parsing.caseless(world.name))
            if place in places:
                survey.skipped.append((places[place][0], f"{world.hex or world.name} is given again on line {number}."))
                survey.repeated_hexes += 1 if world.hex else 0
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
            "or a spreadsheet with the columns Name and UWP (or Name, Starport and Law).",
            code="no_worlds_in_file",
        )
    return survey


def _records(lines: list[str], survey: Survey) -> list[tuple[int, Record]]:
    """Split lines into records by whichever format fits, and note the unused columns in the survey."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip() and not _is_comment(line)]
    if sheet := sheets.read(lines, COLUMNS, _enough) or _read_fixed_width(filled):
        survey.unused_columns = sheet.unused
        return _fill_blank_gas_giants(sheet.rows)
    found, stray = stray_columns.remove_from_names(list(headerless.records(filled)))
    survey.unused_columns = [f"one beside the names, such as {parsing.quote(stray)}"] if stray else []
    survey.stray_column = stray_columns.may_remain(found)
    return found


def _fill_blank_gas_giants(rows: Iterable[tuple[int, Record]]) -> list[tuple[int, Record]]:
    """Read a blank gas giant cell as "no", if the file only marks gas giants and never counts them."""
    found = list(rows)
    marks = {parsing.fold(record.get("gas_giants", "")) for _, record in found} - {""}
    if marks and marks <= set(features.GAS_GIANT_MARKS):
        return [(number, record | {"gas_giants": record.get("gas_giants") or "no"}) for number, record in found]
    return found


def _too_many() -> Refusal:
    return Refusal(
        f"That file has more rows than the {limits.WORLDS:,} worlds a campaign holds. Send fewer sectors.",
        code="too_many_worlds",
    )


def _enough(columns: set[str]) -> bool:
    """Tell whether these columns make a header: a name or a hex, and a profile, a starport or a law level."""
    return bool(columns & {"name", "hex"} and columns & {"uwp", "port", "law"})


def _world(record: Record, survey: Survey) -> World | None:
    """Build a world from a record. Return None for a row that is only a heading, a remark or a total."""
    if "unread" in record:
        raise Refusal(f"{parsing.quote(record['unread'])} has no readable hex and profile.", code="bad_world_row")
    name, hex, uwp, port, law = (record.get(column, "") for column in ("name", "hex", "uwp", "port", "law"))
    if not (uwp or port or hex) and sheets.is_total(name):
        survey.not_understood("Rows taken for totals", name)
        return None
    if not (uwp or port or law or re.fullmatch(r"\d{3,4}", hex)):
        if name and "hex" not in record:
            raise Refusal(f"{parsing.quote(name)} has no profile, starport or law.", code="bad_world_row")
        return None
    if not uwp.strip("?-"):
        uwp = with_port(UNKNOWN_PROFILE, _port(port))
        uwp = with_law(uwp, law) if law.strip("-") else uwp
    name = parsing.name(name) if parsing.tidy(name) else ""
    if not (name or hex.strip("-")):
        raise Refusal("It has neither a name nor a hex.", code="bad_world_row")
    sector = parsing.tidy(record.get("sector", ""))[: limits.NAME]
    world = World(name=name, uwp=read_uwp(uwp), hex=read_hex(hex) if hex.strip("-") else "", sector=sector)
    return _with_features(world, record, survey)


def _with_features(world: World, record: Record, survey: Survey) -> World:
    """Add the record's bases, zone and gas giants to a world, and note in the survey whatever is not understood."""
    typed, zone_text, giants_text = (
        record.get(column, "")[: limits.MEMO] for column in ("bases", "zone", "gas_giants")
    )
    bases, (zone, understood) = features.read_bases(typed, survey.codes, survey.legend), features.read_zone(zone_text)
    survey.not_understood("Bases", *bases.unread)
    survey.not_understood("Zones", *([] if understood else [zone_text]))
    survey.base_codes.update([typed.upper()] if typed.strip("-* ") else [])
    has = {"naval": bases.naval, "scout": bases.scout}
    for kind in has:
        marked = features.read_yes_or_no(record.get(kind, ""))
        survey.not_understood(f"{kind.capitalize()} base", *([record[kind]] if marked is None else []))
        has[kind] = has[kind] or bool(marked)
    giants = features.read_gas_giants(giants_text) if giants_text else features.gas_giants_in(record.get("pbg", ""))
    if giants is None and (figures := giants_text or record.get("pbg", "")).strip("?-X"):
        survey.not_understood("Gas giants", figures)
    return replace(world, naval=has["naval"], scout=has["scout"], zone=zone, gas_giants=giants)


def _port(text: str) -> str:
    """Read a starport's class from text such as "B" or "Class B". An unknown one is "?"."""
    typed = parsing.fold(text)
    if typed in ("", "-", "unknown", "none"):
        return "X" if typed == "none" else "?"
    if match := re.fullmatch(r"(?:class[ -]?)?([a-hxy?])(?:\W.*)?", typed):
        return match[1].upper()
    raise Refusal(f"{parsing.quote(text)} is not a starport class.", code="bad_starport")


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#") or line.startswith(("$", "@"))


def _read_fixed_width(filled: list[tuple[int, str]]) -> Sheet | None:
    """Read the T5 column format, whose row of dashes gives the widths. Return None for any other format."""
    for index, (_, rule) in enumerate(filled[1 : sheets.HEADER_WITHIN], 1):
        if len(rule) < headerless.LONGEST_LINE and re.fullmatch(r" *-+( +-+)+ *", rule):
            starts = [dashes.start() for dashes in re.finditer("-+", rule)]
            cuts = [slice(start, end) for start, end in zip(starts, [*starts[1:], None], strict=True)]
            headings = [filled[index - 1][1][cut] for cut in cuts]
            places = sheets.places_of(headings, COLUMNS)
            if _enough(set(places)):
                return Sheet(_cut(filled[index + 1 :], cuts, places), sheets.unused(headings, places))
    return None


def _cut(lines: list[tuple[int, str]], cuts: list[slice], places: dict[str, int]) -> list[tuple[int, Record]]:
    """Cut fixed-width lines into records. A line that strays from the columns is read as if there were no header."""
    gaps = [cut.start - 1 for cut in cuts[1 : max(places.values()) + 2]]
    found = {}
    for number, line in lines:
        record = sheets.record([line[cut] for cut in cuts], places)
        is_aligned = not any(line[gap : gap + 1].strip() for gap in gaps)
        if (is_aligned and re.fullmatch(headerless.UWP, record.get("uwp", ""))) or "uwp" not in places:
            found[number] = record
    # A long name or remark pushes the rest of its row out of the columns.
    by_shape = dict(headerless.records(lines)) if len(found) < len(lines) else {}
    return sorted((by_shape | found).items())


def write(worlds: list[World]) -> bytes:
    """Return the worlds as a tab-separated sector file."""
    rows = [
        (world.hex, world.name, world.uwp, world.bases, world.zone, world.sector, world.gas_giants) for world in worlds
    ]
    return sheets.write([("Hex", "Name", "UWP", "Bases", "Zone", "Sector", "GG"), *rows], "\t").encode()
