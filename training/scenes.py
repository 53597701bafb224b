"""Training scenes: crowded, harshly lit and cut by the frame, with every card corner labelled."""

from dataclasses import dataclass

import cv2
import numpy as np

from handscan.scoring.cards import Family
from handscan.synth import backdrops, camera, layouts, props
from handscan.synth.arrays import Array, Rng, project, rotation
from handscan.synth.canvas import Canvas
from handscan.synth.light import photograph
from handscan.vision.corners import labels, poses
from training.face import Box, Face
from training.stock import Stock

SIDE = 640
MASK_SIDE = 160
CORNER = np.dtype(
    [("pose", "f4", (3, 2)), ("mark", "i2"), ("suit", "i2"), ("shown", "f4"), ("suit_shown", "?")]
)
"""``shown`` is the share of the corner in view; ``suit`` is -1 where there is none to read."""

_FAMILIES = {Family.SPANISH: 0.62, Family.FRENCH: 0.29, Family.RED7: 0.09}
_TURNS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


@dataclass
class TrainingScene:
    """``mask`` marks face-up cards; ``decoys`` are poses that the finder took for corners."""

    jpeg: Array
    mask: Array
    corners: Array
    card_width: float
    decoys: Array

    def image(self) -> Array:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR))


def make_scene(rng: Rng, stock: Stock) -> TrainingScene:
    family = list(_FAMILIES)[rng.choice(len(_FAMILIES), p=list(_FAMILIES.values()))]
    aspect = rng.uniform(
        *{Family.SPANISH: (1.48, 1.62), Family.FRENCH: (1.37, 1.58), Family.RED7: (1.37, 1.43)}[
            family
        ]
    )
    width = float(np.exp(rng.uniform(np.log(70 if family != Family.SPANISH else 85), np.log(250))))
    reach = SIDE / width / 2
    steepest = 0.42 if rng.random() < 0.3 else 0.78
    view = camera.slant(
        rng, np.array([[-reach] * 2, [reach] * 2]), rng.uniform(0, 360), rng.uniform(steepest, 1)
    )
    view = camera.zoom(view, width, np.full(2, SIDE / 2))
    canvas = Canvas(rng, backdrops.from_photo(rng, stock.surface(rng), (SIDE, SIDE)))
    faces: list[Face] = []
    while rng.random() < 0.25:
        faces.append(stock.clutter(rng))
        sheet = layouts.card_at(np.zeros(2), rng.uniform(0, 360), rng.uniform(0.5, 2))
        sheet = sheet * rng.uniform(0.4, 1.3) + rng.uniform(-0.7, 0.7, 2) * reach
        canvas.lay(faces[-1].image, project(view, sheet))
    groups = 0 if rng.random() < 0.05 else int(rng.integers(1, min(4, round(reach * 1.2)) + 1))
    for number in range(groups):
        place = np.eye(3)
        place[:2, :2] = rotation(rng.uniform(0, 360))
        away = rng.uniform(0.4, 0.72) if groups > 1 else rng.uniform(0, 0.3)
        place[:2, 2] = rotation(360 * number / groups) @ (reach * away, 0)
        faces += _lay_group(rng, canvas, view @ place, stock, family, aspect)
    if rng.random() < 0.6:
        canvas.bend(camera.Bend.random(rng, (SIDE, SIDE), width, rng.uniform(0, 0.025)))

    mirrored = rng.random() < 0.035
    corners = np.array(
        [
            row
            for number, face in enumerate(faces)
            for row in _corners(canvas, number, face, mirrored)
        ],
        CORNER,
    )
    face_up = np.zeros(256, np.uint8)
    face_up[[number for number, face in enumerate(faces) if face.card]] = 255
    mask = cv2.resize(
        cv2.LUT(canvas.owner, face_up), (MASK_SIDE, MASK_SIDE), interpolation=cv2.INTER_AREA
    )
    image = photograph(rng, canvas.image, width, rng.uniform(0.4, 1.1))
    if mirrored:
        image, mask = cv2.flip(image, 1), cv2.flip(mask, 1)
        corners["pose"][..., 0] *= -1
        corners["pose"][:, 0, 0] += SIDE - 1
    jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 90])[1]
    return TrainingScene(jpeg, mask, corners, width, np.empty((0, 3, 2), np.float32))


def _lay_group(
    rng: Rng, canvas: Canvas, view: Array, stock: Stock, family: Family, aspect: float
) -> list[Face]:
    count, luck = int(rng.integers(1, 6)), rng.random()
    narrowest = 0.2 if family == Family.SPANISH else 0.13
    if 0.3 < luck < 0.48 and family != Family.SPANISH:
        quads = layouts.fan(rng, count + 6, aspect, rng.uniform(2, 10), rng.uniform(0.11, 0.22))
    elif luck < 0.48:
        count += int(rng.integers(3))
        quads = layouts.fan(rng, count, aspect, rng.uniform(5, 30), rng.uniform(narrowest, 0.5))
    elif luck < 0.65:
        shift = rotation(rng.uniform(-10, 100)) @ (rng.uniform(narrowest + 0.08, 0.75), 0)
        quads = layouts.stack(rng, count, aspect, shift, rng.uniform(0, 14))
    elif luck < 0.71:
        quads = _peeking(rng, aspect)
    elif luck < 0.8:
        quads = layouts.flat(rng, count, aspect)
        quads = [quad - np.mean(quads, axis=(0, 1)) for quad in quads]
    else:
        quads = [
            layouts.card_at(rng.normal(0, 0.65, 2), rng.uniform(0, 360), aspect)
            for _ in range(count)
        ]
    if rng.random() < (0.35 if family == Family.RED7 else 0.12):
        quads.reverse()
    held, skin = rng.random() < (0.4 if luck < 0.65 else 0.1), props.skin_tone(rng)
    grip = view @ np.array([[1, 0, 0], [0, 1, 0.5 * (luck >= 0.48)], [0, 0, 1]])
    if held:
        props.palm(rng, canvas, grip, skin)
    faces = [stock.face(rng, family) for _ in quads]
    for face, quad in zip(faces, quads, strict=True):
        canvas.lay(face.image, project(view, quad))
    if held:
        props.thumb(rng, canvas, grip, skin, rng.uniform(0, 0.8))
    while rng.random() < 0.1:
        props.coin(rng, canvas, view, rng.normal(0, 0.6, 2))
    return faces


def _peeking(rng: Rng, aspect: float) -> list[Array]:
    """Two cards that leave one corner of a third in view."""
    beside = (rng.uniform(0.18, 0.45), rng.uniform(-0.3, 0.1))
    below = (rng.uniform(-0.6, 0.1), rng.uniform(0.2, 0.5))
    side = np.array([rng.choice([1, 1, -1]), 1])
    covers = [layouts.card_at(side * at, rng.normal(0, 4), aspect) for at in (beside, below)]
    return [layouts.card_at(np.zeros(2), 0, aspect), *covers[:: rng.choice([1, -1])]]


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
        if card is None:
            mark = labels.NOT_A_CORNER
        elif card.is_joker:
            mark = labels.JOKER if seen((0.15, 0.12, 0.85, 0.65)) > 0.25 else labels.BLANK
        elif face.indices < (4 if turn % 2 else 2) or (rank_shown := seen(face.rank_box)) < 0.6:
            mark = labels.BLANK
        elif mirrored:
            mark = labels.MIRRORED
        else:
            mark, suit = (
                labels.MARK_OF[card.family, card.rank],
                labels.SUIT_OF[card.family, card.suit],
            )
            shown = max(shown, rank_shown - 0.1)
            if face.suit_box:
                suit_shown = seen(face.suit_box) > 0.3 or seen((0.2, 0.1, 0.8, 0.6)) > 0.15
            elif card.family == Family.SPANISH:
                suit_shown = (
                    seen((0.24, 0.04, 0.5, 0.06)) > 0.25 or seen((0.16, 0.14, 0.9, 0.7)) > 0.07
                )
        rows.append((pose, mark, suit, shown, suit_shown))
    return rows


_STEPS = np.array([[x, y] for x in range(6) for y in range(6)]) / 5


def _grid(box: Box) -> Array:
    return np.asarray(box[:2] + _STEPS * (box[2] - box[0], box[3] - box[1]))
