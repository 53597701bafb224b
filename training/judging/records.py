"""What the networks saw in the judge's scenes, stored in shards beside the truth."""

import pickle
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from handscan.synth.arrays import Array
from handscan.vision.decide.evidence import Case
from handscan.vision.decide.looking import inquiries
from handscan.vision.pyramid import Pyramid
from handscan.vision.weights import Weights
from training import shards
from training.judging.scenes import JudgeStock, judge_scene, plain_scene
from training.plan import Plan


@dataclass(frozen=True)
class Record:
    """A scene's true ``cards``, and its case after the first look and after the second."""

    cards: Array
    first: Case
    second: Case


def make_missing(models: Path, shared: Path | None, plan: Plan, numbers: Iterable[int]) -> None:
    """Record some of the plan's shards, as the networks in ``models`` see them."""
    missing = [number for number in numbers if not _path(models, number).exists()]
    if not missing:
        return
    stock, weights = JudgeStock(shared), Weights(models)
    for number in missing:
        stock.restart()
        rng = np.random.default_rng([number, 1])
        scene = plain_scene if number in plan.plain_shards else judge_scene
        records = [_record(weights, *scene(rng, stock)) for _ in range(plan.scenes_per_shard)]
        shards.store(_path(models, number), [it for it in records if it])
        print(f"judge's shard {number} made", flush=True)


def read(models: Path, numbers: Iterable[int]) -> list[Record]:
    return [it for number in numbers for it in pickle.loads(_path(models, number).read_bytes())]


def _path(models: Path, number: int) -> Path:
    return models.with_name(f"{models.name}-records") / f"{number:04}.pickle"


def _record(weights: Weights, image: Array, cards: Array) -> Record | None:
    for inquiry in inquiries(weights, Pyramid(image), None):
        first = inquiry.case
        if first.candidates:
            inquiry.look_again()
            return Record(cards, _lightened(first), _lightened(inquiry.case))
    return None


def _lightened(case: Case) -> Case:
    """Without the cuts of the cards, once all that is needed of them has been measured."""
    for candidate in case.candidates:
        if candidate.quality:
            glances = [replace(it, patch=np.empty(0)) for it in candidate.face.glances]
            candidate.face = replace(candidate.face, glances=glances)
    return case
