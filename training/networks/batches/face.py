"""The face reader's batches: outlines as wrong as the finder draws them, and false ones."""

from collections import deque
from collections.abc import Iterator
from functools import partial

import cv2
import numpy as np

from handscan.scoring.cards import Family
from handscan.synth.arrays import Array, Rng, rotation
from handscan.synth.canvas import NOBODY
from handscan.synth.clutter import SIDE
from handscan.synth.faces import ITALIAN
from handscan.vision import poses, quads
from handscan.vision.read import face_crops, labels
from training.networks.batches.common import Batch, shuffled, spoilt, tinted
from training.networks.batches.overlay import overlaid
from training.networks.batches.reader import jittered
from training.scenes import truth
from training.scenes.truth import OWNER_SIDE, TrainingScene

IGNORED = -100
"""The mark of a face whose art has another rank than its index."""

_BATCH = 96
_FAVOUR: dict[str, float] = {Family.SPANISH: 0.8, Family.FRENCH: 0.55, Family.RED7: 0.3}
_IN_FULL_VIEW = 0.7
_COVERED: dict[str, float] = {ITALIAN: 1.8, Family.SPANISH: 1.0}
"""How often such a card comes again, under another."""

_Whole = tuple[Batch, Array]
"""A sample, and the whole correction of its outline."""


def batches(rng: Rng, scenes: list[TrainingScene]) -> Iterator[Batch]:
    return shuffled(rng, scenes, partial(_samples, deque(maxlen=8)), _BATCH, _FAVOUR)


def _samples(earlier: deque[_Whole], rng: Rng, scene: TrainingScene) -> list[Batch]:
    """For some outlines: the cut, mark, suit, outline correction, and mask of the card's own."""
    pyramid, scale = spoilt(rng, scene, (30, 70))
    samples: list[Batch] = []
    whole: list[_Whole] = []
    for outline in _outlines(rng, scene):
        outline = np.array(quads.turned(outline) if rng.random() < 0.5 else outline, np.float32)
        if not cv2.isContourConvex(outline) or cv2.contourArea(outline, oriented=True) < 400:
            continue
        number, distance, true = truth.nearest_card(scene.cards, outline)
        if truth.ITS_CARD < distance < truth.NO_CARD:
            continue
        if scene.real and distance > truth.ITS_CARD and _owner_at(scene, outline) == NOBODY:
            continue  # it may be a back
        mark, suit, change = labels.NOT_A_CORNER, -1, np.zeros((4, 2))
        own = np.zeros(face_crops.MASK_SHAPE, np.float32)
        if distance <= truth.ITS_CARD:
            card = scene.cards[number]
            mark, suit = int(card["mark"]) if card["honest"] else IGNORED, int(card["suit"])
            change, own = face_crops.correction(outline, true), _own(scene.owner, outline, number)
        (cut,) = tinted(rng, (face_crops.face_input(pyramid, quads.enlarged(outline, scale)),))
        if scene.kind != Family.FRENCH and rng.random() < 0.2:
            cut, own, change = cut[:, ::-1], own[:, ::-1], change[[1, 0, 3, 2]] * (-1, 1)
        if own.mean() > 0.55 and rng.random() < 0.25:
            cut = _blotted(rng, cut)
        facts = np.array(mark), np.array(suit), np.clip(change, -5, 5).ravel().astype(np.float32)
        samples.append([cut, *facts, own])
        if own.mean() > _IN_FULL_VIEW:
            whole.append((samples[-1], change))
    return samples + _covered(rng, scene.kind, whole, earlier)


def _covered(rng: Rng, kind: str, whole: list[_Whole], earlier: deque[_Whole]) -> list[Batch]:
    """Cards that show ``whole``, under another of them or one of an ``earlier`` scene."""
    samples = []
    for (cut, mark, suit, change, own), _ in whole:
        others = [it for it in whole if it[0][1] != mark or it[0][2] != suit] or list(earlier)
        for _copy in range(rng.poisson(_COVERED.get(kind, 0.1)) if others else 0):
            cover, its_change = others[rng.integers(len(others))]
            under, left = overlaid(rng, cut, own, cover[0], face_crops.edge_in_the_cut(its_change))
            samples += [[under, mark, suit, change, left]] if left is not own else []
    earlier.extend(whole)
    return samples


def _outlines(rng: Rng, scene: TrainingScene) -> Iterator[Array]:
    mined = len(scene.proposals) > 0
    for number, card in enumerate(scene.cards):
        outline = card["outline"]
        wanted = 0.45 if card["mark"] == labels.NOT_A_CORNER else 0.7 if mined else 1
        if card["shown"] < 0.08 or rng.random() > wanted * min(1, 3.5 * card["shown"]):
            continue
        width = np.sqrt(quads.area(outline) / poses.ASPECT)
        corners = scene.corners[(scene.corners["card"] == number) & (scene.corners["shown"] > 0.5)]
        if (
            card["mark"] != labels.BACK
            and len(corners)
            and rng.random() < (0.7 if len(corners) < 3 else 0.15)
        ):
            yield poses.outline(jittered(rng, corners["pose"][rng.integers(len(corners))]))
        else:
            error = width * rng.choice([0.012, 0.03, 0.07], p=[0.45, 0.35, 0.2])
            yield outline + rng.normal(0, error, (4, 2)) + rng.normal(0, error, 2)
        if rng.random() < (0.02 if mined else 0.07):
            centre = outline.mean(0)
            turn = rotation(rng.choice([0, 90, rng.uniform(0, 180)])) * rng.uniform(0.6, 1.4)
            yield (outline - centre) @ turn + centre + rng.normal(0, 0.5 * width, 2)
    yield from scene.proposals[rng.random(len(scene.proposals)) < 0.3]


def _owner_at(scene: TrainingScene, outline: Array) -> int:
    x, y = np.clip(outline.mean(0) * OWNER_SIDE / SIDE, 0, OWNER_SIDE - 1).astype(int)
    return int(scene.owner[y, x])


def _own(owner: Array, outline: Array, number: int) -> Array:
    rows, columns = face_crops.MASK_SHAPE
    around = quads.enlarged(face_crops.grown(outline), OWNER_SIDE / SIDE)
    warp = cv2.getPerspectiveTransform(quads.rectangle(2 * columns, 2 * rows) - 0.5, around)
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    seen = cv2.warpPerspective(owner, warp, (2 * columns, 2 * rows), None, flags, 0, [NOBODY])
    return np.asarray((seen == number).reshape(rows, 2, columns, 2).mean((1, 3), np.float32))


def _blotted(rng: Rng, cut: Array) -> Array:
    """With a patch of one colour, so that no single detail of a design is relied on."""
    (x, y), (columns, rows) = rng.integers((56, 100)), rng.integers((10, 12), (34, 44))
    cut = cut.copy()
    cut[y : y + rows, x : x + columns] = rng.uniform(-2, 0.7) + rng.normal(0, 0.4, 3)
    return cut
