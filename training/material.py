"""The images that a run learns from, beside those that the project draws."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from handscan.datasets.files import find_images
from training.designs import sources


@dataclass(frozen=True)
class Material:
    """``shared`` holds the shipped weights' designs and real photos. ``photos`` are a user's
    folders of more. ``own`` are a user's folders of card images, one of which is dealt in the
    ``own_share`` of the scenes."""

    shared: Path | None = None
    own: tuple[Path, ...] = ()
    own_share: float = 0.25
    photos: tuple[Path, ...] = ()

    @property
    def photo_folders(self) -> list[Path]:
        real = sorted(self.shared.glob("real/*/")) if self.shared else []
        return [*real, *self.photos]

    def fingerprint(self) -> str:
        """The SHA-256 of every image and label that the networks or the calibration learn from."""
        paths = sources.trained_images(self.shared) if self.shared else []
        for folder in (*self.own, *self.photo_folders):
            paths += [*find_images(folder), *folder.glob("labels.csv")]
        digest = hashlib.sha256()
        for path in paths:
            digest.update(path.read_bytes())
        return digest.hexdigest()
