"""The release that both promises are made to, and running a probe on any tree of sources.

``python -m tests.promises.release`` writes ``released.json`` anew with the release's own code, and
with ``--samples`` what it stored too. Run it after adding a probe, and never to make a failure go
away. The samples of earlier releases stay as those wrote them.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

RELEASE = "d02a10f"
HERE = Path(__file__).parent
ROOT = HERE.parents[1]
LIMITS = ("maximum", "maxLength", "pattern")
"""Of a field in OpenAPI. One that is lifted breaks no client."""
SNAPSHOT = HERE / "released.json"
PARTS = ("library", "routes", "flags", "commands", "stored_matches", "stored_files")


def export_release(folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="tar")
    return folder


def run_on(tree: Path, home: Path, script: str, *arguments: str | Path) -> None:
    """Run a script of this folder with the handscan in `tree`."""
    settings = {"PYTHONPATH": str(tree), "HANDSCAN_HOME": str(home), "LANGUAGE": "en"}
    command = [sys.executable, HERE / script, *arguments]
    subprocess.run(command, cwd=home, env=os.environ | settings, check=True)


def probe(tree: Path, part: str) -> dict:
    """What the handscan in `tree` answers to one part of ``probes.py``."""
    with tempfile.TemporaryDirectory() as scratch:
        run_on(tree, Path(scratch), "probes.py", part)
        return json.loads(Path(scratch, "answers.json").read_text(encoding="utf-8"))


def broken(old: object, new: object, where: str = "") -> list[str]:
    """What `new` lacks or has changed of `old`. An object may gain fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        if "[]" in old and "[]" in new and None in (old["[]"], new["[]"]):
            return []  # the shape of an empty list's items is unknown
        gone = [f"{where}/{name} is gone" for name in old if name not in {*new, *LIMITS}]
        kept = (name for name in old if name in new)
        return gone + [fault for n in kept for fault in broken(old[n], new[n], f"{where}/{n}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return broken(dict(enumerate(old)), dict(enumerate(new)), where)
    return [] if old == new else [f"{where} was {old!r}, and is {new!r}"]


def _one_line_each(part: dict) -> str:
    return ",\n".join(f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in part.items())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as exported, tempfile.TemporaryDirectory() as home:
        released = export_release(Path(exported))
        if "--samples" in sys.argv:
            run_on(released, Path(home), "samples.py", "everything")
        answers = {part: probe(released, part) for part in PARTS}
    blocks = (f' "{name}": {{\n{_one_line_each(part)}\n }}' for name, part in answers.items())
    SNAPSHOT.write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")
