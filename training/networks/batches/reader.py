"""The corner reader's batches: true corners a little misplaced, and false ones."""

from collections.abc import Iterator

import numpy as np

from handscan.scoring.cards import Family
from handscan.synth.arrays import Array, Rng, rotation
from handscan.synth.clutter import SIDE
from handscan.vision import poses
from handscan.vision.read import corner_crops, labels
from training.networks.batches.common import Batch, shuffled, spoilt, tinted
from training.scenes.truth import TrainingScene

_BATCH = 128
_KEPT = {labels.BLANK: 0.16, labels.NOT_A_CORNER: 0.3, labels.JOKER: 0.7}
_HALF_PIXEL = np.array([[0.5], [0], [0]])


def batches(rng: Rng, scenes: list[TrainingScene]) -> Iterator[Batch]:
    return shuffled(rng, scenes, _samples, _BATCH, {Family.FRENCH: 0.8})


def _samples(rng: Rng, scene: TrainingScene) -> list[Batch]:
    """For some corners: index, top, mark, suit, whether the suit shows, pose correction."""
    pyramid, scale = spoilt(rng, scene, (40, 95))
    samples: list[Batch] = []

    def add(
        pose: Array, mark: int, suit: int = -1, suit_shown: bool = True, true: Array | None = None
    ) -> None:
        crops = corner_crops.cut(pyramid, pose * scale + _HALF_PIXEL * (scale - 1))
        change = (
            poses.correction(pose, pose if true is None else true) / corner_crops.CORRECTION_UNIT
        )
        facts = [
            np.array(mark),
            np.array(suit),
            np.array(suit_shown),
            change.ravel().astype(np.float32),
        ]
        samples.append(tinted(rng, crops) + facts)

    anchors = scene.corners["pose"][:, 0]
    for corner in scene.corners[scene.corners["shown"] > 0.35]:
        pose, mark = corner["pose"], int(corner["mark"])
        if rng.random() < _KEPT.get(mark, 1):
            add(jittered(rng, pose), mark, int(corner["suit"]), bool(corner["suit_shown"]), pose)
        if mark != labels.NOT_A_CORNER and rng.random() < (0.15 if mark == labels.JOKER else 0.025):
            # The right corner, with its long edge taken for the short one.
            add(
                jittered(rng, pose[[0, 2, 1]] * [[1], [1 / poses.ASPECT], [poses.ASPECT]]),
                labels.NOT_A_CORNER,
            )
        elif rng.random() < 0.03:
            stray = jittered(rng, pose)
            stray[0] = poses.points(pose, rng.uniform(-0.3, 0.9, (1, 2)))[0]
            stray[1:] = stray[1:] @ rotation(rng.choice([0, 0, 180, rng.uniform(0, 360)]))
            if np.linalg.norm(anchors - stray[0], axis=1).min() > 0.17 * poses.width(pose):
                add(stray, labels.NOT_A_CORNER)
    # The decoys that the finder believed most come first, and are drawn most.
    for number in np.unique(len(scene.decoys) * rng.random(2) ** 1.7 // 1)[: len(scene.decoys)]:
        add(jittered(rng, scene.decoys[int(number)], 0.4), labels.NOT_A_CORNER)
    if rng.random() < 0.25:
        size = rng.uniform(50, 300)
        axes = rotation(rng.uniform(0, 360)) * [[size * rng.choice([-1, 1])], [size * poses.ASPECT]]
        spot = np.vstack([rng.uniform(0, SIDE, 2), axes])
        if (np.linalg.norm(anchors - spot[0], axis=1) > 0.3 * size).all():
            add(spot, labels.NOT_A_CORNER)
    return samples


def jittered(rng: Rng, pose: Array, amount: float = 1.0) -> Array:
    """``pose`` about as wrong as the finder gets it."""
    amount *= rng.choice([0.4, 1.0, 1.7], p=[0.3, 0.5, 0.2])
    change = rng.normal(0, amount, (3, 2)) * [[0.02, 0.0135], [0.04, 0.025], [0.055, 0.04]]
    moved = poses.corrected(pose, change)
    moved[1:] = (
        moved[1:] @ rotation(rng.normal(0, 3 * amount)) * np.exp(rng.normal(0, 0.06 * amount))
    )
    return moved
