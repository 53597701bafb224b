"""The pinned runtimes that the app runs on, fetched once through the user's npm and pip."""

from __future__ import annotations

import hashlib
import importlib.util
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from handscan.datasets.files import write_atomically
from handscan.present.language import Catalogue

_ = Catalogue("app")

_PYODIDE_WHEELS = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_FETCH_SECONDS = 900


class BuildError(Exception):
    """The app cannot be built or served; ``str`` says why, in the user's language."""


@dataclass(frozen=True)
class Runtime:
    client: Literal["npm", "pip"]
    name: str
    version: str
    licence: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


PYODIDE = Runtime(
    "npm",
    "pyodide",
    "314.0.8",
    "MPL-2.0",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
ONNX_RUNTIME = Runtime(
    "npm",
    "onnxruntime-web",
    "1.31.1",
    "MIT",
    "bdccdb9fbb9ab537247c0c734e9b1d2b1b338b4f2a09faa58f0dc1cfa27c312c",
)
OPENCV = Runtime(
    "npm",
    "@techstark/opencv-js",
    "5.0.0-release.1",
    "Apache-2.0",
    "5f2289421462489de42444d8ddc59ed035de13458fd8d9d390616f9c53b35434",
)
NUMPY = Runtime(
    "pip",
    "numpy",
    "2.6.0rc1",
    "BSD-3-Clause",
    "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
)
POLIB = Runtime(
    "pip",
    "polib",
    "1.2.0",
    "MIT",
    "1c77ee1b81feb31df9bca258cbc58db1bbb32d10214b173882452c73af06d62d",
)
RUNTIMES = (PYODIDE, ONNX_RUNTIME, OPENCV, NUMPY, POLIB)


def fetched(runtime: Runtime, cache: Path, announce: Callable[[Runtime], None]) -> Path:
    """The runtime's archive in `cache`. `announce` hears if it has to be fetched first."""
    kept = cache / runtime.sha256
    if kept.is_file() and hashlib.sha256(kept.read_bytes()).hexdigest() == runtime.sha256:
        return kept
    announce(runtime)
    archive = _download(runtime)
    if hashlib.sha256(archive).hexdigest() != runtime.sha256:
        message = _(
            "what {client} fetched as {name} does not have the pinned hash, and is not used",
            client=runtime.client,
            name=runtime,
        )
        raise BuildError(message)
    write_atomically(kept, archive)
    return kept


def members(archive: Path, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    """The `wanted` files of a wheel or an npm package, by their paths within it."""
    with archive.open("rb") as file:
        is_wheel = file.read(2) == b"PK"
    if is_wheel:
        with zipfile.ZipFile(archive) as wheel:
            names = [name for name in wheel.namelist() if not name.endswith("/")]
            return {name: wheel.read(name) for name in names if wanted(name)}
    found = {}
    with tarfile.open(archive, "r|gz") as package:
        for member in package:
            name = member.name.removeprefix("package/")
            if wanted(name) and (content := package.extractfile(member)):
                found[name] = content.read()
    return found


def _download(runtime: Runtime) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        try:
            done = subprocess.run(
                _command(runtime, folder),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=_FETCH_SECONDS,
                check=False,
            )
            said = [line.strip() for line in done.stderr.splitlines() if "err" in line.lower()]
            reason = " ".join(said[:2]) or done.stderr.strip() or str(done.returncode)
            if done.returncode == 0 and (files := list(Path(folder).iterdir())):
                return files[0].read_bytes()
        except (OSError, subprocess.TimeoutExpired) as error:
            reason = str(error)
    message = _(
        "{client} could not fetch {name}: {reason}",
        client=runtime.client,
        name=runtime,
        reason=reason,
    )
    raise BuildError(message)


def _command(runtime: Runtime, folder: str) -> list[str]:
    if runtime.client == "npm":
        if (npm := shutil.which("npm")) is None:
            raise BuildError(_("building the app needs npm, which comes with Node.js"))
        wanted = f"{runtime.name}@{runtime.version}"
        return [npm, "pack", wanted, "--ignore-scripts", "--pack-destination", folder]
    options = ["--no-deps", "--only-binary", ":all:", *_PYODIDE_WHEELS, "--dest", folder]
    return [*_pip(), "download", *options, f"{runtime.name}=={runtime.version}"]


def _pip() -> list[str]:
    """An environment that uv or pipx made has no pip of its own."""
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if found := shutil.which("pip3") or shutil.which("pip"):
        return [found]
    if ensurepip := importlib.util.find_spec("ensurepip"):
        for wheel in Path(str(ensurepip.origin)).parent.glob("_bundled/pip-*.whl"):
            return [sys.executable, str(wheel / "pip")]
    raise BuildError(_("building the app needs pip"))
