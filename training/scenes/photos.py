"""Real photos get their outlines from the weights that training starts with, so need no boxes.

A photo is kept if some reading of it, turned one of four ways, equals its labels.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from handscan.datasets.files import find_images
from handscan.datasets.labels import read_labels
from handscan.scoring.cards import Card
from handscan.synth.arrays import Array
from handscan.synth.canvas import NOBODY
from handscan.vision import poses, quads
from handscan.vision.assemble.naming import Assembly, assemble
from handscan.vision.find.scales import find
from handscan.vision.load.photo import load_photo
from handscan.vision.pyramid import Pyramid
from handscan.vision.read import face_crops
from handscan.vision.read.candidates import Candidate, read
from handscan.vision.weights import Weights
from training.designs.sources import HELD_OUT_SOURCES
from training.designs.stock import indices_of

ANY_COPIES = 99

_LONG_SIDE = 1400
_BELIEVED = 0.8
"""The chance of being exact at which the reading of an unlabelled photo is taken for the truth."""
_HELD_OUT = 4
"""Of a user's photos, one in this many is kept from the networks."""
_INDEX = quads.rectangle(0.2, 0.22)


@dataclass(frozen=True, eq=False)
class RealCard:
    card: Card
    outline: Array
    indices: tuple[int, ...]
    shown: float


@dataclass(frozen=True, eq=False)
class RealPhoto:
    """``owner`` holds the number of the card that shows at each pixel, as a PNG.

    Photos of one ``source`` are of one deck. A ``held_out`` one is not for the networks.
    """

    source: str
    held_out: bool
    labelled: bool
    jpeg: Array
    owner: Array
    cards: list[RealCard]

    def image(self) -> Array:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR))


def outlined(weights: Weights, folder: Path, shared: bool) -> Iterator[RealPhoto]:
    """The photos of a folder that could be outlined. It says which could not."""
    labelled = (folder / "labels.csv").exists()
    listed = {photo.path: photo.cards for photo in read_labels(folder)} if labelled else {}
    for number, path in enumerate(listed or find_images(folder)):
        source = path.stem.rpartition("-")[0] if shared else folder.name
        held_out = source in HELD_OUT_SOURCES if shared else number % _HELD_OUT == _HELD_OUT - 1
        upright, _ = Pyramid(load_photo(path).pixels).reduced(_LONG_SIDE)
        for quarters in range(4):
            pixels = np.ascontiguousarray(np.rot90(upright, quarters))
            detections = find(weights.finder, load_photo(pixels))[1]
            assembly = assemble(weights, read(weights, detections), ANY_COPIES)
            if _is_true(assembly, listed.get(path)):
                yield RealPhoto(source, held_out, labelled, *_annotated(weights, assembly))
                break
        else:
            print(f"{path.name} is left out: it is not read well enough to outline", flush=True)


def _is_true(assembly: Assembly, cards: Sequence[str] | None) -> bool:
    if assembly.unread or assembly.readout.mirrored:
        return False
    if cards is not None:
        return Counter(str(named.card) for named in assembly.named) == Counter(cards)
    chances = [each.chance for each in assembly.named] + [
        1 - each.real for each in assembly.dropped
    ]
    return bool(assembly.named) and bool(np.prod(chances) >= _BELIEVED)


def _annotated(weights: Weights, assembly: Assembly) -> tuple[Array, Array, list[RealCard]]:
    picture, cards = assembly.readout.detections.picture, []
    pixels, _ = picture.level(1)
    owner = np.full(pixels.shape[:2], NOBODY, np.uint8)
    best = np.full(owner.shape, 0.25, np.float32)
    for number, named in enumerate(assembly.named):
        candidate = named.source.candidate
        indices = indices_of(weights, picture, candidate.outline, named.card)
        claim = _claim(candidate, indices, owner.shape[::-1])
        owner[claim > best], best = number, np.maximum(best, claim)
        cards.append(RealCard(named.card, candidate.outline, indices, candidate.face.shown))
    jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, 95])[1]
    return jpeg, cv2.imencode(".png", owner)[1], cards


def _claim(candidate: Candidate, indices: tuple[int, ...], size: tuple[int, ...]) -> Array:
    """How surely the card shows at each pixel: by the face reader's mask, and at an index."""
    rows, columns = face_crops.MASK_SHAPE
    own = cv2.dilate(candidate.face.own, np.ones((3, 3), np.uint8))
    own[1:-1, 1:-1] = candidate.face.own[1:-1, 1:-1]  # the outer cells are partly table
    cells = quads.rectangle(columns, rows) - 0.5
    warp = cv2.getPerspectiveTransform(cells, face_crops.grown(candidate.face.rough))
    claim = cv2.warpPerspective(own, warp, size, borderMode=cv2.BORDER_REPLICATE)
    for pose in poses.of_quad(candidate.outline)[list(indices)]:
        cv2.fillConvexPoly(claim, poses.points(pose, _INDEX).astype(np.int32), [2.0])
    inside = np.zeros_like(claim)
    cv2.fillConvexPoly(inside, np.round(candidate.outline).astype(np.int32), [1.0])
    return np.asarray(claim * inside)
