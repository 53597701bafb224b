"""The finder's batches: square crops at any scale, with a map of each thing to be found."""

from collections.abc import Iterator

import cv2
import numpy as np

from handscan.synth.arrays import Array, Rng, rotation
from handscan.synth.canvas import NOBODY
from handscan.synth.clutter import SIDE
from handscan.vision import poses
from handscan.vision.find import votes
from handscan.vision.find.finder import STRIDE, finder_input
from handscan.vision.read import labels
from training.networks.batches.common import Batch, discoloured, shuffled
from training.scenes.truth import TrainingScene

CROP = 256

_BATCH = 12
_CLEARLY_SHOWN = 0.6
_CELLS = CROP // STRIDE
_GRID = np.stack(np.meshgrid(np.arange(_CELLS), np.arange(_CELLS)), axis=-1).astype(np.float32)
_MIDDLE = np.array([[0.5, 0.4]])


def batches(rng: Rng, scenes: list[TrainingScene]) -> Iterator[Batch]:
    return shuffled(rng, scenes, lambda rng, scene: [_sample(rng, scene)], _BATCH, {})


def _sample(rng: Rng, scene: TrainingScene) -> Batch:
    """Image, heat (2 maps), where heat counts, face mask, poses (2 x 6 maps) and their weights,
    then the votes for whole cards (6 maps), where there is one, and where that is known.
    """
    width = np.exp(
        rng.uniform(np.log(20), np.log(280)) if rng.random() < 0.35 else rng.normal(np.log(72), 0.3)
    )
    side = int(np.clip(SIDE * width / scene.card_width, 128, 1300)) // 8 * 8
    pixels = scene.image()
    if side < 0.7 * SIDE:
        pixels = cv2.resize(pixels, (SIDE // 2, SIDE // 2), interpolation=cv2.INTER_AREA)
    turn = rotation(90 * int(rng.integers(4))) * side / SIDE
    if rng.random() < 0.15:
        # As if seen from lower down, or squashed to fit.
        across = rotation(rng.uniform(0, 180))
        turn = across @ np.diag([1, rng.uniform(0.62, 1)]) @ across.T @ turn
    slack = abs(side - CROP) / 2
    aside = rng.uniform(-slack, slack, 2)
    if side > CROP and len(scene.corners) and rng.random() < 0.85:
        # Most of a scene is table, so most crops are aimed at a card.
        aim = poses.points(scene.corners["pose"][rng.integers(len(scene.corners))], _MIDDLE)[0]
        aside = np.clip(turn @ (SIDE / 2 - aim) + rng.normal(0, 35, 2), -slack - 20, slack + 20)
    shift = CROP / 2 + aside - turn @ np.full(2, SIDE / 2)

    def warped(image: Array, reduction: int, around: list[int], flags: int) -> Array:
        step = SIDE / len(image)
        warp = (
            np.column_stack(
                [turn * step, shift + turn @ np.full(2, (step - 1) / 2) - (reduction - 1) / 2]
            )
            / reduction
        )
        size = (CROP // reduction,) * 2
        return cv2.warpAffine(image, warp, size, flags=flags, borderValue=around)

    around = (pixels[0, 0] * (rng.random() < 0.5)).tolist()
    crop = discoloured(rng, warped(pixels, 1, around, cv2.INTER_LINEAR), scene.kind)
    image = finder_input(crop) * np.float32(rng.uniform(0.85, 1.1))
    image += rng.normal(0, 0.07, 3).astype(np.float32)
    owner = warped(scene.owner, 4, [NOBODY], cv2.INTER_NEAREST)
    face_up, any_card = np.zeros((2, 256), np.float32)
    face_up[: len(scene.cards)] = scene.cards["mark"] > labels.BACK
    any_card[: len(scene.cards)] = scene.cards["mark"] >= labels.BACK
    face = cv2.resize(face_up[owner], (_CELLS, _CELLS), interpolation=cv2.INTER_AREA)
    axes = np.zeros((256, 3, 2), np.float32)
    for number, outline in enumerate(scene.cards["outline"]):
        axes[number] = votes.encoded(outline @ turn.T + shift)
    voters = owner[2::4, 2::4]
    cast, known = axes[voters], any_card[voters] if scene.real else np.ones_like(voters, np.float32)
    cast[:, :, 0] -= (_GRID[: len(voters), : len(voters)] + 0.5) * votes.STRIDE - 0.5

    heat, weight = np.zeros((2, 2, _CELLS, _CELLS), np.float32)
    counts = np.ones_like(heat)
    target = np.zeros((2, _CELLS, _CELLS, 6), np.float32)
    for corner in scene.corners[scene.corners["mark"] != labels.NOT_A_CORNER]:
        pose = corner["pose"] @ turn.T
        cell = (pose[0] + shift + 0.5) / STRIDE - 0.5
        if cell.min() < -2 or cell.max() > _CELLS + 1:
            continue
        channel, offset = int(not poses.is_left(pose)), cell - _GRID
        squared = (offset**2).sum(-1)
        if corner["shown"] < _CLEARLY_SHOWN or squared.min() > 0.5:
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
        target[channel][nearest, 2:] = pose[1:].ravel() / votes.VECTOR_UNIT
    counts[heat == 1] = 1
    return [
        image,
        heat,
        counts,
        face,
        target,
        weight,
        cast / votes.VECTOR_UNIT,
        any_card[voters],
        known,
    ]
