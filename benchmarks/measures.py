"""Times and memory."""

import re
import statistics
from collections.abc import Awaitable, Callable
from pathlib import Path
from time import perf_counter
from typing import Any

Ask = Callable[[], Awaitable[Any]]


async def timed(ask: Ask) -> float:
    start = perf_counter()
    await ask()
    return perf_counter() - start


def p99(times: list[float]) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[-1]


def peak_mib(pid: int) -> int:
    return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) // 1024
