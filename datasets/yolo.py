"""YOLO labels: one text file per image, and a list of class names."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from handscan.datasets.files import find_images, write_atomically
from handscan.datasets.labelled import LabelError, LabelledPhoto, class_cards, not_a_card, read_text
from handscan.scoring.cards import FAMILIES, Card, Family, full_deck
from handscan.scoring.messages import Messages

N_ = Messages("decks")

_NAME_FILES = ("data.y*ml", "*.y*ml", "classes.txt", "*.names", "labels/classes.txt")


def class_names(family: Family) -> list[str]:
    """A family's cards, in the order of their class numbers."""
    jokers = (Card.joker(family),) if FAMILIES[family].has_joker else ()
    return [str(card) for card in full_deck(family) + jokers]


def set_classes(families: Sequence[Family]) -> list[str]:
    """The classes of a set. With several families, a name starts with its own: 7c is in two."""
    prefixes = [f"{family.value}-" if len(families) > 1 else "" for family in families]
    named = zip(prefixes, map(class_names, families), strict=True)
    return [prefix + code for prefix, codes in named for code in codes]


def class_number(card: Card, families: Sequence[Family]) -> int:
    """Its place in `set_classes`, which stays the same if a family is added."""
    earlier = set_classes(families[: families.index(card.family)])
    return len(earlier) + class_names(card.family).index(str(card))


def write_classes(folder: Path, names: Sequence[str], in_folders: bool) -> None:
    """Write ``data.yaml`` and ``classes.txt``, unless they are there for the same `names`.

    The splits are folders of ``images``, or else the lists ``train.txt`` and ``val.txt``.
    """
    places = ("images/train", "images/val") if in_folders else ("train.txt", "val.txt")
    splits = "train: {}\nval: {}\n".format(*places)
    text = f"{splits}nc: {len(names)}\nnames: {json.dumps(names)}\n".encode()
    description, listing = folder / "data.yaml", folder / "classes.txt"
    if (
        description.exists()
        and listing.exists()
        and listing.read_bytes().count(b"\n") == len(names)
    ):
        # People add their own settings. Early sets name the same images for both splits.
        text = description.read_bytes().replace(b"train: images\nval: images\n", splits.encode())
    write_atomically(description, text)
    write_atomically(listing, "".join(f"{name}\n" for name in names).encode())


def format_boxes(boxes: Iterable[tuple[int, Sequence[float]]], size: tuple[int, int]) -> str:
    """One image's label file, from pairs of a class and a box (x, y, width, height) in pixels."""
    across, down = size
    return "".join(
        f"{number} {(x + w / 2) / across:.6f} {(y + h / 2) / down:.6f} "
        f"{w / across:.6f} {h / down:.6f}\n"
        for number, (x, y, w, h) in boxes
    )


def read_yolo(folder: Path, family: Family | None = None) -> list[LabelledPhoto]:
    """Every image in the folder with its cards, or nothing if none has a label file.

    An image without a label file has no cards. A card counts once however many boxes it has,
    since many sets mark each of its corners.
    """
    has_unlabelled = (folder / "unsure.csv").exists()  # as ``handscan label`` keeps beside images
    found = find_images(folder / "images" if has_unlabelled else folder)
    images = {image: _label_file(image, folder) for image in found}
    if not any(images.values()):
        return []
    names = _class_names(folder)
    codes = class_cards(names, family)
    return [
        LabelledPhoto(
            image.relative_to(folder).as_posix(),
            image,
            _cards(labels, names, codes) if labels else (),
        )
        for image, labels in images.items()
    ]


def listed_images(path: Path) -> list[Path]:
    """Those of a list such as ``val.txt``."""
    return [path.parent / text.replace("\\", "/") for _line, text in _lines(path)]


def _label_file(image: Path, folder: Path) -> Path | None:
    beside = image.with_suffix(".txt")
    whole = folder.resolve() / beside.relative_to(folder)
    apart = [
        parent.with_name("labels") / whole.relative_to(parent)
        for parent in whole.parents
        if parent.name.lower() == "images"
    ]
    return next(filter(Path.is_file, (*apart[:1], beside, folder / "labels" / beside.name)), None)


def _class_names(folder: Path) -> dict[str, str]:
    """Names by class number. A split such as ``images/val`` has them in a folder above."""
    for place in (folder, *folder.resolve().parents[:2]):
        for path in (path for pattern in _NAME_FILES for path in sorted(place.glob(pattern))):
            is_yaml = path.suffix.endswith("ml")
            names = _yaml_names(path) if is_yaml else [text for _line, text in _lines(path)]
            if isinstance(names, dict | list) and names:
                numbered = names.items() if isinstance(names, dict) else enumerate(names)
                return {str(number): str(name).strip() for number, name in numbered}
    message = N_(
        "{path}: the YOLO labels need class names, in data.yaml or classes.txt", path=folder
    )
    raise LabelError(message)


def _yaml_names(path: Path) -> object:
    import yaml

    try:
        content = yaml.load(read_text(path), yaml.BaseLoader)  # every value stays text
    except (yaml.YAMLError, RecursionError):
        raise LabelError(N_("{path}: this is not valid YAML", path=path)) from None
    return content.get("names") if isinstance(content, dict) else None


def _cards(path: Path, names: dict[str, str], codes: dict[str, str]) -> tuple[str, ...]:
    cards = []
    for line, text in _lines(path):
        fields = text.split()
        number = fields[0].removesuffix(".0")
        if len(fields) < 5 or number not in names:
            raise LabelError.at(path, line, N_("expected a known class number and a box"))
        if number not in codes:
            raise LabelError.at(path, line, not_a_card(names[number]))
        cards.append(codes[number])
    return tuple(dict.fromkeys(cards))


def _lines(path: Path) -> list[tuple[int, str]]:
    """The numbered lines that are neither empty nor comments."""
    lines = enumerate(map(str.strip, read_text(path).splitlines()), 1)
    return [(line, text) for line, text in lines if text and not text.startswith(("#", "```"))]
