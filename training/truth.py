"""The labels of a laid scene: what each card is, and what each of its corners shows."""

import cv2
import numpy as np

from handscan.scoring.cards import Card, Family
from handscan.synth.arrays import Array
from handscan.synth.canvas import Canvas
from handscan.vision.corners import labels, poses
from training.face import Box, Face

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

_TURNS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
_STEPS = np.array([[x, y] for x in range(6) for y in range(6)]) / 5


def cards(canvas: Canvas, faces: list[Face]) -> Array:
    """A row for everything laid, backs and clutter too."""
    areas = np.bincount(canvas.owner[::2, ::2].ravel(), minlength=256) * 4
    rows = [
        (
            quad,
            *label(face.card),
            area / max(cv2.contourArea(np.asarray(quad, np.float32)), 1),
            face.honest,
        )
        for quad, face, area in zip(canvas.quads, faces, areas, strict=False)
    ]
    return np.array(rows, CARD)


def corners(canvas: Canvas, faces: list[Face], mirrored: bool) -> Array:
    rows = [
        (*row, number)
        for number, face in enumerate(faces)
        for row in _corners(canvas, number, face, mirrored)
    ]
    return np.array(rows, CORNER)


def label(card: Card | None) -> tuple[int, int]:
    if card is None or card.is_joker:
        return labels.JOKER if card else labels.NOT_A_CORNER, -1
    return labels.MARK_OF[card.family, card.rank], labels.SUIT_OF[card.family, card.suit]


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
        rank_shown = seen(face.rank_box) if card and face.has_index(turn) else 0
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
    """The face-up card that an outline stands for: its row, its distance, and its outline.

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
