"""A photo on its way into a data set: its scan as a record, and its picture upright."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from handscan.datasets.coco import Json, shape
from handscan.datasets.files import write_atomically
from handscan.datasets.images import image_in
from handscan.datasets.scanned import ScannedPhoto
from handscan.present.overlaps import shown_areas
from handscan.scoring.cards import Card, Family
from handscan.terminal.inputs.batch import BatchScanner, Failed, Job
from handscan.vision.load.photo import PhotoError, encode_image, load_photo, read_file
from handscan.vision.reading import FoundCard, Outline, Reading, UnreadCard

_ORIENTATION_TAG = 0x0112
_COPIED = {"JPEG": ".jpg", "PNG": ".png"}


class Source(NamedTuple):
    """A photo's name within its folder, its path, and the checksum of its content."""

    name: str
    path: Path
    digest: str


def scan_for_set(
    scanner: BatchScanner, drafts: Path, source: Source
) -> tuple[ScannedPhoto, Path] | Failed:
    """The record, and the picture as a file in `drafts`. Any process may do this."""
    result = scanner(Job(source.name, source.path))
    if result.scan is None:
        assert result.failure
        return result.failure
    try:
        data = read_file(source.path)
        photo, (picture, suffix) = load_photo(data), _upright(data)
    except PhotoError as error:
        return Failed(error.cause, error.message)
    reading = result.scan.reading
    face_up: list[FoundCard | UnreadCard] = [*reading.cards, *reading.unread]
    outlines = [*(seen.outline for seen in face_up), *(back.outline for back in reading.backs)]
    areas = shown_areas(photo.pixels, outlines, photo.scale)
    marks = [
        {
            "card": str(seen.card) if isinstance(seen, FoundCard) else None,
            "confidence": float(seen.confidence) if isinstance(seen, FoundCard) else 0,
            "guesses": list(map(str, seen.guesses)),
            "shape": shape(area, seen.outline, photo.size),
        }
        for seen, area in zip(face_up, areas, strict=False)
    ]
    draft = drafts / f"{os.urandom(8).hex()}{suffix}"
    write_atomically(draft, picture)
    scanned = ScannedPhoto(
        source.name,
        source.digest,
        list(photo.size),
        reading.family and reading.family.value,
        marks,
        float(reading.confidence),
        [advice.value for advice in reading.advice],
        [str(found.card) for found in reading.cards] if reading.sure else None,
    )
    return scanned, draft


def reading_of(photo: ScannedPhoto) -> Reading:
    """Enough of the scan to draw it."""

    def outline(mark: Json) -> Outline:
        flat = mark["shape"]["outline"]
        return tuple(zip(flat[::2], flat[1::2], strict=True))

    family = Family(photo.family) if photo.family else None
    cards = [
        FoundCard(Card.from_code(mark["card"], family), mark["confidence"], outline(mark))
        for mark in photo.marks
        if mark["card"] and family
    ]
    unread = [UnreadCard(outline(mark)) for mark in photo.marks if not mark["card"]]
    return Reading(family, tuple(cards), tuple(unread))


def _upright(data: bytes) -> tuple[bytes, str]:
    """The file itself, where every trainer would see the pixels that the boxes are of.

    Trainers differ over the orientation tag and over transparency, and few read HEIC.
    """
    image = image_in(data)
    if image and image.format in _COPIED and image.mode in ("RGB", "L"):
        with suppress(Exception):  # damaged metadata fails in many ways
            if image.getexif().get(_ORIENTATION_TAG, 1) == 1:
                return data, _COPIED[image.format]
    return encode_image(load_photo(data, full_size=True).pixels, ".jpg"), ".jpg"
