"""A labelled data set on disk: images, ``labels.csv``, YOLO labels and COCO labels."""

from __future__ import annotations

import json
import math
import random
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

import cv2

from handscan.datasets import yolo
from handscan.datasets.builtin import builtin_deck
from handscan.datasets.coco import COCO_FILE, Entry, area, entries_of, polygon, shape
from handscan.datasets.decks import Deck
from handscan.datasets.files import find_images, write_atomically
from handscan.datasets.learnt import find_deck
from handscan.datasets.outputs import not_ours
from handscan.datasets.sets import (
    SPLITS,
    USUAL_VAL,
    check_lists,
    check_unused,
    write_boxes,
    write_index,
)
from handscan.datasets.sheets import LABELS_FILE, Sheet, update_labels, write_labels
from handscan.scoring.cards import Family
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Messages
from handscan.synth.melds import SHORTEST
from handscan.synth.scenes import MOST_IN_A_FAN, Scene, make_scene

N_ = Messages("decks")

FORMAT_VERSION = 2
_WHOLE_OUTLINES = 1
"""The version whose masks are whole cards. A set that was begun in it stays in it."""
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
        least = SHORTEST if self.layout == "melds" else 1
        if self.layout == "fan":
            most = min(most, MOST_IN_A_FAN)
        elif self.layout == "melds" and "heap" not in self.spoil:
            most += most // 2  # the last cards of two packs seldom make runs
        if self.cards is not None and not least <= self.cards <= most:
            message = N_(
                "this deck and layout take {least} to {most} cards", least=least, most=most
            )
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
        crowded = not suitable or (layout in ("spread", "melds") and self.cards is None)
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
        """``train`` or ``val``.

        One image of every 1 / `val` is for validation: any of them, as layouts come round too.
        """
        share = Fraction(self.val or USUAL_VAL).limit_denominator(10**6)
        run = math.floor(index * share)
        first, after = math.ceil(run / share), math.ceil((run + 1) / share)
        return SPLITS[index == random.Random(f"{self.seed} {run}").randrange(first, after)]

    def families(self) -> list[Family]:
        return [family for family in Family if family in {deck.family for deck in self._decks()}]

    def photos(self) -> list[Path]:
        return _backgrounds(self.backgrounds) if self.backgrounds else []

    def stated(self) -> dict[str, Any]:
        """As JSON. An option that earlier sets did not have is left out unless it is used."""
        stated = {key: it for key, it in asdict(self).items() if it or key not in _LATER_OPTIONS}
        return dict(json.loads(json.dumps(stated)))

    def _decks(self) -> list[Deck]:
        first = builtin_deck(self.family) if self.deck is None else _deck(self.deck)
        return [first, *map(_deck, self.more_decks)]


def write_image(recipe: Recipe, folder: Path, index: int, force: bool = False) -> Entry:
    """Write image number `index` and its YOLO labels. Any process may do so, in any order.

    An image that is there already is the same one, or else the user's: only `force` replaces it.
    """
    scene, families = recipe.scene(index), recipe.families()
    size = width, height = scene.image.shape[1], scene.image.shape[0]
    name = PurePosixPath("images", recipe.split_of(index) if recipe.val else "", f"{index:06d}.jpg")
    image = {"id": index, "file_name": str(name), "width": width, "height": height}
    cards = [
        (yolo.class_number(card.card, families), shape(card, card.outline, size))
        for card in scene.cards
    ]
    if recipe.layout == "melds":
        backs = [polygon(outline, size) for outline in scene.backs]
        image |= {"groups": [list(map(int, group)) for group in scene.groups], "backs": backs}
    entry = Entry.of(image, cards)
    _encoded, data = cv2.imencode(".jpg", scene.image, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])
    path = folder / name
    if not force and path.exists() and path.read_bytes() != data.tobytes():
        raise not_ours(path)
    write_boxes(folder, entry)
    write_atomically(path, data.tobytes())
    return entry


class DataSet:
    """A set's folder. It may hold other parts of the same set; anything else is left alone."""

    def __init__(self, recipe: Recipe, folder: Path, force: bool = False) -> None:
        recipe.check()
        self.folder = folder
        self._recipe, self._classes = recipe, yolo.set_classes(recipe.families())
        self._info = {
            "description": "Scenes made by handscan synth",
            "format_version": FORMAT_VERSION,
            "recipe": recipe.stated(),
        }
        self._entries = self._earlier_parts(force)
        if not (force or recipe.val):
            images = (entry.image for entry in self._entries.values())
            check_lists(
                folder, {image["file_name"]: recipe.split_of(image["id"]) for image in images}
            )
        labels = folder / LABELS_FILE
        self._edited = labels.exists() and Sheet.load(labels) != Sheet.of(self._rows(self._entries))
        self._added: dict[int, Entry] = {}

    def add(self, entries: Iterable[Entry]) -> None:
        """Take the results of `write_image`. If they stop early, those so far are kept."""
        self._save()
        try:
            for entry in entries:
                early = self._info["format_version"] == _WHOLE_OUTLINES
                self._added[entry.image["id"]] = _with_whole_outlines(entry) if early else entry
        finally:
            self._save()

    def _earlier_parts(self, force: bool) -> dict[int, Entry]:
        with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
            coco = json.loads((self.folder / COCO_FILE).read_bytes())
            if coco["info"] in (self._info, self._info | {"format_version": _WHOLE_OUTLINES}):
                entries, self._info = entries_of(coco), coco["info"]
                return entries
        check_unused(self.folder, force)
        return {}

    def _save(self) -> None:
        entries = self._entries | self._added
        write_index(
            self.folder,
            self._info,
            self._classes,
            [entries[index] for index in sorted(entries)],
            lambda entry: self._recipe.split_of(entry.image["id"]),
            in_folders=bool(self._recipe.val),
        )
        if self._edited:
            update_labels(self.folder, dict(self._rows(self._added)))
        else:
            write_labels(self.folder, self._rows(entries))

    def _rows(self, entries: dict[int, Entry]) -> Iterator[tuple[str, list[str]]]:
        for _index, entry in sorted(entries.items()):
            names = [self._classes[card["category_id"] - 1] for card in entry.annotations]
            yield entry.image["file_name"], [name.rpartition("-")[2] for name in names]


def _with_whole_outlines(entry: Entry) -> Entry:
    annotations = [dict(annotation) for annotation in entry.annotations]
    for annotation in annotations:
        outline = annotation.pop("outline")
        annotation |= {"segmentation": [outline], "area": area(outline)}
    return Entry(entry.image, annotations)


_deck = cache(find_deck)


@cache
def _backgrounds(folder: str) -> list[Path]:
    return find_images(Path(folder))
