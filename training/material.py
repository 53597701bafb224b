"""The images that a run learns from, beside those that the project draws."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from handscan.datasets.files import find_images
from training import sources


@dataclass(frozen=True)
class Material:
    """``shared`` holds the shipped weights' designs. ``own`` are a user's folders of card images,
    one of which is dealt in the ``own_share`` of the scenes."""

    shared: Path | None = None
    own: tuple[Path, ...] = ()
    own_share: float = 0.25

    def fingerprint(self) -> str:
        """The SHA-256 of every image that the networks or the judge learn from."""
        paths = sources.trained_images(self.shared) if self.shared else []
        digest = hashlib.sha256()
        for path in [*paths, *(it for folder in self.own for it in find_images(folder))]:
            digest.update(path.read_bytes())
        return digest.hexdigest()
