"""A labelled data set on disk: images, ``labels.csv``, YOLO labels and COCO labels."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from handscan.datasets import yolo
from handscan.datasets.builtin import builtin_deck
from handscan.datasets.decks import Deck
from handscan.datasets.files import find_images, write_atomically
from handscan.datasets.labels import LABELS_FILE, write_labels
from handscan.datasets.learnt import find_deck
from handscan.scoring.cards import Card, Family, full_deck
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.families import FAMILIES
from handscan.scoring.messages import Messages
from handscan.synth.scenes import MOST_IN_A_FAN, Scene, SceneCard, make_scene

N_ = Messages("scan")

FORMAT_VERSION = 1
COCO_FILE = "coco.json"
_OWN_NAMES = ("images", "labels", LABELS_FILE, COCO_FILE, "data.yaml", "classes.txt")
_USUAL_MOST = {"flat": 4, "table": 12, "fan": 9}
_JPEG_QUALITY = 95


@dataclass(frozen=True)
class Recipe:
    """All that decides a set's images. Image number n depends on this and on n alone.

    `deck` is a learnt deck or a folder, by default the built-in deck of `family`. Without a
    `layout`, those that suit the number of `cards` take turns. So do the ways to `spoil`.
    """

    seed: int = 0
    family: Family = Family.SPANISH
    deck: str | None = None
    layout: str | None = None
    cards: int | None = None
    size: tuple[int, int] | None = None
    backgrounds: str | None = None
    spoil: tuple[str, ...] = ()

    def check(self) -> None:
        """Raise `Refusal` if no image can be made."""
        most = sum(not card.is_joker for card in _deck(self.deck, self.family).faces)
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
            _deck(self.deck, self.family),
            self.seed,
            index,
            layout=layout,
            cards=self.cards,
            size=self.size or ((4000, 3000) if crowded else (1280, 960)),
            backgrounds=_backgrounds(self.backgrounds) if self.backgrounds else (),
            spoil=self.spoil[(index + index // turns) % len(self.spoil)] if self.spoil else None,
        )


@dataclass(frozen=True)
class Entry:
    """One image's part of the COCO file."""

    image: dict[str, Any]
    annotations: list[dict[str, Any]]


def write_image(recipe: Recipe, folder: Path, index: int) -> Entry:
    """Write image number `index` and its YOLO labels. Any process may do so, in any order."""
    scene = recipe.scene(index)
    height, width = scene.image.shape[:2]
    name = f"images/{index:06d}.jpg"
    classes = _classes(recipe.family)
    annotations = [
        _annotation(card, index, number, classes.index(str(card.card)), (width, height))
        for number, card in enumerate(scene.cards)
    ]
    boxes = [(entry["category_id"] - 1, entry["bbox"]) for entry in annotations]
    _encoded, data = cv2.imencode(".jpg", scene.image, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])
    yolo_labels = yolo.format_boxes(boxes, (width, height)).encode()
    write_atomically(folder / "labels" / f"{index:06d}.txt", yolo_labels)
    write_atomically(folder / name, data.tobytes())
    return Entry({"id": index, "file_name": name, "width": width, "height": height}, annotations)


class DataSet:
    """A set's folder. It may hold other parts of the same set; anything else is left alone."""

    def __init__(self, recipe: Recipe, folder: Path) -> None:
        recipe.check()
        self.folder = folder
        self._classes = _classes(recipe.family)
        stated = {key: it for key, it in asdict(recipe).items() if key != "spoil" or it}
        self._info = {
            "description": "Scenes made by handscan synth",
            "format_version": FORMAT_VERSION,
            "recipe": json.loads(json.dumps(stated)),
        }
        self._entries = self._earlier_parts()

    def add(self, entries: Iterable[Entry]) -> None:
        """Take the results of `write_image`. If they stop early, those so far are kept."""
        self._save()
        try:
            for entry in entries:
                self._entries[entry.image["id"]] = entry
        finally:
            self._save()

    def _earlier_parts(self) -> dict[int, Entry]:
        if not any((self.folder / name).exists() for name in _OWN_NAMES):
            return {}
        try:
            coco = json.loads((self.folder / COCO_FILE).read_bytes())
            if coco["info"] == self._info:
                entries = {image["id"]: Entry(image, []) for image in coco["images"]}
                for annotation in coco["annotations"]:
                    entries[annotation["image_id"]].annotations.append(annotation)
                return entries
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            pass
        message = N_(
            "{path} already holds other images or labels; choose a new folder", path=self.folder
        )
        raise Refusal(Cause.BAD_INPUT, message)

    def _save(self) -> None:
        entries = [self._entries[index] for index in sorted(self._entries)]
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
        write_atomically(self.folder / COCO_FILE, json.dumps(coco).encode())
        yolo.write_classes(self.folder, self._classes)
        write_labels(self.folder, map(self._row, entries))

    def _row(self, entry: Entry) -> tuple[str, list[str]]:
        cards = [self._classes[note["category_id"] - 1] for note in entry.annotations]
        return entry.image["file_name"], cards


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
        "segmentation": [outline.round(1).ravel().tolist()],
        "area": round(cv2.contourArea(outline.astype(np.float32))),
        "iscrowd": 0,
        "visible": round(card.visible, 3),
    }


def _classes(family: Family) -> list[str]:
    jokers = (Card.joker(family),) if FAMILIES[family].has_joker else ()
    return [str(card) for card in full_deck(family) + jokers]


@cache
def _deck(name: str | None, family: Family) -> Deck:
    return builtin_deck(family) if name is None else find_deck(name)


@cache
def _backgrounds(folder: str) -> list[Path]:
    return find_images(Path(folder))
