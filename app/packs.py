"""What the app's worker loads: the runtimes and handscan's own Python, cut down and compressed.

A pack is gzip under a name that no host treats specially, so the download is small on any host.
"""

from __future__ import annotations

import gzip
import io
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import TypeAlias

import handscan
from handscan.app import runtimes
from handscan.app.runtimes import Runtime, members

Files: TypeAlias = dict[str, bytes]

PACKAGES = ("api", "app", "datasets", "matches", "present", "scoring", "vision")

ONNX_MEMORY_BYTES = 512 * 2**20
"""A browser reserves all of it at the start, and phones may refuse the runtime's usual 4 GB."""

_OURS = re.compile(r".*\.(py|po|zip)")
_NOT_OURS = re.compile(r"matches/migrations/|vision/(learn|templates)/|app/(?!inside/|__init__)")
_UNUSED_NUMPY = re.compile(
    r".*(/tests/|_tests\.|\.pyi$|\.pxd$|\.dist-info/)"
    r"|numpy/(f2py|fft|polynomial|random|testing|_pyinstaller|_core/include|_core/lib)/"
)
_UNUSED_STANDARD = re.compile(
    r"(_pyrepl|dbm|html|multiprocessing|unittest|wsgiref|xml|xmlrpc)/"
    r"|(doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|poplib|pydoc|smtplib)\.py"
    r"|encodings/(cp(?!437)|iso|mac|euc|koi|gb|big|shift)"
)


def packs(archive: Callable[[Runtime], Path]) -> Files:
    """The packs by name. `archive` gives a runtime's file."""

    def taken(runtime: Runtime, *names: str) -> list[bytes]:
        found = members(archive(runtime), names.__contains__)
        return [found[name] for name in names]

    loader, glue, python, standard = taken(
        runtimes.PYODIDE, "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"
    )
    onnx = [f"dist/ort-wasm-simd-threaded.{suffix}" for suffix in ("mjs", "wasm")]
    onnx_glue, onnx_runtime = taken(runtimes.ONNX_RUNTIME, *onnx)
    numpy = members(archive(runtimes.NUMPY), lambda name: not _UNUSED_NUMPY.match(name))
    ours = dict(_own_files()) | {"polib.py": taken(runtimes.POLIB, "polib.py")[0]}
    contents = {
        "pyodide-loader": loader,
        "pyodide-glue": glue,
        "pyodide": python,
        "standard-library": _tar(_standard_library(standard)),
        "handscan": _tar(ours),
        "numpy": _tar(numpy),
        "opencv": taken(runtimes.OPENCV, "dist/opencv.js")[0],
        "onnx-glue": _with_memory_capped(onnx_glue),
        "onnx": onnx_runtime,
        "weights": _tar(dict(_weights())),
    }
    return {f"{name}.pack": gzip.compress(data, 7, mtime=0) for name, data in contents.items()}


def _with_memory_capped(glue: bytes) -> bytes:
    """The glue makes its own memory, in pages of 64 kB, and has no option for its size."""
    before, after = glue.split(b"maximum:65536,")
    return b"%smaximum:%d,%s" % (before, ONNX_MEMORY_BYTES // 2**16, after)


def _folder_of(package: str) -> Path:
    return Path(str(import_module(f"handscan.{package}").__file__)).parent


def _own_files() -> Iterator[tuple[str, bytes]]:
    yield "handscan/__init__.py", Path(handscan.__file__).read_bytes()
    for package in PACKAGES:
        folder = _folder_of(package)
        for path in folder.rglob("*"):
            name = f"{package}/{path.relative_to(folder).as_posix()}"
            if _OURS.fullmatch(name) and not _NOT_OURS.match(name):
                yield f"handscan/{name}", path.read_bytes()


def _weights() -> Iterator[tuple[str, bytes]]:
    for path in (_folder_of("vision") / "models").iterdir():
        yield f"handscan/vision/models/{path.name}", path.read_bytes()


def _tar(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for name, data in sorted(files.items()):
            member = tarfile.TarInfo(name)
            # Python compiles a file again when its time changes, so that is made of its content.
            member.size, member.mtime = len(data), zlib.crc32(data) >> 1
            tar.addfile(member, io.BytesIO(data))
    return packed.getvalue()


def _standard_library(archive: bytes) -> Files:
    """As files, unlike a zip, it can have its bytecode kept."""
    with zipfile.ZipFile(io.BytesIO(archive)) as library:
        names = [name for name in library.namelist() if not _UNUSED_STANDARD.match(name)]
        return {name: library.read(name) for name in names if not name.endswith("/")}
