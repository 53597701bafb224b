"""Writing the app into a folder, over an earlier build and over nothing else."""

from __future__ import annotations

import hashlib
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


def build(
    folder: Path, announce: Callable[[Runtime], None] = lambda _runtime: None, force: bool = False
) -> int:
    """Returns the size in bytes. `announce` hears of each runtime that is fetched.

    Only with `force` is a file replaced that no build wrote as it now is.
    """
    try:
        earlier = _earlier_build(folder)
        if earlier is None and not force and _holds_other_files(folder):
            message = _("{path} holds other files; choose an empty folder", path=folder)
            raise BuildError(message)
        files = site(lambda runtime: fetched(runtime, cache_folder() / "runtimes", announce))
        own = {name for name, sha256 in (earlier or {}).items() if _hash(folder / name) == sha256}
        for name in sorted(files.keys() - own - {SERVICE_WORKER}):
            if (
                not force
                and (folder / name).exists()
                and (folder / name).read_bytes() != files[name]
            ):
                message = _(
                    "handscan did not write {path}; --force replaces it", path=folder / name
                )
                raise BuildError(message)
        if earlier is None:  # so that a build that is cut short is still known for one
            write_atomically(folder / SERVICE_WORKER, b"const FILES = {};\n")
        # Phones update when the service worker changes, so it comes last.
        for name in sorted(files, key=SERVICE_WORKER.__eq__):
            write_atomically(folder / name, files[name])
        for path in folder.rglob("*"):
            if path.relative_to(folder).as_posix() in own - files.keys():
                path.unlink()
    except OSError as error:
        path = Path(error.filename or folder)
        message = _("cannot write {path}: {reason}", path=path, reason=error.strerror)
        raise BuildError(message) from error
    return sum(map(len, files.values()))


def _earlier_build(folder: Path) -> dict[str, str] | None:
    """The hash of each of its files, if the folder has one."""
    with suppress(OSError, ValueError, TypeError):
        head = (folder / SERVICE_WORKER).read_text(encoding="utf-8").partition(";\n")[0]
        if head.startswith("const FILES = {"):
            listed = json.loads(head.partition("=")[2])
            return {name: sha256 for name, (sha256, _size) in listed.items()}
    return None


def _holds_other_files(folder: Path) -> bool:
    """Those by which a host is set up do not count."""
    names = [path.name for path in folder.iterdir()] if folder.exists() else []
    return any(name != "CNAME" and not name.startswith(".") for name in names)


def _hash(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None
