"""Runs the finder over the scenes, so that the corner and face readers learn from its errors."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from handscan.synth.arrays import Array
from handscan.vision import poses
from handscan.vision.find.finder import detect
from handscan.vision.find.scales import BEST_WIDTH
from handscan.vision.pyramid import Pyramid
from handscan.vision.read import labels
from handscan.vision.weights import Network, Weights
from training.scenes import truth
from training.scenes.shards import Shards, store
from training.scenes.truth import TrainingScene

_SHARE = 0.4
"""Of the scenes, only this share is mined: looking costs half as much as making them."""


def mine(shards: Shards, names: Iterable[str], models: Path) -> None:
    """Store in each shard what the finder in the folder ``models`` finds there."""
    network = Weights(models).finder
    for name in names:
        scenes = shards.read([name])
        if not any(len(scene.decoys) + len(scene.proposals) for scene in scenes):
            for scene in scenes[: round(len(scenes) * _SHARE)]:
                _mine(network, scene)
            store(shards.path(name), scenes)


def _mine(network: Network, scene: TrainingScene) -> None:
    detections = detect(network, Pyramid(scene.image()), min(0.75, BEST_WIDTH / scene.card_width))
    found = detections.poses
    real = scene.corners["pose"][scene.corners["mark"] != labels.NOT_A_CORNER]
    near = np.linalg.norm(found[:, None, 0] - real[:, 0], axis=-1) < 0.16 * poses.width(real)
    alike = (poses.is_left(found)[:, None] == poses.is_left(real)) & (
        found[:, 2] @ real[:, 2].T > 0
    )
    scene.decoys = found[~(near & alike).any(1)].astype(np.float32)
    outlines = [poses.outline(pose) for pose in found[detections.scores > 0.25]]
    scene.proposals = _few(scene, [each.outline for each in detections.proposals] + outlines)


def _few(scene: TrainingScene, outlines: list[Array]) -> Array:
    """Of the outlines, the two worst that stand for each card, and the first three false ones."""
    by_card: dict[int, list[tuple[float, int]]] = {}
    for place, outline in enumerate(outlines):
        number, distance, _ = truth.nearest_card(scene.cards, outline)
        if distance < truth.ITS_CARD:
            by_card.setdefault(number, []).append((-distance, place))
        elif distance > truth.NO_CARD:
            by_card.setdefault(-1, []).append((place, place))
    kept = [place for n, found in by_card.items() for _, place in sorted(found)[: 2 + (n < 0)]]
    return np.array([outlines[place] for place in kept], np.float32).reshape(-1, 4, 2)
