"""The folder of a data set, as ``synth`` and ``label`` both write it."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from handscan.datasets import yolo
from handscan.datasets.coco import COCO_FILE, Entry, Json, write_coco
from handscan.datasets.files import write_atomically
from handscan.datasets.outputs import not_ours
from handscan.datasets.sheets import LABELS_FILE
from handscan.scoring.errors import Cause, Refusal
from handscan.scoring.messages import Messages

N_ = Messages("decks")

FILMS_FILE = "films.json"
SPLITS = ("train", "val")
USUAL_VAL = 0.2
"""The share of the images that YOLO's lists hold out, where the set is not split into folders."""

_LABEL_FILES = (
    LABELS_FILE,
    COCO_FILE,
    FILMS_FILE,
    "data.yaml",
    "classes.txt",
    *(f"coco-{split}.json" for split in SPLITS),
    *(f"{split}.txt" for split in SPLITS),
)
_FOLDERS = ("images", "labels", "films")


def check_unused(folder: Path, force: bool = False, more: Sequence[str] = ()) -> None:
    """Raise `Refusal` if a new set would overwrite anything in the folder, or these `more` names.

    With `force` the labels there are deleted instead, and any images or films that ``synth`` made.
    """
    if force:
        for name in _made_by_synth(folder):
            (folder / name).unlink(missing_ok=True)
            (folder / boxes_file(name)).unlink(missing_ok=True)
        for name in _LABEL_FILES:
            (folder / name).unlink(missing_ok=True)
    elif any((folder / name).exists() for name in (*_LABEL_FILES, *_FOLDERS, *more)):
        message = N_(
            "{path} already holds other images or labels; choose a new folder, or add --force",
            path=folder,
        )
        raise Refusal(Cause.BAD_INPUT, message)


def check_lists(folder: Path, splits: Mapping[str, str]) -> None:
    """Raise `Refusal` if ``train.txt`` or ``val.txt`` is a user's own split of the images.

    `splits` has the split of each image that the set holds, by its file's name.
    """
    for split in SPLITS:
        path = folder / f"{split}.txt"
        lines = path.read_text("utf-8", "replace").splitlines() if path.exists() else []
        if any(
            not line.startswith("./images/") or splits.get(line[2:], split) != split
            for line in lines
        ):
            raise not_ours(path)


def boxes_file(image_name: str) -> PurePosixPath:
    """Where YOLO looks for the boxes of ``images/NAME.jpg``."""
    return PurePosixPath("labels", *PurePosixPath(image_name).with_suffix(".txt").parts[1:])


def write_boxes(folder: Path, entry: Entry) -> None:
    """Write one image's YOLO labels."""
    boxes = [(card["category_id"] - 1, card["bbox"]) for card in entry.annotations]
    text = yolo.format_boxes(boxes, (entry.image["width"], entry.image["height"]))
    write_atomically(folder / boxes_file(entry.image["file_name"]), text.encode())


def write_index(
    folder: Path,
    info: Json,
    classes: Sequence[str],
    entries: Sequence[Entry],
    split_of: Callable[[Entry], str],
    in_folders: bool,
) -> None:
    """Write COCO's files and YOLO's description. `in_folders` is whether each split has its own."""
    write_coco(folder / COCO_FILE, info, classes, entries)
    for split in SPLITS:
        part = [entry for entry in entries if split_of(entry) == split]
        if in_folders:
            write_coco(folder / f"coco-{split}.json", info, classes, part)
        else:
            listing = "".join(f"./{entry.image['file_name']}\n" for entry in part)
            write_atomically(folder / f"{split}.txt", listing.encode())
    yolo.write_classes(folder, classes, in_folders)


def _made_by_synth(folder: Path) -> list[str]:
    names: list[str] = []
    for listing, kind in ((COCO_FILE, "images"), (FILMS_FILE, "films")):
        with suppress(OSError, ValueError, LookupError, TypeError):
            stored = json.loads((folder / listing).read_bytes())
            if "recipe" in stored["info"]:
                listed = {entry["file_name"] for entry in stored[kind]}
                there = (path.relative_to(folder).as_posix() for path in (folder / kind).rglob("*"))
                names += listed.intersection(there)
    return names
