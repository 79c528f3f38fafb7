"""Measure how long `purser play` takes to reach its prompt."""

import os
import pty
import subprocess
import sys
from pathlib import Path
from time import perf_counter

RUNS = 10
AS_INSTALLED = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # so that only the first run compiles the source


def time_to_prompt(database: Path) -> float:
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "bot", "play", "--db", str(database)]
    start, shown = perf_counter(), b""
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=AS_INSTALLED) as process:
        while b"referee in " not in shown:
            shown += os.read(ours, 4096)
        seconds = perf_counter() - start
        process.kill()
    os.close(ours)
    os.close(theirs)
    return seconds


async def startup(folder: Path) -> None:
    """Print the least of several times, since other work on the machine can only add to one."""
    print(f"`purser play` reaches its prompt in {min(time_to_prompt(folder / 's.db') for _ in range(RUNS)):.2f} s")
