"""Collects the finder's false corners, from which the reader learns to say "none"."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from handscan.vision.corners import finder, labels, poses
from handscan.vision.corners.runtime import Network
from handscan.vision.pyramid import Pyramid
from training import shards
from training.scenes import TrainingScene


def mine(run: Path, model: Path, numbers: Iterable[int]) -> None:
    """Store in each shard what the finder in the file ``model`` wrongly finds there."""
    network = Network(model.read_bytes())
    for number in numbers:
        scenes = shards.read(run, [number])
        if not any(len(scene.decoys) for scene in scenes):
            for scene in scenes:
                _add_decoys(network, scene)
            shards.write(run, number, scenes)


def _add_decoys(network: Network, scene: TrainingScene) -> None:
    pyramid = Pyramid(scene.image())
    found = finder.look(network, pyramid, np.zeros(2), pyramid.size, 0.5).poses
    real = scene.corners["pose"][scene.corners["mark"] != labels.NOT_A_CORNER]
    near = np.linalg.norm(found[:, None, 0] - real[:, 0], axis=-1) < 0.16 * poses.width(real)
    alike = (poses.is_left(found)[:, None] == poses.is_left(real)) & (
        found[:, 2] @ real[:, 2].T > 0
    )
    scene.decoys = found[~(near & alike).any(1)].astype(np.float32)
