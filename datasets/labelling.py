"""A data set made from scans of photos: the sure ones labelled, the others kept for a person.

``progress.jsonl`` gains a line as each photo is read or settled, so that a run may end at any
moment. The labels and lists are brought up to date from it.
"""

from __future__ import annotations

import itertools
import json
import math
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path, PurePosixPath

from handscan.datasets import yolo
from handscan.datasets.coco import Entry
from handscan.datasets.files import errors_naming, folded, portable_name, write_atomically
from handscan.datasets.labelled import LabelError
from handscan.datasets.scanned import UNBOXED_FOLDER, UNSURE_FOLDER, ScannedPhoto
from handscan.datasets.sets import (
    SPLITS,
    USUAL_VAL,
    boxes_file,
    check_lists,
    check_unused,
    write_boxes,
    write_index,
)
from handscan.datasets.sheets import LABELS_FILE, Sheet, typed_codes, update_labels
from handscan.scoring.cards import Family
from handscan.scoring.errors import Refusal
from handscan.scoring.messages import Messages

N_ = Messages("decks")

FORMAT_VERSION = 1
PROGRESS_FILE, UNSURE_FILE, SHEETS_FOLDER = "progress.jsonl", "unsure.csv", "sheets"
OWN_FOLDERS = ("images", UNSURE_FOLDER, UNBOXED_FOLDER, SHEETS_FOLDER)

_UNSURE_HEADINGS = ("file", "cards", "guess", "confidence", "advice")
_AS_GUESSED = ("ok", "sí", "si", "sim", "yes")
_NO_CARDS = ("none", "ninguna", "nenhuma")
_LONGEST_STEM = 50  # letters, of up to four bytes each


class PhotoSet:
    """The set in `folder`, which is begun if need be. Raises `LabelError` and `Refusal`.

    The share `val` is kept in a folder of its own. `family` is that of ambiguous typed cards.
    """

    def __init__(
        self, folder: Path, val: float | None, family: Family | None, force: bool = False
    ) -> None:
        self.folder, self._family = folder, family
        self._photos: dict[str, ScannedPhoto] = {}
        self._families: list[Family] = []  # in the order of their coming, so class numbers last
        self._changed: set[str] = set()
        self._stems: set[str] = set()
        self._splits: dict[str, str] = {}
        self._scans: Counter[bool] = Counter()
        if not (folder / PROGRESS_FILE).exists():
            check_unused(folder, force, (*OWN_FOLDERS, UNSURE_FILE))
            head = json.dumps({"format_version": FORMAT_VERSION, "val": val or 0})
            write_atomically(folder / PROGRESS_FILE, f"{head}\n".encode())
        self._val = self._read_progress()
        if val is not None and val != self._val:
            raise LabelError(N_("{path} was begun with another --val; leave it out", path=folder))
        self._by_source = {
            (photo.source, photo.digest): photo.name for photo in self._photos.values()
        }
        if not (force or self._val):
            check_lists(
                folder, {self._place(photo): photo.split for photo in self._photos.values()}
            )
        self._settle()

    def photos(self) -> list[ScannedPhoto]:
        """All but those whose picture has been deleted from the set."""
        return [photo for photo in self._photos.values() if self.path_of(photo).exists()]

    def find(self, source: str, digest: str) -> ScannedPhoto | None:
        """The scan of a file of that name and content, if the set has its picture."""
        photo = self._photos.get(self._by_source.get((source, digest), ""))
        return photo if photo and self.path_of(photo).exists() else None

    def path_of(self, photo: ScannedPhoto) -> Path:
        return self.folder / self._place(photo)

    def add(self, photo: ScannedPhoto, picture: Path) -> ScannedPhoto:
        """Take a new scan, and move its `picture`, whose suffix is kept, into the set."""
        if earlier := self._photos.get(self._by_source.get((photo.source, photo.digest), "")):
            photo = replace(photo, number=earlier.number, name=earlier.name, split=earlier.split)
        else:
            photo = replace(photo, number=len(self._photos), split=self._split_for(photo))
            photo = replace(photo, name=self._free_name(photo, picture.suffix))
            self._by_source[photo.source, photo.digest] = photo.name
        self._record(photo)
        self._put_in_place(photo)
        self.path_of(photo).parent.mkdir(parents=True, exist_ok=True)
        picture.replace(self.path_of(photo))
        return photo

    def save(self) -> None:
        """Bring the labels and the list of unsure photos up to date."""
        self._settle()  # someone may have typed meanwhile
        photos, entries, splits = self.photos(), [], {}
        rows: dict[str, list[str] | None] = dict.fromkeys(
            place for photo in self._photos.values() for place in self._places(photo)
        )
        for photo in photos:
            rows[self._place(photo)] = photo.labels
            if entry := self._entry(photo):
                entries.append(entry)
                splits[photo.number] = photo.split
                if not (self.folder / boxes_file(self._place(photo))).exists():
                    write_boxes(self.folder, entry)
        info = {"description": "Photos labelled by handscan label", "format_version": 2}
        write_index(
            self.folder,
            info,
            yolo.set_classes(self._families),
            entries,
            lambda entry: splits[entry.image["id"]],
            in_folders=bool(self._val),
        )
        update_labels(self.folder, rows)
        self._list_unsure([photo for photo in photos if photo.labels is None])

    def _read_progress(self) -> float:
        """Returns the share for validation."""
        path = self.folder / PROGRESS_FILE
        whole, _end, cut_short = path.read_bytes().rpartition(b"\n")
        try:
            head, *lines = map(json.loads, whole.split(b"\n"))
            if head["format_version"] > FORMAT_VERSION:
                raise LabelError(N_("{path} needs a newer handscan", path=path))
            self._val = float(head["val"])
            for line in lines:
                self._note(ScannedPhoto(**line))
        except LabelError:
            raise
        except (ValueError, LookupError, TypeError):
            raise LabelError(N_("{path} is damaged; choose a new folder", path=path)) from None
        if cut_short:
            write_atomically(path, whole + b"\n")
        return self._val

    def _note(self, photo: ScannedPhoto) -> None:
        if portable_name(photo.name) != photo.name or photo.split not in SPLITS:
            raise ValueError(f"{photo.name!r} would lie outside the set")
        self._scans[photo.labels is None] += photo.name not in self._photos
        self._photos[photo.name] = photo
        self._stems.add(folded(Path(photo.name).stem))
        self._splits[photo.digest] = photo.split
        if photo.labels and photo.family and photo.family not in self._families:
            self._families.append(Family(photo.family))

    def _record(self, photo: ScannedPhoto) -> None:
        """Its boxes go first, to be written anew. Otherwise a person's changes to them stay."""
        (self.folder / boxes_file(self._places(photo)[0])).unlink(missing_ok=True)
        path = self.folder / PROGRESS_FILE
        with errors_naming(path), path.open("ab") as progress:
            progress.write(f"{json.dumps(asdict(photo))}\n".encode())
        self._note(photo)
        self._changed.add(photo.name)

    def _places(self, photo: ScannedPhoto) -> tuple[str, str, str]:
        """Where it lies with boxes, with labels alone, and with neither.

        YOLO would take a picture under ``images`` that lacks boxes for an empty table.
        """
        images = f"images/{photo.split}" if self._val else "images"
        name = photo.name
        return f"{images}/{name}", f"{UNBOXED_FOLDER}/{name}", f"{UNSURE_FOLDER}/{name}"

    def _place(self, photo: ScannedPhoto) -> str:
        boxed, unboxed, unsure = self._places(photo)
        return unsure if photo.labels is None else unboxed if photo.boxed() is None else boxed

    def _put_in_place(self, photo: ScannedPhoto) -> None:
        target = self.path_of(photo)
        for path in (self.folder / place for place in self._places(photo)):
            if not target.exists() and path.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                path.replace(target)

    def _free_name(self, photo: ScannedPhoto, suffix: str) -> str:
        """Subfolders become part of the name. A stem is used once, since boxes go by the stem."""
        parts = PurePosixPath(photo.source).with_suffix("").parts
        wanted = portable_name("-".join(parts)[-_LONGEST_STEM:]) or "photo"
        for stem in itertools.chain([wanted], (f"{wanted}-{n}" for n in itertools.count(2))):
            places = self._places(replace(photo, name=stem + suffix))
            paths = (self.folder / place for place in (*places, boxes_file(places[0])))
            if folded(stem) not in self._stems and not any(map(Path.exists, paths)):
                break
        return stem + suffix

    def _split_for(self, photo: ScannedPhoto) -> str:
        """Evenly among the sure photos and among the others. Copies of a photo stay together."""
        share, count = self._val or USUAL_VAL, self._scans[photo.labels is None]
        held_out = math.floor((count + 1) * share + 0.5) > math.floor(count * share + 0.5)
        return self._splits.get(photo.digest, SPLITS[held_out])

    def _entry(self, photo: ScannedPhoto) -> Entry | None:
        if (cards := photo.boxed()) is None:
            return None
        width, height = photo.size
        image = {"id": photo.number, "file_name": self._place(photo)}
        classed = [(yolo.class_number(card, self._families), shape) for card, shape in cards]
        return Entry.of(image | {"width": width, "height": height}, classed)

    def _settle(self) -> None:
        """Take the cards that a person has typed in ``unsure.csv``, or changed in the labels."""
        typed = [*self._typed(UNSURE_FILE), *self._typed(LABELS_FILE)]
        for photo in typed:
            self._record(photo)
        for photo in self._photos.values():
            self._put_in_place(photo)

    def _typed(self, name: str) -> list[ScannedPhoto]:
        path, settled = self.folder / name, []
        sheet = Sheet.load(path) if path.exists() else Sheet()
        by_place = {folded(self._place(photo)): photo for photo in self._photos.values()}
        for line, row in sheet.body():
            photo, text = by_place.get(folded(sheet.name_in(row))), sheet.cards_in(row).strip()
            if photo is None or (photo.labels is None and not text):
                continue
            if text == " ".join(photo.labels or ()):
                continue
            agreed, cards = text.casefold() in _AS_GUESSED, text
            if agreed and len(photo.guess) < len(photo.marks):
                raise LabelError.at(path, line, N_("the guess lacks a card; type all the cards"))
            if agreed or text.casefold() in _NO_CARDS:
                cards = " ".join(photo.guess) if agreed else ""
            try:
                family = Family(photo.family) if photo.family else self._family
                labels = list(typed_codes(cards, family))
            except Refusal as refusal:
                raise LabelError.at(path, line, refusal.message) from None
            if photo.labels is None or sorted(labels) != sorted(photo.labels):
                settled.append(photo.settled(labels, self._family))
        return settled

    def _list_unsure(self, photos: list[ScannedPhoto]) -> None:
        """A row that is there stays as the person left it, unless its photo was read again."""
        path = self.folder / UNSURE_FILE
        sheet = Sheet.load(path) if path.exists() else Sheet([list(_UNSURE_HEADINGS)])
        unlisted = {folded(self._place(photo)): photo for photo in photos}
        ours = {folded(self._places(photo)[2]) for photo in self._photos.values()}
        for _line, row in sheet.body():
            place = folded(sheet.name_in(row))
            if place in unlisted and unlisted[place].name not in self._changed:
                del unlisted[place]
            elif place in ours:
                sheet.rows.remove(row)
        for photo in unlisted.values():
            guess = " ".join(mark["card"] or "?" for mark in photo.marks)
            said = (guess, f"{photo.confidence:.0%}", " ".join(photo.advice))
            cells = dict(zip(_UNSURE_HEADINGS[2:], said, strict=True))
            sheet.rows.append([cells.get(heading, "") for heading in sheet.headings()])
            sheet.set_cards(sheet.rows[-1], self._place(photo), ())
        sheet.save(path)
        self._changed.clear()
