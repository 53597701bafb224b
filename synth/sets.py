"""A labelled data set on disk: images, ``labels.csv``, YOLO labels and COCO labels."""

from __future__ import annotations

import json
import math
import random
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike

from handscan.datasets import yolo
from handscan.datasets.builtin import builtin_deck
from handscan.datasets.decks import Deck
from handscan.datasets.files import find_images, write_atomically
from handscan.datasets.labels import LABELS_FILE, write_labels
from handscan.datasets.learnt import find_deck
from handscan.scoring.cards import Family
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Messages
from handscan.synth.scenes import MOST_IN_A_FAN, Scene, SceneCard, make_scene

N_ = Messages("decks")

FORMAT_VERSION = 2
_WHOLE_OUTLINES = 1
"""The version whose masks are whole cards. A set that was begun in it stays in it."""
COCO_FILE = "coco.json"
FILMS_FILE = "films.json"
SPLITS = ("train", "val")
_OWN_NAMES = (
    "images",
    "labels",
    "films",
    LABELS_FILE,
    COCO_FILE,
    FILMS_FILE,
    "data.yaml",
    "classes.txt",
    *(f"coco-{it}.json" for it in SPLITS),
)
_LATER_OPTIONS = ("spoil", "more_decks", "val")
_USUAL_MOST = {"flat": 4, "table": 12, "fan": 9}
_JPEG_QUALITY = 95


@dataclass(frozen=True)
class Recipe:
    """All that decides a set's images. Image number n depends on this and on n alone.

    `deck` is a learnt deck or a folder, by default the built-in deck of `family`. Without a
    `layout`, those that suit the number of `cards` take turns. So do the ways to `spoil`, and the
    `more_decks`. The share `val` of the images is for validation.
    """

    seed: int = 0
    family: Family = Family.SPANISH
    deck: str | None = None
    layout: str | None = None
    cards: int | None = None
    size: tuple[int, int] | None = None
    backgrounds: str | None = None
    spoil: tuple[str, ...] = ()
    more_decks: tuple[str, ...] = ()
    val: float = 0.0

    def check(self) -> None:
        """Raise `Refusal` if no image can be made."""
        most = min(sum(not card.is_joker for card in deck.faces) for deck in self._decks())
        most = min(most, MOST_IN_A_FAN) if self.layout == "fan" else most
        if self.cards is not None and not 1 <= self.cards <= most:
            message = N_("this deck and layout take 1 to {most} cards", most=most)
            raise Refusal(Cause.CARD_COUNT, message)
        if self.backgrounds is not None and not _backgrounds(self.backgrounds):
            message = N_("{path}: no images in this folder", path=self.backgrounds)
            raise Refusal(Cause.BAD_INPUT, message)

    def scene(self, index: int) -> Scene:
        suitable = [name for name, most in _USUAL_MOST.items() if (self.cards or 0) <= most]
        layouts = [self.layout] if self.layout else suitable or ["spread"]
        layout = layouts[index % len(layouts)]
        # After both have come round, the spoils skip one, so that each meets every layout.
        turns = math.lcm(len(layouts), len(self.spoil) or 1)
        crowded = not suitable or (layout == "spread" and self.cards is None)
        return make_scene(
            self.deck_of(index, len(layouts)),
            self.seed,
            index,
            layout=layout,
            cards=self.cards,
            size=self.size or ((4000, 3000) if crowded else (1280, 960)),
            backgrounds=self.photos(),
            spoil=self.spoil[(index + index // turns) % len(self.spoil)] if self.spoil else None,
        )

    def deck_of(self, index: int, layouts: int) -> Deck:
        """The decks skip too, and less often than the spoils, so that each meets them all."""
        decks = self._decks()
        turns = math.lcm(layouts, len(decks)) * (len(self.spoil) or 1)
        return decks[(index + index // turns) % len(decks)]

    def split_of(self, index: int) -> str:
        """``train`` or ``val``, or nothing if the set is not split.

        One image of every 1 / `val` is for validation: any of them, as layouts come round too.
        """
        if not self.val:
            return ""
        share = Fraction(self.val).limit_denominator(10**6)
        run = math.floor(index * share)
        first, after = math.ceil(run / share), math.ceil((run + 1) / share)
        return SPLITS[index == random.Random(f"{self.seed} {run}").randrange(first, after)]

    def classes(self) -> list[str]:
        """The cards of each family. With several, a name starts with its family: 7c is in two."""
        families = [it for it in Family if any(deck.family == it for deck in self._decks())]
        return [self.class_of(it, code) for it in families for code in yolo.class_names(it)]

    def class_of(self, family: Family, code: str) -> str:
        mixed = len({deck.family for deck in self._decks()}) > 1
        return f"{family.value}-{code}" if mixed else code

    def photos(self) -> list[Path]:
        return _backgrounds(self.backgrounds) if self.backgrounds else []

    def stated(self) -> dict[str, Any]:
        """As JSON. An option that earlier sets did not have is left out unless it is used."""
        stated = {key: it for key, it in asdict(self).items() if it or key not in _LATER_OPTIONS}
        return dict(json.loads(json.dumps(stated)))

    def _decks(self) -> list[Deck]:
        first = builtin_deck(self.family) if self.deck is None else deck_named(self.deck)
        return [first, *map(deck_named, self.more_decks)]


@dataclass(frozen=True)
class Entry:
    """One image's part of the COCO file."""

    image: dict[str, Any]
    annotations: list[dict[str, Any]]


def write_image(recipe: Recipe, folder: Path, index: int) -> Entry:
    """Write image number `index` and its YOLO labels. Any process may do so, in any order."""
    scene = recipe.scene(index)
    height, width = scene.image.shape[:2]
    stem = PurePosixPath(recipe.split_of(index), f"{index:06d}")
    name, classes = f"images/{stem}.jpg", recipe.classes()
    annotations = [
        _annotation(
            card,
            index,
            number,
            classes.index(recipe.class_of(card.card.family, str(card.card))),
            (width, height),
        )
        for number, card in enumerate(scene.cards)
    ]
    boxes = [(entry["category_id"] - 1, entry["bbox"]) for entry in annotations]
    _encoded, data = cv2.imencode(".jpg", scene.image, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])
    yolo_labels = yolo.format_boxes(boxes, (width, height)).encode()
    write_atomically(folder / "labels" / f"{stem}.txt", yolo_labels)
    write_atomically(folder / name, data.tobytes())
    return Entry({"id": index, "file_name": name, "width": width, "height": height}, annotations)


class DataSet:
    """A set's folder. It may hold other parts of the same set; anything else is left alone."""

    def __init__(self, recipe: Recipe, folder: Path) -> None:
        recipe.check()
        self.folder = folder
        self._recipe, self._classes = recipe, recipe.classes()
        self._info = {
            "description": "Scenes made by handscan synth",
            "format_version": FORMAT_VERSION,
            "recipe": recipe.stated(),
        }
        self._entries = self._earlier_parts()

    def add(self, entries: Iterable[Entry]) -> None:
        """Take the results of `write_image`. If they stop early, those so far are kept."""
        self._save()
        try:
            for entry in entries:
                early = self._info["format_version"] == _WHOLE_OUTLINES
                self._entries[entry.image["id"]] = _with_whole_outlines(entry) if early else entry
        finally:
            self._save()

    def _earlier_parts(self) -> dict[int, Entry]:
        try:
            coco = json.loads((self.folder / COCO_FILE).read_bytes())
            if coco["info"] in (self._info, self._info | {"format_version": _WHOLE_OUTLINES}):
                entries = {image["id"]: Entry(image, []) for image in coco["images"]}
                for annotation in coco["annotations"]:
                    entries[annotation["image_id"]].annotations.append(annotation)
                self._info = coco["info"]
                return entries
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            pass
        check_unused(self.folder)
        return {}

    def _save(self) -> None:
        entries = [self._entries[index] for index in sorted(self._entries)]
        self._write_coco(COCO_FILE, entries)
        for split in SPLITS if self._recipe.val else ():
            part = [it for it in entries if self._recipe.split_of(it.image["id"]) == split]
            self._write_coco(f"coco-{split}.json", part)
        yolo.write_classes(self.folder, self._classes, split=bool(self._recipe.val))
        write_labels(self.folder, map(self._row, entries))

    def _write_coco(self, name: str, entries: list[Entry]) -> None:
        coco = {
            "info": self._info,
            "licenses": [],
            "categories": [
                {"id": number, "name": name, "supercategory": "card"}
                for number, name in enumerate(self._classes, 1)
            ],
            "images": [entry.image for entry in entries],
            "annotations": [annotation for entry in entries for annotation in entry.annotations],
        }
        write_atomically(self.folder / name, json.dumps(coco).encode())

    def _row(self, entry: Entry) -> tuple[str, list[str]]:
        names = [self._classes[note["category_id"] - 1] for note in entry.annotations]
        return entry.image["file_name"], [name.rpartition("-")[2] for name in names]


def check_unused(folder: Path) -> None:
    """Raise `Refusal` if a set would overwrite anything in the folder."""
    if any((folder / name).exists() for name in _OWN_NAMES):
        message = N_(
            "{path} already holds other images or labels; choose a new folder", path=folder
        )
        raise Refusal(Cause.BAD_INPUT, message)


def _annotation(
    card: SceneCard, index: int, number: int, category: int, size: tuple[int, int]
) -> dict[str, Any]:
    left, top, right, bottom = card.box
    outline = np.clip(card.outline.astype(float), 0, size)
    return {
        "id": index * 1000 + number + 1,
        "image_id": index,
        "category_id": category + 1,
        "bbox": [left, top, right - left, bottom - top],
        "segmentation": [part.ravel().tolist() for part in card.parts],
        "area": sum(map(_area, card.parts)),
        "iscrowd": 0,
        "visible": round(card.visible, 3),
        "outline": outline.round(1).ravel().tolist(),
    }


def _with_whole_outlines(entry: Entry) -> Entry:
    annotations = [dict(it) for it in entry.annotations]
    for annotation in annotations:
        outline = annotation.pop("outline")
        annotation |= {"segmentation": [outline], "area": _area(outline)}
    return Entry(entry.image, annotations)


def _area(polygon: ArrayLike) -> int:
    return round(cv2.contourArea(np.asarray(polygon, np.float32).reshape(-1, 2)))


@cache
def deck_named(name: str) -> Deck:
    """A learnt deck or a folder; or else, by its family's name, a built-in deck."""
    try:
        return find_deck(name)
    except ValueError:
        if name not in tuple(Family):
            raise
    return builtin_deck(Family(name))


@cache
def _backgrounds(folder: str) -> list[Path]:
    return find_images(Path(folder))
