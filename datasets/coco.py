"""COCO labels: one JSON file with the images, their annotations and the class names."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from handscan.datasets.files import find_file, write_atomically
from handscan.datasets.labelled import LabelError, LabelledPhoto, class_cards, not_a_card, read_text
from handscan.scoring.cards import Family
from handscan.scoring.messages import Messages

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

N_ = Messages("decks")

COCO_FILE = "coco.json"
Json = dict[str, Any]


class Shown(Protocol):
    """What shows of a card, in a scene or in a scan: its box, its polygons and its share."""

    @property
    def box(self) -> tuple[float, float, float, float]: ...
    @property
    def parts(self) -> Sequence[ArrayLike]: ...
    @property
    def visible(self) -> float: ...


@dataclass(frozen=True)
class Entry:
    """One image's part of the file."""

    image: Json
    annotations: list[Json]

    @classmethod
    def of(cls, image: Json, cards: Sequence[tuple[int, Json]]) -> Entry:
        """From each card's class number, counted from 0 as in YOLO, and its `shape`."""
        number = image["id"]
        annotations = [
            {"id": number * 1000 + place, "image_id": number, "category_id": category + 1, **shape}
            for place, (category, shape) in enumerate(cards, 1)
        ]
        return cls(image, annotations)


def shape(shown: Shown, outline: ArrayLike, size: tuple[int, int]) -> Json:
    """The fields of an annotation that say where its card lies, in an image of this `size`."""
    left, top, right, bottom = map(round, shown.box)
    parts = [polygon(part, size) for part in shown.parts]
    return {
        "bbox": [left, top, right - left, bottom - top],
        "segmentation": parts,
        "area": sum(map(area, parts)),
        "iscrowd": 0,
        "visible": round(float(shown.visible), 3),
        "outline": polygon(outline, size),
    }


def polygon(points: ArrayLike, size: tuple[int, int]) -> list[float]:
    """``[x, y, x, y, ...]``, cut to the image."""
    import numpy as np

    points = np.clip(points, 0, size)
    return list(
        (points.astype(float).round(1) if points.dtype.kind == "f" else points).ravel().tolist()
    )


def area(flat: Sequence[float]) -> int:
    xs, ys = flat[::2], flat[1::2]
    return round(abs(sum(xs[at - 1] * ys[at] - xs[at] * ys[at - 1] for at in range(len(xs)))) / 2)


def entries_of(coco: Json) -> dict[int, Entry]:
    """By the image's id."""
    entries = {image["id"]: Entry(image, []) for image in coco["images"]}
    for annotation in coco["annotations"]:
        entries[annotation["image_id"]].annotations.append(annotation)
    return entries


def write_coco(path: Path, info: Json, classes: Sequence[str], entries: Sequence[Entry]) -> None:
    coco = {
        "info": info,
        "licenses": [],
        "categories": [
            {"id": number, "name": name, "supercategory": "card"}
            for number, name in enumerate(classes, 1)
        ],
        "images": [entry.image for entry in entries],
        "annotations": [annotation for entry in entries for annotation in entry.annotations],
    }
    write_atomically(path, json.dumps(coco).encode())


def read_coco(path: Path, family: Family | None = None) -> list[LabelledPhoto]:
    """Every image of the file with its cards. Raises `LabelError`."""
    try:
        coco = json.loads(read_text(path))
        names = {str(category["id"]): str(category["name"]) for category in coco["categories"]}
        codes = class_cards(names, family)
        return [_photo(entry, path, names, codes) for entry in entries_of(coco).values()]
    except LabelError:
        raise
    except json.JSONDecodeError as error:
        raise LabelError.at(path, error.lineno, N_("this is not valid JSON")) from None
    except (ValueError, LookupError, TypeError, RecursionError):
        message = N_("{path}: expected COCO's images, annotations and categories", path=path)
        raise LabelError(message) from None


def _photo(entry: Entry, path: Path, names: dict[str, str], codes: dict[str, str]) -> LabelledPhoto:
    classes = [str(annotation["category_id"]) for annotation in entry.annotations]
    if strange := [number for number in classes if number not in codes]:
        raise LabelError(N_("{path}: {cause}", path=path, cause=not_a_card(names[strange[0]])))
    cards = tuple(codes[number] for number in classes)
    if not all("visible" in annotation for annotation in entry.annotations):
        cards = tuple(dict.fromkeys(cards))  # others' sets often mark each corner of a card
    name = str(entry.image["file_name"]).replace("\\", "/")
    # Besides its own folder, these are where the usual layouts keep the images.
    split = path.stem.rpartition("_")[2]
    homes = [path.parent, path.parent / "images", path.parent / ".." / split]
    image = next(filter(Path.is_file, (find_file(home, name) for home in homes)), homes[0] / name)
    groups, backs = entry.image.get("groups"), entry.image.get("backs")
    if groups is not None:
        groups = tuple(tuple(cards[index] for index in group) for group in groups)
    return LabelledPhoto(name, image, cards, groups, None if backs is None else len(backs))
