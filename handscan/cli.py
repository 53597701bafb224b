"""The ``handscan`` entry point."""

import atexit
import gc
import os
import sys

_TIDY_AT_THE_END = ("PyQt5", "sqlite3")
"""These write to the user's files as their objects are destroyed."""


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


def program() -> None:
    """`main` as a whole process. After a scan it ends without taking the networks apart, which
    lasts half as long as reading the photo."""
    status = None

    @atexit.register  # first, so that it runs last
    def leave() -> None:
        if isinstance(status, int) and not any(it in sys.modules for it in _TIDY_AT_THE_END):
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
            os._exit(status)

    try:
        main()
    except SystemExit as end:
        status = end.code if "onnxruntime" in sys.modules else None
        raise
