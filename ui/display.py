"""Why a window cannot open here, and what to install. Imports no Qt."""

from __future__ import annotations

import importlib.util
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from handscan.present.language import Catalogue

_ = Catalogue("viewer")

_QT_FILES = ("lib/libQt5Widgets.so.5", "plugins/platforms/libqxcb.so")
_ODDLY_NAMED_PACKAGES = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libz.so.1": "zlib1g",
}


def obstacle() -> str | None:
    """What is plainly lacking before Qt is even loaded, if anything."""
    if importlib.util.find_spec("PyQt5") is None:
        return _(
            "The viewer needs PyQt5. In handscan's folder, run `sh play.sh`, "
            'or `pip install ".[viewer]"`.'
        )
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, screens)):
        return _("There is no display to open a window on.") + "\n" + _display_advice()
    return None


def explain_failure(detail: str) -> str:
    """Advice for when Qt failed to load or to start, having said `detail`."""
    if libraries := missing_libraries(qt_files()):
        return "\n".join(
            [
                _("The viewer needs system libraries that are not installed. Install them with:"),
                "  Debian, Ubuntu: sudo apt install " + " ".join(debian_packages(libraries)),
                "  Fedora: sudo dnf install " + " ".join(f"'{n}()(64bit)'" for n in libraries),
            ]
        )
    return _("The window could not open: {reason}", reason=detail) + "\n" + _display_advice()


def missing_libraries(files: Iterable[Path]) -> list[str]:
    """The shared libraries that these files need and the system lacks."""
    try:
        listing = subprocess.run(
            ["ldd", *files], capture_output=True, text=True, errors="replace", check=False
        ).stdout
    except OSError:  # no ldd, so not Linux
        return []
    return sorted(set(re.findall(r"(\S+) => not found", listing)))


def debian_packages(libraries: Iterable[str]) -> list[str]:
    """The packages that hold these libraries, by Debian's rule for naming them."""

    def package(library: str) -> str:
        name, _dot, version = library.lower().partition(".so.")
        return name + ("-" if name[-1].isdigit() else "") + version

    return sorted({_ODDLY_NAMED_PACKAGES.get(name) or package(name) for name in libraries})


def qt_files() -> list[Path]:
    spec = importlib.util.find_spec("PyQt5")
    folders = spec.submodule_search_locations or () if spec else ()
    return [Path(folder, "Qt5", name) for folder in folders for name in _QT_FILES]


def _display_advice() -> str:
    return _(
        "Run it on a desktop or through `ssh -X`, or install xvfb for a virtual screen. "
        "`handscan IMAGE` and `handscan serve` need no display."
    )
