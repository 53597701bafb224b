"""What the networks' batches share: drawing scenes, spoiling them, and shuffling."""

from collections.abc import Callable, Iterator, Mapping

import cv2
import numpy as np

from handscan.scoring.cards import Family
from handscan.synth import spoil
from handscan.synth.arrays import Array, Rng
from handscan.synth.clutter import SIDE
from handscan.vision.pyramid import Pyramid
from training.scenes.truth import TrainingScene

Batch = list[Array]

_SHUFFLE = 6
_LUMA = np.array([0.114, 0.587, 0.299])


def shuffled(
    rng: Rng,
    scenes: list[TrainingScene],
    samples: Callable[[Rng, TrainingScene], list[Batch]],
    size: int,
    favour: Mapping[str, float],
) -> Iterator[Batch]:
    """Batches of the samples of scenes, each drawn as often as ``favour`` says of its kind."""
    waiting: list[Batch] = []
    while True:
        while len(waiting) < _SHUFFLE * size:
            scene = scenes[rng.integers(len(scenes))]
            if rng.random() < favour.get(scene.kind, 1):
                waiting += samples(rng, scene)
        waiting = [waiting[number] for number in rng.permutation(len(waiting))]
        yield [np.stack(column) for column in zip(*waiting[:size], strict=True)]
        del waiting[:size]


def discoloured(rng: Rng, pixels: Array, kind: str) -> Array:
    """At times grey, sepia, with red and blue swapped, dark and noisy, or washed out."""
    luck = rng.random()
    if luck < 0.12 and kind != Family.RED7:
        tone = np.ones(3) if rng.random() < 0.7 else np.array([0.7, 0.88, 1.05])
        pixels = cv2.transform(pixels, np.outer(tone, _LUMA))
    elif luck < (0.18 if kind == Family.FRENCH else 0.135) and kind != Family.RED7:
        pixels = cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB)
    if rng.random() < 0.13:
        level = max(float(np.percentile(pixels[::16, ::16], 98)), 1)
        pixels = spoil.darkened(rng, pixels, rng.uniform(35, 110) / level, rng.uniform(2, 10))
    elif rng.random() < 0.11:
        pixels = cv2.convertScaleAbs(pixels, alpha=rng.uniform(0.75, 1.3), beta=rng.uniform(30, 95))
    return pixels


def spoilt(rng: Rng, scene: TrainingScene, widths: tuple[float, float]) -> tuple[Pyramid, float]:
    """The scene and its scale. Some are shrunk until their cards have one of the ``widths``."""
    pixels, scale = scene.image(), rng.uniform(*widths) / scene.card_width
    if scale < 0.9 and rng.random() < 0.3:
        side = round(SIDE * scale)
        small = Pyramid(pixels).reduced(side)[0]
        if rng.random() < 0.3:
            # A webcam sharpens, and lets the paper burn out.
            gain, soft = (
                rng.uniform(1, 1.35),
                cv2.GaussianBlur(small, (0, 0), rng.uniform(0.7, 1.6)),
            )
            small = cv2.addWeighted(small, 1.8 * gain, soft, -0.8 * gain, rng.uniform(0, 30))
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(65, 96))]
        pixels = np.asarray(cv2.imdecode(cv2.imencode(".jpg", small, quality)[1], cv2.IMREAD_COLOR))
    return Pyramid(discoloured(rng, pixels, scene.kind)), len(pixels) / SIDE


def tinted(rng: Rng, crops: tuple[Array, ...]) -> list[Array]:
    """Crops with one small error of exposure and white balance."""
    change = np.column_stack([np.eye(3) * rng.uniform(0.8, 1.2), rng.normal(0, 0.06, 3)])
    return [cv2.transform(crop, change) for crop in crops]
