"""A deck made ready for matching: once in a process, and kept on disk between processes."""

from __future__ import annotations

import hashlib
import io
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from handscan.datasets.decks import Deck
from handscan.datasets.files import write_atomically
from handscan.scoring.cards import Card
from handscan.vision.pixels import Array, Pixels

WIDTH, HEIGHT = 64, 96
"""Every template's size, whatever the shape of its card."""
THUMB = (20, 30)
THUMB_RIM = 2
FEATURE_WIDTH = 176
FEATURES_PER_CARD = 260
CACHE_VERSION = 2
"""Raise it whenever what is cached would come out differently."""
CACHE_FILES = 40


class Bank:
    """One deck's templates.

    Template ``2 * i`` is ``labels[i]`` upright, and ``2 * i + 1`` is it upside down. The label of
    the back is None.
    """

    def __init__(self, deck: Deck) -> None:
        self.family = deck.family
        arrays = _cached(deck, "templates", _make_templates)
        self.labels: list[Card | None] = [*sorted(deck.faces), None][: len(arrays["images"])]
        self.aspect = float(arrays["aspect"])
        self._images = arrays["images"]
        self.thumbs = signatures(_both_ways(arrays["thumbs"]))
        self.features: dict[str, Array] | None = None

    def label(self, index: int) -> Card | None:
        return self.labels[index // 2]

    def template(self, index: int) -> Array:
        """HEIGHT x WIDTH x 3 floats."""
        image = self._images[index // 2]
        return softened(image[::-1, ::-1] if index % 2 else image)

    @cached_property
    def halves(self) -> Array:
        """All templates at half size, one in each row."""
        small = np.stack([halved(softened(image)) for image in self._images])
        return _both_ways(small).reshape(2 * len(small), -1)


_banks: WeakKeyDictionary[Deck, Bank] = WeakKeyDictionary()


def bank_of(deck: Deck, *, features: bool = False) -> Bank:
    """The deck's bank; with ``features``, it has those of `_make_features` too."""
    if deck not in _banks:
        _banks[deck] = Bank(deck)
    bank = _banks[deck]
    if features and bank.features is None:
        arrays = _cached(deck, "features", _make_features)
        bank.features = arrays | {"descriptors": root_sift(arrays["descriptors"])}
    return bank


def as_template(art: Pixels) -> Pixels:
    """A card's image at a template's size, under full light."""
    small = cv2.resize(art, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
    return cv2.convertScaleAbs(small, alpha=240 / max(float(np.percentile(small, 98)), 100.0))


def softened(image: Pixels) -> Array:
    return cv2.GaussianBlur(image.astype(np.float32), (5, 5), 0.7)


def halved(image: Array) -> Array:
    return cv2.resize(image, (WIDTH // 2, HEIGHT // 2), interpolation=cv2.INTER_AREA)


def thumb(image: Pixels) -> Pixels:
    """A tiny image, divided by the brightest thing near each pixel so that shadows go."""
    small = cv2.resize(image, THUMB, interpolation=cv2.INTER_AREA)
    light = cv2.morphologyEx(small.max(axis=2), cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    even = cv2.divide(small, cv2.merge([np.maximum(light, 30)] * 3), scale=240)
    return cv2.GaussianBlur(even, (3, 3), 0.6)


def signatures(thumbs: Array) -> Array:
    """A unit vector for each thumbnail; the product of two is their correlation."""
    inner = thumbs[:, THUMB_RIM:-THUMB_RIM, THUMB_RIM:-THUMB_RIM].astype(np.float32)
    rows = np.moveaxis(inner, 3, 1).reshape(len(thumbs), 3, -1)
    rows = (rows - rows.mean(axis=2, keepdims=True)).reshape(len(thumbs), -1)
    unit: Array = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 100)
    return unit


def find_features(pixels: Pixels, limit: int, mask: Array | None = None) -> tuple[Array, Array]:
    """SIFT keypoints as rows of x, y, size and angle in radians, and their descriptors."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    white = max(float(np.percentile(grey[::3, ::3], 99)), 40.0)
    grey = cv2.convertScaleAbs(grey, alpha=245 / white)
    found, descriptors = cv2.SIFT.create(contrastThreshold=0.04).detectAndCompute(grey, mask)
    if not found:
        return np.empty((0, 4), np.float32), np.empty((0, 128), np.uint8)
    points = np.array([(*k.pt, k.size, np.radians(k.angle)) for k in found], np.float32)
    # The finest features are the first to be lost to blur and distance.
    worth = np.array([k.response for k in found]) * np.minimum(points[:, 2], 8)
    best = np.argsort(-worth, kind="stable")[:limit]
    return points[best], descriptors[best].astype(np.uint8)


def root_sift(descriptors: Array) -> Array:
    """Unit vectors whose product is the Hellinger similarity of the descriptors."""
    shares = descriptors.astype(np.float32)
    roots: Array = np.sqrt(shares / np.maximum(shares.sum(axis=1, keepdims=True), 1))
    return roots


def _both_ways(images: Array) -> Array:
    return np.stack([images, images[:, ::-1, ::-1]], axis=1).reshape(-1, *images.shape[1:])


def _art(deck: Deck) -> Iterator[Pixels]:
    for image in [*(deck.faces[card] for card in sorted(deck.faces)), deck.back]:
        if image is not None:
            yield cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)


def _make_templates(deck: Deck) -> dict[str, Array]:
    images, aspects = [], []
    for art in _art(deck):
        images.append(as_template(art))
        aspects.append(art.shape[0] / art.shape[1])
    return {
        "images": np.stack(images),
        "thumbs": np.stack([thumb(image) for image in images]),
        "aspect": np.array(np.median(aspects)),
    }


def _make_features(deck: Deck) -> dict[str, Array]:
    """``points`` in card widths, their ``descriptors``, and the label's index of each."""
    size = FEATURE_WIDTH, round(FEATURE_WIDTH * bank_of(deck).aspect)
    found = [
        find_features(cv2.resize(art, size, interpolation=cv2.INTER_AREA), FEATURES_PER_CARD)
        for art in _art(deck)
    ]
    points = np.concatenate([points for points, _ in found])
    points[:, :3] /= FEATURE_WIDTH
    return {
        "points": points,
        "descriptors": np.concatenate([descriptors for _, descriptors in found]),
        "owners": np.repeat(np.arange(len(found)), [len(points) for points, _ in found]),
    }


def cache_folder() -> Path:
    if home := os.environ.get("HANDSCAN_HOME"):
        return Path(home).expanduser() / "cache"
    import platformdirs

    return platformdirs.user_cache_path("handscan", appauthor=False)


def _cache_name(deck: Deck, kind: str) -> str:
    key = f"{CACHE_VERSION} {deck.family} {deck.fingerprint} {[*map(str, deck.faces)]}"
    return f"{kind}-{hashlib.sha256(key.encode()).hexdigest()[:24]}.npz"


def _archived(arrays: dict[str, Array]) -> bytes:
    data = io.BytesIO()
    np.savez(data, allow_pickle=False, **arrays)
    return data.getvalue()


def _cached(deck: Deck, kind: str, make: Callable[[Deck], dict[str, Array]]) -> dict[str, Array]:
    """A cache that is missing, damaged or unwritable only costs time."""
    if deck.fingerprint is None:
        return make(deck)
    path = cache_folder() / _cache_name(deck, kind)
    # A damaged archive fails in many ways, and its checksums see to it that it does fail.
    with suppress(Exception), path.open("rb") as file, np.load(file) as archive:
        return dict(archive)
    arrays = make(deck)
    with suppress(OSError):
        write_atomically(path, _archived(arrays))
        kept = sorted(path.parent.glob("*-*.npz"), key=lambda file: file.stat().st_mtime)
        for old in kept[:-CACHE_FILES]:
            old.unlink()
    return arrays
