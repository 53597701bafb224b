"""Labelled folders: finding their labels, in whichever form, and adding a photo."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from handscan.datasets.coco import COCO_FILE, read_coco
from handscan.datasets.files import find_file, portable_name, write_atomically
from handscan.datasets.labelled import LabelError, LabelledPhoto
from handscan.datasets.sheets import LABELS_FILE, read_sheet, update_labels
from handscan.datasets.yolo import listed_images, read_yolo
from handscan.scoring.cards import Card, Family
from handscan.scoring.messages import Messages

__all__ = ["LabelError", "LabelledPhoto", "add_photo", "read_labels"]

N_ = Messages("decks")

_COCO_NAMES = (COCO_FILE, "*coco*.json", "annotations.json", "annotations/instances*.json")


def read_labels(path: Path, family: Family | None = None) -> list[LabelledPhoto]:
    """The labelled photos of a folder, of a part of a set, or of one file of labels.

    `family` is needed only where the labels fit two decks, as ``7 de copas`` does.
    Raises `LabelError`.
    """
    if not path.exists():
        raise LabelError(N_("{path}: no such file or folder", path=path))
    suffix = path.suffix.lower()
    if path.is_dir():
        photos = _of_folder(path, family)
    elif suffix == ".json":
        photos = read_coco(path, family)
    elif suffix in (".yaml", ".yml"):
        photos = _of_folder(path.parent, family)
    elif suffix == ".txt":
        listed = {image.resolve() for image in listed_images(path)}
        photos = [one for one in _of_folder(path.parent, family) if one.path.resolve() in listed]
    else:
        photos = _with_tables(read_sheet(path, family), path.with_name(COCO_FILE))
    if not photos:
        raise LabelError(N_("{path}: no photo is labelled", path=path))
    return photos


def _of_folder(folder: Path, family: Family | None) -> list[LabelledPhoto]:
    """Its own ``labels.csv``, or else its part of the set that it lies in."""
    if (own := find_file(folder, LABELS_FILE)).exists():
        return read_labels(own, family)
    places = [folder, *folder.resolve().parents[:2]]
    sheets = [find_file(place, LABELS_FILE) for place in places[1:]]
    cocos = [path for place in places for name in _COCO_NAMES for path in sorted(place.glob(name))]
    photos = _part(folder, sheets, family) or read_yolo(folder, family)
    if photos := photos or _part(folder, cocos, family):
        return photos
    raise LabelError(N_("{path}: no labels.csv, YOLO or COCO labels are here", path=folder))


def _part(folder: Path, files: Iterable[Path], family: Family | None) -> list[LabelledPhoto]:
    """The photos in `folder` of the first of these files that has any.

    A file that cannot be read counts only if it lies in the folder: one above may be about others.
    """
    root = folder.resolve()
    for file in filter(Path.is_file, files):
        try:
            photos = read_labels(file, family)
        except LabelError:
            if file.parent == folder:
                raise
            continue
        inside = [(one, one.path.parent.resolve() / one.path.name) for one in photos]
        if part := [
            replace(one, name=path.relative_to(root).as_posix())
            for one, path in inside
            if path.is_relative_to(root)
        ]:
            return part
    return []


def _with_tables(photos: list[LabelledPhoto], coco: Path) -> list[LabelledPhoto]:
    """Only a set's COCO file has groups and backs. They hold where it has the same cards."""
    with suppress(OSError, LabelError):
        fuller = {(photo.name, photo.cards): photo for photo in read_coco(coco)}
        return [fuller.get((photo.name, photo.cards), photo) for photo in photos]
    return photos


def add_photo(folder: Path, name: str, data: bytes, cards: Sequence[Card | str]) -> Path:
    """Save an image file's bytes in a labelled folder, which may be new, and return its path.

    The same picture saved again has its labels replaced. Another picture never replaces a file:
    it gets a numbered name.
    """
    update_labels(folder, {})  # so that no picture is saved beside labels that cannot be read
    wanted = Path(portable_name(Path(name).name))
    for number in itertools.count(1):
        stem = (wanted.stem or "photo") + (f"-{number}" if number > 1 else "")
        path = folder / f"{stem}{wanted.suffix}"
        if not path.exists():
            write_atomically(path, data)
            break
        if path.is_file() and path.read_bytes() == data:
            break
    update_labels(folder, {path.name: cards})
    return path
