"""Do the parts of migrations that SQL cannot. Each runs after the script with its number, in the same transaction."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress

from bot.storage import upgrades
from bot.storage.documents import MISSHAPEN
from bot.storage.upgrades import Json
from rules.basics import parsing

CHUNK = 1_000


def _upgrade_logs(connection: sqlite3.Connection) -> None:
    """Rewrite every campaign's log from version 1 to the present version."""
    for (campaign,) in connection.execute("SELECT id FROM campaigns").fetchall():
        named = (
            "SELECT coalesce(nullif(document ->> 'name', ''), hex), "
            "id FROM worlds WHERE campaign = ? AND json_valid(document) ORDER BY id DESC"
        )
        worlds = dict(connection.execute(named, (campaign,)))
        # One damaged campaign must not keep every other from opening.
        with suppress(*MISSHAPEN):
            for entry in upgrades.upgrade_log(_entries(connection, campaign), 1, worlds):
                connection.execute(
                    "UPDATE entries SET report = ? WHERE campaign = ? AND position = ?",
                    (json.dumps(entry["report"], ensure_ascii=False), campaign, entry["position"]),
                )


def _entries(connection: sqlite3.Connection, campaign: int) -> Iterator[Json]:
    """Yield only the entries that the upgrade can change or learn from: those with money, a secret or a visit."""
    query = """SELECT position, number, day, undone, report FROM entries WHERE campaign = ? AND position > ?
               AND (instr(report, '"account"') OR number IS NULL OR world IS NOT NULL) AND json_valid(report)
               ORDER BY position LIMIT ?"""
    position = 0
    while rows := connection.execute(query, (campaign, position, CHUNK)).fetchall():
        for position, number, day, undone, report in rows:
            yield {"position": position, "number": number, "day": day, "undone": undone, "report": json.loads(report)}


def _fold_accents(connection: sqlite3.Connection) -> None:
    """Take the accents out of the stored text that searches match."""
    connection.create_function("fold", 1, parsing.fold)
    connection.create_function("fold_worlds", 1, _fold_worlds)
    for table in ("entries", "worlds"):
        connection.execute(
            f"UPDATE {table} SET folded = fold(folded) WHERE length(folded) < length(CAST(folded AS BLOB))"
        )
    connection.execute("UPDATE undo SET worlds = fold_worlds(worlds) WHERE json_valid(worlds)")


def _fold_worlds(kept: str) -> str:
    """Take the accents out of an undo copy's names. Each row is [id, sector, hex, folded, document] or [id]."""
    return json.dumps([[*row[:3], *map(parsing.fold, row[3:4]), *row[4:]] for row in json.loads(kept)])


REWRITES = {2: _upgrade_logs, 4: _fold_accents}
