"""Cluttered scenes: several groups of cards among other things, cut by the frame, harshly lit.

Unlike a dealt scene, one of these may hide any part of a card. The networks learn from them.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from handscan.scoring.cards import Family
from handscan.synth import arrangements, backdrops, camera, layouts, spoil
from handscan.synth.arrays import UNIT_SQUARE, Array, Rng, onto, project, rotation
from handscan.synth.canvas import NOBODY, Canvas
from handscan.synth.faces import ITALIAN, Face, Supply
from handscan.synth.finishes import FINISHES, finished
from handscan.synth.light import photograph

SIDE = 640

# Each kind's share of the scenes, its cards' height in widths, and their width in pixels.
_KINDS: dict[str, tuple[float, tuple[float, float], tuple[int, int]]] = {
    Family.SPANISH: (0.32, (1.48, 1.66), (75, 230)),
    ITALIAN: (0.32, (1.55, 2.05), (62, 170)),
    Family.FRENCH: (0.31, (1.36, 1.58), (68, 230)),
    Family.RED7: (0.05, (1.37, 1.43), (70, 230)),
}
_NOVELTY: dict[str, float] = {Family.FRENCH: 0.14, Family.SPANISH: 0.12}
"""How often a kind's cards have one of the `FINISHES`."""
_SCANNED = 0.06


@dataclass
class Table:
    """A canvas, the ``faces`` that lie at its quads, and their usual ``width`` in pixels."""

    canvas: Canvas
    faces: list[Face]
    width: float
    kind: str


def lay_table(rng: Rng, supply: Supply, kind: str | None = None) -> Table:
    """Cards of one kind: a family, or `ITALIAN`."""
    kind = kind or list(_KINDS)[rng.choice(len(_KINDS), p=[row[0] for row in _KINDS.values()])]
    deal = _dealer(rng, supply, kind)
    if rng.random() < _SCANNED:
        return _scanned(rng, supply, deal(), kind)
    aspect = rng.uniform(*_KINDS[kind][1])
    width = float(np.exp(rng.uniform(*np.log(_KINDS[kind][2]))))
    reach = SIDE / width / 2
    flatness = rng.uniform(0.33, 0.75) if rng.random() < 0.32 else rng.uniform(0.75, 1)
    view = camera.slant(rng, np.array([[-reach] * 2, [reach] * 2]), rng.uniform(0, 360), flatness)
    view = camera.zoom(view, width, np.full(2, SIDE / 2))
    canvas = Canvas(rng, backdrops.from_photo(rng, supply.surface(rng), (SIDE, SIDE)))
    groups = 0 if rng.random() < 0.07 else int(rng.integers(1, min(4, round(reach * 1.2)) + 1))
    faces = supply.others(rng, min(8, int(rng.geometric(0.78 if groups else 0.2)) - 1))
    for thing in faces:
        rows, columns = thing.image.shape[:2]
        sheet = layouts.card_at(np.zeros(2), rng.uniform(0, 360), rows / columns)
        sheet = sheet * rng.uniform(0.6, 1.4) + rng.uniform(-0.7, 0.7, 2) * reach
        canvas.lay(thing.image, project(view, sheet))
    for number in range(groups):
        place = np.eye(3)
        place[:2, :2] = rotation(rng.uniform(0, 360))
        away = rng.uniform(0.42, 0.72) if groups > 1 else rng.uniform(0, 0.3)
        place[:2, 2] = rotation(360 * number / groups) @ (reach * away, 0)
        back = supply.back(rng)
        if rng.random() < 0.14:
            backs = [back, back if rng.random() < 0.6 else supply.back(rng)]
            faces += arrangements.lay_backs(rng, canvas, view @ place, aspect, backs)
        else:
            faces += arrangements.lay_group(rng, canvas, view @ place, aspect, kind, deal, back)
    if groups and rng.random() < 0.1:
        arrangements.cover_with_cloth(rng, canvas, canvas.quads[-1], supply.surface(rng))
    if rng.random() < 0.4:
        canvas.bend(camera.Bend.random(rng, (SIDE, SIDE), width, rng.uniform(0, 0.025)))
    if rng.random() < (0.22 if kind == Family.SPANISH else 0.04):
        for quad in canvas.quads[-7:]:
            arrangements.mark_up(rng, canvas, quad)
    return Table(canvas, faces, width, kind)


def shoot(rng: Rng, table: Table, harshness: float) -> Array:
    """A picture of the table, at times with glare or blur. What glare hides is then nobody's."""
    canvas, width, luck = table.canvas, table.width, rng.random()
    image = canvas.image
    if luck < 0.1:
        image = spoil.defocused(image, width * rng.uniform(0.02, 0.065))
    elif luck < 0.2:
        image = spoil.shaken(image, width * rng.uniform(0.025, 0.08), rng.uniform(0, np.pi))
    image = photograph(rng, image, width, harshness)
    while table.faces and rng.random() < 0.22:
        spot = rng.normal((0.11, 0.09), 0.04) if rng.random() < 0.7 else rng.random(2)
        centre = project(onto(canvas.quads[rng.integers(len(canvas.quads))]), spot[None])[0]
        radius = width * rng.uniform(0.08, 0.26)
        cv2.circle(canvas.owner, centre.astype(int).tolist(), round(radius * 1.1), NOBODY, -1)
        image = spoil.dazzled(image, centre, radius)
    return image


def _dealer(rng: Rng, supply: Supply, kind: str) -> Callable[[], Face]:
    if rng.random() >= _NOVELTY.get(kind, 0):
        return lambda: supply.face(rng, kind)
    finish, inks = str(rng.choice(FINISHES, p=[0.45, 0.2, 0.35])), int(rng.integers(2**32))

    def deal() -> Face:
        face = supply.face(rng, kind)
        return replace(face, image=finished(np.random.default_rng(inks), face.image, finish))

    return deal


def _scanned(rng: Rng, supply: Supply, face: Face, kind: str) -> Table:
    """One card that fills a picture of any proportions. All is black beyond that picture."""
    aspect = rng.choice([1, rng.uniform(0.7, 1.3), rng.uniform(1.3, 2.1)])
    size = np.array([1, aspect]) / aspect**0.5 * rng.uniform(130, 330)
    quad = (UNIT_SQUARE - 0.5) * size @ rotation(rng.normal(0, 0.7)) + SIDE / 2
    surface = backdrops.from_photo(rng, supply.surface(rng), (SIDE, SIDE))
    if rng.random() < 0.5:
        surface[:] = rng.choice([0, 255, 255])
    canvas = Canvas(rng, surface)
    canvas.lay(face.image, quad)
    reach = size / 2 * (1 + rng.choice([-0.02, 0, 0.03, 0.1]) * rng.random(2))
    beyond = np.ones((SIDE, SIDE), bool)
    (left, top), (right, bottom) = (SIDE / 2 + np.outer([-1, 1], reach)).astype(int)
    beyond[top:bottom, left:right] = False
    canvas.image[beyond], canvas.owner[beyond] = 0, NOBODY
    return Table(canvas, [face], float(np.sqrt(size.prod() / 1.5)), kind)
