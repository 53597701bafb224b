"""Writes the manifest that says what a set of weights is, and how it was made."""

import hashlib
import json
import subprocess
from dataclasses import asdict
from pathlib import Path
from typing import Any

from handscan.datasets.files import write_atomically
from handscan.vision.weights import MANIFEST, shipped
from training import sources
from training.material import Material
from training.plan import Plan

FORMAT_VERSION = 1
_ROOT = Path(__file__).resolve().parents[1]


def write_manifest(models: Path, plan: Plan, material: Material, judge: dict[str, Any]) -> None:
    shared = material.shared
    folders = [it.name for it in sources.deck_folders(shared)] if shared else []
    kept_out = sources.NEVER_TRAINED | sources.FOR_THE_JUDGE
    manifest = {
        "format_version": FORMAT_VERSION,
        "networks": {
            path.name: hashlib.sha256(path.read_bytes()).hexdigest()
            for path in sorted(models.glob("*.onnx"))
        },
        "labels": shipped().manifest["labels"],
        "plan": stated(plan),
        "commit": (git("rev-parse", "HEAD") or b"").decode().strip() or None,
        "images": {
            "sha256": material.fingerprint(),
            "networks": [name for name in folders if name not in kept_out]
            + [folder.resolve().name for folder in material.own],
            "judge": [name for name in folders if name in sources.FOR_THE_JUDGE],
        },
        "judge": judge,
    }
    lines = ",\n".join(f" {json.dumps(key)}: {json.dumps(it)}" for key, it in manifest.items())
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
