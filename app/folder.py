"""Writing the app into a folder, over an earlier build and over nothing else."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from handscan.app.runtimes import BuildError, Runtime, fetched
from handscan.app.site import SERVICE_WORKER, site
from handscan.datasets.files import write_atomically
from handscan.present.language import Catalogue
from handscan.vision.templates.bank import cache_folder

_ = Catalogue("app")


def build(folder: Path, announce: Callable[[Runtime], None] = lambda _runtime: None) -> int:
    """Returns the size in bytes. `announce` hears of each runtime that is fetched."""
    try:
        earlier = _earlier_build(folder)
        files = site(lambda runtime: fetched(runtime, cache_folder() / "runtimes", announce))
        if not earlier:  # so that a build that is cut short is still known for one
            write_atomically(folder / SERVICE_WORKER, b"const FILES = {};\n")
        # Phones update when the service worker changes, so it comes last.
        for name in sorted(files, key=SERVICE_WORKER.__eq__):
            write_atomically(folder / name, files[name])
        for path in folder.rglob("*"):
            if path.relative_to(folder).as_posix() in earlier - files.keys():
                path.unlink()
    except OSError as error:
        path = Path(error.filename or folder)
        message = _("cannot write {path}: {reason}", path=path, reason=error.strerror)
        raise BuildError(message) from error
    return sum(map(len, files.values()))


def _earlier_build(folder: Path) -> set[str]:
    """Its files. Those by which a host is set up may also be there."""
    with suppress(OSError, ValueError):
        head = (folder / SERVICE_WORKER).read_text(encoding="utf-8").partition(";\n")[0]
        if head.startswith("const FILES = {"):
            return {SERVICE_WORKER, *json.loads(head.partition("=")[2])}
    names = [path.name for path in folder.iterdir()] if folder.exists() else []
    if any(name != "CNAME" and not name.startswith(".") for name in names):
        raise BuildError(_("{path} holds other files; choose an empty folder", path=folder))
    return set()
