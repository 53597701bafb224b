"""Writes the manifest that says what a set of weights is, and how it was made."""

import hashlib
import json
import subprocess
from dataclasses import asdict
from pathlib import Path
from typing import Any

from handscan.datasets.files import write_atomically
from handscan.vision.weights import MANIFEST, shipped
from training.designs import sources
from training.plan import Plan
from training.scenes.shards import Shards

FORMAT_VERSION = 2
_ROOT = Path(__file__).resolve().parents[1]
_MAKERS = ("training", "synth", "vision", "datasets", ":!vision/models")
"""The code on which weights depend."""


def note_commit(run: Path, part: str) -> None:
    """Remember what code is making a part. A run may be resumed with other code."""
    note = run / f"{part}.commits"
    earlier = note.read_text().split() if note.exists() else []
    write_atomically(note, " ".join(dict.fromkeys([*earlier, commit()])).encode())


def commit() -> str:
    """The commit that is running, marked if the code has been changed since."""
    head = (git("rev-parse", "HEAD") or b"unknown").decode().strip()
    return head + "-changed" * bool(git("status", "--porcelain", "--", *_MAKERS))


def write_manifest(models: Path, shards: Shards, calibration: dict[str, Any]) -> None:
    material = shards.material
    names = [path.name for path in sources.deck_folders(material.shared)] if material.shared else []
    kept_out = sources.NEVER_TRAINED | sources.FOR_CALIBRATION
    notes = sorted(shards.run.glob("*.commits"))
    manifest = {
        "format_version": FORMAT_VERSION,
        "networks": {
            path.name: hashlib.sha256(path.read_bytes()).hexdigest()
            for path in sorted(models.glob("*.onnx"))
        },
        "labels": shipped().manifest["labels"],
        "plan": stated(shards.plan),
        "commits": {note.stem: note.read_text().split() for note in notes}
        | {"calibration": [commit()]},
        "images": {
            "sha256": material.fingerprint(),
            "networks": [name for name in names if name not in kept_out]
            + [folder.resolve().name for folder in material.own]
            + sorted({photo.source for photo in shards.photos if not photo.held_out}),
            "calibration": [name for name in names if name in sources.FOR_CALIBRATION]
            + sorted({photo.source for photo in shards.photos if photo.held_out}),
        },
        "calibration": calibration,
    }
    lines = ",\n".join(f" {json.dumps(key)}: {json.dumps(part)}" for key, part in manifest.items())
    write_atomically(models / MANIFEST, f"{{\n{lines}\n}}\n".encode())


def stated(plan: Plan) -> Any:
    """The plan as JSON, a range being its first number and the one after its last."""
    return json.loads(json.dumps(asdict(plan), default=lambda span: [span.start, span.stop]))


def git(*arguments: str) -> bytes | None:
    """What git prints in the project's folder, or None if it fails or is missing."""
    try:
        done = subprocess.run(["git", "-C", _ROOT, *arguments], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return done.stdout
