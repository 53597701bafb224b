"""The ``handscan`` entry point."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence

_TIDY_AT_THE_END = ("PyQt5", "sqlite3")
"""These write to the user's files as their objects are destroyed."""


def commands() -> dict[str, str]:
    """The module of every command: the terminal's own, and those that start another front end."""
    from handscan.terminal.commands import COMMANDS

    return COMMANDS | {name: f"handscan.commands.{name}" for name in ("view", "serve", "app")}


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command line, by default the process's, and return its exit status."""
    from handscan.terminal import main

    return main.run(arguments, commands())


def main() -> None:
    # Nothing here multiplies large matrices, and OpenBLAS's threads spin as numpy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Start-up makes many objects and no garbage: look for it seldom, and not at all on the way out.
    gc.set_threshold(100_000)
    try:
        sys.exit(run())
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
