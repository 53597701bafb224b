"""A scene with its labels: what each card is, and what each of its corners shows."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from handscan.scoring.cards import Card, Family
from handscan.synth.arrays import Array, Rng
from handscan.synth.canvas import Canvas
from handscan.synth.clutter import SIDE, Table, shoot
from handscan.synth.faces import ITALIAN, Box, Face
from handscan.vision import poses
from handscan.vision.read import labels

CARD = np.dtype(
    [("outline", "f4", (4, 2)), ("mark", "i2"), ("suit", "i2"), ("shown", "f4"), ("honest", "?")]
)
CORNER = np.dtype(
    [
        ("pose", "f4", (3, 2)),
        ("mark", "i2"),
        ("suit", "i2"),
        ("shown", "f4"),
        ("suit_shown", "?"),
        ("card", "i2"),
    ]
)
"""In both, ``shown`` is the share in view, and ``suit`` is -1 where there is none to read."""

ITS_CARD, NO_CARD = 0.36, 0.55
"""An outline this near a card's stands for it; one this far from all stands for none."""

OWNER_SIDE = 160

_TURNS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
_STEPS = np.array([[x, y] for x in range(6) for y in range(6)]) / 5


@dataclass
class TrainingScene:
    """``owner`` holds, at a quarter of the size, the row of ``cards`` that shows at each pixel.

    ``decoys`` are poses that the finder took for corners, and ``proposals`` the outlines that it
    drew, right and wrong. A ``real`` photo may show backs that have no label.
    """

    jpeg: Array
    owner: Array
    cards: Array
    corners: Array
    card_width: float
    kind: str
    real: bool = False
    decoys: Array = field(default_factory=lambda: np.empty((0, 3, 2), np.float32))
    proposals: Array = field(default_factory=lambda: np.empty((0, 4, 2), np.float32))

    def image(self) -> Array:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR))


def labelled(rng: Rng, table: Table, real: bool = False) -> TrainingScene:
    """Photograph a table, at times in a mirror, and label it."""
    harshness = 0 if rng.random() < 0.05 else rng.uniform(*((0, 0.7) if real else (0.3, 1.1)))
    image, canvas = shoot(rng, table, harshness), table.canvas
    mirrored = table.kind != ITALIAN and rng.random() < 0.03
    _square_stacks(canvas, table.faces)
    cards = _cards(canvas, table.faces)
    rows = [
        (*row, number)
        for number, face in enumerate(table.faces)
        for row in _corners(canvas, number, face, mirrored)
    ]
    corners, owner = np.array(rows, CORNER), np.ascontiguousarray(canvas.owner[2::4, 2::4])
    if mirrored:
        image, owner = cv2.flip(image, 1), cv2.flip(owner, 1)
        corners["pose"][..., 0] *= -1
        corners["pose"][:, 0, 0] += SIDE - 1
        cards["outline"] = cards["outline"][:, [1, 0, 3, 2]] * (-1, 1) + (SIDE - 1, 0)
    jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 90])[1]
    return TrainingScene(jpeg, owner, cards, corners, table.width, table.kind, real)


def _square_stacks(canvas: Canvas, faces: list[Face]) -> None:
    """Give what shows of a stack's lower backs to its top one."""
    backs = [number for number, face in enumerate(faces) if face.back]
    outlines = [canvas.quads[number] for number in backs]
    for lower, upper in np.argwhere(np.triu(poses.gaps(outlines, outlines) < poses.SQUARED, 1)):
        canvas.owner[canvas.owner == backs[lower]] = backs[upper]


def _cards(canvas: Canvas, faces: list[Face]) -> Array:
    """A row for everything laid, backs and clutter too."""
    areas = np.bincount(canvas.owner[::2, ::2].ravel(), minlength=256) * 4
    rows = [
        (
            quad,
            *((labels.BACK, -1) if face.back else label(face.card)),
            area / max(cv2.contourArea(np.asarray(quad, np.float32)), 1),
            face.honest,
        )
        for quad, face, area in zip(canvas.quads, faces, areas, strict=False)
    ]
    return np.array(rows, CARD)


def label(card: Card | None) -> tuple[int, int]:
    return labels.of_card(card) if card else (labels.NOT_A_CORNER, -1)


def _corners(
    canvas: Canvas, number: int, face: Face, mirrored: bool
) -> list[tuple[Array, int, int, float, bool]]:
    rows = []
    for turn, pose in enumerate(poses.of_quad(canvas.quads[number])):

        def seen(box: Box, turn: int = turn) -> float:
            return float(canvas.shows(number, np.abs(_TURNS[turn] - _grid(box))).mean())

        shown = seen((0.02, 0.015, 0.19, 0.14))
        if shown < 0.1:
            continue
        card, suit, suit_shown = face.card, -1, True
        rank_shown = seen(face.rank_box) if card and turn in face.indices else 0
        if card is None:
            mark = labels.NOT_A_CORNER
        elif card.is_joker:
            plain = rank_shown > 0.7 or seen((0.15, 0.12, 0.85, 0.65)) > 0.25
            mark = labels.JOKER if plain else labels.BLANK
        elif rank_shown < 0.6:
            mark = labels.BLANK
        elif mirrored:
            mark = labels.MIRRORED
        else:
            mark, suit = label(card)
            shown = max(shown, rank_shown - 0.1)
            if face.suit_box:
                suit_shown = seen(face.suit_box) > 0.3 or seen((0.2, 0.1, 0.8, 0.6)) > 0.15
            elif card.family == Family.SPANISH:
                suit_shown = (
                    seen((0.24, 0.04, 0.5, 0.06)) > 0.25 or seen((0.16, 0.14, 0.9, 0.7)) > 0.07
                )
        rows.append((pose, mark, suit, shown, suit_shown))
    return rows


def _grid(box: Box) -> Array:
    return np.asarray(box[:2] + _STEPS * (box[2] - box[0], box[3] - box[1]))


def nearest_card(cards: Array, outline: Array) -> tuple[int, float, Array]:
    """The card or back that an outline stands for: its row, its distance, and its outline.

    The distance is the mean of the corners', in card widths, and infinite if there is no card.
    The outline is turned the same way up as the one given.
    """
    true = np.stack([cards["outline"], np.roll(cards["outline"], 2, axis=1)], axis=1)
    width = np.sqrt(max(cv2.contourArea(np.asarray(outline, np.float32)), 1) / poses.ASPECT)
    distances = np.linalg.norm(true - outline, axis=-1).mean(-1) / width
    distances[(cards["mark"] == labels.NOT_A_CORNER) | (cards["shown"] < 0.02)] = np.inf
    if not len(cards):
        return 0, np.inf, outline
    # Of two cards that lie nearly alike, the one that shows more is meant.
    number, way = divmod(int((distances - 0.1 * cards["shown"][:, None]).argmin()), 2)
    return number, float(distances[number, way]), true[number, way]
