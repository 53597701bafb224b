"""Photos whose reading is known, for testing what surrounds the recogniser without it."""

import numpy as np

from handscan.scoring.cards import Family
from tests.image_forms import saved
from tests.readings import reading


class FakePhotos:
    """Stands in for the recogniser. Each photo is a shade of grey that names its reading."""

    def __init__(self, folder, monkeypatch):
        self.folder = folder
        self.readings = []
        self.calls = []
        monkeypatch.setattr("handscan.api.scan.recognise", self._recognise)

    def __call__(self, text, name=None, family=Family.SPANISH):
        path = self.folder / (name or f"photo-{len(self.readings)}.png")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(saved(np.full((480, 640, 3), len(self.readings), np.uint8), "PNG"))
        self.readings.append(reading(text, family) if isinstance(text, str) else text)
        return path

    def _recognise(self, picture, **options):
        pixels = getattr(picture, "pixels", picture)
        self.calls.append(options)
        return self.readings[pixels[0, 0, 0]]
