"""Measure time and memory for the benchmarks."""

import asyncio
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


async def cpu_seconds(pid: int) -> float:
    """Return the CPU time that all the threads of a process have used, once it has gone quiet. This needs Linux."""
    earlier = -1
    while True:
        threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
        if (used := sum(int(each.read_text().split()[0]) for each in threads)) == earlier:
            return used / 1e9
        earlier = used
        await asyncio.sleep(0.005)
