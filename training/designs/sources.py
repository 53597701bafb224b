"""The deck art, backgrounds and fonts that training may use, and those that it may not."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageFont

from handscan.datasets.builtin import builtin_deck
from handscan.datasets.decks import Deck, read_deck_folder
from handscan.scoring.cards import Card, Family
from handscan.synth.arrays import Array

NEVER_TRAINED = {
    "bolognesi-invido",
    "catalan-rosette",
    "mexican-don-clemente",
    "napoletane-alvi",
    "piacentine-modiano",
    "uspcc",
    "rulebook",
}
"""Kept for measuring."""
FOR_CALIBRATION = {
    "anglo-modern",
    "castilian-dark-photo",
    "drawn-cartoon",
    "drawn-modern",
    "napoletane-numerone",
    "piacentine-invido",
    "pixel-coarse",
    "romagnole-marafone",
    "siciliane-invido",
    "tigullio",
}
"""Kept from the networks, so that the calibration learns how they do on designs new to them."""
HELD_OUT_SOURCES = {
    "ali-jahan",
    "diegoza04",
    "foltysm",
    "guillex7",
    "magnusbrok",
    "markshah",
    "miloshevski",
    "navil",
    "nicolatravaglini",
}
"""Real photos that are kept from the networks likewise, by how their names begin."""
FACE_WIDTH = 280

_FONT_FOLDERS = ("/usr/share/fonts", "/usr/share/texmf/fonts", "/Library/Fonts", "C:/Windows/Fonts")
_OWN_FONT = Path(__file__).resolve().parents[2] / "present" / "fonts" / "DejaVuSans-Bold.ttf"
_NEEDED = "0123456789AJQKVDRB"
_ODD_FONTS = (
    "italic",
    "oblique",
    "math",
    "symbol",
    "d050",
    "z003",
    "chorus",
    "thin",
    "hair",
    "keyboard",
    "initials",
)


@dataclass(frozen=True)
class Design:
    """A deck's faces as BGR arrays ``FACE_WIDTH`` wide, the paper made white."""

    name: str
    faces: dict[Card, Array]
    back: Array | None


def split_backgrounds(shared: Path) -> tuple[list[Path], list[Path]]:
    """The backgrounds to train on, and the fifth that is kept out."""
    paths = sorted(path for path in (shared / "backgrounds").iterdir() if path.suffix != ".md")
    return [path for number, path in enumerate(paths) if number % 5 != 4], paths[4::5]


def designs(shared: Path | None, family: Family) -> list[Design]:
    """What the networks may learn from, the Italian designs aside."""
    folders = _trained(shared / "decks" / family) if shared else []
    return [design_of(deck) for deck in [*map(read_deck_folder, folders), builtin_deck(family)]]


def italian_designs(shared: Path | None) -> list[Design]:
    folders = _trained(shared / "italian-decks") if shared else []
    return [design_of(read_deck_folder(path, Family.SPANISH)) for path in folders]


def deck_folders(shared: Path) -> list[Path]:
    found = [*shared.glob("decks/*/*"), *shared.glob("italian-decks/*")]
    return sorted(path for path in found if path.is_dir())


def trained_images(shared: Path) -> list[Path]:
    """Every file that the networks or the calibration learn from."""
    folders = [path for path in deck_folders(shared) if path.name not in NEVER_TRAINED]
    return [*(p for it in folders for p in sorted(it.iterdir())), *split_backgrounds(shared)[0]]


def _trained(folder: Path) -> list[Path]:
    kept_out = NEVER_TRAINED | FOR_CALIBRATION
    return sorted(path for path in folder.iterdir() if path.is_dir() and path.name not in kept_out)


def design_of(deck: Deck) -> Design:
    faces = {card: whitened(to_face(image)) for card, image in deck.faces.items()}
    return Design(deck.name, faces, None if deck.back is None else to_face(deck.back))


def to_face(image: Image.Image) -> Array:
    size = (FACE_WIDTH, round(FACE_WIDTH * image.height / image.width))
    resized = image.convert("RGB").resize(size, Image.Resampling.BICUBIC)
    return cv2.cvtColor(np.asarray(resized), cv2.COLOR_RGB2BGR)


def whitened(face: Array) -> Array:
    paper = np.percentile(face[::4, ::4].reshape(-1, 3), 85, axis=0)
    return cv2.multiply(face, np.append(250 / np.maximum(paper, 120), 0))


def font_families() -> list[list[Path]]:
    """The system's upright fonts whose digits all stand on the line, grouped by family."""
    families = defaultdict(list)
    for path in sorted(p for folder in _FONT_FOLDERS for p in Path(folder).rglob("*.[ot]tf")):
        try:
            font = ImageFont.truetype(path, 60)
        except OSError:  # a colour emoji font comes in one size only
            continue
        family, style = font.getname()
        if any(word in f"{path.name} {family} {style}".lower() for word in _ODD_FONTS):
            continue
        if len({bytes(font.getmask(letter)) for letter in _NEEDED}) < len(_NEEDED):
            continue
        tops, bottoms = np.array([font.getbbox(digit)[1::2] for digit in "0123456789"]).T
        if np.ptp(tops) < 5 and np.ptp(bottoms) < 5 and bottoms[0] - tops[0] > 25:
            families[family].append(path)
    return list(families.values()) or [[_OWN_FONT]]
