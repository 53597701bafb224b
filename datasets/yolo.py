"""YOLO labels: one text file per image, and a list of class names."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from handscan.datasets.files import find_images, write_atomically
from handscan.datasets.labelled import LabelError, LabelledPhoto, read_text
from handscan.scoring.cards import Card, Family, full_deck
from handscan.scoring.errors import Refusal, quoted
from handscan.scoring.families import FAMILIES
from handscan.scoring.messages import Messages
from handscan.scoring.notation import parse_cards

N_ = Messages("decks")

_NAME_FILES = ("data.y*ml", "*.y*ml", "classes.txt", "*.names", "labels/classes.txt")


def class_names(family: Family) -> list[str]:
    """A family's cards, in the order of their class numbers."""
    jokers = (Card.joker(family),) if FAMILIES[family].has_joker else ()
    return [str(card) for card in full_deck(family) + jokers]


def write_classes(folder: Path, names: Sequence[str], *, split: bool = False) -> None:
    """Write ``data.yaml`` and ``classes.txt`` for a folder with ``images`` and ``labels``.

    If it is `split`, each of those holds ``train`` and ``val``.
    """
    train, val = ("images/train", "images/val") if split else ("images", "images")
    description = f"train: {train}\nval: {val}\nnc: {len(names)}\nnames: {json.dumps(names)}\n"
    write_atomically(folder / "data.yaml", description.encode())
    write_atomically(folder / "classes.txt", "".join(f"{name}\n" for name in names).encode())


def format_boxes(boxes: Iterable[tuple[int, Sequence[float]]], size: tuple[int, int]) -> str:
    """One image's label file, from pairs of a class and a box (x, y, width, height) in pixels."""
    across, down = size
    return "".join(
        f"{number} {(x + w / 2) / across:.6f} {(y + h / 2) / down:.6f} "
        f"{w / across:.6f} {h / down:.6f}\n"
        for number, (x, y, w, h) in boxes
    )


def read_yolo(folder: Path, family: Family | None = None) -> list[LabelledPhoto]:
    """Every image in the folder with its cards; one without a label file has none.

    A card counts once however many boxes it has, since many sets mark each of its corners.
    """
    images = {image: _label_file(image, folder) for image in find_images(folder)}
    if not any(images.values()):
        raise LabelError(N_("{path}: neither labels.csv nor YOLO labels are here", path=folder))
    names = _class_names(folder)
    decks = [family] if family else list(Family)
    codes = max((_codes(names, deck) for deck in decks), key=len)
    return [
        LabelledPhoto(
            image.relative_to(folder).as_posix(),
            image,
            _cards(labels, names, codes) if labels else (),
        )
        for image, labels in images.items()
    ]


def _label_file(image: Path, folder: Path) -> Path | None:
    beside = image.with_suffix(".txt")
    parts = beside.relative_to(folder).parts
    apart = folder.joinpath(*("labels" if part.lower() == "images" else part for part in parts))
    return next(filter(Path.is_file, (apart, beside, folder / "labels" / beside.name)), None)


def _class_names(folder: Path) -> dict[str, str]:
    """Names by class number. A split such as ``valid`` has them in the folder above."""
    for place in (folder, folder.resolve().parent):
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


def _codes(names: dict[str, str], family: Family) -> dict[str, str]:
    """The canonical card of each class that this family has."""
    codes = {}
    for number, name in names.items():
        spelled = "JK" if name.upper() == "J" else re.sub(r"[_-]", " ", name)
        for text in (name, spelled):
            try:
                cards = parse_cards(text, family)
            except Refusal:
                continue
            if len(cards) == 1:
                codes[number] = str(cards[0])
    return codes


def _cards(path: Path, names: dict[str, str], codes: dict[str, str]) -> tuple[str, ...]:
    cards = []
    for line, text in _lines(path):
        fields = text.split()
        number = fields[0].removesuffix(".0")
        if len(fields) < 5 or number not in names:
            raise LabelError.at(path, line, N_("expected a known class number and a box"))
        if number not in codes:
            cause = N_("the class {name} is not a card", name=quoted(names[number]))
            raise LabelError.at(path, line, cause)
        cards.append(codes[number])
    return tuple(dict.fromkeys(cards))


def _lines(path: Path) -> list[tuple[int, str]]:
    """The numbered lines that are neither empty nor comments."""
    lines = enumerate(map(str.strip, read_text(path).splitlines()), 1)
    return [(line, text) for line, text in lines if text and not text.startswith(("#", "```"))]
