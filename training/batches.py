"""Batches for the two networks, cut from stored scenes with fresh jitter each time."""

from collections.abc import Iterator

import cv2
import numpy as np

from handscan.synth.arrays import Array, Rng, rotation
from handscan.vision.corners import inputs, labels, poses
from handscan.vision.pyramid import Pyramid
from training.scenes import SIDE, TrainingScene

FINDER_SIDE = 256
FINDER_BATCH = 12
READER_BATCH = 128
CLEARLY_SHOWN = 0.6

_CELLS = FINDER_SIDE // inputs.STRIDE
_GRID = np.stack(np.meshgrid(np.arange(_CELLS), np.arange(_CELLS)), axis=-1).astype(np.float32)
_MIDDLE = np.array([[0.5, 0.4]])
_SHUFFLE = 6

Batch = list[Array]


def finder_batches(rng: Rng, scenes: list[TrainingScene]) -> Iterator[Batch]:
    while True:
        chosen = rng.integers(len(scenes), size=FINDER_BATCH)
        yield _stacked([_finder_sample(rng, scenes[number]) for number in chosen])


def reader_batches(rng: Rng, scenes: list[TrainingScene]) -> Iterator[Batch]:
    waiting: list[Batch] = []
    while True:
        while len(waiting) < _SHUFFLE * READER_BATCH:
            waiting += _reader_samples(rng, scenes[rng.integers(len(scenes))])
        waiting = [waiting[number] for number in rng.permutation(len(waiting))]
        yield _stacked(waiting[:READER_BATCH])
        del waiting[:READER_BATCH]


def _stacked(samples: list[Batch]) -> Batch:
    return [np.stack(column) for column in zip(*samples, strict=True)]


def _finder_sample(rng: Rng, scene: TrainingScene) -> Batch:
    """Image, heat (2 maps), where heat counts, face mask, poses (2 x 6 maps) and their weights."""
    width = np.exp(
        rng.uniform(np.log(28), np.log(240)) if rng.random() < 0.4 else rng.normal(np.log(78), 0.25)
    )
    side = int(np.clip(SIDE * width / scene.card_width, 192, 1100)) // 8 * 8
    pixels = scene.image()
    if side < 0.7 * SIDE:
        pixels = cv2.resize(pixels, (SIDE // 2, SIDE // 2), interpolation=cv2.INTER_AREA)
    turn = rotation(90 * int(rng.integers(4))) * side / SIDE
    slack = abs(side - FINDER_SIDE) / 2
    aside = rng.uniform(-slack, slack, 2)
    if side > FINDER_SIDE and len(scene.corners) and rng.random() < 0.75:
        # Most of a scene is table, so most crops are aimed at a card.
        aim = poses.points(scene.corners["pose"][rng.integers(len(scene.corners))], _MIDDLE)[0]
        aside = np.clip(turn @ (SIDE / 2 - aim) + rng.normal(0, 35, 2), -slack - 20, slack + 20)
    shift = FINDER_SIDE / 2 + aside - turn @ np.full(2, SIDE / 2)

    def warped(image: Array, reduction: int) -> Array:
        step = SIDE / len(image)
        warp = (
            np.column_stack(
                [turn * step, shift + turn @ np.full(2, (step - 1) / 2) - (reduction - 1) / 2]
            )
            / reduction
        )
        return cv2.warpAffine(image, warp, (FINDER_SIDE // reduction,) * 2)

    image = inputs.finder_input(warped(pixels, 1)) * np.float32(rng.uniform(0.85, 1.1))
    image += rng.normal(0, 0.07, 3).astype(np.float32)
    face = cv2.resize(warped(scene.mask, 4), (_CELLS, _CELLS), interpolation=cv2.INTER_AREA)

    heat, weight = np.zeros((2, 2, _CELLS, _CELLS), np.float32)
    counts = np.ones_like(heat)
    target = np.zeros((2, _CELLS, _CELLS, 6), np.float32)
    for corner in scene.corners[scene.corners["mark"] != labels.NOT_A_CORNER]:
        pose = corner["pose"] @ turn.T
        cell = (pose[0] + shift + 0.5) / inputs.STRIDE - 0.5
        if cell.min() < -2 or cell.max() > _CELLS + 1:
            continue
        channel, offset = int(not poses.is_left(pose)), cell - _GRID
        squared = (offset**2).sum(-1)
        if corner["shown"] < CLEARLY_SHOWN or squared.min() > 0.5:
            counts[channel][squared < 2.5] = 0
            continue
        bump = np.exp(
            (squared.min() - squared) / (2 * max(0.6, float(poses.width(pose)) / 130) ** 2)
        )
        heat[channel] = np.maximum(heat[channel], bump)
        pull = np.exp(-squared) * (squared < 2.5) * (1.5 if corner["mark"] > labels.BLANK else 0.7)
        nearest = pull > weight[channel]
        weight[channel][nearest] = pull[nearest]
        target[channel][nearest, :2] = offset[nearest]
        target[channel][nearest, 2:] = pose[1:].ravel() / inputs.VECTOR_UNIT
    counts[heat == 1] = 1
    return [image, heat, counts, face.astype(np.float32) / 255, target, weight]


def _reader_samples(rng: Rng, scene: TrainingScene) -> list[Batch]:
    """For some corners: index, top, mark, suit, whether the suit shows, pose correction."""
    pixels = scene.image()
    if rng.random() < 0.15 and scene.card_width > 110:
        small = round(SIDE * rng.uniform(75 / scene.card_width, 0.9))
        pixels = cv2.resize(cv2.resize(pixels, (small, small)), (SIDE, SIDE))
    pyramid = Pyramid(pixels)
    samples: list[Batch] = []

    def add(
        pose: Array, mark: int, suit: int = -1, suit_shown: bool = True, true: Array | None = None
    ) -> None:
        crops = inputs.reader_input(pyramid, pose)
        gain, tint = np.float32(rng.uniform(0.8, 1.2)), rng.normal(0, 0.06, 3).astype(np.float32)
        change = poses.correction(pose, pose if true is None else true) / inputs.CORRECTION_UNIT
        facts = [
            np.array(mark),
            np.array(suit),
            np.array(suit_shown),
            change.ravel().astype(np.float32),
        ]
        samples.append(
            [cv2.transform(crop, np.column_stack([np.eye(3) * gain, tint])) for crop in crops]
            + facts
        )

    anchors = scene.corners["pose"][:, 0]
    for corner in scene.corners[scene.corners["shown"] > 0.35]:
        pose, mark = corner["pose"], int(corner["mark"])
        if rng.random() < {labels.BLANK: 0.22, labels.NOT_A_CORNER: 0.4, labels.JOKER: 0.7}.get(
            mark, 1
        ):
            add(_jittered(rng, pose), mark, int(corner["suit"]), bool(corner["suit_shown"]), pose)
        if mark != labels.NOT_A_CORNER and rng.random() < (0.2 if mark == labels.JOKER else 0.035):
            # The right corner, with its long edge taken for the short one.
            add(
                _jittered(rng, pose[[0, 2, 1]] * [[1], [1 / poses.ASPECT], [poses.ASPECT]]),
                labels.NOT_A_CORNER,
            )
        elif rng.random() < 0.04:
            stray = _jittered(rng, pose)
            stray[0] = poses.points(pose, rng.uniform(-0.3, 0.9, (1, 2)))[0]
            stray[1:] = stray[1:] @ rotation(rng.choice([0, 0, 180, rng.uniform(0, 360)]))
            if np.linalg.norm(anchors - stray[0], axis=1).min() > 0.17 * poses.width(pose):
                add(stray, labels.NOT_A_CORNER)
    # The decoys that the finder believed most come first, and are drawn most.
    for number in np.unique(len(scene.decoys) * rng.random(3) ** 1.7 // 1)[: len(scene.decoys)]:
        add(_jittered(rng, scene.decoys[int(number)], 0.4), labels.NOT_A_CORNER)
    if rng.random() < 0.4:
        size = rng.uniform(50, 300)
        axes = rotation(rng.uniform(0, 360)) * [[size * rng.choice([-1, 1])], [size * poses.ASPECT]]
        spot = np.vstack([rng.uniform(0, SIDE, 2), axes])
        if (np.linalg.norm(anchors - spot[0], axis=1) > 0.3 * size).all():
            add(spot, labels.NOT_A_CORNER)
    return samples


def _jittered(rng: Rng, pose: Array, amount: float = 1.0) -> Array:
    """``pose`` about as wrong as the finder gets it."""
    amount *= rng.choice([0.4, 1.0, 1.7], p=[0.3, 0.5, 0.2])
    change = rng.normal(0, amount, (3, 2)) * [[0.02, 0.0135], [0.04, 0.025], [0.055, 0.04]]
    moved = poses.corrected(pose, change)
    moved[1:] = (
        moved[1:] @ rotation(rng.normal(0, 3 * amount)) * np.exp(rng.normal(0, 0.06 * amount))
    )
    return moved
