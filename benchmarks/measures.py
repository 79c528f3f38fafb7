"""Measure time and memory for the benchmarks."""

import re
import statistics
from collections.abc import Awaitable, Callable
from pathlib import Path
from time import perf_counter
from typing import Any

Ask = Callable[[], Awaitable[Any]]


async def timed(ask: Ask) -> float:
    """Await a call, and return how many seconds it took."""
    start = perf_counter()
    await ask()
    return perf_counter() - start


def p99(times: list[float]) -> float:
    """Return the 99th percentile of some times."""
    return statistics.quantiles(times, n=100, method="inclusive")[-1]


def peak_mib(pid: int) -> int:
    """Return the most memory that a process has held, in MiB. This works only on Linux."""
    return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) // 1024
