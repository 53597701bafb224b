"""The ``handscan`` entry point."""

import gc
import os
import sys


def main() -> None:
    # Nothing here multiplies large matrices, and OpenBLAS's threads spin as numpy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Start-up makes many objects and no garbage: look for it seldom, and not at all on the way out.
    gc.set_threshold(100_000)
    try:
        from handscan.terminal.main import run

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()
