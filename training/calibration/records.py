"""What the networks saw in the calibration's pictures, stored in shards beside the truth."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from handscan.synth import spoil
from handscan.synth.arrays import Array
from handscan.vision.find.scales import find
from handscan.vision.load.photo import load_photo
from handscan.vision.pyramid import Pyramid
from handscan.vision.read.candidates import Readout, read
from handscan.vision.weights import Weights
from training.calibration.marking import in_full_view
from training.calibration.scenes import any_scene, photographed
from training.scenes.restaging import restaged
from training.scenes.shards import Shards, load, store

REAL = "photos"
_FAR_FRAME = (2000, 1500)
_RESTAGED = 3

Picture = tuple[bytes, Array]
"""A JPEG, and a `truth.CARD` for each thing in it."""


@dataclass(frozen=True)
class Record:
    """A picture's true ``cards``, and its readout less the pixels, which the JPEG holds."""

    jpeg: bytes
    cards: Array
    readout: Readout

    def with_pixels(self) -> Readout:
        picture = Pyramid(load_photo(self.jpeg, full_size=True).pixels)
        return replace(self.readout, detections=replace(self.readout.detections, picture=picture))


def names(shards: Shards) -> list[str]:
    """Shards of generated scenes, then one of held-out photos for each round of spoiling."""
    generated = [f"unseen-{number:04}" for number in shards.plan.calibration]
    return generated + [f"{REAL}-{number:04}" for number in range(shards.plan.spoilt_copies)]


def make_missing(shards: Shards, names: Iterable[str], models: Path) -> None:
    """Record some shards, as the networks in ``models`` see them."""
    weights = Weights(models)
    for name in names:
        if not _path(models, name).exists():
            store(_path(models, name), [_record(weights, *row) for row in pictures(shards, name)])
            print(f"shard {name} recorded", flush=True)


def recorded(shards: Shards, models: Path, real: bool) -> list[Record]:
    some = [name for name in names(shards) if name.startswith(REAL) == real]
    return [record for name in some for record in load(_path(models, name))]


def pictures(shards: Shards, name: str) -> list[Picture]:
    """They are kept, since they serve for any networks."""
    if not shards.path(name).exists():
        kind, number = name.split("-")
        made = (_spoilt if kind == REAL else _generated)(shards, int(number))
        quality = [cv2.IMWRITE_JPEG_QUALITY, 92]
        rows = [(cv2.imencode(".jpg", image, quality)[1].tobytes(), cards) for image, cards in made]
        store(shards.path(name), rows)
    return list(load(shards.path(name)))


def _generated(shards: Shards, number: int) -> Iterator[tuple[Array, Array]]:
    rng = np.random.default_rng([number, 1])
    shards.unseen.restart()
    for _ in range(shards.plan.scenes_per_shard):
        yield any_scene(rng, shards.unseen)


def _spoilt(shards: Shards, number: int) -> Iterator[tuple[Array, Array]]:
    """Each held-out photo spoilt in every way, and restaged; the first time, also as it is.

    Nearly all the others are read rightly. Without the restaged ones, whose cards are covered and
    cut off, the scale would learn that a doubt is never borne out.
    """
    rng = np.random.default_rng([number, 3])
    shards.stock.restart()
    for photo in shards.photos:
        if photo.held_out and photo.labelled and photo.cards:
            image, outlines = photo.image(), np.array([card.outline for card in photo.cards])
            cards = in_full_view((card.card, card.outline) for card in photo.cards)
            yield from [(image, cards)] * (number == 0)
            for kind in spoil.KINDS:
                if kind == "far":
                    yield spoil.distant(rng, image, outlines, _FAR_FRAME)[0], cards
                else:
                    yield spoil.spoil(rng, image, outlines, kind)[0], cards
            for table in [restaged(rng, photo, shards.stock) for _ in range(_RESTAGED)]:
                if all(face.honest for face in table.faces):
                    yield photographed(rng, table, real=True)


def _path(models: Path, name: str) -> Path:
    return models.with_name(f"{models.name}-records") / f"{name}.pickle"


def _record(weights: Weights, jpeg: bytes, cards: Array) -> Record:
    readout = read(weights, find(weights.finder, load_photo(jpeg, full_size=True))[1])
    picture = readout.detections.picture
    blank = Pyramid(np.empty((picture.height, picture.width, 0), np.uint8))
    return Record(
        jpeg, cards, replace(readout, detections=replace(readout.detections, picture=blank))
    )
