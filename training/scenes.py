"""Training scenes: crowded, harshly lit and cut by the frame, each card and corner labelled."""

from dataclasses import dataclass, field
from typing import Protocol

import cv2
import numpy as np

from handscan.scoring.cards import Family
from handscan.synth import backdrops, camera, layouts, spoil
from handscan.synth.arrays import Array, Rng, onto, project, rotation
from handscan.synth.canvas import NOBODY, Canvas
from handscan.synth.light import photograph
from training import arrangements, others, truth
from training.face import Face
from training.stock import ITALIAN

SIDE = 640
OWNER_SIDE = 160

# Each kind's share of the scenes, its cards' height in widths, and their width in pixels.
_KINDS: dict[str, tuple[float, tuple[float, float], tuple[int, int]]] = {
    Family.SPANISH: (0.28, (1.48, 1.66), (75, 230)),
    ITALIAN: (0.32, (1.55, 2.05), (62, 170)),
    Family.FRENCH: (0.33, (1.36, 1.58), (68, 230)),
    Family.RED7: (0.07, (1.37, 1.43), (70, 230)),
}


class Supply(Protocol):
    """Where a scene's pictures come from."""

    def surface(self, rng: Rng) -> Array: ...
    def face(self, rng: Rng, kind: str) -> Face: ...
    def back(self, rng: Rng) -> Face: ...
    def other(self, rng: Rng, maker: others.Maker) -> Face: ...


@dataclass
class TrainingScene:
    """``owner`` holds, at a quarter of the size, the row of ``cards`` that shows at each pixel.

    ``decoys`` are poses that the finder took for corners, and ``proposals`` the outlines that it
    drew, right and wrong.
    """

    jpeg: Array
    owner: Array
    cards: Array
    corners: Array
    card_width: float
    kind: str
    decoys: Array = field(default_factory=lambda: np.empty((0, 3, 2), np.float32))
    proposals: Array = field(default_factory=lambda: np.empty((0, 4, 2), np.float32))

    def image(self) -> Array:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR))


def make_scene(rng: Rng, supply: Supply, kind: str | None = None) -> TrainingScene:
    kind = kind or list(_KINDS)[rng.choice(len(_KINDS), p=[it[0] for it in _KINDS.values()])]
    aspect = rng.uniform(*_KINDS[kind][1])
    width = float(np.exp(rng.uniform(*np.log(_KINDS[kind][2]))))
    canvas, faces = _laid(rng, supply, kind, aspect, width)
    glare = _glare(rng, canvas, width) if faces and rng.random() < 0.14 else None
    mirrored = kind != ITALIAN and rng.random() < 0.03
    cards, corners = truth.cards(canvas, faces), truth.corners(canvas, faces, mirrored)
    owner = np.ascontiguousarray(canvas.owner[2::4, 2::4])
    harshness = 0 if rng.random() < 0.05 else rng.uniform(0.3, 1.1)
    image = photograph(rng, _blurred(rng, canvas.image, width), width, harshness)
    if glare:
        image = spoil.dazzled(image, *glare)
    if mirrored:
        image, owner = cv2.flip(image, 1), cv2.flip(owner, 1)
        corners["pose"][..., 0] *= -1
        corners["pose"][:, 0, 0] += SIDE - 1
        cards["outline"] = cards["outline"][:, [1, 0, 3, 2]] * (-1, 1) + (SIDE - 1, 0)
    jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 90])[1]
    return TrainingScene(jpeg, owner, cards, corners, width, kind)


def _laid(
    rng: Rng, supply: Supply, kind: str, aspect: float, width: float
) -> tuple[Canvas, list[Face]]:
    reach = SIDE / width / 2
    flatness = rng.uniform(0.38, 0.75) if rng.random() < 0.25 else rng.uniform(0.75, 1)
    view = camera.slant(rng, np.array([[-reach] * 2, [reach] * 2]), rng.uniform(0, 360), flatness)
    view = camera.zoom(view, width, np.full(2, SIDE / 2))
    canvas = Canvas(rng, backdrops.from_photo(rng, supply.surface(rng), (SIDE, SIDE)))
    groups = 0 if rng.random() < 0.07 else int(rng.integers(1, min(4, round(reach * 1.2)) + 1))
    faces: list[Face] = []
    maker = others.MAKERS[rng.integers(len(others.MAKERS))]
    while rng.random() < (0.22 if groups else 0.8) and len(faces) < 8:
        faces.append(supply.other(rng, maker))
        rows, columns = faces[-1].image.shape[:2]
        sheet = layouts.card_at(np.zeros(2), rng.uniform(0, 360), rows / columns)
        sheet = sheet * rng.uniform(0.6, 1.4) + rng.uniform(-0.7, 0.7, 2) * reach
        canvas.lay(faces[-1].image, project(view, sheet))
    for number in range(groups):
        place = np.eye(3)
        place[:2, :2] = rotation(rng.uniform(0, 360))
        away = rng.uniform(0.42, 0.72) if groups > 1 else rng.uniform(0, 0.3)
        place[:2, 2] = rotation(360 * number / groups) @ (reach * away, 0)
        faces += arrangements.lay_group(
            rng, canvas, view @ place, aspect, kind,
            lambda: supply.face(rng, kind), supply.back(rng),
        )  # fmt: skip
    if groups and rng.random() < 0.1:
        arrangements.cover_with_cloth(rng, canvas, canvas.quads[-1], supply.surface(rng))
    if rng.random() < 0.5:
        canvas.bend(camera.Bend.random(rng, (SIDE, SIDE), width, rng.uniform(0, 0.025)))
    if rng.random() < (0.22 if kind == Family.SPANISH else 0.04):
        for quad in canvas.quads[-7:]:
            arrangements.mark_up(rng, canvas, quad)
    return canvas, faces


def _glare(rng: Rng, canvas: Canvas, width: float) -> tuple[Array, float]:
    """The place and radius of a reflection, mostly on an index. What it hides is nobody's."""
    spot = rng.normal((0.11, 0.09), 0.04) if rng.random() < 0.8 else rng.random(2)
    centre = project(onto(canvas.quads[rng.integers(len(canvas.quads))]), spot[None])[0]
    radius = width * rng.uniform(0.08, 0.26)
    cv2.circle(canvas.owner, centre.astype(int).tolist(), round(radius * 1.1), NOBODY, -1)
    return centre, radius


def _blurred(rng: Rng, image: Array, width: float) -> Array:
    luck = rng.random()
    if luck < 0.11:
        return spoil.defocused(image, width * rng.uniform(0.02, 0.065))
    if luck < 0.22:
        return spoil.shaken(image, width * rng.uniform(0.025, 0.08), rng.uniform(0, np.pi))
    return image
