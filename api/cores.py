"""How many cores there are to work on."""

import os
import sys

MOST_WORKERS = 8
"""By default; each holds a photo, and a process its own networks too."""


def usual_workers() -> int:
    """One for each core that this process may use, up to `MOST_WORKERS`."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, MOST_WORKERS)
