"""How a group of cards lies in a cluttered scene, and what lies over it."""

from collections.abc import Callable

import cv2
import numpy as np

from handscan.scoring.cards import Family
from handscan.synth import backdrops, layouts, props
from handscan.synth.arrays import Array, Rng, onto, project, rotation, smooth_noise
from handscan.synth.canvas import NOBODY, Canvas
from handscan.synth.faces import ITALIAN, Face

_NARROWEST: dict[str, float] = {ITALIAN: 0.3, Family.SPANISH: 0.2}
"""How much of each card's width shows in a fan at least. Other cards need only their index."""


def lay_group(
    rng: Rng,
    canvas: Canvas,
    view: Array,
    aspect: float,
    kind: str,
    face: Callable[[], Face],
    back: Face,
) -> list[Face]:
    """Lay some cards of a ``kind`` about the origin."""
    count, luck, backs, under = int(rng.integers(1, 6)), rng.random(), 0, 0
    narrowest = _NARROWEST.get(kind, 0.13)
    if kind == ITALIAN and rng.random() < 0.4:
        luck = rng.choice([0.3, 0.3, 0.3, 0.65])  # as in Briscola: a hand of three, or the trump
    if kind == Family.SPANISH and rng.random() < 0.15:
        luck = 0.3
    if 0.28 < luck < 0.4 and kind == Family.SPANISH:
        quads = layouts.fan(rng, count + 4, aspect, rng.uniform(6, 20), rng.uniform(0.25, 0.55))
    elif 0.28 < luck < 0.4 and kind == ITALIAN:
        quads = layouts.fan(rng, 3, aspect, rng.uniform(16, 34), rng.uniform(0.3, 0.65))
    elif 0.28 < luck < 0.4:
        quads = layouts.fan(rng, count + 6, aspect, rng.uniform(2, 10), rng.uniform(0.11, 0.22))
    elif luck < 0.4:
        count = 3 if rng.random() < 0.4 else count + int(rng.integers(2))
        quads = layouts.fan(rng, count, aspect, rng.uniform(6, 32), rng.uniform(narrowest, 0.55))
    elif luck < 0.51:
        shift = rotation(rng.uniform(-10, 100)) @ (rng.uniform(narrowest + 0.05, 0.85), 0)
        quads = layouts.stack(rng, count, aspect, shift, rng.uniform(0, 14))
    elif luck < 0.575:
        quads = _peeking(rng, aspect)
    elif luck < 0.63:
        quads = layouts.heap(rng, count + 1, aspect)
    elif luck < 0.68:
        quads, backs = _under_the_stock(rng, aspect), 3
    elif luck < 0.73:
        quads = _touching(rng, aspect)
    elif luck < 0.8 and kind in (Family.FRENCH, Family.SPANISH):
        # A meld in a column or a row, or a column of a patience game.
        step = np.array([(0, rng.uniform(0.2, 0.5)), (rng.uniform(0.2, 0.5), 0)][luck > 0.77])
        quads = layouts.stack(rng, count + 2, aspect, step, 3)
        under = int(rng.integers(count + 1)) * (luck < 0.75)
    elif luck < 0.86:
        quads = layouts.flat(rng, count, aspect)
        quads = [quad - np.mean(quads, axis=(0, 1)) for quad in quads]
    else:
        quads = [
            layouts.card_at(rng.normal(0, 0.75, 2), rng.uniform(0, 360), aspect)
            for _ in range(count)
        ]
    if not backs and rng.random() < 0.14:
        quads.reverse()
    held, skin = rng.random() < (0.45 if luck < 0.51 else 0.12), props.skin_tone(rng)
    grip = view @ np.array([[1, 0, 0], [0, 1, 0.5 * (luck >= 0.4)], [0, 0, 1]])
    if held:
        props.palm(rng, canvas, grip, skin)
    faces = [back] * under + [face() for _ in quads[backs + under :]] + [back] * backs
    if kind == Family.FRENCH and len(faces) > 1 and rng.random() < 0.2:
        twin = rng.integers(1, len(faces))
        faces[twin] = faces[twin - 1]
    for each, quad in zip(faces, quads, strict=True):
        canvas.lay(each.image, project(view, quad))
    if held:
        props.thumb(rng, canvas, grip, skin, rng.uniform(0, 0.8))
    while rng.random() < 0.1:
        props.coin(rng, canvas, view, rng.normal(0, 0.6, 2))
    if rng.random() < 0.1:
        # A pen, a string, or a finger.
        ends = rng.normal(0, 0.5, 2) + np.outer([-1, 1], rng.normal(0, 0.8, 2))
        radius = rng.choice([0.015, 0.06, 0.14])
        colour = skin if radius > 0.1 else rng.uniform(0, 230, 3)
        props.limb(rng, canvas, view, ends[0], ends[1], radius, colour)
    return faces


def lay_backs(
    rng: Rng, canvas: Canvas, view: Array, aspect: float, backs: list[Face]
) -> list[Face]:
    """Lay some of the ``backs`` about the origin: a player's pair, a stock, a hand or a row."""
    luck = rng.random()
    if luck < 0.45:
        shift = rotation(rng.normal(10, 35)) @ (rng.uniform(0.22, 0.95), 0)
        quads = layouts.stack(rng, 2, aspect, shift, rng.uniform(0, 22))
    elif luck < 0.6:
        quads = _stock(rng, aspect, np.zeros(2), 0)
    elif luck < 0.72:
        quads = layouts.fan(rng, 3, aspect, rng.uniform(10, 30), rng.uniform(0.3, 0.6))
    else:
        quads = layouts.flat(rng, int(rng.integers(1, 4)), aspect)
        quads = [quad - np.mean(quads, axis=(0, 1)) for quad in quads]
    faces = [backs[rng.integers(len(backs))] for _ in quads]
    for face, quad in zip(faces, quads, strict=True):
        canvas.lay(face.image, project(view, quad))
    return faces


def cover_with_cloth(rng: Rng, canvas: Canvas, quad: Array, surface: Array) -> None:
    """Draw a cloth or a sheet of paper over up to two thirds of a card."""
    width = float(np.linalg.norm(quad[1] - quad[0]))
    low, high = canvas.window(quad, 1.2 * width)
    size = (int(high[0] - low[0]), int(high[1] - low[1]))
    if min(size) < 8:
        return
    along = rotation(rng.normal(0, 30) + 180 * rng.integers(2)) @ (quad[3] - quad[0])
    x, y = (np.arange(low[k], high[k], dtype=np.float32) - quad[:, k].mean() for k in (0, 1))
    beyond = (x * along[0] + y[:, None] * along[1]) / (along @ along) - rng.uniform(-0.15, 0.3)
    beyond += smooth_noise(rng, size, (4, 4)) * rng.uniform(0, 0.05)
    alpha = (np.clip(beyond * width, 0, 1) * 255).astype(np.uint8)
    patch = backdrops.from_photo(rng, surface, size)
    if rng.random() < 0.3:
        patch = cv2.convertScaleAbs(patch, alpha=0.1, beta=rng.uniform(170, 225))
    canvas.cover(patch, alpha, low, 2 * width)


def mark_up(rng: Rng, canvas: Canvas, quad: Array) -> None:
    """Draw over a card as picture editors do: a box, and a tag whose text means nothing."""
    width = float(np.linalg.norm(quad[1] - quad[0]))
    colour = np.where(rng.random(3) < 0.5, rng.uniform(200, 255, 3), rng.uniform(0, 130, 3))
    low, high = (
        (end + rng.normal(0, 0.05 * width, 2)).astype(int) for end in (quad.min(0), quad.max(0))
    )
    thick = max(1, round(width * rng.uniform(0.008, 0.055)))
    cv2.rectangle(canvas.image, low.tolist(), high.tolist(), colour.tolist(), thick)
    text = "".join(rng.choice(list("0123456789OCEBSKJ"), rng.integers(2, 5)))
    tall = width * rng.uniform(0.1, 0.45)
    size = np.array([0.62 * tall * len(text), tall]).astype(int)
    start = low - (0, size[1] * (rng.random() < 0.75))
    if rng.random() < 0.2:
        start = project(onto(quad), rng.integers(2, size=(1, 2)))[0].astype(int) - size // 2
    for image, fill in ((canvas.image, colour.tolist()), (canvas.owner, NOBODY)):
        cv2.rectangle(image, start.tolist(), (start + size).tolist(), fill, -1)
    writing = (255, 255, 255) if colour.mean() < 170 else (70, 20, 20)
    base = (int(start[0]), int(start[1] + 0.85 * tall))
    cv2.putText(canvas.image, text, base, 0, tall / 31, writing, max(1, thick // 2), cv2.LINE_AA)


def _peeking(rng: Rng, aspect: float) -> list[Array]:
    """Two cards that leave one corner of a third in view."""
    beside = (0.18 + 0.27 * rng.random() ** 2, rng.uniform(-0.2, 0.1))
    below = (rng.uniform(-0.6, 0.1), 0.2 + 0.3 * rng.random() ** 2)
    side = np.array([rng.choice([1, 1, -1]), 1])
    covers = [layouts.card_at(side * at, rng.normal(0, 4), aspect) for at in (beside, below)]
    return [layouts.card_at(np.zeros(2), 0, aspect), *covers[:: rng.choice([1, -1])]]


def _under_the_stock(rng: Rng, aspect: float) -> list[Array]:
    """A trump, then three cards of the stock that lies across it."""
    trump = layouts.card_at(np.zeros(2), 180 * int(rng.integers(2)), aspect)
    centre, degrees = np.array([rng.normal(0, 0.1), rng.uniform(0.35, 0.85)]), rng.normal(90, 10)
    return [trump, *_stock(rng, aspect, centre, degrees)]


def _stock(rng: Rng, aspect: float, centre: Array, degrees: float) -> list[Array]:
    """Three cards that stand for a squared stack."""
    lean = rng.normal(0, 0.03, 2)
    return [layouts.card_at(centre + lean * n, degrees, aspect) for n in range(3)]


def _touching(rng: Rng, aspect: float) -> list[Array]:
    """Rows of cards laid edge to edge."""
    columns, rows = int(rng.integers(2, 5)), int(rng.integers(1, 4))
    pitch = np.array([1, aspect]) + rng.choice([0, 0.01, 0.04, 0.07])
    places = np.mgrid[:columns, :rows].reshape(2, -1).T - (np.array([columns, rows]) - 1) / 2
    return [
        layouts.card_at(place * pitch + rng.normal(0, 0.008, 2), rng.normal(0, 0.6), aspect)
        for place in places
    ]
