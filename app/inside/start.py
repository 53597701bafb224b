"""Setting Python up in the browser. ``web/start.js`` calls these."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from handscan.app.inside.phone import Phone

_current: set[str] = set()


def phone() -> Phone:
    from handscan.app.inside.phone import Phone

    return Phone()


def reader() -> Iterator[None]:
    """Put the browser's runtimes under the names that the recogniser imports, and load it."""
    import_module("numpy")
    yield
    sys.modules["cv2"] = import_module(f"{__package__}.opencv_module")
    sys.modules["onnxruntime"] = import_module(f"{__package__}.onnx_module")
    sys.modules["simplejpeg"] = ModuleType("simplejpeg")  # never called: the browser decodes
    reading = import_module(f"{__package__}.reading")
    yield
    reading.prepare()
    gc.freeze()  # none of what was loaded is garbage, so it need not be searched again


def new_bytecode() -> Iterator[str]:
    """Compile each imported module that has no current bytecode, and yield that file's path."""
    import py_compile

    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        if not (spec and spec.cached and spec.cached not in _current):
            continue
        _current.add(spec.cached)
        kept, written = Path(spec.cached), int(Path(spec.origin).stat().st_mtime)
        head = MAGIC_NUMBER + bytes(4) + written.to_bytes(4, "little")
        if not (kept.exists() and kept.read_bytes().startswith(head)):
            yield str(py_compile.compile(spec.origin, spec.cached, doraise=True))
