"""Kill `purser` at random moments, and check that nothing is lost, doubled or half done.

    python scripts/kill.py [KILLS [SEED]]

Each job runs in a fork of this process, which spares a second of imports. It needs a system with fork.
"""

import json
import os
import random
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import bot.terminal.play  # noqa: F401 (before the forks)
from bot import cli
from bot.storage import whole_files

RELEASED = Path(__file__).resolve().parent.parent / "tests" / "formats" / "1.db"
LINES = 60  # how many commands the job `plays` sends
Check = Callable[[str], None]  # takes what the job printed, and asserts that the files are as they should be
Job = tuple[list[str], Check]  # the arguments for `purser`, and the check to run afterwards


def purser(*arguments: str, kill_after: float | None = None) -> tuple[bool, str]:
    """Run `purser` in a fork, and kill it after any seconds given. Return whether it was killed, and its output."""
    if (child := os.fork()) == 0:
        with Path("printed").open("w") as sys.stdout:
            sys.argv = ["purser", *arguments]
            try:
                cli.main()
            except BaseException:
                traceback.print_exc()
                os._exit(1)
        os._exit(0)
    if kill_after is not None:
        time.sleep(kill_after)
        os.kill(child, signal.SIGKILL)
    status = os.waitpid(child, 0)[1]
    assert os.WIFSIGNALED(status) or status == 0, f"{arguments} failed"
    return os.WIFSIGNALED(status), Path("printed").read_text() if Path("printed").exists() else ""


def playing(*lines: str, db: str = "live.db") -> list[str]:
    """Write the lines to a script file, and return the arguments that make `purser` play it."""
    Path("lines").write_text("\n".join(lines))
    return ["play", "--json", "--db", db, "--script", "lines"]


def held(path: str | Path = "live.db") -> list[tuple[Any, ...]]:
    """Check that a database is sound, and return each campaign's channel, state and counts of entries and worlds."""
    query = """SELECT channel, document, position, (SELECT count(*) FROM entries WHERE campaign = campaigns.id),
               worlds, (SELECT count(*) FROM worlds WHERE campaign = campaigns.id),
               (SELECT sum(length(report) + length(folded)) FROM entries WHERE campaign = campaigns.id)
               FROM campaigns WHERE channel IS NOT NULL ORDER BY channel"""
    with closing(sqlite3.connect(path)) as connection:
        assert not whole_files.faults(connection)
        rows = connection.execute(query).fetchall()
    assert all(row[2] == row[3] and row[4] == row[5] for row in rows)
    return rows


def start_again() -> None:
    """Start `purser` again after a kill, and check that it leaves no temporary file or half-made campaign."""
    purser(*playing("/status"))
    assert not list(Path().glob(f"*{whole_files.SUFFIX}*"))
    with closing(sqlite3.connect("live.db")) as connection:
        assert not connection.execute("SELECT 1 FROM campaigns WHERE status != 'kept'").fetchall()


def plays(kept: Path) -> Job:
    """Return a job that adds Cr1 many times. Every answered command must be saved, and at most one more."""

    def check(printed: str) -> None:
        ((_, document, position, *_),) = held()
        added, answered = json.loads(document)["campaign"]["cash"] - 150_000, printed.count("\n")
        assert answered <= added == position - 1 <= answered + 1

    shutil.copy(kept / "small.db", "live.db")
    return playing(*["/money add 1"] * LINES), check


def imports(kept: Path) -> Job:
    """Return a job that imports a large campaign over a small one. One of the two must be there in full."""

    def check(printed: str) -> None:
        ((_, document, position, _, worlds, *_),) = held()
        whole = (position, worlds, document) == (large[2] + 1, large[4], large[1])
        assert whole or (held() == held(kept / "small.db") and printed.count("\n") < 2)

    (large,) = held(kept / "large.db")
    shutil.copy(kept / "small.db", "live.db")
    return playing(f'/campaign import file:"{next(kept.glob("out/*.gz"))}"', "press confirm"), check


def deletions(kept: Path) -> Job:
    """Return a job that deletes a large campaign. It must be either gone or untouched."""

    def check(printed: str) -> None:
        assert held() == [] or (held() == held(kept / "large.db") and printed.count("\n") < 2)

    shutil.copy(kept / "large.db", "live.db")
    return playing("/campaign delete", "press confirm"), check


def migrations(kept: Path) -> Job:
    """Return a job that upgrades a database from the first release. The upgrade and its backup must both be whole."""

    def check(printed: str) -> None:
        assert held() == held(kept / "migrated.db")
        assert held(min(Path().glob("live.db.before-format-2-*"))) == held(kept / "released.db")

    shutil.copy(RELEASED, "live.db")
    return playing("/status"), check


def backups(kept: Path) -> Job:
    """Return a job that backs up or splits a database. The original must be untouched, and any copy whole."""

    def check(printed: str) -> None:
        assert held() == held(kept / "large.db")
        assert held("copy.db") == held() if Path("copy.db").exists() else not printed

    shutil.copy(kept / "large.db", "live.db")
    return [*random.choice((["backup"], ["split", "--shard-count", "2"])), "copy.db", "--db", "live.db"], check


def restores(kept: Path) -> Job:
    """Return a job that restores a backup. It must either change nothing, or finish and keep a copy of the old file."""

    def check(printed: str) -> None:
        copies = [held(path) for path in Path().glob("live.db.before-restore-*[0-9]")]
        old = held(kept / "small.db")
        assert (held() == held(kept / "large.db") and copies == [old]) or (held() == old and not printed)

    shutil.copy(kept / "small.db", "live.db")
    return ["restore", str(kept / "large.db"), "--db", "live.db"], check


def prepare() -> None:
    """Make, in the current folder, the databases and the export that the jobs start from."""
    purser(*playing("/campaign sample", db="small.db"))
    notes = [f"/log note {number} {'x' * 1500}" for number in range(600)]
    purser(*playing("/campaign sample books:true", "/world add New", *notes, "/campaign export", db="large.db"))
    for name in ("released.db", "migrated.db"):
        shutil.copy(RELEASED, name)
    purser(*playing("/status", db="migrated.db"))


def main(kills: int = 1000, seed: int = 1) -> None:
    """Run the jobs in turn until `kills` runs have been killed, and check the files after each.

    Each job's first run is left to finish, to learn how long it takes.
    """
    random.seed(seed)
    jobs, killed = (plays, imports, deletions, migrations, backups, restores), Counter[str]()
    durations: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as scratch:
        kept, work = Path(scratch), Path(scratch, "work")
        os.chdir(kept)
        prepare()
        while killed.total() < kills:
            job = min(jobs, key=lambda job: killed[job.__name__])
            os.chdir(kept)
            shutil.rmtree(work, ignore_errors=True)
            work.mkdir()
            os.chdir(work)
            arguments, check = job(kept)
            name, began = job.__name__, time.perf_counter()
            was_killed, printed = purser(
                *arguments, kill_after=random.uniform(0, durations[name]) if name in durations else None
            )
            durations.setdefault(name, time.perf_counter() - began)
            killed[name] += was_killed
            start_again()
            check(printed)
        os.chdir(kept.parent)
    print(f"Nothing lost, doubled or half done in {kills:,} kills:", dict(killed))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
