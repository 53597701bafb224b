"""The ``handscan`` entry point."""

import os
import sys


def main() -> None:
    # Nothing here multiplies large matrices, and OpenBLAS's threads spin as numpy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from handscan.terminal.main import run

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
