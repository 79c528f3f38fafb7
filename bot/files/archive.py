"""Export and import a whole campaign as gzipped JSON Lines: a header, then its worlds, then its log."""

import asyncio
import gzip
import io
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from annotated_types import Interval, MaxLen
from pydantic import TypeAdapter, ValidationError

from bot.storage import campaigns, entries, npcs, upgrades, worlds
from bot.storage.database import Reader
from bot.storage.documents import DOCUMENT, LATER, MISSHAPEN, Entry, form_of, place_of_fault
from rules.basics import limits
from rules.basics.records import replace
from rules.basics.refusal import Refusal
from rules.campaign import invariants
from rules.state.campaign import Campaign
from rules.state.people import Character
from rules.state.values import Serial
from rules.state.world import World

FORMAT = "purser-campaign"
LONGEST_LINE = 32 * 2**20


@LATER
@dataclass(frozen=True)
class _Label:
    """Hold the part of the header that every version has, which says how to read the rest."""

    format: str
    version: Annotated[int, Interval(ge=1)]


@dataclass(frozen=True)
class Header(_Label):
    """Hold an export's first line: the campaign's state and NPCs, and how many worlds and log entries follow."""

    worlds: Serial
    entries: Serial
    campaign: Campaign
    npcs: Annotated[tuple[Character, ...], MaxLen(limits.NPCS)] = ()


_LABEL, _HEADER = TypeAdapter(_Label), TypeAdapter(Header)


async def export(db: Reader, campaign: int) -> bytes:
    """Return a campaign as an export file. `db` must be a snapshot, so that the state and the log agree."""
    stored = await campaigns.by_id(db, campaign)
    if not stored:
        raise Refusal("This channel has no campaign to export. `/setup` begins one.", code="no_campaign")
    known = await worlds.Worlds(db, campaign).all()
    strangers, packed = tuple(await npcs.of(db, campaign)), io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6) as out:
        header = Header(FORMAT, upgrades.VERSION, len(known), stored.position, stored.game, strangers)
        out.write(_HEADER.dump_json(header) + b"\n")
        await asyncio.to_thread(out.writelines, (form_of(World).dump_json(world) + b"\n" for world in known))
        async for chunk in entries.Log(db, campaign).chunks(with_secrets=True):
            await asyncio.to_thread(out.writelines, (form_of(Entry).dump_json(entry) + b"\n" for entry in chunk))
            _require_importable(packed.tell(), out.tell())
    _require_importable(packed.tell(), 0)
    return packed.getvalue()


def _require_importable(packed: int, unpacked: int) -> None:
    """Refuse an export that is too large to be imported again. The sizes are in bytes."""
    if packed > limits.ARCHIVE_MB * 2**20 or unpacked > limits.UNPACKED_MB * 2**20:
        raise Refusal(
            f"The campaign is past what an import takes: {limits.ARCHIVE_MB} MB, or {limits.UNPACKED_MB:,} MB "
            "unpacked. `/log export` has its story, and the bot's host has its backups.",
            code="export_too_large",
        )


def _lines(data: bytes) -> Iterator[bytes]:
    """Yield an export's lines as they are unpacked, and refuse it once they pass the size limit."""
    unpacked = 0
    # Read large blocks, since a thread that releases the GIL often and briefly starves the other threads.
    with io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(data)), 2**20) as source:
        while line := source.readline(LONGEST_LINE):
            unpacked += len(line)
            if unpacked > limits.UNPACKED_MB * 2**20:
                raise Refusal(
                    f"That export unpacks to more than {limits.UNPACKED_MB:,} MB, which is the limit.",
                    code="export_too_large",
                )
            yield line


def _damaged(how: str) -> Refusal:
    return Refusal(
        f"That export is damaged: {how}. Make a new one with `/campaign export`, and send it unchanged.",
        code="export_damaged",
    )


def _header(line: bytes) -> Header:
    """Read an export's first line, and upgrade the state in it to the present version."""
    try:
        label = _LABEL.validate_json(line)
    except ValidationError:
        label = None
    if not label or label.format != FORMAT:
        raise _not_an_export()
    if label.version > upgrades.VERSION:
        raise Refusal(
            f"That export has format {label.version}, from a newer Purser. Ask the bot's host to upgrade.",
            code="export_too_new",
        )
    header = json.loads(line)
    try:
        state = upgrades.upgrade_export(header["campaign"], label.version)
    except MISSHAPEN:
        raise _damaged("its campaign cannot be read") from None
    game = DOCUMENT.validate_python({"campaign": state}, extra="forbid").campaign  # or a misspelt key would be lost
    return _HEADER.validate_python(header | {"campaign": game})


def _not_an_export() -> Refusal:
    return Refusal(
        "That is not a campaign export. Send the .gz file from `/campaign export`, without unpacking it.",
        code="not_an_export",
    )


def check(data: bytes) -> Header:
    """Read a whole export and return its header, keeping nothing else. Refuse it if anything is wrong."""
    if not data.startswith(b"\x1f\x8b"):
        raise _not_an_export()
    try:
        lines = _lines(data)
        header = _header(next(lines, b""))
        limits.require_room(header.worlds, limits.WORLDS, "worlds", "That export has more.")
        for fault in invariants.faults(header.campaign):
            raise _damaged(fault)
        known = [form_of(World).validate_json(line, extra="forbid") for line in islice(lines, header.worlds)]
        _check_worlds(header, known)
        position = number = 0
        for position, entry in enumerate(_log(lines, header, known), 1):
            number += not entry.secret
            if entry.position != position or entry.number not in (None, number):
                raise _damaged("its log is out of order")
            if header.version < 4 and not entry.undone and upgrades.opens_the_books(entry.report.title):
                header = _opened_at(header, position)
    except ValidationError as error:
        where = place_of_fault(error)
        raise _damaged(f"{where} is missing, misspelt or out of range" if where else "a line cannot be read") from None
    except MISSHAPEN:
        raise _damaged("a line cannot be read") from None
    except (OSError, EOFError, zlib.error):
        raise _damaged("it is cut short or garbled") from None
    if position != header.entries:
        raise _damaged("part of its log is missing")
    return header


def _opened_at(header: Header, position: int) -> Header:
    game = header.campaign
    return replace(header, campaign=game.with_books(replace(game.books, opened=position))) if game.books else header


def _log(lines: Iterator[bytes], header: Header, known: list[World]) -> Iterator[Entry]:
    """Parse the log's lines one by one, upgrading each to the present version."""
    ids = {world.label: world.id for world in reversed(known)}
    upgraded = upgrades.upgrade_log(map(json.loads, lines), header.version, ids)
    return (form_of(Entry).validate_python(entry, extra="forbid") for entry in upgraded)


def _check_worlds(header: Header, found: list[World]) -> None:
    """Refuse an export whose worlds are unsound, or do not match its campaign."""
    game, ids = header.campaign, {world.id for world in found}
    if len(ids) != header.worlds or max(ids, default=0) > game.serial or (game.world and game.world not in found):
        raise _damaged("its worlds do not match the campaign")
    if missing := game.worlds_in_use() - ids:
        raise _damaged(f"it refers to a world that it does not hold, number {min(missing)}")
    if not all(world.label and invariants.table_is_sound(world.table) for world in found):
        raise _damaged("a world has no name or hex, or an unknown ship in its table")


def contents(data: bytes, header: Header) -> tuple[list[World], Iterator[Entry]]:
    """Return the worlds and the log of an export that has passed `check`."""
    lines = islice(_lines(data), 1, None)
    known = list(map(form_of(World).validate_json, islice(lines, header.worlds)))
    return known, _log(lines, header, known)
