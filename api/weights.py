"""The ``weights`` option: a folder that training wrote."""

from __future__ import annotations

import hashlib
import json
from functools import lru_cache
from pathlib import Path

from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Message, Messages
from handscan.vision.weights import MANIFEST, Weights, shipped

N_ = Messages("scan")


def open_weights(folder: Path) -> Weights:
    """The weights in a folder, loaded once for as long as they stay the same. Raises `Refusal`."""
    try:
        if not folder.is_dir():
            raise _refused(folder, N_("no such folder"))
        return _checked(folder, folder.resolve(), (folder / MANIFEST).read_bytes())
    except FileNotFoundError as error:
        raise _refused(folder, N_("it has no {name}", name=Path(error.filename).name)) from None
    except OSError as error:
        reason = N_("the file cannot be read: {reason}", reason=error.strerror)
        raise _refused(folder, reason) from None


@lru_cache(maxsize=4)
def _checked(folder: Path, resolved: Path, manifest: bytes) -> Weights:
    ours = shipped().manifest
    try:
        stated = json.loads(manifest)
        if stated["format_version"] not in range(1, ours["format_version"] + 1):
            raise _refused(folder, N_("they are for another version of handscan; train again"))
        hashes = stated["networks"]
        parts = ("networks", "calibration") if stated["format_version"] > 1 else ("networks",)
        alike = all(stated[part].keys() == ours[part].keys() for part in parts)
        if not alike or stated["labels"] != ours["labels"]:
            raise _refused(folder, N_("they are for another version of handscan; train again"))
    except Refusal:
        raise
    except (ValueError, LookupError, TypeError, AttributeError):
        raise _refused(folder, N_("{name} is damaged", name=MANIFEST)) from None
    for name, digest in hashes.items():
        if hashlib.sha256((folder / name).read_bytes()).hexdigest() != digest:
            raise _refused(folder, N_("{name} is not the file that the manifest lists", name=name))
    return Weights(resolved)


def _refused(folder: Path, cause: Message) -> Refusal:
    message = N_("the weights in {path} cannot be used: {cause}", path=folder, cause=cause)
    return Refusal(Cause.BAD_INPUT, message)
