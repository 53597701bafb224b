"""What a section of the benchmark is given, what it yields, and how it times things."""

from __future__ import annotations

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"


class Skipped(Exception):
    """The rest of a section cannot be measured on this machine; the message says why."""


@dataclass(frozen=True)
class Figure:
    """One measurement. The baseline and the goal are in the same unit as the value."""

    name: str
    value: float
    unit: str = ""
    baseline: float | None = None
    baseline_name: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self) -> bool | None:
        """Whether the goal is met, or None for a figure without one."""
        if self.at_most is None and self.at_least is None:
            return None
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )


@dataclass(frozen=True)
class Run:
    """The settings of one section's run. ``scratch`` is an empty folder, removed afterwards."""

    quick: bool
    scratch: Path

    def count(self, full: int, *, quick: int) -> int:
        """The size of a sample."""
        return quick if self.quick else full

    def shared(self, path: str = "") -> Path:
        """A path among the real photos and deck art; without them the section is skipped."""
        if not (SHARED / path).exists():
            raise Skipped(f"needs ../shared/{path}")
        return SHARED / path


def median_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median wall-clock time of ``work``, after one call to warm up."""
    work()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


@dataclass(frozen=True)
class Usage:
    """What a process took. ``peak_mb`` is the resident memory of its largest process."""

    seconds: float
    cpu_seconds: float
    peak_mb: float
    status: int
    output: str


# A child's peak memory starts from its parent's, so a small process in between does the starting.
_METER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], capture_output=True, text=True, errors="replace")
seconds = time.perf_counter() - start
used = resource.getrusage(resource.RUSAGE_CHILDREN)
peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
print(json.dumps([seconds, used.ru_utime + used.ru_stime, peak, done.returncode, done.stdout]))
"""


def run_process(argv: Sequence[str | Path]) -> Usage:
    """Run a command to its end and measure it."""
    meter = [sys.executable, "-c", _METER, *map(str, argv)]
    return Usage(*json.loads(subprocess.check_output(meter)))
