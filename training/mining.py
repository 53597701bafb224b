"""Runs the finder over the scenes, so that the corner and face readers learn from its errors."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from handscan.synth.arrays import Array
from handscan.vision.corners import finder, labels, poses, search
from handscan.vision.pyramid import Pyramid
from handscan.vision.weights import Network, Weights
from training import shards, truth
from training.scenes import TrainingScene

_SHARE = 0.5
"""Of the scenes, only this share is mined: looking costs half as much as making them."""


def mine(run: Path, models: Path, numbers: Iterable[int]) -> None:
    """Store in each shard what the finder in the folder ``models`` finds there."""
    network = Weights(models).finder
    for number in numbers:
        scenes = shards.read(run, [number])
        if not any(len(scene.decoys) + len(scene.proposals) for scene in scenes):
            for scene in scenes[: round(len(scenes) * _SHARE)]:
                _mine(network, scene)
            shards.store(shards.shard_path(run, number), scenes)


def _mine(network: Network, scene: TrainingScene) -> None:
    scale = min(0.75, search.BEST_WIDTH / scene.card_width)
    sighting = finder.look(network, Pyramid(scene.image()), scale)
    found = sighting.poses
    real = scene.corners["pose"][scene.corners["mark"] != labels.NOT_A_CORNER]
    near = np.linalg.norm(found[:, None, 0] - real[:, 0], axis=-1) < 0.16 * poses.width(real)
    alike = (poses.is_left(found)[:, None] == poses.is_left(real)) & (
        found[:, 2] @ real[:, 2].T > 0
    )
    scene.decoys = found[~(near & alike).any(1)].astype(np.float32)
    outlines = [poses.outline(pose) for pose in found[sighting.scores > 0.25]]
    scene.proposals = _few(scene, [body.outline for body in sighting.bodies] + outlines)


def _few(scene: TrainingScene, outlines: list[Array]) -> Array:
    """Of the outlines, the two worst that stand for each card, and the first three false ones."""
    by_card: dict[int, list[tuple[float, int]]] = {}
    for place, outline in enumerate(outlines):
        number, distance, _ = truth.nearest_card(scene.cards, outline)
        if distance < truth.ITS_CARD:
            by_card.setdefault(number, []).append((-distance, place))
        elif distance > truth.NO_CARD:
            by_card.setdefault(-1, []).append((place, place))
    kept = [it[1] for number, found in by_card.items() for it in sorted(found)[: 2 + (number < 0)]]
    return np.array([outlines[place] for place in kept], np.float32).reshape(-1, 4, 2)
